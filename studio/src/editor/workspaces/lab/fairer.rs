//! What *Find a fairer layout* offers.

use super::{Lab, charts, overview::Overview};
use crate::editor::actions::ProjectAction;
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::standing;
use crate::editor::services::lab_job::Experiment;
use crate::ui::{self, theme};
use arena_content::records::{Arena, Team};
use arena_content::{Edit, Plan, Ref, Transaction, words};
use arena_player::render::Viewport;
use arena_runtime::lab::{Mark, Mend};
use egui::{Label, Painter, Rect, RichText, Stroke, Ui};

fn draw(painter: &Painter, viewport: Viewport, mark: &Mark) {
    let screen = |at: arena_content::units::Point| viewport.to_screen(at.vec2());
    let cell = |at, colour| {
        _ = painter.rect_filled(
            Rect::from_center_size(screen(at), egui::Vec2::splat(viewport.zoom.max(3.0))),
            0,
            colour,
        )
    };
    let was = |at| _ = painter.circle_stroke(screen(at), 4.0, Stroke::new(2.0, theme::DARK.amber));
    let is = |at| _ = painter.circle_filled(screen(at), 5.0, theme::DARK.green);
    match *mark {
        Mark::Moved { from, to } => {
            painter.extend(egui::Shape::dashed_line(
                &[screen(from), screen(to)],
                Stroke::new(1.5, theme::DARK.text),
                4.0,
                3.0,
            ));
            was(from);
            is(to);
        }
        Mark::Added { at } => is(at),
        Mark::Removed { at } => was(at),
        Mark::Filled { at } => cell(at, theme::DARK.green),
        Mark::Cleared { at } => cell(at, theme::DARK.amber),
        _ => {}
    }
}

/// The other arenas that have a marker or a cell that it changes.
fn also_changed<'p>(plan: &Plan<'p>, transaction: &Transaction) -> Vec<&'p str> {
    let changes = |other: Plan| {
        let is_its = |edit: &Edit| {
            let is_new = matches!(edit, Edit::Put { id, .. } if plan.project.entry(*id).is_none());
            is_new || matches!(edit, Edit::Paint { .. }) || other.index_of(Ref::new(edit.record())).is_some()
        };
        transaction.edits.iter().any(is_its)
    };
    let others = plan.project.on_map::<Arena>(plan.arena.map).filter(|(id, _)| *id != plan.id);
    others
        .filter(|(id, _)| Plan::new(plan.project, *id).is_ok_and(changes))
        .map(|(_, other)| other.name.as_str())
        .collect()
}

impl Lab {
    pub(super) fn offers(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>, teams: &[Team]) {
        let (Ok(plan), Some(offers)) = (Plan::new(cx.project, arena), &self.findings.mends) else { return };
        if offers.is_empty() {
            let words =
                "No small change to what is unlocked was confirmed to help. The Tune page can change numbers instead.";
            return ui::sheet(ui, "No fairer layout was found", |ui| ui::note(ui, words));
        }
        let discarded = ui::sheet(ui, "Fairer layouts", |ui| {
            ui.columns(offers.len().max(2), |columns| {
                for ((number, offer), ui) in (1..).zip(offers).zip(columns) {
                    let width = ui.available_width() - 12.0;
                    ui.push_id(number, |ui| {
                        ui::column(ui, width, |ui| show(ui, cx, &mut self.overview, (&plan, teams), (number, offer)))
                    });
                }
            });
            ui::note(
                ui,
                "Green is new, and amber is how it was. Each was confirmed on seeds that had no part in choosing it.",
            );
            ui.button("Discard").clicked()
        });
        self.findings.mends.take_if(|_| discarded);
    }
}

fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    overview: &mut Overview,
    (plan, teams): (&Plan, &[Team]),
    (number, offer): (u32, &Mend),
) {
    if let Some((painter, viewport)) = overview.map(ui, cx, plan.id, &format!("Change {number}"), 170.0) {
        offer.marks.iter().for_each(|mark| draw(&painter, viewport, mark));
    }
    ui.add(Label::new(RichText::new(format!("{}.", offer.sentence)).font(theme::strong(13.5))).wrap());
    ui.add(Label::new(RichText::new(&offer.after.verdict).color(standing::colour(offer.after.fairness))).wrap());
    let apply = ui.add_enabled_ui(offer.is_allowed(plan), |ui| ui::primary(ui, "Apply")).inner;
    if apply
        .on_disabled_hover_text("It changes something that is now locked")
        .accessible_name(format!("Apply change {number}"))
        .clicked()
    {
        let judge = ProjectAction::StartLab(plan.id, Box::new(Experiment::until_sure()));
        cx.ask(ProjectAction::All(vec![ProjectAction::Commit(offer.transaction.clone()), judge]));
    }
    charts::wins(ui, teams, &offer.after);
    let others = also_changed(plan, &offer.transaction);
    if !others.is_empty() {
        ui::note(ui, format!("It changes {} too.", words::list(&others, "and")));
    }
}
