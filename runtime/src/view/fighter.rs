//! Builds a player's bars and slots, and the menus that every arena has.

use super::{Gauge, Menu, Offer, OwnView};
use crate::compile::{Class, ItemUse};
use crate::sim::{ActionSlot, Body, Phase, Player, PlayerId, RAISE, World};
use crate::{ActionId, Command, ItemId};
use arena_content::records::Gear;

const QUICK_SLOTS: usize = 4;

pub(super) fn view(world: &World, id: PlayerId) -> OwnView {
    let (arena, library, player, body) = (&world.arena, &world.arena.library, world.player(id), world.body_of(id));
    let granted: f32 = body.statuses.iter().map(|active| active.shield).sum();
    let usable = |slot, command| (body.alive && world.ready(body, slot).is_some()).then_some(command);
    let abilities: Vec<Offer> = (0..body.abilities.len()).map(|place| ability(world, body, place)).collect();
    let quick_slot = |item: ItemId| {
        let (action, ready, aside) = match library[item].usage {
            ItemUse::Consumable(action) => (action, body.item_ready, player.belongings.in_bag(item).to_string()),
            _ => (library[item].active?, world.use_of(body, item).map_or(0, |(_, ready)| ready), String::new()),
        };
        let offer =
            Offer::of_item(world, item).waiting(ready.saturating_sub(world.tick()), body.cooldown(&library[action], 1));
        Some(Offer { aside, command: usable(ActionSlot::Item(item), Command::Use(item)), ..offer })
    };
    let weapon = |(item, _, charges): (ItemId, ActionId, u32)| Offer {
        aside: if charges == u32::MAX { String::new() } else { charges.to_string() },
        ..Offer::of_item(world, item)
    };
    let held = player.held.iter().chain(world.lent_loadout(arena, id).into_iter().flat_map(|loadout| &loadout.held));

    let resource = player.kit.and_then(|kit| library[kit].record.resource.as_ref());
    let mut own = OwnView {
        xp: xp(world, player),
        resource: resource.map(|own| {
            (own.name.clone(), own.colour, Gauge { now: body.resource.floor(), full: body.stats.pool.full })
        }),
        player: id,
        level: player.level,
        health: Gauge { now: body.health.max(0.0), full: body.stats.health },
        shield: Gauge { now: body.shield + granted, full: body.stats.shield + granted },
        stamina: Gauge { now: body.stamina, full: 1.0 },
        statuses: body
            .statuses
            .iter()
            .map(|on| {
                (
                    library[on.status].look.clone(),
                    library[on.status].name.clone(),
                    super::build::whole_seconds(on.until.saturating_sub(world.tick())),
                )
            })
            .collect(),
        weapon: player.belongings.weapon(library).map(weapon),
        quick_slots: on_the_keys(world, player).into_iter().filter_map(quick_slot).collect(),
        menus: [bag(world, player, body)]
            .into_iter()
            .chain(classes(world, player))
            .chain(ranks(world, id, &abilities))
            .collect(),
        abilities,
        held: held.map(|held| (held.counted(), arena.wording.objection(held.objection))).collect(),
        prompt: world.pickup_for(id).map(|index| world.pickups()[index]).map(|pickup| {
            arena.wording.say(
                "hud-pick-up",
                &[("name", &arena_content::words::stack(pickup.count, &library[pickup.item].record.name))],
            )
        }),
        progress: None,
        controls: Vec::new(),
        alarm: false,
        fate: None,
        free_camera: true,
        placing: None,
        camera: (!player.has_played && !body.alive).then(|| world.spawns_of(player.side).next()).flatten(),
    };
    if let Some(slot) = world.suggested_rank(id).map(|place| own.abilities[place].clone()) {
        let description = arena.wording.say("hud-raise", &[("name", &slot.name)]);
        own.suggest(
            world,
            Offer { aside: "+".to_owned(), ..Offer::new("", &description, &slot.look) },
            world.in_play(id),
        );
    }
    own
}

/// The items with active effects, and the first consumables that they had. One that has run out gives its key to one
/// that had none.
fn on_the_keys(world: &World, player: &Player) -> Vec<ItemId> {
    let mut kinds = player
        .belongings
        .kinds_in_bag()
        .filter(|item| matches!(world.arena.library[*item].usage, ItemUse::Consumable(_)));
    let in_use = player.belongings.in_use(&world.arena.library).map(|thing| thing.item);
    let actives: Vec<ItemId> =
        in_use.filter(|item| world.arena.library[*item].active.is_some()).take(QUICK_SLOTS).collect();
    let (mut keyed, any_left): (Vec<ItemId>, _) =
        (kinds.by_ref().take(QUICK_SLOTS - actives.len()).collect(), |item: &ItemId| {
            player.belongings.in_bag(*item) > 0
        });
    keyed
        .iter_mut()
        .filter(|item| !any_left(item))
        .zip(kinds.filter(any_left))
        .for_each(|(slot, waiting)| *slot = waiting);
    [keyed, actives].concat()
}

fn bag(world: &World, player: &Player, body: &Body) -> Menu {
    let (wording, belongings) = (&world.arena.wording, &player.belongings);
    let worn = belongings
        .all_worn()
        .map(|worn| Offer { aside: wording.label("hud-equipped"), ..Offer::of_item(world, worn.item) });
    let carried = player.belongings.kinds_in_bag().filter(|item| belongings.in_bag(*item) > 0).map(|item| {
        let usable = body.alive
            && (world.arena.library[item].slot.is_some() || world.ready(body, ActionSlot::Item(item)).is_some());
        Offer {
            aside: format!("× {}", belongings.in_bag(item)),
            command: usable.then_some(Command::Use(item)),
            ..Offer::of_item(world, item)
        }
    });
    Menu::new('I', "backpack", wording.label("hud-bag"), worn.chain(carried).collect())
}

