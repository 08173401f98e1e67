//! Gets a body to a place: by a route on foot, and where there are devices by an itinerary that sets one route after another.

mod hazards;
mod itinerary;
mod route;
mod wayfinding;

pub(crate) use hazards::{avoid_void, way_out};
pub(crate) use itinerary::Resolve;
pub(crate) use route::Pathfinder;
pub(crate) use wayfinding::Chore;

use crate::sim::{Body, World};
use arena_content::Vec2;
use itinerary::Itinerary;
use route::Route;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub(crate) struct Navigator {
    route: Route,
    /// Only where devices are in the way.
    itinerary: Option<Box<Itinerary>>,
}

impl Navigator {
    pub fn new() -> Navigator {
        Navigator { route: Route::new(), itinerary: None }
    }

    pub fn stop(&mut self) {
        self.walk_straight(None);
    }

    /// For a place that is known to be a clear walk away.
    pub fn walk_straight(&mut self, to: Option<Vec2>) {
        self.route.walk_straight(to);
        self.itinerary.iter_mut().for_each(|itinerary| itinerary.abandon());
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.route.corners()
    }

    /// Sets the way to `to`, keeping the present route while it serves. Gives false if there is none.
    pub fn head_for(
        &mut self,
        me: &Body,
        to: Vec2,
        resolve: Resolve,
        world: &World,
        pathfinder: &mut Pathfinder,
    ) -> bool {
        let Some(detours) = world.detours() else {
            return self.route.walk_to(me.at, to, world.grid(), world, pathfinder);
        };
        self.itinerary.get_or_insert_default().lead(&mut self.route, (me, world, detours), (to, resolve), pathfinder)
    }

    /// What has to be done to get past a device that is on the way.
    #[inline]
    pub fn chore(&self) -> Option<Chore> {
        self.itinerary.as_ref()?.chore()
    }

    #[inline]
    pub fn is_bound_for(&self, to: Vec2, world: &World) -> bool {
        self.route.is_bound_for(to, world)
    }

    #[inline]
    pub fn to_next_corner(&self, at: Vec2) -> Option<f32> {
        self.route.to_next_corner(at)
    }

    #[inline]
    pub fn steer(&mut self, at: Vec2, speed: f32) -> Vec2 {
        self.route.steer(at, speed)
    }
}
