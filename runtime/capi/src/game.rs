//! Starting a match, letting people in, giving their input, and stepping.

use crate::boundary::{ArenaStatus, Lent, Out, fail, free, given, given_text, guarded, null};
use crate::view::LentView;
use crate::{ARENA_NONE, ArenaBundle, ArenaEvent, ArenaRequest};
use arena_content::{Error, Result, Vec2};
use arena_runtime::world::{Phase, PlayerId, SideId};
use arena_runtime::{BotCount, Buttons, Command, Entrant, Input, Intent, Match, PersonId, Setup};
use std::collections::BTreeMap;
use std::ffi::c_char;

/// In place of a number of bots: they take every place that no person has.
pub const ARENA_BOTS_FILL: i32 = -1;
/// In place of a number of bots: as the arena's author has set them.
pub const ARENA_BOTS_AUTHORED: i32 = -2;
/// How many inputs and commands one step takes.
const MOST_INPUTS: usize = 10_000;

/// One match.
pub struct ArenaMatch {
    pub(crate) game: Match,
    /// Who each person is by their player's number, and the controls that they hold.
    pub(crate) people: BTreeMap<i32, (PersonId, Intent)>,
    joined: u32,
    inputs: Vec<(PersonId, Input)>,
    has_a_fault: bool,
    pub(crate) view: LentView,
    pub(crate) events: Lent<ArenaEvent>,
    pub(crate) requests: Lent<ArenaRequest>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ArenaVector {
    pub x: f32,
    pub y: f32,
}

/// These add up.
#[repr(C)]
pub enum ArenaButton {
    Attack = 1,
    Sprint = 2,
    Interact = 4,
}

/// The controls that a player holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct ArenaInput {
    /// The way to walk. Anything longer than 1 counts as 1.
    pub movement: ArenaVector,
    /// From the player to what they point at.
    pub aim: ArenaVector,
    /// Of ArenaButton.
    pub buttons: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaPhase {
    /// For enough players.
    Waiting = 0,
    WarmUp = 1,
    Live = 2,
    RoundOver = 3,
    Over = 4,
}

impl From<Vec2> for ArenaVector {
    fn from(vector: Vec2) -> ArenaVector {
        ArenaVector { x: vector.x, y: vector.y }
    }
}

impl ArenaVector {
    pub(crate) fn finite(self, name: &str) -> Result<Vec2> {
        let refusal = || Error::denied(format!("{name} must be two finite numbers"));
        Some(Vec2::new(self.x, self.y)).filter(|vector| vector.is_finite()).ok_or_else(refusal)
    }
}

const BUTTONS: [u32; 3] = [ArenaButton::Attack as u32, ArenaButton::Sprint as u32, ArenaButton::Interact as u32];

impl ArenaInput {
    pub(crate) fn intent(self) -> Result<Intent> {
        if self.buttons > BUTTONS.iter().sum() {
            return Err(Error::denied(format!("buttons is {}, which is no sum of ArenaButton", self.buttons)));
        }
        let [attack, sprint, interact] = BUTTONS.map(|button| self.buttons & button != 0);
        Ok(Intent {
            movement: self.movement.finite("movement")?,
            aim: self.aim.finite("aim")?,
            buttons: Buttons { attack, sprint, interact },
        })
    }
}

impl From<Intent> for ArenaInput {
    fn from(Intent { movement, aim, buttons }: Intent) -> ArenaInput {
        let held = BUTTONS.into_iter().zip([buttons.attack, buttons.sprint, buttons.interact]);
        ArenaInput {
            movement: movement.into(),
            aim: aim.into(),
            buttons: held.map(|(button, is_held)| button * u32::from(is_held)).sum(),
        }
    }
}

impl ArenaPhase {
    /// While a finale is on, it is that's.
    pub(crate) fn of(game: &Match) -> ArenaPhase {
        match game.current().world().phase() {
            _ if game.outcome().is_some() => ArenaPhase::Over,
            Phase::Waiting => ArenaPhase::Waiting,
            Phase::WarmUp { .. } => ArenaPhase::WarmUp,
            Phase::Live => ArenaPhase::Live,
            _ => ArenaPhase::RoundOver,
        }
    }
}

pub(crate) fn number(player: Option<PlayerId>) -> i32 {
    player.map_or(ARENA_NONE, |player| player.0.into())
}

impl ArenaMatch {
    /// Someone who is in the match, or has been.
    pub(crate) fn player(&self, number: i32) -> Result<PlayerId> {
        let known = self.game.current().world().roster().map(|(id, _)| id).find(|id| i32::from(id.0) == number);
        known.ok_or_else(|| Error::not_found(format!("there is no player {number}")))
    }

