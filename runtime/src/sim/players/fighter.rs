//! What a player's kit, level, gear and role make of their fighter.

use crate::compile::{ItemUse, Stats};
use crate::sim::{PlayerId, World};
use arena_content::records::Hands;

impl World {
    fn stats_of(&self, id: PlayerId) -> Stats {
        let (arena, player, body) = (&self.arena, self.player(id), self.body_of(id));
        let (mut stats, belongings) = (Stats { level: player.level, ..arena.fighter }, &player.belongings);
        player.kit.into_iter().for_each(|kit| arena.library[kit].apply(&mut stats));
        let growth = arena.settings.fighter.level_bonus.fraction() * (player.level - 1) as f32;
        (stats.health, stats.modifiers.attack) = (stats.health * (1.0 + growth), stats.modifiers.attack + growth);
        if arena.curve.is_some() {
            stats.seniority = player.progress.gained + 1;
        }
        let in_hand = belongings.weapon(&arena.library).filter(|_| body.load.hands == Hands::Free);
        stats.weapon = in_hand.map_or(stats.weapon, |(_, attack, _)| attack);
        for thing in belongings.in_use(&arena.library) {
            match arena.library[thing.item].usage {
                ItemUse::Armour { health, shield, modifiers } | ItemUse::Charm { health, shield, modifiers } => {
                    let count = thing.count as f32;
                    stats.health += health * count;
                    stats.shield += shield * count;
                    stats.modifiers += modifiers.times(count);
                }
                ItemUse::Mount { speed, remount_after } => stats.mount = Some((speed, remount_after)),
                _ => {}
            }
        }
        body.wear.role.into_iter().for_each(|role| arena.library[role].apply(&mut stats));
        stats
    }

    /// It keeps its share of health.
    pub(in crate::sim) fn recompute_stats(&mut self, id: PlayerId) {
        let (stats, library, player) = (self.stats_of(id), &self.arena.library, self.roster.player(id));
        let (body, belongings) = (self.bodies.get_mut_quietly(player.body.index()), &player.belongings);
        (body.health, body.shield, body.stats) =
            (body.health * (stats.health / body.stats.health), body.shield.min(stats.shield), stats);
        body.recompute_modifiers(library);
        body.passives.clear();
        body.passives.extend(player.kit.into_iter().flat_map(|kit| &library[kit].passives));
        body.passives.extend(belongings.in_use(library).flat_map(|thing| &library[thing.item].passives));
        body.abilities.resize(belongings.abilities.len(), (stats.weapon, 0));
        for (slot, (ability, _)) in body.abilities.iter_mut().zip(&belongings.abilities) {
            if slot.0 != *ability {
                *slot = (*ability, 0);
            }
        }
    }
}
