//! What a player has in a match.

use crate::compile::{ItemUse, Loadout};
use crate::sim::{ActionSlot, Load, Pickup, PlayerId, World};
use crate::{ActionId, Event, ItemId, Library, Subject};
use arena_content::records::{Objection, Slot};
use arena_content::{Character, limits, words};
use serde::Serialize;

/// Where something came from, in the order that such things are used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub enum Origin {
    /// From a kit, and so fresh in each life.
    Lent,
    /// Looted or bought. It vanishes at the exit.
    Found,
    /// The character's own. Once used, it stays spent.
    Brought,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Carried {
    pub item: ItemId,
    pub count: u32,
    pub origin: Origin,
    charges_used: u32,
}

#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Belongings {
    worn: [Option<Carried>; Slot::COUNT],
    /// An emptied stack keeps its place, so that quick slots do not shift under a player's fingers.
    bag: Vec<Carried>,
    pub(super) abilities: Vec<(ActionId, Origin)>,
    /// One entry for each brought item that has been used up.
    pub(crate) spent: Vec<ItemId>,
}

impl Carried {
    /// For a weapon, its attack and how many more it has in it.
    fn attacks(&self, library: &Library) -> Option<(ActionId, u32)> {
        let ItemUse::Weapon { attack, charges } = library[self.item].usage else { return None };
        (self.count > 0 && charges > self.charges_used)
            .then(|| (attack, if charges == u32::MAX { charges } else { charges - self.charges_used }))
    }
}

impl Belongings {
    pub fn worn(&self, slot: Slot) -> Option<ItemId> {
        self.worn[slot as usize].map(|worn| worn.item)
    }

    pub fn all_worn(&self) -> impl Iterator<Item = &Carried> {
        self.worn.iter().flatten()
    }

    pub fn bag(&self) -> &[Carried] {
        &self.bag
    }

    /// What is equipped, and the charms in the bag.
    pub(crate) fn in_use<'a>(&'a self, library: &'a Library) -> impl Iterator<Item = &'a Carried> {
        self.all_worn().chain(self.charms(library))
    }

    pub(crate) fn charms<'a>(&'a self, library: &'a Library) -> impl Iterator<Item = &'a Carried> {
        self.bag.iter().filter(|stack| stack.count > 0 && matches!(library[stack.item].usage, ItemUse::Charm { .. }))
    }

    pub fn in_bag(&self, item: ItemId) -> u32 {
        self.bag.iter().filter(|stack| stack.item == item).fold(0, |sum, stack| sum.saturating_add(stack.count))
    }

    /// Each item that is or has been in the bag, once.
    pub(crate) fn kinds_in_bag(&self) -> impl Iterator<Item = ItemId> {
        let is_the_first =
            |(index, stack): &(usize, &Carried)| self.bag[..*index].iter().all(|earlier| earlier.item != stack.item);
        self.bag.iter().enumerate().filter(is_the_first).map(|(_, stack)| stack.item)
    }

    pub fn knows(&self, ability: ActionId) -> bool {
        self.abilities.iter().any(|(known, _)| *known == ability)
    }

    pub fn can_learn(&self, ability: ActionId) -> bool {
        !self.knows(ability) && self.abilities.len() < limits::ABILITIES
    }

    fn weapons(&self) -> impl Iterator<Item = &Carried> {
        self.worn[Slot::Weapon as usize].iter().chain(&self.bag)
    }

    /// The weapon in hand, with its attack and its charges left: the equipped one, or once that is empty the first in the bag.
    pub fn weapon(&self, library: &Library) -> Option<(ItemId, ActionId, u32)> {
        self.weapons().find_map(|weapon| weapon.attacks(library).map(|(attack, left)| (weapon.item, attack, left)))
    }

