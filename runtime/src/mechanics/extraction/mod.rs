//! Extraction: getting out, the bank and the shares.

mod tactics;

use crate::sim::{Body, Carried, CounterId, Outcome, Phase, PlayerId, SideId, World};
use crate::view::{Badge, Block, Figure, ShapeView};
use crate::{
    Compiler, EndedBy, Event, Goal, Mechanic, StateHasher, Subject, TICKS_PER_SECOND, Ticks, View, seconds, ticks,
};
use arena_content::mechanics::Circle;
use arena_content::mechanics::extraction::{
    BANK, CARRYING, CLOSED, EXTRACTED, EXTRACTING, Exit, ExtractionSettings, LEFT_BEHIND, NAME, OPENED, OPENS_IN,
    POINT, Reward, SAFE, SHARE, VALUE,
};
use arena_content::records::ItemKind;
use arena_content::units::Colour;
use serde::Serialize;
use std::sync::Arc;
use tactics::Appetite;

const OPEN: Colour = Colour::hex(0x4cc38a);
const SHUT: Colour = Colour::hex(0x939bab);

/// `open` is by the match clock.
struct ExitPoint {
    marker: usize,
    circle: Circle,
    open: std::ops::Range<Ticks>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Raider {
    /// Ticks spent getting out.
    held: Ticks,
    brought_out: i64,
}

#[derive(Clone, Serialize)]
pub(super) struct Extraction {
    #[serde(skip)]
    settings: ExtractionSettings,
    bank: CounterId,
    #[serde(skip)]
    exits: Arc<[ExitPoint]>,
    /// By player, and by side.
    raiders: Vec<Raider>,
    appetites: Vec<Appetite>,
}

fn valuables(world: &World, player: PlayerId) -> impl Iterator<Item = &Carried> {
    world
        .player(player)
        .belongings
        .found()
        .filter(|thing| world.arena.library[thing.item].record.kind == ItemKind::Valuable)
}

fn carried(world: &World, player: PlayerId) -> i64 {
    valuables(world, player)
        .map(|thing| i64::from(world.arena.library[thing.item].record.value) * i64::from(thing.count))
        .fold(0, i64::saturating_add)
}

impl ExitPoint {
    fn holds(&self, world: &World, body: &Body) -> bool {
        body.alive
            && self.circle.holds(body.at)
            && world.is_on(self.marker)
            && world.grid().in_sight(self.circle.centre, body.at)
    }
}

impl Extraction {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let exits = plan.live(POINT).filter_map(|placed| {
            let Exit { radius, opens, open_for, .. } = placed.marker.settings();
            Some(ExitPoint {
                marker: plan.index_of(placed.id)?,
                circle: Circle { centre: placed.marker.at.vec2(), radius: compiler.scale.cells(radius) },
                open: ticks(opens)..if open_for.0 > 0.0 { ticks(opens) + ticks(open_for) } else { Ticks::MAX },
            })
        });
        Box::new(Extraction {
            settings: plan.settings.mechanic(NAME),
            bank: CounterId::named(plan, VALUE).unwrap_or(CounterId::POINTS),
            exits: exits.collect(),
            raiders: Vec::new(),
            appetites: Vec::new(),
        })
    }

    /// Whether a player is in an open exit, and if so whether an enemy is too.
    fn contested(&self, world: &World, me: &Body) -> Option<bool> {
        let exit = self.exits.iter().find(|exit| exit.open.contains(&world.clock()) && exit.holds(world, me))?;
        Some(world.present().any(|(id, other)| other.side != me.side && exit.holds(world, world.body_of(id))))
    }

    fn extract(&mut self, world: &mut World, player: PlayerId) {
        let (value, side, at) = (carried(world, player), world.player(player).side, world.body_of(player).at);
        self.raiders[player.index()] = Raider { held: 0, brought_out: value };
        for thing in
            valuables(world, player).filter(|_| self.settings.reward == Reward::Kept).copied().collect::<Vec<_>>()
        {
            world.award_item(player, thing.item, thing.count);
        }
        world.add_to_counter(side, self.bank, value);
        world.award_objective(player, value.min(i32::MAX.into()) as i32, value.min(i32::MAX.into()) as i32);
        world.withdraw(player);
        world.announce(Event { at: Some(at), ..Event::by(EXTRACTED, player).counting(value as f32) });
    }

    /// In silver, for each player of a side who is still owed a prize.
    fn share(&self, world: &World, side: SideId) -> u32 {
        let sharing = world.roster().filter(|(_, player)| player.side == side && !player.forfeited).count().max(1);
        if self.settings.reward == Reward::Shares {
            (world.side(side).count(self.bank) as f64 * self.settings.rate.0 / 100.0 / sharing as f64) as u32
        } else {
            0
        }
    }
}

impl Mechanic for Extraction {
    fn start(&mut self, world: &mut World) {
        // A round's time or a time limit among the ways to win ends the raid too, if it comes first.
        let limits = world.time_left().into_iter().chain(world.arena.time_limit);
        world.set_deadline(limits.fold(ticks(self.settings.raid), Ticks::min));
    }

