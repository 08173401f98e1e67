//! Forms for any record, drawn from its [`Shape`]. There is a control for each type of field and none for any kind
//! of record. A change is tried before it is offered as an edit: a refused one stays in its field, with the reason.

mod colours;
mod layout;
mod leaves;
mod lists;
mod mechanics;
mod pickers;

use arena_content::mechanics::Counter;
use arena_content::records::{Answer, Marker, Mode, Script, Settings, Team};
use arena_content::shape::{Shape, keep_ids};
use arena_content::{Entry, Error, Plan, Project, Record, Transaction, path, words};
use egui::{Id, Ui};
use serde_json::Value;
use std::collections::BTreeMap;

/// What stands for a number or a choice that may be left out, and is.
const NOT_SET: &str = "Not set";
/// The fact that an empty list of ways to win is no mistake.
const WON_BY_TRIGGERS: &str = "won-by-triggers";

/// Which of the outermost fields a form shows.
#[derive(Clone, Copy, Default)]
pub enum Only<'a> {
    #[default]
    All,
    /// Those that the wizard asks, at any depth, each with its help.
    Asked,
    These(&'a [&'a str]),
    Except(&'a [&'a str]),
}

/// Makes the transaction that saves a changed value.
type Save<'a> = Box<dyn Fn(Value) -> Result<Transaction, String> + 'a>;

pub struct Form<'a> {
    id: Id,
    project: &'a Project,
    shape: &'a Shape,
    value: &'a Value,
    save: Save<'a>,
    /// Values that differ from these are marked, and can be reset.
    defaults: Option<&'a Value>,
    /// What is true of the form's owner, for fields that show only sometimes.
    pub facts: Vec<&'static str>,
    pub teams: &'a [Team],
    counters: Vec<Counter>,
    pub only: Only<'a>,
    /// A second choice among the outermost fields.
    pub among: Only<'a>,
    /// A field to scroll to.
    pub reveal: Option<String>,
}

/// A value that could not be stored.
#[derive(Clone)]
struct Refused {
    value: Value,
    reason: String,
    /// What the field held at the time. Once that changes, the refusal is forgotten.
    stored: Option<Value>,
}

/// One drawing of a form.
struct Pass<'a> {
    form: &'a Form<'a>,
    refused: BTreeMap<String, Refused>,
    /// Each change, with the path of its field.
    changes: Vec<(String, Value)>,
    /// The types of marker that the field being drawn may refer to.
    marker_types: Vec<String>,
    /// While the fields of a fixed variant are drawn, the path of their holder, whose *More options* opens theirs too.
    holder: Option<String>,
}

