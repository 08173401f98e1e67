//! What a person has outside matches.

use super::{Project, Ref};
use crate::base::english::same_name;
use crate::base::limits;
use crate::model::records::{Ability, Item, Kit, Stack, TestCharacter};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// What a person brings to a match. Things go by name, so that a character outlives any one version of the content.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Character {
    #[default(1)]
    pub level: u32,
    pub xp: u64,
    pub silver: u64,
    pub gold: u64,
    /// The first thing for each slot is equipped.
    pub gear: Vec<String>,
    /// Each item, with how many.
    pub bag: Vec<(String, u32)>,
    pub abilities: Vec<String>,
}

impl Character {
    pub fn of(project: &Project, test: &TestCharacter) -> Character {
        let TestCharacter { level, xp, silver, gold, .. } = *test;
        Character {
            level,
            xp: xp.into(),
            silver: silver.into(),
            gold: gold.into(),
            ..Character::carrying(project, &test.gear, &test.bag, &test.abilities)
        }
    }

    /// Someone who has a kit, and the level for all of it.
    pub fn with_kit(project: &Project, kit: &Kit) -> Character {
        Character { level: limits::LEVEL, ..Character::carrying(project, &kit.gear, &kit.bag, &kit.abilities) }
    }

    fn carrying(project: &Project, gear: &[Ref<Item>], bag: &[Stack], abilities: &[Ref<Ability>]) -> Character {
        let name = |id| project.entry(id).map(|entry| entry.name.clone());
        Character {
            gear: gear.iter().filter_map(|item| name(item.id)).collect(),
            bag: bag.iter().filter_map(|stack| Some((name(stack.item.id)?, stack.count))).collect(),
            abilities: abilities.iter().filter_map(|ability| name(ability.id)).collect(),
            ..Character::default()
        }
    }

    /// Puts some of an item in the bag.
    pub fn gain(&mut self, item: &str, count: u32) {
        match self.bag.iter_mut().find(|(name, _)| same_name(name, item)) {
            Some((_, held)) => *held = held.saturating_add(count),
            None => self.bag.push((item.to_owned(), count)),
        }
    }

    /// Takes some of an item out of the bag, or as many as are there.
    pub fn spend(&mut self, item: &str, mut count: u32) {
        self.bag.retain_mut(|(name, held)| {
            let taken = if same_name(name, item) { count.min(*held) } else { 0 };
            (*held, count) = (*held - taken, count - taken);
            taken == 0 || *held > 0
        });
    }
}
