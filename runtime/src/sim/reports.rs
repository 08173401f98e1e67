//! The tick of a match that leaves bodies to a game: its reports stand in for walking and fighting.

use super::{Event, Input, Intent, Phase, PlayerId, World};
use crate::Compiled;
use arena_content::grid::{Cell, Terrain};
use arena_content::records::Control;
use arena_content::units::Metres;
use arena_content::{Error, Result, Vec2};

/// A trigger that kills outright takes health below this, where no report brings it back.
const SLAIN_BY_THE_RULES: f32 = -1e8;
const MOST_HEALTH: f32 = 1e7;
/// How many reports one tick takes.
const MOST_REPORTS: usize = 100_000;

/// What a game tells a rules-only match. Places are in cells, and amounts in the arena's points of health.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Report {
    Body(BodyReport),
    /// `melee` is whether it was a blow by hand.
    Hurt {
        player: PlayerId,
        by: Option<PlayerId>,
        amount: f32,
        melee: bool,
    },
    /// With no `by`, the kill goes to whoever hurt them last, as in a full match.
    Died {
        player: PlayerId,
        by: Option<PlayerId>,
    },
    /// A blow on the breakable or the building piece that covers a place.
    Struck {
        at: Vec2,
        by: Option<PlayerId>,
        amount: f32,
    },
    /// The game has built or broken something of its own, which the rules' sight and the bots' routes are to follow.
    Terrain {
        cell: Cell,
        terrain: Terrain,
    },
}

/// How a player's body stands. It holds until the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyReport {
    pub player: PlayerId,
    pub at: Vec2,
    /// The rules read it for Interact, for throwing, and for whether someone is keeping still.
    pub intent: Intent,
    /// With none, the match goes by the hurts that are reported. Either way, only a report of death kills.
    pub health: Option<f32>,
    /// With none, it is whatever of `health` is beyond their fullest.
    pub shield: Option<f32>,
    pub is_stunned: bool,
}

impl BodyReport {
    pub fn new(player: PlayerId, at: Vec2, intent: Intent) -> BodyReport {
        BodyReport { player, at, intent, health: None, shield: None, is_stunned: false }
    }
}

impl World {
    #[inline]
    pub fn is_rules_only(&self) -> bool {
        self.reports.is_some()
    }

    pub(crate) fn leave_bodies_to_the_game(&mut self) {
        self.reports = Some(Vec::new());
    }

    pub(crate) fn take_report(&mut self, report: Report) -> Result<()> {
        let (players, at, amounts) = match report {
            Report::Body(body) => ([Some(body.player), None], Some(body.at), [body.health, body.shield]),
            Report::Hurt { player, by, amount, .. } => ([Some(player), by], None, [Some(amount), None]),
            Report::Died { player, by } => ([Some(player), by], None, [None; 2]),
            Report::Terrain { cell, .. } if !self.grid.contains(cell) => {
                return Err(Error::denied(format!("the map has no cell at {}, {}", cell.x, cell.y)));
            }
            Report::Terrain { .. } => Default::default(),
            Report::Struck { at, by, amount } => ([by, None], Some(at), [Some(amount), None]),
        };
        if let Some(unknown) = players.into_iter().flatten().find(|player| player.index() >= self.roster.len()) {
            return Err(Error::not_found(format!("there is no player {}", unknown.0)));
        }
        if at.is_some_and(|at| !at.is_finite()) {
            return Err(Error::denied("a place must be two finite numbers"));
        }
        if let Some(amount) = amounts.into_iter().flatten().find(|amount| !(0.0..=MOST_HEALTH).contains(amount)) {
            return Err(Error::denied(format!(
                "an amount of health must be from 0 to {MOST_HEALTH}, and {amount} is not"
            )));
        }
        match &mut self.reports {
            None => Err(Error::denied("a full match moves its own bodies, and takes input in place of reports")),
            Some(reports) if reports.len() >= MOST_REPORTS => {
                Err(Error::denied(format!("a tick takes at most {MOST_REPORTS} reports")))
            }
            Some(reports) => {
                reports.push(report);
                Ok(())
            }
        }
    }

    /// What the game has said for the coming tick.
    pub(crate) fn reports(&self) -> &[Report] {
        self.reports.as_deref().unwrap_or_default()
    }

    /// Has the reported controls take hold at the start of a tick, as any input does.
    pub(crate) fn take_reported_intents(&mut self) {
        for index in 0..self.reports().len() {
            if let Report::Body(BodyReport { player, intent, .. }) = self.reports()[index] {
                self.note_input(player, &Input::from(intent));
                self.apply_input(player, &Input::from(intent));
            }
        }
    }

