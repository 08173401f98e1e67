//! Who is paid when a match ends, or why nobody is.

use crate::EndedBy;
use crate::world::{Outcome, World};
use arena_content::records::Prize;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PrizeDecision {
    pub paid: Vec<Payout>,
    /// Why nothing is paid, or null.
    pub withheld: Option<String>,
    /// What would have been paid otherwise.
    pub forgone: Vec<Payout>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Payout {
    pub player: String,
    pub xp: u32,
    pub silver: u32,
    pub gold: u32,
    /// How many of each, by name.
    pub items: BTreeMap<String, u32>,
}

impl PrizeDecision {
    pub(crate) fn new(world: &World, outcome: Outcome) -> PrizeDecision {
        let prizes = &world.arena.settings.prizes;
        let stayed = world.roster().filter(|(_, player)| player.present && player.person.is_some());
        let earned = stayed.map(|(_, player)| {
            let mut payout = Payout { player: player.name.clone(), ..Payout::default() };
            let won = (outcome.winner == Some(player.side)).then_some(&prizes.winners);
            won.into_iter().chain([&prizes.taking_part]).for_each(|prize| payout.add(prize, world));
            payout
        });
        match reason_to_withhold(world, outcome) {
            Some(reason) => {
                PrizeDecision { withheld: Some(reason.to_owned()), forgone: earned.collect(), paid: Vec::new() }
            }
            None => PrizeDecision { paid: earned.collect(), ..PrizeDecision::default() },
        }
    }
}

fn reason_to_withhold(world: &World, outcome: Outcome) -> Option<&'static str> {
    let mut people = world.roster().filter_map(|(_, player)| player.person);
    if world.roster().any(|(_, player)| player.person.is_none()) {
        Some("No prizes are paid, because a bot took part.")
    } else if people.next().is_none_or(|first| people.all(|other| other == first)) {
        Some("No prizes are paid to someone who played alone.")
    } else {
        matches!(outcome.ended_by, EndedBy::Cap | EndedBy::Abandoned)
            .then_some("No prizes are paid, because the match was not finished.")
    }
}

impl Payout {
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
}
