//! Zones: taking, contesting and holding them, and how a team's bots share them out.

use crate::sim::{Body, CounterId, PlayerId, SideId, World};
use crate::view::{Badge, Figure, ShapeView};
use crate::{Compiler, Event, Goal, Mechanic, StateHasher, Subject, TICKS_PER_SECOND, Ticks, View, ticks};
use arena_content::Vec2;
use arena_content::mechanics::zones::{self, CAPTURED, CAPTURES, CAPTURING, CONTESTED, NAME, ZONE, ZoneSettings};
use arena_content::units::Colour;
use serde::Serialize;

/// What a bot adds to its walk to a zone, in cells: for each teammate going there, and for one that is safely theirs.
const CROWDED: f32 = 9.0;
const SAFE: f32 = 26.0;
/// Bots weigh only this many zones.
const MOST_WEIGHED: usize = 16;

#[derive(Clone, Copy, Serialize)]
struct Zone {
    marker: usize,
    at: Vec2,
    radius: f32,
    /// The side that has it, and one of those who took it.
    owner: Option<(SideId, PlayerId)>,
    /// The side that is taking it, and for how many ticks it has been.
    claim: Option<(SideId, Ticks)>,
    contested: bool,
}

#[derive(Clone, Serialize)]
pub(super) struct Zones {
    #[serde(skip)]
    settings: ZoneSettings,
    captures: CounterId,
    zones: Vec<Zone>,
}

impl Zone {
    fn holds(&self, world: &World, body: &Body) -> bool {
        body.alive
            && body.at.distance_squared(self.at) <= self.radius * self.radius
            && world.grid().in_sight(self.at, body.at)
    }

    fn occupants<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (PlayerId, SideId)> {
        world.present().filter(|(id, _)| self.holds(world, world.body_of(*id))).map(|(id, player)| (id, player.side))
    }

    fn side(&self) -> Option<SideId> {
        self.owner.map(|(side, _)| side)
    }
}

impl Zones {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let zones = plan.live(ZONE).filter_map(|placed| {
            Some(Zone {
                marker: plan.index_of(placed.id)?,
                at: placed.marker.at.vec2(),
                radius: compiler.scale.cells(placed.marker.settings::<zones::Zone>().radius),
                owner: None,
                claim: None,
                contested: false,
            })
        });
        Box::new(Zones {
            settings: plan.settings.mechanic(NAME),
            captures: CounterId::named(plan, CAPTURES).unwrap_or(CounterId::POINTS),
            zones: zones.collect(),
        })
    }

    /// Those that are switched on.
    fn live<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Zone> {
        self.zones.iter().filter(|zone| world.is_on(zone.marker))
    }

    fn capture(&self, world: &mut World, zone: &Zone, side: SideId) {
        let inside: Vec<PlayerId> = zone.occupants(world).map(|(player, _)| player).collect();
        inside.into_iter().for_each(|player| world.award_objective(player, self.settings.capture_score, 0));
        world.award_team(side, self.settings.team_points);
        world.add_to_counter(side, self.captures, 1);
        world.announce(Event {
            side: Some(side),
            at: Some(zone.at),
            ..Event::new(CAPTURED).about(Subject::Marker(zone.marker))
        });
    }
}

impl Mechanic for Zones {
    /// A zone pays through one of those who took it, and they must not take it with them to another team.
    fn on_event(&mut self, world: &mut World, event: &Event) {
        for zone in self.zones.iter_mut().filter(|_| event.kind == Event::TEAM_CHANGED) {
            if let Some((side, _)) = zone.owner.filter(|(_, player)| event.player == Some(*player)) {
                zone.owner = world.present().find(|(_, other)| other.side == side).map(|(other, _)| (side, other));
            }
        }
    }

