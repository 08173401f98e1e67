//! What has happened in this tick, and how often each kind of thing has in all.

use super::{Act, Event, PlayerId, Subject};
use serde::Serialize;

#[derive(Clone)]
pub(crate) struct EventLog {
    events: Vec<Event>,
    /// The lines that this tick's chat events point to.
    chat: Vec<String>,
    /// What players have asked of mechanics, which have yet to hear it.
    acts: Vec<(PlayerId, Act)>,
    /// Whether it has been cleared for the coming tick already.
    is_early: bool,
}

impl EventLog {
    pub(super) fn new(players: usize) -> EventLog {
        EventLog { events: Vec::with_capacity(players * 16), chat: Vec::new(), acts: Vec::new(), is_early: false }
    }

    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    #[inline]
    pub fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(crate) fn say(&mut self, event: Event, line: String) {
        self.announce(event.about(Subject::Chat(self.chat.len())));
        self.chat.push(line);
    }

    pub fn chat(&self, line: usize) -> &str {
        &self.chat[line]
    }

    pub(crate) fn request(&mut self, player: PlayerId, act: Act) {
        self.acts.push((player, act));
    }

    pub fn take_acts(&mut self) -> Vec<(PlayerId, Act)> {
        std::mem::take(&mut self.acts)
    }

    /// For something that happens between two ticks, and is to count among the events of the second.
    pub fn begin_early(&mut self) {
        self.begin_tick();
        self.is_early = true;
    }

    pub fn begin_tick(&mut self) {
        if !std::mem::take(&mut self.is_early) {
            self.events.clear();
            self.chat.clear();
        }
    }
}

/// How often each kind of event has happened.
#[derive(Clone, Default, Serialize)]
pub(crate) struct EventCounts(Vec<(&'static str, u64)>);

impl EventCounts {
    pub fn add(&mut self, events: &[Event]) {
        for event in events {
            // Equal kinds are nearly always the very same text, which is quicker to tell.
            let same = self.0.iter().position(|(kind, _)| std::ptr::eq(*kind, event.kind));
            match same.or_else(|| self.0.iter().position(|(kind, _)| *kind == event.kind)) {
                Some(place) => self.0[place].1 += 1,
                None => self.0.push((event.kind, 1)),
            }
        }
    }

    pub fn of(&self, kind: &str) -> u64 {
        self.iter().find(|(known, _)| *known == kind).map_or(0, |(_, count)| count)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.0.iter().copied()
    }
}
