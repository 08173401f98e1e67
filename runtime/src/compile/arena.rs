//! A compiled arena, and how it is made from a plan.

use super::{BotProfile, Class, Compiler, Detours, Graphic, Library, Loadout, Scale, Stats, TacticalMap, WinCondition};
use crate::base::{CounterId, SideId, Ticks, ticks};
use arena_content::checklist::{self, Checklist, Level};
use arena_content::grid::analysis::Analysis;
use arena_content::grid::{Cell, Field, Ground, Obstacles, Terrain};
use arena_content::mechanics::{BARRIER, Barrier, SPAWN};
use arena_content::mechanics::{Circle, WARM_UP_AREA, WarmUpArea, devices};
use arena_content::place;
use arena_content::records::{self, Arena, Marker, RuleSet, Settings, Sides};

use arena_content::{Error, Placed, Plan, Project, Ref, Result, Vec2, Wording};
use std::any::Any;
use std::sync::Arc;

/// Bots roam at least this far from the spawns, in cells.
const LEAST_ROAMING: f32 = 24.0;
/// How many places players can start at, where they are spread over the map.
const SCATTERED_SPAWNS: usize = 256;

// The keys of the phrases that change how a match is run, if any trigger says them.
const CHANGE_TEAM: &str = "change-team";
const SET_CELLS: &str = "set-cells";
const ABOUT_TO_DIE: &str = "about-to-die";

pub struct Compiled {
    pub id: Ref<Arena>,
    pub record: Arena,
    /// The content that it was compiled from, for art and the author's own data.
    pub project: Project,
    pub sides: Sides,
    pub settings: Settings,
    /// The live markers.
    pub markers: Vec<Marker>,
    /// Regions that a teleporter or a launcher joins count as one.
    pub ground: Arc<Ground>,
    /// Whether that ground is its map's, and not a mechanic's own.
    pub on_its_map: bool,
    /// What takes over when the crew is down.
    pub finale: Option<Arc<Compiled>>,
    pub scale: Scale,
    /// The ways to win, as a sentence.
    pub goal: String,
    /// Whether there is match gold.
    pub has_wallet: bool,
    pub library: Library,
    /// What stands on the map and takes no part.
    pub(crate) scenery: Vec<(Vec2, Graphic)>,
    pub wording: Wording,

    /// An empty one where there is none.
    pub(crate) rules: RuleSet,
    pub(crate) counters: Vec<&'static str>,
    pub(crate) win: WinCondition,
    /// Used only with rounds.
    pub(crate) match_win: WinCondition,
    pub(crate) rounds_counter: Option<CounterId>,
    pub(crate) round_time: Option<Ticks>,
    /// What the score bar counts and the number that wins. With no counter, it counts who is left.
    pub(crate) headline: (Option<CounterId>, Option<i64>),
    /// The moments of the match clock at which a way to win falls due.
    pub(crate) deadlines: Vec<Ticks>,
    pub(crate) time_limit: Option<Ticks>,
    /// One for each way round that the teams can be.
    pub(crate) layouts: Vec<Layout>,
    pub(crate) barriers: Vec<Cell>,
    pub(crate) warm_up_areas: Vec<Circle>,
    /// The floor between and around the spawns, where bots look for each other.
    pub(crate) roaming: Vec<Cell>,
    pub(crate) tactical_map: TacticalMap,
    /// Whether a mechanic alone ends play, so that an end with no winner is not a tie.
    pub(crate) ends_by_a_mechanic: bool,
    /// Whether people meet in it, and nobody wins.
    pub(crate) is_open_ended: bool,
    /// Whether its players are on sides that play against each other.
    pub(crate) has_opponents: bool,
    /// Whether a death costs only a short wait.
    pub(crate) is_life_cheap: bool,
    pub(crate) has_void: bool,
    pub(crate) has_pets: bool,
    pub(crate) has_passives: bool,
    pub(crate) has_taunts: bool,
    /// Where players gain levels in the match.
    pub(crate) curve: Option<records::LevelCurve>,
    pub(crate) has_devices: bool,
    pub(crate) has_breakables: bool,
    pub(crate) has_triggers: bool,
    /// Whether a player's death waits for the triggers, which may prevent it.
    pub(crate) holds_deaths: bool,
    /// By marker.
    pub(crate) starts_off: Vec<bool>,
    pub(crate) fighter: Stats,
    pub(crate) classes: Vec<Class>,
    /// By team, the kit that it has in place of any other.
    pub(crate) team_kits: Vec<Option<Loadout>>,
    pub(crate) bot_profiles: Vec<BotProfile>,
}

/// What depends on which team has which markers.
pub(crate) struct Layout {
    pub spawns: Vec<Spawn>,
    pub mechanics: CompiledMechanics,
    pub detours: Option<Arc<Detours>>,
}

/// Mechanics act on a match, which reads its arena. So the arena keeps them without knowing their type, and only
/// `mechanics` looks inside.
pub(crate) type CompiledMechanics = Box<dyn Any + Send + Sync>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spawn {
    pub at: Vec2,
    pub side: Option<SideId>,
    pub marker: Option<usize>,
}

