//! Finds the living bodies near a point, through a coarse grid of buckets.

use super::{Body, BodyId, SideId};
use arena_content::{Vec2, grid::Grid};

const BUCKET_SIDE: f32 = 4.0;
/// Up to this many bodies, looking at each is quicker than keeping buckets.
const FEW: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub at: Vec2,
    pub radius: f32,
    pub id: BodyId,
    pub side: SideId,
    /// The next in the same bucket, counted from 1.
    next: u32,
}

pub(crate) struct Nearby {
    all: Vec<Neighbour>,
    /// The first body in each bucket, counted from 1.
    buckets: Vec<u32>,
    columns: usize,
    rows: usize,
    largest_radius: f32,
}

impl Nearby {
    pub fn new(grid: &Grid, capacity: usize) -> Nearby {
        let [columns, rows] = grid.size().to_array().map(|cells| (cells / BUCKET_SIDE) as usize + 1);
        Nearby {
            all: Vec::with_capacity(capacity),
            buckets: vec![0; columns * rows],
            columns,
            rows,
            largest_radius: 0.0,
        }
    }

    #[inline]
    fn place(&self, at: Vec2) -> (usize, usize) {
        (((at.x / BUCKET_SIDE) as usize).min(self.columns - 1), ((at.y / BUCKET_SIDE) as usize).min(self.rows - 1))
    }

    fn bucket(&mut self, index: usize) -> &mut u32 {
        let (column, row) = self.place(self.all[index].at);
        &mut self.buckets[row * self.columns + column]
    }

    pub fn rebuild(&mut self, bodies: &[Body]) {
        if self.all.len() > FEW {
            (0..self.all.len()).for_each(|index| *self.bucket(index) = 0);
        }
        self.all.clear();
        for (id, body) in (0..).map(BodyId).zip(bodies).filter(|(_, body)| body.alive) {
            self.all.push(Neighbour { at: body.at, radius: body.build.radius, id, side: body.side, next: 0 });
        }
        if self.all.len() > FEW {
            self.largest_radius = self.all.iter().map(|body| body.radius).fold(0.0, f32::max);
            for index in 0..self.all.len() {
                self.all[index].next = std::mem::replace(self.bucket(index), index as u32 + 1);
            }
        }
    }

    /// Visits each body that has any part within `reach` of `centre`.
    #[inline]
    pub fn within(&self, centre: Vec2, reach: f32, mut visit: impl FnMut(&Neighbour)) {
        let mut test = |body: &Neighbour| {
            if body.at.distance_squared(centre) <= (reach + body.radius) * (reach + body.radius) {
                visit(body);
            }
        };
        if self.all.len() > FEW {
            let margin = reach + self.largest_radius;
            let ((left, top), (right, bottom)) = (self.place(centre - margin), self.place(centre + margin));
            if (right - left + 1) * (bottom - top + 1) < self.all.len() {
                for mut next in
                    (top..=bottom).flat_map(|row| &self.buckets[row * self.columns..][left..=right]).copied()
                {
                    while let Some(index) = next.checked_sub(1) {
                        test(&self.all[index as usize]);
                        next = self.all[index as usize].next;
                    }
                }
                return;
            }
        }
        self.all.iter().for_each(test);
    }

    /// Visits once each two bodies that overlap by more than `slop`.
    #[inline]
    pub fn overlapping_pairs(&self, slop: f32, mut visit: impl FnMut(&Neighbour, &Neighbour)) {
        for (index, a) in self.all.iter().enumerate() {
            if self.all.len() > FEW {
                self.within(a.at, a.radius - slop, |b| {
                    if a.id < b.id {
                        visit(a, b);
                    }
                });
                continue;
            }
            let overlaps = |b: &&Neighbour| {
                a.at.distance_squared(b.at) <= (a.radius + b.radius - slop) * (a.radius + b.radius - slop)
            };
            self.all[index + 1..].iter().filter(overlaps).for_each(|b| visit(a, b));
        }
    }
}
