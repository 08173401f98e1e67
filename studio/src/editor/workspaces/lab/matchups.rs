//! The pages that play sides with different kits, skills, styles or levels against each other.

use super::{Lab, ask_for, charts};
use crate::editor::panels::context::PanelContext;
use crate::editor::services::lab_job::Experiment;
use crate::editor::services::studies::Study;
use crate::ui::{self, Choice, theme};
use arena_content::records::{Arena, BotSkill, BotStyle, Kit};
use arena_content::{Plan, Project, Record, Ref};
use arena_runtime::lab::{Contender, Matchups, Table};
use egui::Ui;
use tap::Tap;

const MOST_CONTENDERS: usize = 8;

pub(super) fn pick_record<T: Record>(ui: &mut Ui, name: &str, project: &Project, chosen: &mut Option<Ref<T>>) {
    let choice = |id: Option<Ref<T>>| {
        Choice::plain(id.and_then(|id| project.entry(id.id)).map_or("Arena default", |entry| &entry.name))
    };
    let choices =
        || [None].into_iter().chain(project.all::<T>().map(|(id, _)| Some(id))).map(|id| (id, choice(id))).collect();
    *chosen = ui::column(ui, 170.0, |ui| ui::picker(ui, name, &choice(*chosen), choices)).unwrap_or(*chosen);
}

impl Lab {
    pub(super) fn matchups(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
        let (project, batch) = (cx.project, self.batch());
        let Some(plan) = Plan::new(project, arena).ok().filter(|plan| plan.teams().len() == 2) else {
            return ui::note(ui, "Matchups need an arena with two teams.");
        };
        if self.contenders.is_empty() {
            let offered = plan
                .settings
                .classes
                .iter()
                .map(|class| Some(class.kit))
                .chain([None, None])
                .take(plan.settings.classes.len().clamp(2, 4));
            self.contenders =
                offered.map(|kit| Contender::default().tap_mut(|contender| contender.kit = kit)).collect();
        }
        ui::sheet(ui, "Which kit beats which?", |ui| {
            ui::note(
                ui,
                "A mirror match hides what is overpowered. Each pair of these sides plays half of its matches from each end, and match rules still apply.",
            );
            let (contenders, mut number) = (&mut self.contenders, 0);
            let removable = contenders.len() > 2;
            contenders.retain_mut(|contender| {
                number += 1;
                ui.horizontal(|ui| {
                    ui.weak("Kit");
                    pick_record::<Kit>(ui, &format!("Side {number}: Kit"), project, &mut contender.kit);
                    ui.weak("Skill");
                    pick_record::<BotSkill>(ui, &format!("Side {number}: Skill"), project, &mut contender.skill);
                    ui.weak("Style");
                    pick_record::<BotStyle>(ui, &format!("Side {number}: Style"), project, &mut contender.style);
                    ui.weak("Level");
                    let level = contender.level.map(|level| level.to_string()).unwrap_or_default();
                    if let Some(typed) = ui::column(ui, 60.0, |ui| {
                        ui::text_field(
                            ui,
                            egui::Id::unique(("level", number)),
                            &level,
                            &format!("Side {number}: Level"),
                        )
                    }) {
                        contender.level = typed.trim().parse().ok();
                    }
                    !(removable && ui::icon_button(ui, "x", &format!("Remove side {number}")).clicked())
                })
                .inner
            });
            if contenders.len() < MOST_CONTENDERS && ui::link(ui, "+ Add a side").clicked() {
                contenders.push(Contender::default());
            }
            if self.run_button(ui, "Play the matchups", true) {
                ask_for(cx, Experiment::Matchups(self.contenders.clone(), batch));
            }
        });
        let kept = self.study(ui, cx, arena);
        let Some(Study::Matchups(matchups)) = kept.as_ref().map(|kept| &kept.study) else { return };
        results(ui, matchups);
        ui::halves(ui, |columns| {
            for (index, (name, usage)) in matchups.names.iter().zip(&matchups.usage).enumerate() {
                columns[index % 2].push_id(index, |ui| {
                    ui::sheet(ui, &format!("{name}, in an average match"), |ui| {
                        charts::table(ui, &Table::of_usage(usage))
                    })
                });
            }
        });
    }

    pub(super) fn styles(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
        if !Plan::new(cx.project, arena).is_ok_and(|plan| plan.teams().len() == 2) {
            return ui::note(ui, "Styles can be compared only in an arena with two teams.");
        }
        ui::sheet(ui, "Does one way of playing beat all the rest?", |ui| {
            let has_styles = Contender::each_style(cx.project).len() > 1;
            let about = match has_styles {
                true => {
                    "If rushing or camping always wins, players will soon do nothing else. Each pair of bot styles plays from both ends."
                }
                false => "This project has no bot styles to compare. Adding the stock content gives it six.",
            };
            ui::note(ui, about);
            if self.run_button(ui, "Play the styles", has_styles) {
                ask_for(cx, Experiment::Styles(self.batch()));
            }
        });
        if let Some(Study::Styles(matchups)) = self.study(ui, cx, arena).as_ref().map(|kept| &kept.study) {
            results(ui, matchups);
        }
    }
}

fn results(ui: &mut Ui, matchups: &Matchups) {
    ui::sheet(ui, &matchups.verdict(), |ui| {
        ui::note(ui, "How often each row beats each column:");
        egui::ScrollArea::horizontal().show(ui, |ui| matrix(ui, matchups));
    });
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
