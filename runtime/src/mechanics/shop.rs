//! Earning match gold, and spending it.

use crate::view::{Menu, Offer};
use crate::world::{PlayerId, World};
use crate::{
    Act, ActionId, Command, Compiler, Event, Goal, ItemId, Mechanic, StateHasher, Subject, TICKS_PER_SECOND, View,
};
use arena_content::Rng;
use arena_content::mechanics::shop::{BOUGHT, FREE, NAME, OWNED, PRICE, ShopSettings, TITLE, Ware};
use arena_content::records::Slot;
use std::hash::Hash;
use std::sync::Arc;

const BUY: &str = "buy";

/// Something that can be bought for one match.
#[derive(Clone, Copy)]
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
                    && matches!(library[item].power, crate::compile::Power::Weapon { charges, .. } if charges < u32::MAX);
                !runs_out && (belongings.in_bag(item) > 0 || belongings.all_worn().any(|worn| worn.item == item))
            }
        }
    }

    pub fn can_buy(self, world: &World, player: PlayerId, price: u32) -> bool {
        world.in_play(player)
            && world.player(player).gold >= price
            && !self.is_owned(world, player, price)
            && match self {
                Good::Item(item) => world.objection_to(player, item, 1).is_none(),
                Good::Spell(spell) => world.player(player).belongings.can_learn(spell),
            }
    }

    pub fn buy(self, world: &mut World, player: PlayerId, price: u32, count: u32) {
        if !self.can_buy(world, player, price) || !world.charge(player, price) {
            return;
        }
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

    /// Whether a bot would be better off with it.
    pub fn is_wanted(self, world: &World, bot: PlayerId) -> bool {
        let (belongings, library) = (&world.player(bot).belongings, &world.arena.library);
        match self {
            Good::Spell(_) => true,
            Good::Item(item) if library[item].slot.is_some() => belongings.would_equip(library, item),
            Good::Item(item) => {
                matches!(library[item].power, crate::compile::Power::Consumable(_))
                    && belongings.in_bag(item) == 0
                    && is_at_home(world, bot)
            }
        }
    }

    fn is_weapon(self, world: &World) -> bool {
        matches!(self, Good::Item(item) if world.arena.library[item].slot == Some(Slot::Weapon))
    }
}

/// Bots restock only here, or they would drink their gold away and never save for gear.
fn is_at_home(world: &World, bot: PlayerId) -> bool {
    world.spawns_of(world.player(bot).side).any(|spawn| spawn.distance_squared(world.body_of(bot).at) < 9.0)
}

#[derive(Clone)]
pub(super) struct Shop {
    settings: Arc<ShopSettings>,
    /// Only what the rule set allows and the arena has the means to pay for.
    rows: Arc<[(Good, u32)]>,
    /// By player: a seed for what a bot likes, so that bots do not all buy alike.
    tastes: Vec<u64>,
    has_wallet: bool,
}

impl Shop {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, settings) = (compiler.plan, compiler.plan.settings.mechanic::<ShopSettings>(NAME));
        let on_offer = settings
            .rows
            .iter()
            .filter(|ware| (ware.price() == 0 || plan.has_wallet()) && ware.forbidden(plan).is_none());
        let rows = on_offer
            .filter_map(|ware| {
                Some((
                    match ware {
                        Ware::Item(sale) => Good::Item(compiler.item(sale.item)?),
                        Ware::Spell(sale) => Good::Spell(compiler.ability(sale.ability)?),
                        _ => return None,
                    },
                    ware.price(),
                ))
            })
            .collect();
        Box::new(Shop { settings: Arc::new(settings), rows, tastes: Vec::new(), has_wallet: plan.has_wallet() })
    }
}

impl Mechanic for Shop {
    fn is_idle(&self) -> bool {
        self.rows.is_empty() && !self.has_wallet
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        let Some(player) = event.player.filter(|_| world.arena.has_wallet) else { return };
        let victim = || {
            event
                .body
                .map(|body| world.body(body))
                .filter(|body| body.owner.is_none() && body.side != world.player(player).side)
        };
        let gold = match event.kind {
            Event::HIT if self.settings.gold_per_hit > 0 => {
                victim().filter(|body| body.bounty.is_none()).map(|_| self.settings.gold_per_hit)
            }
            Event::SLAIN => victim().map(|body| body.bounty.unwrap_or(self.settings.gold_per_creep)),
            Event::KILL => Some(self.settings.gold_per_kill),
            Event::JOINED => Some(self.settings.starting_gold),
            _ => None,
        };
        world.pay(player, gold.unwrap_or(0), event.at);
    }

    fn act(&mut self, world: &mut World, player: PlayerId, act: &Act) {
        if let Some((good, price)) = self.rows.get(act.choice).filter(|_| act.verb == BUY) {
            good.buy(world, player, *price, 1);
        }
    }

    fn tick(&mut self, world: &mut World) {
        if self.tastes.len() < world.players.len() && !self.rows.is_empty() {
            self.tastes.resize_with(world.players.len(), || world.rng.bits());
        }
        if world.arena.has_wallet && (world.clock() + 1).is_multiple_of(TICKS_PER_SECOND) {
            let earned = |seconds: u32| (f64::from(seconds) * self.settings.gold_per_second) as u64;
            let second = world.clock() / TICKS_PER_SECOND;
            for place in 0..world.order.len() {
                world.pay(world.order[place], (earned(second + 1) - earned(second)) as u32, None);
            }
        }
    }

    fn advise(&self, world: &World, bot: PlayerId, _: Option<&Goal>) -> Option<Command> {
        let (taste, gold) = (*self.tastes.get(bot.index())?, world.player(bot).gold);
        let affordable = self.rows.iter().enumerate().filter(|(_, (_, price))| *price <= gold);
        let wanted =
            affordable.filter(|(_, (good, price))| good.is_wanted(world, bot) && good.can_buy(world, bot, *price));
        let urgent =
            |good: &Good| good.is_weapon(world) && world.player(bot).belongings.weapon(&world.arena.library).is_none();
        let (row, _) = wanted.max_by_key(|(row, (good, price))| {
            (urgent(good), (u64::from(*price) + 1) * u64::from(50 + Rng::new(taste, *row as u64).below(100)))
        })?;
        Some(Command::act(BUY, row))
    }

    fn draw(&self, world: &World, view: &mut View) {
        let has_a_use =
            |own: &&mut crate::view::OwnView| !self.rows.is_empty() || world.player(own.player).gold_earned > 0;
        let (wording, Some(own)) = (&world.arena.wording, view.own.as_mut().filter(has_a_use)) else { return };
        let rows = self.rows.iter().enumerate().map(|(row, &(good, price))| {
            let offer = match good {
                Good::Item(item) => Offer::of_item(world, item),
                Good::Spell(spell) => Offer::of_ability(world, spell),
            };
            let cue = match price {
                _ if good.is_owned(world, own.player, price) => OWNED,
                0 => FREE,
                _ => PRICE,
            };
            Offer {
                aside: wording.say(cue, &[("count", &price)]),
                command: good.can_buy(world, own.player, price).then_some(Command::act(BUY, row)),
                ..offer
            }
        });
        let aside = if world.arena.has_wallet { world.player(own.player).gold.to_string() } else { String::new() };
        let menu =
            Menu { key: 'N', icon: "coins".to_owned(), title: wording.label(TITLE), aside, rows: rows.collect() };
        own.menus.push(menu);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.tastes.hash(hasher);
    }
}
