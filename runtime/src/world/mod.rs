//! The state of one match, which mechanics read and change.

mod acting;
mod belongings;
mod body;
mod commands;
mod crowd;
mod deaths;
mod delivery;
mod effort;
mod entry;
mod fates;
mod harm;
mod judging;
mod lifecycle;
mod monsters;
mod movement;
mod nearby;
mod odds;
mod pickups;
mod pieces;
mod places;
mod roster;
mod scoring;
mod sight;
mod spawning;
mod statuses;

pub(crate) use acting::Trigger;
pub use belongings::{Belongings, Carried, Origin};
pub use body::{Body, BodyId};
pub(crate) use commands::chat_line;
pub use effort::Effort;
pub use fates::Earnings;
pub use lifecycle::{Outcome, Phase};
pub use monsters::Duty;
pub use movement::{WalkingTally, slide};
pub use pickups::Pickup;
pub use pieces::Piece;
pub(crate) use places::{Places, ones};
pub use roster::{CounterId, Player, PlayerId, Side, SideId};

use crate::{Compiled, Event, StateHasher, Ticks};
use arena_content::Rng;
use arena_content::grid::{Grid, Terrain};
use delivery::{Blast, Projectile};
use harm::Hit;
use nearby::Nearby;
use std::{hash::Hash, sync::Arc};

pub struct World {
    pub arena: Arc<Compiled>,
    /// The arena's grid until this match changes a cell, and from then on its own copy.
    /// Movement, sight and routes all read this one.
    grid: Arc<Grid>,
    /// Counts changes to the grid, so that routes know when they are stale.
    grid_version: u32,
    pub(crate) tick: Ticks,
    /// The tick before its first. A finale goes on counting from its run's last.
    pub(crate) opened: Ticks,
    /// Nobody can be hurt before this tick, whatever they do.
    pub truce_until: Ticks,
    pieces: pieces::Pieces,
    /// Ticks of live play in this round.
    pub(crate) clock: Ticks,
    /// Ticks of live play in all.
    played: Ticks,
    round: u32,
    /// When time runs out, apart from the ways to win.
    deadline: Option<Ticks>,
    /// The tie that was last judged, and the one being played out.
    tie: Option<judging::SuddenDeath>,
    sudden_death: Option<judging::SuddenDeath>,
    pub(crate) phase: Phase,
    /// The rules' random stream. Bots have their own.
    pub rng: Rng,
    pub(crate) sides: Vec<Side>,
    pub(crate) players: Vec<Player>,
    /// The players in the match, in an order drawn from the seed.
    pub(crate) order: Vec<PlayerId>,
    pub(crate) bodies: Vec<Body>,
    /// Fallen monsters whose places can be given out, and those that fell in this tick.
    vacant: Vec<BodyId>,
    vacated: Vec<BodyId>,
    pub(crate) projectiles: Vec<Projectile>,
    pub(crate) blasts: Vec<Blast>,
    pickups: Vec<Pickup>,
    /// What players have asked of mechanics in this tick.
    pub(crate) acts: Vec<(PlayerId, crate::Act)>,
    /// The bodies that cannot move, of which some may have fallen.
    fixed: Vec<BodyId>,
    /// How far the weapon of any of those reaches.
    pub(crate) longest_fixed_range: f32,
    /// When a wild monster was last hurt.
    pub(crate) wild_last_hurt: Option<Ticks>,
    /// What was said in this tick.
    pub(crate) chat: Vec<String>,
    /// This tick's.
    pub(crate) events: Vec<Event>,
    pub(crate) walking: WalkingTally,
    pub(crate) nearby: Nearby,
    /// The bodies that a tick has to look at in full. Any change to one wakes it.
    pub(crate) awake: Places,
    /// Monsters that do nothing but walk straight on, unless they are also awake. The rest stand still or have fallen.
    pub(crate) coasting: Places,
    /// Monsters that have come since monsters last thought.
    pub(crate) newborn: Places,
    /// Those that want to use something in this tick.
    acting: Places,
    crowd: crowd::Crowd,
    hits: Vec<Hit>,
    /// Whether anything that a way to win reads has changed since they were last checked.
    standing_changed: bool,
    /// Whether anyone has come, gone or fallen since then.
    roster_changed: bool,
}

