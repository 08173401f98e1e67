//! Matches that leave bodies to the game: its reports, the match's requests, and bots' advice.

use crate::boundary::{ArenaStatus, Out, Texts, given};
use crate::game::{number, start, with_match};
use crate::{ARENA_NONE, ArenaBundle, ArenaInput, ArenaMatch, ArenaVector};
use arena_content::grid::{Cell, Terrain};
use arena_content::{Error, Result};
use arena_runtime::Match;
use arena_runtime::rules_only::{BodyReport, Report, Request};
use std::ffi::c_char;

#[repr(C)]
pub enum ArenaReportKind {
    /// `player` is `at` a place, holds `input`, and has `amount` of health. With that below zero, the match goes by
    /// the hurts. It may have the flag Stunned.
    Body = 0,
    /// `by` has taken `amount` of health from `player`. It may have the flag Melee.
    Hurt = 1,
    /// `player` has been killed, by `by` or else by whoever hurt them last.
    Died = 2,
    /// `by` has done `amount` of damage to the breakable or the piece `at` a place.
    Struck = 3,
    /// Your game has made the cell `at` a place floor, or with the flag Solid a wall.
    Terrain = 4,
}

/// These add up.
#[repr(C)]
pub enum ArenaFlag {
    Stunned = 1,
    Melee = 2,
    Solid = 4,
    MayAttack = 8,
    MayBeHurt = 16,
}

/// Fields that its kind does not name are not read. Amounts are in the arena's points of health, with any shield.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct ArenaReport {
    /// An ArenaReportKind.
    pub kind: u32,
    pub player: i32,
    /// A player, or ARENA_NONE.
    pub by: i32,
    /// Of ArenaFlag.
    pub flags: u32,
    pub amount: f32,
    pub at: ArenaVector,
    pub input: ArenaInput,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaRequestKind {
    /// Put `player` on the map `at` a place, with `amount` of health.
    Spawn = 0,
    /// Take `player` off it.
    Remove = 1,
    /// The death that you reported is prevented, and `player` goes on with `amount` of health.
    Spare = 2,
    /// Put `player` `at` a place, `amount` above the ground.
    Move = 3,
    /// Shove `player` by as much as `at`.
    Push = 4,
    /// Take `amount` of health from `player`. If that kills them, report it.
    Hurt = 5,
    Heal = 6,
    /// `player` has the kit, or the role, called `name`, which is empty for none.
    Kit = 7,
    Role = 8,
    /// `player` now has `amount` of the item called `name`.
    Item = 9,
    /// `player` has `amount` of health at most and walks `speed` cells a second. See the flags MayAttack and MayBeHurt.
    Condition = 10,
    /// The cell `at` a place is now `name`: "." floor, "#" wall, "~" low or "_" void. Doors open and shut by these.
    Terrain = 11,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaRequest {
    pub kind: ArenaRequestKind,
    pub player: i32,
    /// Of ArenaFlag.
    pub flags: u32,
    pub amount: f32,
    pub speed: f32,
    pub at: ArenaVector,
    pub name: *const c_char,
}

/// What a bot would do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct ArenaAdvice {
    /// The controls that it would hold in this step.
    pub input: ArenaInput,
    /// Where it is bound in the end, which is where it stands if it has nowhere to go.
    pub goal: ArenaVector,
    /// Whom it would attack, or ARENA_NONE.
    pub target: i32,
}

impl ArenaReport {
    fn read(&self, game: &ArenaMatch) -> Result<Report> {
        let (player, at, amount) = (|| game.player(self.player), || self.at.finite("at"), self.amount);
        let by = || (self.by != ARENA_NONE).then(|| game.player(self.by)).transpose();
        let (is, has) =
            (|kind: ArenaReportKind| self.kind == kind as u32, |flag: ArenaFlag| self.flags & flag as u32 != 0);
        Ok(match () {
            () if is(ArenaReportKind::Body) => {
                let mut body = BodyReport::new(player()?, at()?, self.input.intent()?);
                body.health = Some(amount).filter(|amount| amount.is_nan() || *amount >= 0.0);
                body.is_stunned = has(ArenaFlag::Stunned);
                Report::Body(body)
            }
            () if is(ArenaReportKind::Hurt) => {
                Report::Hurt { player: player()?, by: by()?, amount, melee: has(ArenaFlag::Melee) }
            }
            () if is(ArenaReportKind::Died) => Report::Died { player: player()?, by: by()? },
            () if is(ArenaReportKind::Struck) => Report::Struck { at: at()?, by: by()?, amount },
            () if is(ArenaReportKind::Terrain) => {
                let terrain = if has(ArenaFlag::Solid) { Terrain::Wall } else { Terrain::Floor };
                Report::Terrain { cell: Cell::at(at()?.clamp_length_max(1e6)), terrain }
            }
            () => return Err(Error::denied(format!("kind is {}, which is no ArenaReportKind", self.kind))),
        })
    }
}

