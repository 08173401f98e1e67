//! Bots. Each reads the world as its player may see it and sends an [`crate::Input`], just as a person does.
//!
//! A bot thinks a few times a second, when it looks around and chooses a goal and a way to it.
//! In the ticks between it only steers and aims. Mechanics say what is to be done, as goals. How a side's bots do it
//! together is their squad's business, and is the same in every mode.

mod abilities;
mod assault;
mod brain;
mod caution;
mod contacts;
mod cover;
mod fighting;
mod footwork;
mod guarding;
mod hunting;
mod melee;
mod site;
mod squad;

use crate::ai::navigation::Pathfinder;
use crate::compile::{BotProfile, Skill, Style};
use crate::sim::{BodyId, Input, PlayerId, SideId, World};
use crate::{Compiled, Intent, Mechanic, Ticks};
use arena_content::{Rng, Vec2};
use brain::Brain;
use serde::Serialize;
use squad::Squad;

/// How often a bot thinks, and how often one does who has a plan and knows of no player near.
const THINK_EVERY: Ticks = 5;
const AT_LEISURE: Ticks = 8;
/// How long one stroll in a warm-up area lasts.
const STROLL: Ticks = 16;

#[derive(Clone, Serialize)]
pub(crate) struct Bots {
    brains: Vec<Brain>,
    /// By side.
    squads: Vec<Squad>,
    pathfinder: Pathfinder,
    rng: Rng,
}

/// What a bot has to work with for one tick.
struct BotContext<'a> {
    world: &'a World,
    arena: &'a Compiled,
    mechanics: &'a [Box<dyn Mechanic>],
    skill: &'a Skill,
    style: &'a Style,
    squad: &'a mut Squad,
    pathfinder: &'a mut Pathfinder,
    rng: &'a mut Rng,
}

impl BotContext<'_> {
    /// Squads have tactics against players only.
    fn plays_as_a_squad(&self) -> bool {
        self.style.teamwork && self.arena.has_opponents
    }

    /// Ground that a mechanic has made may not stay where it is, and is no place to dash about on.
    fn has_footwork(&self) -> bool {
        self.style.footwork && self.arena.has_opponents && self.arena.on_its_map
    }

    /// The scoreboard shows this to anyone.
    fn enemies_left(&self, side: SideId) -> usize {
        self.world.present().filter(|(id, player)| player.side != side && self.world.body_of(*id).alive).count()
    }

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
    /// How it is going about it and why, as a phrase, where there is more to say than its goal.
    pub reason: Option<&'static str>,
    /// What its squad means to do, as a phrase.
    pub squad: Option<String>,
}

impl Bots {
    pub fn new(mut rng: Rng) -> Bots {
        Bots { brains: Vec::new(), squads: Vec::new(), pathfinder: Pathfinder::new(Rng::new(rng.bits(), 0)), rng }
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

    /// With no loadout of its own, it brings what the arena's bots do.
    pub fn add_named(
        &mut self,
        world: &mut World,
        name: String,
        side: Option<SideId>,
        loadout: Option<&crate::compile::Loadout>,
    ) {
        let arena = world.arena.clone();
        let profile = arena.bot_profile(side);
        let Some(player) = world.add_player(name, None, side, profile.level, loadout.unwrap_or(&profile.loadout))
        else {
            return;
        };
        self.squads.resize_with(world.roster.sides().len(), Squad::default);
        let brain = Brain::new(world, player, &mut self.rng);
        // Teammates tell each other what they see, so who thinks first matters and is drawn from the seed.
        self.brains.insert(self.rng.below(self.brains.len() as u32 + 1) as usize, brain);
    }

    #[inline(never)]
    pub fn play(&mut self, world: &mut World, arena: &Compiled, mechanics: &[Box<dyn Mechanic>]) {
        for brain in &mut self.brains {
            let body = world.body(brain.body);
            if !body.alive {
                brain.die();
                continue;
            }
            let squad = &mut self.squads[body.side.index()];
            let BotProfile { skill, style, .. } = arena.bot_profile(Some(body.side));
            let input = brain.play(&mut BotContext {
                skill,
                style,
                world,
                arena,
                mechanics,
                squad,
                pathfinder: &mut self.pathfinder,
                rng: &mut self.rng,
            });
            world.apply_input(brain.player, &input);
        }
    }

    /// For a game that moves the bot itself: its input, where it is bound, and whom it is fighting.
    pub fn advise(
        &mut self,
        bot: PlayerId,
        world: &World,
        mechanics: &[Box<dyn Mechanic>],
    ) -> Option<(Input, Option<Vec2>, Option<BodyId>)> {
        let (brain, arena, side) =
            (self.brains.iter_mut().find(|brain| brain.player == bot)?, &*world.arena, world.body_of(bot).side);
        let (BotProfile { skill, style, .. }, squad) = (arena.bot_profile(Some(side)), &mut self.squads[side.index()]);
        let (pathfinder, rng) = (&mut self.pathfinder, &mut self.rng);
        let input = brain.play(&mut BotContext { skill, style, world, arena, mechanics, squad, pathfinder, rng });
        Some((input, brain.bound_for(), brain.target()))
    }

    pub fn forget_the_dead(&mut self, world: &World) {
        self.brains.iter_mut().filter(|brain| !world.body(brain.body).alive).for_each(Brain::die);
    }

    /// In a warm-up area, each takes a few steps now and then.
    pub fn wander(&mut self, world: &mut World) {
        for brain in self.brains.iter().skip((world.tick() % STROLL) as usize).step_by(STROLL as usize) {
            let (me, movement) = (world.body(brain.body), self.rng.in_circle());
            let end = me.at + movement * me.stats.speed * STROLL as f32 * 1.2;
            let stays = world.arena.warm_up_areas.iter().any(|area| area.holds(end))
                && world.grid().clear_walk(me.at, end, 0.3)
                && movement.length() > 0.6;
            let movement = if stays { movement } else { Vec2::ZERO };
            world.apply_input(brain.player, &Intent { movement, aim: movement, ..Intent::default() }.into());
        }
    }

    pub fn begin_round(&mut self) {
        self.brains.iter_mut().for_each(Brain::forget);
        self.squads.fill_with(Squad::default);
    }

    pub fn plan(&self, player: PlayerId, world: &World) -> Option<BotPlan> {
        let brain = self.brains.iter().find(|brain| brain.player == player)?;
        Some(brain.plan(self.squads[world.body(brain.body).side.index()].plan(world)))
    }
}
