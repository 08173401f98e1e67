//! What a guess at the walls does to a map, whatever it is called.

use crate::formats::import::vocabulary::Role;
use crate::formats::tilemap::pieces::{Piece, Pieces};
use crate::grid::{Regions, Terrain};

/// A map with less of its cells left to walk on than this has been walled up.
const LEAST_FLOOR: f64 = 0.03;
/// With less than this, the guess may have taken the floor for the walls.
const USUAL_FLOOR: f64 = 0.4;

/// What stays the same from one guess to the next.
pub struct GuessScorer<'a> {
    pieces: &'a Pieces<'a>,
    /// For each cell, the place of the topmost piece that is seen there, plus one, or zero.
    seen: Vec<u32>,
    /// For each cell, whether it is in the empty margin around what was drawn.
    is_margin: Vec<bool>,
    border: Vec<usize>,
}

/// Each share is from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effect {
    /// How much of the map's edge cannot be reached from the level.
    pub encloses: f64,
    /// How much of the floor is in the level.
    pub connects: f64,
    /// How many of the starts are inside walls.
    pub buries: f64,
    /// How well the art tells walls from floor.
    pub agrees: f64,
    /// How much of the map is floor.
    pub floor: f64,
    /// A cell in the level, where that is not the only floor.
    pub level: Option<usize>,
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Effect {
    /// On the scale of a clue's weight.
    pub fn score(&self) -> f64 {
        let walled_up = if self.floor < LEAST_FLOOR { 12.0 } else { 4.0 * (USUAL_FLOOR - self.floor).max(0.0) };
        2.5 * self.encloses.powi(2) * self.connects + 1.5 * self.connects + self.agrees - 4.0 * self.buries - walled_up
    }

    /// Whether it leaves one room with a wall all round.
    pub fn is_a_room(&self) -> bool {
        self.encloses > 0.9 && self.connects > 0.9 && self.buries == 0.0 && self.floor >= LEAST_FLOOR
    }
}

impl<'a> GuessScorer<'a> {
    pub fn new(pieces: &'a Pieces<'a>) -> GuessScorer<'a> {
        let count = pieces.cell_count();
        let (mut seen, mut drawn) = (vec![0; count], vec![Terrain::Floor; count]);
        let shows: Vec<bool> = pieces
            .scene
            .layers
            .iter()
            .map(|layer| layer.visible && Role::of(&layer.name) != Role::Decoration)
            .collect();
        for (place, piece) in (1..).zip(&pieces.all).filter(|(_, piece)| !piece.is_blank && !piece.traits.is_an_actor) {
            piece.cells().for_each(|cell| drawn[cell] = Terrain::Wall);
            Piece::cells(piece)
                .filter(|_| piece.tile.is_some() && shows[piece.layer])
                .for_each(|cell| seen[cell] = place);
        }
        let border = Regions::border(pieces.width, count);
        let empty = Regions::of(pieces.width, &drawn);
        let mut reaches_the_edge = vec![false; empty.sizes.len() + 1];
        border.iter().map(|cell| empty.labels[*cell]).for_each(|label| reaches_the_edge[label as usize] = label != 0);
        let is_margin = empty.labels.iter().map(|label| reaches_the_edge[*label as usize]).collect();
        GuessScorer { pieces, seen, is_margin, border }
    }

    /// The place of the topmost piece that is seen in a cell.
    pub fn seen_at(&self, cell: usize) -> Option<usize> {
        (self.seen[cell] as usize).checked_sub(1)
    }

    /// How many cells of floor lie in the empty margin, where the rest of the floor is tiled.
    pub fn bare_margin(&self, cells: &[Terrain]) -> usize {
        let floor = || (0..cells.len()).filter(|cell| cells[*cell] == Terrain::Floor);
        let (inside, tiled) = (
            floor().filter(|cell| !self.is_margin[*cell]).count(),
            floor().filter(|cell| self.seen[*cell] != 0).count(),
        );
        if tiled > 0 && tiled * 10 >= inside * 8 { floor().count() - inside } else { 0 }
    }

    pub fn border(&self) -> &[usize] {
        &self.border
    }

    pub fn of(&self, cells: &[Terrain]) -> Effect {
        let regions = Regions::of(self.pieces.width, cells);
        let (margin, Regions { labels, sizes }) = (regions.margin(self.pieces.width), regions);
        // By label, so the first of each is for walls.
        let (mut drawn, mut actors) = (vec![0; sizes.len() + 1], vec![0; sizes.len() + 1]);
        labels
            .iter()
            .zip(&self.is_margin)
            .for_each(|(label, is_margin)| drawn[*label as usize] += usize::from(!is_margin));
        self.pieces.actors.iter().for_each(|cell| actors[labels[*cell as usize] as usize] += 1);
        let margin = margin.map(|label| label as usize).filter(|label| actors[*label] * 2 <= self.pieces.actors.len());
        let buried = self.pieces.starts.iter().filter(|cell| labels[**cell as usize] == 0).count();
        let (drawn_floor, floor) = (drawn[1..].iter().sum::<usize>(), sizes.iter().sum::<usize>());
        // With nothing drawn but walls, the margin is all the floor that there is.
        let counted = |label: usize| match () {
            () if margin == Some(label) => 0,
            () if drawn_floor * 20 < floor && margin.is_none() => sizes[label - 1],
            () => drawn[label],
        };
        let largest = (1..=sizes.len()).map(counted).max().unwrap_or(0);
        let rooms = (1..=sizes.len()).rev().filter(|label| counted(*label) * 10 >= largest);
        let Some(level) = rooms.max_by_key(|label| (actors[*label], counted(*label))) else { return Effect::default() };
        let leaks = self.border.iter().filter(|cell| labels[**cell] as usize == level).count();
        let all: usize = (1..=sizes.len()).map(counted).sum();
        let inside = (sizes.len() > 1).then(|| {
            labels.iter().enumerate().filter(|(_, label)| **label as usize == level).nth(sizes[level - 1] / 2)
        });
        Effect {
            encloses: 1.0 - share(leaks, self.border.len()),
            connects: share(counted(level), all),
            buries: share(buried, self.pieces.starts.len()),
            agrees: self.agreement(cells),
            floor: share(all, all + drawn[0]),
            level: inside.flatten().map(|(cell, _)| cell),
        }
    }

    /// How much better than chance the tile that is seen in a cell tells whether it is blocked.
    fn agreement(&self, cells: &[Terrain]) -> f64 {
        let mut counts = vec![[0_usize; 2]; self.pieces.all.len() + 1];
        self.seen
            .iter()
            .zip(cells)
            .for_each(|(seen, cell)| counts[*seen as usize][usize::from(*cell != Terrain::Floor)] += 1);
        let all = counts.iter().fold([0; 2], |all, count| [all[0] + count[0], all[1] + count[1]]);
        let (missed, by_chance) = (counts.iter().map(|[free, blocked]| *free.min(blocked)).sum(), all[0].min(all[1]));
        if by_chance == 0 { 0.0 } else { 1.0 - share(missed, by_chance) }
    }
}
