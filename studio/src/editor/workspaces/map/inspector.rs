//! The tabs on the right.

use super::checklist;
use super::tools::Toolbox;
use crate::editor::actions::{MapCommand, ProjectAction};
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::form::{Form, Only};
use crate::ui::{self, Scrolling, theme};
use arena_content::records::{Map, Question};
use arena_content::{Id, Plan, Ref, Transaction, path, words};
use egui::{ScrollArea, Ui};
use tap::Tap;

const PRIZES: &[&str] = &["prizes"];
const RULES: &[&str] = &["gear", "kit", "classes", "match_gold", "rules", "levels"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Checklist,
    Settings,
    Rules,
    Prizes,
}

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    reveal: Option<String>,
}

impl Inspector {
    pub fn reveal(&mut self, field: String) {
        let within = |keys: &[&str]| keys.iter().any(|key| path::strip(&field, key).is_some());
        self.tab = if within(PRIZES) {
            Tab::Prizes
        } else if within(RULES) {
            Tab::Rules
        } else {
            Tab::Settings
        };
        self.reveal = Some(field);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, plan: Option<&Plan>, tools: &mut Toolbox) {
        let Some(arena) = cx.selection.arena else {
            return cx
                .selection
                .map
                .into_iter()
                .for_each(|map| ScrollArea::vertical().page(ui, |ui| map_settings(ui, cx, map)));
        };
        // The tab changes after the form is drawn, so that text being typed in it is saved first.
        let shown = self.tab;
        ui.horizontal(|ui| {
            for (tab, name) in [
                (Tab::Checklist, "Checklist"),
                (Tab::Settings, "Settings"),
                (Tab::Rules, "Match rules"),
                (Tab::Prizes, "Prizes"),
            ] {
                self.tab = if ui::tab(ui, name, shown == tab).clicked() { tab } else { self.tab };
            }
        });
        ui.add_space(4.0);
        ScrollArea::vertical().id_salt((shown, arena)).auto_shrink(false).page(ui, |ui| match (shown, plan) {
            (Tab::Checklist, _) | (_, None) => {
                checklist::show(ui, cx, arena, tools);
                if cx.checklist(arena).ready() && plan.is_some_and(|plan| !plan.is_open_ended()) {
                    ui::section(ui, "Fairness");
                    crate::editor::panels::standing::line(ui, cx, arena);
                }
            }
            (Tab::Settings, Some(plan)) => {
                record_fields(ui, cx, arena.id, Only::These(&["name"]));
                answers(ui, cx, plan, Only::All);
                settings(ui, cx, plan, Only::Except(&[PRIZES, RULES].concat()), self.reveal.take());
                ui.separator();
                record_fields(ui, cx, arena.id, Only::Except(&["name"]));
                duplicate_button(ui, cx, "Duplicate this arena", arena.id);
                delete_button(ui, cx, "Delete this arena", arena.id);
            }
            (Tab::Rules, Some(plan)) => match_rules(ui, cx, plan, self.reveal.take()),
            (Tab::Prizes, Some(plan)) => prizes(ui, cx, plan),
        });
    }
}

pub(super) fn settings(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan, only: Only, reveal: Option<String>) {
    let mut form = Form::settings(plan).only(only);
    form.reveal = reveal;
    cx.commit(form.show(ui));
}

/// The mode's own questions.
pub(super) fn answers(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan, only: Only) {
    let questions = &plan.mode.questions;
    let values = [&plan.settings.answers[..], &[]].map(|given| {
        questions.iter().enumerate().map(|(place, asked)| (place.to_string(), asked.answer(given))).collect()
    });
    cx.commit(Form::answers(plan, &Question::shape(questions), &values).only(only).show(ui));
}

fn match_rules(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan, reveal: Option<String>) {
    ui::note(
        ui,
        "What people fight with, and what they may bring. Nothing is lost in a match, and only the prizes leave it.",
    );
    settings(ui, cx, plan, Only::These(RULES), reveal);
    let in_use = plan
        .settings
        .kits()
        .into_iter()
        .map(|kit| kit.id)
        .chain(plan.settings.rules.filter(|_| plan.rules().is_some()).map(|rules| rules.id));
    for entry in in_use.filter_map(|id| plan.project.entry(id)) {
        if ui::link(ui, &format!("Open {}", entry.described())).clicked() {
            cx.ask(ProjectAction::GoTo(entry.id));
        }
    }
}

pub(super) fn prizes(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan) {
    ui::note(ui, "What people take away from a match. Nothing is paid if a bot took part.");
    settings(ui, cx, plan, Only::These(PRIZES), None);
}

pub(super) fn record_fields(ui: &mut Ui, cx: &mut PanelContext, id: Id, only: Only) {
    let project = cx.project;
    cx.commit(project.entry(id).and_then(|entry| Form::record(project, entry).only(only).show(ui)));
}

pub(super) fn duplicate_button(ui: &mut Ui, cx: &mut PanelContext, label: &str, id: Id) {
    let project = cx.project;
    if let Some(entry) = project.entry(id).filter(|_| ui.button(label).clicked()) {
        let (copy, transaction) = project.duplicate(entry);
        cx.ask(ProjectAction::add(transaction, copy));
    }
}

fn delete_button(ui: &mut Ui, cx: &mut PanelContext, label: &str, id: Id) {
    ui.add_space(8.0);
    if ui.button(egui::RichText::new(label).color(theme::ui().red)).clicked() {
        cx.ask(ProjectAction::Delete(id));
    }
}

fn map_settings(ui: &mut Ui, cx: &mut PanelContext, id: Ref<Map>) {
    let Some((map, ground)) = cx.project.get(id).zip(cx.project.ground(id)) else { return };
    ui::title(ui, &map.name);
    let connected = ground.largest_region().map_or(0, |region| ground.region_size(region));
    ui::note(
        ui,
        format!(
            "{} × {} cells. Its largest open area has {}.",
            map.width,
            map.height,
            words::count(connected, "cell", "cells")
        ),
    );
    record_fields(ui, cx, id.id, Only::All);
    if ui.button("Resize…").clicked() {
        cx.ask(MapCommand::Resize);
    }
    if let Some(link) = &map.link {
        ui::note(ui, format!("It is linked to {}. Saving that replaces the art and the walls here.", link.file));
        if ui.button("Unlink the file").clicked() {
            cx.commit(Some(
                Transaction::new(format!("Unlink {}", map.name)).put(id, &map.clone().tap_mut(|map| map.link = None)),
            ));
        }
    }
    ui.add_space(8.0);
    ui::note(ui, "Paint walls with the Paint tool. A mode turns this map into an arena that can be played.");
    if ui::primary(ui, "Add a mode to this map").clicked() {
        cx.ask(ProjectAction::StartWizard(id));
    }
    duplicate_button(ui, cx, "Duplicate this map", id.id);
    delete_button(ui, cx, "Delete this map", id.id);
}
