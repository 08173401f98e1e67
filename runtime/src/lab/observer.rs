//! Takes the Lab's notes on one match.

use super::deciders::HoldWatch;
use super::drama::DramaWatch;
use super::tally::Best;
use super::{About, HeatKind, Tally};
use crate::sim::{Phase, PlayerId, SideId, World};
use crate::{Event, Match, Subject, TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How often players' places are noted, and how often the scores are.
const TRAFFIC_EVERY: Ticks = TICKS_PER_SECOND / 2;
pub(super) const MOMENT: Ticks = 10 * TICKS_PER_SECOND;
/// Someone killed this soon after coming back was killed at their spawn.
const FRESH: Ticks = 5 * TICKS_PER_SECOND;

/// Who holds a place is not noted after this, however long the match.
const LONGEST_OPENING: Ticks = 600 * TICKS_PER_SECOND;

pub struct Observer {
    about: Arc<About>,
    tally: Tally,
    /// Ticks of live play.
    clock: Ticks,
    first_fight: Option<Ticks>,
    /// By objective.
    takers: Vec<Option<SideId>>,
    /// By player: when they last spawned, and what last hit them.
    lives: Vec<(Ticks, Option<usize>)>,
    /// By side: where it started, and the farthest that it has been behind.
    starts: Vec<usize>,
    behind: Vec<i64>,
    /// By action, and within that by team.
    usage: Vec<[f64; 4]>,
    drama: DramaWatch,
    holds: HoldWatch,
}

impl Observer {
    pub fn about(&self) -> &About {
        &self.about
    }

    pub fn new(about: Arc<About>) -> Observer {
        let bins = || vec![0; about.heat.ground.len()];
        let tally = Tally {
            matches: 1,
            devices: vec![[0; 2]; about.devices.len()],
            deaths: bins(),
            kills: bins(),
            traffic: bins(),
            team_heat: about.teams.iter().filter(|_| about.teams.len() > 1).map(|_| [bins(), bins(), bins()]).collect(),
            ..Tally::default()
        };
        Observer {
            tally,
            clock: 0,
            first_fight: None,
            takers: vec![None; about.objectives.len()],
            lives: Vec::new(),
            starts: Vec::new(),
            behind: Vec::new(),
            usage: Vec::new(),
            drama: DramaWatch::default(),
            holds: HoldWatch::default(),
            about,
        }
    }

    /// Call it after each tick. A finale is another arena's, and is passed over.
    #[inline]
    pub fn watch(&mut self, game: &Match) {
        let world = game.world();
        world.events().iter().for_each(|event| self.note(world, event));
        if world.phase() == Phase::Live {
            if self.clock.is_multiple_of(TRAFFIC_EVERY) {
                self.look_around(world);
            }
            self.clock += 1;
        }
    }

    fn slot(&mut self, world: &World, action: usize, player: PlayerId) -> &mut [f64; 4] {
        let teams = self.about.teams.len().max(1);
        if self.usage.is_empty() {
            self.usage.resize(world.arena.library.actions().len() * teams, [0.0; 4]);
        }
        &mut self.usage[action * teams + world.player(player).side.index() % teams]
    }

    #[inline]
    fn note(&mut self, world: &World, event: &Event) {
        match (event.player, event.about) {
            (Some(player), Some(Subject::Action(action))) => {
                let (column, amount) = match event.kind {
                    Event::HIT => (1, event.amount),
                    Event::HEAL => (2, event.amount),
                    Event::BLAST | Event::CHANNELLED | Event::RANK_UP | Event::UNLOCKED => return,
                    _ => (0, 1.0),
                };
                self.slot(world, action.index(), player)[column] += f64::from(amount);
                if column == 1 {
                    self.drama.note_a_blow(player, world.tick());
                }
                if let Some(victim) = event.other.filter(|_| column == 1) {
                    self.first_fight.get_or_insert(self.clock);
                    self.life(victim).1 = Some(action.index());
                } else if column == 1 && self.about.teams.len() == 1 {
                    self.first_fight.get_or_insert(self.clock);
                }
            }
            (None, Some(Subject::Action(_))) => {}
            (_, Some(Subject::Marker(marker))) => {
                self.note_a_use(marker, event);
                self.note_something_rare(world, event)
            }
            _ => self.note_something_rare(world, event),
        }
    }

    /// A marker's place among those whose use is counted.
    fn device_of(&self, marker: usize) -> Option<usize> {
        self.about.devices.binary_search_by_key(&marker, |device| device.marker).ok()
    }

    fn note_a_use(&mut self, marker: usize, event: &Event) {
        let Some(place) = self.device_of(marker) else { return };
        if self.about.devices[place].used_by.iter().any(|kind| kind == event.kind) {
            self.tally.devices[place] = [self.tally.devices[place][0] + 1, 1];
        }
    }

    fn life(&mut self, player: PlayerId) -> &mut (Ticks, Option<usize>) {
        if self.lives.len() <= player.index() {
            self.lives.resize(player.index() + 1, (0, None));
        }
        &mut self.lives[player.index()]
    }

    /// Adds one to a heat map, for everyone and for a player's team.
    fn add_heat(&mut self, kind: HeatKind, at: Vec2, side: Option<SideId>) {
        let (tally, bin) = (&mut self.tally, self.about.heat.index(at));
        let (place, all) = match kind {
            HeatKind::Deaths => (0, &mut tally.deaths),
            HeatKind::Kills => (1, &mut tally.kills),
            _ => (2, &mut tally.traffic),
        };
        let own = side.and_then(|side| tally.team_heat.get_mut(side.index())).map(|maps| &mut maps[place]);
        own.into_iter().chain([all]).filter_map(|bins| bins.get_mut(bin)).for_each(|count| *count += 1);
    }

    fn note_something_rare(&mut self, world: &World, event: &Event) {
        let (side, Some(at)) = (|player: PlayerId| world.player(player).side, event.at) else { return };
        match (event.kind, event.player, event.other) {
            (Event::SPAWN, Some(player), _) => *self.life(player) = (self.clock, None),
            (Event::DEATH, victim, _) => self.add_heat(HeatKind::Deaths, at, victim.map(side)),
            (Event::SLAIN, Some(killer), _) if self.about.teams.len() == 1 => {
                self.add_heat(HeatKind::Kills, world.body_of(killer).at, None)
            }
            (Event::KILL, Some(killer), Some(victim)) => {
                self.add_heat(HeatKind::Deaths, at, Some(side(victim)));
                self.add_heat(HeatKind::Kills, world.body_of(killer).at, Some(side(killer)));
                let (born, blow) = *self.life(victim);
                blow.into_iter().for_each(|action| self.slot(world, action, killer)[3] += 1.0);
                let is_fresh = self.clock <= born + FRESH;
                self.tally.spawn_kills =
                    [self.tally.spawn_kills[0] + 1, self.tally.spawn_kills[1] + u64::from(is_fresh)];
                if is_fresh {
                    self.holds.note_a_spawn_kill(self.clock, side(killer).index());
                }
            }
            _ => self.note_a_taking(world, event, at),
        }
    }

    fn note_a_taking(&mut self, world: &World, event: &Event, at: Vec2) {
        // Devices that are no objective announce the same things as those that are.
        let device = match event.about {
            Some(Subject::Marker(marker)) => self.device_of(marker).map(|_| &world.arena.markers[marker]),
            _ => None,
        };
        let taken = self
            .about
            .objectives
            .iter()
            .enumerate()
            .filter(|(_, objective)| objective.taken_by.iter().any(|kind| kind == event.kind))
            .filter(|(_, objective)| device.is_none_or(|device| objective.at.contains(&device.at.vec2())));
        let Some((index, objective)) = taken
            .min_by_key(|(_, objective)| objective.at.iter().map(|place| place.distance_squared(at).to_bits()).min())
        else {
            return;
        };
        // What is a team's own is announced with its owner. With only two, the taker is then the other.
        let by_side = if objective.owned {
            event.side.filter(|_| self.about.teams.len() == 2).map(|owner| SideId(1 - owner.0))
        } else {
            event.side
        };
        self.takers[index] = self.takers[index].or(event.player.map(|player| world.player(player).side)).or(by_side);
    }

    fn look_around(&mut self, world: &World) {
        self.drama.look(world, self.clock);
        for body in world.bodies.iter().filter(|body| body.alive) {
            if body.player.is_some() {
                self.add_heat(HeatKind::Traffic, body.at, Some(body.side));
                if self.about.teams.len() == 2 && self.clock <= LONGEST_OPENING {
                    self.holds.note_a_player(self.clock, body.at, body.side.index());
                }
            }
            if body.stuck_timer.is_some_and(|stuck_timer| stuck_timer.is_stuck()) {
                let heat = &self.about.heat;
                self.tally.stuck.resize(heat.ground.len(), 0);
                self.tally.stuck.get_mut(heat.index(body.at)).into_iter().for_each(|count| *count += 1);
            }
        }
        // Not before anyone can move, since a mechanic may first put players elsewhere.
        if self.starts.is_empty()
            && !self.about.starts.is_empty()
            && world.present().any(|(id, _)| world.body_of(id).pace > 0.0)
        {
            let nearest = |at: Vec2| {
                (0..self.about.starts.len())
                    .min_by_key(|start| self.about.starts[*start].1.distance_squared(at).to_bits())
            };
            self.starts = world
                .sides()
                .map(|(side, _)| {
                    world.standing(side).next().and_then(|(_, body)| nearest(body.at)).unwrap_or(usize::MAX)
                })
                .collect();
        }
        if self.clock.is_multiple_of(MOMENT) {
            self.note_the_scores(world);
        }
    }

    fn note_the_scores(&mut self, world: &World) {
        let counts: Vec<i64> = world.sides().map(|(_, side)| world.headline(side)).collect();
        let best = counts.iter().copied().max().unwrap_or(0);
        self.behind.resize(counts.len(), 0);
        self.behind.iter_mut().zip(&counts).for_each(|(behind, count)| *behind = (best - count).max(*behind));
        let gold = |side: usize| {
            world
                .roster()
                .filter(|(_, player)| player.side.index() == side)
                .map(|(_, player)| player.gold_earned as i64)
                .sum()
        };
        let row = |side: usize| {
            let lead = counts[side]
                - counts
                    .iter()
                    .enumerate()
                    .filter(|(other, _)| *other != side)
                    .map(|(_, count)| *count)
                    .max()
                    .unwrap_or(0);
            [1, counts[side], gold(side), lead, lead.saturating_mul(lead)]
        };
        // Where there are no teams, it follows whoever leads.
        let leader = counts.iter().position(|count| *count == best).filter(|_| self.about.teams.is_empty());
        self.tally.timeline.push((0..self.about.teams.len()).chain(leader).map(row).collect());
    }

    /// Call it once the match is over.
    pub fn finish(self, game: &Match) -> Tally {
        let (world, Some(result), teams) = (game.world(), game.result(), self.about.teams.len()) else {
            return Tally::default();
        };
        let (winner, whole_seconds) = (game.outcome().and_then(|outcome| outcome.winner), |ticks: Ticks| {
            (i64::from(ticks / TICKS_PER_SECOND), 1)
        });
        let best =
            |figure: Option<i64>| Best(figure.map(|figure| (figure, result.seed, result.ticks, result.winner.clone())));
        let duel = winner.filter(|_| teams == 2);
        let mut tally = Tally {
            ticks: result.ticks.into(),
            body_ticks: game.body_ticks,
            lengths: [whole_seconds(result.ticks)].into(),
            first_fights: self.first_fight.map(whole_seconds).into_iter().collect(),
            wins: world.sides().map(|(id, _)| u64::from(winner == Some(id))).collect(),
            names: world.sides().map(|(_, side)| side.name.clone()).collect(),
            ended_by: [(result.ended_by, 1)].into(),
            matches_with: result.events.keys().map(|kind| (kind.clone(), 1)).collect(),
            events: result.events.clone(),
            walking: world.bodies.walking(),
            triggers: game
                .trigger_counts()
                .filter_map(|count| {
                    count.fired.map(|fired| (count.name, [fired.into(), fired.min(1).into(), count.stopped.into()]))
                })
                .collect(),
            counts: world
                .arena
                .counters
                .iter()
                .map(|name| {
                    (
                        name.to_string(),
                        [(result.sides.iter().map(|side| side.counters[*name]).max().unwrap_or(0), 1)].into(),
                    )
                })
                .collect(),
            lost_at: world
                .sides()
                .map(|(_, side)| (world.headline(side), 1))
                .max()
                .filter(|_| winner.is_none())
                .into_iter()
                .collect(),
            firsts: self
                .takers
                .iter()
                .map(|taker| (0..teams).map(|team| u64::from(taker.map(SideId::index) == Some(team))).collect())
                .collect(),
            starts: vec![[0; 2]; self.about.starts.len()],
            drama: self.drama.finish(winner, self.clock),
            holds: duel.map(|winner| self.holds.finish(&self.about, winner.index(), self.clock)).unwrap_or_default(),
            kits: duel.map(|winner| kits(world, winner)).unwrap_or_default(),
            quickest: best(winner.map(|_| result.ticks.into())),
            longest: best(Some(-i64::from(result.ticks))),
            comeback: best(
                winner
                    .and_then(|side| self.behind.get(side.index()))
                    .filter(|behind| **behind > 0)
                    .map(|behind| -behind),
            ),
            ..self.tally
        };
        for (side, start) in self.starts.iter().enumerate().filter(|_| winner.is_some()) {
            tally
                .starts
                .get_mut(*start)
                .into_iter()
                .for_each(|[starts, wins]| (*starts, *wins) = (*starts + 1, *wins + tally.wins[side]));
        }
        for (action, by_team) in world
            .arena
            .library
            .actions()
            .iter()
            .zip(self.usage.chunks(teams.max(1)))
            .filter(|(_, by_team)| by_team.iter().any(|row| *row != [0.0; 4]))
        {
            let sums = tally
                .usage
                .entry(if action.name.is_empty() { "Fists".to_owned() } else { action.name.clone() })
                .or_insert_with(|| vec![[0; 4]; by_team.len()]);
            sums.iter_mut().flatten().zip(by_team.iter().flatten()).for_each(|(sum, more)| *sum += more.round() as u64);
        }
        tally
    }
}

/// Each class that one of two teams ends a match with more of, and whether that team won.
fn kits(world: &World, winner: SideId) -> BTreeMap<String, [u64; 2]> {
    let mut more = vec![0; world.arena.classes.len()];
    for (_, player) in world.present() {
        let class = player.class.filter(|class| world.arena.classes[*class].loadout.kit == player.kit);
        class.into_iter().for_each(|class| more[class] += if player.side == winner { 1 } else { -1 });
    }
    let uneven = world.arena.classes.iter().zip(more).filter(|(_, more)| *more != 0 && world.arena.classes.len() > 1);
    uneven.map(|(class, more)| (class.name.clone(), [1, u64::from(more > 0)])).collect()
}
