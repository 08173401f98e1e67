//! Who is in the match, and on which side.

use super::{Player, Side};
use crate::Compiled;
use crate::base::{CounterId, PersonId, PlayerId, SideId, Ticks};
use crate::sim::{Event, World};
use arena_content::Rng;
use arena_content::units::Colour;
use serde::Serialize;

/// It keeps `order` and each side's count of members true as players come and go, and notes whatever the ways to win read.
#[derive(Clone, Serialize)]
pub(crate) struct Roster {
    sides: Vec<Side>,
    /// Everyone who is or has been in the match.
    players: Vec<Player>,
    /// Those who still are, in an order drawn from the seed.
    order: Vec<PlayerId>,
    /// Whether a counter has changed since the ways to win were last checked.
    counters_changed: bool,
    /// Whether anyone has come, gone or died since then.
    players_changed: bool,
    has_had_people: bool,
}

impl Roster {
    pub(in crate::sim) fn new(arena: &Compiled, slots: usize) -> Roster {
        let teams = arena.settings.fixed_sides(arena.sides);
        Roster {
            sides: teams.iter().map(|team| Side::new(&team.name, team.colour, arena.counters.len())).collect(),
            players: Vec::with_capacity(slots),
            order: Vec::with_capacity(slots),
            counters_changed: false,
            players_changed: false,
            has_had_people: false,
        }
    }

    /// How many are or have been in the match, which is one more than the highest [`PlayerId`].
    #[inline]
    pub fn len(&self) -> usize {
        self.players.len()
    }

    /// How many are in it now.
    #[inline]
    pub fn headcount(&self) -> usize {
        self.order.len()
    }

    #[inline]
    pub fn has_had_people(&self) -> bool {
        self.has_had_people
    }

    #[inline]
    pub fn order(&self) -> &[PlayerId] {
        &self.order
    }

    #[inline]
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    #[inline]
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    #[inline]
    pub(in crate::sim) fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    /// Their `side` and `present` must be left as they are.
    #[inline]
    pub(in crate::sim) fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.index()]
    }

    /// The id of the next to join, while there are any left.
    pub(super) fn next_id(&self) -> Option<PlayerId> {
        u16::try_from(self.players.len()).ok().filter(|id| *id < u16::MAX - 1).map(PlayerId)
    }

    pub(super) fn add_side(&mut self, side: Side) -> SideId {
        self.sides.push(side);
        SideId(self.sides.len() as u16 - 1)
    }

    pub(super) fn add(&mut self, player: Player, rng: &mut Rng) {
        self.has_had_people |= player.person.is_some();
        self.players.push(player);
        self.restore(PlayerId(self.players.len() as u16 - 1), rng);
    }

    /// Undoes a removal.
    pub(super) fn restore(&mut self, id: PlayerId, rng: &mut Rng) {
        let player = &mut self.players[id.index()];
        (player.present, player.forfeited) = (true, false);
        self.sides[player.side.index()].members += 1;
        self.order.insert(rng.below(self.order.len() as u32 + 1) as usize, id);
        self.note_change();
    }

    pub(super) fn change_side(&mut self, id: PlayerId, side: SideId) {
        let player = &mut self.players[id.index()];
        let (before, count) = (std::mem::replace(&mut player.side, side), u32::from(player.present));
        player.moved_from = None;
        self.sides[before.index()].members -= count;
        self.sides[side.index()].members += count;
        self.note_change();
    }

    pub(super) fn remove(&mut self, id: PlayerId, forfeited: bool) {
        let player = &mut self.players[id.index()];
        (player.present, player.forfeited, player.respawn_at, player.downed_until) = (false, forfeited, None, None);
        self.sides[player.side.index()].members -= 1;
        self.order.retain(|other| *other != id);
        self.note_change();
    }

    pub(super) fn add_to_counter(&mut self, side: SideId, counter: CounterId, amount: i64) {
        self.sides[side.index()].counters[counter.0] += amount;
        self.counters_changed = true;
    }

    /// Someone has come into play or gone out of it.
    pub(in crate::sim) fn note_change(&mut self) {
        self.players_changed = true;
    }

    /// Works out which sides are out, and gives whether anything that a way to win reads has changed since it last did.
    #[inline]
    pub(in crate::sim) fn take_changes(&mut self, tick: Ticks, is_alive: impl Fn(&Player) -> bool) -> bool {
        if self.players_changed {
            self.sides.iter_mut().for_each(|side| side.standing = 0);
            for player in self.order.iter().map(|id| &self.players[id.index()]) {
                self.sides[player.side.index()].standing += u32::from(is_alive(player) || player.respawn_at.is_some());
            }
            self.sides
                .iter_mut()
                .for_each(|side| side.out_at = side.out_at.or(Some(tick)).filter(|_| side.standing == 0));
        }
        std::mem::take(&mut self.players_changed) | std::mem::take(&mut self.counters_changed)
    }

    pub(in crate::sim) fn go_live(&mut self) {
        self.order.iter().for_each(|id| self.players[id.index()].has_played = true);
    }

    /// A side that was put out of a round can still win the match.
    pub(in crate::sim) fn end_round(&mut self) {
        self.sides.iter_mut().for_each(|side| side.eliminated = false);
    }

    /// Has everyone respawn at `tick`. Those who are away start afresh too.
    pub(in crate::sim) fn begin_round(&mut self, tick: Ticks, keep_scores: bool) {
        self.sides.iter_mut().for_each(Side::begin_round);
        for id in (0..self.players.len() as u16).map(PlayerId) {
            if let Some(side) = self.players[id.index()].moved_from {
                self.change_side(id, side);
            }
            let player = &mut self.players[id.index()];
            if player.present {
                (player.respawn_at, player.withdrawn_at) = (Some(tick), None);
            }
            (player.lives_lost, player.lives_given) = (0, None);
            player.score *= i64::from(keep_scores);
        }
        self.note_change();
    }
}