    /// Whether an item would be equipped as soon as it was had: its slot is free, or holds something lesser.
    pub fn would_equip(&self, library: &Library, item: ItemId) -> bool {
        let rank = |item: ItemId| (library[item].record.tier, library[item].record.value);
        let current =
            |slot| if slot == Slot::Weapon { self.weapon(library).map(|(item, ..)| item) } else { self.worn(slot) };
        library[item].slot.is_some_and(|slot| current(slot).is_none_or(|worn| rank(item) > rank(worn)))
    }

    fn stow(&mut self, more: Carried) {
        let alike = |stack: &&mut Carried| {
            stack.item == more.item
                && (stack.count == 0 || (stack.origin, stack.charges_used) == (more.origin, more.charges_used))
        };
        match self.bag.iter_mut().find(alike) {
            Some(stack) => *stack = Carried { count: stack.count.saturating_add(more.count), ..more },
            None => self.bag.push(more),
        }
    }

    /// Takes one from the bag, the character's own last.
    fn take(&mut self, item: ItemId) -> Option<Carried> {
        let stacks = self.bag.iter_mut().filter(|stack| stack.item == item && stack.count > 0);
        let stack = stacks.min_by_key(|stack| (stack.charges_used, stack.origin))?;
        stack.count -= 1;
        Some(Carried { count: 1, ..*stack })
    }

    fn equip(&mut self, library: &Library, item: ItemId) {
        if let Some(slot) = library[item].slot
            && let Some(taken) = self.take(item)
            && let Some(former) = self.worn[slot as usize].replace(taken)
        {
            self.stow(former);
        }
    }

    /// Undoes the using up of one item.
    pub(in crate::sim) fn take_back(&mut self, item: ItemId, origin: Origin) {
        self.stow(Carried { item, count: 1, origin, charges_used: 0 });
        if let Some(place) = self.spent.iter().position(|spent| origin == Origin::Brought && *spent == item) {
            self.spent.remove(place);
        }
    }

    /// For someone who comes back: what they used is now off their character, and they may have used more elsewhere.
    pub(in crate::sim) fn keep_what_is_owned(&mut self, library: &Library, character: &Character) {
        self.spent.clear();
        let own = self.bag.iter_mut().filter(|stack| stack.origin == Origin::Brought);
        for stack in own.filter(|stack| library[stack.item].slot.is_none()) {
            let is_it = |name: &str| words::folded(name) == words::folded(&library[stack.item].record.name);
            let owned = character.bag.iter().filter(|(name, _)| is_it(name)).map(|(_, count)| *count);
            stack.count = stack.count.min(owned.fold(0, u32::saturating_add));
        }
    }

    /// All that was looted or bought.
    pub fn found(&self) -> impl Iterator<Item = &Carried> {
        self.all_worn().chain(&self.bag).filter(|thing| thing.origin == Origin::Found && thing.count > 0)
    }

    pub(in crate::sim) fn issue(&mut self, library: &Library, loadout: &Loadout, origin: Origin) {
        for &(item, count) in &loadout.items {
            self.stow(Carried { item, count, origin, charges_used: 0 });
            if library[item].slot.is_some_and(|slot| self.worn(slot).is_none()) {
                self.equip(library, item);
            }
        }
        let room = limits::ABILITIES - self.abilities.len();
        self.abilities.splice(..0, loadout.abilities.iter().take(room).map(|ability| (*ability, origin)));
    }

    /// Gives back the last life's kit, and recharges the weapons.
    pub(in crate::sim) fn start_a_life(&mut self) {
        self.worn.iter_mut().for_each(|worn| _ = worn.take_if(|worn| worn.origin == Origin::Lent));
        self.bag.retain(|stack| stack.origin != Origin::Lent && stack.count > 0);
        self.abilities.retain(|(_, origin)| *origin != Origin::Lent);
        self.recharge();
    }

    pub(super) fn recharge(&mut self) {
        self.worn.iter_mut().flatten().chain(&mut self.bag).for_each(|weapon| weapon.charges_used = 0);
    }

