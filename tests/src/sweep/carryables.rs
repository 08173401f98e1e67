//! That each carryable is in exactly one place: where the events say, and where a view shows it.

use crate::soundness::says;
use arena_content::grid::Cell;
use arena_content::mechanics::devices::cues::{DELIVERED, DROPPED, RETURNED, SWITCHED_OFF, TAKEN, THROWN, VANISHED};
use arena_content::mechanics::devices::{CARRYABLE, Carryable};
use arena_runtime::view::Figure;
use arena_runtime::world::{BodyId, Phase, PlayerId, World};
use arena_runtime::{Compiled, Event, Subject, View};
use std::collections::BTreeMap;

/// One that has been dropped in a wall, or shut in a door, goes home within this many ticks.
const LONGEST_LOST: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    #[default]
    Loose,
    With(PlayerId),
    Gone,
}

enum Ledger {
    /// By marker.
    Places(BTreeMap<usize, Place>),
    /// How many each player has taken and not let go of. Triggers make and remove copies with no event, so nobody
    /// may hold more than this, but they may hold fewer.
    Holdings(BTreeMap<PlayerId, usize>),
}

impl Default for Ledger {
    fn default() -> Ledger {
        Ledger::Places(BTreeMap::new())
    }
}

#[derive(Default)]
pub(super) struct Whereabouts {
    /// Each carryable's marker and icon.
    all: Vec<(usize, String)>,
    ledger: Ledger,
    lost_for: BTreeMap<(i32, i32), u32>,
}

impl Whereabouts {
    pub fn new(arena: &Compiled) -> Whereabouts {
        let markers = arena.markers.iter().enumerate().filter(|(_, marker)| marker.kind.name == CARRYABLE);
        let all = markers.map(|(index, marker)| (index, marker.settings::<Carryable>().look.icon.0)).collect();
        let ledger = if says(arena, "spawn-copy") { Ledger::Holdings(BTreeMap::new()) } else { Ledger::default() };
        Whereabouts { all, ledger, lost_for: BTreeMap::new() }
    }

    pub fn has_any(&self) -> bool {
        !self.all.is_empty()
    }

    pub fn enter(&mut self, events: &[Event]) -> Result<(), String> {
        events.iter().try_for_each(|event| self.ledger.enter(event))
    }

    pub fn check(&mut self, world: &World, view: &View) -> Result<(), String> {
        if world.phase() != Phase::Live {
            self.lost_for.clear();
            return Ok(());
        }
        let is_one = |icon: &String| self.all.iter().any(|(_, own)| own == icon);
        let shown = view.shapes.iter().filter_map(|shape| match &shape.figure {
            Figure::Floating { look, height } if is_one(&look.icon) && ![0.0, 0.15].contains(height) => {
                Some((shape, *height))
            }
            _ => None,
        });
        let mut on: Vec<_> = shown.clone().map(|(shape, _)| shape.on).collect();
        on.sort();
        if on.iter().flatten().any(|body| world.alive(*body).is_none()) {
            return Err(format!("the carryables are on {on:?}, who are not all alive"));
        }
        self.ledger.check(world, self.all.iter().map(|(marker, _)| *marker), &on)?;
        let lying = shown.filter(|(_, height)| *height == 0.1).map(|(shape, _)| Cell::at(shape.at));
        let lost = lying
            .filter(|cell| !world.grid().is_floor(*cell) && world.piece_at(*cell).is_none())
            .map(|cell| (cell.x, cell.y));
        self.lost_for = lost.map(|cell| (cell, self.lost_for.get(&cell).unwrap_or(&0) + 1)).collect();
        match self.lost_for.iter().find(|(_, ticks)| **ticks > LONGEST_LOST) {
            Some((cell, _)) => Err(format!("a carryable is lost in {cell:?}")),
            None => Ok(()),
        }
    }
}

impl Ledger {
    fn enter(&mut self, event: &Event) -> Result<(), String> {
        match (self, event.about, event.player) {
            (Ledger::Places(places), Some(Subject::Marker(marker)), player) => {
                let (place, held) = (places.entry(marker).or_default(), player.map_or(Place::Gone, Place::With));
                let (could, after) = match event.kind {
                    TAKEN => (*place == Place::Loose, held),
                    DROPPED | THROWN => (*place == held, Place::Loose),
                    DELIVERED => (*place == held || *place == Place::Loose, Place::Gone),
                    VANISHED => (*place == Place::Loose, Place::Gone),
                    RETURNED => (!matches!(place, Place::With(_)), Place::Loose),
                    SWITCHED_OFF => (true, Place::Loose),
                    _ => return Ok(()),
                };
                if !could {
                    return Err(format!("{} happened to a carryable that was {place:?}", event.kind));
                }
                *place = after;
            }
            (Ledger::Holdings(holdings), Some(Subject::Marker(_)), Some(player)) => {
                let held = holdings.entry(player).or_default();
                *held = match event.kind {
                    TAKEN => *held + 1,
                    DROPPED | THROWN => {
                        held.checked_sub(1).ok_or("someone let go of a carryable that they never took")?
                    }
                    _ => *held,
                };
            }
            (Ledger::Places(places), ..) if event.kind == Event::WARM_UP => places.clear(),
            (Ledger::Holdings(holdings), ..) if event.kind == Event::WARM_UP => holdings.clear(),
            _ => {}
        }
        Ok(())
    }

    /// `on` has the carrier, if any, of each carryable that is shown, in order.
    fn check(&self, world: &World, markers: impl Iterator<Item = usize>, on: &[Option<BodyId>]) -> Result<(), String> {
        match self {
            Ledger::Places(places) => {
                let carrier = |marker| match places.get(&marker).copied().unwrap_or_default() {
                    Place::Loose => Some(None),
                    Place::With(player) => Some(Some(world.player(player).body)),
                    Place::Gone => None,
                };
                let mut due: Vec<_> = markers.filter(|marker| world.is_on(*marker)).filter_map(carrier).collect();
                due.sort();
                if on == due {
                    Ok(())
                } else {
                    Err(format!("the carryables are on {on:?}, and by the events on {due:?}"))
                }
            }
            Ledger::Holdings(holdings) => {
                let taken = |body: BodyId| world.body(body).player.and_then(|player| holdings.get(&player).copied());
                let has_too_many =
                    |stack: &[Option<BodyId>]| stack[0].is_some_and(|body| Some(stack.len()) > taken(body));
                match on.chunk_by(PartialEq::eq).any(has_too_many) {
                    true => Err(format!("the carryables are on {on:?}, and the events allow {holdings:?}")),
                    false => Ok(()),
                }
            }
        }
    }
}
