//! What follows from the mechanics that some settings list.

use super::{Counter, MechanicSpec, common_counters};
use crate::base::Refusal;
use crate::model::Catalog;
use crate::model::records::{Gear, Settings, Sides};
use std::sync::Arc;

impl Settings {
    /// Those of its mechanics that a catalog knows, and those of every mode, in the catalog's order.
    pub(crate) fn known_mechanics<'a>(&self, catalog: &'a Catalog) -> impl Iterator<Item = &'a Arc<dyn MechanicSpec>> {
        catalog
            .mechanics()
            .iter()
            .filter(|mechanic| mechanic.is_in_every_mode() || self.mechanics.contains_key(mechanic.name()))
    }

    /// What a match with these settings counts.
    pub fn counters(&self, catalog: &Catalog) -> Vec<Counter> {
        let common = common_counters().into_iter().filter(|counter| counter.name != Counter::ROUNDS || self.rounds.on);
        common.chain(self.known_mechanics(catalog).flat_map(|mechanic| mechanic.counters())).collect()
    }

    /// The first mechanic that cannot work with the rest of these settings, and why.
    pub fn conflict(&self, sides: Sides, catalog: &Catalog) -> Option<Refusal> {
        self.known_mechanics(catalog).find_map(|mechanic| {
            Some(Refusal::new(format!("mechanics.{}", mechanic.name()), mechanic.conflict(sides, self)?))
        })
    }

    /// The `x-when` facts that hold for these settings.
    pub fn facts_in(&self, sides: Sides, catalog: &Catalog) -> Vec<&'static str> {
        let gear = match self.gear {
            Gear::Own => Some("own-gear"),
            Gear::Nothing => Some("no-gear"),
            Gear::Kit | Gear::Classes => None,
        };
        let contest = self.open_ended_goal(catalog).is_none().then_some("contest");
        let run = contest.and((sides == Sides::Coop).then_some("run"));
        [gear, self.allows_gold().then_some("wallet"), contest, run, Some(sides.fact())].into_iter().flatten().collect()
    }

    pub(crate) fn open_ended_goal(&self, catalog: &Catalog) -> Option<&'static str> {
        self.known_mechanics(catalog).find_map(|mechanic| mechanic.open_ended_goal())
    }

    /// Whether someone who joins a live match will get to play in it.
    pub fn seat_latecomers(&self, catalog: &Catalog) -> bool {
        self.respawn.returns || self.rounds.on || self.known_mechanics(catalog).any(|mechanic| mechanic.brings_back())
    }
}
