//! Devices. Each type runs by itself, and they meet only through the world's switches.

mod areas;
mod breakables;
mod buttons;
mod carryables;
mod doors;
mod errands;
mod movers;
mod pads;
mod pickups;
mod sensors;
mod sequences;
mod site;
mod tactics;
mod wires;

use crate::sim::{Act, Order, Outcome, PlayerId, World};
use crate::view::Eyes;
use crate::{Compiler, Event, Goal, Mechanic, StateHasher, View};
use areas::Areas;
use arena_content::Vec2;
use arena_content::mechanics::devices::{self, BREAKABLE, BUTTON, DOOR, Opens, PICKUP, SEQUENCE};
use breakables::Breakable;
use buttons::Button;
use carryables::Carryables;
use doors::Door;
use movers::Movers;
use pads::Pads;
use pickups::Pickup;
use sensors::{Nearby, Sensors};
use sequences::Sequence;
use serde::Serialize;
use std::sync::Arc;
use wires::Wires;

#[derive(Clone, Serialize)]
pub(super) struct Devices {
    #[serde(skip)]
    sensors: Arc<Sensors>,
    /// Worked out afresh in each tick.
    #[serde(skip)]
    nearby: Nearby,
    #[serde(skip)]
    stakes: tactics::Stakes,
    #[serde(skip)]
    lures: Arc<[errands::Lure]>,
    /// The doors that open only to all of their wires.
    #[serde(skip)]
    vaults: Arc<[usize]>,
    #[serde(skip)]
    is_idle: bool,
    pads: Pads,
    areas: Areas,
    pickups: Vec<Pickup>,
    buttons: Vec<Button>,
    breakables: Vec<Breakable>,
    carryables: Carryables,
    movers: Movers,
    doors: Vec<Door>,
    wires: Wires,
    sequences: Vec<Sequence>,
}

impl Devices {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let (mut sensors, wires) = (Sensors::new(plan), devices::wires(plan));
        let markers = |kind| devices::of_type(plan, kind).map(|(marker, _)| marker);
        let areas = Areas::compile(compiler, &mut sensors);
        let needs_all = |door: &usize| plan.settings_of::<devices::Door>(&plan.markers[*door]).opens == Opens::AllWires;
        Box::new(Devices {
            is_idle: devices::all(plan).next().is_none(),
            pads: Pads::compile(compiler, &mut sensors),
            pickups: markers(PICKUP).filter_map(|marker| Pickup::compile(compiler, marker, &mut sensors)).collect(),
            buttons: markers(BUTTON).map(|marker| Button::compile(compiler, marker, &mut sensors)).collect(),
            breakables: markers(BREAKABLE).map(|marker| Breakable::compile(compiler, marker)).collect(),
            carryables: Carryables::compile(compiler, &areas),
            movers: Movers::compile(compiler, &areas, &wires),
            doors: markers(DOOR).map(|marker| Door::compile(compiler, marker, &wires, &mut sensors)).collect(),
            sequences: markers(SEQUENCE).map(|marker| Sequence::compile(compiler, marker, &wires)).collect(),
            lures: errands::Lure::all(plan, &wires).into(),
            vaults: markers(DOOR).filter(needs_all).collect(),
            wires: Wires::compile(plan, &wires),
            stakes: tactics::Stakes::of(plan),
            nearby: Nearby::new(plan),
            sensors: Arc::new(sensors),
            areas,
        })
    }

    fn keep_the_copies(&mut self, world: &mut World) {
        for order in world.take_orders() {
            match order {
                Order::Copy(marker, at) => {
                    let original = self.pickups.iter().find(|pickup| pickup.site.marker == marker);
                    self.pickups.extend(original.map(|original| original.copy(at)));
                    self.carryables.copy(world, marker, at);
                }
                Order::RemoveCopies(marker) => {
                    self.pickups.retain(|pickup| !pickup.is_a_copy() || pickup.site.marker != marker);
                    self.carryables.remove_copies(world, marker);
                }
            }
        }
        self.pickups.retain(|pickup| !pickup.is_used_up());
        world.note_copies(self.pickups.iter().filter(|pickup| pickup.is_a_copy()).count() + self.carryables.copies());
    }

    fn shut_the_gates(&mut self, world: &mut World) {
        self.doors.iter().for_each(|door| door.prepare(world));
        self.breakables.iter_mut().for_each(|breakable| breakable.prepare(world));
    }
}

impl Mechanic for Devices {
    fn is_idle(&self) -> bool {
        self.is_idle
    }

    fn prepare(&mut self, world: &mut World) {
        self.shut_the_gates(world);
    }

    fn start(&mut self, world: &mut World) {
        // A warm-up's barrier that lay over one has just left floor behind.
        self.shut_the_gates(world);
        self.movers.start(world);
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        self.carryables.on_event(world, event);
    }

    fn act(&mut self, world: &mut World, player: PlayerId, act: &Act) {
        self.carryables.act(world, player, act);
    }

    /// Each device runs once, and each wire once after them all. So a loop of them takes a tick for each turn.
    fn tick(&mut self, world: &mut World) {
        world.release_the_fired();
        if world.arena.has_triggers {
            self.keep_the_copies(world);
        }
        self.sensors.sense(world, &mut self.nearby);
        let nearby = &self.nearby;
        self.pads.tick(world, nearby);
        self.areas.tick(world, nearby);
        self.pickups.iter_mut().for_each(|pickup| pickup.tick(world, nearby));
        self.buttons.iter_mut().for_each(|button| button.tick(world, nearby));
        self.breakables.iter_mut().for_each(|breakable| breakable.tick(world));
        world.combat.impacts.clear();
        self.carryables.tick(world, &self.areas);
        self.movers.tick(world, &mut self.areas);
        self.doors.iter_mut().for_each(|door| door.tick(world, nearby));
        self.wires.tick(world);
        self.sequences.iter_mut().for_each(|sequence| sequence.tick(world));
    }

    fn judge(&self, world: &World, decided: Option<Outcome>) -> Option<Outcome> {
        if world.arena.is_open_ended { decided } else { self.movers.judge(decided) }
    }

    fn end(&mut self, world: &mut World, _: Outcome) {
        self.carryables.empty_all_hands(world);
        self.areas.release_everyone(world);
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        tactics::goal(self, world, bot)
    }

    fn side_goal(&self, world: &World, bot: PlayerId, can_reach: &dyn Fn(Vec2) -> bool) -> Option<Goal> {
        errands::goal(self, world, bot, can_reach)
    }

    fn draw(&self, world: &World, view: &mut View) {
        let eyes = Eyes::of(world, view);
        // The ground goes under all that has been drawn so far.
        let drawn = std::mem::take(&mut view.shapes);
        self.areas.draw(world, view);
        self.doors.iter().for_each(|door| door.draw(world, &eyes, view));
        self.breakables.iter().for_each(|breakable| breakable.draw(world, &eyes, view));
        self.pads.draw(world, view);
        self.buttons.iter().for_each(|button| button.draw(world, &eyes, view));
        self.pickups.iter().for_each(|pickup| pickup.draw(world, &eyes, view));
        self.movers.draw(world, view);
        view.shapes.extend(drawn);
        self.carryables.draw(world, &eyes, view);
        self.sequences.iter().for_each(|sequence| sequence.draw(world, view));
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
