//! Sequences.

use super::wires::Wiring;
use crate::compile::{FOR_GOOD, ticks_or_for_good};
use crate::sim::World;
use crate::view::Badge;
use crate::{Compiler, Event, Subject, TICKS_PER_SECOND, Ticks, View, seconds};
use arena_content::mechanics::devices::cues::SEQUENCE_STEPPED;
use arena_content::mechanics::devices::{self, Order};
use arena_content::units::Colour;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub(super) struct Sequence {
    marker: usize,
    members: Vec<usize>,
    is_random: bool,
    every: Ticks,
    is_announced: bool,
    /// Each device that operates it, and whether that was held.
    operators: Vec<(usize, bool)>,
    was_operated: bool,
    /// The members that have yet to have their turn, the next one last.
    waiting: Vec<usize>,
    /// The member whose turn it is, and by the round's clock until when.
    live: Option<(usize, Ticks)>,
}

impl Sequence {
    pub fn compile(compiler: &Compiler, marker: usize, wires: &Wiring) -> Sequence {
        let (plan, placed) = (compiler.plan, &compiler.plan.markers[marker]);
        let devices::Sequence { order, every, announced, .. } = plan.settings_of(placed);
        Sequence {
            marker,
            members: devices::members(plan, placed),
            is_random: order == Order::Random,
            every: ticks_or_for_good(every).max(1),
            is_announced: announced,
            operators: devices::operators(wires, marker).into_iter().map(|operator| (operator, false)).collect(),
            was_operated: false,
            waiting: Vec::new(),
            live: None,
        }
    }

    #[inline]
    pub fn tick(&mut self, world: &mut World) {
        let mut is_due = self.live.is_none_or(|(_, until)| world.clock() >= until);
        for (operator, was_held) in &mut self.operators {
            is_due |= !std::mem::replace(was_held, world.is_held(*operator)) && *was_held;
        }
        is_due |= !std::mem::replace(&mut self.was_operated, world.is_operated(self.marker)) && self.was_operated;
        if !world.is_on(self.marker) {
            self.live.take().into_iter().for_each(|(member, _)| world.switch(member, false));
        } else if is_due {
            self.step(world);
        }
    }

    fn step(&mut self, world: &mut World) {
        let last = self.live.map(|(member, _)| member);
        if self.waiting.is_empty() {
            self.waiting.extend(self.members.iter().rev());
        }
        if self.is_random {
            // None follows itself, even from one time round to the next.
            let others: Vec<usize> =
                (0..self.waiting.len()).filter(|place| Some(self.waiting[*place]) != last).collect();
            let end = self.waiting.len().saturating_sub(1);
            world.rng.pick(&others).into_iter().for_each(|drawn| self.waiting.swap(*drawn, end));
        }
        let Some(next) = self.waiting.pop() else { return };
        self.live = Some((next, world.clock() + self.every));
        last.filter(|last| *last != next).into_iter().for_each(|last| world.switch(last, false));
        world.switch(next, true);
        if self.is_announced {
            let stepped = Event::new(SEQUENCE_STEPPED).about(Subject::Marker(next));
            world.announce(Event { detail: Some(Subject::Marker(self.marker)), ..stepped });
        }
    }

    pub fn draw(&self, world: &World, view: &mut View) {
        let Some((_, until)) = self.live.filter(|_| self.is_announced && self.every < FOR_GOOD) else { return };
        let left = until.saturating_sub(world.clock()).next_multiple_of(TICKS_PER_SECOND);
        view.badges.push(Badge::new("arrows-clockwise", Colour::WHITE, seconds(left).clock()));
    }
}
