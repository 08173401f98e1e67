//! A hosted game among people who idle, drop, rejoin, try to swap sides and collude. Nothing may be paid without a
//! contest, and the match has to end though nobody leaves it. The dead are never idle, so they do leave if triggers
//! keep them waiting to respawn.

use super::{LONGEST_MATCH, LONGEST_PLAY, Report};
use crate::{AsciiArena, TestClient};
use arena_content::records::Sides;
use arena_content::{Character, Rng};
use arena_runtime::host::{Characters, Deed, Entry, GameId, Host, Programme, Request};
use arena_runtime::world::{Phase, SideId};
use arena_runtime::{Buttons, Intent, MatchResult, TICKS_PER_SECOND, Ticks};
use serde_json::json;
use std::sync::{Arc, Mutex};

const GAME: GameId = GameId(1);
/// A match that is over within this is too short to tell who was idle.
const TOO_SHORT_TO_TELL: Ticks = 10 * TICKS_PER_SECOND;

/// Who has been paid, once for each time.
#[derive(Clone, Default)]
struct Payments(Arc<Mutex<Vec<String>>>);

impl Characters for Payments {
    fn character(&mut self, _: &str) -> arena_content::Result<Character> {
        Ok(Character::default())
    }

    fn record(&mut self, entries: &[Entry]) -> arena_content::Result<()> {
        let paid = entries.iter().filter(|entry| matches!(entry.change, Deed::Paid(_)));
        self.0.lock().unwrap().extend(paid.map(|entry| entry.player.clone()));
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    Plays,
    Idles,
    Drops,
    /// Leaves, asks for another team, and comes back.
    Hops,
}

struct Person {
    name: String,
    habit: Habit,
    client: TestClient,
    is_connected: bool,
    has_pressed_a_key: bool,
    /// The side that they were fighting on when they left.
    left: Option<SideId>,
}

impl Person {
    fn side(&self) -> Option<SideId> {
        let (view, own) = (&self.client.view, self.client.view.own.as_ref()?);
        view.players.iter().find(|player| player.id == own.player).map(|player| player.side)
    }

    fn act(&mut self, host: &mut Host, rng: &mut Rng) {
        match self.habit {
            Habit::Idles => return,
            Habit::Drops if rng.chance(0.004) => {
                self.is_connected ^= true;
                if self.is_connected { host.arrive(&self.name).unwrap() } else { host.lose(&self.name) }
            }
            Habit::Hops if self.client.game.is_none() && rng.chance(0.05) => {
                host.ask(&self.name, Request::Join { game: GAME, watch: false });
                host.ask(&self.name, Request::PickTeam { team: Some(rng.below(2) as u16) });
            }
            Habit::Hops if self.client.game.is_some() && rng.chance(0.004) => {
                let is_fighting = self.client.view.phase == Phase::Live && self.client.view.own_body().is_some();
                self.left = self.side().filter(|_| is_fighting && self.client.view.arena == "Arena");
                host.ask(&self.name, Request::Leave);
            }
            _ => {}
        }
        if self.is_connected && rng.chance(0.1) {
            let buttons = Buttons { attack: rng.chance(0.5), ..Buttons::default() };
            let intent = Intent { movement: rng.in_circle(), aim: rng.in_circle() * 5.0, buttons };
            host.ask(&self.name, Request::Input { seq: 0, intent, command: None });
            self.has_pressed_a_key = true;
        }
    }

    fn is_due_back(&self) -> bool {
        let (view, own) = (&self.client.view, self.client.view.own.as_ref().map(|own| own.player));
        self.client.game.is_some()
            && view.players.iter().any(|player| Some(player.id) == own && player.back_in.is_some())
    }

