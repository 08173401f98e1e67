//! The downed: how long they last, and getting them up.

use crate::sim::{Effort, PlayerId, World};
use crate::view::{Figure, Graphic, ShapeView};
use crate::{Audience, Compiler, Event, Goal, Mechanic, StateHasher, View, seconds, ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::mechanics::revive::{DOWNED, NAME, REVIVE, REVIVED, ReviveSettings, WAITING};
use serde::Serialize;

/// With more enemies than the first number within the second number of cells, a bot fights before it revives.
const BESET: (u32, f32) = (3, 2.5);
/// How many cells a bot goes to revive someone.
const WORTH_THE_WALK: f32 = 30.0;

#[derive(Clone, Serialize)]
pub(super) struct Revive {
    #[serde(skip)]
    settings: ReviveSettings,
    downed: Vec<(PlayerId, Effort)>,
}

impl Revive {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        Box::new(Revive { settings: compiler.plan.settings.mechanic(NAME), downed: Vec::new() })
    }
}

fn can_revive(world: &World, helper: PlayerId, downed: PlayerId) -> bool {
    world.player(helper).side == world.player(downed).side && world.within_reach(helper, world.body_of(downed).at)
}

impl Mechanic for Revive {
    fn on_event(&mut self, world: &mut World, event: &Event) {
        let Some(fallen) = event.lost_player().filter(|_| [Event::KILL, Event::DEATH].contains(&event.kind)) else {
            return;
        };
        let (side, at) = (world.player(fallen).side, world.body_of(fallen).at);
        if !world.in_play(fallen) && world.grid().is_floor(Cell::at(at)) && world.standing(side).next().is_some() {
            world.set_downed(fallen, Some(world.tick() + ticks(self.settings.countdown)));
            self.downed.push((fallen, Effort::UNDER_FIRE));
            world.announce(Event { side: Some(side), audience: Audience::Side, ..Event::by(DOWNED, fallen) });
        }
    }

    fn tick(&mut self, world: &mut World) {
        self.downed.retain_mut(|(fallen, effort)| {
            let (fallen, player) = (*fallen, world.player(*fallen));
            let (side, at) = (player.side, world.body_of(fallen).at);
            if player.downed_until.is_none_or(|until| world.tick() > until) || world.standing(side).next().is_none() {
                world.set_downed(fallen, None);
                return false;
            }
            let Some(helper) =
                effort.advance(world, ticks(self.settings.time), |helper| can_revive(world, helper, fallen))
            else {
                return true;
            };
            // A piece may have been built where they lie.
            world.stand_up(
                fallen,
                if world.grid().is_floor(Cell::at(at)) { at } else { world.body_of(helper).at },
                self.settings.health.fraction(),
            );
            world.award_objective(helper, self.settings.score, 0);
            world.announce(Event {
                other: Some(fallen),
                side: Some(side),
                at: Some(at),
                audience: Audience::Side,
                ..Event::by(REVIVED, helper)
            });
            false
        });
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let side = world.player(bot).side;
        let nearest_bot = |at: Vec2| {
            let bots = world.standing(side).filter(|(id, _)| world.player(*id).person.is_none());
            world.nearest_of(bots.filter(|(_, body)| body.at.distance(at) <= WORTH_THE_WALK).map(|(id, _)| id), at)
        };
        let at = self
            .downed
            .iter()
            .map(|(fallen, _)| world.body_of(*fallen))
            .find(|body| body.side == side && nearest_bot(body.at) == Some(bot))?
            .at;
        let mut enemies = 0;
        world.bodies.spatial_index().others_within(side, at, BESET.1, |_| enemies += 1);
        let goal = Goal::reach("Reviving a teammate", at).interacting().at_priority(Goal::DUTY + 5);
        Some(if enemies > BESET.0 { goal } else { goal.pressing().at_priority(Goal::PRESSING + 5) })
    }

    fn draw(&self, world: &World, view: &mut View) {
        let (wording, viewer) = (&world.arena.wording, view.own.as_ref().map(|own| world.player(own.player).side));
        for (fallen, effort) in &self.downed {
            let (player, at) = (world.player(*fallen), world.body_of(*fallen).at);
            let left = player.downed_until.unwrap_or(0).saturating_sub(world.tick());
            if view.eyes.is_none() || viewer.is_some_and(|side| side == player.side || world.side_sees(side, at)) {
                let figures = [
                    Figure::Floating { look: Graphic::symbol("first-aid", world.colour_of(player.side)), height: 0.0 },
                    Figure::Pin { name: "first-aid".to_owned() },
                    Figure::Dial { radius: 0.8, left: left as f32 / ticks(self.settings.countdown) as f32 },
                ];
                view.shapes
                    .extend(figures.map(|figure| ShapeView::of_an_objective(at, world.colour_of(player.side), figure)));
            }
            match &mut view.own {
                Some(own) if own.player == *fallen => {
                    own.fate = Some(wording.say(WAITING, &[("count", &seconds(left).0.ceil())]))
                }
                Some(own) if can_revive(world, own.player, *fallen) => {
                    effort.show(world, ticks(self.settings.time), own, wording.say(REVIVE, &[("player", &player.name)]))
                }
                _ => {}
            }
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
