//! The falling floor, from the blackout to the crown.

mod announcer;
mod collapse;
mod staging;

use crate::base::math;
use crate::sim::{BodyId, CounterId, Outcome, Pickup, PlayerId, SideId, World};
use crate::view::Graphic;
use crate::{Compiler, Event, Goal, ItemId, Mechanic, MonsterId, StateHasher, Subject, Ticks, View, ticks};
use announcer::Announcer;
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain};
use arena_content::mechanics::floor::{
    self, BLACKOUT, CROWNED, DROP, FEAT, FIGHT, KILL, LAST_STANDING, NAME, NOBODY, SHATTERED, WARNING,
};
use arena_content::mechanics::floor::{FloorSettings, Part};
use arena_content::records::Monster;
use arena_content::units::{Metres, Seconds, Speed};
use collapse::Collapse;
use serde::Serialize;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;
use tap::Tap;

/// In cells.
const CASE_RADIUS: f32 = 0.55;

/// Each time is by the match clock.
#[derive(Clone, Copy, PartialEq, Serialize)]
enum FloorPhase {
    Blackout,
    Falling,
    Fighting,
    LastStanding { survivor: PlayerId, until: Ticks },
    Over { winner: Option<PlayerId>, until: Ticks },
}

#[derive(Clone, Serialize)]
pub(super) struct FallingFloor {
    #[serde(skip)]
    settings: Arc<FloorSettings>,
    feat: CounterId,
    #[serde(skip)]
    weapons: Arc<[ItemId]>,
    middle: Vec2,
    #[serde(skip)]
    crown: Graphic,
    glass: MonsterId,
    phase: FloorPhase,
    collapse: Collapse,
    #[serde(skip)]
    announcer: Announcer,
    /// By player, the way that the head looks on their screen.
    gazes: Vec<Vec2>,
    /// The glass case as something to hit, while it is whole and has floor under it.
    case: Option<BodyId>,
    shattered: bool,
    /// Who has died, and when.
    dead: Vec<(PlayerId, Ticks)>,
}