    /// Unless the teams have been evened since, which they are told.
    fn is_back_on_their_side(&mut self, arena: &str) -> bool {
        let side = self.side().filter(|_| self.client.game.is_some() && self.client.view.arena == arena);
        let before = side.and_then(|_| self.left.take());
        before.is_none_or(|before| side == Some(before) || self.client.was_told(&format!("{} moves to", self.name)))
    }
}

pub(super) fn play(arena: &AsciiArena, rng: &mut Rng) -> Result<Report, String> {
    let strangers = json!({
        "min_players": 2, "bots.fill": false, "bots.count": 0, "bots.teams": [], "respawn.delay": 2, "respawn.growth": 0,
        "fair_play.inactive_after": 5, "fair_play.idle_after": 15, "fair_play.idle_grace": 2, "fair_play.forfeit_after": 5,
        "prizes.taking_part.xp": 1, "prizes.pays_alone": false, "prizes.active_share": 50, "prizes.early_forfeit": 10,
    });
    let Some(arena) = arena.try_set(strangers).ok().filter(|arena| !arena.plan().is_open_ended()) else {
        return Ok(Report::default());
    };
    let triggers_move_players = arena.plan().triggers_say(&["change-team"]);
    let triggers_keep_them_dead = arena.plan().triggers_say(&["kill", "hurt", "respawn"]);
    let (programme, payments) = (Programme::of_project(&arena.project, &arena.mechanics), Payments::default());
    let mut host = Host::new(programme.map_err(|error| error.to_string())?, payments.clone()).seeded(rng.bits());
    let mut people = gather(&mut host, rng);
    let (until, kick_at) = (rng.below(LONGEST_PLAY), rng.chance(0.15).then(|| rng.below(LONGEST_PLAY / 3)));
    let (mut live, mut was_kicked) = (0, false);
    for tick in 0..LONGEST_MATCH {
        let [owner, .., last] = &people[..] else { unreachable!("there are at least two") };
        if kick_at == Some(tick) && owner.habit == Habit::Plays && last.habit == Habit::Plays {
            was_kicked = live > 1
                && last.client.game.is_some()
                && last.client.view.own_body().is_some()
                && owner.client.game.is_some();
            host.ask(&owner.name, Request::Kick { player: last.name.clone() });
        }
        people.iter_mut().filter(|_| tick < until).for_each(|person| person.act(&mut host, rng));
        for person in people.iter().filter(|_| tick == until) {
            host.ask(&person.name, Request::Input { seq: 0, intent: Intent::default(), command: None });
        }
        if triggers_keep_them_dead && tick > until + LONGEST_PLAY {
            people.iter().filter(|one| one.is_due_back()).for_each(|one| host.ask(&one.name, Request::Leave));
        }
        for (name, notice) in host.tick() {
            people.iter_mut().find(|person| *person.name == *name).unwrap().client.take(notice);
        }
        if let Some(place) = people.iter_mut().position(|person| !person.is_back_on_their_side("Arena"))
            && !triggers_move_players
        {
            return Err(format!("at tick {tick}, P{place} came back on another side"));
        }
        let mut views = people
            .iter()
            .filter(|person| person.is_connected && person.client.game.is_some())
            .map(|person| &person.client.view);
        live += Ticks::from(views.clone().any(|view| view.phase == Phase::Live && view.arena == "Arena"));
        // A match that waits for more players has not begun, and so cannot hang.
        if host.census().matches == 0 || tick > until && views.any(|view| view.phase == Phase::Waiting && view.tick > 1)
        {
            let result = people.iter().find_map(|person| person.client.results.first());
            let paid = payments.0.lock().unwrap();
            let has_opponents = arena.plan().mode.sides != Sides::Coop;
            check(&people, result, &paid, was_kicked, live > TOO_SHORT_TO_TELL + 2, has_opponents)?;
            return Ok(Report { hosted: 1, paid: u64::from(!paid.is_empty()), ..Report::default() });
        }
    }
    Err("a hosted match never ended".to_owned())
}

/// In a lobby, whose host starts it. A third of the time they first try to start with everyone on one team.
fn gather(host: &mut Host, rng: &mut Rng) -> Vec<Person> {
    let person = |number: u32| {
        let habit =
            *rng.pick(&[Habit::Plays, Habit::Plays, Habit::Plays, Habit::Idles, Habit::Drops, Habit::Hops]).unwrap();
        let (name, client) = (format!("P{number}"), TestClient::default());
        host.arrive(&name).unwrap();
        let opening = Request::Host { name: "Arena".to_owned(), bots: 0 };
        host.ask(&name, if number == 0 { opening } else { Request::Join { game: GAME, watch: false } });
        Person { name, habit, client, is_connected: true, has_pressed_a_key: false, left: None }
    };
    let people: Vec<Person> = (0..5).map(person).collect();
    let people: Vec<Person> = people
        .into_iter()
        .enumerate()
        .filter_map(|(place, person)| {
            if place < 2 || rng.chance(0.5) {
                return Some(person);
            }
            host.depart(&person.name);
            None
        })
        .collect();
    for team in [Some(0), None].into_iter().skip(usize::from(rng.chance(0.67))) {
        people.iter().for_each(|person| host.ask(&person.name, Request::PickTeam { team }));
        host.ask("P0", Request::Start);
    }
    people
}

fn check(
    people: &[Person],
    result: Option<&MatchResult>,
    paid: &[String],
    was_kicked: bool,
    was_long_enough: bool,
    has_opponents: bool,
) -> Result<(), String> {
    let pressed: Vec<&String> =
        people.iter().filter(|person| person.has_pressed_a_key).map(|person| &person.name).collect();
    let announced =
        result.map(|result| result.prizes.paid.iter().map(|payout| payout.player.clone()).collect::<Vec<_>>());
    let faults = [
        (announced.is_some_and(|announced| announced != paid), "the ledger differs from the result"),
        (paid.iter().any(|name| paid.iter().filter(|other| *other == name).count() > 1), "someone was paid twice"),
        (was_kicked, "a player was kicked"),
        (was_long_enough && paid.iter().any(|name| !pressed.contains(&name)), "one never pressed a key"),
        (was_long_enough && has_opponents && pressed.len() < 2, "only one person played"),
    ];
    let habits: Vec<Habit> = people.iter().map(|person| person.habit).collect();
    let fault = faults.into_iter().find(|(applies, _)| *applies && !paid.is_empty());
    fault.map_or(Ok(()), |(_, fault)| Err(format!("{paid:?} of {habits:?} were paid, though {fault}")))
}
