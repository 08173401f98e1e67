//! Somewhere for a bot to be.

use arena_content::Vec2;
use serde::Serialize;

/// A mechanic offers goals, and a bot takes the one of highest priority that it can walk to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Goal {
    /// Shown to an author who follows the bot. It also tells one goal from another.
    pub label: &'static str,
    pub at: Vec2,
    /// The bot stays within this many cells of it.
    pub radius: f32,
    /// Whether it keeps going, and shoots on the move, when it meets an enemy.
    pub pressing: bool,
    /// Whether it may take a longer way round, for surprise. Only for a place that does not move.
    pub any_route: bool,
    /// Whether it holds Interact once the place is within its reach.
    pub interacts: bool,
    /// A body to attack before others, even one that would have left the bot alone.
    pub target: Option<crate::sim::BodyId>,
    /// A place to attack from where the bot stands, as when it throws a ball.
    pub attacks_at: Option<Vec2>,
    /// Whether the bot must not move at all.
    pub still: bool,
    pub priority: u8,
    pub stance: Stance,
}

/// What a squad is to make of a goal, beyond walking to it. Its posts and routes are known only at a marker.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Stance {
    Plain,
    /// Keep enemies from it, from cover that is no more than `reach` cells away. A squad that guards several places
    /// leaves the quiet ones for one that is attacked.
    Guard {
        reach: f32,
    },
    /// Expect enemies there: choose a route, gather, and go in together. The `other` place would do as well: a
    /// squad may feint at it, or turn to it.
    Assault {
        other: Option<Vec2>,
    },
}

impl Stance {
    /// A guard who may go wherever it is needed.
    pub(crate) const FREE_GUARD: Stance = Stance::Guard { reach: f32::MAX };
}

impl Goal {
    /// For when there is nothing better to do.
    pub const IDLE: u8 = 20;
    /// Chasing an enemy who has just been seen nearby.
    pub(crate) const HUNT: u8 = 60;
    /// Playing the objective.
    pub const USUAL: u8 = 100;
    /// What must not be left, such as defending.
    pub const DUTY: u8 = 120;
    /// What is not to be broken off for a fight.
    pub const PRESSING: u8 = 150;
    /// Getting away from certain harm.
    pub const ESCAPE: u8 = 200;

    pub fn reach(label: &'static str, at: Vec2) -> Goal {
        Goal::hold(label, at, 0.0)
    }

    pub fn hold(label: &'static str, at: Vec2, radius: f32) -> Goal {
        Goal {
            label,
            at,
            radius,
            pressing: false,
            any_route: false,
            interacts: false,
            target: None,
            attacks_at: None,
            still: false,
            priority: Goal::USUAL,
            stance: Stance::Plain,
        }
    }

    pub fn attack(label: &'static str, target: &crate::sim::Body) -> Goal {
        Goal { target: Some(target.id), ..Goal::reach(label, target.at) }
    }

    pub fn keep_still(label: &'static str, at: Vec2) -> Goal {
        Goal { still: true, ..Goal::reach(label, at) }.at_priority(u8::MAX)
    }

    pub fn interacting(self) -> Goal {
        Goal { interacts: true, ..self }
    }

    pub fn at_priority(self, priority: u8) -> Goal {
        Goal { priority, ..self }
    }

    pub fn pressing(self) -> Goal {
        Goal { pressing: true, priority: self.priority.max(Goal::PRESSING), ..self }
    }

    /// From any cover that overlooks the ways to it.
    pub fn guarding(self) -> Goal {
        Goal { stance: Stance::FREE_GUARD, ..self }
    }

    /// For a place that has to be stood in.
    pub fn guarding_from_within(self) -> Goal {
        Goal { stance: Stance::Guard { reach: self.radius }, ..self }
    }

    pub fn assaulting(self, other: Option<Vec2>) -> Goal {
        Goal { stance: Stance::Assault { other }, ..self }
    }

    pub fn by_any_route(self, any_route: bool) -> Goal {
        Goal { any_route, ..self }
    }
}