    /// For the weapon that is equipped, if it can run out.
    pub(super) fn add_charges(&mut self, library: &Library, more: i32) {
        if let Some(weapon) = &mut self.worn[Slot::Weapon as usize]
            && let ItemUse::Weapon { charges, .. } = library[weapon.item].usage
            && charges < u32::MAX
        {
            weapon.charges_used = weapon.charges_used.saturating_sub_signed(more).min(charges);
        }
    }

    /// Equips something for this life, in place of whatever was lent for its slot.
    pub(super) fn lend(&mut self, library: &Library, item: ItemId) {
        self.worn.iter_mut().for_each(|worn| {
            worn.take_if(|worn| worn.origin == Origin::Lent && library[worn.item].slot == library[item].slot);
        });
        self.stow(Carried { item, count: 1, origin: Origin::Lent, charges_used: 0 });
        self.equip(library, item);
    }

    /// Takes away one of an item that was looted or bought, and gives whether there was one.
    fn part_with(&mut self, item: ItemId) -> bool {
        let is_it = |thing: &Carried| thing.item == item && thing.origin == Origin::Found && thing.count > 0;
        match self.bag.iter_mut().find(|stack| is_it(stack)) {
            Some(stack) => stack.count -= 1,
            None => return self.worn.iter_mut().any(|worn| worn.take_if(|worn| is_it(worn)).is_some()),
        }
        true
    }

    /// For this match only: a character keeps what it brought.
    pub(super) fn lose(&mut self, item: ItemId) {
        self.worn.iter_mut().for_each(|worn| _ = worn.take_if(|worn| worn.item == item));
        self.bag.iter_mut().filter(|stack| stack.item == item).for_each(|stack| stack.count = 0);
    }
}

impl World {
    /// Why the rules keep a player from having `count` more of an item, if they do.
    pub fn objection_to(&self, player: PlayerId, item: ItemId, count: u32) -> Option<Objection> {
        let (library, bag) = (&self.arena.library, self.player(player).belongings.bag());
        let carried = || bag.iter().filter(|stack| library[stack.item].rationed).map(|stack| stack.count).sum::<u32>();
        let exceeded = self
            .arena
            .rules
            .most_consumables
            .filter(|most| library[item].rationed && carried().saturating_add(count) > *most);
        library[item].objection.or(exceeded.map(Objection::TooMany))
    }

    /// Gives a player something for this match only, and equips it if it is better. If the rules refuse it, the player is
    /// told why and this gives false.
    pub fn give(&mut self, player: PlayerId, item: ItemId, count: u32) -> bool {
        self.give_used(player, item, count, 0)
    }

    pub(in crate::sim) fn give_used(&mut self, player: PlayerId, item: ItemId, count: u32, charges_used: u32) -> bool {
        if let Some(objection) = self.objection_to(player, item, count) {
            self.announce(Event {
                detail: Some(Subject::Objection(objection)),
                ..Event::told(Event::REFUSED, player).about(Subject::Item(item))
            });
            return false;
        }
        let (library, belongings) = (&self.arena.library, &mut self.roster.player_mut(player).belongings);
        let better = belongings.would_equip(library, item);
        belongings.stow(Carried { item, count, origin: Origin::Found, charges_used });
        if better {
            belongings.equip(library, item);
        }
        self.recompute_stats(player);
        true
    }

    /// Takes back one of an item that a player looted or bought, if they have one. Its slot is filled from the bag.
    pub(crate) fn take_back(&mut self, id: PlayerId, item: ItemId) -> bool {
        let (library, belongings) = (&self.arena.library, &mut self.roster.player_mut(id).belongings);
        let had_it = belongings.part_with(item);
        if let Some(slot) = library[item].slot.filter(|slot| had_it && belongings.worn(*slot).is_none()) {
            let spare = belongings.bag.iter().filter(|stack| stack.count > 0 && library[stack.item].slot == Some(slot));
            let best = spare.map(|stack| stack.item).max_by_key(|item| library[*item].record.tier);
            best.into_iter().for_each(|item| belongings.equip(library, item));
        }
        self.recompute_stats(id);
        had_it
    }

