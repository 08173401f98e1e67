//! The one door through which people and bots act.

use super::acting::Trigger;
use super::{Phase, PlayerId, World};
use crate::{Command, Event, Input, Subject};

const LONGEST_LINE: usize = 200;

/// What someone typed, as a line of chat.
pub(crate) fn chat_line(typed: &str) -> String {
    typed.trim().chars().filter(|c| !c.is_control()).take(LONGEST_LINE).collect()
}

impl World {
    #[inline(always)]
    pub(crate) fn obey(&mut self, player: PlayerId, input: &Input) {
        self.body_mut(self.player(player).body).intent = input.intent.tamed();
        if let Some(command) = &input.command {
            self.carry_out(player, command);
        }
    }

    /// Someone who is out can only talk, choose their next class and leave.
    fn carry_out(&mut self, player: PlayerId, command: &Command) {
        let body = self.player(player).body;
        let able = self.body(body).alive && self.phase == Phase::Live;
        match *command {
            Command::Leave => self.dismiss(player),
            Command::Say(ref line) => self.say(player, line),
            Command::Class(class) => self.choose_class(player, class),
            Command::Ability(place) if able => self.body_mut(body).wish = Some(Trigger::Ability(place)),
            Command::Use(item) if able => self.use_item(player, item),
            Command::Act(ref act) if self.in_play(player) => self.acts.push((player, act.tamed())),
            Command::Join(_) | Command::Act(_) | Command::Ability(_) | Command::Use(_) => {}
        }
    }

    fn say(&mut self, player: PlayerId, line: &str) {
        let line = chat_line(line);
        if !line.is_empty() {
            self.announce(Event::by(Event::CHAT, player).about(Subject::Chat(self.chat.len())));
            self.chat.push(line);
        }
    }
}
