//! The page that plays the same seeds at each bot skill.

use super::{Lab, ask_for, charts};
use crate::editor::panels::context::PanelContext;
use crate::editor::services::lab_job::Experiment;
use crate::editor::services::studies::Study;
use crate::ui;
use arena_content::records::{Arena, BotSkill};
use arena_content::{Plan, Ref, words};
use arena_runtime::lab::{Batch, Run, Summary, Verdict};
use egui::Ui;

/// A sentence for the small print of a run's verdict.
pub(super) fn holds_at_each(cx: &PanelContext, arena: Ref<Arena>, run: &Run, summary: &Summary) -> String {
    let leader = |summary: &Summary| {
        let best = summary.rivals().into_iter().max_by(|a, b| a.rate.total_cmp(&b.rate));
        best.filter(|_| summary.fairness == Verdict::Favoured).map(|side| side.name)
    };
    let mut on_the_same = cx.runs.studies(arena).iter().filter(|kept| kept.fingerprint == run.about.fingerprint);
    let skills = on_the_same.find_map(|kept| if let Study::Skills(skills) = &kept.study { Some(skills) } else { None });
    let differs =
        |(_, other): &&(String, Summary)| (other.fairness, leader(other)) != (summary.fairness, leader(summary));
    let differing: Vec<&String> = skills.into_iter().flatten().filter(differs).map(|(name, _)| name).collect();
    match &differing[..] {
        _ if matches!(summary.fairness, Verdict::Cooperative | Verdict::Unfinished) => String::new(),
        _ if skills.is_none() => " The Skills page tells whether it holds at each skill.".to_owned(),
        [] => " It holds at each skill.".to_owned(),
        _ => format!(" It is not the same at {}.", words::list(&differing, "or")),
    }
}

impl Lab {
    pub(super) fn skills(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
        let (batch, skills) =
            (self.matches.map_or(Batch::until_sure(1), |_| self.batch()), cx.project.all::<BotSkill>().count() as u64);
        ui::sheet(ui, "Does it hold at each skill?", |ui| {
            ui::note(
                ui,
                "A flaw that easy bots miss can decide matches between hard ones. Each skill plays the same seeds.",
            );
            if self.run_button(ui, "Play each skill", skills > 0) {
                ask_for(cx, Experiment::Skills(batch));
            }
        });
        let (teams, kept) = (
            Plan::new(cx.project, arena).map(|plan| plan.teams().to_vec()).unwrap_or_default(),
            self.study(ui, cx, arena),
        );
        let Some(Study::Skills(skills)) = kept.as_ref().map(|kept| &kept.study) else { return };
        for (name, summary) in skills {
            ui::sheet(ui, &format!("{name}: {}", summary.verdict), |ui| {
                ui::column(ui, 520.0, |ui| charts::wins(ui, &teams, summary))
            });
        }
    }
}
