//! Waves: letting them out of the gates, the breaks between, and where a crew's bots make their stand.

use crate::sim::{BodyId, CounterId, Duty, Phase, PlayerId, SideId, World};
use crate::view::{Badge, Block};
use crate::{Compiler, Event, Goal, Mechanic, MonsterId, StateHasher, Ticks, View, seconds, ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::mechanics::buy_spots;
use arena_content::mechanics::devices::cues::{DOOR_CLOSED, DOOR_OPENED};
use arena_content::mechanics::lanes::WaveRow;
use arena_content::mechanics::waves::{
    BACK, BEGUN, CLEARED, GATE, Gate, LEFT, NAME, NEXT_IN, NUMBER, REACHED, SURVIVED, WaveSettings,
};
use serde::Serialize;
use std::sync::Arc;

const CREW: SideId = SideId(0);
/// How many cells from their post bots stray.
const POST_RADIUS: f32 = 3.0;

#[derive(Clone, Copy, Serialize)]
struct WaveGate {
    marker: usize,
    at: Vec2,
    from_wave: u32,
    /// Whether its monsters could get to the crew's spawns.
    joined: bool,
}

#[derive(Clone, Copy, Serialize)]
enum WavePhase {
    /// By the match clock, as all these times are.
    Break {
        until: Ticks,
    },
    /// `out` of its `size` monsters have come.
    Coming {
        out: u32,
        size: u32,
    },
    Fighting {
        until: Ticks,
    },
}

#[derive(Clone, Serialize)]
pub(super) struct Waves {
    #[serde(skip)]
    settings: Arc<WaveSettings>,
    survived: CounterId,
    /// By row.
    #[serde(skip)]
    parties: Arc<[Vec<MonsterId>]>,
    gates: Vec<WaveGate>,
    wave: u32,
    phase: WavePhase,
    living: Vec<BodyId>,
}

impl Waves {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let (plan, settings) = (compiler.plan, compiler.plan.settings.mechanic::<WaveSettings>(NAME));
        let parties =
            settings.rows.iter().map(|row| row.party.map(|party| compiler.party(party)).unwrap_or_default()).collect();
        let gates = plan
            .live(GATE)
            .filter_map(|placed| {
                let (at, from_wave) = (placed.marker.at.vec2(), placed.marker.settings::<Gate>().from_wave);
                Some(WaveGate { marker: plan.index_of(placed.id)?, at, from_wave, joined: true })
            })
            .collect();
        Box::new(Waves {
            phase: WavePhase::Break { until: ticks(settings.pause) },
            settings: Arc::new(settings),
            survived: CounterId::named(plan, SURVIVED).unwrap_or(CounterId::POINTS),
            parties,
            gates,
            wave: 0,
            living: Vec::new(),
        })
    }

    fn party(&self) -> &[MonsterId] {
        WaveRow::in_force(&self.settings.rows, self.wave).map_or(&[], |row| &self.parties[row])
    }

    fn survey(&mut self, world: &World) {
        let walks = world.walks_through_pieces(world.spawns_of(CREW));
        self.gates.iter_mut().for_each(|gate| gate.joined = walks.distance(Cell::at(gate.at)).is_some());
    }

    /// Lets one monster out of each gate in use, starting from any, and gives how many of the wave are now out.
    fn let_out(&mut self, world: &mut World, mut out: u32, size: u32) -> u32 {
        let (first, (_, stronger)) =
            (world.rng.below(self.gates.len() as u32) as usize, self.settings.scale(self.wave, 1));
        for step in 0..self.gates.len() {
            let gate = self.gates[(first + step) % self.gates.len()];
            if out == size || self.living.len() >= self.settings.most_alive as usize {
                break;
            }
            let species = self.party()[(u64::from(out) * self.party().len() as u64 / u64::from(size)) as usize];
            if let Some(id) = self
                .is_in_use(world, &gate)
                .then(|| world.spawn_monster(species, SideId::WILD, gate.at, Duty::Hunt))
                .flatten()
            {
                let monster = world.body_mut(id);
                monster.strengthen(monster.full_health() * stronger, stronger - 1.0);
                self.living.push(id);
                out += 1;
            }
        }
        // With every gate shut off, there is nothing to wait for.
        if self.gates.iter().any(|gate| self.is_in_use(world, gate)) { out } else { size }
    }

    fn is_in_use(&self, world: &World, gate: &WaveGate) -> bool {
        gate.joined && world.is_on(gate.marker) && gate.from_wave <= self.wave.max(1)
    }

    fn survive(&mut self, world: &mut World) {
        world.add_to_counter(CREW, self.survived, 1);
        world.announce(Event::new(CLEARED).counting(self.wave as f32));
        world.for_each_member(CREW, World::bring_back);
        self.phase = WavePhase::Break { until: world.clock() + ticks(self.settings.pause) };
    }
}

