//! Monsters that an action calls up for a while.

use crate::Compiled;
use crate::sim::{Body, HitSource, World};

impl Body {
    fn was_summoned_by(&self, source: HitSource) -> bool {
        self.summons.is_some_and(|(master, action, _)| (master, action) == (source.body, source.action))
    }
}

impl World {
    pub(super) fn has_summons_of(&self, source: HitSource) -> bool {
        self.living().any(|(_, body)| body.was_summoned_by(source))
    }

    pub(super) fn summon(&mut self, arena: &Compiled, source: HitSource) {
        // Summons that could summon would never stop multiplying.
        if self.body(source.body).summons.is_some() {
            return;
        }
        self.remove_monsters(|body| body.was_summoned_by(source));
        for &(species, lasts) in &arena.library[source.action].effects.summons {
            if let Some(id) = self.spawn_follower(species, source.body) {
                self.body_mut(id).summons = Some((source.body, source.action, self.timeline.tick() + lasts));
            }
        }
    }
}