impl Compiled {
    /// `carried_in` is what players may have with them from the run, if it is a finale.
    pub(crate) fn build(
        project: &Project,
        id: Ref<Arena>,
        compile_mechanics: &dyn Fn(&mut Compiler) -> Result<CompiledMechanics>,
        carried_in: &[Ref<records::Item>],
    ) -> Result<Arc<Compiled>> {
        let plan = Plan::new(project, id);
        let checklist = plan.as_ref().map_or_else(|_| Checklist::of(project, id), Checklist::of_plan);
        if !checklist.ready() {
            let name = project.entry(id.id).map_or("The arena", |entry| &entry.name);
            let rows: String = checklist.at(Level::Red).map(|row| format!("\n  {}", row.message)).collect();
            return Err(Error::Request(format!("{name} is not ready to play:{rows}")));
        }
        let plan = plan?;
        let (settings, scale) = (&plan.settings, Scale::of(&plan));
        let swaps = if settings.rounds.on && settings.rounds.swap_after > 0 { plan.teams().len().max(1) } else { 1 };
        let swapped: Vec<Plan> =
            (0..swaps).map(|times| Ok(Plan::new(project, id)?.swapped(times))).collect::<Result<_>>()?;
        let mut compiler = Compiler::new(&plan);
        let (fighter, classes, bot_profiles) =
            (compiler.fighter_stats(&settings.fighter), compiler.classes(), compiler.bot_profiles());
        let team_kits = compiler.team_kits();
        compiler.add_bringable_gear();
        let own_ground = plan.own_ground().map(Arc::new);
        let (on_its_map, ground) = (own_ground.is_none(), own_ground.unwrap_or_else(|| plan.ground.clone()));
        let unmarked: Vec<Spawn> = unmarked_spawns(&plan, &ground)
            .into_iter()
            .map(|cell| Spawn { at: cell.centre(), side: None, marker: None })
            .collect();
        let spawn = |placed: &Placed| Spawn {
            at: placed.marker.at.vec2(),
            side: placed.team.map(SideId::from),
            marker: plan.index_of(placed.id),
        };
        let layouts = swapped.iter().map(|plan| {
            compiler.plan = plan;
            Ok(Layout {
                spawns: plan.live(SPAWN).map(spawn).chain(unmarked.iter().copied()).collect(),
                mechanics: compile_mechanics(&mut compiler)?,
                detours: Detours::of(plan).map(Arc::new),
            })
        });
        let (layouts, rules) = (layouts.collect::<Result<Vec<_>>>()?, compiler.rules.clone());
        carried_in.iter().for_each(|item| _ = compiler.item(*item));
        let (library, wording) = compiler.finish();
        let consumables: Vec<_> = library.consumables().map(|(item, _)| item).collect();
        let counters: Vec<&str> = plan.counters().iter().map(|counter| counter.name).collect();
        let deadline = |way: &records::Win| way.time_limit().map(ticks);
        let (win, match_win) =
            (WinCondition::new(&settings.win, &counters), WinCondition::new(&settings.rounds.match_win, &counters));
        let usual = (
            Some(CounterId::POINTS).filter(|_| {
                !settings.win.leaves().contains(&&records::Win::LastAlive)
                    && (settings.respawn.returns || plan.teams().len() == 1)
            }),
            None,
        );
        let headline = (if settings.rounds.on { &match_win } else { &win })
            .headline()
            .map_or(usual, |(counter, target)| (Some(counter), target));
        let links = layouts[0].detours.iter().flat_map(|detours| detours.links.iter().copied());
        let ground = if links.clone().next().is_some() { Arc::new(ground.joined(links)) } else { ground };
        let (grid, starts_off) = (ground.grid(), super::detours::starting_off(&plan));
        let analysis =
            if on_its_map { plan.analysis().clone() } else { Analysis::new(grid, &Obstacles::default()).into() };
        let starts_on = |placed: &&Placed| plan.index_of(placed.id).is_some_and(|marker| !starts_off[marker]);
        Ok(Arc::new(Compiled {
            id,
            record: plan.arena.clone(),
            project: project.clone(),
            sides: plan.mode.sides,
            markers: plan.markers.iter().map(|placed| placed.marker.clone()).collect(),
            ground: ground.clone(),
            on_its_map,
            finale: plan
                .finale()
                .map(|finale| Compiled::build(project, finale, compile_mechanics, &consumables))
                .transpose()?,
            warm_up_areas: plan
                .live(WARM_UP_AREA)
                .filter(starts_on)
                .map(|placed| Circle {
                    centre: placed.marker.at.vec2(),
                    radius: scale.cells(placed.marker.settings::<WarmUpArea>().radius),
                })
                .collect(),
            scale,
            goal: settings.goal.clone().unwrap_or_else(|| plan.win_sentence()),
            ends_by_a_mechanic: plan.mechanics().any(|mechanic| mechanic.ends_only_when().is_some()),
            is_open_ended: plan.is_open_ended(),
            has_opponents: plan.mode.sides != Sides::Coop && !plan.is_open_ended(),
            is_life_cheap: settings.respawn.returns
                && settings.respawn.lives.is_none()
                && settings.respawn.growth.0 == 0.0
                && !plan.triggers_say(&[CHANGE_TEAM]),
            win,
            match_win,
            headline,
            rounds_counter: CounterId::named(&plan, arena_content::mechanics::Counter::ROUNDS),
            round_time: settings.rounds.on.then(|| ticks(settings.rounds.time)),
            counters,
            deadlines: settings.win.leaves().into_iter().filter_map(deadline).collect(),
            time_limit: deadline(&settings.win),
            barriers: plan
                .live(BARRIER)
                .filter(starts_on)
                .flat_map(|placed| Barrier::cells(placed.marker))
                .filter(|c| grid.is_floor(*c))
                .collect(),
            roaming: roaming(&ground, &layouts[0]),
            tactical_map: TacticalMap::new(analysis, fighter.sight),
            layouts,
            has_void: grid.cells().any(|cell| grid.terrain(cell) == Terrain::Void) || plan.triggers_say(&[SET_CELLS]),
            has_pets: library.has_pets(),
            has_passives: library.actions().iter().any(|action| action.reflex.is_some()),
            has_taunts: library.has_taunts(),
            curve: settings.levels.curve.filter(|_| settings.levels.on).and_then(|curve| project.get(curve)).cloned(),
            has_devices: devices::all(&plan).next().is_some(),
            has_breakables: devices::of_type(&plan, devices::BREAKABLE).next().is_some(),
            has_triggers: !plan.mode.script.is_empty() || !plan.arena.script.is_empty(),
            holds_deaths: plan.triggers_say(&[ABOUT_TO_DIE]),
            starts_off,
            has_wallet: plan.has_wallet(),
            scenery: plan
                .scenery()
                .iter()
                .filter(|_| on_its_map)
                .filter_map(|(_, marker)| {
                    let look = project.catalog().marker_type(&marker.kind.name)?.scenery?(project, marker);
                    Some((marker.at.vec2(), Graphic::of(project, &look)))
                })
                .collect(),
            library,
            wording,

            rules,
            fighter,
            classes,
            team_kits,
            bot_profiles,
            settings: plan.settings.clone(),
        }))
    }

