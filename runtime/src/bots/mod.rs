//! Bots. Each reads the world as its player may see it and sends an [`crate::Input`], just as a person does.
//!
//! A bot thinks a few times a second, when it looks around and chooses a goal and a way to it.
//! In the ticks between it only steers and aims.

mod abilities;
mod brain;
mod caution;
mod fighting;
mod goal;
mod hunting;

use crate::navigator::Wayfinder;
use crate::world::{PlayerId, SideId, World};
use crate::{Compiled, Intent, Mechanic, Ticks};
use arena_content::{Rng, Vec2};
use brain::Brain;
pub use goal::Goal;
use hunting::Knowledge;

/// How long one stroll in a warm-up area lasts.
const STROLL: Ticks = 16;

pub(crate) struct Bots {
    brains: Vec<Brain>,
    /// By side.
    knowledge: Vec<Knowledge>,
    ways: Wayfinder,
    rng: Rng,
}

/// What a bot has to work with for one tick.
struct Senses<'a> {
    world: &'a World,
    arena: &'a Compiled,
    mechanics: &'a [Box<dyn Mechanic>],
    knowledge: &'a mut Knowledge,
    ways: &'a mut Wayfinder,
    rng: &'a mut Rng,
}

impl Senses<'_> {
    fn shuns(&self, place: Vec2) -> bool {
        self.mechanics.iter().any(|mechanic| mechanic.shuns(self.world, place))
    }
}

/// What a bot is trying to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BotPlan {
    pub goal: &'static str,
    /// The corners still ahead of it.
    pub route: Vec<Vec2>,
}

impl Bots {
    pub fn new(mut rng: Rng) -> Bots {
        Bots { brains: Vec::new(), knowledge: Vec::new(), ways: Wayfinder::new(Rng::new(rng.bits(), 0)), rng }
    }

    pub fn add(&mut self, world: &mut World, side: Option<SideId>) {
        let arena = world.arena.clone();
        let names: Vec<&str> =
            arena.settings.bots.names.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        let (round, place) = (self.brains.len() / names.len().max(1), self.brains.len() % names.len().max(1));
        let name = match names.get(place) {
            Some(name) if round == 0 => name.to_string(),
            name => format!("{} {}", name.unwrap_or(&"Bot"), round + 1),
        };
        self.add_named(world, name, side, None);
    }

    /// With no outfit of its own, it brings what the arena's bots do.
    pub fn add_named(
        &mut self,
        world: &mut World,
        name: String,
        side: Option<SideId>,
        outfit: Option<&crate::compile::Outfit>,
    ) {
        let arena = world.arena.clone();
        let squad = arena.squad(side);
        let Some(player) = world.enrol(name, None, side, squad.level, outfit.unwrap_or(&squad.outfit)) else { return };
        self.knowledge.resize_with(world.sides.len(), Knowledge::default);
        let brain = Brain::new(world, player, squad.skill, &mut self.rng);
        // Teammates tell each other what they see, so who thinks first matters and is drawn from the seed.
        self.brains.insert(self.rng.below(self.brains.len() as u32 + 1) as usize, brain);
    }

    #[inline(never)]
    pub fn play(&mut self, world: &mut World, arena: &Compiled, mechanics: &[Box<dyn Mechanic>]) {
        for brain in &mut self.brains {
            let body = world.body(brain.body);
            if !body.alive {
                brain.forget();
                continue;
            }
            let knowledge = &mut self.knowledge[body.side.index()];
            let input = brain.play(&mut Senses {
                world,
                arena,
                mechanics,
                knowledge,
                ways: &mut self.ways,
                rng: &mut self.rng,
            });
            world.obey(brain.player, &input);
        }
    }

    /// In a warm-up area, each takes a few steps now and then.
    pub fn mill_about(&mut self, world: &mut World) {
        for brain in self.brains.iter().skip((world.tick % STROLL) as usize).step_by(STROLL as usize) {
            let (me, movement) = (world.body(brain.body), self.rng.in_circle());
            let end = me.at + movement * me.build.speed * STROLL as f32 * 1.2;
            let stays = world.arena.warm_up_areas.iter().any(|area| area.holds(end))
                && world.grid().clear_walk(me.at, end, 0.3)
                && movement.length() > 0.6;
            let movement = if stays { movement } else { Vec2::ZERO };
            world.obey(brain.player, &Intent { movement, aim: movement, ..Intent::default() }.into());
        }
    }

    pub fn begin_round(&mut self) {
        self.brains.iter_mut().for_each(Brain::forget);
        self.knowledge.fill_with(Knowledge::default);
    }

    pub fn plan(&self, player: PlayerId) -> Option<BotPlan> {
        self.brains.iter().find(|brain| brain.player == player).map(Brain::plan)
    }
}
