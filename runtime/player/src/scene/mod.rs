//! One match as it comes in, from a playtest, a replay or a server.

mod renderer;
mod settings;

pub use renderer::MatchRenderer;

use crate::hud::{Feed, Hud, Recap};
use crate::input::PlayerController;
use crate::render::{Aftermath, Fog, Interpolator, Trails};
use crate::ui::Skin;
use arena_content::grid::{Grid, Ground, Terrain};
use arena_content::mechanics::{CueEffect, plain};
use arena_content::records::{HudTheme, Map};
use arena_content::{Plan, Project, Ref, Vec2, Wording, limits};
use arena_runtime::view::Happening;
use arena_runtime::{Ticks, View};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Scene {
    /// The content that its views name.
    pub project: Arc<Project>,
    pub interpolator: Interpolator,
    /// The viewer's controls, if they are playing.
    pub controller: Option<PlayerController>,
    pub skin: Skin,
    pub wording: Wording,
    /// With none, the arena has ground of its own, and `ground` has only its size.
    pub(crate) map: Option<Ref<Map>>,
    pub(crate) ground: Arc<Ground>,
    pub(crate) decor: Vec<(Vec2, plain::Ornament)>,
    pub(crate) trails: Option<Trails>,
    pub(crate) fog: Fog,
    aftermath: Aftermath,
    feed: Feed,
    recap: Recap,
    /// By the kind of event.
    effects: HashMap<&'static str, CueEffect>,
    /// Sounds that have yet to be played, and where each is.
    pub(crate) heard: Vec<(String, Option<Vec2>)>,
    /// Whether the camera has yet to take in this arena.
    pub(crate) fresh: bool,
}

impl Scene {
    pub fn new(project: Arc<Project>, view: View, controller: Option<PlayerController>) -> Scene {
        let map = view.map.as_ref().and_then(|name| project.named(name).ok());
        let [width, height] = view.size.to_array().map(|side| (side as u32).clamp(1, limits::MAP_SIDE));
        let ground = map
            .and_then(|map| project.ground(map).cloned())
            .unwrap_or_else(|| Arc::new(Ground::new(Grid::from_fn(width, height, |_| Terrain::Floor))));
        let skin = Skin::new(
            view.hud.as_ref().and_then(|name| project.get(project.named(name).ok()?)).unwrap_or(&HudTheme::default()),
        );
        let plan =
            project.named(&view.arena).and_then(|arena| Plan::new(&project, arena)).ok().filter(|_| map.is_some());
        let decor = plan
            .iter()
            .flat_map(|plan| plan.live(plain::DECOR))
            .map(|placed| (placed.marker.at.vec2(), placed.marker.settings()))
            .collect();
        let trails = plan.as_ref().and_then(Trails::of);
        drop(plan);
        Scene {
            decor,
            trails,
            effects: project.catalog().cues().filter_map(|cue| Some((cue.name, cue.effect()?))).collect(),
            wording: Wording::of(&project),
            interpolator: Interpolator::new(view),
            project,
            controller,
            skin,
            map,
            ground,
            fog: Fog::default(),
            aftermath: Aftermath::default(),
            feed: Feed::default(),
            recap: Recap::default(),
            heard: Vec::new(),
            fresh: true,
        }
    }

    pub fn add_events(&mut self, happenings: &[Happening], tick: Ticks) {
        for happening in happenings {
            let style = self.effects.get(happening.kind.as_str()).copied();
            self.interpolator.animate(happening, tick);
            self.aftermath.add(happening, style, tick, &self.interpolator);
            self.feed.add(happening, tick);
            if let Some(own) = &self.interpolator.view.own {
                self.recap.add(happening, own.player, tick);
            }
            self.heard.extend(happening.sound.clone().map(|sound| (sound, happening.at)));
        }
    }

    /// A view of another arena, as when a finale takes over, starts the picture afresh.
    pub fn add_view(&mut self, view: View) {
        if view.arena == self.interpolator.view.arena {
            self.aftermath.expire(view.tick);
            self.feed.expire(view.tick);
            return self.interpolator.push(view);
        }
        self.controller.iter_mut().for_each(PlayerController::reset);
        *self = Scene {
            heard: std::mem::take(&mut self.heard),
            ..Scene::new(self.project.clone(), view, self.controller.take())
        };
    }

    /// Goes to another moment, and forgets what had just happened.
    pub fn jump_to(&mut self, view: View) {
        self.add_view(view.clone());
        self.interpolator = Interpolator::new(view);
        (self.aftermath, self.feed, self.recap) = Default::default();
    }

    pub fn grid(&self) -> &Arc<Grid> {
        self.ground.grid()
    }

    pub fn hud(&self, screen: egui::Rect) -> Hud<'_> {
        let Scene { skin, wording, interpolator, feed, recap, .. } = self;
        Hud { screen, skin, wording, interpolator, feed, recap }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_runtime::Mechanics;

    #[test]
    fn a_cue_chooses_the_effect_for_its_events() {
        let project = Arc::new(Project::empty(Mechanics::standard().catalog()));
        let scene = Scene::new(project, View::default(), None);
        // The name is the one in released replays.
        assert_eq!(scene.effects.get("floor-glass-broken"), Some(&CueEffect::Shatter));
        assert_eq!(scene.effects.get("kill"), None);
    }
}
