//! The bomb: carrying, planting and defusing it, and who that leaves the winner.

mod tactics;

use crate::sim::{BodyId, CounterId, Effort, Outcome, PlayerId, SideId, World};
use crate::view::{Badge, Figure, ShapeView};
use crate::{Audience, Compiler, EndedBy, Event, Goal, Mechanic, StateHasher, Subject, Ticks, View, ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::mechanics::bomb::{
    self, ATTACKERS_WON, ATTACKING, BombSettings, DEFENDERS_WON, DEFUSE, DEFUSED, DROPPED, EXPLODED, FEAT, NAME, PLANT,
    PLANTED, SITE, TAKEN,
};
use arena_content::units::Colour;
use serde::Serialize;

const COLOUR: Colour = Colour::hex(0xff5c5c);

#[derive(Clone, Copy)]
struct Site {
    marker: usize,
    at: Vec2,
    radius: f32,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
enum State {
    Carried(PlayerId),
    Dropped(Vec2),
    /// `until` is by the round's clock.
    Planted {
        at: Vec2,
        until: Ticks,
    },
    Gone,
}

#[derive(Clone, Serialize)]
pub(super) struct Bomb {
    #[serde(skip)]
    settings: BombSettings,
    feat: CounterId,
    attackers: SideId,
    defenders: SideId,
    #[serde(skip)]
    sites: Vec<Site>,
    state: State,
    effort: Effort,
    /// The site that attacking bots have agreed on.
    chosen: usize,
    winner: Option<SideId>,
}

impl Bomb {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, attackers) = (compiler.plan, SideId::from(compiler.plan.first_team));
        let sites = plan.live(SITE).filter_map(|placed| {
            Some(Site {
                marker: plan.index_of(placed.id)?,
                at: placed.marker.at.vec2(),
                radius: compiler.scale.cells(placed.marker.settings::<bomb::Site>().radius),
            })
        });
        let feat = CounterId::named(plan, FEAT).unwrap_or(CounterId::POINTS);
        Box::new(Bomb {
            settings: plan.settings.mechanic(NAME),
            feat,
            attackers,
            defenders: SideId(1 - attackers.0),
            sites: sites.collect(),
            state: State::Gone,
            effort: Effort::default(),
            chosen: 0,
            winner: None,
        })
    }

    /// Only the attackers are told.
    fn change_hands(&mut self, world: &mut World, state: State, kind: &'static str, player: PlayerId) {
        self.state = state;
        world.announce(Event { side: Some(self.attackers), audience: Audience::Side, ..Event::by(kind, player) });
    }

    fn site_under(&self, world: &World, player: PlayerId) -> Option<Site> {
        let at = world.body_of(player).at;
        self.live_sites(world)
            .find(|site| site.at.distance(at) <= site.radius && world.grid().in_sight(site.at, at))
            .filter(|_| !world.has_a_fixture(Cell::at(at)) && !world.body_of(player).is_airborne())
            .copied()
    }

    fn live_sites<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Site> + Clone {
        self.sites.iter().filter(|site| world.is_on(site.marker))
    }

    fn can_carry(&self, world: &World, player: PlayerId) -> bool {
        world.player(player).side == self.attackers && !world.is_away(player)
    }

    fn can_defuse(&self, world: &World, player: PlayerId, at: Vec2) -> bool {
        world.player(player).side == self.defenders && world.within_reach(player, at)
    }

    fn plant(&mut self, world: &mut World, carrier: PlayerId) {
        let site = self.site_under(world, carrier);
        let Some((_, site)) = self
            .effort
            .advance(world, ticks(self.settings.plant_time), |player| player == carrier && site.is_some())
            .zip(site)
        else {
            return;
        };
        let (at, until) = (world.body_of(carrier).at, world.clock() + 1 + ticks(self.settings.fuse));
        self.state = State::Planted { at, until };
        world.set_deadline(until);
        world.award_objective(carrier, self.settings.plant_score, 0);
        world.announce(Event { at: Some(at), ..Event::by(PLANTED, carrier).about(Subject::Marker(site.marker)) });
    }

    /// A defuse that ends with the fuse is in time.
    fn burn(&mut self, world: &mut World, at: Vec2, until: Ticks) {
        let mut effort = self.effort;
        let defuser =
            effort.advance(world, ticks(self.settings.defuse_time), |player| self.can_defuse(world, player, at));
        self.effort = effort;
        let (side, event) = match defuser {
            Some(player) => {
                world.award_objective(player, self.settings.defuse_score, 0);
                (self.defenders, Event::by(DEFUSED, player))
            }
            None if world.clock() + 1 >= until => (self.attackers, Event::new(EXPLODED)),
            None => return,
        };
        (self.state, self.winner) = (State::Gone, Some(side));
        world.announce(Event { at: Some(at), ..event });
    }

    fn is_wiped(world: &World, side: SideId) -> bool {
        !world.present().any(|(id, player)| player.side == side && world.in_play(id))
    }
}

