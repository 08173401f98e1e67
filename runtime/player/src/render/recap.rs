//! What has lately hurt the viewer, to be told when they die.

use arena_runtime::view::Happening;
use arena_runtime::world::PlayerId;
use arena_runtime::{TICKS_PER_SECOND, Ticks};

/// A blow that came this long before the last one is forgotten.
const REMEMBERED: Ticks = 12 * TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DamageTaken {
    pub by: Option<PlayerId>,
    pub cause: Option<String>,
    pub amount: f32,
}

#[derive(Default)]
pub(crate) struct Recap(Vec<(Ticks, DamageTaken)>);

impl Recap {
    pub fn add(&mut self, hit: &Happening, tick: Ticks) {
        self.0.retain(|(dealt, _)| dealt + REMEMBERED > tick);
        self.0.push((tick, DamageTaken { by: hit.player, cause: hit.cause.clone(), amount: hit.amount }));
    }

    /// Summed for each attacker and action, from the worst.
    pub fn totals(&self) -> Vec<DamageTaken> {
        let mut totals: Vec<DamageTaken> = Vec::new();
        for (_, harm) in &self.0 {
            match totals.iter_mut().find(|total| (total.by, &total.cause) == (harm.by, &harm.cause)) {
                Some(total) => total.amount += harm.amount,
                None => totals.push(harm.clone()),
            }
        }
        totals.sort_by(|a, b| b.amount.total_cmp(&a.amount));
        totals
    }
}
