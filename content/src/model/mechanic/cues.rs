//! What matches announce and what the HUD says, each with the words that a new project starts with.

use crate::base::english;
use crate::model::records::{Message, MessagePlace};

/// Something for which an author can write a message or choose a sound.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub name: &'static str,
    text: &'static str,
    plural: Option<&'static str>,
    place: MessagePlace,
    effect: Option<CueEffect>,
    is_an_event: bool,
}

/// What a player draws where a cue's event happens, in place of the usual ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CueEffect {
    /// Shards fly far and wide.
    Shatter,
    /// A few splinters.
    Splinter,
    /// It happens too often to be worth showing.
    Nothing,
}

impl Cue {
    /// A line in the corner.
    pub const fn feed(name: &'static str, text: &'static str) -> Cue {
        Cue { name, text, plural: None, place: MessagePlace::Feed, effect: None, is_an_event: true }
    }

    /// Large, across the top.
    pub const fn callout(name: &'static str, text: &'static str) -> Cue {
        Cue { name, text, plural: None, place: MessagePlace::Callout, effect: None, is_an_event: true }
    }

    /// Words with a place of their own on the screen.
    pub const fn label(name: &'static str, text: &'static str) -> Cue {
        Cue { name, text, plural: None, place: MessagePlace::Label, effect: None, is_an_event: false }
    }

    /// An event whose words have a place of their own, and are not its happening's message.
    pub const fn banner(name: &'static str, text: &'static str) -> Cue {
        Cue { is_an_event: true, ..Cue::label(name, text) }
    }

    /// Something that is only heard, unless an author writes words for it.
    pub const fn wordless(name: &'static str) -> Cue {
        Cue::feed(name, "")
    }

    pub const fn with_effect(self, effect: CueEffect) -> Cue {
        Cue { effect: Some(effect), ..self }
    }

    /// Its words about a team whose name is a plural: "Zombies win".
    pub const fn with_plural(self, text: &'static str) -> Cue {
        Cue { plural: Some(text), ..self }
    }

    /// What to say in place of a message about such a team, unless the author has reworded that.
    pub(crate) fn plural_of(&self, message: &Message) -> Option<Message> {
        let text = self.plural.filter(|_| message.text == self.text)?.to_owned();
        Some(Message { text, ..message.clone() })
    }

    /// Whether it is a kind of happening, and not only words.
    pub fn is_an_event(&self) -> bool {
        self.is_an_event
    }

    pub fn effect(&self) -> Option<CueEffect> {
        self.effect
    }

    /// What a message for it can have filled in: whatever its stock words do, or for a wordless one, who did it.
    pub(crate) fn blanks(&self) -> Vec<&'static str> {
        if self.text.is_empty() { vec!["player"] } else { Message::blanks_in(self.text).collect() }
    }

    pub(crate) fn stock_message(&self) -> Option<Message> {
        let (name, when, text) = (english::label(self.name), self.name.to_owned(), self.text.to_owned());
        (!text.is_empty()).then(|| Message { name, when, text, place: self.place, ..Message::default() })
    }
}

