//! What players are handed, and what bots are like.

use super::Graphic;
use super::{ActionId, Compiler, ItemId, KitId, Library};
use crate::{Ticks, ticks};
use arena_content::door::{self, Admitted};
use arena_content::records::{BotSkill, BotStyle, Gear, Kit};
use arena_content::units::TeamNumber;
use arena_content::{Character, Held, Ref};
use serde::Serialize;

/// A kit or a character's things, less what the match rules hold back.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Loadout {
    /// What is to be equipped comes first.
    pub items: Vec<(ItemId, u32)>,
    pub abilities: Vec<ActionId>,
    /// The kit that it is.
    pub kit: Option<KitId>,
    #[serde(skip)]
    pub held: Vec<Held>,
}

impl Loadout {
    pub fn new(library: &Library, admitted: Admitted) -> Loadout {
        let items = admitted
            .gear
            .iter()
            .map(|item| (*item, 1))
            .chain(admitted.bag.iter().map(|stack| (stack.item, stack.count)));
        Loadout {
            items: items.filter_map(|(item, count)| Some((library.item_of(item)?, count))).collect(),
            abilities: admitted.abilities.iter().filter_map(|ability| library.ability_of(*ability)).collect(),
            kit: None,
            held: admitted.held,
        }
    }
}

/// A kit on offer. An arena with one kit for all has one class.
pub(crate) struct Class {
    pub name: String,
    pub description: String,
    pub look: Graphic,
    pub limit: usize,
    pub loadout: Loadout,
}

/// One team's bots, or all of them where there are no teams.
pub(crate) struct BotProfile {
    pub count: u32,
    pub skill: Skill,
    pub style: Style,
    pub level: u32,
    pub look: Option<Graphic>,
    /// What they bring where people bring their own.
    pub loadout: Loadout,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Skill {
    pub reaction: Ticks,
    /// In radians.
    pub aim_error: f32,
    /// From 0 to 1.
    pub judgement: f32,
    pub mistakes: f32,
    pub uses_abilities: bool,
    pub uses_potions: bool,
    pub retreats: bool,
    pub shops: bool,
    pub raises_ranks: bool,
}

impl From<&BotSkill> for Skill {
    fn from(skill: &BotSkill) -> Skill {
        let BotSkill { uses_abilities, uses_potions, retreats, shops, raises_ranks, .. } = *skill;
        Skill {
            reaction: ticks(skill.reaction_time),
            aim_error: (skill.aim_error.0 as f32).to_radians(),
            judgement: skill.judgement.fraction(),
            mistakes: skill.mistakes.fraction(),
            uses_abilities,
            uses_potions,
            retreats,
            shops,
            raises_ranks,
        }
    }
}

/// Its shares are from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Style {
    pub teamwork: bool,
    pub uses_cover: bool,
    pub footwork: bool,
    pub daring: f32,
    pub patience: Ticks,
    pub flanking: f32,
    pub camping: f32,
    pub stops_to_fight: bool,
}

impl From<&BotStyle> for Style {
    fn from(style: &BotStyle) -> Style {
        Style {
            teamwork: style.teamwork,
            uses_cover: style.uses_cover,
            footwork: style.footwork,
            daring: style.daring.fraction(),
            patience: ticks(style.patience),
            flanking: style.flanking.fraction(),
            camping: style.camping.fraction(),
            stops_to_fight: style.stops_to_fight,
        }
    }
}

impl super::Compiled {
    /// What the match rules let through.
    pub(crate) fn admit(&self, character: &Character) -> Loadout {
        Loadout::new(&self.library, door::admit(&self.project, &self.rules, character))
    }

    /// What a person's character comes in with, and what of it is held back.
    pub(crate) fn loadout_of(&self, character: &Character) -> Loadout {
        match self.settings.gear {
            Gear::Own => self.admit(character),
            _ => Loadout { held: door::stash(character), ..Loadout::default() },
        }
    }
}

impl Compiler<'_> {
    pub(crate) fn loadout(&mut self, kit: &Kit) -> Loadout {
        let admitted = door::admit(self.plan.project, &self.rules, &Character::with_kit(self.plan.project, kit));
        admitted.gear.iter().chain(admitted.bag.iter().map(|stack| &stack.item)).for_each(|item| _ = self.item(*item));
        admitted.abilities.iter().for_each(|ability| _ = self.ability(*ability));
        Loadout { kit: Some(self.kit(kit)), ..Loadout::new(&self.library, admitted) }
    }

    /// By team.
    pub(super) fn team_kits(&mut self) -> Vec<Option<Loadout>> {
        let plan = self.plan;
        let kit = |team| plan.project.get(plan.settings.rules_of(plan.mode.sides, team)?.kit?);
        (0..plan.teams().len()).map(|team| Some(self.loadout(kit(team)?))).collect()
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn classes(&mut self) -> Vec<Class> {
        let (project, settings) = (self.plan.project, &self.plan.settings);
        let offered: Vec<(Ref<Kit>, Option<u32>)> = match settings.gear {
            Gear::Kit => settings.kit.into_iter().map(|kit| (kit, None)).collect(),
            Gear::Classes => settings.classes.iter().map(|class| (class.kit, class.limit)).collect(),
            Gear::Own | Gear::Nothing => Vec::new(),
            _ => Vec::new(),
        };
        let class = |(kit, limit): (Ref<Kit>, Option<u32>)| {
            let kit = project.get(kit)?;
            Some(Class {
                name: kit.name.clone(),
                description: kit.description.clone(),
                look: self.graphic(&kit.look),
                limit: limit.map_or(usize::MAX, |limit| limit as usize),
                loadout: self.loadout(kit),
            })
        };
        offered.into_iter().filter_map(class).collect()
    }

    /// Everything that a person could bring.
    pub(super) fn add_bringable_gear(&mut self) {
        for id in self.plan.may_be_brought() {
            match self.plan.project.get::<arena_content::records::Item>(Ref::new(id)) {
                Some(_) => _ = self.item(Ref::new(id)),
                None => _ = self.ability(Ref::new(id)),
            }
        }
    }

    /// One for each team, or one in all.
    pub(super) fn bot_profiles(&mut self) -> Vec<BotProfile> {
        let (plan, teams) = (self.plan, self.plan.teams().len());
        let squad = |index: usize| {
            let bots = plan.settings.bots.for_team((teams > 0).then(|| TeamNumber::from_index(index)));
            let kit = bots.kit.and_then(|kit| plan.project.get(kit)).filter(|_| plan.settings.gear == Gear::Own);
            BotProfile {
                count: bots.count,
                skill: bots.skill.and_then(|skill| plan.project.get(skill)).unwrap_or(&BotSkill::default()).into(),
                style: bots.style.and_then(|style| plan.project.get(style)).unwrap_or(&BotStyle::default()).into(),
                level: bots.level,
                look: bots.look.as_ref().map(|look| self.graphic(look)),
                loadout: kit.map(|kit| self.loadout(kit)).unwrap_or_default(),
            }
        };
        (0..teams.max(1)).map(squad).collect()
    }
}
