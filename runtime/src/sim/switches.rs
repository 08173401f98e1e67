//! Which markers are switched on and whose they are, and which devices are held.

use super::{Event, SideId, Subject, World};
use crate::Ticks;
use arena_content::Vec2;
use arena_content::mechanics::{SWITCHED_OFF, SWITCHED_ON};
use serde::Serialize;
use std::collections::BTreeMap;

/// Markers go by their places among the arena's live markers.
#[derive(Clone, Serialize)]
pub(super) struct Switches {
    off: Vec<bool>,
    held: Vec<bool>,
    /// Those that are held for one tick only.
    fired: Vec<usize>,
    /// Those that a trigger has operated, and until when.
    operated: BTreeMap<usize, Ticks>,
    /// Those that have changed hands.
    owners: BTreeMap<usize, SideId>,
    orders: Vec<Order>,
    /// How many copies were on the map when the devices last ran.
    copies: usize,
}

/// Something for the devices to do when they next run.
#[derive(Clone, Copy, Serialize)]
pub(crate) enum Order {
    Copy(usize, Vec2),
    RemoveCopies(usize),
}

impl Switches {
    pub fn new(off: &[bool]) -> Switches {
        let (fired, operated, owners, orders, copies) = Default::default();
        Switches { off: off.to_vec(), held: vec![false; off.len()], fired, operated, owners, orders, copies }
    }

    #[inline]
    pub fn is_on(&self, marker: usize) -> bool {
        self.off.get(marker) != Some(&true)
    }
}

impl World {
    /// Whether a marker is switched on, by its place among the arena's live markers. One that is off does nothing.
    #[inline]
    pub fn is_on(&self, marker: usize) -> bool {
        self.switches.is_on(marker)
    }

    /// Switches a marker on or off for the rest of the round.
    pub fn switch(&mut self, marker: usize, on: bool) {
        let Some(off) = self.switches.off.get_mut(marker).filter(|off| **off == on) else { return };
        *off = !on;
        self.redraw_hazards_of(marker);
        self.announce(Event::new(if on { SWITCHED_ON } else { SWITCHED_OFF }).about(Subject::Marker(marker)));
    }

    /// Makes a marker a side's for the rest of the round.
    pub(crate) fn hand_over(&mut self, marker: usize, side: SideId) {
        self.switches.owners.insert(marker, side);
    }

    /// Whose a marker is, if it has changed hands.
    #[inline]
    pub(crate) fn handed_to(&self, marker: usize) -> Option<SideId> {
        self.switches.owners.get(&marker).copied()
    }

    pub(crate) fn order(&mut self, order: Order) {
        if self.arena.has_devices {
            self.switches.copies += usize::from(matches!(order, Order::Copy(..)));
            self.switches.orders.push(order);
        }
    }

    #[inline]
    pub(crate) fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.switches.orders)
    }

    /// Those on the map, and those that are on order.
    pub(crate) fn copies(&self) -> usize {
        self.switches.copies
    }

    pub(crate) fn note_copies(&mut self, count: usize) {
        self.switches.copies = count;
    }

    /// Whether a device is working its wires, as a button that is down does.
    #[inline]
    pub fn is_held(&self, marker: usize) -> bool {
        self.switches.held.get(marker) == Some(&true)
    }

    #[inline]
    pub(crate) fn set_held(&mut self, marker: usize, held: bool) {
        self.switches.held[marker] = held;
    }

    /// Works a device as a wire would, from the next tick, for at least one.
    pub(crate) fn operate(&mut self, marker: usize, lasts: Ticks) {
        if marker < self.switches.held.len() {
            self.switches.operated.insert(marker, self.tick().saturating_add(lasts.max(1)));
        }
    }

    #[inline]
    pub(crate) fn is_operated(&self, marker: usize) -> bool {
        self.switches.operated.get(&marker).is_some_and(|until| self.tick() <= *until)
    }

    /// Holds a device until [`World::release_the_fired`].
    pub(crate) fn fire(&mut self, marker: usize) {
        self.set_held(marker, true);
        self.switches.fired.push(marker);
    }

    #[inline]
    pub(crate) fn release_the_fired(&mut self) {
        while let Some(marker) = self.switches.fired.pop() {
            self.set_held(marker, false);
        }
    }
}
