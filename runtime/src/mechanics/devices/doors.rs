//! Doors.

use super::sensors::{Nearby, Sensors};
use super::site::{self, Site};
use super::wires::Wiring;
use crate::compile::{Block, ticks_or_for_good};
use crate::sim::{ARMS_LENGTH, Body, Effort, PlayerId, World};
use crate::view::{Eyes, Figure, Graphic, ShapeView};
use crate::{Compiler, Event, TICKS_PER_SECOND, Ticks, View};
use arena_content::Vec2;
use arena_content::grid::Terrain;
use arena_content::mechanics::devices::cues::{DOOR_CLOSED, DOOR_OPENED, OPEN_FOR};
use arena_content::mechanics::devices::{self, Opens};
use serde::Serialize;
use std::sync::Arc;

/// It opens for those within this many cells, so that they need not stop.
const NEAR: f32 = 2.0;
const PAYING_TAKES: Ticks = TICKS_PER_SECOND / 2;

#[derive(Clone, Serialize)]
pub(super) struct Door {
    #[serde(skip)]
    site: Arc<Site<devices::Door>>,
    #[serde(skip)]
    block: Arc<Block>,
    operators: Vec<usize>,
    open_until: Option<Ticks>,
    paying: Effort,
}

impl Door {
    pub fn compile(compiler: &Compiler, marker: usize, wires: &Wiring, sensors: &mut Sensors) -> Door {
        let (plan, site) = (compiler.plan, Site::new(compiler, marker, |door: &devices::Door| door.look.clone()));
        let block = Block::new(devices::block(plan, &plan.markers[marker]));
        let reach = NEAR.max(compiler.scale.cells(plan.settings.fighter.radius) + ARMS_LENGTH);
        sensors.watch_between(marker, block.face(Vec2::MIN) - reach, block.face(Vec2::MAX) + reach);
        let operators = devices::operators(wires, marker);
        Door { site, block: Arc::new(block), operators, open_until: None, paying: Effort::UNDER_FIRE }
    }

    pub fn prepare(&self, world: &mut World) {
        site::shut(world, &self.block, if self.site.settings.see_through { Terrain::Low } else { Terrain::Wall });
    }

    fn can_be_paid_by(&self, world: &World, player: PlayerId) -> bool {
        let body = world.body_of(player);
        self.site.settings.opens == Opens::Price
            && self.open_until.is_none()
            && world.is_on(self.site.marker)
            && self.site.is_for(world, body.side)
            && world.within_reach(player, self.block.face(body.at))
    }

    #[inline]
    pub fn tick(&mut self, world: &mut World, nearby: &Nearby) {
        let is_stirred = nearby.has_any(self.site.marker) || self.operators.iter().any(|marker| world.is_held(*marker));
        if is_stirred
            || world.is_operated(self.site.marker)
            || self.open_until.is_some()
            || self.paying.worker().is_some()
        {
            self.work(world, nearby);
        }
    }

    fn work(&mut self, world: &mut World, nearby: &Nearby) {
        let (site, settings, mut paying) = (&self.site, &self.site.settings, self.paying);
        let can_pay = |player| self.can_be_paid_by(world, player) && world.player(player).gold >= settings.price;
        let payer = (settings.opens == Opens::Price).then(|| paying.advance(world, PAYING_TAKES, can_pay)).flatten();
        self.paying = paying;
        payer.into_iter().for_each(|payer| site.take_toll(world, payer, settings.price));
        let is_let_in =
            |body: &Body| site.is_for(world, body.side) && world.is_near(body, self.block.face(body.at), NEAR);
        let mut held = self.operators.iter().map(|marker| world.is_held(*marker));
        let is_wanted_open = match settings.opens {
            _ if world.is_operated(site.marker) => true,
            Opens::AllWires => !self.operators.is_empty() && held.all(|held| held),
            Opens::Near if nearby.of(world, site.marker).any(is_let_in) => true,
            _ => payer.is_some() || held.any(|held| held),
        };
        let (was_open, tick) = (self.open_until.is_some(), world.tick());
        // Whoever has paid has time to get through.
        let stays =
            ticks_or_for_good(settings.closes_after).max(if payer.is_some() { 2 * TICKS_PER_SECOND } else { 0 });
        let until = self.open_until.max(is_wanted_open.then_some(tick + stays));
        self.open_until = until.filter(|until| tick <= *until && world.is_on(site.marker));
        if was_open == self.open_until.is_some() {
            return;
        }
        if was_open {
            self.prepare(world)
        } else {
            site::clear(world, &self.block)
        }
        world.set_held(site.marker, !was_open);
        site.announce(world, Event::at(if was_open { DOOR_CLOSED } else { DOOR_OPENED }, site.at));
    }

    pub fn draw(&self, world: &World, eyes: &Eyes, view: &mut View) {
        let (site, colour) = (&self.site, self.site.colour(world));
        let cells = || self.block.cells.iter().map(|cell| cell.centre());
        let is_seen = eyes.see_block(world, &self.block);
        view.shapes.push(site.tiles(cells(), colour, !is_seen));
        if self.open_until.is_some() || !is_seen {
            return;
        }
        let leaf = match site.settings.see_through {
            true => Figure::Block,
            false => Figure::Piece { look: Graphic { colour, ..site.look.clone() }, health: 1.0 },
        };
        view.shapes.extend(cells().map(|at| ShapeView::new(at, colour, leaf.clone())));
        if let Some(own) = view.own.as_mut().filter(|own| self.can_be_paid_by(world, own.player))
            && let Some(words) = site.asking(world, own, OPEN_FOR, site.settings.price)
        {
            self.paying.show(world, PAYING_TAKES, own, words);
        }
    }
}
