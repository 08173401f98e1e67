//! How the sides stand: against the ways to win, on the score bar, and in the results.

use crate::Ticks;
use crate::compile::WinCondition;
use crate::sim::{CounterId, Phase, Player, Side, SideId, World};
use tap::Tap;

/// What ways to win are checked against: one round's counts, or the whole match's.
pub(super) struct Standings<'a> {
    pub sides: &'a [Side],
    pub clock: Ticks,
    pub count: fn(&Side, CounterId) -> i64,
}

impl Standings<'_> {
    /// Sides that share the lead all have it.
    pub fn meets(&self, side: &Side, way: &WinCondition) -> bool {
        let (count, rivals) = (self.count, || self.sides.iter().filter(|other| other.contending()));
        match way {
            WinCondition::Reach(counter, target) => count(side, *counter) >= *target,
            WinCondition::Lead(counter, after) => {
                // A lone side is always in the lead, so it has to have lasted or have something to show.
                let earned = self.sides.len() > 1 || side.out_at.is_none() || count(side, *counter) > 0;
                earned && self.clock >= *after && rivals().all(|other| count(other, *counter) <= count(side, *counter))
            }
            WinCondition::Achieve(feat) => count(side, *feat) > 0,
            WinCondition::LastAlive => {
                side.out_at.is_none() && rivals().filter(|other| other.out_at.is_none()).count() == 1
            }
            WinCondition::Any(ways) => ways.iter().any(|way| self.meets(side, way)),
            WinCondition::All(ways) => !ways.is_empty() && ways.iter().all(|way| self.meets(side, way)),
        }
    }

    /// The counter by which a side has met a way.
    pub fn deciding_counter(&self, side: &Side, way: &WinCondition) -> Option<CounterId> {
        match way {
            WinCondition::Reach(counter, _) | WinCondition::Lead(counter, _) => Some(*counter),
            WinCondition::Any(ways) | WinCondition::All(ways) => {
                ways.iter().filter(|way| self.meets(side, way)).find_map(|way| self.deciding_counter(side, way))
            }
            WinCondition::Achieve(_) | WinCondition::LastAlive => None,
        }
    }
}

impl World {
    /// What the score bar shows for a side: the whole match's first counter, which with rounds is usually those.
    pub fn headline(&self, side: &Side) -> i64 {
        match self.arena.headline.0 {
            Some(counter) => side.total(counter),
            None => side.standing.into(),
        }
    }

    /// Each side's, from 1, with ties sharing one: the winner, then by who lasted longest, then by the score bar and by points.
    pub fn places(&self) -> Vec<u32> {
        let won = |id| matches!(self.phase(), Phase::Over(outcome) if outcome.winner == Some(id));
        let any = |id, holds: fn(&Player) -> bool| {
            self.roster.players().iter().any(|player| player.side == id && holds(player))
        };
        let lasted = |id, side: &Side| match side.out_at.filter(|_| self.arena.rounds_counter.is_none()) {
            Some(_) if !any(id, |player| player.has_played) => 0,
            Some(out_at) if !any(id, |player| player.withdrawn_at.is_some()) => out_at,
            _ => Ticks::MAX,
        };
        let merit = |(id, side): (SideId, &Side)| {
            (won(id), lasted(id, side), self.headline(side), side.total(CounterId::POINTS))
        };
        let merits: Vec<_> = self.sides().map(merit).collect();
        let ranked = merits.clone().tap_mut(|merits| merits.sort_unstable_by(|a, b| b.cmp(a)));
        merits.iter().map(|own| 1 + ranked.partition_point(|other| other > own) as u32).collect()
    }
}