pub(crate) const COMMON_CUES: &[Cue] = &[
    Cue::banner("waiting", "Waiting for players: {count} more needed"),
    Cue::banner("warm-up", "Starting in {count}"),
    Cue::callout("live", "Fight!"),
    Cue::feed("joined", "{player} joined"),
    Cue::feed("left", "{player} left"),
    Cue::feed("kill", "{player} defeated {other}"),
    Cue::feed("death", "{player} fell"),
    Cue::feed("chat", "{player}: {text}"),
    Cue::feed("team-chat", "{player} (team): {text}"),
    Cue::feed("team-changed", "{player} moves to {side} to even the teams"),
    Cue::feed("disconnected", "{player} lost their connection"),
    Cue::feed("reconnected", "{player} is back"),
    Cue::callout("idle-warning", "Move, or you give up your slot in {count} s"),
    Cue::label("hud-idle", "Idle: removed in {count}"),
    Cue::label("hud-forfeit-in", "No opponents: forfeit in {count}"),
    Cue::label("hud-forfeit-held", "Waiting for an opponent to reconnect"),
    Cue::label("hud-delayed", "Watching {count} s behind"),
    Cue::label("hud-finale-next", "The finale is on. You will watch it in a moment"),
    Cue::label("won-by-forfeit", "{side} wins by forfeit").with_plural("{side} win by forfeit"),
    Cue::banner("round-won", "{side} takes the round").with_plural("{side} take the round"),
    Cue::banner("round-drawn", "Nobody takes the round"),
    Cue::callout("sides-swapped", "The teams have swapped sides"),
    Cue::callout("sudden-death", "Sudden death!"),
    Cue::label("hud-round", "Round {count}"),
    Cue::banner("won", "{side} wins").with_plural("{side} win"),
    Cue::banner("draw", "It's a draw"),
    Cue::banner("nobody-wins", "Nobody wins"),
    Cue::banner("defeat", "The run is over"),
    Cue::label("squad", "{player}’s squad"),
    Cue::label("pay-line", "Kills: {count} · Pay: {pay}"),
    Cue::label("pay-winner", "WINNER"),
    Cue::wordless("finale"),
    Cue::wordless("piece-hit"),
    Cue::wordless("piece-broken"),
    Cue::banner("stopped", "The match was stopped"),
    Cue::wordless("spawn"),
    Cue::wordless("assist"),
    Cue::wordless("eliminated"),
    Cue::wordless("inactive"),
    Cue::wordless("idled-out"),
    Cue::wordless("attack"),
    Cue::wordless("ability"),
    Cue::wordless("item-used"),
    Cue::wordless("channelled"),
    Cue::wordless("blinked"),
    Cue::wordless("level-up"),
    Cue::feed("rank-up", "{name} is now rank {count}"),
    Cue::callout("unlocked", "{name} is ready to use"),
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
    Cue::callout("class-chosen", "You will respawn as {name}"),
    Cue::label("held-heading", "Left outside this match, and returned afterwards"),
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
    Cue::label("hud-back-in", "Respawn in {count}"),
    Cue::label("hud-lives", "Lives: {count}"),
    Cue::label("hud-alive", "alive"),
    Cue::label("hud-left-alive", "{count} alive"),
    Cue::label("hud-out", "You are out"),
    Cue::label("hud-watching", "Watching {player}"),
    Cue::label("hud-spectate", "Click for the next player, or walk to look around"),
    Cue::label("hud-pick-up", "Pick up {name}"),
    Cue::label("hud-resume", "Resume"),
    Cue::label("hud-leave", "Leave"),
    Cue::label("hud-rematch", "Rematch"),
    Cue::label("hud-rematch-asked", "Waiting for the others"),
    Cue::label("hud-bag", "Bag"),
    Cue::label("hud-equipped", "Equipped"),
    Cue::label("hud-empty", "There is nothing here"),
    Cue::label("hud-menu-keys", "Click one, or use the arrows and Enter"),
    Cue::label("hud-menu-pad", "Choose with the D-pad and A. B closes it."),
    Cue::label("hud-menu-touch", "Tap one"),
    Cue::label("hud-build-pad", "Up and down choose. Attack to place it."),
    Cue::label("hud-build-touch", "Aim with your right thumb, and lift it to place."),
    Cue::label("hud-turn-it", "Turn your device on its side"),
    Cue::label("hud-classes", "Class"),
    Cue::label("hud-chosen", "Yours"),
    Cue::label("hud-players", "Players"),
    Cue::label("hud-kills", "K"),
    Cue::label("hud-deaths", "D"),
    Cue::label("hud-assists", "A"),
    Cue::label("hud-score", "Score"),
    Cue::label("hud-level", "Level {count}"),
    Cue::label("hud-level-column", "Level"),
    Cue::label("hud-unlocks-at", "Lv {count}"),
    Cue::label("hud-ranks", "Ranks"),
    Cue::label("hud-rank", "Rank {count} of {limit}"),
    Cue::label("hud-next-rank", "Next, from level {count}: {text}"),
    Cue::label("hud-suggested", "Take the suggestion"),
    Cue::label("hud-raise", "Raise {name}"),
    Cue::label("prize-level", "level {count}"),
    Cue::label("prize-paid", "{player} gets {prize}"),
    Cue::label("prize-forgone", "{player} would have had {prize}"),
    Cue::label("prize-xp", "{count} XP"),
    Cue::label("prize-silver", "{count} silver"),
    Cue::label("prize-gold", "{count} gold"),
    Cue::label("unpaid-bots", "No prizes are paid, because a bot took part."),
    Cue::label("unpaid-alone", "No prizes are paid to someone who played alone."),
    Cue::label("unpaid-unfinished", "No prizes are paid, because the match was not finished."),
    Cue::label("unpaid-kick", "No prizes are paid, because a player was kicked during the match."),
    Cue::label("unpaid-forfeit", "No prizes are paid, because the other side left so early."),
    Cue::label("unpaid-uncontested", "No prizes are paid, because fewer than two sides really played."),
    Cue::label("unpaid-left", "{player} is not paid: they left before the end."),
    Cue::label("unpaid-late", "{player} is not paid: they were in too little of the match."),
    Cue::label("unpaid-idle", "{player} is not paid: they were idle for too much of it."),
    Cue::label("unpaid-daily-limit", "{player} is not paid: they have had this arena's prizes for the day."),
    Cue::label("host-no-arenas", "This server has no arenas."),
    Cue::label("host-unavailable", "{name} is not available."),
    Cue::label("host-no-such-game", "That game is over, or never was."),
    Cue::label("host-full", "There is no room."),
    Cue::label("host-not-owner", "Only the game's host can do that."),
    Cue::label("host-not-now", "That cannot be done now."),
    Cue::label("host-needs", "More players are needed: {count}."),
    Cue::label("host-one-sided", "Everyone is on one team. Someone has to pick another."),
    Cue::label("host-no-spectators", "This arena takes no spectators."),
    Cue::label("host-idle", "You were idle for too long, and gave up your slot."),
    Cue::label("host-failed", "The match could not go on."),
    Cue::label("host-kicked", "The game's host has removed you."),
    Cue::label("host-unsaved", "The server cannot save characters just now. It will keep trying."),
    Cue::label("host-stopping", "The server has stopped."),
    Cue::label("host-lost", "The connection was lost. Trying again…"),
    Cue::label("browser-title", "Arenas"),
    Cue::label("browser-server", "{name} · version {count}"),
    Cue::label("browser-disconnect", "Disconnect"),
    Cue::label("browser-back", "Back to the hub"),
    Cue::label("browser-character", "Level {level} · {xp} XP · {silver} silver · {gold} gold"),
    Cue::label("browser-empty-bag", "You carry nothing yet."),
    Cue::label("browser-chat", "Chat"),
    Cue::label("browser-say", "Say something"),
    Cue::label("browser-hubs", "Hubs"),
    Cue::label("browser-playlists", "Playlists"),
    Cue::label("browser-arenas", "Arenas"),
    Cue::label("browser-playing", "{count} playing"),
    Cue::label("browser-queued", "{count} queued"),
    Cue::label("browser-players", "up to {count} players"),
    Cue::label("browser-teams", "{teams} teams of {count}"),
    Cue::label("browser-bots-per-team", "Practice bots per team: {count}"),
    Cue::label("browser-bots-in-total", "Practice bots in total: {count}"),
    Cue::label("browser-fill", "Fill the empty slots with bots"),
    Cue::label("browser-fewer-bots", "Fewer practice bots"),
    Cue::label("browser-more-bots", "More practice bots"),
    Cue::label(
        "browser-ways-in",
        "Enter starts as soon as there are enough to play. The queue waits for full teams. A hosted game has a lobby, to pick teams in.",
    ),
    Cue::label("browser-with-bots", "With practice bots the match starts at once, and pays no prizes."),
    Cue::label("browser-enter", "Enter"),
    Cue::label("browser-queue", "Join Queue"),
    Cue::label("browser-host", "Host a game"),
    Cue::label("browser-games", "Hosted games"),
    Cue::label("browser-no-games", "There are none just now. Choose an arena and press Host a game."),
    Cue::label("browser-watch", "Watch"),
    Cue::label("browser-join", "Join"),
    Cue::label("browser-game-waiting", "{count} of {limit}, in the lobby"),
    Cue::label("browser-game-playing", "{count} of {limit}, playing"),
    Cue::label("browser-fetching", "Fetching the arena…"),
    Cue::label("menu-title", "Main menu"),
    Cue::label("menu-offline", "Play against bots"),
    Cue::label("menu-online", "Play online"),
    Cue::label("menu-host", "Host for friends"),
    Cue::label("menu-host-note", "Friends in your network join from a link, which has this password in it."),
    Cue::label("menu-port", "Port"),
    Cue::label("menu-host-go", "Start hosting"),
    Cue::label("menu-back", "Back"),
    Cue::label("invite-title", "Invite friends"),
    Cue::label("invite-note", "Whoever opens this link or scans the code comes straight here."),
    Cue::label("invite-local", "This link works only on this computer."),
    Cue::label("invite-code", "QR code"),
    Cue::label("invite-copy", "Copy the link"),
    Cue::label("invite-copied", "Copied"),
    Cue::label("carry-title", "Another device"),
    Cue::label(
        "carry-note",
        "Open this on another device to play there as {player}. Keep it to yourself: it is the key to your character.",
    ),
    Cue::label("queue-waiting", "In the queue for {name}: {count} more needed"),
    Cue::label("queue-leave", "Leave the queue"),
    Cue::label("lobby-first", "It begins with {name}."),
    Cue::label("lobby-bots", "There are practice bots, so no prizes are paid."),
    Cue::label("lobby-needs", "More players are needed: {count}."),
    Cue::label("lobby-starter", "{player} starts it."),
    Cue::label("lobby-start", "Start"),
    Cue::label("lobby-any-team", "Any team"),
    Cue::label("lobby-spectators", "Spectators"),
    Cue::label("lobby-host", "host"),
    Cue::label("lobby-kick", "Kick"),
    Cue::label("hud-stop-watching", "Stop watching"),
    Cue::label("settings-title", "Settings"),
    Cue::label("settings-view", "View distance"),
    Cue::label("settings-volume", "Volume"),
    Cue::label("settings-names", "Names"),
    Cue::label("settings-numbers", "Damage numbers"),
    Cue::label("settings-shake", "Screen shake"),
    Cue::label("hint-walk", "Walk"),
    Cue::label("hint-mouse", "Mouse"),
    Cue::label("hint-attack", "Aim, and click to attack"),
    Cue::label("hint-ability", "Abilities"),
    Cue::label("hint-left-stick", "Left stick"),
    Cue::label("hint-right-stick", "Right stick"),
    Cue::label("hint-aim-and-attack", "Aim and attack"),
    Cue::label("hint-bar", "Choose on the bar"),
    Cue::label("recap-title", "What brought you down"),
    Cue::label("recap-unknown", "The arena"),
    Cue::label("recap-line", "{player}, with {name}"),
    Cue::label("keys-hint", "Choose a control to change its key or button."),
    Cue::label("keys-press-one", "Press its new key or button. For a mouse button, click here."),
    Cue::label("keys-usual", "Reset keys to defaults"),
    Cue::label("keys-up", "Up"),
    Cue::label("keys-left", "Left"),
    Cue::label("keys-down", "Down"),
    Cue::label("keys-right", "Right"),
    Cue::label("keys-attack", "Attack"),
    Cue::label("keys-remove", "Remove a piece"),
    Cue::label("keys-menu", "Back and settings"),
    Cue::label("keys-sprint", "Sprint"),
    Cue::label("keys-interact", "Interact"),
    Cue::label("keys-scoreboard", "Scoreboard"),
    Cue::label("keys-chat", "Chat"),
    Cue::label("keys-team-chat", "Team chat"),
    Cue::label("keys-ability", "Ability {count}"),
    Cue::label("keys-quick-slot", "Quick slot {count}"),
];
