//! Guesses for a layer that holds floor and walls alike, where only the tiles tell them apart.

use super::clues::role_of;
use super::effect::GuessScorer;
use crate::formats::import::WallRule;
use crate::formats::import::vocabulary::Role;
use crate::formats::text_grid::{CHARACTERS, NUMBERS};
use crate::formats::tilemap::looks::Look;
use crate::formats::tilemap::pieces::{Piece, Pieces, TileId};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// How many of the commonest tiles are each tried as the floor, and as the walls.
const COMMONEST: usize = 3;
/// Rarer tiles than this many are not looked at.
const MOST_TILES: usize = 2048;
/// What is taken from the weight of a guess that splits one of several layers.
const PART_OF_A_LAYER: f64 = 1.0;
/// Two tiles look alike when this much of their colours is the same.
pub const ALIKE: f32 = 0.6;

/// A rule for some tiles, wherever they are.
pub fn rule_for(pieces: &Pieces, tiles: impl IntoIterator<Item = TileId>) -> WallRule {
    let mut sets = BTreeMap::<&str, BTreeSet<u32>>::new();
    tiles.into_iter().for_each(|tile| _ = sets.entry(pieces.tileset_name(tile)).or_default().insert(tile.id));
    let symbol = |id: u32| {
        char::from_u32(id).map(|symbol| WallRule::Type(if symbol == ' ' { "space".into() } else { symbol.into() }))
    };
    WallRule::all_of(sets.into_iter().map(|(name, ids)| match name {
        CHARACTERS => WallRule::all_of(ids.into_iter().filter_map(symbol)),
        _ => WallRule::Tiles { tileset: name.to_owned(), ids: ids.into_iter().collect() },
    }))
}

/// A layer's tiles, the commonest first.
fn by_number(own: &[Piece]) -> Vec<(TileId, &Piece)> {
    let mut tiles: Vec<_> = own
        .iter()
        .filter(|piece| !piece.is_blank && piece.object.is_none())
        .filter_map(|piece| Some((piece.tile?, piece)))
        .collect();
    tiles.sort_by_key(|(_, piece)| Reverse(piece.size()));
    tiles.truncate(MOST_TILES);
    tiles
}

/// The tile that is seen in the most cells.
pub fn commonest_seen(pieces: &Pieces, judge: &GuessScorer, counts: impl Fn(usize) -> bool) -> Option<TileId> {
    let mut seen = vec![0_usize; pieces.all.len()];
    (0..pieces.cell_count())
        .filter(|cell| counts(*cell))
        .filter_map(|cell| judge.seen_at(cell))
        .for_each(|place| seen[place] += 1);
    pieces.all.iter().zip(seen).filter(|(_, cells)| *cells > 0).max_by_key(|(_, cells)| *cells)?.0.tile
}

/// Rules, each with its weight.
pub fn guesses(pieces: &Pieces, judge: &GuessScorer) -> Vec<(WallRule, f64)> {
    let size = |own: &[Piece]| {
        own.iter().filter(|piece| !piece.is_blank && piece.object.is_none()).map(Piece::size).sum::<usize>()
    };
    let mut layers: Vec<_> =
        pieces.by_layer().filter(|(layer, own)| !layer.derived && by_number(own).len() > 1).collect();
    layers.sort_by_key(|(_, own)| Reverse(size(own)));
    let is_alone = pieces.by_layer().filter(|(_, own)| size(own) > 0).count() == 1;
    let mut guesses = Vec::new();
    for (layer, own) in layers.into_iter().take(2) {
        let on_it = |rule: WallRule| {
            if is_alone { rule } else { WallRule::all_of(rule.parts().iter().map(|part| part.clone().on(&layer.name))) }
        };
        // A game with several layers usually gives its walls whole ones, and seldom the ground's.
        let is_a_part = size(own) * 2 < pieces.cell_count() || role_of(layer) == Role::Ground;
        let handicap = if !is_alone && is_a_part { PART_OF_A_LAYER } else { 0.0 };
        let own = of_layer(pieces, judge, own).into_iter();
        guesses.extend(own.map(|(tiles, weight)| (on_it(rule_for(pieces, tiles)), weight - handicap)));
    }
    guesses
}

fn of_layer(pieces: &Pieces, judge: &GuessScorer, own: &[Piece]) -> Vec<(Vec<TileId>, f64)> {
    let tiles = by_number(own);
    let looks: Vec<Option<Look>> =
        tiles.iter().map(|(tile, _)| Look::of(pieces.pictures, pieces.number(*tile))).collect();
    let are_alike = |a: usize, b: usize| {
        a == b || looks[a].as_ref().zip(looks[b].as_ref()).is_some_and(|(a, b)| a.likeness(b) >= ALIKE)
    };
    let those = |picks: &dyn Fn(usize) -> bool| {
        (0..tiles.len()).filter(|place| picks(*place)).map(|place| tiles[place].0).collect::<Vec<_>>()
    };
    let mut is_border = vec![false; pieces.cell_count()];
    judge.border().iter().for_each(|cell| is_border[*cell] = true);
    let on_the_border: Vec<usize> =
        tiles.iter().map(|(_, piece)| piece.cells().filter(|cell| is_border[*cell]).count()).collect();
    // A gap in the wall shows the floor's tile on the border too, but most of that tile is elsewhere.
    let is_of_the_border = |place: usize| {
        on_the_border[place] * 8 >= judge.border().len() || on_the_border[place] * 4 >= tiles[place].1.size().max(1)
    };
    let edges: Vec<usize> = (0..tiles.len()).filter(|place| is_of_the_border(*place)).take(32).collect();
    let mut guesses =
        vec![(those(&is_of_the_border), 1.3), (those(&|place| edges.iter().any(|edge| are_alike(*edge, place))), 1.2)];
    let is_the_frame = |place: usize| on_the_border[place] * 10 >= judge.border().len() * 7;
    // A drawn wall has other tiles for its corners and joints, but a grid of numbers has one for all.
    if tiles.iter().any(|(tile, _)| pieces.tileset_name(*tile) == NUMBERS) {
        guesses.push((those(&is_the_frame), 1.45));
    }
    let is_ground = |place: usize| Role::of(pieces.tileset_name(tiles[place].0)) == Role::Ground;
    guesses.push((those(&|place| !is_ground(place)), 1.4));
    for common in 0..tiles.len().min(COMMONEST) {
        guesses.push((those(&|place| !are_alike(common, place)), 1.0));
        guesses.push((those(&|place| are_alike(common, place)), 0.9));
        guesses.push((those(&|place| place != common), 0.7));
        guesses.push((those(&|place| tiles[place].0.set == tiles[common].0.set), 0.8));
    }
    // Where some tilesets are named as ground and others are not, the walls are among the others.
    let is_of_the_ground = |tile: &TileId| Role::of(pieces.tileset_name(*tile)) == Role::Ground;
    if !tiles.iter().all(|(tile, _)| is_of_the_ground(tile)) {
        let of_the_ground = guesses.iter_mut().filter(|(picked, _)| picked.iter().all(is_of_the_ground));
        of_the_ground.for_each(|(_, weight)| *weight -= PART_OF_A_LAYER);
    }
    guesses.retain(|(picked, _)| !picked.is_empty() && picked.len() < tiles.len());
    guesses
}
