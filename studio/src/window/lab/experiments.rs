//! The pages that change something and play again: skills, matchups and sweeps.

use super::work::{Extent, Found};
use super::{Lab, charts};
use crate::look::{self, Choice, theme};
use crate::window::context::Context;
use arena_content::records::{Arena, BotSkill, Kit};
use arena_content::shape::{Number, Shape};
use arena_content::units::{format_number, parse_number};
use arena_content::{Plan, Project, Record, Ref, path, words};
use arena_runtime::lab::{self, Contender, Matchups, Summary, Table};
use egui::Ui;
use serde_json::Value;

const MOST_CONTENDERS: usize = 8;
const SWEEP_STEPS: u32 = 6;

/// What the author has asked.
#[derive(Default)]
pub(super) struct Questions {
    contenders: Vec<Contender>,
    setting: Option<Setting>,
    /// The two ends of the sweep, as typed.
    range: [String; 2],
}

#[derive(Clone)]
struct Setting {
    path: String,
    label: String,
    number: Number,
    value: f64,
}

/// Every number in some settings, at any depth.
fn numbers(shape: &Shape, value: &Value, at: &str, labels: &[String], found: &mut Vec<Setting>) {
    let mut within = |shape, value, key: &str, label: String| {
        numbers(shape, value, &path::join(at, key), &[labels, &[label]].concat(), found)
    };
    match (shape, value) {
        (Shape::Number(number), _) => found.extend(value.as_f64().map(|value| Setting {
            path: at.to_owned(),
            label: labels.iter().filter(|label| !label.is_empty()).cloned().collect::<Vec<_>>().join(" › "),
            number: number.clone(),
            value,
        })),
        (Shape::List(list), Value::Array(rows)) => rows
            .iter()
            .enumerate()
            .for_each(|(index, row)| within(&list.item, row, &index.to_string(), (index + 1).to_string())),
        _ => shape
            .body(value)
            .into_iter()
            .flat_map(|body| &body.fields)
            .filter(|field| field.key != "prizes")
            .for_each(|field| within(&field.shape, &value[&field.key], &field.key, field.label.clone())),
    }
}

fn pick_record<T: Record>(ui: &mut Ui, name: &str, project: &Project, chosen: &mut Option<Ref<T>>) {
    let choice = |id: Option<Ref<T>>| {
        Choice::plain(id.and_then(|id| project.entry(id.id)).map_or("As the arena has it", |entry| &entry.name))
    };
    let choices =
        || [None].into_iter().chain(project.all::<T>().map(|(id, _)| Some(id))).map(|id| (id, choice(id))).collect();
    *chosen = look::column(ui, 190.0, |ui| look::picker(ui, name, &choice(*chosen), choices)).unwrap_or(*chosen);
}

impl Lab {
    fn run_button(&self, ui: &mut Ui, label: &str, able: bool) -> bool {
        ui.add_enabled_ui(able && self.work.is_none(), |ui| look::primary(ui, label)).inner.clicked()
    }

    /// A sentence for the verdict's small print.
    pub(super) fn holds_at_each_skill(&self, summary: &Summary) -> String {
        let leader = |summary: &Summary| {
            summary
                .rivals()
                .into_iter()
                .max_by(|a, b| a.rate.total_cmp(&b.rate))
                .filter(|_| summary.fairness == lab::Verdict::Favoured)
                .map(|side| side.name)
        };
        let differing: Vec<&str> = self
            .findings
            .skills
            .iter()
            .filter(|(_, other)| (other.fairness, leader(other)) != (summary.fairness, leader(summary)))
            .map(|(name, _)| name.as_str())
            .collect();
        match &differing[..] {
            _ if summary.fairness == lab::Verdict::Cooperative || summary.fairness == lab::Verdict::Unfinished => {
                String::new()
            }
            _ if self.findings.skills.is_empty() => " The Skills page tells whether it holds at each skill.".to_owned(),
            [] => " It holds at each skill.".to_owned(),
            _ => format!(" It is not the same at {}.", words::list(&differing, "or")),
        }
    }