fn classes(world: &World, player: &Player) -> Option<Menu> {
    let has_a_choice = world.arena.team_kits.get(player.side.index()).is_none_or(Option::is_none);
    let arena = Some(&world.arena).filter(|arena| arena.settings.gear == Gear::Classes && has_a_choice)?;
    let has_time_to_read = world.phase() != Phase::Live || !world.body(player.body).alive;
    let rows = arena.classes.iter().enumerate().map(|(place, class)| {
        let (taken, chosen) = (world.of_class(player.side, place).count(), player.class == Some(place));
        let aside = match class.limit {
            _ if chosen => arena.wording.label("hud-chosen"),
            usize::MAX => String::new(),
            limit => format!("{taken} / {limit}"),
        };
        Offer {
            aside,
            command: (!chosen).then_some(Command::Class(place)),
            details: class.loadout.kit.map(|kit| arena.library[kit].tooltip.clone()).unwrap_or_default(),
            parts: if has_time_to_read { parts_of(world, class) } else { Vec::new() },
            ..Offer::new(&class.name, &class.description, &class.look)
        }
    });
    let opens =
        matches!(world.phase(), Phase::Waiting | Phase::WarmUp { .. }) && world.round() <= 1 && arena.classes.len() > 1;
    Some(Menu { opens, ..Menu::new('C', "users-three", arena.wording.label("hud-classes"), rows.collect()) })
}

fn parts_of(world: &World, class: &Class) -> Vec<(super::Graphic, String, String)> {
    let (library, loadout) = (&world.arena.library, &class.loadout);
    let weapon =
        loadout.items.iter().map(|(item, _)| &library[*item]).find(|item| matches!(item.usage, ItemUse::Weapon { .. }));
    let weapon = weapon.map(|item| (item.look.clone(), item.record.name.clone(), item.tooltip.clone()));
    let passives = loadout.kit.into_iter().flat_map(|kit| &library[kit].passives);
    let actions = loadout.abilities.iter().chain(passives).map(|action| &library[*action]).map(|action| {
        let name = match action.ranks.unlocks_at {
            level @ 2.. if world.arena.curve.is_some() => {
                format!("{} · {}", action.name, world.arena.wording.say("hud-level", &[("count", &level)]))
            }
            _ => action.name.clone(),
        };
        (action.look.clone(), name, action.tooltip(1).to_owned())
    });
    weapon.into_iter().chain(actions).collect()
}

fn ability(world: &World, body: &Body, place: usize) -> Offer {
    let ((id, ready), tick) = (body.abilities[place], world.tick());
    let (action, rank) = (&world.arena.library[id], world.rank(body, id));
    let cooldown = body.cooldown(action, rank);
    let aside = match action.ranks.unlocks_at {
        level if level > body.stats.seniority => world.arena.wording.say("hud-unlocks-at", &[("count", &level)]),
        _ if action.stored > 1 => body.charges((id, action), cooldown, tick).to_string(),
        _ => String::new(),
    };
    Offer {
        aside,
        command: (body.alive && world.ready(body, ActionSlot::Ability(place)).is_some())
            .then_some(Command::Ability(place)),
        details: action.tooltip(rank).to_owned(),
        rank: (world.arena.curve.is_some() && action.ranks.count > 1).then_some((rank, action.ranks.count)),
        ..Offer::of_ability(world, id).waiting(ready.saturating_sub(tick), cooldown)
    }
}

fn ranks(world: &World, id: PlayerId, abilities: &[Offer]) -> Option<Menu> {
    let (wording, body) = (&world.arena.wording, world.body_of(id));
    let rows = abilities.iter().enumerate().filter_map(|(place, slot)| {
        let ((rank, highest), action) = (slot.rank?, &world.arena.library[body.abilities[place].0]);
        let next = || {
            wording.say(
                "hud-next-rank",
                &[("count", &action.ranks.level_for(rank + 1)), ("text", &action.tooltip(rank + 1))],
            )
        };
        Some(Offer {
            aside: wording.say("hud-rank", &[("count", &rank), ("limit", &highest)]),
            command: world.can_raise(id, place).then_some(Command::act(RAISE, place)),
            details: if rank < highest { format!("{}\n{}", slot.details, next()) } else { slot.details.clone() },
            wait: None,
            ..slot.clone()
        })
    });
    let menu = Menu::new('U', "shooting-star", wording.label("hud-ranks"), rows.collect());
    let aside = world.suggested_rank(id).map(|_| format!("+{}", world.unspent_ranks(id))).unwrap_or_default();
    (!menu.rows.is_empty()).then_some(Menu { aside, ..menu })
}

fn xp(world: &World, player: &Player) -> Option<Gauge> {
    let (curve, progress) = (&world.arena.curve.as_ref()?.xp, &player.progress);
    let (reached, next) = (curve[progress.gained as usize], curve.get(progress.gained as usize + 1));
    Some(next.map_or(Gauge { now: 1.0, full: 1.0 }, |next| Gauge {
        now: (progress.xp - reached) as f32,
        full: (next - reached) as f32,
    }))
}