    /// Leaves all that a player has looted or bought on the ground around them.
    pub fn drop_what_was_found(&mut self, id: PlayerId) {
        let (at, belongings) = (self.body_of(id).at, &mut self.roster.player_mut(id).belongings);
        let found: Vec<Carried> = belongings.found().copied().collect();
        belongings.worn.iter_mut().for_each(|worn| _ = worn.take_if(|worn| worn.origin == Origin::Found));
        belongings.bag.retain(|stack| stack.origin != Origin::Found);
        // A weapon that has run out is of no use to anyone.
        for Carried { item, count, charges_used, .. } in found {
            if !matches!(self.arena.library[item].usage, ItemUse::Weapon { charges, .. } if charges <= charges_used) {
                self.scatter(Pickup { at, item, count, charges_used });
            }
        }
        self.recompute_stats(id);
    }

    /// Gives a player an ability for this match only, if they have room for it.
    pub fn teach(&mut self, player: PlayerId, ability: ActionId) {
        let belongings = &mut self.roster.player_mut(player).belongings;
        if belongings.can_learn(ability) {
            belongings.abilities.push((ability, Origin::Found));
            self.recompute_stats(player);
        }
    }

    /// Uses up one of an item from a player's bag, and gives where it had come from.
    pub fn consume(&mut self, player: PlayerId, item: ItemId) -> Option<Origin> {
        let belongings = &mut self.roster.player_mut(player).belongings;
        let origin = belongings.take(item)?.origin;
        belongings.spent.extend((origin == Origin::Brought).then_some(item));
        Some(origin)
    }

    /// The items that a player brought and has used up, which are no longer counted against them here.
    pub(crate) fn take_spent(&mut self, player: PlayerId) -> Vec<ItemId> {
        std::mem::take(&mut self.roster.player_mut(player).belongings.spent)
    }

    /// Uses a consumable from a player's bag or an item's active effect, or equips anything else from the bag.
    pub fn use_item(&mut self, id: PlayerId, item: ItemId) {
        let player = self.roster.player_mut(id);
        let is_worn = player.belongings.all_worn().any(|worn| worn.item == item);
        let body = self.bodies.get_mut_quietly(player.body.index());
        let has_a_use = is_worn && self.arena.library[item].active.is_some();
        // This also turns away an index that is not of this arena's library.
        if player.belongings.in_bag(item) == 0 && !has_a_use {
            return;
        }
        if has_a_use || self.arena.library[item].slot.is_none() {
            return body.requested = Some(ActionSlot::Item(item));
        }
        body.cast = None;
        player.belongings.equip(&self.arena.library, item);
        self.recompute_stats(id);
    }

    pub(in crate::sim) fn use_a_charge(&mut self, id: PlayerId) {
        let (library, belongings) = (&self.arena.library, &mut self.roster.player_mut(id).belongings);
        let mut weapons = belongings.worn[Slot::Weapon as usize].iter_mut().chain(&mut belongings.bag);
        let Some((weapon, left)) = weapons.find_map(|weapon| weapon.attacks(library).map(|(_, left)| (weapon, left)))
        else {
            return;
        };
        weapon.charges_used += u32::from(left != u32::MAX);
        if left == 1 {
            self.recompute_stats(id);
        }
    }

    /// Sets what the things in a player's arms do to them.
    pub(crate) fn set_load(&mut self, id: PlayerId, load: Load) {
        let body = self.body_mut(self.player(id).body);
        if std::mem::replace(&mut body.load, load).hands != load.hands {
            body.cast = None;
            self.recompute_stats(id);
        }
    }
}
