//! What abilities, items and kits do, written from their numbers. It is put together from messages, so that an author can
//! translate it.

use super::mechanic::Cue;
use super::records::{
    Ability, Action, Affects, Changes, Control, Delivery, Effect, Fighter, Item, ItemKind, Kit, Occasion, Passive,
    Recipient, StatusEffect,
};
use super::units::format_number;
use super::{Project, Wording};
use crate::base::english;

pub(crate) const TOOLTIP_CUES: &[Cue] = &[
    Cue::label("tip-clause", "{first}: {second}."),
    Cue::label("tip-list", "{first}, {second}"),
    Cue::label("tip-melee", "a sweep of {a} m"),
    Cue::label("tip-shot", "a shot of {a} m"),
    Cue::label("tip-shots", "{b} shots of {a} m"),
    Cue::label("tip-burst", "bursts over {a} m"),
    Cue::label("tip-pierces", "passes through {a}"),
    Cue::label("tip-homing", "homing"),
    Cue::label("tip-area", "a circle of {a} m, up to {b} m away"),
    Cue::label("tip-around", "within {a} m"),
    Cue::label("tip-thrown", "up to {a} m away"),
    Cue::label("tip-self", "self"),
    Cue::label("tip-allies", "allies"),
    Cue::label("tip-channel", "{a} times in {b} s"),
    Cue::label("tip-damage", "{a} damage"),
    Cue::label("tip-heal", "heals {a}"),
    Cue::label("tip-status", "{name} for {a} s"),
    Cue::label("tip-push", "pushes {a} m"),
    Cue::label("tip-pull", "pulls {a} m"),
    Cue::label("tip-dash", "dash {a} m"),
    Cue::label("tip-blink", "blink up to {a} m"),
    Cue::label("tip-summon", "calls {name} for {a} s"),
    Cue::label("tip-life-steal", "{a} % life steal"),
    Cue::label("tip-chain", "jumps to {a} more"),
    Cue::label("tip-cleanse", "cleanses"),
    Cue::label("tip-linger", "an area of {a} m, every {b} s for {c} s"),
    Cue::label("tip-aura", "an aura of {a} m, every {b} s for {c} s"),
    Cue::label("tip-trap", "a trap of {a} m"),
    Cue::label("tip-wall", "a wall of {a} m for {b} s"),
    Cue::label("tip-cooldown", "cooldown {a} s"),
    Cue::label("tip-cost", "costs {a}"),
    Cue::label("tip-stored", "{a} charges"),
    Cue::label("tip-cast", "wind-up {a} s"),
    Cue::label("tip-root", "cannot move"),
    Cue::label("tip-stun", "cannot act"),
    Cue::label("tip-silence", "no abilities"),
    Cue::label("tip-taunt", "must attack you"),
    Cue::label("tip-stealth", "unseen"),
    Cue::label("tip-reveal", "seen by all"),
    Cue::label("tip-per-second", "{a} health a second"),
    Cue::label("tip-health", "{a} health"),
    Cue::label("tip-shield", "{a} shield"),
    Cue::label("tip-attack", "{a} % attack"),
    Cue::label("tip-resistance", "{a} % resistance"),
    Cue::label("tip-speed", "{a} % speed"),
    Cue::label("tip-haste", "{a} % haste"),
    Cue::label("tip-walk", "{a} m/s"),
    Cue::label("tip-on-hit", "on a hit"),
    Cue::label("tip-when-hit", "when hit"),
    Cue::label("tip-on-kill", "on a kill"),
    Cue::label("tip-low-health", "below {a} % health"),
    Cue::label("tip-always", "every {a} s"),
    Cue::label("tip-players-only", "players only"),
    Cue::label("tip-chance", "{a} % of the time"),
    Cue::label("tip-at-most", "once in {a} s"),
    Cue::label("tip-allies-near", "allies within {a} m"),
    Cue::label("tip-enemies-near", "enemies within {a} m"),
    Cue::label("tip-active", "Active. {text}"),
    Cue::label("tip-built-from", "Built from {text}."),
];

/// Writes tooltips in a project's words.
#[derive(Clone, Copy)]
pub struct Tooltips<'a> {
    project: &'a Project,
    wording: &'a Wording,
}

type Words = Option<String>;

fn rounded(number: f64) -> String {
    format_number((number * 100.0).round() / 100.0)
}

