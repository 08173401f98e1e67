//! What bots know of the map: where its cover is, the ways from a team's spawns to a marker, and where to watch them.

use arena_content::Vec2;
use arena_content::grid::analysis::{Analysis, Approach};
use arena_content::grid::{Cell, Field, Grid};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// However far they see, posts are no more than this many cells from what they guard.
const FURTHEST_POST: f32 = 14.0;

/// Answers that cost searches of the whole map, by the places that they are about. Each is worked out when the first
/// match asks for it.
struct Answers<T>(Mutex<BTreeMap<Question, Arc<[T]>>>);

/// Lists of places, as their bits.
type Question = Vec<Vec<[u32; 2]>>;

impl<T> Answers<T> {
    fn about(&self, places: &[&[Vec2]], work_out: impl FnOnce() -> Vec<T>) -> Arc<[T]> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let bits = |places: &&[Vec2]| places.iter().map(|place| place.to_array().map(f32::to_bits)).collect();
        let key: Vec<_> = places.iter().map(bits).collect();
        if let Some(known) = lock().get(&key) {
            return known.clone();
        }
        let found: Arc<[T]> = work_out().into();
        lock().insert(key, found.clone());
        found
    }
}

pub(crate) struct TacticalMap {
    pub analysis: Arc<Analysis>,
    /// How far from what it guards a post may be, in cells.
    pub post_range: f32,
    sight: f32,
    approaches: Answers<Approach>,
    lookouts: Answers<Vec2>,
}

impl TacticalMap {
    /// `sight` is in cells.
    pub fn new(analysis: Arc<Analysis>, sight: f32) -> TacticalMap {
        TacticalMap {
            analysis,
            post_range: sight.min(FURTHEST_POST),
            sight,
            approaches: Answers(Mutex::default()),
            lookouts: Answers(Mutex::default()),
        }
    }

    pub fn approaches(&self, spawns: &[Vec2], marker: Vec2) -> Arc<[Approach]> {
        self.approaches.about(&[spawns, &[marker]], || self.analysis.approaches(spawns, &[marker], self.post_range))
    }

    /// For those who start at `ours`, and guard some markers against those who start at `theirs`.
    pub fn lookouts(&self, grid: &Grid, [ours, theirs, markers]: [&[Vec2]; 3]) -> Arc<[Vec2]> {
        self.lookouts.about(&[ours, theirs, markers], || {
            let approaches: Vec<_> = markers.iter().map(|marker| self.approaches(theirs, *marker)).collect();
            let routes = approaches.iter().flat_map(|all| all.iter()).map(|approach| &approach.route);
            let routes: Vec<_> = routes.map(|route| (route, if route.turn.is_none() { 1.0 } else { 0.5 })).collect();
            let home = Field::new(grid, ours.iter().copied().map(Cell::at));
            self.analysis.lookouts(&routes, &home, self.sight, self.post_range * 1.5)
        })
    }
}
