//! Structures: who protects whom, what their fall does, and how their fire is shown.

use crate::sim::{Body, BodyId, CounterId, PlayerId, SideId, World};
use crate::view::{Figure, Graphic, ShapeView};
use crate::{
    Audience, Compiler, Event, Goal, Mechanic, MonsterId, StateHasher, Subject, TICKS_PER_SECOND, Ticks, View,
};
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain};
use arena_content::mechanics::structures::{
    self, CORE, DESTROYED, Fallen, HEALTH, LAST_CORE, NAME, StructureSettings, TEAM_OUT, TOWER, UNDER_ATTACK,
};
use arena_content::mechanics::{SWITCHED_OFF, SWITCHED_ON};
use arena_content::records::Hands;
use serde::Serialize;
use std::sync::Arc;

/// A structure's range shows to a player within this many cells of its edge.
const RANGE_SHOWS: f32 = 4.0;
/// How long after a hit a structure counts as under attack.
const ALARM: Ticks = 4 * TICKS_PER_SECOND;
/// A team is told of attacks no more often than this.
const NAGGING: Ticks = 25 * TICKS_PER_SECOND;
/// Bots defend a tower within this many cells of them, and the rest from anywhere.
const WORTH_DEFENDING: f32 = 28.0;

struct Site {
    marker: usize,
    side: SideId,
    at: Vec2,
    species: MonsterId,
    is_a_tower: bool,
    is_a_core: bool,
    look: Graphic,
    cells: Vec<Cell>,
    /// Their places among the sites.
    protectors: Vec<usize>,
    opens_after: Fallen,
}

#[derive(Clone, Serialize)]
pub(super) struct Structures {
    #[serde(skip)]
    settings: StructureSettings,
    last_core: CounterId,
    health: CounterId,
    #[serde(skip)]
    sites: Arc<[Site]>,
    /// By site, while it stands.
    bodies: Vec<Option<BodyId>>,
    /// The places of the sites that stand and can be hurt.
    exposed: Vec<(usize, BodyId)>,
    /// By side, when it can next be told of an attack.
    quiet_until: Vec<Ticks>,
    /// Whether any has been hurt, has fallen or has been switched in this tick.
    shaken: bool,
}

