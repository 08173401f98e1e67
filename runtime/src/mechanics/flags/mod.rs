//! Flags: taking, dropping, returning and capturing.

mod tactics;

use crate::Compiler;
use crate::sim::{CounterId, PlayerId, SideId, World};
use crate::view::{Badge, Figure, ShapeView};
use crate::{Event, Goal, Mechanic, StateHasher, Subject, Ticks, View, seconds, ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::mechanics::SWITCHED_OFF;
use arena_content::mechanics::flags::{
    AT_HOME, CAPTURED, CAPTURES, DROPPED, FlagSettings, NAME, RESET, RETURNED, STAND, TAKEN,
};
use serde::Serialize;

#[derive(Clone, Serialize)]
pub(super) struct Flags {
    #[serde(skip)]
    settings: FlagSettings,
    reach: f32,
    captures: CounterId,
    flags: Vec<Flag>,
}

#[derive(Clone, Copy, Serialize)]
struct Flag {
    marker: usize,
    side: SideId,
    stand: Vec2,
    state: State,
    /// Who may move it this tick, settled before any flag moves.
    claim: Option<PlayerId>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
enum State {
    Home,
    Carried(PlayerId),
    Dropped { at: Vec2, until: Ticks },
}

impl Flag {
    fn at(&self, world: &World) -> Vec2 {
        match self.state {
            State::Home => self.stand,
            State::Carried(player) => world.body_of(player).at,
            State::Dropped { at, .. } => at,
        }
    }

    fn change(&mut self, world: &mut World, state: State, kind: &'static str, player: Option<PlayerId>) {
        let at = Some(self.at(world));
        if let State::Carried(carrier) = self.state {
            let body = world.body_mut(world.player(carrier).body);
            (body.marked, body.pace) = (false, 1.0);
        }
        self.state = state;
        world.announce(Event { player, side: Some(self.side), at, ..Event::new(kind) });
    }
}

impl Flags {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let settings: FlagSettings = plan.settings.mechanic(NAME);
        let flags = plan.live(STAND).filter_map(|stand| {
            let (marker, side) = (plan.index_of(stand.id)?, stand.team?.into());
            Some(Flag { marker, side, stand: stand.marker.at.vec2(), state: State::Home, claim: None })
        });
        let (reach, captures) = (compiler.scale.cells(settings.reach), CounterId::named(plan, CAPTURES));
        Box::new(Flags { settings, reach, captures: captures.unwrap_or(CounterId::POINTS), flags: flags.collect() })
    }

    fn carried_by(&self, player: PlayerId) -> Option<usize> {
        self.flags.iter().position(|flag| flag.state == State::Carried(player))
    }

    fn touches(&self, world: &World, player: PlayerId, point: Vec2) -> bool {
        world.is_near(world.body_of(player), point, self.reach)
    }

    /// Those whose stands are switched on.
    fn live<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Flag> {
        self.flags.iter().filter(|flag| world.is_on(flag.marker))
    }

    /// The nearest player who can return a flag or take it, or who has brought it to a stand of theirs with its flag home.
    fn claimant(&self, world: &World, flag: &Flag) -> Option<PlayerId> {
        if let State::Carried(carrier) = flag.state {
            let mut ready =
                self.live(world).filter(|own| own.side == world.player(carrier).side && own.state == State::Home);
            return ready.any(|own| self.touches(world, carrier, own.stand)).then_some(carrier);
        }
        let at = flag.at(world);
        let touching = world.present().filter(|(id, _)| self.touches(world, *id, at) && !world.is_away(*id));
        let able = touching.filter(|(id, player)| match player.side == flag.side {
            true => flag.state != State::Home,
            false => self.carried_by(*id).is_none(),
        });
        world.nearest_of(able.map(|(id, _)| id), at).filter(|_| world.is_on(flag.marker))
    }

    fn grant(&mut self, world: &mut World, index: usize, player: PlayerId) {
        let (side, hands_full) = (world.player(player).side, self.carried_by(player).is_some());
        let (flag, settings) = (&mut self.flags[index], &self.settings);
        if flag.state == State::Carried(player) {
            flag.change(world, State::Home, CAPTURED, Some(player));
            world.add_to_counter(side, self.captures, 1);
            world.award_objective(player, settings.capture_score, settings.team_points);
        } else if flag.side == side {
            flag.change(world, State::Home, RETURNED, Some(player));
            world.award_objective(player, settings.return_score, 0);
        } else if !hands_full {
            flag.change(world, State::Carried(player), TAKEN, Some(player));
            let body = world.body_mut(world.player(player).body);
            (body.marked, body.pace) = (true, settings.carrier_speed.fraction());
        }
        world.end_spawn_protection(player);
    }
}

impl Mechanic for Flags {
    fn on_event(&mut self, world: &mut World, event: &Event) {
        if event.kind == SWITCHED_OFF {
            let away = self.flags.iter_mut().filter(|flag| flag.state != State::Home);
            away.filter(|flag| event.about == Some(Subject::Marker(flag.marker)))
                .for_each(|flag| flag.change(world, State::Home, RESET, None));
        }
        let carrier = event.lets_go().or(event.player.filter(|_| event.kind == Event::RECALLED));
        let Some(index) = carrier.and_then(|player| self.carried_by(player)) else { return };
        let flag = &mut self.flags[index];
        let (at, until) = (event.at.unwrap_or(flag.at(world)), world.tick() + ticks(self.settings.return_after));
        flag.change(world, State::Dropped { at, until }, DROPPED, carrier);
    }

    fn tick(&mut self, world: &mut World) {
        for index in 0..self.flags.len() {
            let flag = &mut self.flags[index];
            if let State::Dropped { at, until } = flag.state {
                let cell = Cell::at(at);
                let reachable = world.grid().is_floor(cell) && world.arena.ground.connected(cell, Cell::at(flag.stand));
                if world.tick() >= until || !reachable {
                    flag.change(world, State::Home, RESET, None);
                }
            }
        }
        for index in 0..self.flags.len() {
            self.flags[index].claim = self.claimant(world, &self.flags[index]);
        }
        for index in 0..self.flags.len() {
            if let Some(player) = self.flags[index].claim {
                self.grant(world, index, player);
            }
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        tactics::goal(self, world, bot)
    }

    fn draw(&self, world: &World, view: &mut View) {
        let mut by_side: Vec<&Flag> = self.live(world).collect();
        by_side.sort_by_key(|flag| flag.side);
        for flag in by_side {
            let (colour, at) = (world.side(flag.side).colour, flag.at(world));
            let (mut on, mut text) = (None, world.arena.wording.label(AT_HOME));
            view.shapes.push(ShapeView::new(flag.stand, colour, Figure::Ring { radius: self.reach }));
            match flag.state {
                State::Home => {}
                State::Carried(carrier) => {
                    (on, text) = (Some(world.player(carrier).body), world.player(carrier).name.clone())
                }
                State::Dropped { until, .. } => {
                    let left = seconds(until.saturating_sub(world.tick()));
                    let dial =
                        Figure::Dial { radius: self.reach, left: (left.0 / self.settings.return_after.0) as f32 };
                    view.shapes.push(ShapeView::new(at, colour, dial));
                    text = left.clock();
                }
            }
            view.shapes.push(ShapeView {
                on,
                ..ShapeView::of_an_objective(at, colour, Figure::Icon { name: "flag".to_owned(), size: 1.3 })
            });
            view.badges.push(Badge { urgent: flag.state != State::Home, ..Badge::new("flag", colour, text) });
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
