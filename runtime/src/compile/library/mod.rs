//! The items, monsters and the like that an arena's matches can meet, by index.

mod compiler;

pub use compiler::Compiler;

use super::Graphic;
use super::{Action, Kit, Modifiers, Role, Scale, Stats};
use crate::{TICKS_PER_SECOND, Ticks, ticks};
use arena_content::records::{self, Control, ItemKind, Look, Objection, RuleSet, Slot};
use arena_content::{Id, Plan, Ref, Rng, Tooltips, Vec2, Wording};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Index;

/// Declares an index into one of the library's tables.
macro_rules! index {
    ($name:ident, $table:ident, $entry:ty) => {
        /// An index that means something only within one compiled arena.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        pub struct $name(u32);

        impl Index<$name> for Library {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $name) -> &$entry {
                &self.$table[id.0 as usize]
            }
        }
    };
}

index!(ActionId, actions, Action);
index!(ItemId, items, Item);
index!(StatusId, statuses, Status);
index!(MonsterId, monsters, Species);
index!(TreasureId, treasures, Treasure);
index!(RoleId, roles, Role);
index!(KitId, kits, Kit);
index!(RouteId, routes, Vec<Vec2>);

/// How often a status effect heals or hurts.
pub(crate) const PULSE: Ticks = TICKS_PER_SECOND / 2;

#[derive(Default)]
pub struct Library {
    actions: Vec<Action>,
    items: Vec<Item>,
    statuses: Vec<Status>,
    monsters: Vec<Species>,
    treasures: Vec<Treasure>,
    roles: Vec<Role>,
    kits: Vec<Kit>,
    routes: Vec<Vec<Vec2>>,
    /// Each record's place in the table of its kind.
    places: BTreeMap<Id, u32>,
}

pub struct Item {
    pub id: Ref<records::Item>,
    pub record: records::Item,
    pub look: Graphic,
    /// Why the arena's rule set forbids it, if it does.
    pub objection: Option<Objection>,
    /// Whether it counts toward the most consumables carried.
    pub(crate) rationed: bool,
    pub(crate) slot: Option<Slot>,
    pub(crate) usage: ItemUse,
    pub(crate) passives: Vec<ActionId>,
    pub(crate) active: Option<ActionId>,
    pub(crate) tooltip: String,
}

/// What an item does.
#[derive(Clone, Copy)]
pub(crate) enum ItemUse {
    Weapon { attack: ActionId, charges: u32 },
    Armour { health: f32, shield: f32, modifiers: Modifiers },
    Charm { health: f32, shield: f32, modifiers: Modifiers },
    Consumable(ActionId),
    Pet { monster: MonsterId, back_after: Ticks },
    Mount { speed: f32, remount_after: Ticks },
    Piece { tall: bool, placeable: bool },
    None,
}

pub struct Status {
    pub name: String,
    pub look: Graphic,
    pub lasts: Ticks,
    pub(crate) control: Control,
    pub(crate) health_a_pulse: f32,
    pub(crate) shield: f32,
    pub(crate) modifiers: Modifiers,
    pub(crate) conditions: Conditions,
    pub(crate) passives: Vec<ActionId>,
}

/// What status effects do besides changing numbers and control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Conditions {
    pub is_silenced: bool,
    pub is_taunted: bool,
    pub is_stealthed: bool,
    pub is_revealed: bool,
}

/// A kind of monster.
pub struct Species {
    pub name: String,
    pub look: Graphic,
    pub(crate) stats: Stats,
    pub(crate) abilities: Vec<ActionId>,
    pub(crate) treasure: Option<TreasureId>,
    pub(crate) tags: Vec<String>,
    pub(crate) passives: Vec<ActionId>,
    pub(crate) xp: Option<u32>,
}

pub struct Treasure {
    pub draws: u32,
    /// Each row's weight, and what it gives.
    rows: Vec<(u32, Option<(ItemId, u32)>)>,
}

impl Status {
    /// Whether anyone would want it.
    pub(crate) fn is_a_boon(&self) -> bool {
        let (Modifiers { attack, resistance, speed, haste }, conditions) = (self.modifiers, self.conditions);
        let is_free = self.control == Control::Nothing && !conditions.is_silenced && !conditions.is_revealed;
        is_free && self.health_a_pulse >= 0.0 && attack + resistance + speed + haste >= 0.0
    }
}

impl ActionId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl ItemId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Treasure {
    pub fn draw(&self, rng: &mut Rng) -> Option<(ItemId, u32)> {
        let mut left = rng.below(self.rows.iter().map(|(weight, _)| weight).sum());
        self.rows.iter().find(|(weight, _)| left.checked_sub(*weight).map(|rest| left = rest).is_none())?.1
    }
}

impl Library {
    pub(crate) fn item_of(&self, item: Ref<records::Item>) -> Option<ItemId> {
        self.places.get(&item.id).copied().map(ItemId)
    }

    pub(crate) fn ability_of(&self, ability: Ref<records::Ability>) -> Option<ActionId> {
        self.places.get(&ability.id).copied().map(ActionId)
    }

    pub(crate) fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub(super) fn action_mut(&mut self, id: ActionId) -> &mut Action {
        &mut self.actions[id.0 as usize]
    }

    pub(crate) fn has_taunts(&self) -> bool {
        self.statuses.iter().any(|status| status.conditions.is_taunted)
    }

    pub(crate) fn consumables(&self) -> impl Iterator<Item = (Ref<records::Item>, ActionId)> {
        self.items.iter().filter_map(|item| {
            if let ItemUse::Consumable(action) = item.usage { Some((item.id, action)) } else { None }
        })
    }

    pub(crate) fn has_pets(&self) -> bool {
        self.items.iter().any(|item| matches!(item.usage, ItemUse::Pet { .. }))
    }
}