    pub(super) fn skills(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (batch, skills) = (self.batch(), cx.project.all::<BotSkill>().count() as u64);
        look::sheet(ui, "Does it hold at each skill?", |ui| {
            look::note(
                ui,
                "A flaw that easy bots miss can decide matches between hard ones. Each skill plays the same seeds.",
            );
            if self.run_button(ui, "Play each skill", skills > 0) {
                self.start(
                    ui,
                    cx,
                    "Playing each skill",
                    Extent::Matches(batch.matches * skills),
                    move |arena, monitor| lab::at_each_skill(arena, batch, monitor).map(Found::Skills),
                );
            }
        });
        let teams = cx
            .selection
            .arena
            .and_then(|arena| Some(Plan::new(cx.project, arena).ok()?.teams().to_vec()))
            .unwrap_or_default();
        for (name, summary) in &self.findings.skills {
            look::sheet(ui, &format!("{name}: {}", summary.verdict), |ui| {
                look::column(ui, 520.0, |ui| charts::wins(ui, &teams, summary))
            });
        }
    }

    pub(super) fn matchups(&mut self, ui: &mut Ui, cx: &mut Context, arena: Ref<Arena>) {
        let (project, batch) = (cx.project, self.batch());
        let Some(plan) = Plan::new(project, arena).ok().filter(|plan| plan.teams().len() == 2) else {
            return look::note(ui, "Matchups need an arena with two teams.");
        };
        if self.questions.contenders.is_empty() {
            let offered = plan
                .settings
                .classes
                .iter()
                .map(|class| Some(class.kit))
                .chain([None, None])
                .take(plan.settings.classes.len().clamp(2, 4));
            self.questions.contenders = offered.map(|kit| Contender { kit, ..Contender::default() }).collect();
        }
        look::sheet(ui, "Which kit beats which?", |ui| {
            look::note(
                ui,
                "A mirror match hides what is overpowered. Each pair of these sides plays half of its matches from each end, and match rules still apply.",
            );
            let (contenders, mut number) = (&mut self.questions.contenders, 0);
            let removable = contenders.len() > 2;
            contenders.retain_mut(|contender| {
                number += 1;
                ui.horizontal(|ui| {
                    ui.weak("Kit");
                    pick_record::<Kit>(ui, &format!("Side {number}: Kit"), project, &mut contender.kit);
                    ui.weak("Skill");
                    pick_record::<BotSkill>(ui, &format!("Side {number}: Skill"), project, &mut contender.skill);
                    ui.weak("Level");
                    let level = contender.level.map(|level| level.to_string()).unwrap_or_default();
                    if let Some(typed) = look::column(ui, 60.0, |ui| {
                        look::text_field(
                            ui,
                            egui::Id::unique(("level", number)),
                            &level,
                            &format!("Side {number}: Level"),
                            false,
                        )
                    }) {
                        contender.level = typed.trim().parse().ok();
                    }
                    !(removable && look::icon_button(ui, "x", &format!("Remove side {number}")).clicked())
                })
                .inner
            });
            if contenders.len() < MOST_CONTENDERS && look::link(ui, "+ Add a side").clicked() {
                contenders.push(Contender::default());
            }
            let (contenders, pairs) = (contenders.clone(), (contenders.len() * (contenders.len() - 1) / 2) as u64);
            if self.run_button(ui, "Play the matchups", true) {
                self.start(
                    ui,
                    cx,
                    "Playing matchups",
                    Extent::Matches(batch.matches * pairs),
                    move |arena, monitor| Matchups::play(arena, &contenders, batch, monitor).map(Found::Matchups),
                );
            }
        });
        let Some(matchups) = &self.findings.matchups else { return };
        look::sheet(ui, "How often each row beats each column", |ui| matrix(ui, matchups));
        ui.columns(2, |columns| {
            for (index, (name, usage)) in matchups.names.iter().zip(&matchups.usage).enumerate() {
                columns[index % 2].push_id(index, |ui| {
                    look::sheet(ui, &format!("{name}, in an average match"), |ui| {
                        charts::table(ui, &Table::of_usage(usage))
                    })
                });
            }
        });
    }

