use super::prelude::*;
use super::{Mode, Need};
use crate::base::{english, field_path};
use crate::model::shape::{Shape, keep_ids};
use serde_json::{Value, json};

/// A number that the wizard asks for, and that each arena can set.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Question {
    #[default("Amount".to_owned())]
    pub name: String,
    /// Shown under it in the wizard.
    pub help: String,
    /// The answer of an arena that gives none.
    #[default(1.0)]
    #[schemars(title = "Default", range(min = -1e9, max = 1e9))]
    pub value: f64,
    #[schemars(title = "Least", range(min = -1e9, max = 1e9))]
    pub min: f64,
    #[default(100.0)]
    #[schemars(title = "Most", range(min = -1e9, max = 1e9))]
    pub max: f64,
    /// Such as s, m, m/s or %.
    pub unit: String,
    /// The answer stands in for a field of each device with this tag.
    #[schemars(title = "For devices tagged")]
    pub tag: String,
    /// That field's name, such as speed.
    pub field: String,
}

/// An arena's answer to one of its mode's questions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Answer {
    pub question: String,
    #[schemars(range(min = -1e9, max = 1e9))]
    pub value: f64,
}

impl Question {
    pub fn answer(&self, answers: &[Answer]) -> f64 {
        let given = answers.iter().find(|answer| english::same_name(&answer.question, &self.name));
        given.map_or(self.value, |answer| answer.value.max(self.min).min(self.max))
    }

    /// A marker's settings with a number in this question's field, or why that field cannot take it.
    pub(crate) fn applied(&self, shape: &Shape, settings: &Value, number: f64) -> Result<Value, Refusal> {
        let with = |number: f64| {
            let mut settings = settings.clone();
            match field_path::set(&mut settings, self.field.trim(), json!(number)) {
                true => shape.conform(&settings, &keep_ids),
                false => Err(Refusal::new("", "there is no such field")),
            }
        };
        with(number).or_else(|refusal| with(number.round()).map_err(|_| refusal))
    }

    /// A form's worth of them, each under its place in the list.
    pub fn shape(questions: &[Question]) -> Shape {
        let field = |(index, question): (usize, &Question)| {
            let Question { name, help, min, max, unit, .. } = question;
            let schema = json!({ "type": "number", "title": name, "description": help, "minimum": min, "maximum": max, "x-unit": unit, "x-ask": true });
            (index.to_string(), schema)
        };
        Shape::from_schema(
            &json!({ "type": "object", "properties": questions.iter().enumerate().map(field).collect::<Value>() }),
        )
    }

    pub(super) fn validate(mode: &Mode, project: &Project) -> Result<(), Refusal> {
        for (index, question) in mode.questions.iter().enumerate() {
            let refuse = |field: &str, reason: &str| Err(Refusal::new(format!("questions.{index}.{field}"), reason));
            let name = english::folded(&question.name);
            if name.is_empty() || mode.questions[..index].iter().any(|other| english::folded(&other.name) == name) {
                return refuse("name", "each question needs a name of its own");
            }
            if !(question.min..=question.max).contains(&question.value) {
                return refuse("value", "must be from the least to the most");
            }
            let is_its_own = |need: &&Need| english::same_name(&need.name, &question.tag);
            let need = mode.needs.iter().find(is_its_own).filter(|_| !question.field.trim().is_empty());
            let Some((need, kind)) =
                need.and_then(|need| Some((need, project.catalog().marker_type(&need.marker.name)?)))
            else {
                continue;
            };
            for end in [question.min, question.max] {
                if let Err(refusal) = question.applied(&kind.shape, &need.marker.settings.clone().into(), end) {
                    return refuse("field", &format!("{} of {}: {}", question.field, need.name, refusal.reason));
                }
            }
        }
        Ok(())
    }
}

impl Answer {
    pub fn new(question: &Question, value: f64) -> Answer {
        Answer { question: question.name.clone(), value }
    }

    pub(super) fn validate(answers: &[Answer], mode: &Mode) -> Result<(), Refusal> {
        for (index, answer) in answers.iter().enumerate() {
            // One whose question has gone is kept, in case the question comes back.
            let asked = mode.questions.iter().find(|asked| english::same_name(&asked.name, &answer.question));
            if let Some(asked) = asked.filter(|asked| !(asked.min..=asked.max).contains(&answer.value)) {
                let [min, max] = [asked.min, asked.max].map(format_number);
                let reason = format!("{} must be from {min} to {max}", asked.name);
                return Err(Refusal::new(format!("answers.{index}.value"), reason));
            }
        }
        Ok(())
    }
}
