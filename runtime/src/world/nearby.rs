//! Finds the living bodies near a point.
//!
//! For each column of the map there is a set of the bodies that are in it or beyond it, one bit to a body, and likewise
//! for each row. So the bodies in any rectangle come from four words, and a step into the next cell flips one bit.

use super::places::{Places, ones};
use super::{Body, BodyId, SideId};
use arena_content::{grid::Grid, limits};
use glam::{Vec2, Vec4};

/// Up to this radius, in cells, a body is found by the usual margin. Larger ones are few, and get a wider look.
const USUAL_RADIUS: f32 = 0.45;
/// On a larger map, a column or a row of this index is several cells wide.
const MOST_BANDS: f32 = 512.0;
const BANDS_A_CELL: f32 = 2.0;
/// The teams, and the wild.
const GROUPS: usize = limits::TEAMS as usize + 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub at: Vec2,
    pub radius: f32,
    pub(super) clearance: f32,
    pub id: BodyId,
    pub side: SideId,
    pub fixed: bool,
    pub player: bool,
    /// One past its column and its row, or zeros while it is not alive.
    bands: [u16; 2],
}

impl Neighbour {
    #[inline]
    pub(super) fn is_alive(&self) -> bool {
        self.bands[0] > 0
    }
}

/// The sets for 64 bodies.
struct Block {
    /// For each column and then each row, those that are in it or beyond it.
    from: [Vec<u64>; 2],
    large: u64,
    groups: [u64; GROUPS],
}

pub(crate) struct Nearby {
    /// By the bodies' places.
    pub(super) all: Vec<Neighbour>,
    blocks: Vec<Block>,
    /// Columns and rows for each cell.
    scale: f32,
    last_band: Vec2,
    largest_radius: f32,
    living: usize,
}

fn group(side: SideId) -> Option<usize> {
    side.team().map_or(Some(GROUPS - 1), |side| Some(side.index()).filter(|index| *index < GROUPS - 1))
}

impl Nearby {
    pub fn new(grid: &Grid) -> Nearby {
        let scale = (MOST_BANDS / grid.size().max_element()).min(BANDS_A_CELL);
        Nearby {
            all: Vec::new(),
            blocks: Vec::new(),
            scale,
            last_band: (grid.size() * scale).floor(),
            largest_radius: 0.0,
            living: 0,
        }
    }

    /// How many bodies were alive when everyone last moved.
    pub fn len(&self) -> usize {
        self.living
    }

    #[inline]
    pub fn holds(&self, place: usize) -> bool {
        self.all.get(place).is_some_and(Neighbour::is_alive)
    }

    /// The first column and row of a square, and then its last.
    #[inline(always)]
    fn corners(&self, centre: Vec2, margin: f32) -> [usize; 4] {
        let corners = Vec4::from((centre, centre)) + Vec4::new(-1.0, -1.0, 1.0, 1.0) * margin;
        // Adding 2²³ leaves the nearest whole number in the low bits, which is much quicker than a saturating cast.
        let nearest = (corners * self.scale - 0.5).max(Vec4::ZERO).min(Vec4::from((self.last_band, self.last_band)))
            + 8_388_608.0;
        nearest.to_array().map(|sum| (sum.to_bits() & 0xffff) as usize)
    }

    /// Takes in where the bodies at these places are now.
    pub fn refresh(&mut self, bodies: &[Body], places: &Places) {
        for place in places.iter() {
            let body = &bodies[place];
            if self.all.get(place).is_some_and(|known| body.alive && known.id == body.id && known.is_alive()) {
                self.shift(place, body.at);
            } else {
                self.enter(place, body);
            }
        }
    }

    #[inline]
    pub fn shift(&mut self, place: usize, to: Vec2) {
        self.all[place].at = to;
        let [column, row, ..] = self.corners(to, 0.0).map(|band| band as u16 + 1);
        let before = self.all[place].bands;
        if (before[0].abs_diff(column) > 1) | (before[1].abs_diff(row) > 1) {
            return self.file(place, [column, row]);
        }
        // Whether a step crosses into the next band cannot be foreseen, so this flips a bit or none with no branch.
        self.all[place].bands = [column, row];
        for (sets, (from, to)) in self.blocks[place / 64].from.iter_mut().zip([(before[0], column), (before[1], row)]) {
            sets[usize::from(from.min(to))] ^= u64::from(from != to) << (place % 64);
        }
    }

