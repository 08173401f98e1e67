//! Movers: following a path, checkpoints, and the time that they have.

use super::areas::Areas;
use super::site::Site;
use super::wires::Wiring;
use crate::sim::{CounterId, Outcome, PlayerId, SideId, World};
use crate::view::{Badge, Figure, ShapeView};
use crate::{Compiler, EndedBy, Event, TICKS_PER_SECOND, Ticks, View, ticks};
use arena_content::Vec2;
use arena_content::grid::Walk;
use arena_content::mechanics::devices::cues::{
    CHECKPOINT, CONTESTED, MOVER_ARRIVED, MOVER_STARTED, MOVER_STOPPED, OVERTIME, PROGRESS,
};
use arena_content::mechanics::devices::{self, AtTheEnd, ESCORT, MOVER, Moves};
use serde::Serialize;
use std::sync::Arc;

/// Overtime lasts until its escorts have been away this long.
const GRACE: Ticks = TICKS_PER_SECOND;

#[derive(Clone, Serialize)]
pub(super) struct Mover {
    #[serde(skip)]
    pub site: Arc<Site<devices::Mover>>,
    #[serde(skip)]
    walk: Arc<Walk>,
    length: f32,
    /// In cells a tick, and in cells.
    speed: f32,
    pub range: f32,
    operators: Vec<usize>,
    /// The place of the area that it carries.
    carries: Option<usize>,
    pub at: Vec2,
    /// How many cells along its path it is.
    along: f32,
    is_turned_back: bool,
    checkpoints: u32,
    /// By the round's clock: when it was last driven or escorted, and when its time runs out.
    attended_at: Option<Ticks>,
    deadline: Option<Ticks>,
    is_moving: bool,
    is_contested: bool,
    pub has_arrived: bool,
}

#[derive(Clone, Serialize)]
pub(super) struct Movers {
    pub all: Vec<Mover>,
    feat: Option<CounterId>,
    /// When the round would end if no mover had a time limit, and when they have had it end.
    last_moment: Option<Ticks>,
    deadline: Option<Ticks>,
    is_in_overtime: bool,
    is_out_of_time: bool,
}

impl Mover {
    /// The point that is some cells farther along its path.
    pub fn ahead(&self, cells: f32) -> Vec2 {
        self.walk.at(self.along + if self.is_turned_back { -cells } else { cells })
    }

    fn stretch(&self) -> f32 {
        self.length / (self.site.settings.checkpoints + 1) as f32
    }

    /// The nearest player who could escort it, and whether anyone is there to stop them.
    fn escort(&self, world: &World) -> (Option<PlayerId>, bool) {
        let near = world.present().filter(|(id, _)| world.is_near(world.body_of(*id), self.at, self.range));
        let escorts = near.clone().filter(|(_, player)| self.site.is_for(world, player.side)).map(|(id, _)| id);
        let escort = world.nearest_of(escorts, self.at);
        (escort, escort.is_some_and(|escort| { near }.any(|(_, other)| other.side != world.player(escort).side)))
    }

    /// Gives the side that has just brought it to the end.
    fn tick(&mut self, world: &mut World) -> Option<SideId> {
        let site = self.site.clone();
        let settings = &site.settings;
        let is_live = world.is_on(site.marker) && !self.has_arrived;
        let (escort, is_contested) =
            if is_live && settings.moves == Moves::Escorted { self.escort(world) } else { (None, false) };
        let is_attended = is_live
            && match settings.moves {
                Moves::Escorted => escort.is_some(),
                Moves::Wired => {
                    world.is_operated(site.marker) || self.operators.iter().any(|marker| world.is_held(*marker))
                }
                _ => true,
            };
        let was_moving = std::mem::replace(&mut self.is_moving, is_attended && !is_contested);
        self.is_contested = is_contested;
        self.attended_at = if is_attended { Some(world.clock()) } else { self.attended_at };
        escort.into_iter().for_each(|escort| world.end_spawn_protection(escort));
        if self.is_moving && !was_moving {
            site.announce(world, Event { player: escort, ..Event::new(MOVER_STARTED) });
        }
        if self.is_moving {
            return self.advance(world, &site, escort);
        }
        let left_for = self.attended_at.map_or(0, |since| world.clock() - since);
        if is_live
            && !is_attended
            && settings.rolls_back_after.is_some_and(|after| left_for >= ticks(after))
            && !self.is_turned_back
        {
            let back = self.along - self.speed * settings.rollback_speed.fraction();
            self.move_to(back.max(self.checkpoints as f32 * self.stretch()).min(self.along));
        }
        None
    }

