//! Where a match is won by fighting, what players are given can hurt someone.

use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::Counter;
use crate::model::records::{Ability, Action, ENEMY_CORE, Gear, Item, ItemKind, Kit, Monster, StatusEffect, Win};
use crate::model::{Entry, Plan, Record, Ref, Transaction};

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let needs_harm = |way: &Win| {
        *way == Win::LastAlive || way.counter().is_some_and(|counter| [Counter::KILLS, ENEMY_CORE].contains(&counter))
    };
    let ways = plan.settings.win.leaves();
    if !ways.into_iter().any(needs_harm) || plan.settings.gear == Gear::Own {
        return Vec::new();
    }
    let (kits, fists) = (plan.settings.kits(), hurts(&plan.settings.fighter.fists));
    let row = |who: &str| Finding::new(Level::Amber, format!("The match is won by fighting, and {who} no damage"));
    match kits.first() {
        None if !fists && !finds_weapons(plan) => {
            let stock = serde_json::to_value(crate::model::records::Fighter::default().fists).ok();
            let mend = stock.and_then(|stock| plan.set("fighter.fists", stock).ok());
            vec![row("fists do").at(Place::Setting("fighter.fists".to_owned())).edit("Use the stock fists", mend)]
        }
        Some(&id) if kits.iter().all(|kit| !is_armed(plan, *kit, fists)) && !finds_weapons(plan) => {
            let Some(kit) = plan.project.get(id) else { return Vec::new() };
            let row = row(&format!("the kit \"{}\" does", kit.name))
                .at(Place::Record(weapons(plan, kit).next().map_or(id.id, |(id, _)| id.id)));
            vec![row.edit("Give it a weapon", armed(plan, id, kit))]
        }
        _ => Vec::new(),
    }
}

fn hurts(action: &Action) -> bool {
    action.harmful_range().is_some()
}

fn does_harm(entry: &Entry) -> bool {
    let of_item = |item: &Item| match &item.kind {
        ItemKind::Weapon(weapon) => hurts(&weapon.attack),
        ItemKind::Consumable(consumable) => hurts(&consumable.action),
        _ => false,
    };
    entry.get().is_some_and(of_item)
        || entry.get::<Ability>().is_some_and(|ability| hurts(&ability.action))
        || entry.get::<Monster>().is_some_and(|monster| hurts(&monster.attack))
        || entry.get::<StatusEffect>().is_some_and(|status| status.health_per_second < 0.0)
}

fn weapons<'a>(plan: &'a Plan, kit: &'a Kit) -> impl Iterator<Item = (Ref<Item>, Option<u32>)> {
    kit.gear.iter().filter_map(|id| match &plan.project.get(*id)?.kind {
        ItemKind::Weapon(weapon) => Some((*id, weapon.charges)),
        _ => None,
    })
}

fn is_armed(plan: &Plan, id: Ref<Kit>, fists: bool) -> bool {
    let uses_fists = plan.project.get(id).is_none_or(|kit| weapons(plan, kit).all(|(_, charges)| charges.is_some()));
    fists && uses_fists || plan.project.reachable([id.id], |_| true).into_iter().any(does_harm)
}

/// Whether a chest, a shop or anything else in the arena has a weapon that hurts.
fn finds_weapons(plan: &Plan) -> bool {
    let is_a_weapon = |entry: &Entry| entry.get::<Item>().is_some() && does_harm(entry);
    let settings = serde_json::to_string(&plan.settings.mechanics).unwrap_or_default();
    let on_offer =
        plan.project.stored_of(Item::KIND).map(|record| record.id).filter(|id| settings.contains(&id.to_string()));
    let sources = plan.markers.iter().map(|placed| placed.id.id).chain(on_offer);
    let is_content = |entry: &Entry| {
        entry.get::<crate::model::records::Mode>().is_none() && entry.get::<crate::model::records::Arena>().is_none()
    };
    plan.project.reachable(sources, is_content).into_iter().any(is_a_weapon)
}

/// The kit with the project's plainest weapon that hurts, in front of its own.
fn armed(plan: &Plan, id: Ref<Kit>, kit: &Kit) -> Option<Transaction> {
    let harmful = plan
        .project
        .all::<Item>()
        .filter(|(_, item)| matches!(&item.kind, ItemKind::Weapon(weapon) if hurts(&weapon.attack)));
    let (weapon, _) = harmful.min_by_key(|(_, item)| (item.tier, item.name.clone()))?;
    let gear = [weapon].into_iter().chain(kit.gear.iter().copied()).take(16).collect();
    Some(Transaction::new(format!("Change {}", kit.name)).put(id, &Kit { gear, ..kit.clone() }))
}