    #[inline]
    fn file(&mut self, place: usize, bands: [u16; 2]) {
        let before = std::mem::replace(&mut self.all[place].bands, bands);

        for (axis, sets) in self.blocks[place / 64].from.iter_mut().enumerate() {
            let (a, b) = (usize::from(before[axis]), usize::from(bands[axis]));
            sets[a.min(b)..a.max(b)].iter_mut().for_each(|set| *set ^= 1 << (place % 64));
        }
    }

    /// For a body that has come into play or left it.
    #[cold]
    fn enter(&mut self, place: usize, body: &Body) {
        let fresh = Neighbour {
            at: body.at,
            radius: body.build.radius,
            clearance: body.build.clearance,
            id: body.id,
            side: body.side,
            fixed: body.is_fixed(),
            player: body.player.is_some(),
            bands: [0; 2],
        };
        self.all.resize(self.all.len().max(place + 1), fresh);
        let empty = || Block {
            from: self.last_band.to_array().map(|last| vec![0; last as usize + 2]),
            large: 0,
            groups: [0; GROUPS],
        };
        self.blocks.resize_with(self.all.len().div_ceil(64), empty);
        self.living = self.living + usize::from(body.alive) - usize::from(self.all[place].is_alive());
        self.file(place, [0; 2]);
        self.all[place] = fresh;
        let (block, bit) = (&mut self.blocks[place / 64], 1 << (place % 64));
        block.large = block.large & !bit | if fresh.radius > USUAL_RADIUS { bit } else { 0 };
        for (index, members) in block.groups.iter_mut().enumerate() {
            *members = *members & !bit | if group(body.side) == Some(index) { bit } else { 0 };
        }
        self.largest_radius = self.largest_radius.max(fresh.radius);
        if body.alive {
            self.shift(place, body.at);
        }
    }

    /// Visits each body that has any part within `reach` of `centre`.
    #[inline]
    pub fn within(&self, centre: Vec2, reach: f32, visit: impl FnMut(&Neighbour)) {
        self.search(centre, reach, |_, _| u64::MAX, visit);
    }

    /// As [`Nearby::within`], for those who are not of a side.
    #[inline]
    pub fn others_within(&self, side: SideId, centre: Vec2, reach: f32, mut visit: impl FnMut(&Neighbour)) {
        let own = group(side);
        self.search(
            centre,
            reach,
            |block, _| !own.map_or(0, |own| block.groups[own]),
            |other| {
                if other.side != side {
                    visit(other)
                }
            },
        );
    }

    /// The places of those within `gap` of a body, and of a few more. Each pair comes up once if this is asked for every one
    /// of `asking`: it gives later places, and any that are not asking.
    #[inline]
    pub(super) fn partners(&self, place: usize, gap: f32, asking: &Places, visit: impl FnMut(usize)) {
        let (me, later) = (&self.all[place], |word: usize| match word.cmp(&(place / 64)) {
            std::cmp::Ordering::Less => 0,
            std::cmp::Ordering::Equal => !1 << (place % 64),
            std::cmp::Ordering::Greater => u64::MAX,
        });
        self.candidates(me.at, me.radius + gap, |_, word| later(word) | !asking.word(word), visit);
    }

    #[inline(always)]
    fn search(
        &self,
        centre: Vec2,
        reach: f32,
        wanted: impl Fn(&Block, usize) -> u64,
        mut visit: impl FnMut(&Neighbour),
    ) {
        self.candidates(centre, reach, wanted, |place| {
            let body = &self.all[place];
            if body.at.distance_squared(centre) <= (reach + body.radius) * (reach + body.radius) {
                visit(body);
            }
        });
    }

    #[inline(always)]
    fn candidates(
        &self,
        centre: Vec2,
        reach: f32,
        wanted: impl Fn(&Block, usize) -> u64,
        mut visit: impl FnMut(usize),
    ) {
        let (usual, wide) =
            (self.corners(centre, reach + USUAL_RADIUS), self.corners(centre, reach + self.largest_radius));
        for (word, block) in self.blocks.iter().enumerate() {
            let [columns, rows] = &block.from;
            let inside = |[left, top, right, bottom]: [usize; 4]| {
                columns[left] & !columns[right + 1] & rows[top] & !rows[bottom + 1]
            };
            for bit in ones((inside(usual) | inside(wide) & block.large) & wanted(block, word)) {
                visit(word * 64 + bit);
            }
        }
    }
}
