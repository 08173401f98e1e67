//! Finds the living bodies near a point.
//!
//! For each column of the map there are sets of the bodies that start in it or beyond it and of those that end in it or
//! beyond it, one bit to a body, and likewise for each row. So the bodies in any rectangle come from four words, and a
//! step into the next cell flips two bits.

use super::{Body, BodySet, ones};
use crate::base::{BodyId, SideId};
use arena_content::grid::Grid;
use arena_content::{Vec2, limits};
use glam::Vec4;
use serde::Serialize;

/// Every search is widened by this many cells, so a body of up to this radius is filed as a point.
const USUAL_RADIUS: f32 = 0.45;
/// On a large map, a column or a row of this index is several cells wide. A power of two needs no bounds checks.
const BANDS: usize = 512;
const LAST_BAND: usize = BANDS - 2;
/// The teams, the wild, and one that stays empty for the sides beyond the teams.
const GROUPS: usize = limits::TEAMS as usize + 2;
/// Adding 2²³ leaves the nearest whole number in the low bits, which is much quicker than a saturating cast.
const ROUNDER: f32 = 8_388_608.0;

#[derive(Clone, Copy, Debug, Serialize)]
#[repr(align(32))]
pub(crate) struct Neighbour {
    pub at: Vec2,
    pub radius: f32,
    pub(super) clearance: f32,
    pub id: BodyId,
    pub side: SideId,
    pub fixed: bool,
    pub player: bool,
    pub(super) alive: bool,
    /// The column and the row of its middle.
    bands: [u16; 2],
    /// How many more bands it covers on each side.
    spread: u16,
}

/// Of 64 bodies, those that start in a band or beyond it, and those that end there or beyond.
#[derive(Clone, Copy, Default)]
struct Edges {
    starts: u64,
    ends: u64,
}

#[derive(Clone)]
struct Block {
    /// By column, and then by row.
    edges: [[Edges; BANDS]; 2],
    fixed: u64,
    groups: [u64; GROUPS],
}

#[derive(Clone, Serialize)]
pub(crate) struct SpatialIndex {
    /// By the bodies' places.
    pub(super) all: Vec<Neighbour>,
    /// These follow from `all`.
    #[serde(skip)]
    blocks: Vec<Block>,
    /// Columns and rows for each cell.
    scale: f32,
    living: usize,
}

#[inline]
fn group(side: SideId) -> usize {
    if side == SideId::WILD { GROUPS - 1 } else { side.index().min(GROUPS - 2) }
}

impl Neighbour {
    /// One past the bands that it starts and ends in along an axis, or zeros while it is not alive.
    fn extent(&self, axis: usize) -> [usize; 2] {
        let (middle, spread) = (usize::from(self.bands[axis]), usize::from(self.spread));
        if self.alive {
            [middle.saturating_sub(spread).min(LAST_BAND) + 1, (middle + spread).min(LAST_BAND) + 1]
        } else {
            [0; 2]
        }
    }
}

impl SpatialIndex {
    pub fn new(grid: &Grid) -> SpatialIndex {
        SpatialIndex {
            all: Vec::new(),
            blocks: Vec::new(),
            scale: (LAST_BAND as f32 / grid.size().max_element()).min(1.0),
            living: 0,
        }
    }

    /// How many bodies were alive when everyone last moved.
    pub fn len(&self) -> usize {
        self.living
    }

    #[inline]
    pub fn holds(&self, place: usize) -> bool {
        self.all.get(place).is_some_and(|known| known.alive)
    }

    /// Whether it has this very body, of its present side and size, and not one that had its place before.
    #[inline(always)]
    pub(super) fn knows(&self, body: &Body) -> bool {
        self.all.get(body.id.index()).is_some_and(|known| {
            known.id == body.id && known.side == body.side && known.radius == body.stats.radius && known.alive
        })
    }

    #[inline(always)]
    fn bands(&self, point: Vec2) -> [u16; 2] {
        (point * self.scale + ROUNDER).to_array().map(|sum| sum.to_bits() as u16)
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, place: usize, to: Vec2) {
        let bands = self.bands(to);
        let known = &mut self.all[place];
        known.at = to;
        if (known.bands[0] ^ bands[0]) | (known.bands[1] ^ bands[1]) != 0 {
            self.cross(place, bands);
        }
    }

    #[inline(never)]
    fn cross(&mut self, place: usize, bands: [u16; 2]) {
        let known = &mut self.all[place];
        let ([column, row], [next_column, next_row]) = (known.bands.map(usize::from), bands.map(usize::from));
        if known.spread > 0 || column.abs_diff(next_column) | row.abs_diff(next_row) > 1 || column.max(row) >= LAST_BAND
        {
            return self.file(place, Neighbour { bands, ..self.all[place] });
        }
        known.bands = bands;
        // Which of the two it has crossed cannot be foreseen, so each flips a bit or none with no branch.
        for (axis, (from, to)) in self.blocks[place / 64].edges.iter_mut().zip([(column, next_column), (row, next_row)])
        {
            let (edges, bit) = (&mut axis[from.max(to) % BANDS], ((from ^ to) as u64 & 1) << (place % 64));
            (edges.starts, edges.ends) = (edges.starts ^ bit, edges.ends ^ bit);
        }
    }

