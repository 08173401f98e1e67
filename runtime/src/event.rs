//! What happened in a tick.

use crate::world::{BodyId, PlayerId, SideId};
use arena_content::Vec2;

/// One type serves every mechanic. `kind` is also the cue that an author's message is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    pub kind: &'static str,
    /// Who did it.
    pub player: Option<PlayerId>,
    /// To whom.
    pub other: Option<PlayerId>,
    /// The side that it concerns.
    pub side: Option<SideId>,
    /// The body that shows it.
    pub body: Option<BodyId>,
    pub at: Option<Vec2>,
    pub amount: f32,
    /// Whether it is known only to those who can see `at`.
    pub local: bool,
}

impl Event {
    pub const WARM_UP: &str = "warm-up";
    pub const WAITING: &str = "waiting";
    pub const LIVE: &str = "live";
    pub const JOINED: &str = "joined";
    pub const LEFT: &str = "left";
    pub const SPAWN: &str = "spawn";
    pub const ATTACK: &str = "attack";
    pub const HIT: &str = "hit";
    /// `player` killed `other`.
    pub const KILL: &str = "kill";
    /// `player` died, and nobody gets the kill.
    pub const DEATH: &str = "death";
    pub const ASSIST: &str = "assist";
    pub const WON: &str = "won";
    pub const DRAW: &str = "draw";
    pub const STOPPED: &str = "stopped";

    pub fn new(kind: &'static str) -> Event {
        Event { kind, ..Event::default() }
    }

    pub fn by(kind: &'static str, player: PlayerId) -> Event {
        Event { kind, player: Some(player), ..Event::default() }
    }

    /// Something that a body did or suffered, known to those who see it.
    pub fn seen(kind: &'static str, body: BodyId, at: Vec2) -> Event {
        Event { kind, body: Some(body), at: Some(at), local: true, ..Event::default() }
    }

    /// The player that this takes out of play, by death or by leaving.
    pub fn lost_player(&self) -> Option<PlayerId> {
        match self.kind {
            Event::KILL => self.other,
            Event::DEATH | Event::LEFT => self.player,
            _ => None,
        }
    }
}
