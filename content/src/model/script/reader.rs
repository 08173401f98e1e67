//! Reads a trigger's stored form into typed nodes. It never fails: what is wrong is noted where it is.

use super::{Declared, Fault, Names, Node, Phrase, Reading, Scope, Term, Type};
use crate::base::{english, field_path, limits};
use crate::model::records::{Expression, Marker, Trigger};
use crate::model::shape::TAG;
use crate::model::{Id, Record, Ref};
use serde_json::Value;
use std::cell::Cell;

pub(super) const DISABLED: &str = "disabled";
const LONGEST_TEXT: usize = 200;
const LARGEST_NUMBER: f64 = 1e12;

struct Reader<'n, 'a> {
    names: &'n Names<'a>,
    /// How many more nodes the trigger may have.
    room: Cell<usize>,
}

/// Where a node is.
#[derive(Clone)]
struct Site {
    path: String,
    takes: Type,
    scope: Scope,
    depth: usize,
}

fn red(reason: String) -> Fault {
    Fault { reason, is_malformed: false }
}

fn malformed(reason: String) -> Fault {
    Fault { reason, is_malformed: true }
}

pub(super) fn key_of(value: &Value) -> Option<&str> {
    value.as_str().or(value[TAG].as_str())
}

impl<'a> Names<'a> {
    pub fn read(&self, trigger: &'a Trigger) -> Reading<'a> {
        let reader = Reader { names: self, room: Cell::new(limits::TRIGGER_SIZE) };
        let event = key_of(&trigger.when.0).and_then(|key| self.vocabulary().get(key));
        let scope = Scope::of(event.filter(|event| event.gives == Type::Event));
        let row = |path: String, takes, row: &Expression| reader.node(&row.0, Site { path, takes, scope, depth: 0 });
        let rows = |field: &str, takes, rows: &[Expression]| {
            rows.iter().enumerate().map(|(place, one)| row(format!("{field}.{place}"), takes, one)).collect()
        };
        Reading {
            trigger,
            when: row("when".to_owned(), Type::Event, &trigger.when),
            conditions: rows("if", Type::YesNo, &trigger.conditions),
            actions: rows("do", Type::Action, &trigger.actions),
            scope,
        }
    }
}

impl<'a> Reader<'_, 'a> {
    fn node(&self, value: &Value, site: Site) -> Node<'a> {
        let (term, fault) = self.term(value, &site).unwrap_or_else(|fault| (Term::Empty, Some(fault)));
        let is_disabled = value[DISABLED] == true && site.path.ends_with(|last: char| last.is_ascii_digit());
        Node { path: site.path, takes: site.takes, scope: site.scope, term, fault, is_disabled }
    }

    /// A term may have a fault and still be worth showing.
    fn term(&self, value: &Value, site: &Site) -> Result<(Term<'a>, Option<Fault>), Fault> {
        let too_large =
            || malformed(format!("there are more than {} parts", english::grouped(limits::TRIGGER_SIZE as u64)));
        self.room.set(self.room.get().checked_sub(1).ok_or_else(too_large)?);
        if site.depth > limits::TRIGGER_NESTING {
            return Err(malformed(format!("things are nested more than {} deep", limits::TRIGGER_NESTING)));
        }
        let unfit = |given: Type| {
            (!site.takes.takes(given))
                .then(|| red(format!("{} is needed, and not {}", site.takes.noun(), given.noun())))
        };
        match value {
            Value::Null => Err(red(format!("a blank for {} is yet to be filled", site.takes.noun()))),
            Value::String(word) if site.takes.is_a_word() => self.word(word, site.takes),
            Value::Array(rows) if site.takes == Type::Actions => {
                let row = |(place, row)| {
                    self.node(row, Site { path: format!("{}.{place}", site.path), takes: Type::Action, ..site.clone() })
                };
                Ok((Term::Actions(rows.iter().take(limits::TRIGGER_SIZE).enumerate().map(row).collect()), None))
            }
            Value::Number(number) if site.takes == Type::TeamNumber => {
                let number = number.as_f64().unwrap_or(0.0);
                let is_a_team = number.fract() == 0.0 && (1.0..=self.names.teams.len() as f64).contains(&number);
                Ok((Term::Number(number), (!is_a_team).then(|| red(format!("there is no team {number}")))))
            }
            _ if site.takes.is_a_word()
                || [Type::Actions, Type::TeamNumber].contains(&site.takes)
                || value.is_array() =>
            {
                Err(malformed(format!("{} is needed", site.takes.noun())))
            }
            Value::Number(number) => match number.as_f64().filter(|number| number.abs() <= LARGEST_NUMBER) {
                Some(number) => Ok((Term::Number(number), unfit(Type::Number))),
                None => Err(malformed(format!("{number} is too large a number"))),
            },
            Value::Bool(yes) => Ok((Term::YesNo(*yes), unfit(Type::YesNo))),
            _ => {
                let (term, gives, fault) = match key_of(value) {
                    Some(key) => self.phrase(key, value, site)?,
                    None => self.record(value)?,
                };
                let is_nobody = key_of(value) == Some("nobody") && [Type::Team, Type::Marker].contains(&site.takes);
                Ok((term, fault.or(gives.filter(|_| !is_nobody).and_then(unfit))))
            }
        }
    }

    fn word(&self, word: &str, takes: Type) -> Result<(Term<'a>, Option<Fault>), Fault> {
        if word.chars().count() > LONGEST_TEXT || word.contains(char::is_control) {
            return Err(malformed(format!("words must be one line of at most {LONGEST_TEXT} characters")));
        }
        let (folded, catalog) = (english::folded(word), self.names.project.catalog());
        let unknown = |known: Vec<&str>| {
            let noun = takes.noun();
            red(format!("\"{word}\" is not {noun}{}", english::suggestion(word, known).trim_end_matches('.')))
        };
        let one_of = |known: Vec<&str>| {
            let wanted = english::kebab_case(word);
            match known.iter().find(|other| english::kebab_case(other) == wanted) {
                Some(other) => (Term::Word((*other).to_owned()), None),
                None => (Term::Word(word.to_owned()), Some(unknown(known))),
            }
        };
        Ok(match takes {
            Type::OneOf(words) => match one_of(words.split('|').collect()) {
                (_, Some(_)) => return Err(malformed(format!("{} is needed, and not \"{word}\"", takes.noun()))),
                found => found,
            },
            Type::Cue => one_of(catalog.cues().map(|cue| cue.name).collect()),
            Type::Counter => one_of(catalog.counters().iter().map(|counter| counter.name).collect()),
            Type::Name(sort) => {
                let found = self.names.all(sort).position(|name| english::folded(name) == folded);
                match found.filter(|place| self.names.suits(sort, *place)) {
                    Some(place) => (Term::Declared(sort, place), None),
                    None => (Term::Word(word.to_owned()), Some(unknown(self.names.all(sort).collect()))),
                }
            }
            Type::Signal if folded.is_empty() => return Err(red("a signal is yet to be named".to_owned())),
            _ => (Term::Word(word.to_owned()), None),
        })
    }

    fn record(&self, value: &Value) -> Result<(Term<'a>, Option<Type>, Option<Fault>), Fault> {
        let found = crate::model::shape::record_in(value).and_then(|(kind, id)| Some((kind, id.parse::<Id>().ok()?)));
        let (kind, id) = found.ok_or_else(|| malformed(format!("something has no \"{TAG}\"")))?;
        let project = self.names.project;
        let fault = match project.get(Ref::<Marker>::new(id)) {
            _ if project.entry(id).is_none_or(|entry| entry.kind.name != kind) => {
                Some(format!("its {kind} has been deleted"))
            }
            Some(marker) if self.names.own.is_none_or(|(_, map)| map != marker.map) => {
                Some(format!("{} is a marker of one map; a mode picks markers by their tags", marker.name))
            }
            _ => None,
        };
        let gives = if kind == Marker::KIND { Type::Marker } else { Type::Record(kind) };
        Ok((Term::Record(kind, id), Some(gives), fault.map(red)))
    }

    fn phrase(&self, key: &str, value: &Value, site: &Site) -> Result<(Term<'a>, Option<Type>, Option<Fault>), Fault> {
        let vocabulary = self.names.vocabulary();
        let phrase = vocabulary.get(key).ok_or_else(|| match key.contains(':') {
            true => red(format!("this program does not know \"{key}\"")),
            false => {
                let hint = english::suggestion(key, vocabulary.all().iter().map(|phrase| phrase.key));
                malformed(format!("there is no phrase \"{key}\"{}", hint.trim_end_matches('.')))
            }
        })?;
        let keys = || phrase.blanks.iter().map(|blank| blank.key);
        let mut given = value.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        if let Some(stray) = given.find(|given| ![TAG, DISABLED].contains(given) && keys().all(|key| key != *given)) {
            let known: Vec<_> = keys().map(|key| format!("\"{key}\"")).collect();
            let known = if known.is_empty() { "none".to_owned() } else { english::list(&known, "and") };
            return Err(malformed(format!("\"{key}\" has no blank \"{stray}\"; it has {known}")));
        }
        let children = self.blanks(phrase, value, site);
        let held = declared(&children).and_then(|(sort, place)| self.names.held(sort, place));
        let fault = match site.scope.objection(phrase) {
            Some(why) => Some(red(format!("“{}” {why}", phrase.outline()))),
            None if key == "add" && held.is_some_and(|held| held != Type::Number) => {
                Some(red("only a number or a timer can be added to".to_owned()))
            }
            None => None,
        };
        Ok((Term::Phrase(phrase, children), if phrase.gives == Type::Held { held } else { Some(phrase.gives) }, fault))
    }

    /// What a blank takes may depend on the variable or the words before it.
    fn blanks(&self, phrase: &Phrase, value: &Value, site: &Site) -> Vec<Node<'a>> {
        let mut children: Vec<Node> = Vec::new();
        for blank in &phrase.blanks {
            let (named, text) = (declared(&children), value["text"].as_str());
            let takes = match blank.takes {
                Type::Owner => named.and_then(|(_, place)| self.names.variables().nth(place)?.per.owner()),
                Type::Held => named.and_then(|(sort, place)| self.names.held(sort, place)),
                Type::Anything if phrase.blanks.iter().any(|blank| blank.key == "text") => {
                    text.filter(|text| text.contains(&format!("{{{}}}", blank.key))).map(|_| Type::Anything)
                }
                takes => Some(takes),
            };
            let (path, scope) = (field_path::join(&site.path, blank.key), site.scope.binding(blank.binds));
            children.push(match takes {
                Some(takes) => {
                    let given = value.get(blank.key).or(blank.default.as_ref()).unwrap_or(&Value::Null);
                    self.node(given, Site { path, takes, scope, depth: site.depth + 1 })
                }
                None => Node { path, takes: blank.takes, scope, term: Term::Unused, fault: None, is_disabled: false },
            });
        }
        children
    }
}

fn declared(nodes: &[Node]) -> Option<(Declared, usize)> {
    nodes.iter().find_map(|node| if let Term::Declared(sort, place) = node.term { Some((sort, place)) } else { None })
}