    pub fn name(&self) -> &str {
        &self.record.name
    }

    /// How many teams there are: one where all are a crew, and none where everyone is against everyone.
    pub fn teams(&self) -> usize {
        self.settings.fixed_sides(self.sides).len()
    }

    /// Whether sides are made up of several players as they come.
    pub fn has_squads(&self) -> bool {
        self.sides == Sides::Solo && self.settings.squad_size > 1
    }

    /// How many people it takes to start. Squads fill one at a time, so two sides take more than a whole squad.
    pub(crate) fn least_players(&self) -> u32 {
        let settings = &self.settings;
        let for_two_squads = if self.has_squads() && settings.min_players > 1 { settings.squad_size + 1 } else { 0 };
        settings.min_players.max(for_two_squads)
    }

    pub(crate) fn bot_profile(&self, side: Option<SideId>) -> &BotProfile {
        &self.bot_profiles[side.filter(|_| self.teams() > 0).map_or(0, SideId::index)]
    }
}

/// Where players start if not at markers.
fn unmarked_spawns(plan: &Plan, ground: &Ground) -> Vec<Cell> {
    let region = if plan.scatters() {
        checklist::main_region(plan)
    } else {
        ground.largest_region().filter(|_| !plan.needs_spawns())
    };
    region.map_or(Vec::new(), |region| place::far_apart(&place::roomy_cells(ground, region), &[], SCATTERED_SPAWNS))
}

fn roaming(ground: &Ground, Layout { spawns, detours, .. }: &Layout) -> Vec<Cell> {
    let corner = |pick: fn(Vec2, Vec2) -> Vec2| spawns.iter().map(|spawn| spawn.at).reduce(pick).unwrap_or_default();
    let reach = LEAST_ROAMING.max(corner(Vec2::min).distance(corner(Vec2::max)) * 0.75);
    let landings = detours.iter().flat_map(|detours| &detours.links).map(|(_, landing)| *landing);
    let from_spawns = Field::new(ground.grid(), spawns.iter().map(|spawn| Cell::at(spawn.at)).chain(landings));
    let is_plain = |cell: &Cell| {
        let is_a_hazard = |detours: &Detours| detours.charts.iter().any(|chart| chart.hazards.contains_key(cell));
        detours.as_ref().is_none_or(|detours| !detours.fixtures.contains(cell) && !is_a_hazard(detours))
    };
    let near = ground.grid().cells().filter(|cell| from_spawns.distance(*cell).is_some_and(|far| far <= reach));
    near.filter(is_plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phrases_that_it_looks_for_exist() {
        for key in [CHANGE_TEAM, SET_CELLS, ABOUT_TO_DIE] {
            assert!(arena_content::Catalog::standard().vocabulary().get(key).is_some(), "{key}");
        }
    }
}