impl Mechanic for Bomb {
    fn start(&mut self, world: &mut World) {
        let attackers: Vec<PlayerId> =
            world.present().map(|(id, _)| id).filter(|id| self.can_carry(world, *id)).collect();
        self.chosen = world.rng.below(self.sites.len() as u32) as usize;
        match world.rng.pick(&attackers) {
            Some(&carrier) => self.change_hands(world, State::Carried(carrier), TAKEN, carrier),
            None => self.state = world.spawns_of(self.attackers).next().map_or(State::Gone, State::Dropped),
        }
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        let Some(lost) = event.lets_go() else { return };
        if self.state == State::Carried(lost) {
            // Where nobody could fetch it from, it goes back to the attackers' spawn.
            let (at, home) = (world.body_of(lost).at, world.spawns_of(self.attackers).next().unwrap_or_default());
            let cell = Cell::at(at);
            let can_be_fetched = world.arena.ground.connected(cell, Cell::at(home)) && !world.has_a_fixture(cell);
            self.change_hands(world, State::Dropped(if can_be_fetched { at } else { home }), DROPPED, lost);
        }
        let last_of_them = world.events().iter().rfind(|other| {
            other.kind == Event::KILL
                && other.other.is_some_and(|victim| world.player(victim).side == world.player(lost).side)
        }) == Some(event);
        if let Some(killer) = event.player.filter(|_| last_of_them && Bomb::is_wiped(world, world.player(lost).side)) {
            world.award(killer, self.settings.wipe_score);
        }
    }

    fn tick(&mut self, world: &mut World) {
        match self.state {
            State::Carried(carrier) => self.plant(world, carrier),
            State::Planted { at, until } => self.burn(world, at, until),
            State::Dropped(at) => {
                let finder = world
                    .present()
                    .map(|(id, _)| id)
                    .find(|id| world.within_reach(*id, at) && self.can_carry(world, *id));
                finder.into_iter().for_each(|finder| self.change_hands(world, State::Carried(finder), TAKEN, finder));
            }
            State::Gone => {}
        }
        self.effort.worker().into_iter().for_each(|worker| world.end_spawn_protection(worker));
    }

    fn judge(&self, world: &World, decided: Option<Outcome>) -> Option<Outcome> {
        let (planted, wiped) = (matches!(self.state, State::Planted { .. }), |side| world.side(side).out_at.is_some());
        let by_play = |winner| Some(Outcome::by_play(winner));
        match (wiped(self.attackers), wiped(self.defenders)) {
            _ if self.winner.is_some() => by_play(self.winner),
            (true, true) if !planted => by_play(None),
            (_, true) => by_play(Some(self.attackers)),
            _ if planted => None,
            (true, false) => by_play(Some(self.defenders)),
            (false, false) => decided.map(|outcome| {
                if outcome.ended_by == EndedBy::Time {
                    Outcome { winner: Some(self.defenders), ..outcome }
                } else {
                    outcome
                }
            }),
        }
    }

    fn end(&mut self, world: &mut World, outcome: Outcome) {
        let Some(winner) = outcome.winner else { return };
        world.set_counter(winner, self.feat, 1);
        world.announce(Event {
            side: Some(winner),
            ..Event::new(if winner == self.attackers { ATTACKERS_WON } else { DEFENDERS_WON })
        });
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        tactics::goal(self, world, bot)
    }

    fn draw(&self, world: &World, view: &mut View) {
        let (wording, viewer) = (&world.arena.wording, view.own.as_ref().map(|own| world.player(own.player).side));
        for site in self.live_sites(world) {
            let figures = [
                Figure::Ring { radius: site.radius },
                Figure::Pin { name: "crosshair".to_owned() },
                Figure::Label { text: world.arena.markers[site.marker].name.clone() },
            ];
            view.shapes
                .extend(figures.map(|figure| ShapeView::of_an_objective(site.at, Colour::hex(0xf5b942), figure)));
        }
        let (place, planted) = match self.state {
            State::Carried(carrier) => (Some((world.body_of(carrier).at, Some(world.player(carrier).body))), false),
            State::Dropped(at) => (Some((at, None)), false),
            State::Planted { at, .. } => (Some((at, None)), true),
            State::Gone => (None, false),
        };
        let known = |&(at, on): &(Vec2, Option<BodyId>)| {
            let is_seen =
                |side| on.map_or_else(|| world.side_sees(side, at), |on| world.side_has_in_sight(side, world.body(on)));
            planted || view.eyes.is_none() || viewer.is_some_and(|side| side == self.attackers || is_seen(side))
        };
        if let Some((at, on)) = place.filter(known) {
            view.shapes.push(ShapeView {
                on,
                ..ShapeView::of_an_objective(at, COLOUR, Figure::Icon { name: "bomb".to_owned(), size: 0.9 })
            });
            let left = world.time_left().filter(|_| planted).map(|left| left as f32 / ticks(self.settings.fuse) as f32);
            view.shapes.extend(left.map(|left| ShapeView::new(at, COLOUR, Figure::Dial { radius: 1.0, left })));
        }
        let text = wording.say(ATTACKING, &[("side", &world.side(self.attackers).name)]);
        let colour = if planted { COLOUR } else { world.colour_of(self.attackers) };
        view.badges.push(Badge { urgent: planted, ..Badge::new("bomb", colour, text) });
        let Some(own) = &mut view.own else { return };
        match self.state {
            State::Carried(carrier) if carrier == own.player && self.site_under(world, carrier).is_some() => {
                self.effort.show(world, ticks(self.settings.plant_time), own, wording.label(PLANT))
            }
            State::Planted { at, .. } if self.can_defuse(world, own.player, at) => {
                self.effort.show(world, ticks(self.settings.defuse_time), own, wording.label(DEFUSE))
            }
            _ => {}
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
