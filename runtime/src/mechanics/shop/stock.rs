//! What a shop sells, and what each row would cost a player who has some of its parts.

use crate::mechanics::goods::Good;
use crate::sim::{PlayerId, World};
use crate::{Compiler, ItemId};
use arena_content::mechanics::shop::{ShopSettings, Ware};

/// Parts that are further down a recipe than this are not taken off its price.
const DEEPEST: usize = 4;

pub(super) struct Row {
    pub good: Good,
    pub price: u32,
    parts: Vec<ItemId>,
}

/// Only what the rule set allows and the arena has the means to pay for.
pub(super) struct Stock {
    pub rows: Vec<Row>,
    /// Their places.
    pub cheapest_first: Vec<usize>,
    most_charms: u32,
    sell_back: f32,
}

/// What a player would pay for a row.
#[derive(Default)]
pub(super) struct Quote {
    pub cost: u32,
    /// The parts that they have, which it uses up.
    pub used: Vec<ItemId>,
    /// The rows of those that they lack.
    lacking: Vec<usize>,
    /// Whether they lack one that is not for sale.
    is_short: bool,
}

impl Stock {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn compile(compiler: &mut Compiler, settings: &ShopSettings) -> Stock {
        let plan = compiler.plan;
        let on_offer = settings
            .rows
            .iter()
            .filter(|ware| (ware.price() == 0 || plan.has_wallet()) && ware.forbidden(plan).is_none());
        let row = |ware: &Ware| {
            let (good, parts) = match ware {
                Ware::Item(sale) => {
                    (Good::Item(compiler.item(sale.item)?), &plan.project.get(sale.item)?.built_from[..])
                }
                Ware::Spell(sale) => (Good::Spell(compiler.ability(sale.ability)?), &[][..]),
                _ => return None,
            };
            Some(Row {
                good,
                price: ware.price(),
                parts: parts.iter().filter_map(|part| compiler.item(*part)).collect(),
            })
        };
        let rows: Vec<Row> = on_offer.filter_map(row).collect();
        let mut cheapest_first: Vec<usize> = (0..rows.len()).collect();
        cheapest_first.sort_by_key(|row| rows[*row].price);
        Stock { rows, cheapest_first, most_charms: settings.most_charms, sell_back: settings.sell_back.fraction() }
    }

    fn row_of(&self, item: ItemId) -> Option<usize> {
        self.rows.iter().position(|row| row.good == Good::Item(item))
    }

    pub fn quote(&self, world: &World, player: PlayerId, row: usize) -> Quote {
        let mut quote = Quote { cost: self.rows[row].price, ..Quote::default() };
        self.gather_parts(world, player, row, DEEPEST, &mut quote);
        quote
    }

    /// A kit's own things come back in each life, so only what was bought or looted counts.
    fn gather_parts(&self, world: &World, player: PlayerId, row: usize, depth: usize, quote: &mut Quote) {
        for &part in self.rows[row].parts.iter().filter(|_| depth > 0) {
            let (used, own_row) = (quote.used.iter().filter(|used| **used == part).count(), self.row_of(part));
            if found(world, player, part) as usize > used {
                quote.cost = quote.cost.saturating_sub(own_row.map_or(0, |own| self.rows[own].price));
                quote.used.push(part);
            } else if let Some(own) = own_row {
                quote.lacking.push(own);
                self.gather_parts(world, player, own, depth - 1, quote);
            } else {
                quote.is_short = true;
            }
        }
    }

    fn has_room(&self, world: &World, player: PlayerId, row: usize, quote: &Quote) -> bool {
        let is_a_charm = |item: &&ItemId| Good::Item(**item).is_a_charm(world);
        !self.rows[row].good.is_a_charm(world) || {
            let charms = world.player(player).belongings.charms(&world.arena.library);
            let kept = charms.map(|stack| u64::from(stack.count)).sum::<u64>()
                - quote.used.iter().filter(is_a_charm).count() as u64;
            kept < self.most_charms.into()
        }
    }

    pub fn can_buy(&self, world: &World, player: PlayerId, row: usize, quote: &Quote) -> bool {
        let good = self.rows[row].good;
        !quote.is_short
            && good.can_buy(world, player, (quote.cost, self.rows[row].price), 1)
            && self.has_room(world, player, row, quote)
    }

    /// What a player would get for one of a row, if they have one to sell.
    pub fn resale(&self, world: &World, player: PlayerId, row: usize) -> Option<(ItemId, u32)> {
        let Good::Item(item) = self.rows.get(row).filter(|_| self.buys_back(world))?.good else { return None };
        let cheapest =
            self.rows.iter().filter(|other| other.good == Good::Item(item)).map(|other| other.price).min()?;
        let has_one = self.row_of(item) == Some(row) && found(world, player, item) > 0;
        has_one.then_some((item, (cheapest as f32 * self.sell_back).round() as u32))
    }

    pub fn buys_back(&self, world: &World) -> bool {
        self.sell_back > 0.0 && world.arena.has_wallet
    }

    /// The first row that a player's kit suggests and that they have yet to get, or else to build something from.
    pub fn goal_of(&self, world: &World, player: PlayerId) -> Option<usize> {
        let (library, belongings) = (&world.arena.library, &world.player(player).belongings);
        let suggested = &library[world.player(player).kit?].record.suggested_items;
        let mut had: Vec<(ItemId, u32)> = Vec::new();
        had.extend(
            belongings
                .all_worn()
                .chain(belongings.bag())
                .filter(|_| !suggested.is_empty())
                .map(|thing| (thing.item, thing.count)),
        );
        let mut first = None;
        // From the end, since a later item stands for the earlier ones that went into it.
        for row in suggested.iter().rev().filter_map(|item| self.row_of(library.item_of(*item)?)) {
            match had.iter_mut().find(|(item, count)| Good::Item(*item) == self.rows[row].good && *count > 0) {
                Some((_, count)) => {
                    *count -= 1;
                    self.add_parts(row, DEEPEST, &mut had)
                }
                None => {
                    let quote = self.quote(world, player, row);
                    first = (!quote.is_short && self.has_room(world, player, row, &quote)).then_some(row).or(first)
                }
            }
        }
        first
    }

    fn add_parts(&self, row: usize, depth: usize, to: &mut Vec<(ItemId, u32)>) {
        for &part in self.rows[row].parts.iter().filter(|_| depth > 0) {
            to.push((part, 1));
            self.row_of(part).into_iter().for_each(|own| self.add_parts(own, depth - 1, to));
        }
    }

    /// That row if they can buy it, and otherwise the dearest of its parts that they can.
    pub fn step_toward(&self, world: &World, player: PlayerId, goal: usize) -> Option<usize> {
        let is_open = |row: &usize| self.can_buy(world, player, *row, &self.quote(world, player, *row));
        let parts = || self.quote(world, player, goal).lacking.into_iter().filter(is_open);
        Some(goal).filter(is_open).or_else(|| parts().max_by_key(|row| self.rows[*row].price))
    }
}

fn found(world: &World, player: PlayerId, item: ItemId) -> u32 {
    let things = world.player(player).belongings.found().filter(|thing| thing.item == item);
    things.fold(0, |sum, thing| sum.saturating_add(thing.count))
}
