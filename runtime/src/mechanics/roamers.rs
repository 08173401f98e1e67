//! Packs of monsters that wander about a place.

use super::monster_site::MonsterSite;
use crate::sim::{Duty, World};
use crate::{Compiler, Event, Mechanic, MonsterId, StateHasher, Ticks, seconds, ticks};
use arena_content::Vec2;
use arena_content::mechanics::roamers::{NAME, PACK, Pack, RoamerSettings};
use arena_content::units::Seconds;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Serialize)]
struct Roaming {
    site: MonsterSite,
    radius: f32,
    #[serde(skip)]
    monsters: Arc<[MonsterId]>,
}

#[derive(Clone, Serialize)]
pub(super) struct Roamers {
    every: Ticks,
    growth: f32,
    packs: Vec<Roaming>,
}

impl Roamers {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, scale, settings) =
            (compiler.plan, compiler.scale, compiler.plan.settings.mechanic::<RoamerSettings>(NAME));
        let packs = plan.live(PACK).filter_map(|placed| {
            let pack: Pack = placed.marker.settings();
            let site = MonsterSite::new(plan, placed, scale.cells(settings.leash), Seconds(0.0), pack.comes_back_after);
            Some(Roaming { site, radius: scale.cells(pack.radius), monsters: compiler.party(pack.party?).into() })
        });
        Box::new(Roamers { every: ticks(settings.every), growth: settings.growth.fraction(), packs: packs.collect() })
    }
}

impl Roaming {
    fn move_on(&self, world: &mut World) {
        let Some(leader) = self.site.bodies(world).next().map(|leader| leader.at) else { return };
        let spots: [Vec2; 8] = std::array::from_fn(|_| self.site.at + world.rng.in_circle() * self.radius);
        let bound = spots
            .into_iter()
            .find(|spot| {
                spot.distance(leader) < self.site.leash * 0.75 && world.grid().clear_walk(self.site.at, *spot, 0.3)
            })
            .unwrap_or(self.site.at);
        for id in &self.site.living {
            // Each has a spot of its own, or they would jostle for one.
            let spot = bound + world.rng.in_circle() * 1.5;
            world.body_mut(*id).duty = Duty::Guard {
                home: if world.grid().clear_walk(bound, spot, 0.3) { spot } else { bound },
                leash: self.site.leash,
            };
        }
    }
}

impl Mechanic for Roamers {
    fn on_event(&mut self, world: &mut World, event: &Event) {
        if let Some(body) = event.body.filter(|_| event.kind == Event::SLAIN) {
            self.packs.iter_mut().any(|pack| pack.site.lose(world, body));
        }
    }

    fn tick(&mut self, world: &mut World) {
        let extra = self.growth * seconds(world.clock()).0 as f32 / 60.0;
        for (index, pack) in (0..).zip(&mut self.packs) {
            if pack.site.is_due(world) {
                for species in pack.monsters.iter() {
                    if let Some(id) = pack.site.spawn(world, *species, pack.site.at, 0) {
                        let monster = world.body_mut(id);
                        monster.bounty = None;
                        monster.strengthen(monster.full_health() * (1.0 + extra), extra);
                    }
                }
            }
            if (world.clock() + index * 37).is_multiple_of(self.every) {
                pack.move_on(world);
            }
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
