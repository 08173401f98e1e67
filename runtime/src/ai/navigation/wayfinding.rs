//! Chooses which devices to go through, and what to do about the first of them.

use crate::compile::{Control, Detours, Gate, Opening, Work};
use crate::sim::{Body, World};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::{Cell, Hop, Ways};
use arena_content::mechanics::devices::Opens;
use serde::Serialize;

/// What a hop is reckoned to cost beyond its length, in cells: any at all, each one that is paid for, and one whose
/// button is itself beyond some other device.
const BOTHER: f32 = 1.0;
const PAYING: f32 = 25.0;
const FAR_CONTROL: f32 = 30.0;
/// How long it waits at a device, beyond what that should take.
const PATIENCE: Ticks = 8 * TICKS_PER_SECOND;
/// The longest that it would spend on breaking something.
const LONGEST_BREAKING: f32 = 120.0 * TICKS_PER_SECOND as f32;
/// How many doors one search may put aside, to fetch their buttons or to find another way.
const MOST_DOORS: usize = 6;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) enum Chore {
    /// Step on a pad.
    Enter(Vec2),
    /// Being there is enough.
    Wait,
    Interact(Vec2),
    Strike {
        cell: Cell,
        face: Vec2,
    },
}

/// Somewhere to go, and something to do there, to get past a `device`.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Errand {
    pub device: usize,
    pub stand: Vec2,
    pub chore: Chore,
    /// How long it is worth staying there.
    pub patience: Ticks,
}

pub(super) enum Way {
    /// Every gate on it is open.
    Clear,
    After(Errand),
}

pub(super) struct Wayfinder<'a> {
    pub me: &'a Body,
    pub world: &'a World,
    pub detours: &'a Detours,
    pub ways: &'a Ways,
    /// The devices not to go through.
    pub barred: Vec<usize>,
    /// Where there is a way on foot, the only devices that are worth a search.
    pub promising: Option<Vec<usize>>,
}

/// How a shut gate can be got open.
enum Means<'a> {
    Nearing,
    Paying,
    Breaking(f32),
    Working(&'a Control),
}

impl<'a> Wayfinder<'a> {
    /// The best way through devices that is shorter than `bound`.
    pub fn find(&mut self, to: Cell, bound: f32) -> Option<Way> {
        if bound.is_finite() {
            // The walk on foot has already made use of the gates that are open.
            let toll = |hop: &Hop| (hop.to.is_some() || !self.is_open(hop)).then(|| self.toll(hop))?;
            let promising = self.ways.promising(self.me.at, to.centre(), bound, toll);
            self.promising = Some(Some(promising).filter(|devices| !devices.is_empty())?);
        }
        let (from, most) = (Cell::at(self.me.at), self.barred.len() + MOST_DOORS);
        self.find_within(from, to, bound, most)
    }

    fn find_within(&mut self, from: Cell, to: Cell, bound: f32, most_barred: usize) -> Option<Way> {
        while self.barred.len() < most_barred {
            let (_, hops) = self.ways.shortcut(from, to, bound, |hop| self.toll(hop))?;
            let Some(hop) = hops.iter().find(|hop| hop.to.is_some() || !self.is_open(hop)) else {
                return Some(Way::Clear);
            };
            let Some(gate) = self.detours.gates.get(&hop.device) else {
                return Some(Way::After(self.errand_at(hop, Chore::Enter(hop.through.centre()), 0)));
            };
            let control = match self.means(gate)?.0 {
                Means::Working(control) => control,
                Means::Nearing => return Some(Way::After(self.errand_at(hop, Chore::Wait, 0))),
                Means::Paying => {
                    let face = gate.block.face(self.stand_for(hop));
                    return Some(Way::After(self.errand_at(hop, Chore::Interact(face), 0)));
                }
                Means::Breaking(takes) => {
                    let chore = strike(gate, self.stand_for(hop))?;
                    return Some(Way::After(self.errand_at(hop, chore, 2 * takes as Ticks)));
                }
            };
            // The way to a door's button is never through that door.
            self.barred.push(hop.device);
            let there = match self.is_at_hand(control) {
                true => Some(Way::Clear),
                false => self.find_within(from, Cell::at(control.at), f32::INFINITY, most_barred),
            };
            match there {
                Some(Way::Clear) => return self.work(hop.device, control).map(Way::After),
                Some(first) => return Some(first),
                None => {}
            }
        }
        None
    }

    fn is_open(&self, hop: &Hop) -> bool {
        self.world.grid().is_floor(hop.through)
    }

    fn is_at_hand(&self, control: &Control) -> bool {
        self.ways.connected(Cell::at(self.me.at), Cell::at(control.at))
    }

    fn toll(&self, hop: &Hop) -> Option<f32> {
        match hop.to {
            None if self.is_open(hop) => Some(0.0),
            _ if self.promising.as_ref().is_some_and(|devices| !devices.contains(&hop.device)) => None,
            _ if self.barred.contains(&hop.device) || !self.world.is_on(hop.device) => None,
            Some(_) if self.world.handed_to(hop.device).is_some_and(|side| side != self.me.side) => None,
            Some(_) => Some(BOTHER),
            None => Some(BOTHER + self.means(self.detours.gates.get(&hop.device)?)?.1),
        }
    }

    fn gold(&self) -> Option<u32> {
        self.me.player.map(|player| self.world.player(player).gold)
    }

