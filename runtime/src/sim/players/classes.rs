//! Choosing a class, and being handed its kit.

use super::{Origin, Player};
use crate::compile::{Compiled, Loadout};
use crate::sim::{Event, Phase, PlayerId, SideId, Subject, World};

impl World {
    /// Those who count toward a class's limit for a side. Where there are no teams, that is everyone who has it.
    pub(crate) fn of_class(&self, side: SideId, class: usize) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.present()
            .filter(move |(_, player)| player.class == Some(class) && (player.side == side || self.arena.teams() == 0))
    }

    /// A class with room. A bot takes one that its side has fewest of, and a person the first.
    pub(super) fn rarest_class(&mut self, side: SideId, bot: bool) -> Option<usize> {
        let count = self.arena.classes.len();
        let start = if bot && count > 1 { self.luck.below(count as u32) as usize } else { 0 };
        (0..count).map(|step| (start + step) % count).min_by_key(|class| {
            let taken = self.of_class(side, *class).count();
            (taken >= self.arena.classes[*class].limit, if bot { taken } else { 0 })
        })
    }

    /// For a person who is about to come onto a side: their own class, or if that is full there, one with room.
    pub(super) fn class_on_joining(&mut self, id: PlayerId, side: SideId) -> Option<usize> {
        let has_room = |class: &usize| self.of_class(side, *class).count() < self.arena.classes[*class].limit;
        self.player(id).class.filter(has_room).or_else(|| self.rarest_class(side, false))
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
        if self.phase() == Phase::Live && self.player(id).wearing.is_some() {
            self.announce(told(Event::CLASS_CHOSEN));
        }
    }

    fn change_class(&mut self, id: PlayerId, class: Option<usize>) {
        self.roster.player_mut(id).class = class;
        if self.phase() != Phase::Live {
            self.issue_kit(id);
            self.body_mut(self.player(id).body).refill();
        }
    }

    /// What a player's role, or else their team, or else their class gives them.
    pub(crate) fn lent_loadout<'a>(&self, arena: &'a Compiled, id: PlayerId) -> Option<&'a Loadout> {
        let player = self.player(id);
        let of_role = self.body_of(id).wear.role.and_then(|role| arena.library[role].loadout.as_ref());
        let of_team = arena.team_kits.get(player.side.index()).and_then(Option::as_ref);
        of_role.or(of_team).or(player.class.map(|class| &arena.classes[class].loadout))
    }

    /// Hands a player their kit for a new life.
    pub(super) fn issue_kit(&mut self, id: PlayerId) {
        let arena = self.arena.clone();
        let kit = self.lent_loadout(&arena, id);
        let player = self.roster.player_mut(id);
        player.belongings.start_a_life();
        player.wearing = player.class;
        player.kit = kit.and_then(|kit| kit.kit).or(player.brought_kit);
        if let Some(kit) = kit {
            player.belongings.issue(&self.arena.library, kit, Origin::Lent);
        }
        self.recompute_stats(id);
    }
}