    fn move_to(&mut self, along: f32) {
        (self.along, self.at) = (along, self.walk.at(along));
    }

    fn advance(&mut self, world: &mut World, site: &Site<devices::Mover>, escort: Option<PlayerId>) -> Option<SideId> {
        let settings = &site.settings;
        if self.is_turned_back {
            self.move_to((self.along - self.speed).max(0.0));
            self.is_turned_back = self.along > 0.0;
            return None;
        }
        self.move_to((self.along + self.speed).min(self.length));
        let side = escort.map(|escort| world.player(escort).side).or(site.side(world));
        let is_at_the_end = self.along >= self.length;
        let is_at_a_checkpoint =
            self.checkpoints < settings.checkpoints && self.along >= (self.checkpoints + 1) as f32 * self.stretch();
        if !is_at_a_checkpoint && !is_at_the_end {
            return None;
        }
        let paid = escort.or_else(|| world.present().find(|(_, player)| Some(player.side) == side).map(|(id, _)| id));
        if let Some(player) = paid {
            world.award_side(player, settings.checkpoint_points as i32);
        }
        escort.into_iter().for_each(|escort| world.award_objective(escort, 0, 0));
        let reached = |kind| Event { side, at: Some(self.at), ..Event::new(kind) };
        if is_at_a_checkpoint {
            site.announce(world, reached(CHECKPOINT).counting((self.checkpoints + 1) as f32));
            self.checkpoints += 1;
            self.deadline = self.deadline.map(|deadline| deadline.max(world.clock()) + ticks(settings.checkpoint_time));
            return None;
        }
        // One that goes round and round for nobody is scenery, and no news.
        if side.is_some() || settings.at_the_end == AtTheEnd::Stops {
            site.announce(world, reached(MOVER_ARRIVED));
        }
        self.deadline = None;
        match settings.at_the_end {
            AtTheEnd::TurnsBack => (self.is_turned_back, self.checkpoints) = (true, 0),
            AtTheEnd::StartsAgain => (self.along, self.at, self.checkpoints) = (0.0, site.at, 0),
            _ => self.has_arrived = true,
        }
        if self.has_arrived {
            world.set_held(site.marker, true)
        } else {
            world.fire(site.marker)
        }
        side
    }

    fn draw(&self, world: &World, view: &mut View) {
        let (site, settings, colour) = (&self.site, &self.site.settings, self.site.colour(world));
        let legs = self.walk.corners.windows(2);
        view.shapes.extend(legs.map(|leg| ShapeView::new(leg[0], super::site::OFF, Figure::Beam { to: leg[1] })));
        for stop in 1..=settings.checkpoints + 1 {
            let (at, radius) =
                (self.walk.at(stop as f32 * self.stretch()), if stop > settings.checkpoints { 1.0 } else { 0.5 });
            let mark = if stop <= self.checkpoints || self.has_arrived {
                Figure::Ring { radius }
            } else {
                Figure::Outline { radius }
            };
            view.shapes.push(ShapeView::new(at, colour, mark));
        }
        let body = [Figure::Ring { radius: 0.8 }, Figure::Pin { name: site.look.icon.clone() }];
        view.shapes.extend(body.map(|figure| ShapeView::of_an_objective(self.at, colour, figure)));
        view.shapes.push(site.emblem(self.at, site.look.colour));
        if settings.moves == Moves::Escorted && world.is_on(site.marker) {
            let heat = if self.is_moving { 0.8 } else { 0.3 };
            view.shapes.push(ShapeView::new(self.at, colour, Figure::Range { radius: self.range, heat }));
            let (wording, done) = (&world.arena.wording, (self.along / self.length * 100.0) as u32);
            let text = match self.is_contested {
                true => wording.label(CONTESTED),
                false => wording.say(PROGRESS, &[("name", &site.name(world)), ("count", &done)]),
            };
            view.badges.push(Badge { urgent: self.is_contested, ..Badge::new(&site.look.icon, colour, text) });
        }
    }
}

