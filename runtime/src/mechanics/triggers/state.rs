//! What triggers remember in a match.

use super::Value;
use super::program::{Cause, Program};
use crate::Ticks;
use crate::sim::{BodyId, Outcome, PlayerId, SideId};
use arena_content::grid::Cell;
use arena_content::records::{Holds, Per, Resets};
use arena_content::{Rng, Vec2};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Serialize)]
pub(super) struct State {
    /// For each variable, by its owner's key. A timer holds how much will have been played when it ends.
    pub variables: Vec<BTreeMap<usize, Value>>,
    /// By their numbers as markers.
    pub drops: BTreeMap<usize, Dropped>,
    pub next_drop: usize,
    /// The carryables that are away from home.
    pub carried: BTreeMap<usize, Whereabouts>,
    /// The cells whose terrain they have set.
    pub cells: BTreeSet<Cell>,
    pub queue: VecDeque<(Cause, Frame)>,
    /// For each trigger that waits for a condition, and each subject that it is true of: since when, until it has fired.
    pub true_since: Vec<BTreeMap<usize, Option<Ticks>>>,
    pub decided: Option<Outcome>,
    pub rng: Rng,
    /// What bots' own random choices follow from.
    pub seed: u64,
    pub fired: Vec<u32>,
    pub stopped: BTreeSet<usize>,
    /// The players who were touching in the last tick, each pair both ways round.
    pub meeting: Vec<(BodyId, BodyId)>,
    /// Those whose joining triggers have heard of.
    pub joined: BTreeSet<PlayerId>,
}

#[derive(Clone, Serialize)]
pub(super) struct Dropped {
    pub kind: usize,
    pub at: Vec2,
    pub owner: Option<BodyId>,
    pub team: Option<SideId>,
    pub since: Ticks,
    pub touching: Vec<BodyId>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) enum Whereabouts {
    With(BodyId),
    At(Vec2),
}

/// The parts of an event.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Frame {
    pub subject: Option<BodyId>,
    pub other: Option<BodyId>,
    pub team: Option<SideId>,
    pub marker: Option<usize>,
    pub amount: f64,
    pub place: Option<Vec2>,
    pub by_melee: bool,
}

impl Frame {
    pub fn about(subject: Option<&Value>) -> Frame {
        match subject {
            Some(Value::Body(id)) => Frame { subject: Some(*id), ..Frame::default() },
            Some(Value::Team(side)) => Frame { team: Some(*side), ..Frame::default() },
            Some(Value::Marker(marker)) => Frame { marker: Some(*marker), ..Frame::default() },
            _ => Frame::default(),
        }
    }
}

impl State {
    pub fn new(program: &Program) -> State {
        State {
            variables: vec![BTreeMap::new(); program.variables.len()],
            drops: BTreeMap::new(),
            next_drop: program.sites.len(),
            carried: BTreeMap::new(),
            cells: BTreeSet::new(),
            queue: VecDeque::new(),
            true_since: vec![BTreeMap::new(); program.triggers.len()],
            decided: None,
            rng: Rng::new(0, 0),
            seed: 0,
            fired: vec![0; program.triggers.len()],
            stopped: BTreeSet::new(),
            meeting: Vec::new(),
            joined: BTreeSet::new(),
        }
    }

    /// Takes what outlasts a round from the round before.
    pub fn inherit(&mut self, program: &Program, before: State) {
        let lasting = self.variables.iter_mut().zip(before.variables).zip(&program.variables);
        lasting.filter(|(_, variable)| variable.resets == Resets::Never).for_each(|((now, before), _)| *now = before);
        (self.fired, self.stopped, self.joined) = (before.fired, before.stopped, before.joined);
        self.next_drop = before.next_drop;
    }

    /// Forgets what is kept for drops that are gone.
    pub fn forget_old_drops(&mut self, program: &Program) {
        for (kept, _) in self.variables.iter_mut().zip(&program.variables).filter(|(_, one)| one.per == Per::Marker) {
            kept.retain(|marker, _| *marker < program.sites.len() || self.drops.contains_key(marker));
        }
    }

    /// `played` is what timers are read against.
    pub fn read(&self, program: &Program, variable: usize, key: usize, played: Ticks) -> Option<Value> {
        let declared = &program.variables[variable];
        match (declared.holds, self.variables[variable].get(&key)) {
            (Holds::Timer, Some(Value::Number(ends))) => {
                Some(((ends - f64::from(played)).max(0.0) / f64::from(crate::TICKS_PER_SECOND)).into())
            }
            (_, Some(value)) => Some(value.clone()),
            (Holds::Number, None) => Some(declared.starts_at.into()),
            (Holds::Timer, None) => Some(0.0.into()),
            (Holds::YesNo, None) => Some(false.into()),
            _ => None,
        }
    }
}
