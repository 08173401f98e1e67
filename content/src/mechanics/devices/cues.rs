//! What devices announce. Each event is about its device's marker.

use crate::model::mechanic::{Cue, CueEffect};

pub use crate::model::mechanic::{SWITCHED_OFF, SWITCHED_ON};
pub const PICKUP_TAKEN: &str = "pickup-taken";
/// Beside [`PICKUP_TAKEN`], for a pickup that is announced.
pub const POWER_UP_TAKEN: &str = "power-up-taken";
pub const POWER_UP_READY: &str = "power-up-ready";
pub const AREA_ENTERED: &str = "area-entered";
pub const AREA_LEFT: &str = "area-left";
/// Another side has begun to score in an area.
pub const AREA_TAKEN: &str = "area-taken";
pub const TELEPORTED: &str = "teleported";
pub const LAUNCHED: &str = "launched";
pub const DOOR_OPENED: &str = "door-opened";
pub const DOOR_CLOSED: &str = "door-closed";
pub const BUTTON_PRESSED: &str = "button-pressed";
/// `player` paid `amount` at a door or a button.
pub const TOLL_PAID: &str = "toll-paid";
pub const BREAKABLE_HIT: &str = "breakable-hit";
pub const BREAKABLE_BROKEN: &str = "breakable-broken";
pub const TAKEN: &str = "carryable-taken";
pub const DROPPED: &str = "carryable-dropped";
pub const THROWN: &str = "carryable-thrown";
pub const DELIVERED: &str = "carryable-delivered";
pub const RETURNED: &str = "carryable-returned";
pub const VANISHED: &str = "carryable-vanished";
pub const MOVER_STARTED: &str = "mover-started";
pub const CHECKPOINT: &str = "mover-checkpoint";
pub const MOVER_ARRIVED: &str = "mover-arrived";
/// Its time ran out short of the end.
pub const MOVER_STOPPED: &str = "mover-stopped";
pub const OVERTIME: &str = "mover-overtime";
/// About the marker that is now live. Its `detail` is the sequence.
pub const SEQUENCE_STEPPED: &str = "sequence-stepped";

pub const HIDDEN: &str = "hud-hidden";
pub const CONTESTED: &str = "hud-contested";
pub const PRESS: &str = "button-prompt";
pub const PRESS_FOR: &str = "button-price-prompt";
pub const OPEN_FOR: &str = "door-prompt";
pub const TOO_DEAR: &str = "toll-too-dear";
pub const TAKE: &str = "carryable-prompt";
pub const DROP: &str = "carryable-drop";
pub const THROW: &str = "carryable-throw";
pub const PROGRESS: &str = "mover-progress";

pub(super) const ALL: &[Cue] = &[
    Cue::label("counter-deliveries", "deliveries"),
    Cue::label("goal-reach-deliveries", "make {count} deliveries"),
    Cue::label("goal-first-deliveries", "make 1 delivery"),
    Cue::label("goal-feat-escort-outcome", "escort the mover to its end, or stop it"),
    Cue::wordless(SWITCHED_ON),
    Cue::wordless(SWITCHED_OFF),
    Cue::wordless(PICKUP_TAKEN),
    Cue::feed(POWER_UP_TAKEN, "{player} took {name}"),
    Cue::callout(POWER_UP_READY, "{name} is ready"),
    Cue::wordless(AREA_ENTERED).with_effect(CueEffect::Nothing),
    Cue::wordless(AREA_LEFT),
    Cue::feed(AREA_TAKEN, "{name} is held by {side}"),
    Cue::wordless(TELEPORTED),
    Cue::wordless(LAUNCHED),
    Cue::wordless(DOOR_OPENED).with_effect(CueEffect::Nothing),
    Cue::wordless(DOOR_CLOSED).with_effect(CueEffect::Nothing),
    Cue::wordless(BUTTON_PRESSED),
    Cue::wordless(TOLL_PAID),
    Cue::wordless(BREAKABLE_HIT).with_effect(CueEffect::Nothing),
    Cue::wordless(BREAKABLE_BROKEN).with_effect(CueEffect::Splinter),
    Cue::feed(TAKEN, "{name} was taken by {player}"),
    Cue::feed(DROPPED, "{name} was dropped by {player}"),
    Cue::wordless(THROWN),
    Cue::callout(DELIVERED, "{player} scores!"),
    Cue::feed(RETURNED, "{name} is back"),
    Cue::wordless(VANISHED),
    Cue::wordless(MOVER_STARTED),
    Cue::callout(CHECKPOINT, "{name} has reached checkpoint {count}"),
    Cue::callout(MOVER_ARRIVED, "{name} has arrived"),
    Cue::callout(MOVER_STOPPED, "{name} was stopped"),
    Cue::callout(OVERTIME, "Overtime!"),
    Cue::callout(SEQUENCE_STEPPED, "{name} is live"),
    Cue::label(HIDDEN, "Hidden"),
    Cue::label(CONTESTED, "Contested"),
    Cue::label(PRESS, "Press {name}"),
    Cue::label(PRESS_FOR, "Press {name} for {count}"),
    Cue::label(OPEN_FOR, "Open {name} for {count}"),
    Cue::label(TOO_DEAR, "{name} costs {count}"),
    Cue::label(TAKE, "Take {name}"),
    Cue::label(DROP, "Drop"),
    Cue::label(THROW, "Attack to throw"),
    Cue::label(PROGRESS, "{name}: {count} %"),
];