impl World {
    #[inline]
    pub fn player(&self, id: PlayerId) -> &Player {
        self.roster.player(id)
    }

    #[inline]
    pub fn side(&self, id: SideId) -> &Side {
        &self.roster.sides[id.index()]
    }

    pub fn sides(&self) -> impl Iterator<Item = (SideId, &Side)> + Clone {
        (0..).map(SideId).zip(&self.roster.sides)
    }

    /// Everyone who is or has been in the match, in the order that they came.
    pub fn roster(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        (0..).map(PlayerId).zip(&self.roster.players)
    }

    /// The players in the match, in an order drawn from the seed: use it wherever order could matter.
    pub fn present(&self) -> impl Iterator<Item = (PlayerId, &Player)> + Clone {
        self.roster.order.iter().map(|id| (*id, self.player(*id)))
    }

    pub fn find_person(&self, person: PersonId) -> Option<PlayerId> {
        self.present().find(|(_, player)| player.person == Some(person)).map(|(id, _)| id)
    }

    /// Does something for each player of a side.
    pub fn for_each_member(&mut self, side: SideId, mut work: impl FnMut(&mut World, PlayerId)) {
        for place in 0..self.roster.headcount() {
            if self.player(self.roster.order()[place]).side == side {
                work(self, self.roster.order()[place]);
            }
        }
    }

    /// Puts a side out: its players watch from now on, and its monsters go.
    pub fn eliminate(&mut self, side: SideId) {
        self.roster.sides[side.index()].eliminated = true;
        self.for_each_member(side, |world, player| {
            world.roster.player_mut(player).respawn_at = None;
            world.body_mut(world.player(player).body).alive = false;
            world.announce(Event::by(Event::ELIMINATED, player));
        });
        self.remove_monsters(|body| body.side == side);
        self.roster.note_change();
    }

    /// Whether a player is up, or will be back.
    pub fn in_play(&self, id: PlayerId) -> bool {
        self.body_of(id).alive || self.player(id).respawn_at.is_some()
    }

    /// A side's colour, or for the wild that of no team.
    pub fn colour_of(&self, side: SideId) -> Colour {
        side.team().map_or(Colour::hex(0xc9a7ff), |side| self.side(side).colour)
    }
}
