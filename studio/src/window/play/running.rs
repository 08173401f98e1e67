//! A match being played against the wall clock.

use crate::render::Stage;
use arena_content::records::Arena;
use arena_content::{Project, Ref, Result};
use arena_runtime::{Compiled, Match, MatchResult, Mechanics, Setup, TICKS_PER_SECOND, Viewer};
use std::sync::Arc;

/// However long a frame took, no more ticks than this are played for it, so that the window stays live.
const MOST_TICKS_A_FRAME: f32 = 256.0;

pub struct Running {
    /// The project as it was at the start.
    pub project: Arc<Project>,
    pub game: Match,
    pub stage: Stage,
    pub result: Option<MatchResult>,
}

impl Running {
    pub fn start(project: &Arc<Project>, arena: Ref<Arena>, seed: u64) -> Result<Running> {
        let game = Match::new(Compiled::new(project, arena, &Mechanics::standard())?, Setup::bots_only(seed))?;
        let mut running =
            Running { project: project.clone(), stage: Stage::new(game.view(Viewer::Everything)), game, result: None };
        running.step(1);
        Ok(running)
    }

    pub fn play_for(&mut self, seconds: f32) {
        let due = self.stage.blend + (seconds * TICKS_PER_SECOND as f32).min(MOST_TICKS_A_FRAME);
        self.step(due as u32);
        self.stage.blend = if self.result.is_some() { 1.0 } else { due.fract() };
    }

    pub fn step(&mut self, ticks: u32) {
        for left in (0..ticks).rev() {
            self.game.step(&[]);
            let tick = self.game.world().tick();
            self.game.happenings(Viewer::Everything).iter().for_each(|happening| self.stage.hear(happening, tick));
            self.result = self.game.result();
            // Only the last two are drawn between.
            if left < 2 || self.result.is_some() {
                self.stage.show(self.game.view(Viewer::Everything));
            }
            if self.result.is_some() {
                break;
            }
        }
        self.stage.blend = 1.0;
    }
}
