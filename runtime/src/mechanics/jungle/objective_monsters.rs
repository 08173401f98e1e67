//! Objective monsters, and how a team's bots take one on together.

use crate::mechanics::monster_site::MonsterSite;
use crate::sim::{Body, PlayerId, SideId, World};
use crate::view::{Badge, Figure, ShapeView};
use crate::{Compiler, Event, Goal, Mechanic, MonsterId, StateHasher, StatusId, Subject, Ticks, View, seconds, ticks};
use arena_content::mechanics::jungle::{
    ARRIVED, OBJECTIVE_MONSTER, OBJECTIVE_MONSTERS, ObjectiveMonster, ObjectiveMonsterSettings, SLAIN, SLAIN_FOR_BUFF,
};
use serde::Serialize;

/// Bots gather this many cells beyond where the monster would notice them.
const MUSTER: f32 = 4.0;

#[derive(Clone, Serialize)]
struct Objective {
    site: MonsterSite,
    species: MonsterId,
    health: Option<f32>,
    buff: Option<(StatusId, Ticks)>,
    gold: u32,
    team_points: i32,
}

#[derive(Clone, Serialize)]
pub(in crate::mechanics) struct ObjectiveMonsters(Vec<Objective>);

impl ObjectiveMonsters {
    pub fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let leash = compiler.scale.cells(plan.settings.mechanic::<ObjectiveMonsterSettings>(OBJECTIVE_MONSTERS).leash);
        let objective_monsters = plan.live(OBJECTIVE_MONSTER).filter_map(|placed| {
            let objective: ObjectiveMonster = placed.marker.settings();
            let site = MonsterSite::new(plan, placed, leash, objective.first_after, objective.comes_back_after);
            let buff = objective.buff.and_then(|buff| Some((compiler.status(buff)?, ticks(objective.buff_lasts))));
            Some(Objective {
                site,
                species: compiler.monster(objective.monster?)?,
                health: objective.health.map(|health| health as f32),
                buff,
                gold: objective.gold,
                team_points: objective.team_points,
            })
        });
        Box::new(ObjectiveMonsters(objective_monsters.collect()))
    }
}

impl Objective {
    fn fill(&mut self, world: &mut World) {
        let Some(id) = self.site.spawn(world, self.species, self.site.at, 0) else { return };
        self.health.into_iter().for_each(|health| world.body_mut(id).strengthen(health, 0.0));
    }

    fn reward(&self, world: &mut World, killer: PlayerId) {
        let side = world.player(killer).side;
        world.for_each_member(side, |world, player| {
            world.pay(player, self.gold, Some(self.site.at));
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
            at: Some(self.site.at),
            ..Event::by(kind, killer).about(Subject::Monster(self.species))
        });
    }

    fn goal(&self, world: &World, me: &Body) -> Option<Goal> {
        let monster = self.site.bodies(world).next()?;
        let team =
            || world.present().map(|(id, _)| world.body_of(id)).filter(|ally| ally.alive && ally.side == me.side);
        let muster = monster.stats.sight + monster.radius() + MUSTER;
        let goal = if world
            .can_beat(team().filter(|ally| ally.at.distance(self.site.at) <= muster * 1.5), [monster].into_iter())
        {
            Goal::attack("Slaying the monster", monster)
        } else {
            let bots = team().filter(|ally| ally.player.is_some_and(|player| world.player(player).person.is_none()));
            world
                .can_beat(bots, [monster].into_iter())
                .then(|| Goal::hold("Gathering for the monster", self.site.at, muster))?
        };
        Some(goal.at_priority(Goal::USUAL + 5))
    }
}

impl Mechanic for ObjectiveMonsters {
    fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        let Some(body) = event.body.filter(|_| event.kind == Event::SLAIN) else { return };
        let Some(objective) = self.0.iter_mut().find(|objective| objective.site.living.contains(&body)) else { return };
        match event.player {
            Some(killer) => objective.reward(world, killer),
            None => objective.fill(world),
        }
        objective.site.lose(world, body);
    }

    fn tick(&mut self, world: &mut World) {
        for objective in &mut self.0 {
            if objective.site.is_due(world) {
                objective.fill(world);
                world.announce(Event {
                    body: objective.site.living.first().copied(),
                    ..Event::new(ARRIVED).about(Subject::Monster(objective.species))
                });
            }
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        self.0.iter().find_map(|objective| objective.goal(world, world.body_of(bot)))
    }

    fn draw(&self, world: &World, view: &mut View) {
        for objective in &self.0 {
            let (species, here) = (&world.arena.library[objective.species], !objective.site.living.is_empty());
            let text = objective
                .site
                .due
                .map(|due| seconds(due.saturating_sub(world.clock())).clock())
                .or(here.then(|| species.name.clone()));
            view.badges.extend(
                text.map(|text| Badge { urgent: here, ..Badge::new(&species.look.icon, species.look.colour, text) }),
            );
            view.shapes.extend(here.then(|| {
                ShapeView::of_an_objective(
                    objective.site.at,
                    world.colour_of(SideId::WILD),
                    Figure::Pin { name: species.look.icon.clone() },
                )
            }));
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
