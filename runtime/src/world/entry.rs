//! The door: who gets in, on which side, as which class and with what.

use super::{Belongings, Body, BodyId, Origin, Phase, Player, PlayerId, Side, SideId, World};
use crate::compile::Outfit;
use crate::{Entrant, Event, PersonId, Subject};
use arena_content::limits;
use arena_content::units::Colour;

const LONGEST_NAME: usize = 32;

impl World {
    /// Lets a person in, in place of a bot if there is no room. A match that is full of people turns them away.
    pub(crate) fn admit(&mut self, person: PersonId, entrant: &Entrant, bots_give_way: bool) {
        let (settings, teams) = (&self.arena.settings, self.arena.teams());
        let room = if teams == 0 { settings.max_players } else { settings.team_size } as usize;
        let on = |side: Option<SideId>| {
            self.present().filter(move |(_, player)| side.is_none_or(|side| player.side == side))
        };
        let people = |side| on(side).filter(|(_, player)| player.person.is_some()).count();
        let open = (0..teams as u16).map(SideId).filter(|side| people(Some(*side)) < room);
        let side = open.min_by_key(|side| (entrant.side != Some(*side), people(Some(*side))));
        if self.find_person(person).is_some() || people(None) >= room * teams.max(1) {
            return;
        }
        let full = bots_give_way && on(side).count() >= room || self.order.len() >= limits::PLAYERS as usize;
        let bots = on(side).filter(|(_, player)| player.person.is_none());
        if let Some((bot, _)) = bots.min_by_key(|(_, bot)| bot.score).filter(|_| full) {
            self.dismiss(bot);
        }
        let name: String = entrant.name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        let (character, outfit) = (&entrant.character, self.arena.outfit_of(&entrant.character));
        let Some(id) = self.enrol(name, Some(person), side, character.level, &outfit) else { return };
        self.players[id.index()].character = Some(Box::new(character.clone()));
        entrant.class.into_iter().for_each(|class| self.choose_class(id, class));
    }

    fn squad_with_room(&self) -> Option<SideId> {
        self.sides().find(|(_, side)| (1..self.arena.settings.squad_size).contains(&side.members)).map(|(id, _)| id)
    }

    /// Adds a player to a team, or with `None` to a squad or a new side of their own.
    pub(crate) fn enrol(
        &mut self,
        name: String,
        person: Option<PersonId>,
        side: Option<SideId>,
        level: u32,
        brought: &Outfit,
    ) -> Option<PlayerId> {
        let id = PlayerId(u16::try_from(self.players.len()).ok().filter(|id| *id < u16::MAX - 1)?);
        let side = side.or_else(|| self.squad_with_room()).unwrap_or_else(|| {
            let name = if self.arena.has_squads() {
                self.arena.wording.say("squad", &[("player", &name)])
            } else {
                name.clone()
            };
            self.sides.push(Side::new(&name, own_colour(self.sides.len()), self.arena.counters.len()));
            SideId(self.sides.len() as u16 - 1)
        });
        let body = self.bodies.push_mut(Body::new(BodyId(self.bodies.len() as u32), self.arena.fighter, side));
        (body.player, body.owner, body.stretch) = (Some(id), Some(id), body.stretch.filter(|_| person.is_none()));
        let (body, mut belongings) = (body.id, Belongings::default());
        belongings.issue(&self.arena.library, brought, Origin::Brought);
        let watches = self.phase == Phase::Live && (!self.arena.settings.respawn.returns || self.side(side).eliminated);
        let (kills, deaths, assists, objectives, score, pet, character, wearing) = Default::default();
        let class = self.rarest_class(side, person.is_none());
        self.players.push(Player {
            name,
            person,
            side,
            body,
            present: true,
            forfeited: false,
            has_played: false,
            gold: 0,
            gold_earned: 0,
            downed_until: None,
            withdrawn_at: None,
            earnings: Default::default(),
            kills,
            deaths,
            assists,
            objectives,
            score,
            respawn_at: (!watches).then_some(self.tick),
            level: level.clamp(1, limits::LEVEL),
            belongings,
            held: brought.held.clone(),
            class,
            wearing,
            pet,
            character,
        });
        self.sides[side.index()].members += 1;
        let place = self.rng.below(self.order.len() as u32 + 1);
        self.order.insert(place as usize, id);
        self.roster_changed = true;
        self.announce(Event::by(Event::JOINED, id));
        Some(id)
    }