    #[cold]
    fn file(&mut self, place: usize, now: Neighbour) {
        let (before, bit) = (std::mem::replace(&mut self.all[place], now), 1 << (place % 64));
        for (axis, bands) in self.blocks[place / 64].edges.iter_mut().enumerate() {
            let between = |edge: usize| {
                let (a, b) = (before.extent(axis)[edge], now.extent(axis)[edge]);
                a.min(b)..a.max(b)
            };
            bands[between(0)].iter_mut().for_each(|edges| edges.starts ^= bit);
            bands[between(1)].iter_mut().for_each(|edges| edges.ends ^= bit);
        }
    }

    /// For a body that has come into play or left it.
    #[cold]
    pub(super) fn enter(&mut self, body: &Body) {
        let place = body.id.index();
        let fresh = Neighbour {
            at: body.at,
            radius: body.stats.radius,
            clearance: body.stats.clearance,
            id: body.id,
            side: body.side,
            fixed: body.is_fixed(),
            player: body.player.is_some(),
            alive: body.alive,
            bands: self.bands(body.at),
            spread: ((body.stats.radius - USUAL_RADIUS) * self.scale).ceil() as u16,
        };
        self.all.resize(self.all.len().max(place + 1), Neighbour { alive: false, ..fresh });
        let empty = || Block { edges: [[Edges::default(); BANDS]; 2], fixed: 0, groups: [0; GROUPS] };
        self.blocks.resize_with(self.all.len().div_ceil(64), empty);
        self.living = self.living + usize::from(body.alive) - usize::from(self.all[place].alive);
        self.file(place, fresh);
        let (block, bit) = (&mut self.blocks[place / 64], 1 << (place % 64));
        block.fixed = block.fixed & !bit | if fresh.fixed { bit } else { 0 };
        block.groups.iter_mut().for_each(|members| *members &= !bit);
        block.groups[group(body.side)] |= bit;
        block.groups[GROUPS - 2] = 0;
    }

    /// Visits each body that has any part within `reach` of `centre`.
    #[inline(always)]
    pub fn within(&self, centre: Vec2, reach: f32, visit: impl FnMut(&Neighbour)) {
        self.search(SideId::NOBODY, centre, reach, |_| u64::MAX, visit);
    }

    /// As [`SpatialIndex::within`], for those who are not of a side.
    #[inline(always)]
    pub fn others_within(&self, side: SideId, centre: Vec2, reach: f32, visit: impl FnMut(&Neighbour)) {
        self.search(side, centre, reach, |block| !block.groups[group(side)], visit);
    }

    /// False only if [`SpatialIndex::others_within`] would find nobody.
    #[inline(always)]
    pub fn may_have_others_within(&self, side: SideId, centre: Vec2, reach: f32) -> bool {
        let corners = self.corners(centre, reach);
        self.blocks.iter().fold(0, |found, block| found | block.inside(corners) & !block.groups[group(side)]) != 0
    }

    /// False only if [`SpatialIndex::structures_within`] would find nobody.
    #[inline(always)]
    pub fn may_have_structures_within(&self, side: SideId, centre: Vec2, reach: f32) -> bool {
        let corners = self.corners(centre, reach);
        self.blocks.iter().any(|block| block.fixed & !block.groups[group(side)] & block.inside(corners) != 0)
    }

    /// As [`SpatialIndex::others_within`], for those that cannot move.
    #[inline(always)]
    pub fn structures_within(&self, side: SideId, centre: Vec2, reach: f32, visit: impl FnMut(&Neighbour)) {
        self.search(side, centre, reach, |block| block.fixed & !block.groups[group(side)], visit);
    }

    /// Lists each pair that is within `gap` of touching and has one of `moving` in it.
    pub(super) fn pair_up(&self, moving: &BodySet, gap: f32, pairs: &mut Vec<[u32; 2]>, unasked: &mut Vec<u64>) {
        pairs.clear();
        unasked.clear();
        unasked.resize(self.blocks.len(), u64::MAX);
        for place in moving.iter() {
            let Some(me) = self.all.get(place).filter(|me| me.alive) else { continue };
            // A pair is found by whichever of the two asks first.
            unasked[place / 64] ^= 1 << (place % 64);
            let (corners, reach) = (self.corners(me.at, me.radius + gap), me.radius + gap);
            for (word, (block, unasked)) in self.blocks.iter().zip(&*unasked).enumerate() {
                for other in ones(block.inside(corners) & unasked).map(|bit| word * 64 + bit) {
                    let them = &self.all[other];
                    // Whether they are near enough cannot be foreseen, so the pair is written and then kept or not.
                    let kept = pairs.len()
                        + usize::from(them.at.distance_squared(me.at) <= (reach + them.radius) * (reach + them.radius));
                    pairs.push([place as u32, other as u32]);
                    pairs.truncate(kept);
                }
            }
        }
    }