    fn tick(&mut self, world: &mut World) {
        for index in 0..self.zones.len() {
            let mut zone = self.zones[index];
            if !world.is_on(zone.marker) {
                self.zones[index] = Zone { owner: None, claim: None, contested: false, ..zone };
                continue;
            }
            let is_protected = |player: &PlayerId| world.body_of(*player).protected_until > world.tick();
            let sheltered: Vec<PlayerId> = world
                .present()
                .map(|(player, _)| player)
                .filter(|player| is_protected(player) && zone.holds(world, world.body_of(*player)))
                .collect();
            sheltered.into_iter().for_each(|player| world.end_spawn_protection(player));
            let first = zone.occupants(world).next();
            zone.contested = first.is_some_and(|(_, side)| zone.occupants(world).any(|(_, other)| other != side));
            let taker = first.filter(|(_, side)| zone.side() != Some(*side));
            zone.claim = match (zone.claim, taker) {
                (claim, _) if zone.contested => claim,
                (None, Some((_, side))) => Some((side, 1)),
                (Some((claimant, held)), Some((_, side))) if claimant == side => Some((side, held + 1)),
                // A claim that is not kept up fades, and another side's must fade before the next can start.
                (claim, _) => claim.filter(|(_, held)| *held > 1).map(|(side, held)| (side, held - 1)),
            };
            if let Some((player, side)) = taker.filter(|(_, side)| {
                zone.claim
                    .is_some_and(|(claimant, held)| claimant == *side && held >= ticks(self.settings.capture_time))
            }) {
                (zone.owner, zone.claim) = (Some((side, player)), None);
                self.capture(world, &zone, side);
            }
            if let Some((_, player)) = zone.owner.filter(|_| (world.clock() + 1).is_multiple_of(TICKS_PER_SECOND)) {
                world.award_side(player, self.settings.points_per_second);
            }
            self.zones[index] = zone;
        }
    }

    /// Each of a side's living players, in the seed's order, is taken to go for the zone that costs them least.
    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let (side, mut bound_for) = (world.player(bot).side, [0.0; MOST_WEIGHED]);
        for (id, _) in world.present().filter(|(id, player)| player.side == side && world.body_of(*id).alive) {
            let cost = |(index, zone): &(usize, &Zone)| {
                let safe = zone.side() == Some(side) && zone.claim.is_none() && !zone.contested;
                (zone.at.distance(world.body_of(id).at) + bound_for[*index] + if safe { SAFE } else { 0.0 }).to_bits()
            };
            let (index, zone) = self.live(world).take(MOST_WEIGHED).enumerate().min_by_key(cost)?;
            bound_for[index] += CROWDED;
            if id == bot {
                let label = match zone.side() {
                    Some(owner) if owner == side => "Holding a zone",
                    Some(_) => "Retaking a zone",
                    None => "Taking a zone",
                };
                return Some(Goal::hold(label, zone.at, zone.radius * 0.7));
            }
        }
        None
    }

    fn draw(&self, world: &World, view: &mut View) {
        for zone in self.live(world) {
            let (name, colour) = (
                &world.arena.markers[zone.marker].name,
                zone.side().map_or(Colour::WHITE, |side| world.colour_of(side)),
            );
            let claim =
                zone.claim.map(|(side, held)| (side, held as f32 / ticks(self.settings.capture_time).max(1) as f32));
            view.shapes.extend(
                [
                    Figure::Ring { radius: zone.radius },
                    Figure::Pin { name: "target".to_owned() },
                    Figure::Label { text: name.clone() },
                ]
                .map(|figure| ShapeView::of_an_objective(zone.at, colour, figure)),
            );
            view.shapes.extend(claim.map(|(side, filled)| {
                ShapeView::new(zone.at, world.colour_of(side), Figure::Filling { radius: zone.radius, filled })
            }));
            view.badges.push(Badge {
                urgent: zone.contested || claim.is_some(),
                ..Badge::new("target", colour, name.clone())
            });
            if let Some(own) = view
                .own
                .as_mut()
                .filter(|own| zone.holds(world, world.body_of(own.player)) && (zone.contested || claim.is_some()))
            {
                own.progress = Some((
                    world.arena.wording.say(if zone.contested { CONTESTED } else { CAPTURING }, &[("name", name)]),
                    claim.map_or(0.0, |(_, filled)| filled),
                ));
            }
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