impl FallingFloor {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, settings, platform) =
            (compiler.plan, compiler.plan.settings.mechanic::<FloorSettings>(NAME), floor::platform(compiler.plan));
        let mut case = Monster::default().tap_mut(|monster| {
            monster.health = settings.crown.case_health.into();
            monster.speed = Speed(0.0);
            monster.radius = Metres(f64::from(CASE_RADIUS) * plan.map.cell_size.0);
        });
        case.attack.effects.clear();
        Box::new(FallingFloor {
            feat: CounterId::named(plan, FEAT).unwrap_or(CounterId::POINTS),
            weapons: settings.weapons.iter().filter_map(|item| compiler.item(*item)).collect(),
            middle: platform.middle(plan.map.cell_size).centre(),
            crown: compiler.graphic(&settings.crown.look),
            glass: compiler.prop(case),
            phase: FloorPhase::Blackout,
            collapse: Collapse::new(&platform, plan.map.cell_size, &settings),
            announcer: Announcer::new(ticks(settings.announcer.shows)),
            gazes: Vec::new(),
            case: None,
            shattered: false,
            dead: Vec::new(),
            settings: Arc::new(settings),
        })
    }

    /// When everyone appears, when they land, and when they can first be hurt.
    fn drop_times(&self) -> [Ticks; 3] {
        let (appear, fall) =
            (ticks(self.settings.blackout), (2.0 * self.settings.drop_height.0 / self.settings.gravity).sqrt());
        [appear, appear + ticks(Seconds(fall)), appear + ticks(self.settings.protection)]
    }

    /// `count` directions, evenly spread from a random one, and each turned by up to `jitter` of the gap.
    fn spokes(world: &mut World, count: usize, jitter: f32) -> Vec<Vec2> {
        let first = world.rng.unit();
        (0..count)
            .map(|index| {
                math::turn(
                    ((first + (index as f32 + world.rng.signed() * jitter) / count as f32).rem_euclid(1.0)) * TAU - PI,
                )
            })
            .collect()
    }

    fn lay_out_weapons(&self, world: &mut World) {
        let (near, far) =
            (world.arena.scale.cells(self.settings.weapons_from), world.arena.scale.cells(self.settings.weapons_to));
        for way in Self::spokes(world, world.roster.headcount() + self.settings.spare_weapons as usize, 0.4) {
            let at = self.middle + way * (near + (far - near) * world.rng.unit());
            if let Some(&item) = world.rng.pick(&self.weapons) {
                world.drop_item(Pickup::new(at, item, 1));
            }
        }
    }

    fn drop_everyone(&mut self, world: &mut World) {
        let players: Vec<PlayerId> = world.present().map(|(id, _)| id).filter(|id| world.body_of(*id).alive).collect();
        for (player, way) in players.iter().zip(Self::spokes(world, players.len(), 0.0)) {
            let at = self.middle + way * world.arena.scale.cells(self.settings.drop_circle);
            world.stand_up(*player, at, 1.0);
            // A very small circle would be inside the glass case.
            let at = if world.grid().terrain(arena_content::grid::Cell::at(at)).is_solid() {
                world.body_of(*player).at
            } else {
                at
            };
            let body = world.body_mut(world.player(*player).body);
            (body.at, body.facing, body.protected_until) = (at, -way, 0);
        }
        self.phase = FloorPhase::Falling;
        self.announcer.announce(world, Event::new(DROP));
    }

    fn set_pace(world: &mut World, pace: f32) {
        for place in 0..world.roster.headcount() {
            world.body_mut(world.player(world.roster.order()[place]).body).pace = pace;
        }
    }

    fn finish(&mut self, world: &mut World, winner: Option<PlayerId>) {
        self.phase = FloorPhase::Over { winner, until: world.clock() + ticks(self.settings.crown.celebration) };
        world.truce_until = Ticks::MAX;
        self.announcer.interrupt(
            world,
            winner.map_or(Event::new(NOBODY), |winner| Event::by(CROWNED, winner).about(Subject::Player(winner))),
        );
        if let Some(winner) = winner {
            world.earn(winner, self.settings.crown_pay);
        }
    }

    fn shatter(&mut self, world: &mut World) {
        self.shattered = true;
        world.set_terrain(Cell::at(self.middle), Terrain::Floor);
        world.announce(Event { at: Some(self.middle), ..Event::new(SHATTERED) });
    }

    fn count_the_living(&mut self, world: &mut World) {
        let mut living = world.present().map(|(id, _)| id).filter(|id| world.body_of(*id).alive);
        let first_two = (living.next(), living.next());
        drop(living);
        match first_two {
            (None, _) => self.finish(world, None),
            // With the core gone from under them, a lone survivor has only a tick to live, unless another piece still stands.
            (Some(survivor), None) if world.grid().is_floor(Cell::at(world.body_of(survivor).at)) => {
                self.phase =
                    FloorPhase::LastStanding { survivor, until: world.clock() + ticks(self.settings.crown.time_limit) };
                self.collapse.halt();
                world.contest.settle(world.timeline.played());
                world.truce_until = 0;
                self.case.iter().for_each(|case| world.body_mut(*case).protected_until = 0);
                self.announcer.announce(world, Event::new(LAST_STANDING));
            }
            _ => {}
        }
    }

    fn can_take_the_crown(&self, world: &World, player: PlayerId) -> bool {
        self.shattered
            && matches!(self.phase, FloorPhase::LastStanding { survivor, .. } if survivor == player)
            && world.within_reach(player, self.middle)
    }
}

impl Mechanic for FallingFloor {
    fn prepare(&mut self, world: &mut World) {
        // The platform has nowhere to hide, and watching it is half the fun.
        world.is_on_show = true;
        self.case = world.spawn_structure(self.glass, SideId::WILD, self.middle);
        self.case.iter().for_each(|case| world.body_mut(*case).protected_until = Ticks::MAX);
        world.set_terrain(Cell::at(self.middle), Terrain::Low);
    }