    pub(crate) fn dismiss(&mut self, id: PlayerId) {
        // In a crew, while downed, or with another round to come, the fallen may yet be brought back.
        let may_return = self.arena.settings.rounds.on
            || self.player(id).downed_until.is_some()
            || self.arena.teams() == 1 && self.player(id).withdrawn_at.is_none();
        let forfeited = match self.phase {
            Phase::Live => self.in_play(id) || may_return,
            Phase::Finale(_) => false,
            _ => true,
        };
        let player = &mut self.players[id.index()];
        (player.present, player.forfeited, player.respawn_at, player.downed_until) = (false, forfeited, None, None);
        self.sides[player.side.index()].members -= 1;
        self.bodies[player.body.index()].alive = false;
        self.remove_followers(id);
        self.order.retain(|other| *other != id);
        self.roster_changed = true;
        self.announce(Event::by(Event::LEFT, id));
    }

    /// Those who count toward a class's limit for a side. Where there are no teams, that is everyone who has it.
    pub(crate) fn of_class(&self, side: SideId, class: usize) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.present()
            .filter(move |(_, player)| player.class == Some(class) && (player.side == side || self.arena.teams() == 0))
    }

    /// A class with room. A bot takes one that its side has fewest of, and a person the first.
    fn rarest_class(&mut self, side: SideId, bot: bool) -> Option<usize> {
        let count = self.arena.classes.len();
        let start = if bot && count > 1 { self.rng.below(count as u32) as usize } else { 0 };
        (0..count).map(|step| (start + step) % count).min_by_key(|class| {
            let taken = self.of_class(side, *class).count();
            (taken >= self.arena.classes[*class].limit, if bot { taken } else { 0 })
        })
    }

    /// A bot gives up its class to a person who would find it full, and takes theirs.
    pub(crate) fn choose_class(&mut self, id: PlayerId, class: usize) {
        let (side, former) = (self.player(id).side, self.player(id).class);
        let Some(limit) = self.arena.classes.get(class).map(|class| class.limit).filter(|_| former != Some(class))
        else {
            return;
        };
        let told = |kind| Event::told(kind, id).about(Subject::Class(class));
        if self.of_class(side, class).count() >= limit {
            let bot = self.of_class(side, class).find(|(_, player)| player.person.is_none()).map(|(bot, _)| bot);
            let Some(bot) = bot else { return self.announce(told(Event::CLASS_FULL)) };
            self.change_class(bot, former);
        }
        self.change_class(id, Some(class));
        if self.phase == Phase::Live && self.player(id).wearing.is_some() {
            self.announce(told(Event::CLASS_CHOSEN));
        }
    }

    fn change_class(&mut self, id: PlayerId, class: Option<usize>) {
        self.players[id.index()].class = class;
        if self.phase != Phase::Live {
            self.kit_out(id);
        }
    }

    /// Hands a player their kit for a new life.
    pub(super) fn kit_out(&mut self, id: PlayerId) {
        let player = &mut self.players[id.index()];
        player.belongings.start_a_life();
        player.wearing = player.class;
        if let Some(class) = player.class {
            player.belongings.issue(&self.arena.library, &self.arena.classes[class].outfit, Origin::Lent);
        }
        self.refit(id);
    }
}

/// Colours for sides of one, each far in hue from those just before it.
fn own_colour(index: usize) -> Colour {
    let hue = (0.58 + index as f32 * 0.381_966).fract() * 6.0;
    let channel = |offset: f32| (((hue + offset) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0) * 160.0 + 95.0;
    Colour([0.0, 4.0, 2.0].map(|offset| channel(offset) as u8))
}
