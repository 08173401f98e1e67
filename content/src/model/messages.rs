//! Everything that players read and hear, by cue.

use super::Project;
use crate::base::english;
use crate::model::mechanic::Cue;
use crate::model::records::{Message, Objection, Sound};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Wording {
    messages: BTreeMap<String, Vec<Message>>,
    /// Those that read otherwise for a team whose name is a plural.
    plurals: BTreeMap<String, Vec<Message>>,
    /// The names of sounds.
    sounds: BTreeMap<String, Vec<String>>,
}

fn in_turn<T>(choices: Option<&Vec<T>>, turn: u64) -> Option<&T> {
    choices.and_then(|choices| choices.get(turn as usize % choices.len()))
}

impl Wording {
    /// A cue that the project has no message for keeps its stock words.
    pub fn of(project: &Project) -> Wording {
        let mut wording = Wording::default();
        for (_, message) in project.all::<Message>() {
            wording.messages.entry(message.when.clone()).or_default().push(message.clone());
        }
        for message in project.catalog().cues().filter_map(|cue| cue.stock_message()) {
            wording.messages.entry(message.when.clone()).or_insert(vec![message]);
        }
        for cue in project.catalog().cues() {
            let Some(messages) = wording.messages.get(cue.name) else { continue };
            if messages.iter().any(|message| cue.plural_of(message).is_some()) {
                let plurals = messages.iter().map(|message| cue.plural_of(message).unwrap_or_else(|| message.clone()));
                wording.plurals.insert(cue.name.to_owned(), plurals.collect());
            }
        }
        for (cue, name) in
            project.all::<Sound>().filter_map(|(_, sound)| Some((sound.when.clone()?, sound.name.clone())))
        {
            wording.sounds.entry(cue).or_default().push(name);
        }
        wording
    }

    pub(crate) fn stock(cues: impl Iterator<Item = Cue>) -> Wording {
        let messages = cues.filter_map(|cue| cue.stock_message()).map(|message| (message.when.clone(), vec![message]));
        Wording { messages: messages.collect(), ..Wording::default() }
    }

    /// The stock words of the cues that a client needs before it has a bundle, but for those in `texts`.
    pub fn for_connecting(texts: &BTreeMap<String, String>) -> Wording {
        let mut wording = Wording::stock(super::mechanic::CONNECTION_CUES.iter().copied());
        for message in wording.messages.values_mut().flatten() {
            texts.get(&message.when).into_iter().for_each(|text| message.text.clone_from(text));
        }
        wording
    }

    /// What [`Wording::for_connecting`] takes, for a client to keep until its next run.
    pub fn connecting_texts(&self) -> BTreeMap<String, String> {
        let text = |cue: &Cue| Some((cue.name.to_owned(), self.message(cue.name, 0)?.text.clone()));
        super::mechanic::CONNECTION_CUES.iter().filter_map(text).collect()
    }

    /// The message for the `turn`th time that a cue comes, unless the author has emptied it.
    pub fn message(&self, cue: &str, turn: u64) -> Option<&Message> {
        self.message_about(cue, turn, None)
    }

    /// [`Wording::message`], with a stock one's verb agreeing with the name of the team that it is about.
    pub fn message_about(&self, cue: &str, turn: u64, team: Option<&str>) -> Option<&Message> {
        let plurals = self.plurals.get(cue).filter(|_| team.is_some_and(english::is_plural));
        in_turn(plurals.or(self.messages.get(cue)), turn).filter(|message| !message.text.is_empty())
    }

    pub fn sound(&self, cue: &str, turn: u64) -> Option<&str> {
        in_turn(self.sounds.get(cue), turn).map(String::as_str)
    }

    /// A cue's words with its blanks filled in.
    pub fn say(&self, cue: &str, blanks: &[(&str, &dyn std::fmt::Display)]) -> String {
        let value = |blank: &str| blanks.iter().find(|(name, _)| *name == blank).map(|(_, value)| value.to_string());
        self.message_about(cue, 0, value("side").as_deref()).map(|message| message.fill(value)).unwrap_or_default()
    }

    /// The words of a cue that has no blanks.
    pub fn label(&self, cue: &str) -> String {
        self.say(cue, &[])
    }

    pub fn objection(&self, objection: Objection) -> String {
        let over = |cue, value: &dyn std::fmt::Display, limit: &dyn std::fmt::Display| {
            self.say(cue, &[("value", value), ("limit", limit)])
        };
        let quality = |quality| self.label(&format!("quality-{quality:?}").to_lowercase());
        match objection {
            Objection::Banned => self.label("held-banned"),
            Objection::NotListed => self.label("held-not-listed"),
            Objection::Tier(tier, most) => over("held-tier", &tier, &most),
            Objection::Quality(own, best) => over("held-quality", &quality(own), &quality(best)),
            Objection::Level(level, most) => over("held-level", &level, &most),
            Objection::TooMany(most) => over("held-too-many", &"", &most),
            Objection::NoPets => self.label("held-pet"),
            Objection::NoMounts => self.label("held-mount"),
            Objection::Unskilled(level, needed) => over("held-unskilled", &level, &needed),
            Objection::NotGear => self.label("held-not-gear"),
            Objection::Stashed => self.label("held-stashed"),
            Objection::Unknown => self.label("held-unknown"),
        }
    }
}
