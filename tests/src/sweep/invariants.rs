//! What has to be so after every tick, checked against books that are kept from the events alone.

use super::carryables::Whereabouts;
use crate::soundness::says;
use arena_content::grid::Cell;
use arena_content::mechanics::devices::{self, cues::TOLL_PAID};
use arena_content::mechanics::{bomb, building, buy_spots, flags, shop, waves};
use arena_content::{Character, Vec2};
use arena_runtime::view::Figure;
use arena_runtime::world::{CounterId, Origin, Phase, Player, PlayerId, World};
use arena_runtime::{Event, Match, View, Viewer};
use std::collections::BTreeMap;

macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            return Err(format!($($fault)*));
        }
    };
}

#[derive(Default)]
pub(super) struct Books {
    /// The arena that they are of. A finale has books of its own.
    arena: String,
    accounts: BTreeMap<PlayerId, Account>,
    bomb_in_play: bool,
    carryables: Whereabouts,
    teams_were_evened: bool,
    closed: bool,
}

#[derive(Clone, Default)]
struct Account {
    /// Kills, deaths, assists and monsters slain.
    record: [u32; 4],
    gold_spent: u64,
    found: u64,
    /// How many more of their own things their character has than they have on them.
    at_the_door: Option<i64>,
}

fn carried(player: &Player, origin: Origin) -> u64 {
    player
        .belongings
        .all_worn()
        .chain(player.belongings.bag())
        .filter(|thing| thing.origin == origin)
        .map(|thing| u64::from(thing.count))
        .sum()
}

fn owned(character: &Character) -> i64 {
    character.gear.len() as i64 + character.bag.iter().map(|(_, count)| i64::from(*count)).sum::<i64>()
}

impl Books {
    pub fn check(&mut self, whole: &Match, events: &[Event]) -> Result<(), String> {
        let (game, world) = (whole.current(), whole.current().world());
        if self.arena != world.arena.name() {
            *self = Books {
                closed: whole.outcome().is_some() && !self.arena.is_empty(),
                arena: world.arena.name().to_owned(),
                carryables: Whereabouts::new(&world.arena),
                ..Books::default()
            };
        }
        // Back from a finale, there is only the result to come.
        if self.closed {
            return Ok(());
        }
        nobody_is_in_a_wall(world)?;
        self.enter(events);
        self.carryables.enter(events)?;
        for (id, player) in world.roster() {
            self.balance(game, (id, player), events)?;
        }
        for (id, side) in world.sides() {
            let kills: u32 =
                world.roster().filter(|(_, player)| player.side == id).map(|(_, player)| player.kills).sum();
            // Someone who is moved leaves their kills with the team that they made them for.
            require!(
                side.total(CounterId::KILLS) == i64::from(kills)
                    || self.teams_were_evened
                    || says(&world.arena, "change-team"),
                "{} has other kills than its players",
                side.name
            );
        }
        let carries = [flags::NAME, bomb::NAME].iter().any(|name| world.arena.settings.mechanics.contains_key(*name));
        if carries || self.carryables.has_any() || world.tick().is_multiple_of(16) {
            game.happenings(Viewer::Everything);
            let view = game.view(Viewer::Everything);
            self.objectives(world, &view)?;
            self.carryables.check(world, &view)?;
        }
        Ok(())
    }

    fn enter(&mut self, events: &[Event]) {
        for event in events {
            let entries = match event.kind {
                Event::KILL => [(event.player, 0), (event.other, 1)],
                Event::DEATH => [(event.player, 1), (None, 0)],
                Event::ASSIST => [(event.player, 2), (None, 0)],
                Event::SLAIN => [(event.player, 3), (None, 0)],
                _ => Default::default(),
            };
            entries
                .into_iter()
                .filter_map(|(player, column)| Some((player?, column)))
                .for_each(|(player, column)| self.accounts.entry(player).or_default().record[column] += 1);
            self.teams_were_evened |= event.kind == Event::TEAM_CHANGED;
            if let Some(player) = event.player.filter(|_| event.kind == Event::JOINED) {
                self.accounts.entry(player).or_default().at_the_door = None;
            }
            self.bomb_in_play = (self.bomb_in_play || event.kind == Event::LIVE)
                && ![bomb::DEFUSED, bomb::EXPLODED, Event::WARM_UP].contains(&event.kind);
        }
    }