    fn tick(&mut self, world: &mut World) {
        for exit in self.exits.iter() {
            for (_, kind) in [(exit.open.start, OPENED), (exit.open.end, CLOSED)]
                .into_iter()
                .filter(|(when, _)| *when == world.clock())
                .collect::<Vec<_>>()
            {
                world.announce(Event::new(kind).about(Subject::Marker(exit.marker)));
            }
        }
        self.raiders.resize(world.roster.len(), Raider::default());
        for (player, _) in world.present() {
            let (contested, held) = (self.contested(world, world.body_of(player)), self.raiders[player.index()].held);
            self.raiders[player.index()].held = contested.map_or(0, |contested| held + Ticks::from(!contested));
        }
        for place in 0..world.roster.headcount() {
            let player = world.roster.order()[place];
            if self.raiders[player.index()].held > 0 {
                world.end_spawn_protection(player);
            }
            if self.raiders[player.index()].held >= ticks(self.settings.hold) {
                self.extract(world, player);
            }
        }
        if world.clock().is_multiple_of(TICKS_PER_SECOND) {
            self.weigh_leaving(world);
        }
    }

    /// Reaching the quota ends nothing while anyone is still inside, and a side that gets nobody out cannot win.
    fn judge(&self, world: &World, _: Option<Outcome>) -> Option<Outcome> {
        if world.anyone_in_play() && world.time_left() != Some(0) {
            return None;
        }
        let bank = |side: &SideId| world.side(*side).count(self.bank);
        let got_out =
            |side: &SideId| world.roster().any(|(_, player)| player.side == *side && player.withdrawn_at.is_some());
        let richest = world.meeting_the_ways().filter(got_out).map(|side| bank(&side)).max();
        let mut winners = world.meeting_the_ways().filter(got_out).filter(|side| Some(bank(side)) == richest);
        Some(Outcome {
            ended_by: if world.anyone_in_play() { EndedBy::Time } else { EndedBy::Objective },
            winner: winners.next().filter(|_| winners.next().is_none()),
        })
    }

    fn end(&mut self, world: &mut World, _: Outcome) {
        for player in world.roster().map(|(id, _)| id).collect::<Vec<_>>() {
            if world.body_of(player).alive {
                world.announce(Event::by(LEFT_BEHIND, player));
            }
            world.earn(player, self.share(world, world.player(player).side));
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let exit = &self.exits[self.appetites.get(world.player(bot).side.index())?.exit?];
        let goal = Goal::hold("Getting out", exit.circle.centre, exit.circle.radius * 0.5).at_priority(Goal::DUTY);
        // Inside, it keeps to its spot unless there is an enemy to clear out.
        Some(if self.contested(world, world.body_of(bot)) == Some(false) { goal.pressing() } else { goal })
    }

    fn draw(&self, world: &World, view: &mut View) {
        let (wording, clock) = (&world.arena.wording, world.clock());
        for exit in self.exits.iter().filter(|exit| clock < exit.open.end && world.is_on(exit.marker)) {
            let (name, open) = (&world.arena.markers[exit.marker].name, exit.open.contains(&clock));
            let text = if open {
                name.clone()
            } else {
                wording.say(OPENS_IN, &[("name", name), ("time", &seconds(exit.open.start - clock).clock())])
            };
            let figures = [
                Figure::Ring { radius: exit.circle.radius },
                Figure::Pin { name: "sign-out".to_owned() },
                Figure::Label { text },
            ];
            view.shapes.extend(
                figures.map(|figure| {
                    ShapeView::of_an_objective(exit.circle.centre, if open { OPEN } else { SHUT }, figure)
                }),
            );
        }
        let raider = |player: PlayerId| self.raiders.get(player.index()).copied().unwrap_or_default();
        let viewer = view
            .own
            .as_ref()
            .map(|own| world.player(own.player).side)
            .or((world.arena.teams() == 1).then_some(SideId(0)));
        if let Some(side) = viewer.filter(|_| matches!(world.phase(), Phase::Over(_))) {
            let rows = world.roster().filter(|(_, player)| player.side == side).map(|(id, player)| {
                (
                    player.name.clone(),
                    wording.say(SHARE, &[("count", &raider(id).brought_out), ("share", &self.share(world, side))]),
                )
            });
            view.blocks.insert(
                0,
                Block {
                    title: wording
                        .say(BANK, &[("side", &world.side(side).name), ("count", &world.side(side).count(self.bank))]),
                    rows: rows.collect(),
                },
            );
        }
        let Some(own) = &mut view.own else { return };
        if world.player(own.player).withdrawn_at.is_some() {
            return own.fate = Some(wording.label(SAFE));
        }
        view.badges.push(Badge::new("coins", OPEN, wording.say(CARRYING, &[("count", &carried(world, own.player))])));
        if raider(own.player).held > 0 {
            own.progress =
                Some((wording.label(EXTRACTING), raider(own.player).held as f32 / ticks(self.settings.hold) as f32));
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