impl ArenaRequest {
    fn new(request: &Request, texts: &mut Texts) -> Option<ArenaRequest> {
        use ArenaRequestKind as Kind;
        let blank = |kind, player| {
            let (flags, amount, speed, at) = Default::default();
            ArenaRequest { kind, player: number(player), flags, amount, speed, at, name: c"".as_ptr() }
        };
        let of = |kind, player, amount| ArenaRequest { amount, ..blank(kind, Some(player)) };
        let mut named = |request: ArenaRequest, name: Option<&String>| ArenaRequest {
            name: texts.lend(name.map_or("", String::as_str)),
            ..request
        };
        Some(match *request {
            Request::Spawn { player, at, health, .. } => {
                ArenaRequest { at: at.into(), ..of(Kind::Spawn, player, health) }
            }
            Request::Remove { player } => of(Kind::Remove, player, 0.0),
            Request::Spare { player, health } => of(Kind::Spare, player, health),
            Request::Move { player, to, height } => ArenaRequest { at: to.into(), ..of(Kind::Move, player, height) },
            Request::Push { player, by } => ArenaRequest { at: by.into(), ..of(Kind::Push, player, 0.0) },
            Request::Hurt { player, amount } => of(Kind::Hurt, player, amount),
            Request::Heal { player, amount } => of(Kind::Heal, player, amount),
            Request::Kit { player, ref kit } => named(of(Kind::Kit, player, 0.0), kit.as_ref()),
            Request::Role { player, ref role } => named(of(Kind::Role, player, 0.0), role.as_ref()),
            Request::Item { player, ref name, count } => named(of(Kind::Item, player, count as f32), Some(name)),
            Request::Condition { player, condition } => {
                let flags = ArenaFlag::MayAttack as u32 * u32::from(condition.may_attack)
                    + ArenaFlag::MayBeHurt as u32 * u32::from(condition.may_be_hurt);
                ArenaRequest { flags, speed: condition.speed, ..of(Kind::Condition, player, condition.full_health) }
            }
            Request::Terrain { cell, terrain } => named(
                ArenaRequest { at: cell.centre().into(), ..blank(Kind::Terrain, None) },
                Some(&terrain.symbol().to_string()),
            ),
            _ => return None,
        })
    }
}

/// As arena_match_start, for a match that runs only the rules. Your game moves the bodies, bots' too, and has its own
/// combat. An arena that needs monsters is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_start_rules_only(
    bundle: *const ArenaBundle,
    arena: *const c_char,
    seed: u64,
    bots: i32,
    game: *mut *mut ArenaMatch,
) -> ArenaStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { start((bundle, arena), (seed, bots), game, Match::rules_only) }
}

/// Tells a rules-only match something, for its next step. What is said of a player who is dead is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_report(game: *mut ArenaMatch, report: *const ArenaReport) -> ArenaStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, |it| given(report, "report")?.read(it).and_then(|report| it.game.report(report))) }
}

/// What your game is to do after the last step, in order. What it is to show is in arena_match_events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_requests(
    game: *mut ArenaMatch,
    requests: *mut *const ArenaRequest,
    count: *mut usize,
) -> ArenaStatus {
    let read = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let (requests, count) = unsafe { (Out::new(requests, "requests")?, Out::new(count, "count")?) };
        let (first, length) = it.requests.fill(it.game.requests(), ArenaRequest::new);
        requests.give(first).and(count.give(length))
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, read) }
}

/// Has a bot of a rules-only match think. Ask once in each step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_advice(game: *mut ArenaMatch, bot: i32, advice: *mut ArenaAdvice) -> ArenaStatus {
    let ask = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let (out, id) = (unsafe { Out::new(advice, "advice") }?, it.player(bot)?);
        let advice = it
            .game
            .advice(id)
            .ok_or_else(|| Error::denied(format!("player {bot} is not a bot in a rules-only match")))?;
        let goal = advice.goal.unwrap_or(it.game.world().body_of(id).at);
        out.give(ArenaAdvice { input: advice.intent.into(), goal: goal.into(), target: number(advice.target) })
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, ask) }
}
