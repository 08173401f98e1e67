//! The hooks of a mechanic.

use super::{Goal, Travel};
use crate::sim::{Act, Command, Event, Outcome, PlayerId, World};
use crate::{StateHasher, View};
use arena_content::Vec2;

/// One mechanic's state in one match. Its hooks run in order of the mechanics' names, and then devices' and triggers'.
/// The one compiled with the arena is never played: each round gets a clone.
pub trait Mechanic: Afresh + Send + Sync {
    /// Whether it would do nothing at all in this arena, as with no markers of its own. Matches then go without it.
    fn is_idle(&self) -> bool {
        false
    }

    /// Puts on the map whatever is there before play starts.
    fn prepare(&mut self, _world: &mut World) {}

    /// The warm-up has just ended.
    fn start(&mut self, _world: &mut World) {}

    /// Hears every event, from the first player's joining on.
    fn on_event(&mut self, _world: &mut World, _event: &Event) {}

    /// A player who is in play has sent [`Command::Act`]. Every mechanic is asked, and passes over verbs that are not its own.
    fn act(&mut self, _world: &mut World, _player: PlayerId, _act: &Act) {}

    /// In each live tick, after movement and combat and before the ways to win are checked.
    fn tick(&mut self, _world: &mut World) {}

    /// The win check, in each live tick. It is given what the ways to win and the mechanics before it have decided, and gives
    /// what is to stand: the same, another end, or `None` to play on.
    fn judge(&self, _world: &World, decided: Option<Outcome>) -> Option<Outcome> {
        decided
    }

    /// The round is ending, or with no rounds the match.
    fn end(&mut self, _world: &mut World, _outcome: Outcome) {}

    /// Where an event sends a player, as walking into a portal does. A host asks this of each event, except a finale's.
    fn travel(&self, _world: &World, _event: &Event) -> Option<Travel> {
        None
    }

    /// What it would have a bot do. It must use only what that player could know.
    fn goal(&self, _world: &World, _bot: PlayerId) -> Option<Goal> {
        None
    }

    /// Something that is worth leaving that goal for, such as health, among the places that the bot `can_reach`.
    /// It is asked only where there are devices.
    #[doc(hidden)]
    fn side_goal(&self, _world: &World, _bot: PlayerId, _can_reach: &dyn Fn(Vec2) -> bool) -> Option<Goal> {
        None
    }

    /// Whether bots should keep away from a place, whatever there is to be had there.
    fn shuns(&self, _world: &World, _place: Vec2) -> bool {
        false
    }

    /// How much there is to gain by letting others do the fighting, from 0 to 1. Bots pass up that share of fights.
    fn rewards_waiting(&self, _world: &World) -> f32 {
        0.0
    }

    /// A command that it would have a bot send, given the goal that the bot has chosen. The bot stands still to send it.
    fn advise(&self, _world: &World, _bot: PlayerId, _goal: Option<&Goal>) -> Option<Command> {
        None
    }

    /// Adds its shapes and badges. `view.own` says whose HUD it is, if anyone's.
    fn draw(&self, _world: &World, _view: &mut View) {}

    /// Writes everything that could change how the match goes on. The safe way is to derive `Serialize` and call
    /// [`StateHasher::state`] with `self`.
    fn hash_state(&self, hasher: &mut StateHasher);

    /// For the one mechanic that a match itself has to find.
    #[doc(hidden)]
    fn as_any(&self) -> Option<&dyn std::any::Any> {
        None
    }

    #[doc(hidden)]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        None
    }
}

/// Any mechanic that is [`Clone`] has this.
pub trait Afresh {
    fn afresh(&self) -> Box<dyn Mechanic>;
}

impl<T: Mechanic + Clone + 'static> Afresh for T {
    fn afresh(&self) -> Box<dyn Mechanic> {
        Box::new(self.clone())
    }
}