impl Mechanic for Waves {
    fn start(&mut self, world: &mut World) {
        self.survey(world);
    }

    fn on_event(&mut self, world: &mut World, event: &Event) {
        if [buy_spots::OPENED, DOOR_OPENED, DOOR_CLOSED].contains(&event.kind) {
            self.survey(world);
        }
        let Some(place) = event
            .body
            .filter(|_| event.kind == Event::SLAIN)
            .and_then(|body| self.living.iter().position(|living| *living == body))
        else {
            return;
        };
        self.living.swap_remove(place);
        if let Some(killer) = event.player {
            world.award(killer, self.settings.kill_score);
            world.count_kill(killer);
        }
    }

    fn tick(&mut self, world: &mut World) {
        // A trigger can clear monsters away with no event.
        self.living.retain(|id| world.alive(*id).is_some());
        let clock = world.clock();
        match self.phase {
            WavePhase::Break { until } if clock >= until => {
                self.wave += 1;
                let size = (self.party().len() as f32 * self.settings.scale(self.wave, world.side(CREW).members).0)
                    .round() as u32;
                self.phase = WavePhase::Coming { out: 0, size };
                world.for_each_member(CREW, World::bring_back);
                world.announce(Event::new(BEGUN).counting(self.wave as f32));
            }
            WavePhase::Coming { out, size } if out == size => {
                self.phase = WavePhase::Fighting { until: clock + ticks(self.settings.longest) }
            }
            WavePhase::Coming { out, size } if clock.is_multiple_of(ticks(self.settings.every)) => {
                self.phase = WavePhase::Coming { out: self.let_out(world, out, size), size }
            }
            WavePhase::Fighting { until }
                if (self.living.is_empty() || clock >= until) && world.standing(CREW).next().is_some() =>
            {
                self.survive(world)
            }
            _ => {}
        }
    }

    /// They stand with the first person who is up, or else at the first spawn.
    fn goal(&self, world: &World, _: PlayerId) -> Option<Goal> {
        let leader = world.standing(CREW).find(|(id, _)| world.player(*id).person.is_some()).map(|(_, body)| body.at);
        Some(Goal::hold("Holding the position", leader.or(world.spawns_of(CREW).next())?, POST_RADIUS))
    }

    fn draw(&self, world: &World, view: &mut View) {
        let wording = &world.arena.wording;
        let (icon, text) = match self.phase {
            WavePhase::Break { until } => {
                ("hourglass", wording.say(NEXT_IN, &[("time", &seconds(until.saturating_sub(world.clock())).clock())]))
            }
            WavePhase::Coming { out, size } => {
                ("ghost", wording.say(LEFT, &[("count", &(self.living.len() as u32 + size - out))]))
            }
            WavePhase::Fighting { .. } => ("ghost", wording.say(LEFT, &[("count", &self.living.len())])),
        };
        let badge = |icon: &str, text| Badge::new(icon, world.colour_of(SideId::WILD), text);
        view.badges.extend(
            (self.wave > 0)
                .then(|| badge("waves", wording.say(NUMBER, &[("count", &self.wave)])))
                .into_iter()
                .chain([badge(icon, text)]),
        );
        if let Some(own) = &mut view.own {
            own.fate.get_or_insert_with(|| wording.label(BACK));
        }
        if matches!(world.phase(), Phase::Over(_)) {
            view.blocks.insert(0, Block { title: wording.say(REACHED, &[("count", &self.wave)]), rows: Vec::new() });
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
