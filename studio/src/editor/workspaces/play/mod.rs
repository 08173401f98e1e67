//! The Play workspace: a match of the selected arena.

mod controls;
mod hosting;
mod match_screen;
mod plans;
mod playtest;
mod slot_form;

use crate::editor::panels::context::PanelContext;
use crate::editor::panels::{arena_picker, findings, trace};
use crate::editor::services::checklists;
use crate::editor::services::hosting::Hosting;
use crate::editor::services::pending::{ByAddress, Pending};
use crate::ui::{self, Scrolling, theme};
use arena_content::Project;
use arena_content::records::Arena;
use arena_content::{Ref, Result};
use arena_player::scene::MatchRenderer;
use arena_runtime::Setup;
use egui::{CentralPanel, Panel, ScrollArea, Ui};
use playtest::Playtest;
use slot_form::SlotForm;
use std::sync::Arc;

/// What the author does in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Participation {
    Watch,
    Play,
}

pub struct Play {
    /// The project and the arena that a match was last started for, and that match or why there is none.
    current: Option<(ByAddress<Project>, Ref<Arena>, Result<Playtest>)>,
    /// A match on a large map is set up on another thread. The number counts the restarts.
    starting: Pending<(ByAddress<Project>, Ref<Arena>, u32), Result<Playtest>>,
    restarts: u32,
    seed: u64,
    speed: u32,
    paused: bool,
    /// Whether what the triggers do is shown beside the match.
    shows_triggers: bool,
    participation: Participation,
    slot_form: SlotForm,
    renderer: MatchRenderer,
    pub hosting: Option<Hosting>,
}

impl Default for Play {
    fn default() -> Play {
        let (slot_form, renderer) = Default::default();
        Play {
            current: None,
            starting: Pending::default(),
            restarts: 0,
            seed: 1,
            speed: 1,
            paused: false,
            shows_triggers: false,
            participation: Participation::Watch,
            slot_form,
            renderer,
            hosting: None,
        }
    }
}

impl Play {
    pub fn is_playing(&self) -> bool {
        self.current.is_some()
    }

    /// The next frame starts a match of the arena as it is now.
    pub fn restart(&mut self) {
        (self.current, self.paused, self.restarts) = (None, false, self.restarts.wrapping_add(1));
    }

    /// `None` while it is still being set up.
    fn start(&mut self, ui: &Ui, project: &Arc<Project>, arena: Ref<Arena>) -> Option<Result<Playtest>> {
        let (setup, entrant) = match self.participation {
            Participation::Watch => (Setup::bots_only(self.seed), None),
            Participation::Play => {
                (Setup::new(self.seed, self.slot_form.bots()), Some(self.slot_form.entrant(project)))
            }
        };
        let (question, content) = ((ByAddress(project.clone()), arena, self.restarts), project.clone());
        let job = move || Playtest::start(&content, arena, setup, entrant);
        if checklists::is_small(project, arena) {
            return Some(job());
        }
        self.starting.ask(ui.ctx(), question, |_| job);
        self.starting.take()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let backdrop = CentralPanel::default().frame(theme::backdrop());
        let Some(arena) = cx.selection.arena else {
            backdrop.show(ui, |ui| {
                notice(ui, cx, "There is nothing to play yet", |ui, _| {
                    ui::note(ui, "Choose an arena, or add a mode to a map in the Map workspace.")
                })
            });
            return;
        };
        // One that could not start is tried again once the project has changed.
        let stands = |(of, id, started): &(ByAddress<Project>, _, Result<_>)| {
            *id == arena && (started.is_ok() || Arc::ptr_eq(&of.0, cx.project))
        };
        if self.current.as_ref().is_some_and(|current| !stands(current)) {
            self.restart();
        }
        let current = self
            .current
            .take()
            .or_else(|| Some((ByAddress(cx.project.clone()), arena, self.start(ui, cx.project, arena)?)));
        let Some((of, _, mut started)) = current else {
            backdrop.show(ui, |ui| notice(ui, cx, "Starting the match…", |_, _| {}));
            return;
        };
        let mut next = None;
        match &mut started {
            Ok(playtest) => {
                if playtest.scene.controller.is_none() {
                    Panel::right("match").resizable(false).exact_size(310.0).frame(theme::panel()).show(ui, |ui| {
                        ScrollArea::vertical().auto_shrink(false).page(ui, |ui| next = self.controls(ui, cx, playtest));
                    });
                }
                if self.shows_triggers && playtest.game.current().trigger_counts().next().is_some() {
                    Panel::left("trace").resizable(false).exact_size(280.0).frame(theme::panel()).show(ui, |ui| {
                        let game = &playtest.game;
                        ScrollArea::vertical().page(ui, |ui| trace::show(ui, game, &game.trigger_report(), false));
                    });
                }
                backdrop.show(ui, |ui| next = self.match_screen(ui, cx, playtest).or(next));
            }
            Err(error) => {
                self.participation = Participation::Watch;
                backdrop.show(ui, |ui| {
                    notice(ui, cx, "This arena is not ready to play", |ui, cx| match cx.checklist(arena).ready() {
                        true => ui::tinted_note(ui, ui::sentence(error), theme::ui().red),
                        false => findings::red_rows(ui, cx, arena),
                    });
                });
            }
        }
        self.current = Some((of, arena, started));
        if let Some(participation) = next {
            self.participation = participation;
            self.restart();
            ui.ctx().request_repaint();
        }
    }
}

fn notice(ui: &mut Ui, cx: &mut PanelContext, title: &str, add: impl FnOnce(&mut Ui, &mut PanelContext)) {
    ui.add_space(ui.available_height() * 0.3);
    ui::centred(ui, 420.0, |ui| {
        ui::title(ui, title);
        add(ui, cx);
        arena_picker::show(ui, cx);
    });
}
