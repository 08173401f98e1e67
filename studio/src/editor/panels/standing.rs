//! An arena's latest verdict, for places other than the Lab.

use super::context::PanelContext;
use crate::editor::actions::{ProjectAction, Workspace};
use crate::editor::services::lab_job::Experiment;
use crate::editor::services::saved_runs::Standing;
use crate::ui::{self, theme};
use arena_content::Ref;
use arena_content::records::Arena;
use arena_runtime::lab::Verdict;
use egui::{Color32, Label, RichText, Ui};

pub fn colour(verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::Fair => theme::ui().green,
        Verdict::Favoured => theme::ui().amber,
        Verdict::Cooperative => theme::ui().accent,
        Verdict::Undecided | Verdict::Unfinished => theme::ui().weak,
    }
}

fn open_the_lab(cx: &mut PanelContext, arena: Ref<Arena>) {
    cx.ask(ProjectAction::All(vec![ProjectAction::SelectArena(arena), ProjectAction::Switch(Workspace::Lab)]));
}

/// For beside the checklist.
pub fn line(ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
    let now = cx.quiet_run.fingerprint(arena).and_then(|fingerprint| cx.runs.standing(arena, fingerprint));
    let (colour, words) = match now {
        Some(Standing { verdict, sentence, is_stale: false }) => (colour(verdict), sentence),
        _ if cx.quiet_run.is_playing() => (theme::ui().weak, "Bots are playing it, to see if it is fair…".to_owned()),
        Some(Standing { sentence, .. }) => (theme::ui().weak, format!("Stale. {sentence}")),
        None => (theme::ui().weak, "The Lab tells whether it is fair.".to_owned()),
    };
    let button_first = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), theme::ROW * 1.3), button_first, |ui| {
        if ui::icon_button(ui, "flask", "Look into its fairness").clicked() {
            open_the_lab(cx, arena);
            let newest = cx.runs.of(arena).first().cloned();
            if newest.is_none_or(|kept| cx.runs.is_run_stale(cx.project, arena, &kept.run)) {
                cx.ask(ProjectAction::StartLab(arena, Box::new(Experiment::until_sure())));
            }
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui::dot(ui, colour);
            ui.add(Label::new(words).wrap());
        });
    });
}

/// The verdict beside the checklist, if that is up to date.
pub fn current(ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>) {
    let now = cx.quiet_run.fingerprint(arena).and_then(|fingerprint| cx.runs.standing(arena, fingerprint));
    if let Some(Standing { verdict, sentence, is_stale: false }) = now {
        ui.label(RichText::new(sentence).color(colour(verdict)));
    }
}

/// A word or two, for a list of arenas.
pub fn badge(ui: &mut Ui, cx: &mut PanelContext, (arena, name): (Ref<Arena>, &str), standing: Option<Standing>) {
    let Some(Standing { verdict, sentence, is_stale }) = standing else { return drop(ui.weak("No verdict")) };
    let word = match verdict {
        Verdict::Fair => "Fair",
        Verdict::Favoured => "Favours a side",
        Verdict::Cooperative => "Has a clear rate",
        Verdict::Undecided | Verdict::Unfinished => "Undecided",
    };
    let (words, colour) =
        if is_stale { (format!("{word}, but stale"), theme::ui().weak) } else { (word.to_owned(), colour(verdict)) };
    let button = ui.add(egui::Button::new(RichText::new(&words).color(colour)).frame(false));
    if button.on_hover_text(sentence).accessible_name(format!("Verdict on {name}: {words}")).clicked() {
        open_the_lab(cx, arena);
    }
}
