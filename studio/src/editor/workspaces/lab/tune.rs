//! The page that searches numbers for a target.

use super::matchups::pick_record;
use super::sweep::pick_a_number;
use super::{Lab, ask_for, comparing};
use crate::editor::actions::ProjectAction;
use crate::editor::panels::context::PanelContext;
use crate::editor::services::lab_job::Experiment;
use crate::ui::{self, theme};
use arena_content::records::{Arena, Gear, Kit};
use arena_content::units::{Seconds, format_number, parse_number};
use arena_content::{Error, Plan, Ref, Result};
use arena_runtime::lab::{Contender, Target, Tunable, Tuning};
use egui::Ui;
use tap::Tap;

const LABELS: f32 = 70.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Aim {
    #[default]
    Even,
    WinRate(usize),
    Kits,
    Class(Ref<Kit>),
    Length,
    ClearRate,
}

/// What the author has asked.
#[derive(Default)]
pub(super) struct Question {
    arena: Option<Ref<Arena>>,
    aim: Aim,
    /// The rate or the length, as typed.
    figure: String,
    kits: [Option<Ref<Kit>>; 2],
    /// Each with the ends of its range, as typed.
    numbers: Vec<(Tunable, [String; 2])>,
}

fn aims(plan: &Plan) -> Vec<(Aim, String)> {
    let (teams, length) = (plan.teams(), (Aim::Length, "A match length".to_owned()));
    let rates =
        teams.iter().enumerate().map(|(index, team)| (Aim::WinRate(index), format!("A win rate for {}", team.name)));
    let kits = (teams.len() == 2).then(|| (Aim::Kits, "A win rate for one kit against another".to_owned()));
    let offered = plan.settings.classes.iter().filter(|_| teams.len() == 2 && plan.settings.gear == Gear::Classes);
    let classes = offered.filter_map(|class| {
        Some((Aim::Class(class.kit), format!("A win rate for the team with {}", plan.project.get(class.kit)?.name)))
    });
    match teams.len() {
        0 => vec![length],
        1 => vec![(Aim::ClearRate, "A clear rate".to_owned()), length],
        _ => [(Aim::Even, "Even sides".to_owned())]
            .into_iter()
            .chain(rates)
            .chain(classes)
            .chain(kits)
            .chain([length])
            .collect(),
    }
}

impl Question {
    fn aim_at(&mut self, aim: Aim) {
        (self.aim, self.figure) = (aim, if aim == Aim::Length { "5:00" } else { "50" }.to_owned());
    }

    fn show(&mut self, ui: &mut Ui, plan: &Plan) {
        let aims = aims(plan);
        if self.arena != Some(plan.id) || aims.iter().all(|(aim, _)| *aim != self.aim) {
            *self = Question { arena: Some(plan.id), ..Question::default() }.tap_mut(|fresh| fresh.aim_at(aims[0].0));
        }
        ui::labelled(ui, "Aim at", LABELS, |ui| {
            ui.horizontal(|ui| {
                if ui::column(ui, 280.0, |ui| ui::choose(ui, "Target", &mut self.aim, aims)) {
                    self.aim_at(self.aim);
                }
                if self.aim != Aim::Even {
                    ui::column(ui, 70.0, |ui| ui::live_text(ui, &mut self.figure, "Figure to aim at", ""));
                    ui.weak(if self.aim == Aim::Length { "" } else { "%" });
                }
                for (name, kit) in ["for", "against"].into_iter().zip(&mut self.kits).filter(|_| self.aim == Aim::Kits)
                {
                    ui.weak(name);
                    pick_record(ui, &format!("Kit to tune {name}"), plan.project, kit);
                }
            })
        });
        ui::labelled(ui, "Vary", LABELS, |ui| {
            self.numbers.retain_mut(|(Tunable { label, .. }, range)| {
                let row = ui.horizontal(|ui| {
                    ui::column(ui, 380.0, |ui| ui.add(egui::Label::new(&*label).truncate()));
                    for (name, typed) in ["from", "to"].into_iter().zip(range) {
                        ui.weak(name);
                        ui::column(ui, 70.0, |ui| ui::live_text(ui, typed, &format!("{label}: {name}"), ""));
                    }
                    ui::icon_button(ui, "x", &format!("Remove {label}")).clicked()
                });
                !row.inner
            });
            let picked = pick_a_number(ui, "Number to vary", plan, "Add a number");
            if let Some(number) = picked.filter(|new| self.numbers.iter().all(|(old, _)| old.field != new.field)) {
                let range = [*number.range.start(), *number.range.end()].map(|end| format_number(number.rounded(end)));
                self.numbers.push((number, range));
            }
        });
    }

