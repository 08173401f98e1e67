//! What a body is made of, and how well a bot plays.

use super::{ActionId, Compiler};
use crate::{TICKS_PER_SECOND, Ticks, ticks};
use arena_content::records::{BotSkill, ItemKind, Settings};
use arena_content::units::Percent;

/// A body's fixed numbers. Lengths are in cells and rates are for one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Build {
    pub health: f32,
    pub shield: f32,
    pub recovery_delay: Ticks,
    pub health_recovery: f32,
    pub shield_recovery: f32,
    pub speed: f32,
    pub sprint_factor: f32,
    /// The share of full stamina that a tick of sprinting costs, and that a tick of rest gives back.
    pub stamina_drain: f32,
    pub stamina_refill: f32,
    pub radius: f32,
    /// How near its middle may come to a wall.
    pub clearance: f32,
    pub sight: f32,
    pub weapon: ActionId,
}

impl Compiler<'_> {
    pub(super) fn build(&mut self, settings: &Settings) -> Build {
        let (fighter, project) = (&settings.fighter, self.project);
        let gear = settings.kit.and_then(|kit| project.get(kit)).into_iter().flat_map(|kit| &kit.gear);
        let mut attacks = gear.filter_map(|item| project.get(*item)).map(|item| match &item.kind {
            ItemKind::Weapon(weapon) => (&weapon.attack, Some(&item.icon)),
        });
        let (attack, icon) = attacks.next().unwrap_or((&fighter.fists, None));
        let a_tick = |share: Percent, of: f64| share.fraction() * of as f32 / TICKS_PER_SECOND as f32;
        let radius = self.scale.cells(fighter.radius);
        Build {
            health: fighter.health as f32,
            shield: fighter.shield as f32,
            recovery_delay: ticks(fighter.recovery_delay),
            health_recovery: a_tick(fighter.health_recovery, fighter.health),
            shield_recovery: a_tick(fighter.shield_recovery, fighter.shield),
            speed: self.scale.cells_a_tick(fighter.speed),
            sprint_factor: 1.0 + fighter.sprint_bonus.fraction(),
            stamina_drain: 1.0 / (ticks(fighter.stamina) as f32).max(0.5),
            stamina_refill: 1.0 / ticks(fighter.stamina_refill).max(1) as f32,
            radius,
            clearance: clearance(radius),
            sight: self.scale.cells(fighter.sight_range),
            weapon: self.action(attack, icon),
        }
    }
}

/// Shoulders may brush a wall. That lets two ordinary bodies pass in a one-cell corridor, and any body use any route.
fn clearance(radius: f32) -> f32 {
    (radius * 0.6).min(0.45)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    pub reaction: Ticks,
    /// In radians.
    pub aim_error: f32,
    /// From 0 to 1.
    pub judgement: f32,
}

impl Skill {
    pub(super) fn new(skill: &BotSkill) -> Skill {
        let aim_error = (skill.aim_error.0 as f32).to_radians();
        Skill { reaction: ticks(skill.reaction_time), aim_error, judgement: skill.judgement.fraction() }
    }
}