    /// In place of [`World::advance`]. `heard` sees the world once it is as the game has said.
    pub(crate) fn advance_by_reports(&mut self, arena: &Compiled, heard: impl FnOnce(&World)) {
        let mut reports = self.reports.as_mut().map(std::mem::take).unwrap_or_default();
        for report in &reports {
            if let Report::Terrain { cell, terrain } = *report {
                self.set_terrain(cell, terrain);
            }
        }
        self.respawn_the_due();
        // What the game says of someone who has only now been spawned is about the life before.
        let events = self.log.events();
        let is_reborn = |player| events.iter().any(|event| event.kind == Event::SPAWN && event.player == Some(player));
        reports.retain(|report| match *report {
            Report::Body(BodyReport { player, .. }) | Report::Hurt { player, .. } | Report::Died { player, .. } => {
                self.body_of(player).alive && !is_reborn(player)
            }
            Report::Struck { .. } | Report::Terrain { .. } => true,
        });
        // A report that repeats where someone was must not undo their flight.
        let flying: Vec<(PlayerId, Vec2)> = self
            .living()
            .filter(|(_, body)| body.is_airborne())
            .filter_map(|(_, body)| Some((body.player?, body.at)))
            .collect();
        self.fly();
        for report in &reports {
            if let Report::Body(report) = report {
                self.place(report, flying.contains(&(report.player, report.at)));
            }
        }
        self.bodies.reindex(arena.scale.cells(Metres(1.0)));
        if self.phase() == Phase::Live {
            self.pick_up();
            self.discard_attacks();
            reports.iter().for_each(|report| self.land_a_report(report));
            self.land_on_pieces();
            if arena.curve.is_some() {
                self.grant_xp_for_time();
            }
        }
        self.take_reported_health(arena, &reports);
        heard(self);
        self.settle_by_reports(arena, &reports);
        reports.clear();
        self.reports = Some(reports);
    }

    fn within_the_map(&self, at: Vec2) -> Vec2 {
        at.clamp(Vec2::ZERO, self.grid.size() - 0.001)
    }

    fn place(&mut self, report: &BodyReport, is_stale: bool) {
        let (at, body) = (self.within_the_map(report.at), self.bodies.get_mut(self.roster.player(report.player).body));
        if !is_stale && !body.is_airborne() {
            (body.velocity, body.at) = (at - body.at, at);
        }
        if !report.is_stunned {
            body.facing = body.intent.aim.normalize_or(body.facing);
        }
        if body.intent.buttons.attack && body.can_attack() {
            body.protected_until = 0;
        }
    }

    fn land_a_report(&mut self, report: &Report) {
        match *report {
            Report::Hurt { player, by, amount, melee } => {
                self.take_a_reported_blow(self.player(player).body, by, amount, melee)
            }
            Report::Struck { at, by, amount } => self.strike_at(self.within_the_map(at), by, amount),
            Report::Body(_) | Report::Died { .. } | Report::Terrain { .. } => {}
        }
    }

    fn take_reported_health(&mut self, arena: &Compiled, reports: &[Report]) {
        for index in 0..self.bodies.len() {
            let body = self.bodies.get_mut_quietly(index);
            if body.alive && body.health > SLAIN_BY_THE_RULES {
                body.health = body.health.clamp(f32::MIN_POSITIVE, body.stats.health);
            }
        }
        for report in reports {
            let Report::Body(report) = report else { continue };
            let body = self.bodies.get_mut(self.roster.player(report.player).body);
            if let Some(health) = report.health.filter(|_| body.health > 0.0) {
                body.health = health.clamp(f32::MIN_POSITIVE, body.stats.health);
                body.shield = (health - body.health).max(0.0);
            }
            body.shield = report.shield.unwrap_or(body.shield);
            if report.is_stunned {
                body.control = Control::Stun;
            } else if body.control == Control::Stun {
                body.recompute_modifiers(&arena.library);
            }
        }
    }

    fn settle_by_reports(&mut self, arena: &Compiled, reports: &[Report]) {
        let tick = self.tick();
        for index in 0..self.bodies.len() {
            if !self.bodies[index].alive {
                continue;
            }
            if !self.bodies[index].statuses.is_empty() {
                self.tick_statuses(arena, index);
            }
            let body = self.bodies.get_mut_quietly(index);
            let death = reports.iter().find_map(|report| match *report {
                Report::Died { player, by } if body.player == Some(player) => Some(by),
                _ => None,
            });
            if let Some(killer) = death.flatten() {
                body.attackers.retain(|(other, _)| *other != killer);
                body.attackers.iter_mut().for_each(|(_, when)| *when = (*when).min(tick - 1));
                body.attackers.push((killer, tick));
            }
            if death.is_some() {
                (body.health, body.shield) = (body.health.min(0.0), 0.0);
            }
            // The void kills the healthy too. Anyone whom the rules have only hurt is left to the game.
            if death.is_some() || body.health <= SLAIN_BY_THE_RULES || body.health > 0.0 {
                self.fall_if_due(arena, index);
            }
        }
    }
}
