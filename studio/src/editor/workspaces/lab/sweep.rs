//! The page that plays one number at several values.

use super::{Lab, ask_for, charts};
use crate::editor::panels::context::PanelContext;
use crate::editor::services::lab_job::Experiment;
use crate::editor::services::studies::Study;
use crate::ui::{self, Choice, theme};
use arena_content::records::Arena;
use arena_content::units::{format_number, parse_number};
use arena_content::{Plan, Ref, words};
use arena_runtime::lab::{Summary, Tunable};
use egui::Ui;

const SWEEP_STEPS: u32 = 6;

/// What the author has asked.
#[derive(Default)]
pub(super) struct Question {
    setting: Option<Tunable>,
    /// The two ends of the sweep, as typed.
    range: [String; 2],
}

/// A list of all that an arena's matches depend on. Gives what is picked.
pub(super) fn pick_a_number(ui: &mut Ui, name: &str, plan: &Plan, current: &str) -> Option<Tunable> {
    let choices =
        || Tunable::all(plan).into_iter().map(|number| (number.clone(), Choice::plain(number.label))).collect();
    ui::column(ui, 380.0, |ui| ui::picker(ui, name, &Choice::plain(current), choices))
}

impl Lab {
    pub(super) fn sweep(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
        let (Ok(plan), batch) = (Plan::new(cx.project, arena), self.batch()) else { return };
        ui::sheet(ui, "What does one number do?", |ui| {
            ui::note(
                ui,
                format!(
                    "It is played at up to {SWEEP_STEPS} values, on the same seeds. The arena itself is not changed."
                ),
            );
            ui.horizontal(|ui| {
                let question = &mut self.sweep;
                let current = question.setting.as_ref().map_or("Choose a number", |setting| &setting.label);
                if let Some(setting) = pick_a_number(ui, "Setting to sweep", &plan, current) {
                    question.range = [setting.value / 2.0, (setting.value * 2.0).max(5.0)]
                        .map(|end| format_number(setting.rounded(end)));
                    question.setting = Some(setting);
                }
                for (name, typed) in ["From", "To"].into_iter().zip(&mut question.range) {
                    ui.weak(name);
                    ui::column(ui, 80.0, |ui| ui::live_text(ui, typed, name, ""));
                }
                let asked = question
                    .setting
                    .clone()
                    .zip(parse_number(&question.range[0]).zip(parse_number(&question.range[1])));
                if self.run_button(ui, "Play the sweep", asked.is_some())
                    && let Some((Tunable { field: path, label, whole, .. }, (from, to))) = asked
                {
                    let mut values: Vec<f64> = (0..SWEEP_STEPS)
                        .map(|step| from + (to - from) * f64::from(step) / f64::from(SWEEP_STEPS - 1))
                        .map(|value| if whole { value.round() } else { value })
                        .collect();
                    values.dedup();
                    ask_for(cx, Experiment::Sweep { path, label, values, batch });
                }
            });
        });
        let kept = self.study(ui, cx, arena);
        let Some(Study::Sweep(label, points)) = kept.as_ref().map(|kept| &kept.study) else { return };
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
        ui::halves(ui, |columns| {
            ui::sheet(&mut columns[0], &words::possessive(&name, "wins"), |ui| {
                charts::band(ui, "Wins by value", [label, "%"], theme::ui().accent, &rates, even)
            });
            ui::sheet(&mut columns[1], "Median match length", |ui| {
                charts::band(ui, "Length by value", [label, "minutes"], theme::ui().green, &lengths, 0.0)
            });
        });
        ui::sheet(ui, "", |ui| {
            points
                .iter()
                .for_each(|(value, summary)| _ = ui.label(format!("At {}: {}", format_number(*value), summary.verdict)))
        });
    }
}
