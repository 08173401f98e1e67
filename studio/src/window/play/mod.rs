//! The Play workspace: a match of the selected arena.

mod controls;
mod field;
mod hosting;
mod running;
mod seat;

pub use controls::{pause_button, speeds};
pub use field::FASTEST_HEARD;
pub use hosting::{Hosting, Party};
pub use running::MOST_TICKS_A_FRAME;

use super::context::Context;
use super::{map, notices};
use crate::look::{self, Scrolling, theme};

use arena_content::records::Arena;
use arena_content::{Ref, Result};
use arena_runtime::Setup;
use egui::{CentralPanel, Panel, ScrollArea, Ui};
use running::Running;
use seat::Seat;

/// What the author does in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    Watch,
    Play,
}

pub struct Play {
    /// The arena that a match was last started for, and that match or why there is none.
    current: Option<(Ref<Arena>, Result<Running>)>,
    seed: u64,
    speed: u32,
    paused: bool,
    turn: Turn,
    seat: Seat,
    theatre: crate::render::Theatre,
    pub hosting: Option<Hosting>,
}

impl Default for Play {
    fn default() -> Play {
        let (seat, theatre) = Default::default();
        Play { current: None, seed: 1, speed: 1, paused: false, turn: Turn::Watch, seat, theatre, hosting: None }
    }
}

impl Play {
    pub fn is_playing(&self) -> bool {
        self.current.is_some()
    }

    /// The next frame starts a match of the arena as it is now.
    pub fn restart(&mut self) {
        (self.current, self.paused) = (None, false);
    }

    fn start(&self, cx: &Context, arena: Ref<Arena>) -> Result<Running> {
        match self.turn {
            Turn::Watch => Running::start(cx.project, arena, Setup::bots_only(self.seed), None),
            Turn::Play => Running::start(
                cx.project,
                arena,
                Setup::new(self.seed, self.seat.bots()),
                Some(self.seat.entrant(cx.project)),
            ),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let backdrop = CentralPanel::default().frame(theme::backdrop());
        let Some(arena) = cx.selection.arena else {
            backdrop.show(ui, |ui| {
                notice(ui, cx, "There is nothing to play yet", |ui, _| {
                    look::note(ui, "Choose an arena, or add a mode to a map in the Map workspace.")
                })
            });
            return;
        };
        if !self.current.as_ref().is_some_and(|(id, running)| *id == arena && running.is_ok()) {
            self.restart();
        }
        let (_, mut started) = self.current.take().unwrap_or_else(|| (arena, self.start(cx, arena)));
        let mut next = None;
        match &mut started {
            Ok(running) => {
                if running.show.pilot.is_none() {
                    Panel::right("match").resizable(false).exact_size(310.0).frame(theme::panel()).show(ui, |ui| {
                        ScrollArea::vertical().auto_shrink(false).page(ui, |ui| next = self.controls(ui, cx, running));
                    });
                }
                backdrop.show(ui, |ui| next = self.field(ui, cx, running).or(next));
            }
            Err(error) => {
                self.turn = Turn::Watch;
                backdrop.show(ui, |ui| {
                    notice(ui, cx, "This arena is not ready to play", |ui, cx| match cx.checklist(arena).ready() {
                        true => look::tinted_note(ui, notices::sentence(error), theme::ui().red),
                        false => map::red_rows(ui, cx, arena),
                    });
                });
            }
        }
        self.current = Some((arena, started));
        if let Some(turn) = next {
            self.turn = turn;
            self.restart();
            ui.ctx().request_repaint();
        }
    }
}

fn notice(ui: &mut Ui, cx: &mut Context, title: &str, add: impl FnOnce(&mut Ui, &mut Context)) {
    ui.add_space(ui.available_height() * 0.3);
    look::centred(ui, 420.0, |ui| {
        look::title(ui, title);
        add(ui, cx);
        super::arena_picker::show(ui, cx);
    });
}
