//! Objective monsters, and how a team's bots take one on together.

use super::Den;
use crate::view::{Badge, Figure, ShapeView};
use crate::world::{Body, PlayerId, SideId, World};
use crate::{Compiler, Event, Goal, Mechanic, MonsterId, StateHasher, StatusId, Subject, Ticks, View, seconds, ticks};
use arena_content::mechanics::jungle::{
    ARRIVED, OBJECTIVE_MONSTER, OBJECTIVE_MONSTERS, ObjectiveMonster, ObjectiveMonsterSettings, SLAIN, SLAIN_FOR_BUFF,
};
use std::hash::Hash;

/// Bots gather this many cells beyond where the monster would notice them.
const MUSTER: f32 = 4.0;

#[derive(Clone)]
struct Lair {
    den: Den,
    species: MonsterId,
    health: Option<f32>,
    buff: Option<(StatusId, Ticks)>,
    gold: u32,
    team_points: i32,
}

#[derive(Clone)]
pub(in crate::mechanics) struct Lairs(Vec<Lair>);

impl Lairs {
    pub fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let leash = compiler.scale.cells(plan.settings.mechanic::<ObjectiveMonsterSettings>(OBJECTIVE_MONSTERS).leash);
        let lairs = plan.live(OBJECTIVE_MONSTER).filter_map(|placed| {
            let lair: ObjectiveMonster = placed.marker.settings();
            let den = Den {
                at: placed.marker.at.vec2(),
                leash,
                back_after: ticks(lair.comes_back_after),
                due: Some(ticks(lair.first_after)),
                living: Vec::new(),
            };
            let buff = lair.buff.and_then(|buff| Some((compiler.status(buff)?, ticks(lair.buff_lasts))));
            Some(Lair {
                den,
                species: compiler.monster(lair.monster?)?,
                health: lair.health.map(|health| health as f32),
                buff,
                gold: lair.gold,
                team_points: lair.team_points,
            })
        });
        Box::new(Lairs(lairs.collect()))
    }
}

impl Lair {
    fn fill(&mut self, world: &mut World) {
        let Some(id) = self.den.spawn(world, self.species, self.den.at, 0) else { return };
        self.health.into_iter().for_each(|health| world.body_mut(id).strengthen(health, 0.0));
    }

    fn reward(&self, world: &mut World, killer: PlayerId) {
        let side = world.player(killer).side;
        world.for_each_member(side, |world, player| {
            world.pay(player, self.gold, Some(self.den.at));
            if let Some((buff, lasts)) = self.buff.filter(|_| world.body_of(player).alive) {
                world.afflict(world.player(player).body, buff, lasts);
            }
        });
        world.award_side(killer, self.team_points);
        let (kind, detail, amount) = self.buff.map_or((SLAIN, None, 0.0), |(buff, lasts)| {
            (SLAIN_FOR_BUFF, Some(Subject::Status(buff)), seconds(lasts).0 as f32)
        });
        world.announce(Event {
            side: Some(side),
            detail,
            amount,
            at: Some(self.den.at),
            ..Event::by(kind, killer).about(Subject::Monster(self.species))
        });
    }

    fn goal(&self, world: &World, me: &Body) -> Option<Goal> {
        let monster = self.den.bodies(world).next()?;
        let team =
            || world.present().map(|(id, _)| world.body_of(id)).filter(|ally| ally.alive && ally.side == me.side);
        let muster = monster.build.sight + monster.radius() + MUSTER;
        let goal = if world
            .can_beat(team().filter(|ally| ally.at.distance(self.den.at) <= muster * 1.5), [monster].into_iter())
        {
            Goal::attack("Slaying the monster", monster)
        } else {
            let bots = team().filter(|ally| ally.player.is_some_and(|player| world.player(player).person.is_none()));
            world
                .can_beat(bots, [monster].into_iter())
                .then(|| Goal::hold("Gathering for the monster", self.den.at, muster))?
        };
        Some(goal.at_priority(Goal::USUAL + 5))
    }
}

impl Mechanic for Lairs {
    fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        let Some(body) = event.body.filter(|_| event.kind == Event::SLAIN) else { return };
        let Some(lair) = self.0.iter_mut().find(|lair| lair.den.living.contains(&body)) else { return };
        match event.player {
            Some(killer) => lair.reward(world, killer),
            None => lair.fill(world),
        }
        lair.den.lose(world, body);
    }

    fn tick(&mut self, world: &mut World) {
        for lair in &mut self.0 {
            if lair.den.is_due(world) {
                lair.fill(world);
                world.announce(Event {
                    body: lair.den.living.first().copied(),
                    ..Event::new(ARRIVED).about(Subject::Monster(lair.species))
                });
            }
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        self.0.iter().find_map(|lair| lair.goal(world, world.body_of(bot)))
    }

    fn draw(&self, world: &World, view: &mut View) {
        for lair in &self.0 {
            let (species, here) = (&world.arena.library[lair.species], !lair.den.living.is_empty());
            let text = lair
                .den
                .due
                .map(|due| seconds(due.saturating_sub(world.clock())).clock())
                .or(here.then(|| species.name.clone()));
            view.badges.extend(text.map(|text| Badge {
                icon: species.look.icon.clone(),
                colour: species.look.colour,
                text,
                urgent: here,
            }));
            view.shapes.extend(here.then(|| {
                ShapeView::new(
                    lair.den.at,
                    world.colour_of(SideId::WILD),
                    Figure::Pin { name: species.look.icon.clone() },
                )
            }));
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.iter().for_each(|lair| (lair.den.due, &lair.den.living).hash(hasher));
    }
}
