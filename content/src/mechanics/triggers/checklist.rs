//! What is wrong with an arena's triggers, and what is likely to be an oversight.

use crate::base::english;
use crate::checklist::or_met;
use crate::model::finding::{Finding, Level, Place};
use crate::model::records::{Holds, Marker, Per};
use crate::model::script::{Declared, Names, Node, Purpose, Reading, Term, Type};
use crate::model::{Plan, Record, Ref, Transaction};
use std::collections::BTreeSet;

/// What decides a match, and what takes going somewhere, which no bot does untold.
const DECIDING: &[&str] = &["win", "lose", "score", "score-team", "add", "set"];
const ERRANDS: &[&str] =
    &["touches", "enters", "presses", "breaks", "is-in", "players-in", "is-within", "players-near", "is-held"];

struct Checker<'a> {
    plan: &'a Plan<'a>,
    names: Names<'a>,
    readings: Vec<Reading<'a>>,
}

pub(super) fn rows(plan: &Plan) -> Vec<Finding> {
    if plan.mode.script.is_empty() && plan.arena.script.is_empty() {
        return Vec::new();
    }
    let names = Names::of_arena(plan);
    let checker = Checker { plan, names, readings: names.read_all() };
    let checks = [
        Checker::faults,
        Checker::deleted,
        Checker::loops,
        Checker::clashes,
        Checker::variables,
        Checker::never_given,
        Checker::signals,
        Checker::markers,
        Checker::idle_bots,
        Checker::ends_a_hub,
        Checker::heals_the_dead,
    ];
    let count = names.triggers().filter(|trigger| !trigger.disabled).count();
    let ready = format!("Its {} ready", english::count(count, "trigger is", "triggers are"));
    let mut rows: Vec<Finding> = checks.iter().flat_map(|check| check(&checker)).collect();
    rows.sort_by_key(|row| row.level);
    or_met(rows, &ready)
}

impl<'a> Checker<'a> {
    fn row(&self, level: Level, trigger: usize, message: String) -> Finding {
        Finding::new(level, message).at(Place::Trigger(trigger))
    }

    fn name(&self, trigger: usize) -> &str {
        &self.readings[trigger].trigger.name
    }

    fn ends_a_hub(&self) -> Vec<Finding> {
        let mut endings = self.nodes().filter(|(_, node)| ["win", "lose", "draw"].contains(&node.key()));
        let row = |(trigger, _): (usize, &Node)| {
            self.row(Level::Amber, trigger, format!("{} decides a match, and a hub never ends", self.name(trigger)))
        };
        endings.next().filter(|_| self.plan.is_open_ended()).map(row).into_iter().collect()
    }

    fn heals_the_dead(&self) -> Vec<Finding> {
        let is_in_vain = |(trigger, node): &(usize, &Node)| {
            let reading = &self.readings[*trigger];
            reading.when.key() == "dies"
                && node.key() == "heal"
                && node.children().first().is_some_and(|whom| whom.key() == "victim")
                && !reading.trigger.says(&["revive", "respawn"])
        };
        let row = |(trigger, _): (usize, &Node)| {
            self.row(Level::Amber, trigger, format!("{} heals the victim, who is dead by then", self.name(trigger)))
        };
        self.nodes().filter(is_in_vain).map(row).collect()
    }

    /// Each with its trigger's place.
    fn nodes(&self) -> impl Iterator<Item = (usize, &Node<'a>)> {
        self.readings
            .iter()
            .enumerate()
            .flat_map(|(place, reading)| reading.nodes().into_iter().map(move |node| (place, node)))
    }

    /// The first trigger in which one of some phrases names something, for each thing that is so named.
    fn naming(&self, keys: &[&str], count: usize) -> Vec<Option<usize>> {
        let mut first = vec![None; count];
        for (trigger, node) in self.nodes().filter(|(_, node)| keys.contains(&node.key())) {
            for child in node.children() {
                if let Term::Declared(_, place) = child.term {
                    first[place].get_or_insert(trigger);
                }
            }
        }
        first
    }

