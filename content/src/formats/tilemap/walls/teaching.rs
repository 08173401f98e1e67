//! Works out what a click means: which thing was clicked, and what else is like it.

use super::clues;
use super::effect::GuessScorer;
use super::kinds::{self, ALIKE};
use crate::formats::import::vocabulary::{Role, has, words};
use crate::formats::import::wall_rule::EVERY_LAYER;
use crate::formats::import::{Lesson, WallRule};
use crate::formats::tilemap::looks::Look;
use crate::formats::tilemap::pieces::{Piece, Pieces, TileId};
use crate::grid::Terrain;
use std::collections::BTreeSet;

/// In a larger tileset, only the tiles that the map uses are compared.
const MOST_COMPARED: u32 = 4096;
/// A tile is like a wall, though less than [`ALIKE`], if it is even less like the floor.
const FAINTLY_ALIKE: f32 = 0.25;

/// With no more symbols than this in a grid, each means something of its own.
const MANY_SYMBOLS: usize = 10;

pub struct RuleLearner<'a> {
    pub pieces: &'a Pieces<'a>,
    pub judge: &'a GuessScorer<'a>,
    /// The rule so far.
    pub rule: &'a WallRule,
}

impl RuleLearner<'_> {
    fn cell(&self, lesson: &Lesson) -> Option<usize> {
        let [x, y] = [lesson.at.0, lesson.at.1].map(|at| (at * f64::from(self.pieces.finer)).floor());
        let is_inside = (0.0..self.pieces.width.into()).contains(&x) && (0.0..self.pieces.height.into()).contains(&y);
        is_inside.then(|| y as usize * self.pieces.width as usize + x as usize)
    }

    /// What could count as like the thing that the last lesson is about, best first.
    pub fn likenesses(&self, lessons: &[Lesson]) -> Vec<WallRule> {
        let Some((lesson, cell)) = lessons.last().and_then(|last| Some((last, self.cell(last)?))) else {
            return Vec::new();
        };
        let cells = self.pieces.paint(self.rule);
        let clicked = self.clicked(cell, lesson.terrain);
        let mut scopes = clicked.iter().map(|piece| self.scopes(piece, lesson.terrain, &cells));
        let mut likenesses = scopes.next().unwrap_or_else(|| self.empty_cells(cell, &cells));
        // Whatever else blocks there has to follow too, or the click would change nothing.
        let beneath: Vec<WallRule> = scopes.filter_map(|scopes| scopes.into_iter().next()).collect();
        likenesses.iter_mut().for_each(|like| *like = WallRule::all_of(beneath.iter().chain([&*like]).cloned()));
        // What is on top may be spread over the whole map, and then it is something under it that was meant.
        let is_under = |piece: &&Piece| {
            cells[cell] == Terrain::Floor && clicked.first().is_some_and(|top| piece.layer < top.layer)
        };
        let under = self
            .pieces
            .all
            .iter()
            .rev()
            .filter(is_under)
            .find(|piece| !piece.is_blank && piece.cells().any(|own| own == cell));
        likenesses.extend(under.into_iter().flat_map(|piece| self.scopes(piece, lesson.terrain, &cells)));
        let holds = |like: &WallRule| {
            let taught = like.parts().iter().map(|part| part.clone().is(lesson.terrain));
            let cells = self.pieces.paint(&WallRule::all_of([self.rule.clone()].into_iter().chain(taught)));
            let is_kept = |lesson: &Lesson| self.cell(lesson).is_none_or(|cell| cells[cell] == lesson.terrain);
            lessons.iter().all(is_kept) && self.judge.of(&cells).floor > 0.03
        };
        if let Some(best) = likenesses.iter().position(holds) {
            likenesses[..=best].rotate_right(1);
        }
        likenesses
    }

    fn empty_cells(&self, cell: usize, cells: &[Terrain]) -> Vec<WallRule> {
        let is_outside = |rule: &&WallRule| {
            matches!(rule.split().1, WallRule::Outside(_)) && self.pieces.paint(rule)[cell] != Terrain::Floor
        };
        let given = self.rule.parts().iter().rfind(is_outside).map(|rule| rule.split().1.clone());
        let mut likenesses = vec![given.unwrap_or(WallRule::Outside(EVERY_LAYER.to_owned()))];
        // Where the level's own floor has no tiles, it is only the hollow that was meant.
        let with = |part: &WallRule| self.pieces.paint(&WallRule::all_of([self.rule.clone(), part.clone()]));
        let (sealed, outside) = (with(&WallRule::Sealed), with(&likenesses[0]));
        if cells[cell] == Terrain::Floor && sealed[cell] != Terrain::Floor {
            let level = || (0..cells.len()).filter(|cell| sealed[*cell] == Terrain::Floor);
            let takes_the_level = level().filter(|cell| outside[*cell] != Terrain::Floor).count() * 2 > level().count();
            likenesses.insert(usize::from(!takes_the_level), WallRule::Sealed);
        }
        likenesses
    }

    /// The pieces that a click on a cell is about, from the top down.
    fn clicked(&self, cell: usize, terrain: Terrain) -> Vec<&Piece> {
        let verdicts = self.pieces.verdicts(self.rule);
        let there =
            self.pieces.all.iter().zip(verdicts).rev().filter(|(piece, _)| piece.cells().any(|own| own == cell));
        let there: Vec<(&Piece, Option<Terrain>)> =
            there.filter(|(piece, verdict)| verdict.is_some() || !piece.is_blank).collect();
        let blocks = |verdict: &Option<Terrain>| verdict.is_some_and(|verdict| verdict != Terrain::Floor);
        let is_aside = |piece: &Piece| {
            let layer = self.pieces.layer(piece);
            let is_a_veil = layer.opacity < 0.9 || has(&words(&layer.name), "shadow light fog grid");
            // A click is on what can be seen, unless a hidden layer is named for walls.
            let is_unseen =
                !layer.visible && ![Role::Collision, Role::Wall, Role::Boundary].contains(&clues::role_of(layer));
            piece.traits.is_an_actor
                || layer.derived
                || is_a_veil
                || is_unseen
                || clues::role_of(layer) == Role::Passable
        };
        let seen = there.iter().find(|(piece, _)| !is_aside(piece)).or(there.first());
        let blockers: Vec<&Piece> =
            there.iter().filter(|(_, verdict)| blocks(verdict)).map(|(piece, _)| *piece).collect();
        let has_no_wall = there.iter().all(|(_, verdict)| *verdict != Some(Terrain::Wall));
        let is_a_bridge = terrain == Terrain::Floor && has_no_wall && seen.is_some_and(|(_, verdict)| !blocks(verdict));
        if blockers.is_empty() || is_a_bridge { seen.map(|(piece, _)| *piece).into_iter().collect() } else { blockers }
    }

    /// From the widest that is likely to be meant, to the piece alone, and then the wider ones that are not likely.
    fn scopes(&self, piece: &Piece, terrain: Terrain, cells: &[Terrain]) -> Vec<WallRule> {
        let (pieces, layer) = (self.pieces, self.pieces.layer(piece));
        let own = || pieces.all.iter().filter(|other| other.layer == piece.layer && !other.is_blank);
        let (size, blocked) =
            (own().map(Piece::size).sum::<usize>(), cells.iter().filter(|cell| **cell != Terrain::Floor).count());
        let is_the_base = pieces.by_layer().filter(|(layer, _)| !layer.tiles.is_empty()).count() == 1
            && size * 10 > pieces.cell_count() * 6
            || size * 10 > pieces.cell_count() * 8
            || clues::role_of(layer) == Role::Ground;
        let own_blocked = own().flat_map(Piece::cells).filter(|cell| cells[*cell] != Terrain::Floor).count();
        // A layer follows as a whole unless it is the ground, or the source of most of the walls.
        let is_all_alike = !is_the_base
            && (cells[piece.cells().next().unwrap_or(0)] == Terrain::Floor && own_blocked * 2 < size
                || own_blocked * 10 < blocked * 6);
        let has_others = pieces.all.iter().any(|other| other.layer != piece.layer && other.tile.is_some());
        let on_its_layer = |rule: WallRule| if has_others { rule.on(&layer.name) } else { rule };
        let mut likely: Vec<WallRule> =
            piece.traits.names.first().map(|name| WallRule::Type(name.clone())).into_iter().collect();
        // In a grid of characters, the digits are usually the parts of one thing.
        if piece.traits.names.first().is_some_and(|name| name.len() == 1 && name.parse::<u8>().is_ok())
            && own().count() > MANY_SYMBOLS
        {
            let digits = own()
                .filter_map(|other| other.traits.names.first())
                .filter(|name| name.len() == 1 && name.parse::<u8>().is_ok());
            likely.insert(0, WallRule::all_of(digits.cloned().map(WallRule::Type)));
        }
        let mut unlikely = Vec::new();
        if is_all_alike { &mut likely } else { &mut unlikely }.push(WallRule::Layer(layer.name.clone()));
        if let Some(tile) = piece.tile.filter(|_| piece.traits.names.is_empty() || layer.visible) {
            let floor = kinds::commonest_seen(pieces, self.judge, |cell| cells[cell] == Terrain::Floor)
                .filter(|floor| *floor != tile);
            let sets: BTreeSet<usize> = own().filter_map(|other| Some(other.tile?.set)).collect();
            let is_set_apart =
                terrain != Terrain::Floor && sets.len() > 1 && floor.is_none_or(|floor| floor.set != tile.set);
            if is_set_apart { &mut likely } else { &mut unlikely }
                .push(WallRule::Tileset(pieces.tileset_name(tile).to_owned()));
            let alike = self.look_alikes(tile, floor.filter(|_| terrain != Terrain::Floor));
            let alike = alike.unwrap_or_else(|| self.run_of(piece, tile, terrain));
            likely.push(on_its_layer(kinds::rule_for(pieces, alike)));
            likely.push(on_its_layer(kinds::rule_for(pieces, [tile])));
        }
        likely.extend(piece.object.clone().map(WallRule::Object));
        likely.dedup();
        [likely, unlikely].concat()
    }

    /// With no picture to go by, a tile's neighbours in its tileset are the likeliest to be parts of the same thing:
    /// those that follow on from it with no gap, are rarer than it, and are now as wrong as it is.
    fn run_of(&self, piece: &Piece, tile: TileId, terrain: Terrain) -> Vec<TileId> {
        let judged = self.pieces.all.iter().zip(self.pieces.verdicts(self.rule));
        let beside = judged.filter(|(other, _)| other.layer == piece.layer && other.traits.names.is_empty());
        let beside: Vec<_> =
            beside.filter(|(other, _)| other.tile.is_some_and(|other| other.set == tile.set)).collect();
        let follows = |id: &u32| {
            beside.iter().any(|(other, verdict)| {
                let is_wrong = verdict.unwrap_or(Terrain::Floor) != terrain;
                other.tile.is_some_and(|other| other.id == *id) && other.size() <= piece.size() && is_wrong
            })
        };
        let later = (tile.id + 1..).take_while(|id| beside.len() > MANY_SYMBOLS && follows(id));
        later.map(|id| TileId { id, ..tile }).chain([tile]).collect()
    }

    /// The tiles of its tileset that look like it, and more like it than like the floor, if it has a picture.
    fn look_alikes(&self, tile: TileId, floor: Option<TileId>) -> Option<Vec<TileId>> {
        let look = |tile: TileId| Look::of(self.pieces.pictures, self.pieces.number(tile));
        let (own, floor) = (look(tile)?, floor.and_then(look));
        let count = self.pieces.pictures.cut.locate(self.pieces.number(tile)).map_or(0, |(set, _)| set.count);
        let whole = (0..count).filter(|_| count <= MOST_COMPARED).map(|id| TileId { id, ..tile });
        let used = self
            .pieces
            .all
            .iter()
            .filter_map(|piece| piece.tile)
            .filter(|other| other.set == tile.set)
            .take(MOST_COMPARED as usize);
        let is_alike = |other: Look| {
            let likeness = own.likeness(&other);
            floor
                .as_ref()
                .map_or(likeness >= ALIKE, |floor| likeness >= FAINTLY_ALIKE && likeness > floor.likeness(&other))
        };
        Some(whole.chain(used).filter(|other| look(*other).is_some_and(is_alike)).chain([tile]).collect())
    }
}