    /// With `None`, their controls stay as they are.
    fn send(&mut self, player: i32, intent: Option<Intent>, command: Option<Command>) -> Result<()> {
        let missing = || Error::not_found(format!("player {player} is not someone whom you have added"));
        let (person, held) = self.people.get_mut(&player).ok_or_else(missing)?;
        if self.inputs.len() >= MOST_INPUTS {
            return Err(Error::denied(format!("a step takes at most {MOST_INPUTS} inputs and commands")));
        }
        *held = intent.unwrap_or(*held);
        self.inputs.push((*person, Input { intent: *held, command }));
        Ok(())
    }
}

/// The pointer must be null, or to a match that nothing else is using.
#[inline]
pub(crate) unsafe fn with_match(
    game: *mut ArenaMatch,
    call: impl FnOnce(&mut ArenaMatch) -> Result<()>,
) -> ArenaStatus {
    // SAFETY: as the caller promises.
    let Some(game) = (unsafe { game.as_mut() }) else { return guarded(|| Err(null("game"))) };
    if game.has_a_fault {
        return fail(ArenaStatus::Fault, "this match has had a fault, and can only be freed");
    }
    let status = guarded(|| call(game));
    game.has_a_fault = status == ArenaStatus::Fault;
    status
}

/// `bundle`, `arena` and `game` are as for [`arena_match_start`].
pub(crate) unsafe fn start(
    (bundle, arena): (*const ArenaBundle, *const c_char),
    (seed, bots): (u64, i32),
    game: *mut *mut ArenaMatch,
    begin: fn(std::sync::Arc<arena_runtime::Compiled>, Setup) -> Result<Match>,
) -> ArenaStatus {
    guarded(|| {
        // SAFETY: the header's rules for pointers.
        let (bundle, arena, out) =
            unsafe { (given(bundle, "bundle")?, given_text(arena, "arena")?, Out::new(game, "game")?) };
        let bots = match bots {
            ARENA_BOTS_FILL => BotCount::Fill,
            ARENA_BOTS_AUTHORED => BotCount::Authored,
            count => {
                BotCount::Exactly(count.try_into().map_err(|_| Error::denied(format!("{count} is no number of bots")))?)
            }
        };
        let (game, (people, joined, inputs, has_a_fault, view, events, requests)) =
            (begin(bundle.arena(arena)?, Setup::new(seed, bots))?, Default::default());
        out.give(Box::into_raw(Box::new(ArenaMatch {
            game,
            people,
            joined,
            inputs,
            has_a_fault,
            view,
            events,
            requests,
        })))
    })
}

/// Starts a full match, which moves its own bodies. `bots` is for each team, or in all where there are no teams.
/// The same seed and inputs give the same match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_start(
    bundle: *const ArenaBundle,
    arena: *const c_char,
    seed: u64,
    bots: i32,
    game: *mut *mut ArenaMatch,
) -> ArenaStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { start((bundle, arena), (seed, bots), game, Match::new) }
}

/// Lets a person in, in place of a bot if need be, and gives their number. `team` is a wish: from 0, or ARENA_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_add_player(
    game: *mut ArenaMatch,
    name: *const c_char,
    team: i32,
    player: *mut i32,
) -> ArenaStatus {
    let add = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let (name, out) = unsafe { (given_text(name, "name")?, Out::new(player, "player")?) };
        if !(ARENA_NONE..it.game.arena().teams() as i32).contains(&team) {
            return Err(Error::not_found(format!("there is no team {team}")));
        }
        let (mut entrant, person) = (Entrant::default(), PersonId(it.joined));
        (entrant.name, entrant.side) = (name.to_owned(), team.try_into().ok().map(SideId));
        let id = it
            .game
            .join(person, &entrant)
            .ok_or_else(|| Error::denied("the match is full, or is over or in its finale"))?;
        it.joined += 1;
        it.people.insert(id.0.into(), (person, Intent::default()));
        out.give(id.0.into())
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, add) }
}

/// They leave in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_remove_player(game: *mut ArenaMatch, player: i32) -> ArenaStatus {
    let remove =
        |it: &mut ArenaMatch| it.send(player, None, Some(Command::Leave)).map(|()| _ = it.people.remove(&player));
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, remove) }
}

/// A person's controls, which hold until they are next given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_input(
    game: *mut ArenaMatch,
    player: i32,
    input: *const ArenaInput,
) -> ArenaStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, |it| it.send(player, Some(given(input, "input")?.intent()?), None)) }
}

/// Something that a person asks for once, as the protocol's JSON: {"ability": 0}, {"class": 1}, {"say": "Hello"}, or any
/// `command` that arena_match_view_json offers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_command(game: *mut ArenaMatch, player: i32, json: *const c_char) -> ArenaStatus {
    let command = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        match serde_json::from_str(unsafe { given_text(json, "json") }?) {
            Ok(Command::Join(_) | Command::Leave | Command::Kick) => {
                Err(Error::denied("joining and leaving have functions of their own"))
            }
            Ok(command) => it.send(player, None, Some(command)),
            Err(error) => Err(Error::denied(format!("json is not a command: {error}"))),
        }
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, command) }
}

/// Plays a twentieth of a second, and gives the phase that it is then in. Once that is Over, it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_step(game: *mut ArenaMatch, phase: *mut ArenaPhase) -> ArenaStatus {
    let step = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let out = unsafe { Out::new(phase, "phase") }?;
        it.game.step(&it.inputs);
        it.inputs.clear();
        out.give(ArenaPhase::of(&it.game))
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, step) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_free(game: *mut ArenaMatch) {
    // SAFETY: it came from `start`, and the caller frees it once.
    unsafe { free(game) }
}
