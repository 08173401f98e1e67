//! A second match that takes over when a crew is down. The run starts it, tells it who comes and goes, and waits for its end.

use crate::compile::Outfit;
use crate::game::count_events;
use crate::view::Block;
use crate::world::{Outcome, Phase, PlayerId, World};
use crate::{BotCount, Command, Event, Input, Match, PersonId, Setup};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) struct Finale {
    pub game: Match,
    /// For each of the finale's first players, who they are in the run.
    in_the_run: Vec<PlayerId>,
}

pub(crate) struct Contestant {
    name: String,
    person: Option<PersonId>,
    /// The consumables that they had left.
    outfit: Outfit,
}

/// How a run's finale came out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FinaleResult {
    pub arena: String,
    /// A player's name, or null.
    pub winner: Option<String>,
    pub players: Vec<FinalePlayer>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FinalePlayer {
    pub name: String,
    pub kills: u32,
    /// In silver. The result's `prizes` say whether it is paid.
    pub pay: u32,
    pub winner: bool,
}

impl FinaleResult {
    pub(crate) fn of(world: &World) -> FinaleResult {
        let winner = if let Phase::Over(outcome) = world.phase { outcome.winner } else { None };
        let mut players: Vec<FinalePlayer> = world
            .roster()
            .map(|(_, player)| FinalePlayer {
                name: player.name.clone(),
                kills: player.kills,
                pay: player.earnings.silver,
                winner: Some(player.side) == winner,
            })
            .collect();
        players.sort_by_key(|player| std::cmp::Reverse((player.winner, player.pay)));
        FinaleResult {
            arena: world.arena.name().to_owned(),
            winner: winner.map(|side| world.side(side).name.clone()),
            players,
        }
    }

    /// For the results screen.
    pub(crate) fn block(world: &World) -> Block {
        let (wording, result) = (&world.arena.wording, FinaleResult::of(world));
        let row = |player: FinalePlayer| {
            (
                if player.winner { format!("{}  {}", player.name, wording.label("pay-winner")) } else { player.name },
                wording.say("pay-line", &[("count", &player.kills), ("pay", &player.pay)]),
            )
        };
        let mode = world.arena.project.get(world.arena.record.mode).map_or(result.arena, |mode| mode.name.clone());
        Block { title: mode, rows: result.players.into_iter().map(row).collect() }
    }
}

impl Finale {
    /// So that what a person brought and used stays spent.
    fn spend_what_was_used(&mut self, run: &mut World) {
        let World { arena, players, .. } = &mut self.game.world;
        for (player, contestant) in self.in_the_run.iter().zip(players) {
            for used in contestant.belongings.spent.drain(..) {
                run.arena.library.item_of(arena.library[used].id).and_then(|item| run.consume(*player, item));
            }
        }
    }
}

impl Match {
    /// The match that is being played: this one, or while it lasts its finale.
    pub fn current(&self) -> &Match {
        self.finale
            .as_ref()
            .filter(|_| matches!(self.world.phase, Phase::Finale(_)))
            .map_or(self, |finale| &finale.game)
    }

    /// For a game that scripts its matches.
    pub fn current_mut(&mut self) -> &mut Match {
        if self.finale.is_none() || !matches!(self.world.phase, Phase::Finale(_)) {
            return self;
        }
        &mut self.finale.as_mut().expect("it has just been seen to have one").game
    }

    fn open_the_finale(&mut self) -> Option<Box<Finale>> {
        let setup = Setup { seed: self.world.rng.bits(), bots: BotCount::Exactly(0) };
        let mut game = Match::new(self.arena().finale.clone()?, setup).ok()?;
        let present = || self.world.roster().filter(|(_, player)| player.present);
        (game.world.tick, game.world.opened) = (self.world.tick - 1, self.world.tick - 1);
        let contestant = |player: &crate::world::Player| {
            let bag = player.belongings.bag().iter().map(|stack| (&self.world.arena.library[stack.item], stack.count));
            let consumables = bag.filter(|(item, _)| matches!(item.power, crate::compile::Power::Consumable(_)));
            let mut character = arena_content::Character::default();
            character.level = arena_content::limits::LEVEL;
            consumables.for_each(|(item, count)| character.gain(&item.record.name, count));
            Contestant { name: player.name.clone(), person: player.person, outfit: game.arena().admit(&character) }
        };
        game.handed_over = Some(present().map(|(_, player)| contestant(player)).collect());
        Some(Box::new(Finale { game, in_the_run: present().map(|(id, _)| id).collect() }))
    }

    /// A finale has no waiting and no warm-up, and room for everyone who was in the run.
    pub(crate) fn seat_the_contestants(&mut self) {
        let Some(contestants) = self.handed_over.take() else { return };
        for Contestant { name, person, outfit } in contestants {
            match person {
                Some(_) => _ = self.world.enrol(name, person, None, 1, &outfit),
                None => self.bots.add_named(&mut self.world, name, None, Some(&outfit)),
            }
        }
        self.world.go_live();
    }

    pub(crate) fn step_the_finale(&mut self, inputs: &[(PersonId, Input)], outcome: Outcome) -> &[Event] {
        let Some(mut finale) = self.finale.take().or_else(|| self.open_the_finale()) else {
            self.world.end_match(outcome);
            return &self.world.events;
        };
        let mut passed_on = Vec::new();
        for (person, input) in inputs {
            if matches!(input.command, Some(Command::Join(_) | Command::Leave)) {
                self.take(*person, input);
            }
            // Someone whom the run turned away does not get into its finale.
            if self.world.find_person(*person).is_some() || input.command == Some(Command::Leave) {
                passed_on.push((*person, input.clone()));
            }
        }
        self.world.events.clear();
        count_events(&mut self.tally, finale.game.step(&passed_on));
        self.body_ticks += finale.game.world.nearby.len() as u64;
        finale.spend_what_was_used(&mut self.world);
        let over = finale.game.outcome().is_some();
        if over {
            for (id, (_, contestant)) in finale.in_the_run.iter().zip(finale.game.world.roster()) {
                self.world.earn(*id, if contestant.forfeited { 0 } else { contestant.earnings.silver });
            }
            (self.world.walking.trying, self.world.walking.stuck) = (
                self.world.walking.trying + finale.game.world.walking.trying,
                self.world.walking.stuck + finale.game.world.walking.stuck,
            );
            self.world.end_match(outcome);
            self.keep_count();
        }
        let finale = self.finale.insert(finale);
        if over { &self.world.events } else { &finale.game.world.events }
    }
}