impl Structures {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let place = |id| structures::all(plan).position(|other| other.id == id);
        let sites = structures::all(plan).filter_map(|placed| {
            let structure: structures::Structure = placed.marker.settings();
            Some(Site {
                marker: plan.index_of(placed.id)?,
                side: placed.team?.into(),
                at: placed.marker.at.vec2(),
                species: compiler.monster(structure.monster?)?,
                is_a_tower: placed.kind.name == TOWER,
                is_a_core: placed.kind.name == CORE,
                look: compiler.graphic(&structure.look(plan.project)),
                cells: structures::cells_under(plan, placed),
                protectors: structure.protectors().into_iter().filter_map(place).collect(),
                opens_after: structure.opens_after,
            })
        });
        let [last_core, health] =
            [LAST_CORE, HEALTH].map(|name| CounterId::named(plan, name).unwrap_or(CounterId::POINTS));
        Box::new(Structures {
            settings: plan.settings.mechanic(NAME),
            last_core,
            health,
            sites: sites.collect(),
            bodies: Vec::new(),
            exposed: Vec::new(),
            quiet_until: vec![0; plan.teams().len()],
            shaken: false,
        })
    }

    fn standing<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (&'a Site, &'a Body)> + Clone {
        self.sites.iter().zip(&self.bodies).filter_map(|(site, body)| Some((site, world.alive((*body)?)?)))
    }

    fn take_stock(&mut self, world: &mut World) {
        self.exposed.clear();
        for (index, site) in self.sites.iter().enumerate() {
            let Some(body) = self.bodies[index] else { continue };
            let is_off = !world.is_on(site.marker);
            world.bodies.get_mut_quietly(body.index()).load.hands = if is_off { Hands::Full } else { Hands::Free };
            let standing = site.protectors.iter().filter(|protector| self.bodies[**protector].is_some()).count();
            let protected =
                is_off || standing > 0 && (site.opens_after == Fallen::All || standing == site.protectors.len());
            let until = if protected { Ticks::MAX } else { 0 };
            if world.body(body).protected_until != until {
                world.body_mut(body).protected_until = until;
            }
            self.exposed.extend((!protected).then_some((index, body)));
        }
        for side in (0..self.quiet_until.len() as u16).map(SideId) {
            let health = self
                .standing(world)
                .filter(|(site, _)| site.side == side)
                .map(|(_, body)| body.health.ceil() as i64)
                .sum();
            world.set_counter(side, self.health, health);
        }
    }

    fn clear_away(&mut self, world: &mut World, index: usize) {
        self.bodies[index] = None;
        self.sites[index].cells.iter().for_each(|cell| world.set_terrain(*cell, Terrain::Floor));
    }

    fn fall(&mut self, world: &mut World, index: usize, killer: Option<PlayerId>) {
        let site = &self.sites[index];
        let body = self.bodies[index].map(|body| world.body(body));
        // Creeps win a structure for their team too.
        let takers = killer
            .map(|killer| world.player(killer).side)
            .or_else(|| world.body(body?.last_attacker?).side.team())
            .filter(|side| *side != site.side);
        world.announce(Event {
            player: killer,
            side: Some(site.side),
            at: Some(site.at),
            ..Event::new(DESTROYED).about(Subject::Marker(site.marker))
        });
        killer.into_iter().for_each(|killer| world.award_objective(killer, self.settings.score, 0));
        if let Some(side) = takers {
            if killer.is_none() {
                world.grant_objective_xp(side);
            }
            world.award_team(side, self.settings.team_points);
            world.for_each_member(side, |world, player| world.pay(player, self.settings.gold, Some(site.at)));
        }
        self.clear_away(world, index);
    }

    /// All of a tick's falls count together, so two Cores can go at once.
    fn put_out_the_coreless(&mut self, world: &mut World) {
        let sides = || (0..world.arena.teams() as u16).map(SideId);
        let cores =
            |side| self.sites.iter().zip(&self.bodies).filter(move |(site, _)| site.is_a_core && site.side == side);
        let beaten: Vec<SideId> = sides()
            .filter(|side| {
                !world.side(*side).eliminated
                    && cores(*side).next().is_some()
                    && cores(*side).all(|(_, body)| body.is_none())
            })
            .collect();
        for &side in &beaten {
            world.eliminate(side);
            world.announce(Event { side: Some(side), ..Event::new(TEAM_OUT) });
            for index in 0..self.sites.len() {
                if self.sites[index].side == side {
                    self.clear_away(world, index);
                }
            }
        }
        let left: Vec<SideId> =
            world.sides().filter(|(_, side)| !beaten.is_empty() && !side.eliminated).map(|(id, _)| id).collect();
        if let [last] = left[..] {
            world.set_counter(last, self.last_core, 1);
        }
    }
}

impl Mechanic for Structures {
    fn prepare(&mut self, world: &mut World) {
        for site in self.sites.iter() {
            let body = world.spawn_structure(site.species, site.side, site.at);
            if let Some(id) = body {
                site.cells.iter().for_each(|cell| world.set_terrain(*cell, Terrain::Low));
                let range =
                    world.body(id).threat_range(&world.arena.library).filter(|_| !self.settings.can_be_outranged);
                (world.body_mut(id).hurt_within, world.body_mut(id).bounty) = (range.unwrap_or(f32::MAX), Some(0));
            }
            self.bodies.push(body);
        }
        self.take_stock(world);
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        self.shaken |= world.arena.has_devices && [SWITCHED_ON, SWITCHED_OFF].contains(&event.kind);
        let Some(body) = event.body.filter(|body| {
            world.body(*body).is_fixed() && [Event::HIT, Event::HEAL, Event::SLAIN].contains(&event.kind)
        }) else {
            return;
        };
        let Some(index) = self.bodies.iter().position(|known| *known == Some(body)) else { return };
        let site = &self.sites[index];
        self.shaken = true;
        if event.kind == Event::SLAIN {
            self.fall(world, index, event.player);
        } else if event.kind == Event::HIT && world.tick() >= self.quiet_until[site.side.index()] {
            self.quiet_until[site.side.index()] = world.tick() + NAGGING;
            world.announce(Event {
                side: Some(site.side),
                audience: Audience::Side,
                ..Event::new(UNDER_ATTACK).about(Subject::Marker(site.marker))
            });
        }
    }

