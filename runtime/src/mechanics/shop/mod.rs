//! Earning match gold, and spending it.

mod menus;
mod stock;

use super::goods::Good;
use crate::sim::{PlayerId, SUGGESTED, World};
use crate::{Act, Command, Compiler, Event, Goal, Mechanic, StateHasher, Subject, TICKS_PER_SECOND, View};
use arena_content::Rng;
use arena_content::mechanics::shop::{NAME, SOLD, ShopSettings};
use serde::Serialize;
use std::sync::Arc;
use stock::Stock;

const BUY: &str = "buy";
const SELL: &str = "sell";
/// A weapon with less than this share of another's reach loses to it, whatever its price.
const TOO_SHORT: f32 = 0.5;

#[derive(Clone, Serialize)]
pub(super) struct Shop {
    #[serde(skip)]
    settings: Arc<ShopSettings>,
    #[serde(skip)]
    stock: Arc<Stock>,
    /// By player: a seed for what a bot likes, so that bots do not all buy alike.
    tastes: Vec<u64>,
    has_wallet: bool,
}

impl Shop {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, settings) = (compiler.plan, compiler.plan.settings.mechanic::<ShopSettings>(NAME));
        let stock = Arc::new(Stock::compile(compiler, &settings));
        Box::new(Shop { settings: Arc::new(settings), stock, tastes: Vec::new(), has_wallet: plan.has_wallet() })
    }

    fn buy(&self, world: &mut World, player: PlayerId, row: usize) {
        let quote = self.stock.quote(world, player, row);
        if self.stock.can_buy(world, player, row, &quote) {
            quote.used.iter().for_each(|part| _ = world.take_back(player, *part));
            self.stock.rows[row].good.hand_over(world, player, quote.cost, 1);
        }
    }

    fn sell(&self, world: &mut World, player: PlayerId, row: usize) {
        if let Some((item, gold)) =
            self.stock.resale(world, player, row).filter(|(item, _)| world.take_back(player, *item))
        {
            world.pay(player, gold, None);
            world.announce(Event::told(SOLD, player).about(Subject::Item(item)).counting(gold as f32));
        }
    }

    /// Whether a weapon is so short that a squad would sooner save up for one like the best that it has or can buy.
    fn gives_up_reach(&self, world: &World, bot: PlayerId, good: Good) -> bool {
        let (arena, player) = (&world.arena, world.player(bot));
        let Some(reach) = good.reach(world).filter(|_| arena.has_opponents) else { return false };
        let held = player.belongings.weapon(&arena.library).map(|(_, attack, _)| arena.library[attack].range);
        let affordable = self.stock.rows.iter().filter(|row| row.price <= player.gold);
        let best = held.or_else(|| affordable.filter_map(|row| row.good.reach(world)).reduce(f32::max));
        arena.bot_profile(Some(player.side)).style.teamwork && best.is_some_and(|best| reach < best * TOO_SHORT)
    }

    /// For a bot whose kit suggests nothing. With `only_supplies`, it buys nothing that lasts.
    fn fancy(&self, world: &World, bot: PlayerId, only_supplies: bool) -> Option<usize> {
        let (taste, player, stock) = (*self.tastes.get(bot.index())?, world.player(bot), &self.stock);
        let affordable = stock.cheapest_first.iter().copied().take_while(|row| stock.rows[*row].price <= player.gold);
        let wanted = affordable.filter(|row| {
            let good = stock.rows[*row].good;
            (!only_supplies || good.is_a_supply(world))
                && good.is_wanted(world, bot)
                && !self.gives_up_reach(world, bot, good)
                && stock.can_buy(world, bot, *row, &stock.quote(world, bot, *row))
        });
        let urgent = |good: Good| good.is_weapon(world) && player.belongings.weapon(&world.arena.library).is_none();
        wanted.max_by_key(|row| {
            let liking = u64::from(50 + Rng::new(taste, *row as u64).below(100));
            (urgent(stock.rows[*row].good), (u64::from(stock.rows[*row].price) + 1) * liking)
        })
    }
}

impl Mechanic for Shop {
    fn is_idle(&self) -> bool {
        self.stock.rows.is_empty() && !self.has_wallet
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
            Event::JOINED if !world.player(player).has_left_before() => Some(self.settings.starting_gold),
            _ => None,
        };
        world.pay(player, gold.unwrap_or(0), event.at);
    }

    fn act(&mut self, world: &mut World, player: PlayerId, act: &Act) {
        let suggested = || self.stock.step_toward(world, player, self.stock.goal_of(world, player)?);
        match &*act.verb {
            BUY if act.choice < self.stock.rows.len() => self.buy(world, player, act.choice),
            SELL => self.sell(world, player, act.choice),
            SUGGESTED => suggested().into_iter().for_each(|row| self.buy(world, player, row)),
            _ => {}
        }
    }

    fn tick(&mut self, world: &mut World) {
        if self.tastes.len() < world.roster.len() && !self.stock.rows.is_empty() {
            self.tastes.resize_with(world.roster.len(), || world.rng.bits());
        }
        if world.arena.has_wallet && (world.clock() + 1).is_multiple_of(TICKS_PER_SECOND) {
            let earned = |seconds: u32| (f64::from(seconds) * self.settings.gold_per_second) as u64;
            let second = world.clock() / TICKS_PER_SECOND;
            for place in 0..world.roster.headcount() {
                world.pay(world.roster.order()[place], (earned(second + 1) - earned(second)) as u32, None);
            }
        }
    }

    fn advise(&self, world: &World, bot: PlayerId, _: Option<&Goal>) -> Option<Command> {
        let (player, cheapest) = (world.player(bot), &self.stock.rows[*self.stock.cheapest_first.first()?]);
        if player.gold < cheapest.price || !world.arena.bot_profile(Some(player.side)).skill.shops {
            return None;
        }
        let has_a_plan = player.kit.is_some_and(|kit| !world.arena.library[kit].record.suggested_items.is_empty());
        // Working out a plan is dear, and gold comes slowly.
        let is_time = has_a_plan && world.tick() % TICKS_PER_SECOND < TICKS_PER_SECOND / 4;
        let planned = is_time.then(|| self.stock.step_toward(world, bot, self.stock.goal_of(world, bot)?)).flatten();
        Some(Command::act(
            BUY,
            planned.or_else(|| (is_time || !has_a_plan).then(|| self.fancy(world, bot, has_a_plan))?)?,
        ))
    }

    fn draw(&self, world: &World, view: &mut View) {
        view.own.iter_mut().for_each(|own| menus::draw(&self.stock, world, own));
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
