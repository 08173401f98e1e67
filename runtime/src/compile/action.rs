//! Attacks, in cells and ticks.

use super::Compiler;
use crate::{Ticks, math, ticks};
use arena_content::{Vec2, records, units::Icon};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ActionId(pub u16);

pub(crate) struct Action {
    /// That of the item which gives it.
    pub icon: Option<String>,
    pub delivery: Delivery,
    pub range: f32,
    pub cooldown: Ticks,
    pub effects: Vec<Effect>,
}

pub(crate) enum Delivery {
    /// `least_cosine` is that of half the sweep.
    Melee { degrees: f32, least_cosine: f32 },
    /// `fan` has one turn from the aim for each shot.
    Projectile { speed: f32, radius: f32, fan: Vec<Vec2> },
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Damage(f32),
    Push(f32),
}

impl Compiler<'_> {
    pub(super) fn action(&mut self, action: &records::Action, icon: Option<&Icon>) -> ActionId {
        let scale = self.scale;
        let (range, delivery) = match &action.delivery {
            records::Delivery::Melee(melee) => {
                let degrees = melee.arc.0 as f32;
                (melee.range, Delivery::Melee { degrees, least_cosine: math::turn(degrees.to_radians() / 2.0).x })
            }
            records::Delivery::Projectile(shot) => {
                let offset = |index: u32| (index as f32 - (shot.shots - 1) as f32 / 2.0) / shot.shots as f32;
                let fan = (0..shot.shots).map(|index| math::turn((shot.spread.0 as f32).to_radians() * offset(index)));
                let (speed, radius) = (scale.cells_a_tick(shot.speed), scale.cells(shot.radius));
                (shot.range, Delivery::Projectile { speed, radius, fan: fan.collect() })
            }
        };
        let effect = |effect: &records::Effect| match effect {
            records::Effect::Damage(damage) => Effect::Damage(damage.amount as f32),
            records::Effect::Push(push) => Effect::Push(scale.cells(push.distance)),
        };
        let effects = action.effects.iter().map(effect).collect();
        self.actions.push(Action {
            icon: icon.map(|icon| icon.0.clone()),
            delivery,
            range: scale.cells(range),
            cooldown: ticks(action.cooldown).max(1),
            effects,
        });
        ActionId(self.actions.len() as u16 - 1)
    }
}