impl World {
    pub(crate) fn new(arena: Arc<Compiled>, rng: Rng) -> World {
        let slots = arena.settings.slots(arena.sides) as usize;
        let teams = arena.settings.fixed_sides(arena.sides);
        let mut world = World {
            grid: arena.ground.grid().clone(),
            grid_version: 0,
            tick: 0,
            opened: 0,
            truce_until: 0,
            pieces: pieces::Pieces::default(),
            clock: 0,
            played: 0,
            round: 1,
            deadline: arena.round_time,
            tie: None,
            sudden_death: None,
            phase: Phase::Waiting,
            rng,
            sides: teams.iter().map(|team| Side::new(&team.name, team.colour, arena.counters.len())).collect(),
            players: Vec::with_capacity(slots),
            order: Vec::with_capacity(slots),
            bodies: Vec::with_capacity(slots),
            projectiles: Vec::with_capacity(slots * 16),
            vacant: Vec::new(),
            vacated: Vec::new(),
            blasts: Vec::with_capacity(slots),
            pickups: Vec::new(),
            chat: Vec::new(),
            acts: Vec::new(),
            fixed: Vec::new(),
            longest_fixed_range: 0.0,
            wild_last_hurt: None,
            roster_changed: false,
            events: Vec::with_capacity(slots * 16),
            walking: WalkingTally::default(),
            nearby: Nearby::new(arena.ground.grid()),
            awake: Places::default(),
            coasting: Places::default(),
            acting: Places::default(),
            newborn: Places::default(),
            crowd: crowd::Crowd::default(),
            hits: Vec::with_capacity(slots * 16),
            standing_changed: false,
            arena,
        };
        world.set_barriers(Terrain::Low);
        world
    }

    /// Ticks since the match was made.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// Ticks of live play in this round.
    pub fn clock(&self) -> Ticks {
        self.clock
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn grid_version(&self) -> u32 {
        self.grid_version
    }

    /// Changes a cell for this match only. Whoever is standing in one that closes is moved out of it.
    pub fn set_terrain(&mut self, cell: arena_content::grid::Cell, terrain: Terrain) {
        Arc::make_mut(&mut self.grid).set(cell, terrain);
        self.grid_version += 1;
        if terrain.is_solid() {
            self.clear_out(cell);
        }
        if terrain == Terrain::Void {
            (0..self.bodies.len()).for_each(|place| self.awake.insert(place));
            self.pickups.retain(|pickup| arena_content::grid::Cell::at(pickup.at) != cell);
        }
    }

    fn set_barriers(&mut self, terrain: Terrain) {
        self.arena.clone().barriers.iter().for_each(|cell| self.set_terrain(*cell, terrain));
    }

    pub fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(crate) fn begin_tick(&mut self) {
        self.tick += 1;
        self.chat.clear();
        self.vacant.append(&mut self.vacated);
    }

    /// Moves everyone and settles every attack. All of it happens together: nobody's turn comes first.
    /// Its busiest parts are never inlined, which leaves their loops more registers and tells them apart in a profile.
    pub(crate) fn advance(&mut self, arena: &Compiled) {
        self.respawn_the_due();
        if arena.has_pets {
            self.tend_pets(arena);
        }
        self.move_bodies();
        self.part_the_crowd();
        if self.phase == Phase::Live {
            self.pick_up();
            self.act(arena);
            self.fly_projectiles(arena);
            self.land_blasts(arena);
            self.land_hits(arena);
            self.land_on_pieces();
        }
        self.settle(arena);
    }

    pub(crate) fn hash_state(&self, hasher: &mut StateHasher) {
        (self.tick, self.round, self.clock, &self.rng, self.grid_version).hash(hasher);
        self.sides.iter().flat_map(|side| &side.counters).for_each(|count| count.hash(hasher));
        for player in &self.players {
            (player.side, player.present, player.kills, player.deaths, player.assists, player.score).hash(hasher);
            (&player.belongings, player.class, player.gold, player.downed_until, &player.earnings).hash(hasher);
        }
        hasher.floats(self.pieces().iter().map(|piece| piece.health));
        self.bodies.iter().for_each(|body| body.hash_state(hasher));
        let things = self.projectiles.iter().map(|shot| shot.at).chain(self.blasts.iter().map(|blast| blast.at));
        things.chain(self.pickups.iter().map(|pickup| pickup.at)).for_each(|at| hasher.point(at));
    }
}