    pub(super) fn sweep(&mut self, ui: &mut Ui, cx: &mut Context, arena: Ref<Arena>) {
        let (Ok(plan), batch) = (Plan::new(cx.project, arena), self.batch()) else { return };
        look::sheet(ui, "What does one setting do?", |ui| {
            look::note(
                ui,
                format!(
                    "It is played at up to {SWEEP_STEPS} values, on the same seeds. The arena itself is not changed."
                ),
            );
            ui.horizontal(|ui| {
                let questions = &mut self.questions;
                let choices = || {
                    let mut found = Vec::new();
                    numbers(plan.project.catalog().settings_shape(), &plan.settings_json, "", &[], &mut found);
                    found.into_iter().map(|setting| (setting.clone(), Choice::plain(setting.label))).collect()
                };
                let current =
                    Choice::plain(questions.setting.as_ref().map_or("Choose a setting", |setting| &setting.label));
                if let Some(setting) =
                    look::column(ui, 380.0, |ui| look::picker(ui, "Setting to sweep", &current, choices))
                {
                    questions.range = [setting.value / 2.0, (setting.value * 2.0).max(5.0)]
                        .map(|end| format_number(end.clamp(setting.number.min, setting.number.max)));
                    questions.setting = Some(setting);
                }
                for (name, typed) in ["From", "To"].into_iter().zip(&mut questions.range) {
                    ui.weak(name);
                    look::column(ui, 80.0, |ui| look::live_text(ui, typed, name, ""));
                }
                let asked = questions
                    .setting
                    .clone()
                    .zip(parse_number(&questions.range[0]).zip(parse_number(&questions.range[1])));
                if self.run_button(ui, "Play the sweep", asked.is_some())
                    && let Some((Setting { path, label, number, .. }, (from, to))) = asked
                {
                    let mut values: Vec<f64> = (0..SWEEP_STEPS)
                        .map(|step| from + (to - from) * f64::from(step) / f64::from(SWEEP_STEPS - 1))
                        .map(|value| if number.whole { value.round() } else { value })
                        .collect();
                    values.dedup();
                    self.start(
                        ui,
                        cx,
                        "Sweeping",
                        Extent::Matches(batch.matches * values.len() as u64),
                        move |arena, monitor| {
                            Ok(Found::Sweep(label, lab::sweep(arena, &path, &values, batch, monitor)?))
                        },
                    );
                }
            });
        });
        let Some((label, points)) = &self.findings.sweep else { return };
        let first = |summary: &Summary| summary.rivals().into_iter().next().unwrap_or_default();
        let (rates, lengths): (Vec<_>, Vec<_>) = points
            .iter()
            .map(|(value, summary)| {
                (
                    (*value, [first(summary).rate, first(summary).low, first(summary).high].map(|share| share * 100.0)),
                    (*value, [f64::from(summary.median_seconds) / 60.0; 3]),
                )
            })
            .unzip();
        let (name, even) = points
            .first()
            .map(|(_, summary)| (first(summary).name, 100.0 / summary.sides.len().max(2) as f64))
            .unwrap_or_default();
        ui.columns(2, |columns| {
            look::sheet(&mut columns[0], &format!("{name}’s wins"), |ui| {
                charts::band(ui, "Wins by value", [label, "%"], theme::ui().accent, &rates, even)
            });
            look::sheet(&mut columns[1], "The middle match’s length", |ui| {
                charts::band(ui, "Length by value", [label, "minutes"], theme::ui().green, &lengths, 0.0)
            });
        });
        look::sheet(ui, "", |ui| {
            points
                .iter()
                .for_each(|(value, summary)| _ = ui.label(format!("At {}: {}", format_number(*value), summary.verdict)))
        });
    }
}

fn matrix(ui: &mut Ui, matchups: &Matchups) {
    egui::Grid::new("matchups").min_col_width(110.0).show(ui, |ui| {
        ui.label("");
        matchups.names.iter().for_each(|name| _ = ui.weak(name));
        ui.end_row();
        for (row, name) in matchups.names.iter().enumerate() {
            ui.weak(name);
            for column in 0..matchups.names.len() {
                let Some([rate, low, high]) =
                    matchups.rate(row, column).map(|shares| shares.map(|share| share * 100.0))
                else {
                    ui.weak("–");
                    continue;
                };
                let colour = if low > 50.0 {
                    theme::ui().accent
                } else if high < 50.0 {
                    theme::ui().amber
                } else {
                    theme::ui().weak
                };
                egui::Frame::new()
                    .fill(colour.gamma_multiply(0.1 + (rate - 50.0).abs() as f32 / 125.0))
                    .corner_radius(4)
                    .inner_margin(6)
                    .show(ui, |ui| ui.label(format!("{rate:.0} % ({low:.0} to {high:.0})")));
            }
            ui.end_row();
        }
    });
}
