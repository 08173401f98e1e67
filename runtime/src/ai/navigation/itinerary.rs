//! Leads a body to a place past devices: round hazards, over pads, and through gates that it has to open.

use super::hazards::way_out;
use super::route::{Pathfinder, Route, approach, is_straight_on};
use super::wayfinding::{Chore, Errand, Way, Wayfinder};
use crate::compile::Detours;
use crate::sim::{Body, World};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use serde::Serialize;

/// How long a choice of devices stands.
const LASTS: Ticks = 3 * TICKS_PER_SECOND;
/// How long it keeps away from a device that would not let it through.
const BARRED_FOR: Ticks = 20 * TICKS_PER_SECOND;
/// A way through devices must save this many cells.
const SAVING: f32 = 2.0;
/// Within this many cells of where an errand is done, it is there.
const THERE: f32 = 2.0;

/// What a body will put up with to get somewhere.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) enum Resolve {
    #[default]
    KeepsSafe,
    /// It crosses harmful ground if there is no way round.
    Crosses,
    /// It also goes in after something that is on harmful ground.
    Enters,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Course {
    errand: Option<Errand>,
    /// Whether it crosses harmful ground.
    wades: bool,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Itinerary {
    /// What the course was chosen for, on which grid, and until when.
    to: Vec2,
    resolve: Resolve,
    grid_version: u32,
    until: Ticks,
    /// `None` if there is no way.
    course: Option<Course>,
    /// The device that it is waiting at, since when, and when it was last seen there.
    waiting: Option<(usize, Ticks, Ticks)>,
    /// Each with when it can be tried again.
    barred: Vec<(usize, Ticks)>,
}

type Scene<'a> = (&'a Body, &'a World, &'a Detours);

impl Itinerary {
    pub fn abandon(&mut self) {
        (self.course, self.until) = (None, 0);
    }

    #[inline]
    pub fn chore(&self) -> Option<Chore> {
        Some(self.course.as_ref()?.errand.as_ref()?.chore)
    }

    /// Sets the route to walk now, and gives whether there is a way.
    pub fn lead(
        &mut self,
        route: &mut Route,
        scene: Scene,
        (to, resolve): (Vec2, Resolve),
        pathfinder: &mut Pathfinder,
    ) -> bool {
        let (me, world, _) = scene;
        if me.is_airborne() {
            self.abandon();
            return true;
        }
        if is_straight_on(world.safe_ground(me.side), me.at, to)
            || resolve == Resolve::Enters && is_a_last_dash(scene, to)
        {
            self.abandon();
            return route.go_straight(to);
        }
        let still_holds = match self.course {
            // Doors open and shut all over a map, and only the one that it is bound for matters.
            Some(Course { errand, wades: false }) => errand.is_none_or(|errand| is_in_the_way(scene, errand.device)),
            _ => self.resolve == resolve && self.grid_version == world.grid_version(),
        };
        let serves =
            world.tick() < self.until && self.to.distance(to) <= THERE + me.at.distance(to) * 0.25 && still_holds;
        if serves && self.course.is_none() {
            return false;
        }
        if serves && self.follow(route, scene, to, pathfinder) {
            return true;
        }
        (self.to, self.resolve, self.grid_version, self.until) =
            (to, resolve, world.grid_version(), world.tick() + LASTS);
        self.course = self.choose(route, scene, pathfinder);
        if self.follow(route, scene, to, pathfinder) {
            return true;
        }
        // Something that is on no chart, such as a building piece, is before the device.
        let Some(errand) = self.course.take().and_then(|course| course.errand) else { return false };
        self.bar(errand.device, world);
        true
    }

    fn bar(&mut self, device: usize, world: &World) {
        self.barred.push((device, world.tick() + BARRED_FOR));
        (self.waiting, self.until) = (None, 0);
    }

