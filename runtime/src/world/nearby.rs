//! Finds the living bodies near a point, and the pairs that might touch.
//!
//! Bodies are sorted into a coarse grid of buckets only when one has strayed from where it was last sorted. Until then
//! every question looks a little wider than it must, which costs far less than sorting in every tick.

use super::{Body, BodyId, SideId};
use arena_content::Vec2;

const BUCKET_SIDE: f32 = 4.0;
/// How far a body may stray, in cells.
const SLACK: f32 = 1.0;
/// Up to this many bodies, looking at each is quicker than looking through buckets.
const FEW: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub at: Vec2,
    pub radius: f32,
    pub id: BodyId,
    pub side: SideId,
    pub fixed: bool,
    pub player: bool,
    /// Where it was when it was sorted.
    anchor: Vec2,
}

pub(crate) struct Nearby {
    /// By bucket, so that a row of buckets is one run of this list.
    pub(super) all: Vec<Neighbour>,
    /// Those that are close enough to touch before the next sorting, by their places in `all`.
    pub(super) pairs: Vec<(u32, u32)>,
    /// Where each bucket starts in `all`, and then where the last ends.
    starts: Vec<u32>,
    unsorted: Vec<(u32, Neighbour)>,
    /// The buckets cover only the part of the map that has bodies on it.
    origin: Vec2,
    per_cell: f32,
    columns: usize,
    rows: usize,
    largest_radius: f32,
    stale: bool,
}

impl Nearby {
    pub fn new(capacity: usize) -> Nearby {
        Nearby {
            all: Vec::with_capacity(capacity),
            pairs: Vec::with_capacity(capacity * 4),
            starts: Vec::new(),
            unsorted: Vec::with_capacity(capacity),
            origin: Vec2::ZERO,
            per_cell: 1.0,
            columns: 1,
            rows: 1,
            largest_radius: 0.0,
            stale: true,
        }
    }

    /// How many bodies were alive when everyone last moved.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// A body has come into play.
    pub fn invalidate(&mut self) {
        self.stale = true;
    }

    #[inline]
    fn place(&self, at: Vec2) -> (usize, usize) {
        let offset = (at - self.origin) * self.per_cell;
        (
            (offset.x as i32).clamp(0, self.columns as i32 - 1) as usize,
            (offset.y as i32).clamp(0, self.rows as i32 - 1) as usize,
        )
    }

    /// Takes in where everyone is now.
    pub fn refresh(&mut self, bodies: &[Body]) {
        for neighbour in &mut self.all {
            let body = &bodies[neighbour.id.index()];
            neighbour.at = body.at;
            self.stale |= !body.alive | (body.at.distance_squared(neighbour.anchor) > SLACK * SLACK);
        }
        if std::mem::take(&mut self.stale) {
            self.sort(bodies);
            self.find_pairs();
        }
    }

    fn sort(&mut self, bodies: &[Body]) {
        let neighbour = |body: &Body| Neighbour {
            at: body.at,
            radius: body.build.radius,
            id: body.id,
            side: body.side,
            fixed: body.is_fixed(),
            player: body.player.is_some(),
            anchor: body.at,
        };
        self.all.clear();
        self.all.extend(bodies.iter().filter(|body| body.alive).map(neighbour));
        if self.all.len() <= FEW {
            return;
        }
        let (first, last) =
            self.all.iter().fold((Vec2::MAX, Vec2::MIN), |(first, last), body| (first.min(body.at), last.max(body.at)));
        // Wider buckets where bodies are sparse, so that there are never many more buckets than bodies.
        let side = ((last - first).element_product() / (self.all.len() * 3) as f32).sqrt().max(BUCKET_SIDE);
        [self.columns, self.rows] = ((last - first) / side).to_array().map(|buckets| buckets as usize + 1);
        (self.origin, self.per_cell) = (first, 1.0 / side);
        self.largest_radius = self.all.iter().map(|body| body.radius).fold(0.0, f32::max);
        self.starts.clear();
        self.starts.resize(self.columns * self.rows + 1, 0);
        self.unsorted.clear();
        for body in &self.all {
            let (column, row) = self.place(body.at);
            self.starts[row * self.columns + column] += 1;
            self.unsorted.push(((row * self.columns + column) as u32, *body));
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        for (bucket, body) in &self.unsorted {
            self.starts[*bucket as usize] -= 1;
            self.all[self.starts[*bucket as usize] as usize] = *body;
        }
    }

    fn find_pairs(&mut self) {
        let mut pairs = std::mem::take(&mut self.pairs);
        pairs.clear();
        for (index, a) in self.all.iter().enumerate() {
            let reach = a.radius + 2.0 * SLACK;
            self.runs(a.at, reach + self.largest_radius, |run| {
                for other in run.start.max(index + 1)..run.end {
                    let b = &self.all[other];
                    if a.at.distance_squared(b.at) <= (reach + b.radius) * (reach + b.radius) && !(a.fixed && b.fixed) {
                        pairs.push((index as u32, other as u32));
                    }
                }
            });
        }
        self.pairs = pairs;
    }

    /// The runs of `all` that hold every body sorted within `margin` of a point.
    #[inline]
    fn runs(&self, centre: Vec2, margin: f32, mut visit: impl FnMut(std::ops::Range<usize>)) {
        if self.all.len() <= FEW {
            return visit(0..self.all.len());
        }
        let ((left, top), (right, bottom)) = (self.place(centre - margin), self.place(centre + margin));
        for row in (top..bottom + 1).map(|row| row * self.columns) {
            visit(self.starts[row + left] as usize..self.starts[row + right + 1] as usize);
        }
    }

    /// Visits each body that has any part within `reach` of `centre`.
    #[inline]
    pub fn within(&self, centre: Vec2, reach: f32, mut visit: impl FnMut(&Neighbour)) {
        // Jostling can take a body a little past its slack before the next tick notices.
        self.runs(centre, reach + self.largest_radius + SLACK * 1.5, |run| {
            for body in &self.all[run] {
                if body.at.distance_squared(centre) <= (reach + body.radius) * (reach + body.radius) {
                    visit(body);
                }
            }
        });
    }
}
