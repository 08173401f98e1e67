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

impl Way {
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
        }
    }

    /// Whether `side` meets this way when the match clock reads `clock`. Sides that share the lead all have it.
    pub fn met(&self, side: &Side, sides: &[Side], clock: Ticks) -> bool {
        match self {
            Way::Reach(counter, target) => side.count(*counter) >= *target,
            Way::Lead(counter, after) => {
                clock >= *after
                    && sides.iter().all(|other| !other.contending() || other.count(*counter) <= side.count(*counter))
            }
            Way::Achieve(feat) => side.count(*feat) > 0,
            Way::LastAlive => {
                side.out_at.is_none()
                    && sides.iter().filter(|other| other.contending() && other.out_at.is_none()).count() == 1
            }
            Way::Any(ways) => ways.iter().any(|way| way.met(side, sides, clock)),
            Way::All(ways) => ways.iter().all(|way| way.met(side, sides, clock)),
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