    fn faults(&self) -> Vec<Finding> {
        let first = |(place, reading): (usize, &Reading)| {
            let fault = reading.nodes().into_iter().find_map(|node| node.fault.clone())?;
            Some(self.row(Level::Red, place, format!("In “{}”, {}", reading.trigger.name, fault.reason)))
        };
        self.readings.iter().enumerate().filter_map(first).collect()
    }

    fn deleted(&self) -> Vec<Finding> {
        let entries =
            [self.plan.arena.mode.id, self.plan.id.id].into_iter().filter_map(|id| self.plan.project.entry(id));
        let references = entries.flat_map(|entry| entry.kind.shape.references(&entry.body));
        let of_a_part =
            references.filter(|one| one.field.starts_with("script.") && !one.field.starts_with("script.triggers"));
        let broken = of_a_part.filter(|one| self.plan.project.entry(one.target).is_none());
        broken
            .map(|one| self.row(Level::Red, 0, format!("A role, a list or a drop uses a deleted {}", one.kind)))
            .collect()
    }

    /// A trigger whose signal leads back to itself with no condition on the way can never stop.
    fn loops(&self) -> Vec<Finding> {
        let signal = |node: &Node| english::folded(node.children()[0].word());
        let sets_off = |trigger: usize| -> Vec<usize> {
            let reading = &self.readings[trigger];
            let always = reading.conditions.iter().all(|row| row.is_disabled) && !reading.trigger.disabled;
            let sent = reading.actions.iter().filter(|row| always && !row.is_disabled && row.key() == "signal");
            let sent: Vec<String> = sent.map(signal).collect();
            let hears = |place: &usize| {
                self.readings[*place].when.key() == "signalled" && sent.contains(&signal(&self.readings[*place].when))
            };
            (0..self.readings.len()).filter(|_| !sent.is_empty()).filter(hears).collect()
        };
        let onward: Vec<Vec<usize>> = (0..self.readings.len()).map(sets_off).collect();
        let returns = |start: &usize| {
            let (mut seen, mut pending) = (BTreeSet::new(), onward[*start].clone());
            while let Some(next) = pending.pop() {
                pending.extend(onward[next].iter().filter(|_| !seen.contains(&next)));
                seen.insert(next);
            }
            seen.contains(start)
        };
        let row = |place| self.row(Level::Red, place, format!("“{}” signals itself without end", self.name(place)));
        (0..onward.len()).find(returns).map(row).into_iter().collect()
    }

    fn clashes(&self) -> Vec<Finding> {
        let clash = |sort| {
            let mut seen = BTreeSet::new();
            let name = self.names.all(sort).find(|name| !seen.insert(english::folded(name)))?;
            Some(self.row(Level::Red, 0, format!("Both the mode and the arena have something called {name}")))
        };
        let mut rows: Vec<_> = [Declared::Variable, Declared::Role, Declared::List, Declared::Drop]
            .into_iter()
            .filter_map(clash)
            .collect();
        let scores = || self.names.variables().filter(|one| one.is_score && one.holds == Holds::Number);
        rows.extend(
            scores()
                .nth(1)
                .map(|one| self.row(Level::Red, 0, format!("{} is the score, and so is another variable", one.name))),
        );
        let counted = self.names.variables().filter(|one| one.is_counted && one.holds == Holds::Number);
        let ownerless = scores().chain(counted).find(|one| ![Per::Player, Per::Team].contains(&one.per));
        rows.extend(ownerless.map(|one| {
            let what = if one.is_score { "the score" } else { "counted" };
            self.row(Level::Red, 0, format!("{} is {what}, so it must be each player’s or each team’s", one.name))
        }));
        rows
    }

    fn variables(&self) -> Vec<Finding> {
        let count = self.names.variables().count();
        let (set, read) =
            (self.naming(&["set", "add", "start-timer"], count), self.naming(&["variable", "timer-ends"], count));
        let row = |(place, variable): (usize, &crate::model::records::Variable)| match (set[place], read[place]) {
            (None, Some(reader)) if variable.starts_at == 0.0 => {
                let never = if variable.holds == Holds::Timer { "started" } else { "set" };
                Some(self.row(
                    Level::Amber,
                    reader,
                    format!("“{}” reads {}, which is never {never}", self.name(reader), variable.name),
                ))
            }
            (Some(setter), None) if !variable.is_score && !variable.is_counted && !variable.on_scoreboard => {
                let can_show = variable.per == Per::Player && variable.holds == Holds::Number;
                let row = self.row(Level::Amber, setter, format!("Nothing reads {}", variable.name));
                Some(row.edit("Show it", can_show.then(|| self.on_the_scoreboard(place))))
            }
            _ => None,
        };
        self.names.variables().enumerate().filter_map(row).collect()
    }

