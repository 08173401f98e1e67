//! Who is paid when a match ends, or why nobody is, and what each person takes home.

use super::eligibility::{reason_not_to_pay, reason_to_pay_nobody};
use crate::sim::{Outcome, World};
use crate::{Match, PersonId};
use arena_content::records::{LevelCurve, Prize};
use arena_content::{Character, Wording};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PrizeDecision {
    pub paid: Vec<Payout>,
    /// Why nothing is paid, or null.
    pub withheld: Option<String>,
    /// What would have been paid otherwise.
    pub forgone: Vec<Payout>,
    /// Those who get nothing for a reason of their own.
    #[serde(default)]
    pub unpaid: Vec<Unpaid>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Unpaid {
    pub player: String,
    pub person: u32,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Payout {
    pub player: String,
    /// The number that the embedding game gave them.
    pub person: u32,
    pub xp: u32,
    pub silver: u32,
    pub gold: u32,
    /// How many of each, by name.
    pub items: BTreeMap<String, u32>,
    /// The level that their XP then comes to, if that is higher than theirs was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
}

impl PrizeDecision {
    pub(crate) fn new(world: &World, outcome: Outcome) -> PrizeDecision {
        let prizes = &world.arena.settings.prizes;
        let (mut decision, withheld) = (PrizeDecision::default(), reason_to_pay_nobody(world, outcome));
        decision.withheld = withheld.map(|cue| world.arena.wording.label(cue));
        for (id, player) in world.roster() {
            let took_part = |person: &PersonId| {
                (player.has_played || player.present || player.earnings.silver > 0)
                    && world.last_stay(*person) == Some(id)
            };
            let Some(person) = player.person.filter(took_part) else { continue };
            let mut payout = Payout { player: player.name.clone(), person: person.0, ..Payout::default() };
            let won = (outcome.winner == Some(player.side)).then_some(&prizes.winners);
            won.into_iter().chain([&prizes.taking_part]).for_each(|prize| payout.add(prize, world));
            payout.silver = payout.silver.saturating_add(player.earnings.silver);
            for (item, count) in &player.earnings.items {
                let held = payout.items.entry(world.arena.library[*item].record.name.clone()).or_default();
                *held = held.saturating_add(*count);
            }
            payout.level = player.character.as_ref().zip(LevelCurve::of_characters(&world.arena.project)).and_then(
                |(before, curve)| {
                    Some(curve.level_at(before.xp.saturating_add(payout.xp.into())))
                        .filter(|level| payout.xp > 0 && *level > before.level)
                },
            );
            match (reason_not_to_pay(world, id), withheld) {
                (None, None) => decision.paid.push(payout),
                (None, Some(_)) => decision.forgone.push(payout),
                (Some(cue), _) if !payout.is_empty() => decision.unpaid.push(Unpaid {
                    reason: world.arena.wording.say(cue, &[("player", &player.name)]),
                    player: payout.player,
                    person: person.0,
                }),
                (Some(_), _) => {}
            }
        }
        decision
    }

    /// For the victory screen: why nothing is paid, if so, then each reward, and why anyone else has none.
    pub(crate) fn lines(&self, wording: &Wording) -> Vec<String> {
        let payouts = self
            .paid
            .iter()
            .map(|payout| ("prize-paid", payout))
            .chain(self.forgone.iter().map(|payout| ("prize-forgone", payout)));
        let rewards = payouts.filter_map(|(cue, payout)| {
            Some(wording.say(cue, &[("player", &payout.player), ("prize", &payout.in_words(wording)?)]))
        });
        let reasons = self.unpaid.iter().map(|unpaid| unpaid.reason.clone());
        self.withheld.clone().into_iter().chain(rewards).chain(reasons).collect()
    }
}

impl Payout {
    fn is_empty(&self) -> bool {
        [self.xp, self.silver, self.gold] == [0; 3] && self.items.is_empty()
    }

    fn add(&mut self, prize: &Prize, world: &World) {
        self.xp += prize.xp;
        self.silver += prize.silver;
        self.gold += prize.gold;
        for stack in &prize.items {
            if let Some(item) = world.arena.project.get(stack.item) {
                *self.items.entry(item.name.clone()).or_default() += stack.count;
            }
        }
    }

    /// `None` if it is nothing at all.
    fn in_words(&self, wording: &Wording) -> Option<String> {
        let sums = [("prize-xp", self.xp), ("prize-silver", self.silver), ("prize-gold", self.gold)];
        let sums =
            sums.iter().filter(|(_, count)| *count > 0).map(|(cue, count)| wording.say(cue, &[("count", count)]));
        let items = self.items.iter().map(|(item, count)| arena_content::words::stack(*count, item));
        let level = self.level.map(|level| wording.say("prize-level", &[("count", &level)]));
        let parts: Vec<String> = sums.chain(items).chain(level).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    pub fn pay(&self, character: &mut Character) {
        for (sum, more) in
            [(&mut character.xp, self.xp), (&mut character.silver, self.silver), (&mut character.gold, self.gold)]
        {
            *sum = sum.saturating_add(more.into());
        }
        character.level = character.level.max(self.level.unwrap_or(0));
        self.items.iter().for_each(|(item, count)| character.gain(item, *count));
    }
}

impl Match {
    /// A person's character as it would leave now: as it came in, less what it brought and used up, and once the match is
    /// over with its prizes. `None` for someone who was never let in.
    pub fn departure(&self, person: PersonId) -> Option<Character> {
        let world = self.world();
        let player = world.player(world.last_stay(person)?);
        let mut character = Character::clone(player.character.as_ref()?);
        player.belongings.spent.iter().for_each(|item| character.spend(&world.arena.library[*item].record.name, 1));
        let paid = self.outcome().map(|outcome| PrizeDecision::new(world, outcome).paid).unwrap_or_default();
        paid.iter().filter(|payout| payout.person == person.0).for_each(|payout| payout.pay(&mut character));
        Some(character)
    }
}
