//! What shops and buy spots sell.

use crate::compile::ItemUse;
use crate::sim::{PlayerId, World};
use crate::{ActionId, Event, ItemId, Subject};
use arena_content::mechanics::shop::BOUGHT;
use arena_content::records::Slot;

/// Something that can be bought for one match.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Good {
    Item(ItemId),
    Spell(ActionId),
}

impl Good {
    /// Whether a player has it and would gain nothing by another. A free consumable is handed out one at a time.
    pub fn is_owned(self, world: &World, player: PlayerId, price: u32) -> bool {
        let (belongings, library) = (&world.player(player).belongings, &world.arena.library);
        match self {
            Good::Spell(spell) => belongings.knows(spell),
            Good::Item(item) if library[item].slot.is_none() => price == 0 && belongings.in_bag(item) > 0,
            Good::Item(item) => {
                let runs_out = library[item].slot == Some(Slot::Weapon)
                    && belongings.weapon(library).is_none_or(|(held, ..)| held != item)
                    && matches!(library[item].usage, ItemUse::Weapon { charges, .. } if charges < u32::MAX);
                !runs_out && (belongings.in_bag(item) > 0 || belongings.all_worn().any(|worn| worn.item == item))
            }
        }
    }

    /// `cost` is what is left of its `price` to pay.
    pub fn can_buy(self, world: &World, player: PlayerId, (cost, price): (u32, u32), count: u32) -> bool {
        world.in_play(player)
            && world.player(player).gold >= cost
            && !self.is_owned(world, player, price)
            && match self {
                Good::Item(item) => world.objection_to(player, item, count).is_none(),
                Good::Spell(spell) => world.player(player).belongings.can_learn(spell),
            }
    }

    pub fn buy(self, world: &mut World, player: PlayerId, price: u32, count: u32) {
        if self.can_buy(world, player, (price, price), count) {
            self.hand_over(world, player, price, count);
        }
    }

    /// For someone who is known to be able to buy it.
    pub fn hand_over(self, world: &mut World, player: PlayerId, price: u32, count: u32) {
        world.charge(player, price);
        let subject = match self {
            Good::Item(item) => {
                world.give(player, item, count);
                Subject::Item(item)
            }
            Good::Spell(spell) => {
                world.teach(player, spell);
                Subject::Action(spell)
            }
        };
        world.announce(Event { amount: price as f32, ..Event::told(BOUGHT, player).about(subject) });
    }

    /// In cells, if it is a weapon.
    pub fn reach(self, world: &World) -> Option<f32> {
        let (Good::Item(item), library) = (self, &world.arena.library) else { return None };
        let ItemUse::Weapon { attack, .. } = library[item].usage else { return None };
        Some(library[attack].range)
    }

    /// Whether a bot would be better off with it.
    pub fn is_wanted(self, world: &World, bot: PlayerId) -> bool {
        let (belongings, library) = (&world.player(bot).belongings, &world.arena.library);
        match self {
            _ if !world.arena.bot_profile(Some(world.player(bot).side)).skill.shops => false,
            Good::Spell(_) => true,
            Good::Item(_) if self.is_a_charm(world) => true,
            Good::Item(item) if library[item].slot.is_some() => belongings.would_equip(library, item),
            Good::Item(item) => self.is_a_supply(world) && belongings.in_bag(item) == 0 && is_at_home(world, bot),
        }
    }

    pub fn is_a_supply(self, world: &World) -> bool {
        matches!(self, Good::Item(item) if matches!(world.arena.library[item].usage, ItemUse::Consumable(_)))
    }

    pub fn is_a_charm(self, world: &World) -> bool {
        matches!(self, Good::Item(item) if matches!(world.arena.library[item].usage, ItemUse::Charm { .. }))
    }

    pub fn is_weapon(self, world: &World) -> bool {
        matches!(self, Good::Item(item) if world.arena.library[item].slot == Some(Slot::Weapon))
    }
}

/// Bots restock only here, or they would drink their gold away and never save for gear.
fn is_at_home(world: &World, bot: PlayerId) -> bool {
    world.spawns_of(world.player(bot).side).any(|spawn| spawn.distance_squared(world.body_of(bot).at) < 9.0)
}
