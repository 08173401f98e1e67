//! What fits a blank, for an editor to offer, and putting it there.

use super::phrase::Needs;
use super::{Declared, Names, Phrase, Purpose, Scope, Term, Type};
use crate::base::english;
use crate::model::records::{Marker, StatusEffect};
use crate::model::shape::TAG;
use crate::model::{Record, Ref, Tooltips, Wording};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    pub label: String,
    pub help: String,
    /// As it is stored.
    pub value: Value,
}

impl Choice {
    fn plain(label: &str, value: Value) -> Choice {
        Choice { label: label.to_owned(), help: String::new(), value }
    }

    /// For a variable: a comparison of it, since an author searches a condition by the variable's name.
    fn compared(self) -> Option<Choice> {
        (self.value[TAG] == "variable").then(|| {
            Choice::plain(&format!("{} is at least [b]", self.label), json!({ TAG: "compare", "a": self.value }))
        })
    }

    /// One for each of the words that a blank takes, where they are too many for its label to list.
    fn spelled_out(self, phrase: &Phrase) -> Vec<Choice> {
        let unlisted = phrase.blanks.iter().find_map(|blank| match blank.takes {
            Type::OneOf(words) if !self.label.contains(&words.replace('|', " / ")) => Some((blank.key, words)),
            _ => None,
        });
        let Some((key, words)) = unlisted else { return vec![self] };
        let with = |word: &str| {
            let mut choice = Choice { label: self.label.replace(&format!("[{key}]"), word), ..self.clone() };
            choice.value[key] = word.into();
            choice
        };
        words.split('|').map(with).collect()
    }

    fn word(word: &str) -> Choice {
        Choice::plain(word, word.into())
    }
}

