//! Builds views and happenings from a match.

use super::{BodyView, Figure, Happening, PlayerView, ShapeView, SideView, View, Viewer};
use crate::compile::Delivery;
use crate::world::{Body, BodyId, CounterId, Phase, SideId, World};
use crate::{Event, Match, seconds};
use arena_content::Vec2;
use arena_content::records::MessagePlace;
use arena_content::units::Colour;

/// Whose eyes a viewer has.
#[derive(Clone, Copy)]
enum Eyes {
    All,
    Of(SideId),
    None,
}

impl Eyes {
    fn new(world: &World, viewer: Viewer) -> Eyes {
        match viewer {
            Viewer::Everything => Eyes::All,
            Viewer::Person(person) => {
                world.find_person(person).map_or(Eyes::None, |id| Eyes::Of(world.player(id).side))
            }
        }
    }

    fn see(self, world: &World, point: Vec2) -> bool {
        if let Eyes::Of(side) = self { world.side_sees(side, point) } else { matches!(self, Eyes::All) }
    }

    fn see_body(self, world: &World, body: &Body) -> bool {
        if let Eyes::Of(side) = self { world.side_sees_body(side, body) } else { matches!(self, Eyes::All) }
    }
}

impl Match {
    pub fn view(&self, viewer: Viewer) -> View {
        let (world, arena) = (self.world(), self.arena());
        let eyes = Eyes::new(world, viewer);
        let (counter, target) = arena.win.headline().unwrap_or((CounterId::POINTS, None));
        let sides =
            world.sides().filter(|(_, side)| arena.teams() > 0 || side.contending()).map(|(id, side)| SideView {
                id,
                name: side.name.clone(),
                colour: side.colour,
                count: side.count(counter),
                points: side.count(CounterId::POINTS),
            });
        let bodies = world.living().filter(|(_, body)| eyes.see_body(world, body));
        let mut view = View {
            tick: world.tick,
            phase: world.phase,
            clock: seconds(arena.time_limit.map_or(world.clock, |limit| limit.saturating_sub(world.clock))),
            goal: arena.goal.clone(),
            banner: self.banner(),
            teams: arena.teams() > 0,
            counting: arena.counters[counter.0].to_owned(),
            target,
            sides: sides.collect(),
            players: players(world),
            bodies: bodies.map(|(id, body)| body_view(world, id, body)).collect(),
            shapes: shapes(world, eyes),
            badges: Vec::new(),
        };
        self.mechanics.iter().for_each(|mechanic| mechanic.draw(world, &mut view));
        view
    }

    /// What a viewer learns of the last tick's events.
    pub fn happenings(&self, viewer: Viewer) -> Vec<Happening> {
        let (world, eyes) = (self.world(), Eyes::new(self.world(), viewer));
        let happening = |event: &Event| {
            let own = event.body.is_some_and(|body| matches!(eyes, Eyes::Of(side) if world.body(body).side == side));
            let at = event.at.filter(|at| own || eyes.see(world, *at));
            // The banner has the words for these phases, and nobody needs telling who was there from the start.
            let worded = world.phase == Phase::Live;
            (at.is_some() || !event.local).then(|| Happening {
                kind: event.kind.to_owned(),
                player: event.player,
                other: event.other,
                body: event.body,
                at,
                amount: event.amount,
                colour: event.player.map(|id| world.player(id).side).or(event.side).map(|side| world.side(side).colour),
                message: self.words(event).filter(|_| worded || world.tick > 1 && event.player.is_some()),
                figure: figure(world, event),
            })
        };
        world.events.iter().filter_map(happening).collect()
    }

    fn words(&self, event: &Event) -> Option<(MessagePlace, String)> {
        let (world, messages) =
            (self.world(), self.arena().messages.iter().filter(|message| message.when == event.kind));
        let turn = self.tally.iter().find(|(kind, _)| *kind == event.kind).map_or(0, |(_, count)| count - 1);
        let message = messages.clone().nth(turn as usize % messages.count().max(1))?;
        let text = message.fill(|blank| match blank {
            "player" => Some(world.player(event.player?).name.clone()),
            "other" => Some(world.player(event.other?).name.clone()),
            "side" => Some(world.side(event.side?).name.clone()),
            "count" => Some(format!("{:.0}", event.amount)),
            _ => None,
        });
        Some((message.place, text))
    }

    fn banner(&self) -> Option<String> {
        let world = self.world();
        let counted = |kind, amount: f64| Event { amount: amount as f32, ..Event::new(kind) };
        let event = match world.phase {
            Phase::Waiting => counted(Event::WAITING, self.players_needed().saturating_sub(world.order.len()) as f64),
            Phase::WarmUp { until } => counted(Event::WARM_UP, seconds(until - world.tick).0.ceil()),
            Phase::Live => return None,
            Phase::Over(outcome) => outcome.announcement(),
        };
        self.words(&event).map(|(_, text)| text)
    }
}

fn players(world: &World) -> Vec<PlayerView> {
    let present = world.roster().filter(|(_, player)| player.present);
    let views = present.map(|(id, player)| PlayerView {
        id,
        name: player.name.clone(),
        side: player.side,
        colour: world.side(player.side).colour,
        bot: player.person.is_none(),
        body: player.body,
        kills: player.kills,
        deaths: player.deaths,
        assists: player.assists,
        objectives: player.objectives,
        score: player.score,
        back_in: player.respawn_at.map(|due| seconds(due.saturating_sub(world.tick))),
    });
    views.collect()
}

fn body_view(world: &World, id: BodyId, body: &Body) -> BodyView {
    BodyView {
        id,
        name: world.player(body.player).name.clone(),
        colour: world.side(body.side).colour,
        at: body.at,
        facing: body.facing,
        radius: body.build.radius,
        health: body.health / body.build.health,
        shield: body.shield / body.build.shield.max(f32::EPSILON),
        protected: body.protected_until > world.tick,
        weapon: world.arena.action(body.build.weapon).icon.clone(),
    }
}

fn shapes(world: &World, eyes: Eyes) -> Vec<ShapeView> {
    let standing = world.arena.barriers.iter().filter(|cell| !world.grid().is_floor(**cell));
    let barriers =
        standing.map(|cell| ShapeView { at: cell.centre(), on: None, colour: Colour::WHITE, figure: Figure::Block });
    let shots = world.projectiles.iter().filter(|shot| eyes.see(world, shot.at)).map(|shot| ShapeView {
        at: shot.at,
        on: None,
        colour: world.side(shot.side).colour,
        figure: Figure::Shot { velocity: shot.heading * shot.speed, radius: shot.radius },
    });
    barriers.chain(shots).collect()
}

fn figure(world: &World, event: &Event) -> Option<Figure> {
    let body = world.body(event.body.filter(|_| event.kind == Event::ATTACK)?);
    let action = world.arena.action(body.build.weapon);
    match action.delivery {
        Delivery::Melee { degrees, .. } => Some(Figure::Sweep { facing: body.facing, radius: action.range, degrees }),
        Delivery::Projectile { .. } => None,
    }
}
