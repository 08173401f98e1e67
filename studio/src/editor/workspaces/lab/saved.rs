//! The page that lists an arena's runs and studies, and which study the other pages show.

use super::{Lab, Page};
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::standing;
use crate::editor::services::studies::{SavedStudy, Study};
use crate::ui::{self, theme};
use arena_content::records::Arena;
use arena_content::{Ref, words};
use egui::Ui;
use std::rc::Rc;

fn page_of(study: &Study) -> Page {
    match study {
        Study::Skills(_) => Page::Skills,
        Study::Styles(_) => Page::Styles,
        Study::Matchups(_) => Page::Matchups,
        Study::Sweep(..) => Page::Sweep,
        Study::Causes(_) | Study::Verdict(..) => Page::Overview,
    }
}

impl Lab {
    /// The open page's study, after a note if it is stale.
    pub(super) fn study(&self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) -> Option<Rc<SavedStudy>> {
        let mut all = cx.runs.studies(arena).iter().filter(|kept| page_of(&kept.study) == self.page);
        let kept = all.clone().find(|kept| Some(kept.id) == self.chosen_study).or(all.next())?.clone();
        if cx.runs.is_study_stale(cx.project, arena, &kept) {
            let words =
                format!("Stale: the arena or the rules have changed since this was played, {}.", ui::ago(kept.made));
            ui::tinted_note(ui, words, theme::ui().amber);
        }
        Some(kept)
    }

    fn studies(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
        let titled = |kept: &Rc<SavedStudy>| Some((kept.study.title()?, kept.clone()));
        let all: Vec<_> = cx.runs.studies(arena).iter().filter_map(titled).collect();
        if all.is_empty() {
            return;
        }
        ui::sheet(ui, "Skills, styles, matchups and sweeps", |ui| {
            for (text, kept) in &all {
                let stale = if cx.runs.is_study_stale(cx.project, arena, kept) { "stale · " } else { "" };
                let row = ui::Row { text, aside: &format!("{stale}{}", ui::ago(kept.made)), ..Default::default() };
                if ui.push_id(kept.id, |ui| row.show(ui)).inner.clicked() {
                    (self.chosen_study, self.page) = (Some(kept.id), page_of(&kept.study));
                }
            }
        });
    }

    pub(super) fn runs(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
        ui::sheet(ui, "Saved runs", |ui| {
            let runs = cx.runs.of(arena).to_vec();
            if runs.is_empty() {
                ui::note(ui, "There are none yet. Each run is kept here, with the arena as it was.");
            }
            for kept in runs {
                let stale = cx.runs.is_run_stale(cx.project, arena, &kept.run);
                let aside = &format!(
                    "{}{} · {}",
                    if stale { "stale · " } else { "" },
                    words::count(kept.summary.matches as usize, "match", "matches"),
                    ui::ago(kept.made)
                );
                let row = ui::Row {
                    text: &kept.summary.verdict,
                    bullet: ui::Bullet::Dot(standing::colour(kept.summary.fairness)),
                    aside,
                    selected: self.shown.as_ref().is_some_and(|shown| shown.id == kept.id),
                    ..Default::default()
                };
                if ui.push_id(kept.id, |ui| row.show(ui)).inner.clicked() {
                    (self.chosen, self.page, self.findings.comparison) = (Some(kept.id), Page::Overview, None);
                }
            }
        });
        self.studies(ui, cx, arena);
    }
}