    fn experiment(&self, plan: &Plan) -> Result<Experiment> {
        let find = |(number, [low, high]): &(Tunable, [String; 2])| {
            Tunable::find(plan, &format!("{}={low}..{high}", number.field))
        };
        let numbers = self.numbers.iter().map(find).collect::<Result<Vec<_>>>()?;
        let percent = parse_number(self.figure.trim_end_matches(['%', ' ']));
        let share =
            || percent.map(|rate| rate / 100.0).ok_or_else(|| Error::denied("write the rate as a number, such as 60"));
        let target = match self.aim {
            Aim::Even => Target::Even,
            Aim::WinRate(team) => Target::WinRate { team, share: share()? },
            Aim::Class(kit) => Target::Class { kit, share: share()? },
            Aim::ClearRate => Target::ClearRate(share()?),
            Aim::Length => Target::Length(
                Seconds::parse(&self.figure).ok_or_else(|| Error::denied("write the length as 5:00 or 300"))?,
            ),
            Aim::Kits => {
                let contenders = self.kits.map(|kit| Contender::default().tap_mut(|contender| contender.kit = kit));
                Target::Matchup { contenders: contenders.into(), share: share()? }
            }
        };
        Ok(Experiment::Tune(numbers, target))
    }
}

impl Lab {
    pub(super) fn tune(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
        let Ok(plan) = Plan::new(cx.project, arena) else { return };
        ui::sheet(ui, "Which numbers would give the match that you want?", |ui| {
            ui::note(ui, "It looks for the smallest change that meets the target. Nothing changes until you apply it.");
            self.tune.show(ui, &plan);
            if self.run_button(ui, "Search for the numbers", !self.tune.numbers.is_empty()) {
                match self.tune.experiment(&plan) {
                    Ok(experiment) => ask_for(cx, experiment),
                    Err(error) => cx.ask(ProjectAction::Fail(error)),
                }
            }
        });
        let Some(tuning) = &self.findings.tuning else { return };
        if ui::sheet(ui, tuning.verdict(), |ui| result(ui, cx, &plan, tuning)) {
            self.findings.tuning = None;
        }
    }
}

/// Gives whether the author is done with it.
fn result(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan, tuning: &Tuning) -> bool {
    let Tuning { changes, before, after, .. } = tuning;
    if changes.is_empty() {
        ui.label(&before.sentence);
        return false;
    }
    changes.iter().for_each(|change| _ = ui.label(egui::RichText::new(change.to_string()).color(theme::ui().accent)));
    ui.label(format!("Before: {}", before.sentence));
    ui.label(format!("After: {}", after.sentence));
    let buttons = ui.horizontal(|ui| {
        if ui::primary(ui, "Apply the numbers").clicked() {
            cx.ask(ProjectAction::Commit(tuning.transaction.clone()));
        }
        ui.button("Discard").clicked()
    });
    if tuning.transaction.edits.iter().any(|edit| edit.record() != plan.id.id) {
        ui::note(ui, "A kit, an item or any other record changes in every arena that uses it.");
    }
    if let Some((before, after)) = before.summary.as_ref().zip(after.summary.as_ref()) {
        comparing::side_by_side(ui, plan.teams(), [("Before", before), ("After", after)]);
    }
    buttons.inner
}