impl Names<'_> {
    /// All that a blank can hold, but for numbers and words that are typed. The likeliest come first.
    pub fn choices(&self, takes: Type, scope: Scope) -> Vec<Choice> {
        let catalog = self.project.catalog();
        match takes {
            Type::OneOf(words) => words.split('|').map(Choice::word).collect(),
            Type::Name(sort) => self.declared(sort).map(|(_, name)| Choice::word(name)).collect(),
            Type::Counter => catalog.counters().iter().map(|counter| Choice::word(counter.name)).collect(),
            Type::Cue => catalog.cues().filter(|cue| cue.is_an_event()).map(|cue| Choice::word(cue.name)).collect(),
            Type::TeamNumber => {
                (1..).zip(self.teams).map(|(number, team)| Choice::plain(&team.name, json!(number))).collect()
            }
            Type::Tag | Type::Signal => self.words_in_use(takes).iter().map(|word| Choice::word(word)).collect(),
            Type::Text => Vec::new(),
            _ => {
                let phrases = self.vocabulary().all().iter().filter(|phrase| scope.objection(phrase).is_none());
                let mut choices: Vec<Choice> = phrases.flat_map(|phrase| self.forms_of(phrase, takes, scope)).collect();
                let flags = [Choice::plain("yes", true.into()), Choice::plain("no", false.into())];
                choices.extend(flags.into_iter().filter(|_| takes == Type::YesNo));
                choices.extend(self.records(takes));
                if takes == Type::YesNo {
                    choices.extend(self.choices(Type::Number, scope).into_iter().filter_map(Choice::compared));
                }
                choices
            }
        }
    }

    fn declared(&self, sort: Declared) -> impl Iterator<Item = (usize, &str)> {
        self.all(sort).enumerate().filter(move |(place, _)| self.suits(sort, *place))
    }

    fn records(&self, takes: Type) -> Vec<Choice> {
        let choice =
            |kind: &str, id: crate::model::Id, name: &str| Choice::plain(name, json!({ kind: id.to_string() }));
        match (takes, self.own) {
            // Their names say little, and an author searches for what they do.
            (Type::Record(StatusEffect::KIND), _) => {
                let wording = Wording::of(self.project);
                let described = |(id, status): (Ref<StatusEffect>, &StatusEffect)| Choice {
                    help: Tooltips::new(self.project, &wording).status(status, 1.0).unwrap_or_default(),
                    ..choice(StatusEffect::KIND, id.id, &status.name)
                };
                self.project.all().map(described).collect()
            }
            (Type::Record(kind), _) => {
                self.project.entries(kind).map(|entry| choice(kind, entry.id, &entry.name)).collect()
            }
            (_, Some((_, map))) if takes.takes(Type::Marker) => self
                .project
                .on_map::<Marker>(map)
                .map(|(id, marker)| choice(Marker::KIND, id.id, &marker.name))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn words_in_use(&self, takes: Type) -> BTreeSet<String> {
        let readings = self.read_all();
        let nodes = readings.iter().flat_map(|reading| reading.every_node()).filter(|node| node.takes == takes);
        let mut words: BTreeSet<String> =
            nodes.map(|node| node.word().to_owned()).filter(|word| !word.is_empty()).collect();
        if takes == Type::Tag {
            let maps: BTreeSet<_> = self
                .project
                .all::<crate::model::records::Arena>()
                .filter(|(_, arena)| self.project.get(arena.mode).is_some_and(|mode| mode.name == self.mode.name))
                .map(|(_, arena)| arena.map)
                .collect();
            let markers = maps.into_iter().flat_map(|map| self.project.on_map::<Marker>(map));
            words.extend(markers.flat_map(|(_, marker)| marker.own.tags.iter().cloned()));
            words.extend(self.mode.needs.iter().map(|need| need.name.clone()));
        }
        words
    }

    /// A phrase that only names something is offered once for each thing that it could name.
    fn forms_of(&self, phrase: &Phrase, takes: Type, scope: Scope) -> Vec<Choice> {
        let form = |label: String, named: Option<(Value, Option<usize>)>| Choice {
            label,
            help: phrase.help.to_owned(),
            value: self.fresh(phrase, scope, named),
        };
        let is_a_name = phrase.gives == Type::Held || phrase.pieces.len() == 1;
        match phrase.blanks.first().map(|blank| blank.takes).filter(|_| is_a_name) {
            Some(Type::Name(sort)) => {
                let fits = |(place, _): &(usize, &str)| takes.takes(self.held(sort, *place).unwrap_or(phrase.gives));
                let label = |name: &str| {
                    if sort == Declared::List { format!("{name} at position [position]") } else { name.to_owned() }
                };
                let forms = self.declared(sort).filter(fits);
                forms.map(|(place, name)| form(label(name), Some((name.into(), Some(place))))).collect()
            }
            _ if !(takes.takes(phrase.gives) || phrase.key == "nobody" && takes == Type::Marker) => Vec::new(),
            Some(Type::TeamNumber) => (1..)
                .zip(self.teams)
                .map(|(number, team)| form(team.name.clone(), Some((json!(number), None))))
                .collect(),
            _ => form(phrase.outline(), None).spelled_out(phrase),
        }
    }

    /// A phrase with whatever is at hand in its blanks: the last thing of their sort, and the player in question.
    fn fresh(&self, phrase: &Phrase, scope: Scope, named: Option<(Value, Option<usize>)>) -> Value {
        if phrase.blanks.is_empty() {
            return phrase.key.into();
        }
        let (mut fresh, mut variable) = (json!({ TAG: phrase.key }), named.as_ref().and_then(|(_, place)| *place));
        let mut used: Vec<&str> = Vec::new();
        for (place, blank) in phrase.blanks.iter().enumerate() {
            let takes = match blank.takes {
                Type::Owner => variable.and_then(|place| self.variables().nth(place)?.per.owner()),
                takes => Some(takes),
            };
            let value = match (takes, &named) {
                (_, Some((name, _))) if place == 0 => Some(name.clone()),
                _ if blank.default.is_some() => None,
                (Some(Type::Name(sort)), _) => self.declared(sort).last().map(|(place, name)| {
                    variable = Some(place);
                    name.into()
                }),
                (Some(takes @ (Type::Player | Type::Players | Type::Team | Type::Marker | Type::Markers)), _) => {
                    let at_hand = self.vocabulary().all().iter().find(|part| {
                        part.needs != Needs::Nothing
                            && takes.takes(part.gives)
                            && scope.objection(part).is_none()
                            && !used.contains(&part.key)
                            && (part.key, phrase.purpose) != ("bot", Some(Purpose::Bots))
                    });
                    at_hand.inspect(|part| used.push(part.key)).map(|part| part.key.into())
                }
                _ => None,
            };
            value.into_iter().for_each(|value| fresh[blank.key] = value);
        }
        fresh
    }

    /// For each trigger that names something, by its place, the paths at which it does.
    pub fn mentions(&self, sort: Declared, name: &str) -> Vec<(usize, String)> {
        let is_it = |term: &Term| match *term {
            Term::Declared(found, place) => {
                (found == sort || (found, sort) == (Declared::Timer, Declared::Variable))
                    && self.all(found).nth(place).is_some_and(|own| english::same_name(own, name))
            }
            _ => false,
        };
        let paths = |(place, reading): (usize, &super::Reading)| -> Vec<_> {
            reading
                .every_node()
                .iter()
                .filter(|node| is_it(&node.term))
                .map(|node| (place, node.path.clone()))
                .collect()
        };
        self.read_all().iter().enumerate().flat_map(paths).collect()
    }
}

/// The place at a path within a stored trigger. A phrase on the way that was stored as its key alone is written out.
pub fn put<'v>(trigger: &'v mut Value, path: &str) -> Option<&'v mut Value> {
    path.split('.').try_fold(trigger, |value, step| {
        if let Some(key) = value.as_str() {
            *value = json!({ TAG: key });
        }
        match value {
            Value::Array(rows) => rows.get_mut(step.parse::<usize>().ok()?),
            Value::Object(blanks) => Some(blanks.entry(step).or_insert(Value::Null)),
            _ => None,
        }
    })
}
