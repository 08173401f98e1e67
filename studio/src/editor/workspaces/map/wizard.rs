//! Five steps from a map to an arena. Each answer is saved as it is given, and the whole run is one step to undo.

use super::tools::Toolbox;
use super::{checklist, inspector, mode_list};
use crate::editor::actions::{ProjectAction, Tool};
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::form::{Form, Only};
use crate::ui::{self, Scrolling, theme};
use arena_content::checklist::{Fix, Level};
use arena_content::import::Report;
use arena_content::records::{Arena, Map, Mode};
use arena_content::{Plan, Ref, Transaction};
use egui::{Frame, Margin, Panel, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Step {
    Mode,
    Questions,
    Place,
    Check,
    Prizes,
}

const STEPS: [(Step, &str); 5] = [
    (Step::Mode, "What will people play here?"),
    (Step::Questions, "How does a match go?"),
    (Step::Place, "Place what it needs"),
    (Step::Check, "Complete the checklist"),
    (Step::Prizes, "Set the prizes"),
];

const WINNING: &[&str] = &["win", "rounds"];
const NARROWEST_COLUMN: f32 = 290.0;
const GUTTER: f32 = 16.0;

pub struct Wizard {
    pub map: Ref<Map>,
    pub arena: Option<Ref<Arena>>,
    pub imported: Option<Report>,
    step: Step,
    /// Taken after the step is drawn, so that text being typed in it is saved first.
    next: Option<Step>,
    /// The answers given for modes that were then swapped for another.
    set_aside: HashMap<Ref<Mode>, Arena>,
    reveal: Option<String>,
    /// What is typed above the modes.
    search: String,
}

impl Wizard {
    pub fn new(map: Ref<Map>) -> Wizard {
        Wizard {
            map,
            arena: None,
            imported: None,
            step: Step::Mode,
            next: None,
            set_aside: HashMap::new(),
            reveal: None,
            search: String::new(),
        }
    }

    /// Its questions have no use for the map, and need the room.
    pub fn fills_the_window(&self) -> bool {
        self.step == Step::Questions
    }

    pub fn reveal(&mut self, field: String) {
        (self.step, self.reveal) = (Step::Questions, Some(field));
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (index, has_arena) = (self.step as usize, cx.selection.arena.is_some());
        let frame = Frame::new().inner_margin(Margin { top: 10, ..Margin::ZERO });
        Panel::bottom("wizard buttons").show_separator_line(false).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.button("Cancel").on_hover_text("Takes back everything done in this wizard").clicked() {
                    cx.ask(ProjectAction::EndWizard { keep: false });
                }
                if index > 0 && ui.button("Back").clicked() {
                    self.next = Some(STEPS[index - 1].0);
                }
                ui::from_right(ui, |ui| {
                    let following = STEPS.get(index + 1).map(|(step, _)| *step);
                    if !has_arena {
                        return;
                    }
                    if following.is_some() && ui::primary(ui, "Next").clicked() {
                        self.next = following;
                    }
                    if (if following.is_some() { ui.button("Save arena") } else { ui::primary(ui, "Save arena") })
                        .clicked()
                    {
                        cx.ask(ProjectAction::EndWizard { keep: true });
                    }
                });
            });
        });
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, plan: Option<&Plan>, tools: &mut Toolbox) {
        // An undo can take the arena away, or bring back one that was set aside.
        self.arena = cx.selection.arena;
        if plan.is_none() {
            self.step = Step::Mode;
        }
        self.progress(ui, plan.is_some());
        ui::title(ui, STEPS[self.step as usize].1);
        let page = ScrollArea::vertical().id_salt(self.step).auto_shrink(false);
        match (self.step, plan) {
            (Step::Mode, _) | (_, None) => page.page(ui, |ui| self.modes(ui, cx, plan)),
            (Step::Questions, Some(plan)) => questions(ui, cx, plan, tools, self.reveal.take()),
            (Step::Place, Some(plan)) => page.page(ui, |ui| placing(ui, cx, plan, tools)),
            (Step::Check, Some(plan)) => page.page(ui, |ui| {
                ui::note(ui, "Red rows must be done before it can be played. Amber rows are only advice.");
                checklist::show(ui, cx, plan.id, tools);
            }),
            (Step::Prizes, Some(plan)) => page.page(ui, |ui| inspector::prizes(ui, cx, plan)),
        }
        if let Some(next) = self.next.take() {
            self.step = next;
            tools.tool = if next == Step::Place { Tool::PlaceMissing } else { Tool::Select };
            cx.ask(ProjectAction::SelectMarker(None));
        }
    }

    fn progress(&mut self, ui: &mut Ui, can_jump: bool) {
        let width = (ui.available_width() - 24.0) / STEPS.len() as f32;
        ui.spacing_mut().interact_size.y = 12.0;
        ui.horizontal(|ui| {
            for (step, name) in STEPS {
                let (rect, bar) = ui.allocate_exact_size(vec2(width, 12.0), Sense::click());
                bar.widget_info(|| WidgetInfo::labeled(Role::Button, can_jump, format!("Step {}", step as usize + 1)));
                ui.painter().rect_filled(
                    rect.shrink2(vec2(0.0, 4.0)),
                    2,
                    if step <= self.step { theme::ui().accent } else { theme::ui().border },
                );
                ui::focus_ring(ui, &bar, theme::ui().text);
                self.next = self.next.or((bar.on_hover_text(name).clicked() && can_jump).then_some(step));
            }
        });
        ui.spacing_mut().interact_size.y = theme::ROW;
        ui::note(ui, format!("Step {} of {}", self.step as usize + 1, STEPS.len()));
    }

    fn modes(&mut self, ui: &mut Ui, cx: &mut PanelContext, plan: Option<&Plan>) {
        let project = cx.project;
        if let Some(report) = &self.imported {
            ui::note(ui, format!("Imported {}: {report}", report.map));
            report.warnings.iter().for_each(|warning| ui::tinted_note(ui, warning, theme::ui().amber));
        }
        let chosen = plan.map(|plan| plan.arena.mode);
        if let Some(id) = mode_list::show(ui, project, chosen, &mut self.search) {
            self.next = Some(Step::Questions);
            if chosen != Some(id) {
                self.choose(cx, plan, id);
            }
        }
    }

    fn choose(&mut self, cx: &mut PanelContext, plan: Option<&Plan>, mode: Ref<Mode>) {
        let arena = self.set_aside.remove(&mode).unwrap_or_else(|| Arena::new(cx.project, self.map, mode));
        let (id, mut transaction) = (Ref::random(), Transaction::new(format!("Add {}", arena.name)));
        if let Some(plan) = plan {
            self.set_aside.insert(plan.arena.mode, plan.arena.clone());
            transaction = transaction.remove(plan.id.id);
        }
        self.arena = Some(id);
        cx.ask(ProjectAction::add(transaction.put(id, &arena), id.id));
    }
}

