//! The ways to win, over counters by index.

use crate::world::{CounterId, Side};
use crate::{Ticks, ticks};
use arena_content::records::{Join, Win};

pub(crate) enum Way {
    Reach(CounterId, i64),
    Lead(CounterId, Ticks),
    LastAlive,
    Achieve(CounterId),
    Any(Vec<Way>),
    All(Vec<Way>),
}

/// What ways to win are checked against: one round's counts, or the whole match's.
pub(crate) struct Standings<'a> {
    pub sides: &'a [Side],
    pub clock: Ticks,
    pub count: fn(&Side, CounterId) -> i64,
}

impl Way {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn new(win: &Win, counters: &[&str]) -> Way {
        let counter = |name: &str| CounterId(counters.iter().position(|known| *known == name).unwrap_or(0));
        match win {
            Win::Reach(reach) => Way::Reach(counter(&reach.of), reach.count.into()),
            Win::Lead(lead) => Way::Lead(counter(&lead.of), ticks(lead.after)),
            Win::LastAlive => Way::LastAlive,
            Win::Achieve(achieve) => Way::Achieve(counter(&achieve.feat)),
            Win::Group(group) => {
                let ways = group.ways.iter().filter(|way| !way.leaves().is_empty()).map(|way| Way::new(way, counters));
                if group.join == Join::Or { Way::Any(ways.collect()) } else { Way::All(ways.collect()) }
            }
            _ => Way::Any(Vec::new()),
        }
    }

    /// Whether `side` meets this way. Sides that share the lead all have it.
    pub fn met(&self, side: &Side, standings: &Standings) -> bool {
        let (count, rivals) = (standings.count, || standings.sides.iter().filter(|other| other.contending()));
        match self {
            Way::Reach(counter, target) => count(side, *counter) >= *target,
            Way::Lead(counter, after) => {
                // A lone side is always in the lead, so it has to have lasted or have something to show.
                let earned = standings.sides.len() > 1 || side.out_at.is_none() || count(side, *counter) > 0;
                earned
                    && standings.clock >= *after
                    && rivals().all(|other| count(other, *counter) <= count(side, *counter))
            }
            Way::Achieve(feat) => count(side, *feat) > 0,
            Way::LastAlive => side.out_at.is_none() && rivals().filter(|other| other.out_at.is_none()).count() == 1,
            Way::Any(ways) => ways.iter().any(|way| way.met(side, standings)),
            Way::All(ways) => !ways.is_empty() && ways.iter().all(|way| way.met(side, standings)),
        }
    }

    /// The counter by which a side has met this way.
    pub fn deciding_counter(&self, side: &Side, standings: &Standings) -> Option<CounterId> {
        match self {
            Way::Reach(counter, _) | Way::Lead(counter, _) => Some(*counter),
            Way::Any(ways) | Way::All(ways) => {
                ways.iter().filter(|way| way.met(side, standings)).find_map(|way| way.deciding_counter(side, standings))
            }
            Way::Achieve(_) | Way::LastAlive => None,
        }
    }

    /// What the score bar shows: the first counter named, with its target if it has one.
    pub fn headline(&self) -> Option<(CounterId, Option<i64>)> {
        match self {
            Way::Reach(counter, target) => Some((*counter, Some(*target))),
            Way::Lead(counter, _) => Some((*counter, None)),
            Way::LastAlive | Way::Achieve(_) => None,
            Way::Any(ways) | Way::All(ways) => {
                ways.iter().filter_map(Way::headline).min_by_key(|(_, target)| target.is_none())
            }
        }
    }
}