    fn on_the_scoreboard(&self, variable: usize) -> Transaction {
        let (mut mode, mut arena) = (self.plan.mode.clone(), self.plan.arena.clone());
        let change = Transaction::new("Show it on the scoreboard");
        let all = mode.script.variables.iter_mut().chain(&mut arena.script.variables);
        all.skip(variable).take(1).for_each(|one| one.on_scoreboard = true);
        if mode == *self.plan.mode { change.put(self.plan.id, &arena) } else { change.put(self.plan.arena.mode, &mode) }
    }

    fn never_given(&self) -> Vec<Finding> {
        let sorts =
            [(Declared::Role, "give-role", "Nobody gets the role"), (Declared::Drop, "drop", "Nothing drops a")];
        let rows = |(sort, key, words): (Declared, &str, &str)| -> Vec<Finding> {
            let given = self.naming(&[key], self.names.all(sort).count());
            let unused = self.names.all(sort).zip(given).filter(|(_, giver)| giver.is_none());
            unused.map(|(name, _)| self.row(Level::Amber, 0, format!("{words} {name}"))).collect()
        };
        sorts.into_iter().flat_map(rows).collect()
    }

    fn signals(&self) -> Vec<Finding> {
        let uses = |key: &'static str| {
            let nodes = self.nodes().filter(move |(_, node)| node.key() == key);
            nodes.map(|(trigger, node)| (trigger, node.children()[0].word())).filter(|(_, word)| !word.is_empty())
        };
        let unmatched = |own, other, words: &'static str| {
            let others: BTreeSet<String> = uses(other).map(|(_, word)| english::folded(word)).collect();
            let lone = uses(own).filter(move |(_, word)| !others.contains(&english::folded(word)));
            lone.map(move |(trigger, word)| {
                self.row(Level::Amber, trigger, format!("Nothing {words} the signal {word}"))
            })
        };
        unmatched("signalled", "signal", "sends").chain(unmatched("signal", "signalled", "waits for")).collect()
    }

    fn markers(&self) -> Vec<Finding> {
        let is_needed =
            |tag: &str| self.plan.mode.needs.iter().any(|need| english::folded(&need.name) == english::folded(tag));
        let mut seen = BTreeSet::new();
        let row = |(trigger, node): (usize, &Node)| {
            let message = match &node.term {
                Term::Word(tag) if node.takes == Type::Tag && !tag.is_empty() && !is_needed(tag) => {
                    self.plan.tagged(tag).next().is_none().then(|| format!("No marker here is tagged {tag}"))
                }
                Term::Record(Marker::KIND, id) if self.plan.index_of(Ref::new(*id)).is_none() => {
                    self.plan.project.entry(*id).map(|marker| format!("This arena does not use {}", marker.name))
                }
                _ => None,
            };
            let message = message.filter(|message| seen.insert(message.clone()))?;
            Some(self.row(Level::Amber, trigger, format!("{message}, which “{}” names", self.name(trigger))))
        };
        self.nodes().filter_map(row).collect()
    }

    fn idle_bots(&self) -> Vec<Finding> {
        let live = || self.readings.iter().enumerate().filter(|(_, reading)| !reading.trigger.disabled);
        if live().any(|(_, reading)| reading.purpose() == Purpose::Bots) {
            return Vec::new();
        }
        let errand = live().find(|(_, reading)| reading.trigger.says(DECIDING) && reading.trigger.says(ERRANDS));
        let row = |(place, _)| {
            let message = format!(
                "No bot is told to pursue “{}”: add a trigger for when a bot chooses what to do",
                self.name(place)
            );
            self.row(Level::Amber, place, message)
        };
        errand.map(row).into_iter().collect()
    }
}