/// Side by side, so that none is out of sight.
fn questions(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan, tools: &mut Toolbox, reveal: Option<String>) {
    ui::note(ui, "These answers already work. Change any you like, now or later.");
    let elsewhere = [WINNING, ["gear", "kit", "classes", "rules", "mechanics", "bots"].as_slice()].concat();
    let topics = [
        Only::These(WINNING),
        Only::Except(&elsewhere),
        Only::These(&["gear", "kit", "classes", "rules", "bots"]),
        Only::These(&["mechanics"]),
    ];
    let count = if ui.available_width() >= topics.len() as f32 * NARROWEST_COLUMN { topics.len() } else { 2 };
    let (width, height) = ((ui.available_width() + GUTTER) / count as f32 - GUTTER, ui.available_height());
    ui.horizontal_top(|ui| {
        ui.set_height(height);
        let usual = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, GUTTER);
        for (column, topics) in topics.chunks(topics.len() / count).enumerate() {
            ui::tall_column(ui, width, |ui| {
                ui.spacing_mut().item_spacing.x = usual;
                ScrollArea::vertical().id_salt(("questions", column)).auto_shrink(false).page(ui, |ui| {
                    if column == 0 {
                        about_winning(ui, cx, plan, tools);
                    }
                    for (place, topic) in topics.iter().enumerate() {
                        let mut form = Form::settings(plan).only(Only::Asked);
                        (form.among, form.reveal) = (*topic, reveal.clone());
                        cx.commit(ui.push_id(place, |ui| form.show(ui)).inner);
                    }
                })
            });
        }
    });
}

fn about_winning(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan, tools: &mut Toolbox) {
    inspector::record_fields(ui, cx, plan.id.id, Only::These(&["name"]));
    let place = Some(arena_content::checklist::Place::Setting("win".to_owned()));
    for (index, row) in cx.checklist(plan.id).rows.iter().enumerate().filter(|(_, row)| row.place == place) {
        ui.push_id(index, |ui| checklist::row(ui, cx, row, tools));
    }
    inspector::answers(ui, cx, plan, Only::Asked);
}

fn placing(ui: &mut Ui, cx: &mut PanelContext, plan: &Plan, tools: &mut Toolbox) {
    let checklist = cx.checklist(plan.id);
    let wants_a_marker =
        |fixes: &[Fix]| fixes.iter().any(|fix| matches!(fix, Fix::Add { .. } | Fix::Supply { .. } | Fix::Draw(_)));
    if checklist.at(Level::Red).any(|row| wants_a_marker(&row.fixes)) {
        ui::note(ui, "Click the map to place each of these in turn, or have them all placed for you.");
        checklist::place_for_me(ui, cx, plan.id, tools);
    } else {
        ui::tinted_note(
            ui,
            "Everything that it needs is on the map. Drag a marker to move it, or add more from the list on the left.",
            theme::ui().green,
        );
    }
    for (index, finding) in checklist.rows.iter().enumerate().filter(|(_, row)| wants_a_marker(&row.fixes)) {
        ui.push_id(index, |ui| checklist::row(ui, cx, finding, tools));
    }
    ui::section(ui, "On the map");
    plan.mode.needs.iter().for_each(|need| _ = ui.label(format!("{}: {}", need.name, plan.meeting(need, None))));
    for kind in plan.marker_types.iter().filter(|kind| super::palette::is_the_modes(kind)) {
        ui.label(format!("{}: {}", kind.label, plan.live(kind.name).count()));
        ui::note(ui, kind.help());
    }
}