    fn choose(
        &mut self,
        route: &mut Route,
        (me, world, detours): Scene,
        pathfinder: &mut Pathfinder,
    ) -> Option<Course> {
        self.barred.retain(|(_, until)| *until > world.tick());
        let ways = &detours.charts[detours.chart_of(me.side)].ways;
        // Hazards that come and go are on no chart, and yet may have to be crossed.
        let careless =
            ways.in_turn().last().map(|(ways, _)| (ways, true)).filter(|_| self.resolve != Resolve::KeepsSafe);
        // Once it is in, the shortest way on is the least harm.
        let is_in = self.course.is_some_and(|course| course.wades) && way_out(world, me, self.to).is_some();
        [(ways, false)].into_iter().filter(|_| !is_in || careless.is_none()).chain(careless).find_map(
            |(ways, wades)| {
                let grid = if wades { world.grid() } else { world.safe_ground(me.side) };
                let from = way_out(world, me, self.to).filter(|_| !wades).unwrap_or(me.at);
                let on_foot = route.walk_to(from, self.to, grid, world, pathfinder).then(|| route.length(from));
                let bound = on_foot.map_or(f32::INFINITY, |length| length - SAVING);
                let barred = self.barred.iter().map(|(device, _)| *device).collect();
                match (Wayfinder { me, world, detours, ways, barred, promising: None }).find(Cell::at(self.to), bound) {
                    Some(Way::After(errand)) => Some(Course { errand: Some(errand), wades }),
                    way => {
                        // The route that it had may be the longer one now.
                        way.into_iter().for_each(|_| route.stop());
                        on_foot.map(|_| Course { errand: None, wades })
                    }
                }
            },
        )
    }

    fn follow(&mut self, route: &mut Route, (me, world, _): Scene, to: Vec2, pathfinder: &mut Pathfinder) -> bool {
        let Some(Course { errand, wades }) = self.course else { return false };
        let bound = errand.map_or(to, |errand| errand.stand);
        let out = way_out(world, me, bound).filter(|_| !wades);
        if let Some(errand) = errand {
            let is_striking = || match (errand.chore, me.threat_range(&world.arena.library)) {
                (Chore::Strike { face, .. }, Some(range)) => world.is_near(me, face, range),
                _ => false,
            };
            if world.is_near(me, bound, THERE) || is_striking() {
                self.wait_at(errand, world);
            }
            if let Chore::Enter(pad) = errand.chore
                && (out.is_none() || Cell::at(me.at) != Cell::at(pad))
                && me.at.distance(pad) <= THERE + 1.0
                && world.grid().clear_walk(me.at, pad, 0.0)
            {
                // It will be somewhere else when it next thinks.
                self.until = 0;
                return route.go_straight(pad);
            }
        }
        match out {
            Some(out) => route.go_straight(out),
            None => {
                let grid = if wades { world.grid() } else { world.safe_ground(me.side) };
                route.walk_to(me.at, bound, grid, world, pathfinder)
            }
        }
    }

    fn wait_at(&mut self, errand: Errand, world: &World) {
        let is_the_same = |(device, _, last): &(usize, Ticks, Ticks)| {
            *device == errand.device && world.tick() - last <= TICKS_PER_SECOND
        };
        let since = self.waiting.filter(is_the_same).map_or(world.tick(), |(_, since, _)| since);
        self.waiting = Some((errand.device, since, world.tick()));
        if world.tick() - since > errand.patience {
            self.bar(errand.device, world);
        }
    }
}

/// Whether a device is still on, and if it is a gate, still shut.
fn is_in_the_way((_, world, detours): Scene, device: usize) -> bool {
    let cell = detours.gates.get(&device).and_then(|gate| gate.block.cells.first());
    world.is_on(device) && cell.is_none_or(|cell| !world.grid().is_floor(*cell))
}

/// Whether a place is on harmful ground, and a body is as near to it as safe ground comes.
fn is_a_last_dash((me, world, _): Scene, to: Vec2) -> bool {
    let (safe, cell) = (world.safe_ground(me.side), Cell::at(to));
    !safe.is_floor(cell)
        && !world.has_a_fixture(cell)
        && world.grid().clear_walk(me.at, to, 0.0)
        && approach(safe, me.at, to).is_some_and(|shore| me.at.distance(to) <= shore.distance(to) + 1.0)
}
