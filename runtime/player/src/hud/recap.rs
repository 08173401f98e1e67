//! What has lately hurt the viewer: to point toward it, and to list when they die.

use arena_content::Vec2;
use arena_runtime::view::Happening;
use arena_runtime::world::PlayerId;
use arena_runtime::{Event, TICKS_PER_SECOND, Ticks};

/// A blow that came this long before the last one is forgotten.
const REMEMBERED: Ticks = 12 * TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DamageTaken {
    pub by: Option<PlayerId>,
    pub cause: Option<String>,
    pub amount: f32,
}

#[derive(Default)]
pub(crate) struct Recap {
    hits: Vec<(Ticks, DamageTaken)>,
    /// The way toward whoever dealt the last.
    pub hit_from: Option<Vec2>,
}

impl Recap {
    pub fn add(&mut self, happening: &Happening, viewer: PlayerId, tick: Ticks) {
        let Happening { player, other, amount, .. } = *happening;
        match happening.kind.as_str() {
            Event::HIT if other == Some(viewer) => {
                self.hits.retain(|(dealt, _)| dealt + REMEMBERED > tick);
                self.hits.push((tick, DamageTaken { by: player, cause: happening.cause.clone(), amount }));
                self.hit_from = happening.from;
            }
            Event::SPAWN if player == Some(viewer) => self.hits.clear(),
            _ => {}
        }
    }

    /// Summed for each attacker and action, from the worst.
    pub fn totals(&self) -> Vec<DamageTaken> {
        let mut totals: Vec<DamageTaken> = Vec::new();
        for (_, harm) in &self.hits {
            match totals.iter_mut().find(|total| (total.by, &total.cause) == (harm.by, &harm.cause)) {
                Some(total) => total.amount += harm.amount,
                None => totals.push(harm.clone()),
            }
        }
        totals.sort_by(|a, b| b.amount.total_cmp(&a.amount));
        totals
    }
}