    fn balance(&mut self, game: &Match, (id, player): (PlayerId, &Player), events: &[Event]) -> Result<(), String> {
        let (name, account, world) = (&player.name, self.accounts.entry(id).or_default(), game.world());
        let did = |kinds: &[&str]| events.iter().any(|event| event.player == Some(id) && kinds.contains(&event.kind));
        // The monsters of a wave show on the scoreboard as kills.
        let [kills, deaths, assists, slain] = account.record;
        let most_kills = kills + slain * u32::from(world.arena.settings.mechanics.contains_key(waves::NAME));
        require!(
            (kills..=most_kills).contains(&player.kills) && [deaths, assists] == [player.deaths, player.assists],
            "{name}'s score is not what the events add up to"
        );
        // Triggers give and take points, gold and found items as they please, but never a character's own things.
        let (settings, is_scripted) = (&world.arena.settings, game.trigger_counts().next().is_some());
        if settings.mechanics.keys().all(|name| ["shop", "recall", "camps"].contains(&name.as_str()))
            && !settings.rounds.on
            && !is_scripted
            && !world
                .arena
                .markers
                .iter()
                .any(|marker| [devices::AREA, devices::CARRYABLE, devices::MOVER].contains(&marker.kind.name.as_str()))
        {
            let points: i64 = account
                .record
                .iter()
                .zip([settings.scores.kill, settings.scores.death, settings.scores.assist])
                .map(|(count, each)| i64::from(*count) * i64::from(each))
                .sum();
            require!(player.score == points, "{name} has {} points, and the events give {points}", player.score);
        }

        require!(u64::from(player.gold) <= player.gold_earned, "{name} has more gold than they earned");
        let before = std::mem::replace(&mut account.gold_spent, player.gold_earned - u64::from(player.gold));
        require!(
            account.gold_spent == before
                || account.gold_spent > before
                    && (is_scripted || did(&[shop::BOUGHT, buy_spots::OPENED, TOLL_PAID]) || player.gold == u32::MAX),
            "{name}'s gold changed with no purchase"
        );

        let before = std::mem::replace(&mut account.found, carried(player, Origin::Found));
        require!(
            account.found <= before || is_scripted || did(&[Event::PICKED_UP, shop::BOUGHT, building::TAKEN_DOWN]),
            "{name} has an item from nowhere"
        );
        if let Some(character) = player
            .person
            .filter(|_| player.present && game.outcome().is_none())
            .and_then(|person| game.departure(person))
        {
            let at_the_door = owned(&character) - carried(player, Origin::Brought) as i64;
            let before = account.at_the_door.replace(at_the_door).unwrap_or(at_the_door);
            // A trigger takes a thing away for the match only, and the character keeps it.
            require!(
                at_the_door == before || at_the_door > before && says(&world.arena, "take-item"),
                "{name}'s own things do not add up"
            );
        }
        Ok(())
    }

    fn objectives(&self, world: &World, view: &View) -> Result<(), String> {
        let uses = |name| world.arena.settings.mechanics.contains_key(name);
        let shown = |icon: &'static str| {
            view.shapes.iter().filter(move |shape| matches!(&shape.figure, Figure::Icon { name, .. } if name == icon))
        };
        let stands = world.arena.markers.iter().enumerate();
        let stands = stands.filter(|(index, marker)| marker.kind.name == flags::STAND && world.is_on(*index)).count();
        require!(
            !uses(flags::NAME) || shown("flag").count() == stands,
            "there are {} flags for {stands} stands",
            shown("flag").count()
        );
        if world.phase() != Phase::Live {
            return Ok(());
        }
        require!(
            !uses(bomb::NAME) || shown("bomb").count() == usize::from(self.bomb_in_play),
            "there are {} bombs",
            shown("bomb").count()
        );
        for carrier in shown("flag").chain(shown("bomb")).filter_map(|shape| shape.on) {
            require!(world.alive(carrier).is_some(), "a flag or the bomb is carried by someone who is not there");
        }
        let (mut carriers, mut marked): (Vec<_>, Vec<_>) = (
            shown("flag").filter_map(|shape| shape.on).collect(),
            world.living().filter(|(_, body)| body.marked && body.player.is_some()).map(|(id, _)| id).collect(),
        );
        [&mut carriers, &mut marked].into_iter().for_each(|ids| ids.sort());
        require!(
            !uses(flags::NAME) || carriers == marked,
            "the flags are on {carriers:?}, and {marked:?} count as carriers"
        );
        Ok(())
    }
}

fn nobody_is_in_a_wall(world: &World) -> Result<(), String> {
    for (_, body) in world.living() {
        let name = || {
            body.player
                .map(|player| &world.player(player).name)
                .or(body.species.map(|species| &world.arena.library[species].name))
        };
        require!(
            Vec2::is_finite(body.at) && body.health.is_finite(),
            "{:?} is at {} with {} health",
            name(),
            body.at,
            body.health
        );
        // What cannot move closes its own cell to others.
        require!(
            !world.grid().terrain(Cell::at(body.at)).is_solid()
                || body.is_airborne()
                || body.is_fixed() && world.arena.ground.grid().is_floor(Cell::at(body.at)),
            "{:?} is inside {:?} at {}, in {:?}",
            name(),
            world.grid().terrain(Cell::at(body.at)),
            body.at,
            world.phase()
        );
    }
    Ok(())
}