impl<'a> Form<'a> {
    pub fn record(project: &'a Project, entry: &'a Entry) -> Form<'a> {
        let name = format!("Change {}", entry.name);
        let mode = entry.get::<Mode>();
        Form {
            id: Id::unique(("record", entry.id)),
            project,
            shape: &entry.kind.shape,
            value: &entry.body,
            save: Box::new(move |body| Ok(Transaction::new(&name).put_body(entry.id, entry.kind.name, body))),
            defaults: None,
            facts: mode.map(|mode| facts(project, mode, &mode.settings, &mode.script)).unwrap_or_default(),
            teams: mode.map_or(&[], |mode| &mode.settings.teams),
            counters: mode
                .iter()
                .flat_map(|mode| mode.settings.counters(project.catalog()).into_iter().chain(mode.script.counters()))
                .collect(),
            only: Only::All,
            among: Only::All,
            reveal: None,
        }
    }

    /// One row of a list within a record, by its path.
    pub fn part(
        id: Id,
        project: &'a Project,
        entry: &'a Entry,
        at: &str,
        save: impl Fn(Value) -> Result<Transaction, String> + 'a,
    ) -> Option<Form<'a>> {
        let shape = at.split('.').try_fold(&entry.kind.shape, |shape, step| match shape {
            Shape::List(list) => Some(&*list.item),
            _ => Some(&shape.body(&Value::Null)?.field(step)?.shape),
        })?;
        Some(Form {
            id,
            shape,
            value: path::get(&entry.body, at)?,
            save: Box::new(save),
            ..Form::record(project, entry)
        })
    }

    /// An arena's settings, of which it stores those that differ from its mode's.
    pub fn settings(plan: &'a Plan<'a>) -> Form<'a> {
        Form {
            id: Id::unique(("settings", plan.id)),
            project: plan.project,
            shape: plan.project.catalog().settings_shape(),
            value: &plan.settings_json,
            save: Box::new(|settings| plan.set("", settings).map_err(|refusal| refusal.reason)),
            defaults: plan.arena.defaults(plan.project),
            facts: facts(plan.project, plan.mode, &plan.settings, &plan.arena.script),
            teams: plan.teams(),
            counters: plan.counters(),
            only: Only::All,
            among: Only::All,
            reveal: None,
        }
    }

    /// An arena's answers to its mode's own questions. Each value has an answer under its question's place.
    pub fn answers(plan: &'a Plan<'a>, shape: &'a Shape, [value, defaults]: &'a [Value; 2]) -> Form<'a> {
        let save = |typed: Value| {
            let numbers = shape.conform(&typed, &keep_ids).map_err(|refusal| refusal.reason)?;
            let answers = plan.mode.questions.iter().enumerate().filter_map(|(place, question)| {
                Some(Answer::new(
                    question,
                    numbers[place.to_string()].as_f64().filter(|number| *number != question.value)?,
                ))
            });
            plan.set("answers", serde_json::json!(answers.collect::<Vec<_>>())).map_err(|refusal| refusal.reason)
        };
        Form {
            id: Id::unique(("answers", plan.id)),
            shape,
            value,
            save: Box::new(save),
            defaults: Some(defaults),
            ..Form::settings(plan)
        }
    }

    /// For settings that are stored in some other record of `project`, as their differences from `defaults`.
    pub(crate) fn kept_elsewhere(
        self,
        id: Id,
        project: &'a Project,
        defaults: &'a Value,
        save: impl Fn(Value) -> Result<Transaction, String> + 'a,
    ) -> Form<'a> {
        Form { id, project, defaults: Some(defaults), save: Box::new(save), ..self }
    }

    pub fn only(self, only: Only<'a>) -> Form<'a> {
        Form { only, ..self }
    }

    /// Gives the edit that the author has made, if any.
    #[must_use]
    pub fn show(&self, ui: &mut Ui) -> Option<Transaction> {
        let mut refused: BTreeMap<String, Refused> = ui.data(|data| data.get_temp(self.id)).unwrap_or_default();
        refused.retain(|field, refused| path::get(self.value, field) == refused.stored.as_ref());
        let mut pass = Pass { form: self, refused, changes: Vec::new(), marker_types: Vec::new(), holder: None };
        if let Some(body) = self.shape.body(self.value) {
            ui.push_id(self.id, |ui| pass.fields(ui, body, self.value, ""));
        }
        let edit = pass.settle(ui);
        ui.data_mut(|data| data.insert_temp(self.id, pass.refused));
        edit
    }

    fn tried(&self, value: Value) -> Result<Transaction, String> {
        let transaction = (self.save)(value)?;
        match self.project.apply(&transaction) {
            Ok(_) => Ok(transaction),
            Err(Error::Refused { refusal, .. }) => Err(refusal.reason),
            Err(other) => Err(other.to_string()),
        }
    }
}

impl Pass<'_> {
    fn change(&mut self, field: &str, value: impl Into<Value>) {
        self.changes.push((field.to_owned(), value.into()));
    }

    /// One click can make two changes: it finishes the text that was being typed, and works another control.
    fn settle(&mut self, ui: &Ui) -> Option<Transaction> {
        let (mut accepted, mut edit) = (None::<Value>, None);
        for (field, value) in std::mem::take(&mut self.changes) {
            let mut whole = accepted.as_ref().unwrap_or(self.form.value).clone();
            set(&mut whole, &field, value.clone());
            match self.form.tried(whole.clone()) {
                Ok(transaction) => {
                    self.refused.remove(&field);
                    (accepted, edit) = (Some(whole), Some(transaction));
                }
                Err(reason) => {
                    let (reason, stored) = (words::capitalised(&reason), path::get(self.form.value, &field).cloned());
                    self.refused.insert(field, Refused { value, reason, stored });
                }
            }
            ui.ctx().request_repaint();
        }
        edit
    }

    fn any_record(&self) -> impl Fn(&str) -> Option<String> {
        |kind| match kind {
            Marker::KIND => {
                self.form.project.entries(kind).find(|entry| self.fits(entry)).map(|entry| entry.id.to_string())
            }
            _ => self.form.project.any_record(kind),
        }
    }
}

fn facts(project: &Project, mode: &Mode, settings: &Settings, own: &Script) -> Vec<&'static str> {
    let is_won_by_triggers = [&mode.script, own].iter().any(|script| script.says(&["win", "lose"]));
    let usual = settings.facts_in(mode.sides, project.catalog());
    usual.into_iter().chain(is_won_by_triggers.then_some(WON_BY_TRIGGERS)).collect()
}

/// Sets a field by its path. An outermost one that its record leaves out is added.
pub fn set(record: &mut Value, field: &str, value: Value) {
    match record.as_object_mut().filter(|_| !field.is_empty() && !field.contains('.')) {
        Some(fields) => _ = fields.insert(field.to_owned(), value),
        None => _ = path::set(record, field, value),
    }
}

/// Where a control stands in its form, and what it is called.
#[derive(Clone, Copy)]
struct Slot<'a> {
    path: &'a str,
    name: &'a str,
    value: &'a Value,
}
