//! What matches announce and what the HUD says, each with the words that a new project starts with.

use crate::records::{Message, MessagePlace};
use crate::words;

/// Something for which an author can write a message or choose a sound.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub name: &'static str,
    text: &'static str,
    place: MessagePlace,
}

impl Cue {
    /// A line in the corner.
    pub const fn feed(name: &'static str, text: &'static str) -> Cue {
        Cue { name, text, place: MessagePlace::Feed }
    }

    /// Large, across the top.
    pub const fn callout(name: &'static str, text: &'static str) -> Cue {
        Cue { name, text, place: MessagePlace::Callout }
    }

    /// Words with a place of their own on the screen.
    pub const fn label(name: &'static str, text: &'static str) -> Cue {
        Cue { name, text, place: MessagePlace::Label }
    }

    /// Something that is only heard, unless an author writes words for it.
    pub const fn wordless(name: &'static str) -> Cue {
        Cue::feed(name, "")
    }

    /// What a message for it can have filled in: whatever its stock words do, or for a wordless one, who did it.
    pub(crate) fn blanks(&self) -> Vec<&'static str> {
        if self.text.is_empty() { vec!["player"] } else { Message::blanks_in(self.text).collect() }
    }

    pub(crate) fn stock_message(&self) -> Option<Message> {
        let (name, when, text) = (words::label(self.name), self.name.to_owned(), self.text.to_owned());
        (!text.is_empty()).then(|| Message { name, when, text, place: self.place, ..Message::default() })
    }
}

pub(crate) const COMMON_CUES: &[Cue] = &[
    Cue::label("waiting", "Waiting for players: {count} more needed"),
    Cue::label("warm-up", "Starting in {count}"),
    Cue::callout("live", "Fight!"),
    Cue::feed("joined", "{player} joined"),
    Cue::feed("left", "{player} left"),
    Cue::feed("kill", "{player} defeated {other}"),
    Cue::feed("death", "{player} fell"),
    Cue::feed("chat", "{player}: {text}"),
    Cue::label("round-won", "{side} takes the round"),
    Cue::label("round-drawn", "Nobody takes the round"),
    Cue::callout("sides-swapped", "The teams have swapped sides"),
    Cue::callout("sudden-death", "Sudden death!"),
    Cue::label("hud-round", "Round {count}"),
    Cue::label("won", "{side} wins"),
    Cue::label("draw", "It's a draw"),
    Cue::label("nobody-wins", "Nobody wins"),
    Cue::label("defeat", "The run is over"),
    Cue::label("squad", "{player}’s squad"),
    Cue::label("pay-line", "Kills: {count} · Pay: {pay}"),
    Cue::label("pay-winner", "WINNER"),
    Cue::wordless("finale"),
    Cue::wordless("piece-hit"),
    Cue::wordless("piece-broken"),
    Cue::label("stopped", "The match was stopped"),
    Cue::wordless("spawn"),
    Cue::wordless("attack"),
    Cue::wordless("ability"),
    Cue::wordless("item-used"),
    Cue::wordless("blast"),
    Cue::wordless("hit"),
    Cue::wordless("heal"),
    Cue::wordless("slain"),
    Cue::wordless("gold"),
    Cue::wordless("recalled"),
    Cue::callout("targeted", "{name} has turned its fire on you"),
    Cue::feed("picked-up", "Picked up {name}"),
    Cue::callout("refused", "{name} cannot be used here: {reason}"),
    Cue::callout("class-full", "There is no room for another {name}"),
    Cue::callout("class-chosen", "You will come back as {name}"),
    Cue::label("held-heading", "Held at the door, and back with you afterwards"),
    Cue::label("held-banned", "it is banned"),
    Cue::label("held-not-listed", "it is not on the list of those allowed"),
    Cue::label("held-tier", "it is tier {value}, and the limit is {limit}"),
    Cue::label("held-quality", "it is {value}, and the limit is {limit}"),
    Cue::label("held-level", "it asks for level {value}, and the limit is {limit}"),
    Cue::label("held-too-many", "only {limit} may be carried"),
    Cue::label("held-pet", "pets are not allowed"),
    Cue::label("held-mount", "mounts are not allowed"),
    Cue::label("held-unskilled", "it needs level {limit}, and you are level {value}"),
    Cue::label("held-not-gear", "it cannot be equipped"),
    Cue::label("held-stashed", "nobody brings their own things to this arena"),
    Cue::label("held-unknown", "this arena does not know it"),
    Cue::label("quality-common", "common"),
    Cue::label("quality-fine", "fine"),
    Cue::label("quality-rare", "rare"),
    Cue::label("quality-epic", "epic"),
    Cue::label("quality-legendary", "legendary"),
    Cue::label("hud-back-in", "Back in {count}"),
    Cue::label("hud-alive", "alive"),
    Cue::label("hud-left-alive", "{count} alive"),
    Cue::label("hud-out", "You are out"),
    Cue::label("hud-watching", "Watching {player}"),
    Cue::label("hud-spectate", "Click for the next player, or walk to look around"),
    Cue::label("hud-pick-up", "Pick up {name}"),
    Cue::label("hud-resume", "Resume"),
    Cue::label("hud-leave", "Leave"),
    Cue::label("hud-rematch", "Rematch"),
    Cue::label("hud-bag", "Bag"),
    Cue::label("hud-equipped", "Equipped"),
    Cue::label("hud-empty", "There is nothing here"),
    Cue::label("hud-classes", "Class"),
    Cue::label("hud-chosen", "Yours"),
    Cue::label("hud-players", "Players"),
    Cue::label("hud-kills", "K"),
    Cue::label("hud-deaths", "D"),
    Cue::label("hud-assists", "A"),
    Cue::label("hud-score", "Score"),
    Cue::label("hud-level", "Level {count}"),
    Cue::label("prize-paid", "{player} gets {prize}"),
    Cue::label("prize-forgone", "{player} would have had {prize}"),
    Cue::label("prize-xp", "{count} XP"),
    Cue::label("prize-silver", "{count} silver"),
    Cue::label("prize-gold", "{count} gold"),
    Cue::label("unpaid-bots", "No prizes are paid, because a bot took part."),
    Cue::label("unpaid-alone", "No prizes are paid to someone who played alone."),
    Cue::label("unpaid-unfinished", "No prizes are paid, because the match was not finished."),
    Cue::label("host-no-arenas", "This server has no arenas."),
    Cue::label("host-unavailable", "{name} is not available."),
    Cue::label("host-no-such-game", "That game is over, or never was."),
    Cue::label("host-full", "There is no room."),
    Cue::label("host-not-owner", "Only the game's host can do that."),
    Cue::label("host-not-now", "That cannot be done now."),
    Cue::label("host-needs", "More players are needed: {count}."),
    Cue::label("host-kicked", "The game's host has removed you."),
    Cue::label("host-unsaved", "The server cannot save characters just now. It will keep trying."),
    Cue::label("host-stopping", "The server has stopped."),
];
