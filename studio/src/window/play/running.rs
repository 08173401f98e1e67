//! A match being played against the wall clock.

use crate::render::hud::Skin;
use crate::render::{Fog, Pilot, Stage};
use arena_content::records::{Arena, HudTheme};
use arena_content::{Project, Ref, Result, Vec2};
use arena_runtime::world::PlayerId;
use arena_runtime::{
    Command, Compiled, Entrant, Match, MatchResult, Mechanics, PersonId, Setup, TICKS_PER_SECOND, Viewer,
};
use std::sync::Arc;

/// However long a frame took, no more ticks than this are played for it, so that the window stays live.
const MOST_TICKS_A_FRAME: f32 = 256.0;
const AUTHOR: PersonId = PersonId(0);

pub struct Running {
    /// The project as it was at the start.
    pub project: Arc<Project>,
    pub game: Match,
    pub stage: Stage,
    pub skin: Skin,
    pub fog: Fog,
    /// Whether a finale has taken over, or handed back, since this was last cleared.
    pub scene_changed: bool,
    pub result: Option<MatchResult>,
    /// The author's controls, if they have taken a slot.
    pub pilot: Option<Pilot>,
    /// The bot that an author who only watches is following.
    pub following: Option<PlayerId>,
    /// Sounds that have yet to be played, and where each is.
    pub heard: Vec<(String, Option<Vec2>)>,
}

impl Running {
    pub fn start(project: &Arc<Project>, arena: Ref<Arena>, setup: Setup, entrant: Option<Entrant>) -> Result<Running> {
        let game = Match::new(Compiled::new(project, arena, &Mechanics::standard())?, setup)?;
        let skin =
            Skin::new(game.arena().settings.hud.and_then(|hud| project.get(hud)).unwrap_or(&HudTheme::default()));
        let pilot = entrant.map(|entrant| {
            let mut pilot = Pilot::default();
            pilot.send(Command::Join(Box::new(entrant)));
            pilot
        });
        let stage = Stage::new(game.view(Viewer::Everything));
        let mut running = Running {
            project: project.clone(),
            stage,
            game,
            skin,
            fog: Fog::default(),
            scene_changed: false,
            result: None,
            pilot,
            following: None,
            heard: Vec::new(),
        };
        running.step(1);
        Ok(running)
    }

    fn viewer(&self) -> Viewer {
        if self.pilot.is_some() {
            Viewer::Person(AUTHOR)
        } else {
            self.following.map_or(Viewer::Everything, Viewer::Over)
        }
    }

    pub fn follow(&mut self, player: Option<PlayerId>) {
        self.following = player;
        self.stage.view = self.game.view(self.viewer());
    }

    pub fn play_for(&mut self, seconds: f32) {
        let due = self.stage.blend + (seconds * TICKS_PER_SECOND as f32).min(MOST_TICKS_A_FRAME);
        self.step(due as u32);
        self.stage.blend = if self.result.is_some() { 1.0 } else { due.fract() };
    }

    pub fn step(&mut self, ticks: u32) {
        for left in (0..ticks).rev() {
            let before = self.game.current().arena().id;
            self.game.step(self.pilot.as_mut().map(|pilot| (AUTHOR, pilot.take_input())).as_slice());
            if self.game.current().arena().id != before {
                (self.scene_changed, self.following) = (true, None);
                self.pilot.iter_mut().for_each(Pilot::start_afresh);
                self.stage = Stage::new(self.game.view(self.viewer()));
            }
            let (tick, viewer) = (self.game.world().tick(), self.viewer());
            for happening in self.game.happenings(viewer) {
                self.stage.hear(&happening, tick);
                self.heard.extend(happening.sound.map(|sound| (sound, happening.at)));
            }
            self.result = self.game.result();
            // Only the last two are drawn between.
            if left < 2 || self.result.is_some() {
                self.stage.show(self.game.view(viewer));
            }
            if self.result.is_some() {
                break;
            }
        }
        self.stage.blend = 1.0;
    }
}
