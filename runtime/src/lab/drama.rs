//! What makes a match worth playing, as far as counting can tell.

use super::statistics::ratio;
use crate::sim::{PlayerId, SideId, World};
use crate::{TICKS_PER_SECOND, Ticks};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A player who has given or taken a blow within this time is in a fight.
const FIGHTING: Ticks = 3 * TICKS_PER_SECOND;

/// The lead is what the score bar shows. All but the first are shares, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Drama {
    /// In an average match.
    pub lead_changes: f64,
    /// Of the decided matches, those whose winner was behind at half time.
    pub comebacks: f64,
    /// How much of an average decided match had gone when its winner took the lead for good.
    pub decided_at: f64,
    /// Of players' time: on the move with no fight, and dead.
    pub walking: f64,
    pub dead: f64,
}

/// Sums over matches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct DramaTally {
    /// Matches, and their changes of lead.
    pub leads: [u64; 2],
    /// Decided matches, their comebacks, and the thousandths of each that had gone when it was decided.
    pub decided: [u64; 3],
    /// Looks at a player, and those that found them walking and dead.
    pub time: [u64; 3],
}

impl Drama {
    /// The least and the most among the starter's arenas for two teams, as the `drama` program measures them.
    pub const STOCK: [Drama; 2] = [
        Drama { lead_changes: 0.3, comebacks: 0.08, decided_at: 0.33, walking: 0.19, dead: 0.0 },
        Drama { lead_changes: 6.7, comebacks: 0.57, decided_at: 0.76, walking: 0.39, dead: 0.39 },
    ];

    pub(super) fn of(&DramaTally { leads, decided, time }: &DramaTally) -> Option<Drama> {
        (leads[0] > 0).then(|| Drama {
            lead_changes: ratio(leads[1], leads[0]),
            comebacks: ratio(decided[1], decided[0]),
            decided_at: ratio(decided[2], decided[0]) / 1000.0,
            walking: ratio(time[1], time[0]),
            dead: ratio(time[2], time[0]),
        })
    }

    /// Each with its name, as a person reads it.
    pub fn figures(self) -> [(&'static str, f64); 5] {
        [
            ("Changes of lead", self.lead_changes),
            ("% won from behind at half time", self.comebacks * 100.0),
            ("% gone when it is decided", self.decided_at * 100.0),
            ("% of time walking, with no fight", self.walking * 100.0),
            ("% of time dead", self.dead * 100.0),
        ]
    }
}

/// Follows one match.
#[derive(Default)]
pub(super) struct DramaWatch {
    /// Who has led, or nobody in a tie, and from when.
    leaders: Vec<(Ticks, Option<SideId>)>,
    /// By player, the tick until which their last blow counts.
    fighting_until: Vec<Ticks>,
    time: [u64; 3],
}

impl DramaWatch {
    pub fn note_a_blow(&mut self, by: PlayerId, tick: Ticks) {
        if self.fighting_until.len() <= by.index() {
            self.fighting_until.resize(by.index() + 1, 0);
        }
        self.fighting_until[by.index()] = tick + FIGHTING;
    }

    pub fn look(&mut self, world: &World, clock: Ticks) {
        let counts = || world.sides().map(|(id, side)| (id, world.headline(side)));
        let best = counts().map(|(_, count)| count).max();
        let mut ahead = counts().filter(|(_, count)| Some(*count) == best).map(|(id, _)| id);
        let leader = ahead.next().filter(|_| ahead.next().is_none());
        if self.leaders.last().map(|(_, last)| *last) != Some(leader) {
            self.leaders.push((clock, leader));
        }
        for (id, _) in world.present() {
            let (body, tick) = (world.body_of(id), world.tick());
            let is_fighting = self.fighting_until.get(id.index()).is_some_and(|until| tick < *until)
                || body.last_hurt > 0 && tick < body.last_hurt + FIGHTING;
            let is_walking = body.alive && !is_fighting && body.velocity != arena_content::Vec2::ZERO;
            self.time = [self.time[0] + 1, self.time[1] + u64::from(is_walking), self.time[2] + u64::from(!body.alive)];
        }
    }

    pub fn finish(&self, winner: Option<SideId>, length: Ticks) -> DramaTally {
        let mut leaders: Vec<SideId> = self.leaders.iter().filter_map(|(_, leader)| *leader).chain(winner).collect();
        leaders.dedup();
        let at_half_time = self.leaders.iter().rfind(|(from, _)| *from <= length / 2).and_then(|(_, leader)| *leader);
        let for_good = self.leaders.last().filter(|(_, leader)| *leader == winner).map_or(length, |(from, _)| *from);
        let decided = winner.map(|winner| {
            let came_back = at_half_time.is_some_and(|leader| leader != winner);
            [1, u64::from(came_back), u64::from(for_good) * 1000 / u64::from(length.max(1))]
        });
        DramaTally {
            leads: [1, leaders.len().saturating_sub(1) as u64],
            decided: decided.unwrap_or_default(),
            time: self.time,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_no_change_of_lead_and_a_win_at_the_last_is_one() {
        let [blue, orange] = [0, 1].map(|side| Some(SideId(side)));
        let watch = DramaWatch {
            leaders: vec![(0, None), (10, blue), (20, None), (30, blue), (80, orange)],
            ..Default::default()
        };
        let figures = |winner| Some(watch.finish(winner, 100)).map(|tally| (tally.leads[1], tally.decided));
        assert_eq!([orange, blue, None].map(figures), [(1, [1, 1, 800]), (2, [1, 0, 1000]), (1, [0; 3])].map(Some));
    }
}