impl<'a> Tooltips<'a> {
    pub fn new(project: &'a Project, wording: &'a Wording) -> Tooltips<'a> {
        Tooltips { project, wording }
    }

    fn say<const N: usize>(self, cue: &str, numbers: [f64; N]) -> Words {
        self.naming(cue, "", numbers)
    }

    fn naming<const N: usize>(self, cue: &str, name: &str, numbers: [f64; N]) -> Words {
        let number =
            |blank: &str| Some(rounded(*numbers.get(["a", "b", "c"].iter().position(|known| *known == blank)?)?));
        let message = self.wording.message(&format!("tip-{cue}"), 0)?;
        Some(message.fill(|blank| if blank == "name" { Some(name.to_owned()) } else { number(blank) }))
    }

    /// Nothing for zero, and a sign for anything else.
    fn change(self, cue: &str, amount: f64) -> Words {
        let signed = format!("{}{}", if amount > 0.0 { "+" } else { "−" }, rounded(amount.abs()));
        (amount != 0.0).then(|| self.wording.say(&format!("tip-{cue}"), &[("a", &signed)]))
    }

    fn when(self, holds: bool, cue: &str, number: f64) -> Words {
        self.say(cue, [number]).filter(|_| holds)
    }

    fn list(self, parts: impl IntoIterator<Item = Words>) -> Words {
        let join = |first: String, second| self.wording.say("tip-list", &[("first", &first), ("second", &second)]);
        parts.into_iter().flatten().reduce(join)
    }

    fn sentence(self, words: Words) -> Words {
        Some(self.wording.say("goal-sentence", &[("text", &english::capitalised(&words?))]))
    }

    fn clause(self, first: Words, second: Words) -> Words {
        match (first, second) {
            (Some(first), Some(second)) => {
                Some(self.wording.say("tip-clause", &[("first", &english::capitalised(&first)), ("second", &second)]))
            }
            (first, second) => self.sentence(first.or(second)),
        }
    }

    fn paragraph(sentences: impl IntoIterator<Item = Words>) -> String {
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn ability(self, ability: &Ability, rank: u32) -> String {
        self.scaled(&ability.action, ability.ranks.strength_at(rank).into(), ability.ranks.cooldown_at(rank).into())
    }

    pub fn action(self, action: &Action) -> String {
        self.scaled(action, 1.0, 1.0)
    }

    fn scaled(self, action: &Action, strength: f64, cooldown: f64) -> String {
        let zone = action.effects.iter().rev().find_map(|effect| self.zone(effect));
        let reaches_others = action.delivery != Delivery::OnSelf || zone.is_some();
        let channel =
            action.channel.as_ref().and_then(|channel| self.say("channel", [channel.pulses().into(), channel.lasts.0]));
        let allies = self.when(action.affects == Affects::Allies && reaches_others, "allies", 0.0);
        let delivery = self.delivery(action, zone.is_some());
        let terms = [
            self.say("cooldown", [action.cooldown.0 * cooldown]),
            self.when(action.stored > 1, "stored", action.stored.into()),
            self.when(action.cast_time.0 > 0.0, "cast", action.cast_time.0),
            self.when(action.cost.0 > 0.0, "cost", action.cost.0),
        ];
        let what = self.clause(self.list([allies, delivery, zone, channel]), self.effects(&action.effects, strength));
        Tooltips::paragraph([what, self.sentence(self.list(terms))])
    }

    fn delivery(self, action: &Action, leaves_a_zone: bool) -> Words {
        let is_only_a_wall = matches!(action.effects[..], [Effect::Wall(_)]);
        match &action.delivery {
            Delivery::Melee(melee) => self.say("melee", [melee.range.0]),
            Delivery::Projectile(shot) => self.list([
                self.say(if shot.shots > 1 { "shots" } else { "shot" }, [shot.range.0, shot.shots.into()]),
                self.when(shot.homing.0 > 0.0, "homing", 0.0),
                self.when(shot.pierces > 0, "pierces", shot.pierces.into()),
                self.when(shot.burst.0 > 0.0 && !leaves_a_zone, "burst", shot.burst.0),
            ]),
            Delivery::Area(area) if leaves_a_zone || is_only_a_wall => {
                self.when(area.range.0 > 0.0, "thrown", area.range.0)
            }
            Delivery::Area(area) if area.range.0 == 0.0 => self.say("around", [area.radius.0]),
            Delivery::Area(area) => self.say("area", [area.radius.0, area.range.0]),
            Delivery::OnSelf => self.when(!leaves_a_zone, "self", 0.0),
        }
    }

    fn zone(self, effect: &Effect) -> Words {
        match effect {
            Effect::Linger(area) => self.say("linger", [area.radius.0, area.every.0, area.lasts.0]),
            Effect::Aura(area) => self.say("aura", [area.radius.0, area.every.0, area.lasts.0]),
            Effect::Trap(trap) => self.say("trap", [trap.radius.0]),
            _ => None,
        }
    }

    fn effects(self, effects: &[Effect], strength: f64) -> Words {
        self.list(effects.iter().map(|effect| match effect {
            Effect::Damage(damage) => self.say("damage", [damage.amount * strength]),
            Effect::Heal(heal) => self.say("heal", [heal.amount * strength]),
            Effect::Status(afflict) => self.status(self.project.get(afflict.status)?, strength),
            Effect::Push(push) => {
                self.say(if push.distance.0 < 0.0 { "pull" } else { "push" }, [push.distance.0.abs()])
            }
            Effect::Dash(dash) => self.say("dash", [dash.distance.0]),
            Effect::Blink(blink) => self.say("blink", [blink.distance.0]),
            Effect::Summon(summon) => self.naming("summon", &self.project.get(summon.party)?.name, [summon.lasts.0]),
            Effect::LifeSteal(steal) => self.say("life-steal", [steal.share.0]),
            Effect::Chain(chain) => self.say("chain", [chain.jumps.into()]),
            Effect::Cleanse => self.say("cleanse", []),
            Effect::Wall(wall) => self.say("wall", [wall.length.0, wall.lasts.0]),
            Effect::Linger(_) | Effect::Aura(_) | Effect::Trap(_) => None,
        }))
    }

    pub(crate) fn status(self, status: &StatusEffect, strength: f64) -> Words {
        let flags = [
            (status.control == Control::Root, "root"),
            (status.control == Control::Stun, "stun"),
            (status.silences, "silence"),
            (status.taunts, "taunt"),
            (status.hides, "stealth"),
            (status.reveals, "reveal"),
        ];
        let numbers = [
            self.change("per-second", status.health_per_second * strength),
            self.gains(0.0, status.shield * strength, &status.changes),
        ];
        // Passives go by name, since they could give this status again.
        let passives = status.passives.iter().map(|passive| Some(passive.name.clone()));
        let does =
            self.list(flags.map(|(holds, cue)| self.when(holds, cue, 0.0)).into_iter().chain(numbers).chain(passives));
        let named = self.naming("status", &status.name, [status.lasts.0])?;
        Some(does.map_or(named.clone(), |does| format!("{named} ({does})")))
    }

    fn gains(self, health: f64, shield: f64, changes: &Changes) -> Words {
        let Changes { attack, resistance, speed, haste } = changes;
        let all = [
            ("health", health),
            ("shield", shield),
            ("attack", attack.0),
            ("resistance", resistance.0),
            ("speed", speed.0),
            ("haste", haste.0),
        ];
        self.list(all.map(|(cue, amount)| self.change(cue, amount)))
    }

    pub fn passive(self, passive: &Passive) -> String {
        let has_another = [Occasion::Hits, Occasion::IsHit, Occasion::Kills].contains(&passive.when);
        let occasion = match passive.when {
            Occasion::Hits => self.say("on-hit", []),
            Occasion::IsHit => self.say("when-hit", []),
            Occasion::Kills => self.say("on-kill", []),
            Occasion::LowHealth => self.say("low-health", [passive.below.0]),
            Occasion::Always => self.say("always", [passive.cooldown.0]),
        };
        let whom = match passive.affects {
            Recipient::Other => None,
            Recipient::Itself => self.say("self", []),
            Recipient::Allies => self.say("allies-near", [passive.radius.0]),
            Recipient::Enemies => self.say("enemies-near", [passive.radius.0]),
        };
        let terms = [
            occasion,
            self.when(passive.players_only && has_another, "players-only", 0.0),
            self.when(passive.chance.0 < 100.0, "chance", passive.chance.0),
            self.when(passive.when != Occasion::Always && passive.cooldown.0 >= 0.5, "at-most", passive.cooldown.0),
            whom,
            passive.effects.iter().rev().find_map(|effect| self.zone(effect)),
        ];
        self.clause(self.list(terms), self.effects(&passive.effects, 1.0)).unwrap_or_default()
    }

    pub fn item(self, item: &Item) -> String {
        let own = match &item.kind {
            ItemKind::Weapon(weapon) => Some(self.action(&weapon.attack)),
            ItemKind::Consumable(consumable) => Some(self.action(&consumable.action)),
            ItemKind::Armour(armour) => self.sentence(self.gains(armour.health, armour.shield, &armour.changes)),
            ItemKind::Charm(charm) => self.sentence(self.gains(charm.health, charm.shield, &charm.changes)),
            ItemKind::Mount(mount) => self.sentence(self.change("speed", mount.speed.0)),
            ItemKind::Valuable | ItemKind::Piece(_) | ItemKind::Pet(_) => None,
        };
        let active =
            item.active.as_ref().map(|active| self.wording.say("tip-active", &[("text", &self.action(active))]));
        let stack = |same: &[_]| Some(english::stack(same.len() as u32, &self.project.get::<Item>(same[0])?.name));
        let parts = self.list(item.built_from.chunk_by(PartialEq::eq).map(stack));
        let parts = parts.map(|parts| self.wording.say("tip-built-from", &[("text", &parts)]));
        let passives = item.passives.iter().map(|passive| Some(self.passive(passive)));
        Tooltips::paragraph([own].into_iter().chain(passives).chain([active, parts]))
    }

    /// Its body at the first level, with no gear.
    pub fn kit(self, kit: &Kit, usual: &Fighter) -> String {
        let shield = kit.body.shield.unwrap_or(usual.shield);
        let parts = [
            self.say("health", [kit.body.health.unwrap_or(usual.health)]),
            self.when(shield > 0.0, "shield", shield),
            self.say("walk", [kit.body.speed.unwrap_or(usual.speed).0]),
            kit.resource.as_ref().map(|resource| format!("{} {}", rounded(resource.full), resource.name)),
        ];
        self.sentence(self.list(parts)).unwrap_or_default()
    }
}