    fn tick(&mut self, world: &mut World) {
        // A trigger can clear monsters away with no event.
        for index in 0..if world.arena.has_triggers { self.bodies.len() } else { 0 } {
            if self.bodies[index].is_some_and(|body| world.alive(body).is_none()) {
                self.clear_away(world, index);
                self.shaken = true;
            }
        }
        if std::mem::take(&mut self.shaken) {
            self.put_out_the_coreless(world);
            self.take_stock(world);
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let me = world.body_of(bot);
        // A Core comes before anything else, and then the nearest.
        let rank = |site: &Site| (!site.is_a_core, site.at.distance_squared(me.at).to_bits());
        let (mut to_defend, mut to_attack) = (None::<(&Site, &Body)>, None::<(&Site, &Body)>);
        for &(index, id) in &self.exposed {
            let (site, Some(body)) = (&self.sites[index], world.alive(id)) else { continue };
            let needs_help = || {
                body.last_hurt > 0
                    && world.tick() <= body.last_hurt + ALARM
                    && (!site.is_a_tower
                        || body.at.distance(me.at) <= WORTH_DEFENDING && world.enemy_near(body, body.stats.sight))
            };
            let best = match site.side == me.side {
                false => &mut to_attack,
                true if needs_help() => &mut to_defend,
                true => continue,
            };
            if best.is_none_or(|(best, _)| rank(site) < rank(best)) {
                *best = Some((site, body));
            }
        }
        if let Some((_, body)) = to_defend {
            return Some(Goal::hold("Defending", body.at, 4.0).at_priority(Goal::DUTY));
        }
        let (site, body) = to_attack?;
        let finishing = site.is_a_core && body.at.distance(me.at) <= WORTH_DEFENDING;
        Some(Goal::attack("Attacking a structure", body).at_priority(if finishing {
            Goal::DUTY + 1
        } else {
            Goal::IDLE - 1
        }))
    }

    fn draw(&self, world: &World, view: &mut View) {
        let me = view.own.as_ref().map(|own| world.body_of(own.player)).filter(|me| me.alive);
        for (site, body) in self.standing(world) {
            if let Some(seen) = view.bodies.iter_mut().find(|seen| seen.id == body.id) {
                (seen.look, seen.name) = (Some(site.look.clone()), world.arena.markers[site.marker].name.clone());
            }
            let Some((me, radius)) = me.zip(body.threat_range(&world.arena.library)) else { continue };
            let (outside, ours) = (body.at.distance(me.at) - radius - me.radius(), site.side == me.side);
            if outside > RANGE_SHOWS {
                continue;
            }
            let heat = match outside {
                _ if ours => 0.1,
                ..=0.0 => 1.0,
                _ => 0.5 * (1.0 - outside / RANGE_SHOWS),
            };
            view.shapes.push(ShapeView::new(
                body.at,
                if ours { self.settings.own_range } else { self.settings.enemy_range },
                Figure::Range { radius, heat },
            ));
            if let Some(own) = view.own.as_mut().filter(|_| body.target == Some(me.id)) {
                own.alarm = true;
                view.shapes.push(ShapeView {
                    on: Some(me.id),
                    ..ShapeView::new(me.at, self.settings.enemy_range, Figure::Beam { to: body.at })
                });
            }
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