    fn start(&mut self, world: &mut World) {
        let [.., fight] = self.drop_times();
        world.truce_until = world.tick() + fight;
        self.collapse.start(fight);
        self.lay_out_weapons(world);
        Self::set_pace(world, 0.0);
        world.announce(Event::new(BLACKOUT));
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        self.dead.extend(event.lost_player().map(|player| (player, world.clock())));
        if let Some(killer) =
            event.player.filter(|_| event.kind == Event::KILL && !matches!(self.phase, FloorPhase::Over { .. }))
        {
            world.earn(killer, self.settings.kill_pay);
            self.announcer.announce(
                world,
                Event::by(KILL, killer).about(Subject::Player(killer)).counting(self.settings.kill_pay as f32),
            );
        }
        if event.kind == Event::SLAIN && self.case.take_if(|case| event.body == Some(*case)).is_some() {
            self.shatter(world);
        }
    }

    fn tick(&mut self, world: &mut World) {
        // A trigger can clear it away with no event.
        if self.case.take_if(|case| world.alive(*case).is_none()).is_some() {
            self.shatter(world);
        }
        let (clock, [appear, land, fight]) = (world.clock(), self.drop_times());
        if clock == appear {
            self.drop_everyone(world);
        }
        if clock == land {
            Self::set_pace(world, 1.0);
        }
        if clock == fight && self.phase == FloorPhase::Falling {
            self.phase = FloorPhase::Fighting;
            world.announce(Event::new(FIGHT));
        }
        if matches!(self.phase, FloorPhase::Falling | FloorPhase::Fighting) {
            self.count_the_living(world);
        }
        match self.phase {
            FloorPhase::Fighting => {
                if self.collapse.warns_at(clock) {
                    self.announcer.announce(world, Event { at: Some(self.head(world)), ..Event::new(WARNING) });
                }
                if self.collapse.drop_what_is_due(world) == Some(Part::Core) {
                    self.case.take().into_iter().for_each(|case| world.remove_monster(case));
                }
            }
            FloorPhase::LastStanding { survivor, .. }
                if world.interacting(survivor) && self.can_take_the_crown(world, survivor) =>
            {
                self.finish(world, Some(survivor))
            }
            FloorPhase::LastStanding { survivor, until } if clock >= until || !world.body_of(survivor).alive => {
                self.finish(world, None)
            }
            _ => {}
        }
        self.announcer.tick(clock);
        self.turn_the_head(world);
    }

    /// Only a time limit ends it before the crown does, and nothing cuts the celebration short.
    fn judge(&self, world: &World, decided: Option<Outcome>) -> Option<Outcome> {
        let FloorPhase::Over { winner, until } = self.phase else { return decided.filter(|_| world.is_out_of_time()) };
        (world.clock() > until).then(|| Outcome::by_play(winner.map(|winner| world.player(winner).side)))
    }

    fn end(&mut self, world: &mut World, outcome: Outcome) {
        if let Some(side) = outcome.winner.filter(|_| matches!(self.phase, FloorPhase::Over { .. })) {
            world.set_counter(side, self.feat, 1);
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let me = world.body_of(bot);
        Some(match self.phase {
            _ if me.pace == 0.0 => Goal::keep_still("Falling", me.at),
            FloorPhase::Over { .. } => Goal::keep_still("Celebrating", me.at),
            FloorPhase::LastStanding { .. } => match self.case {
                Some(case) => Goal::attack("Breaking the glass", world.body(case)),
                None => Goal::reach("Taking the crown", self.middle).interacting(),
            }
            .at_priority(Goal::ESCAPE),
            _ if self.shuns(world, me.at) => {
                Goal::reach("Leaving the warned floor", self.collapse.refuge(world, me.at)?)
                    .pressing()
                    .at_priority(Goal::ESCAPE)
            }
            _ => Goal::hold(
                "Keeping to the middle",
                self.collapse.refuge(world, self.middle + (me.at - self.middle).clamp_length_max(2.0))?,
                1.0,
            )
            .at_priority(Goal::IDLE),
        })
    }

    fn shuns(&self, world: &World, place: Vec2) -> bool {
        self.collapse.is_warned(world.clock(), place)
    }

    fn draw(&self, world: &World, view: &mut View) {
        self.stage(world, view);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
