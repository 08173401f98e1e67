//! Building: what may be placed where, and build mode's bar.

mod enclosure;
mod tactics;

use crate::compile::ItemUse;
use crate::sim::{Body, Phase, PlayerId, World};
use crate::view::{Offer, Placing};
use crate::{Act, Command, Compiler, Event, Goal, ItemId, Mechanic, StateHasher, Subject, View};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::mechanics::building::{
    BUILT, BuildingSettings, HINT, MATCH_FULL, NAME, NEAR_AN_ENTRY, NOT_FREE, OCCUPIED, OUT_OF_REACH, PLAYER_FULL,
    REFUSED, TAKEN_DOWN, TITLE, WALLS_IN, WRONG_FORM,
};
use arena_content::mechanics::{SPAWN, lanes, waves};
use serde::Serialize;
use std::sync::Arc;

const BUILD: &str = "build";
const TAKE_DOWN: &str = "take-down";
/// The fewest cells of a fort round a crew's spawn.
const SMALLEST_FORT: usize = 30;

#[derive(Clone, Serialize)]
pub(super) struct Building {
    #[serde(skip)]
    settings: BuildingSettings,
    reach: f32,
    keep_clear: f32,
    /// The spawns and the gates.
    #[serde(skip)]
    entries: Arc<[Vec2]>,
    #[serde(skip)]
    spawns: Arc<[Cell]>,
}

/// The pieces in a player's bag.
fn carried(world: &World, player: PlayerId) -> impl Iterator<Item = ItemId> {
    let player = world.player(player);
    player.belongings.kinds_in_bag().filter(|item| {
        matches!(world.arena.library[*item].usage, ItemUse::Piece { .. }) && player.belongings.in_bag(*item) > 0
    })
}

impl Building {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, settings) = (compiler.plan, compiler.plan.settings.mechanic::<BuildingSettings>(NAME));
        let entries = plan
            .markers
            .iter()
            .filter(|placed| [SPAWN, waves::GATE, lanes::SPAWNER].contains(&placed.kind.name))
            .map(|placed| placed.marker.at.vec2())
            .collect();
        Box::new(Building {
            reach: compiler.scale.cells(settings.reach),
            keep_clear: compiler.scale.cells(settings.keep_clear),
            settings,
            entries,
            spawns: plan.live(SPAWN).map(|spawn| spawn.cell()).collect(),
        })
    }

    fn can_build(&self, world: &World, player: PlayerId) -> bool {
        self.settings.allowed && world.phase() == Phase::Live && world.body_of(player).alive
    }

    fn reaches(&self, world: &World, player: PlayerId, cell: Cell) -> bool {
        world.body_of(player).at.distance(cell.centre()) <= self.reach
    }

    /// The cue for why a piece cannot go on a cell, if it cannot.
    fn objection(&self, world: &World, player: PlayerId, item: ItemId, cell: Cell) -> Option<&'static str> {
        let (at, pieces, mut occupied) = (cell.centre(), world.pieces(), false);
        if !matches!(world.arena.library[item].usage, ItemUse::Piece { placeable: true, .. }) {
            return Some(WRONG_FORM);
        }
        if !world.grid().is_floor(cell) || world.has_a_fixture(cell) {
            return Some(NOT_FREE);
        }
        if !self.reaches(world, player, cell) || !world.grid().in_sight(world.body_of(player).at, at) {
            return Some(OUT_OF_REACH);
        }
        let overlaps = |body: &Body| body.alive && body.at.distance(body.at.clamp(at - 0.5, at + 0.5)) < body.radius();
        world.bodies.spatial_index().within(at, 1.0, |other| occupied |= overlaps(world.body(other.id)));
        let faults = [
            (occupied || world.present().any(|(id, _)| overlaps(world.body_of(id))), OCCUPIED),
            (self.entries.iter().any(|entry| entry.distance(at) <= self.keep_clear), NEAR_AN_ENTRY),
            (pieces.len() >= self.settings.most as usize, MATCH_FULL),
            (
                pieces.iter().filter(|piece| piece.builder == player).count() >= self.settings.per_player as usize,
                PLAYER_FULL,
            ),
        ];
        let fault = faults.into_iter().find(|(applies, _)| *applies).map(|(_, cue)| cue);
        fault.or_else(|| self.walls_a_spawn_in(world, player, cell).then_some(WALLS_IN))
    }

    /// A crew may close a fort round its spawn from the inside, since monsters break their way in.
    fn walls_a_spawn_in(&self, world: &World, player: PlayerId, cell: Cell) -> bool {
        let builder = Cell::at(world.body_of(player).at);
        !self.spawns.is_empty()
            && enclosure::cut_off_by(world.grid(), cell).iter().any(|part| {
                let is_a_fort = !world.arena.has_opponents && part.len() >= SMALLEST_FORT && part.contains(&builder);
                !is_a_fort && self.spawns.iter().any(|spawn| part.contains(spawn))
            })
    }

    fn can_take_down(&self, world: &World, player: PlayerId, cell: Cell) -> bool {
        self.reaches(world, player, cell) && world.piece_at(cell).is_some_and(|piece| piece.builder == player)
    }
}

impl Mechanic for Building {
    fn act(&mut self, world: &mut World, player: PlayerId, act: &Act) {
        let Some(cell) =
            act.at.filter(|at| self.can_build(world, player) && at.abs().max_element() < 1e6).map(Cell::at)
        else {
            return;
        };
        let done = |kind| Event { player: Some(player), ..Event::at(kind, cell.centre()) };
        if act.verb == TAKE_DOWN && self.can_take_down(world, player, cell) {
            world.take_down(cell);
            world.announce(done(TAKEN_DOWN));
        }
        let Some(item) = carried(world, player).find(|item| act.verb == BUILD && item.index() == act.choice) else {
            return;
        };
        match self.objection(world, player, item, cell) {
            Some(cue) => world.announce(Event {
                detail: Some(Subject::Cue(cue)),
                ..Event::told(REFUSED, player).about(Subject::Item(item))
            }),
            None => {
                world.build(player, item, cell, self.settings.health as f32);
                world.announce(done(BUILT));
            }
        }
    }

    fn advise(&self, world: &World, bot: PlayerId, goal: Option<&Goal>) -> Option<Command> {
        self.can_build(world, bot).then(|| tactics::advise(self, world, bot, goal))?
    }

    fn draw(&self, world: &World, view: &mut View) {
        let Some(own) = view.own.as_mut().filter(|own| self.can_build(world, own.player)) else { return };
        let (wording, me, player) = (&world.arena.wording, world.body_of(own.player), own.player);
        let cell = Cell::at(me.at + me.intent.aim);
        let row = |item: ItemId| {
            (
                Offer {
                    aside: world.player(player).belongings.in_bag(item).to_string(),
                    command: Some(Command::act_at(BUILD, item.index(), cell.centre())),
                    ..Offer::of_item(world, item)
                },
                self.objection(world, player, item, cell).map(|cue| wording.label(cue)),
            )
        };
        own.placing = Some(Placing {
            key: 'B',
            title: wording.label(TITLE),
            hint: wording.label(HINT),
            at: cell.centre(),
            rows: carried(world, player).map(row).collect(),
            removal: self.can_take_down(world, player, cell).then(|| Command::act_at(TAKE_DOWN, 0, cell.centre())),
        });
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
