//! Camps of monsters to farm.

use crate::mechanics::monster_site::MonsterSite;
use crate::sim::{PlayerId, SideId, World};
use crate::view::{Figure, ShapeView};
use crate::{Compiler, Event, Goal, Mechanic, MonsterId, StateHasher, View};
use arena_content::mechanics::jungle::{self, CAMP, CAMPS, CLEARED, CampSettings};
use serde::Serialize;
use std::sync::Arc;

/// A bot with nothing to do walks this many cells to a camp.
const WORTH_THE_WALK: f32 = 24.0;

#[derive(Clone, Serialize)]
struct Camp {
    site: MonsterSite,
    #[serde(skip)]
    monsters: Arc<[MonsterId]>,
    spread: f32,
    gold: u32,
    clear_bonus: u32,
}

#[derive(Clone, Serialize)]
pub(in crate::mechanics) struct Camps(Vec<Camp>);

impl Camps {
    pub fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, scale) = (compiler.plan, compiler.scale);
        let leash = scale.cells(plan.settings.mechanic::<CampSettings>(CAMPS).leash);
        let camps = plan.live(CAMP).map(|placed| {
            let camp: jungle::Camp = placed.marker.settings();
            let monsters = camp
                .monsters
                .iter()
                .filter_map(|row| Some(std::iter::repeat_n(compiler.monster(row.monster)?, row.count as usize)))
                .flatten()
                .collect();
            let site = MonsterSite::new(plan, placed, leash, camp.first_after, camp.comes_back_after);
            Camp { site, monsters, spread: scale.cells(camp.spread), gold: camp.gold, clear_bonus: camp.clear_bonus }
        });
        Box::new(Camps(camps.collect()))
    }
}

impl Camp {
    fn add(&mut self, world: &mut World, species: MonsterId) {
        let spot = self.site.at + world.rng.in_circle() * self.spread;
        let home = if world.grid().clear_walk(self.site.at, spot, 0.3) { spot } else { self.site.at };
        self.site.spawn(world, species, home, self.gold);
    }
}

impl Mechanic for Camps {
    fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        let Some(body) = event.body.filter(|_| event.kind == Event::SLAIN) else { return };
        let Some(camp) = self.0.iter_mut().find(|camp| camp.site.living.contains(&body)) else { return };
        // One that no player killed is put back as it was.
        world
            .body(body)
            .species
            .filter(|_| event.player.is_none())
            .into_iter()
            .for_each(|species| camp.add(world, species));
        camp.site.lose(world, body);
        if let Some(killer) = event.player.filter(|_| camp.site.living.is_empty()) {
            world.pay(killer, camp.clear_bonus, Some(camp.site.at));
            world.announce(Event::told(CLEARED, killer));
        }
    }

    fn tick(&mut self, world: &mut World) {
        for camp in &mut self.0 {
            if camp.site.is_due(world) {
                camp.monsters.clone().iter().for_each(|species| camp.add(world, *species));
            }
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let me = world.body_of(bot);
        let near = self.0.iter().map(|camp| &camp.site).filter(|site| {
            !site.living.is_empty() && site.at.distance_squared(me.at) <= WORTH_THE_WALK * WORTH_THE_WALK
        });
        let site = near
            .min_by_key(|site| site.at.distance_squared(me.at).to_bits())
            .filter(|site| world.can_beat([me].into_iter(), site.bodies(world)))?;
        Some(Goal::attack("Farming a camp", site.bodies(world).next()?).at_priority(Goal::IDLE + 10))
    }

    fn draw(&self, world: &World, view: &mut View) {
        let pins = self.0.iter().filter(|camp| !camp.site.living.is_empty()).map(|camp| {
            ShapeView::new(camp.site.at, world.colour_of(SideId::WILD), Figure::Pin { name: "paw-print".to_owned() })
        });
        view.shapes.extend(pins);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
