//! A second match that takes over when a crew is down. The run starts it, tells it who comes and goes, and waits for its end.

use super::{BotCount, Match, Setup};
use crate::compile::{ItemUse, Loadout};
use crate::sim::{Command, Event, Input, Outcome, Phase, Player, PlayerId, World};
use crate::{PersonId, TICKS_PER_SECOND, Ticks};
use serde::Serialize;

/// How long someone who joins during a finale is shown the run's map, before they are taken to watch.
const ARRIVAL: Ticks = 3 * TICKS_PER_SECOND;

#[derive(Clone, Serialize)]
pub(super) struct Finale {
    pub game: Match,
    /// For each of the finale's first players, who they are in the run.
    in_the_run: Vec<PlayerId>,
    /// Those who have joined since it began, and when.
    latecomers: Vec<(PersonId, Ticks)>,
}

#[derive(Clone, Serialize)]
pub(super) struct Contestant {
    name: String,
    person: Option<PersonId>,
    /// The consumables that they had left.
    loadout: Loadout,
    /// The finale's class that has the name of the one that they had.
    class: Option<usize>,
}

impl Finale {
    /// So that what a person brought and used stays spent.
    fn spend_what_was_used(&mut self, run: &mut World) {
        let world = &mut self.game.world;
        for (player, contestant) in self.in_the_run.iter().zip(0..world.roster.len() as u16) {
            for used in world.take_spent(PlayerId(contestant)) {
                run.arena.library.item_of(world.arena.library[used].id).and_then(|item| run.consume(*player, item));
            }
        }
    }
}

impl Match {
    /// The match that is being played: this one, or while it lasts its finale.
    pub fn current(&self) -> &Match {
        self.finale
            .as_ref()
            .filter(|_| matches!(self.world.phase(), Phase::Finale(_)))
            .map_or(self, |finale| &finale.game)
    }

    /// For a game that scripts its matches.
    pub fn current_mut(&mut self) -> &mut Match {
        if self.finale.is_none() || !matches!(self.world.phase(), Phase::Finale(_)) {
            return self;
        }
        &mut self.finale.as_mut().expect("it has just been seen to have one").game
    }

    /// Whether someone has only just joined, while the finale is on.
    pub(super) fn is_arriving(&self, person: PersonId) -> bool {
        let mut latecomers = self.finale.iter().flat_map(|finale| &finale.latecomers);
        matches!(self.world.phase(), Phase::Finale(_))
            && latecomers.any(|(known, since)| *known == person && self.world.tick() < since + ARRIVAL)
    }

    fn open_the_finale(&mut self) -> Option<Box<Finale>> {
        let setup = Setup::new(self.world.rng.bits(), BotCount::Exactly(0));
        let mut game = Match::new(self.arena().finale.clone()?, setup).ok()?;
        let present = || self.world.roster().filter(|(_, player)| player.present);
        if self.is_traced {
            game.trace_triggers();
        }
        game.world.timeline.open_after(self.world.tick() - 1);
        let contestant = |player: &Player| {
            let bag = player.belongings.bag().iter().map(|stack| (&self.world.arena.library[stack.item], stack.count));
            let consumables = bag.filter(|(item, _)| matches!(item.usage, ItemUse::Consumable(_)));
            let mut character = arena_content::Character::default();
            character.level = arena_content::limits::LEVEL;
            consumables.for_each(|(item, count)| character.gain(&item.record.name, count));
            let had = player.class.map(|class| &self.arena.classes[class].name);
            let class = game.arena.classes.iter().position(|class| Some(&class.name) == had);
            let loadout = game.arena().admit(&character);
            Contestant { name: player.name.clone(), person: player.person, loadout, class }
        };
        game.handed_over = Some(present().map(|(_, player)| contestant(player)).collect());
        Some(Box::new(Finale { game, in_the_run: present().map(|(id, _)| id).collect(), latecomers: Vec::new() }))
    }

    /// A finale has no waiting and no warm-up, and room for everyone who was in the run.
    pub(super) fn seat_the_contestants(&mut self) {
        let Some(contestants) = self.handed_over.take() else { return };
        for Contestant { name, person, loadout, class } in contestants {
            match person {
                Some(_) => {
                    let added = self.world.add_player(name, person, None, 1, &loadout);
                    added.zip(class).into_iter().for_each(|(player, class)| self.world.choose_class(player, class));
                }
                None => self.bots.add_named(&mut self.world, name, None, Some(&loadout)),
            }
        }
        self.world.go_live();
    }

    pub(super) fn step_the_finale(&mut self, inputs: &[(PersonId, Input)], outcome: Outcome) -> &[Event] {
        let Some(mut finale) = self.finale.take().or_else(|| self.open_the_finale()) else {
            self.world.end_match(outcome);
            return self.world.events();
        };
        let mut passed_on = Vec::new();
        for (person, input) in inputs {
            let was_in = self.world.find_person(*person).is_some();
            if input.command.as_ref().is_some_and(|command| command.is_the_hosts() || *command == Command::Leave) {
                self.take(*person, input);
            }
            let is_in = self.world.find_person(*person).is_some();
            finale.latecomers.extend((is_in && !was_in).then_some((*person, self.world.tick())));
            // Someone whom the run turned away does not get into its finale.
            if was_in || is_in {
                passed_on.push((*person, input.clone()));
            }
        }
        self.world.log.begin_tick();
        self.event_counts.add(finale.game.step(&passed_on));
        self.body_ticks += finale.game.world.bodies.spatial_index().len() as u64;
        finale.spend_what_was_used(&mut self.world);
        let over = finale.game.outcome().is_some();
        if over {
            for (id, (_, contestant)) in finale.in_the_run.iter().zip(finale.game.world.roster()) {
                self.world.earn(*id, if contestant.forfeited { 0 } else { contestant.earnings.silver });
                self.world.add_attendance(*id, &contestant.attendance);
            }
            self.world.bodies.add_walking(finale.game.world.bodies.walking());
            self.world.end_match(outcome);
            self.keep_count();
        }
        let finale = self.finale.insert(finale);
        if over { self.world.events() } else { finale.game.world.events() }
    }
}