    fn owner_of(&self, gate: &Gate) -> Option<crate::sim::SideId> {
        self.world.handed_to(gate.marker).or(gate.side)
    }

    /// In ticks.
    fn time_to_break(&self, gate: &Gate) -> Option<f32> {
        let Opening::Breaks { health } = gate.opening else { return None };
        let takes = health / self.world.damage_rate(self.me);
        // A monster has nothing better to do.
        let has_time = takes <= LONGEST_BREAKING || self.me.player.is_none() && takes.is_finite();
        (has_time && self.owner_of(gate) != Some(self.me.side) && self.me.can_attack())
            .then_some(takes.min(LONGEST_BREAKING))
    }

    /// With what it costs, in cells.
    fn means(&self, gate: &'a Gate) -> Option<(Means<'a>, f32)> {
        let Opening::Door { opens, price, stays_open, controls, others } = &gate.opening else {
            return self.time_to_break(gate).map(|takes| (Means::Breaking(takes), takes * self.me.stats.speed));
        };
        let is_ours = self.owner_of(gate).is_none_or(|side| side == self.me.side);
        match opens {
            Opens::Near if is_ours => return Some((Means::Nearing, 0.0)),
            Opens::Price if is_ours && self.gold().is_some_and(|gold| gold >= *price) => {
                return Some((Means::Paying, PAYING));
            }
            _ => {}
        }
        let is_in_time = |control: &Control| {
            let run = control.at.distance(gate.block.face(control.at)) - 1.0;
            run <= (control.lasts + stays_open) as f32 * self.me.stats.speed * 0.8
        };
        let usable = controls.iter().filter(|control| self.can_work(control));
        if *opens != Opens::AllWires {
            return self.cheapest(gate, usable.filter(|control| is_in_time(control)));
        }
        let is_seen_to = |marker: usize| self.world.is_held(marker);
        let by_hand = controls.iter().filter(|control| control.lasts == 0 && !is_seen_to(control.marker)).count();
        let can_be_done = others.iter().all(|marker| is_seen_to(*marker))
            && controls.iter().all(|control| is_seen_to(control.marker) || self.can_work(control))
            && controls.iter().any(is_in_time)
            && self.me.player.is_some()
            && by_hand <= self.world.standing(self.me.side).count();
        let everyone = self.world.present().map(|(id, _)| id).filter(|id| self.world.body_of(*id).alive);
        let is_mine = |control: &Control| self.world.nearest_of(everyone.clone(), control.at) == self.me.player;
        let left = usable.filter(|control| !is_seen_to(control.marker) || control.lasts == 0 && is_mine(control));
        self.cheapest(gate, left.filter(|_| can_be_done))
    }

    fn can_work(&self, control: &Control) -> bool {
        let can_break = || self.detours.gates.get(&control.marker).and_then(|gate| self.time_to_break(gate)).is_some();
        self.gold().is_some_and(|gold| gold >= control.price)
            && self.world.is_on(control.marker)
            && control.is_for(self.world.handed_to(control.marker), self.me.side)
            && (control.work != Work::Break || can_break())
    }

    fn cheapest(&self, gate: &Gate, controls: impl Iterator<Item = &'a Control>) -> Option<(Means<'a>, f32)> {
        let (at, door) = (self.me.at, gate.block.face(self.me.at));
        let cost = |control: &Control| {
            let aside = (at.distance(control.at) + control.at.distance(door) - at.distance(door)).max(0.0);
            let trouble = [(control.price > 0, PAYING), (!self.is_at_hand(control), FAR_CONTROL)];
            let trouble: f32 = trouble.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum();
            aside + control.takes as f32 * self.me.stats.speed + trouble
        };
        controls.map(|control| (Means::Working(control), cost(control))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn stand_for(&self, hop: &Hop) -> Vec2 {
        let spots = self.ways.approaches(hop).iter().map(|cell| cell.centre());
        spots.min_by_key(|spot| spot.distance_squared(self.me.at).to_bits()).unwrap_or(hop.through.centre())
    }

    fn errand_at(&self, hop: &Hop, chore: Chore, takes: Ticks) -> Errand {
        Errand { device: hop.device, stand: self.stand_for(hop), chore, patience: PATIENCE + takes }
    }

    fn work(&self, device: usize, control: &Control) -> Option<Errand> {
        let (stand, chore, takes) = match control.work {
            Work::Press => (control.at, Chore::Interact(control.at), control.takes),
            Work::Stand => (control.at, Chore::Wait, control.takes),
            Work::Break => {
                let gate = self.detours.gates.get(&control.marker)?;
                (gate.block.face(self.me.at), strike(gate, self.me.at)?, 2 * self.time_to_break(gate)? as Ticks)
            }
        };
        Some(Errand { device, stand, chore, patience: PATIENCE + takes })
    }
}

fn strike(gate: &Gate, from: Vec2) -> Option<Chore> {
    let cell = *gate.block.cells.iter().min_by_key(|cell| cell.centre().distance_squared(from).to_bits())?;
    // The middle of a face, since a shot at a corner can miss.
    let toward = from - cell.centre();
    let outward =
        if toward.x.abs() > toward.y.abs() { Vec2::X * toward.x.signum() } else { Vec2::Y * toward.y.signum() };
    Some(Chore::Strike { cell, face: cell.centre() + outward * 0.51 })
}
