//! Why a bot is doing what it is, for an author who watches it.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(super) enum Reason {
    AtAPost,
    Avoiding,
    Dodging,
    FallingBack,
    Feinting,
    Flanking,
    Gathering,
    Hurt,
    Intruder,
    Lapse,
    LookingOut,
    LyingInWait,
    Peeking,
    Rotating,
    Switching,
}

impl Reason {
    pub fn phrase(self) -> &'static str {
        match self {
            Reason::AtAPost => "from a corner that overlooks a way in",
            Reason::Avoiding => "keeping clear of a fight that it does not need",
            Reason::Dodging => "stepping out of an attack",
            Reason::FallingBack => "outnumbered, so falling back to its squad",
            Reason::Feinting => "showing itself elsewhere, to draw the guards",
            Reason::Flanking => "by a longer way, to come from the side",
            Reason::Gathering => "waiting for its squad, to go in together",
            Reason::Intruder => "leaving its post for an enemy who has got in",
            Reason::Hurt => "badly hurt, and its enemy is not",
            Reason::Lapse => "standing still to shoot, by mistake",
            Reason::LookingOut => "from well forward, to give early warning",
            Reason::LyingInWait => "lying in wait at a corner",
            Reason::Peeking => "ducking behind cover between shots",
            Reason::Rotating => "rotating to where the enemy was seen",
            Reason::Switching => "turning to the place that is less well guarded",
        }
    }
}
