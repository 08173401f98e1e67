//! The parts of a match's state, and the order that a tick takes them in.

use super::bodies::{Bodies, Flight};
use super::combat::Combat;
use super::event_log::EventLog;
use super::lifecycle::{Contest, Timeline};
use super::match_grid::MatchGrid;
use super::pickups::Pickups;
use super::pieces::Pieces;
use super::players::Roster;
use super::safe_ground::SafeGround;
use super::switches::Switches;
use super::{Event, Phase, Report};
use crate::{Compiled, Ticks};
use arena_content::Rng;
use arena_content::grid::{Cell, Grid, Terrain};
use arena_content::units::Metres;
use serde::Serialize;
use std::sync::Arc;

/// The state of one match, which mechanics read and change.
// Each part keeps its fields to itself. A rule that spans several is a method of `World`, in the folder of the part
// that it is most about.
#[derive(Clone, Serialize)]
pub struct World {
    #[serde(skip)]
    pub arena: Arc<Compiled>,
    /// Nobody can be hurt before this tick, whatever they do.
    pub truce_until: Ticks,
    /// The rules' random stream. Bots have their own.
    pub rng: Rng,
    /// The stream for bodies and blows. A game that has its own draws on it otherwise, and the rules must not notice.
    pub(super) luck: Rng,
    /// In a rules-only match, what the game has said for the coming tick.
    #[serde(skip)]
    pub(super) reports: Option<Vec<Report>>,
    /// Whether a mechanic has put the whole match in plain sight of those who only watch.
    pub(crate) is_on_show: bool,
    pub(crate) timeline: Timeline,
    pub(crate) contest: Contest,
    pub(super) grid: MatchGrid,
    pub(super) switches: Switches,
    #[serde(skip)]
    pub(super) safe_ground: SafeGround,
    pub(super) flights: Vec<Flight>,
    pub(crate) roster: Roster,
    pub(crate) bodies: Bodies,
    pub(crate) combat: Combat,
    pub(super) pickups: Pickups,
    pub(super) pieces: Pieces,
    /// Nothing in it outlasts the tick.
    #[serde(skip)]
    pub(crate) log: EventLog,
}

impl World {
    pub(crate) fn new(arena: Arc<Compiled>, mut rng: Rng) -> World {
        let slots = arena.settings.slots(arena.sides) as usize;
        let mut world = World {
            truce_until: 0,
            luck: Rng::new(rng.bits(), 0),
            rng,
            reports: None,
            is_on_show: false,
            contest: Contest::default(),
            timeline: Timeline::new(arena.round_time),
            grid: MatchGrid::new(arena.ground.grid()),
            switches: Switches::new(&arena.starts_off),
            safe_ground: SafeGround::default(),
            flights: Vec::new(),
            roster: Roster::new(&arena, slots),
            bodies: Bodies::new(arena.ground.grid(), slots),
            combat: Combat::new(slots),
            pickups: Pickups::default(),
            pieces: Pieces::default(),
            log: EventLog::new(slots),
            arena,
        };
        world.draw_hazards();
        world.set_barriers(Terrain::Low);
        world
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn grid_version(&self) -> u32 {
        self.grid.version()
    }

    /// Changes a cell for this match only. Whoever is standing in one that closes is moved out of it.
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) {
        self.grid.set(cell, terrain);
        self.redraw_hazards_at(cell);
        if terrain.is_solid() {
            self.clear_out(cell);
        }
        if terrain == Terrain::Void {
            self.bodies.wake_all();
            self.pickups.destroy_in(cell);
        }
    }

    pub(super) fn set_barriers(&mut self, terrain: Terrain) {
        self.arena.clone().barriers.iter().for_each(|cell| self.set_terrain(*cell, terrain));
    }

    #[inline]
    pub fn announce(&mut self, event: Event) {
        self.log.announce(event);
    }

    /// This tick's.
    #[inline]
    pub(crate) fn events(&self) -> &[Event] {
        self.log.events()
    }

    pub(crate) fn begin_tick(&mut self) {
        self.timeline.begin_tick();
        self.bodies.begin_tick();
    }

    /// Moves everyone and settles every attack. All of it happens together: nobody's turn comes first.
    /// Its busiest parts are never inlined, which leaves their loops more registers and tells them apart in a profile.
    pub(crate) fn advance(&mut self, arena: &Compiled) {
        self.respawn_the_due();
        if arena.has_pets {
            self.tend_pets(arena);
        }
        if !self.flights.is_empty() {
            self.fly();
        }
        if arena.has_taunts {
            self.obey_taunts(arena);
        }
        let (tick, frozen) = (self.tick(), self.frozen());
        self.bodies.walk(&self.grid, tick, frozen, arena.scale.cells(Metres(1.0)));
        self.bodies.separate(&self.grid, tick, arena.has_void, &mut self.luck);
        if self.phase() == Phase::Live {
            self.pick_up();
            self.fight(arena);
            self.land_on_pieces();
            if arena.curve.is_some() {
                self.grant_xp_for_time();
            }
        }
        if arena.has_taunts {
            self.release_the_taunted();
        }
        self.settle(arena);
    }
}