    /// The first column and row of the square to search, and then one past its last.
    #[inline(always)]
    fn corners(&self, centre: Vec2, reach: f32) -> [usize; 4] {
        const FIRST: Vec4 = Vec4::new(ROUNDER, ROUNDER, ROUNDER + 1.0, ROUNDER + 1.0);
        const LAST: Vec4 = Vec4::new(
            ROUNDER + LAST_BAND as f32,
            ROUNDER + LAST_BAND as f32,
            ROUNDER + LAST_BAND as f32 + 1.0,
            ROUNDER + LAST_BAND as f32 + 1.0,
        );
        let corners = Vec4::from((centre, centre)) + Vec4::new(-1.0, -1.0, 1.0, 1.0) * (reach + (USUAL_RADIUS + 0.01));
        (corners * self.scale + FIRST).max(FIRST).min(LAST).to_array().map(|sum| sum.to_bits() as usize % BANDS)
    }

    #[inline(always)]
    fn search(
        &self,
        spared: SideId,
        centre: Vec2,
        reach: f32,
        wanted: impl Fn(&Block) -> u64,
        mut visit: impl FnMut(&Neighbour),
    ) {
        let corners = self.corners(centre, reach);
        for (word, block) in self.blocks.iter().enumerate() {
            for body in ones(block.inside(corners) & wanted(block)).map(|bit| &self.all[word * 64 + bit]) {
                if body.at.distance_squared(centre) <= (reach + body.radius) * (reach + body.radius)
                    && body.side != spared
                {
                    visit(body);
                }
            }
        }
    }
}

impl Block {
    #[inline(always)]
    fn inside(&self, [left, top, right, bottom]: [usize; 4]) -> u64 {
        let [columns, rows] = &self.edges;
        columns[left % BANDS].ends
            & rows[top % BANDS].ends
            & !(columns[right % BANDS].starts | rows[bottom % BANDS].starts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_content::Rng;
    use arena_content::grid::Terrain;

    #[test]
    fn it_finds_just_what_a_look_at_every_body_would() {
        let project = arena_content::stock::starter(arena_content::Catalog::standard()).unwrap();
        let arena = project.named("Crossfire Team Deathmatch").unwrap();
        let fighter = crate::Compiled::new(&project, arena, &crate::Mechanics::standard()).unwrap().fighter;
        for size in [30.0, 1200.0] {
            let (mut rng, mut index) =
                (Rng::new(1, 0), SpatialIndex::new(&Grid::from_fn(size as u32, 30, |_| Terrain::Floor)));
            let far = Vec2::new(size - 0.01, 29.99);
            let body = |place: u32| {
                let stats = crate::compile::Stats { radius: [0.3, 0.45, 0.9, 4.0][place as usize % 4], ..fighter };
                Body::new(BodyId(place), stats, SideId(place as u16 % 7))
            };
            let (mut bodies, mut everyone): (Vec<Body>, _) = ((0..150).map(body).collect(), BodySet::default());
            for body in &mut bodies {
                body.at = far - Vec2::new(rng.unit(), rng.unit()) * 29.0;
                everyone.insert(body.id.index());
            }
            for _ in 0..40 {
                for body in &mut bodies {
                    let stride = if rng.chance(0.1) { 9.0 } else { 0.6 };
                    (body.at, body.alive) =
                        ((body.at + rng.in_circle() * stride).clamp(Vec2::ZERO, far), rng.chance(0.9));
                    if body.alive && index.knows(body) {
                        index.shift(body.id.index(), body.at)
                    } else {
                        index.enter(body)
                    }
                }
                let touches = |body: &Body, at: Vec2, reach: f32| {
                    body.alive && body.at.distance_squared(at) <= (reach + body.radius()).powi(2)
                };
                for me in &bodies {
                    let (reach, mut found) = (rng.unit() * 8.0, Vec::new());
                    index.others_within(me.side, me.at, reach, |other| found.push(other.id));
                    let others = bodies.iter().filter(|other| other.side != me.side && touches(other, me.at, reach));
                    assert_eq!(found, others.map(|other| other.id).collect::<Vec<_>>());
                }
                let mut pairs = Vec::new();
                index.pair_up(&everyone, 0.5, &mut pairs, &mut Vec::new());
                let partners = |me: &Body| {
                    bodies[me.id.index() + 1..].iter().filter(|other| touches(other, me.at, me.radius() + 0.5)).count()
                };
                assert_eq!(pairs.len(), bodies.iter().filter(|me| me.alive).map(partners).sum::<usize>());
            }
        }
    }
}