impl Movers {
    pub fn compile(compiler: &Compiler, areas: &Areas, wires: &Wiring) -> Movers {
        let (plan, scale) = (compiler.plan, compiler.scale);
        let all = devices::of_type(plan, MOVER).map(|(marker, placed)| {
            let (site, walk) =
                (Site::new(compiler, marker, |mover: &devices::Mover| mover.look.clone()), devices::walk(plan, placed));
            Mover {
                length: walk.length().max(f32::EPSILON),
                walk: Arc::new(walk),
                speed: scale.cells_a_tick(site.settings.speed),
                range: scale.cells(site.settings.escort_range),
                operators: devices::operators(wires, marker),
                carries: site.settings.carries.and_then(|area| areas.place_of(plan.index_of(area)?)),
                at: site.at,
                along: 0.0,
                is_turned_back: false,
                checkpoints: 0,
                attended_at: None,
                deadline: site.settings.time_limit.map(ticks),
                is_moving: false,
                is_contested: false,
                has_arrived: false,
                site,
            }
        });
        let (all, feat) = (all.collect(), CounterId::named(plan, ESCORT));
        Movers { all, feat, last_moment: None, deadline: None, is_in_overtime: false, is_out_of_time: false }
    }

    pub fn start(&mut self, world: &mut World) {
        self.last_moment = world.time_left();
        self.keep_time(world);
    }

    #[inline]
    pub fn tick(&mut self, world: &mut World, areas: &mut Areas) {
        for mover in &mut self.all {
            if let Some((side, feat)) = mover.tick(world).zip(self.feat) {
                world.set_counter(side, feat, 1);
            }
            mover.carries.into_iter().for_each(|area| areas.all[area].carried = mover.at - mover.site.at);
        }
        if self.deadline.is_some() && !self.is_out_of_time {
            self.keep_time(world);
        }
    }

    /// The round ends when the first of them runs out of time.
    fn keep_time(&mut self, world: &mut World) {
        let timed = self.all.iter().filter_map(|mover| Some((mover, mover.deadline?)));
        let with_overtime = |(mover, deadline): &(&Mover, Ticks)| {
            let attended_at = mover.attended_at.filter(|_| mover.site.settings.moves == Moves::Escorted);
            attended_at.map_or(0, |at| at + GRACE).max(*deadline).min(self.last_moment.unwrap_or(Ticks::MAX))
        };
        let Some((mover, deadline)) = timed.min_by_key(with_overtime) else {
            return self.deadline.take().into_iter().for_each(|_| world.lift_deadline());
        };
        let (end, now) = (with_overtime(&(mover, deadline)), world.clock() + 1);
        if self.deadline.replace(end) != Some(end) {
            world.set_deadline(end);
        }
        let was_in_overtime = std::mem::replace(&mut self.is_in_overtime, now >= deadline && now < end);
        if self.is_in_overtime && !was_in_overtime {
            mover.site.announce(world, Event::new(OVERTIME));
        }
        self.is_out_of_time = now >= end;
        if self.is_out_of_time {
            mover.site.announce(world, Event { at: Some(mover.at), ..Event::new(MOVER_STOPPED) });
            let defenders: Vec<SideId> =
                world.sides().map(|(id, _)| id).filter(|side| !mover.site.is_for(world, *side)).collect();
            self.feat.into_iter().for_each(|feat| defenders.iter().for_each(|side| world.set_counter(*side, feat, 1)));
        }
    }

    /// Holding out is a win by the clock.
    pub fn judge(&self, decided: Option<Outcome>) -> Option<Outcome> {
        let has_just_run_out = self.is_out_of_time && self.feat.is_some();
        decided.map(|outcome| if has_just_run_out { Outcome { ended_by: EndedBy::Time, ..outcome } } else { outcome })
    }

    pub fn draw(&self, world: &World, view: &mut View) {
        self.all.iter().for_each(|mover| mover.draw(world, view));
    }
}
