//! One arena, worked out: its settings, and which of its map's markers are live.

use super::{Id, Project, Record, Ref, Transaction, mechanic, spawn_assignment};
use crate::base::{Error, Refusal, Result, field_path, limits};
use crate::grid::analysis::{Analysis, Chokepoint};
use crate::grid::{Cell, Ground, Obstacles, Reach, Region, Ways};
use crate::model::mechanic::{BARRIER, Counter, MarkerType, MechanicSpec, SPAWN, TeamUse};
use crate::model::records::{
    Ability, Arena, Gear, Item, Map, Marker, Mode, Need, Question, RuleSet, Settings, Sides, Team, WarmUpStyle,
};
use crate::model::units::{Metres, Seconds, TeamNumber};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// No more than two can fight abreast in a door of this width.
const NARROW_DOOR: Metres = Metres(2.2);

/// Beyond this many players, several start beside one spawn.
const MOST_SPAWNS_NEEDED: u32 = 8;

#[non_exhaustive]
pub struct Plan<'a> {
    pub project: &'a Project,
    pub id: Ref<Arena>,
    pub arena: &'a Arena,
    pub mode: &'a Mode,
    pub map: &'a Map,
    pub ground: &'a Arc<Ground>,
    pub settings: Settings,
    /// The same settings as JSON, for forms and field paths.
    pub settings_json: Value,
    /// The types of marker that this arena uses.
    pub marker_types: Vec<&'a MarkerType>,
    /// The live markers, in reading order, so that neither ids nor names affect a match.
    pub markers: Vec<Placed<'a>>,
    /// The team that has the first team's markers, which is another only after a swap of sides.
    pub first_team: TeamNumber,
    /// Whether what needs a search of the whole map is left out, for a first look at the checklist.
    pub hurried: bool,
    /// Anyone's, and then each team's.
    pub(crate) ways: [OnceLock<Option<Ways>>; 1 + limits::TEAMS as usize],
    pub(crate) analysis: OnceLock<Arc<Analysis>>,
}

/// A live marker.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Placed<'a> {
    pub id: Ref<Marker>,
    pub marker: &'a Marker,
    pub kind: &'a MarkerType,
    /// Its team in this arena: none where there are no teams, and for a shared spawn the one that it was dealt to.
    pub team: Option<TeamNumber>,
}

impl Placed<'_> {
    pub fn cell(&self) -> Cell {
        self.marker.at.cell()
    }

    /// Whether the teams race for it.
    pub fn is_objective(&self) -> bool {
        self.kind.objective || (self.kind.is_objective)(self.marker)
    }

    /// Whether the teams make for it: it is an objective, or belongs to nobody and can be taken.
    pub fn is_a_goal(&self) -> bool {
        self.is_objective() || self.team.is_none() && !self.kind.taken_by.is_empty()
    }
}

impl<'a> Plan<'a> {
    pub fn new(project: &'a Project, id: Ref<Arena>) -> Result<Plan<'a>> {
        let missing = |what: &str| Error::Request(format!("{what} has been deleted"));
        let arena = project.get(id).ok_or_else(|| missing("this arena"))?;
        let mode = project.get(arena.mode).ok_or_else(|| missing("this arena's mode"))?;
        let (map, ground) = project.get(arena.map).zip(project.ground(arena.map)).ok_or_else(|| missing("its map"))?;
        let (settings, settings_json) = arena.settings(project).map_err(|why| Error::Request(why.to_string()))?;
        let (marker_types, markers) = (Vec::new(), Vec::new());
        let mut plan = Plan {
            project,
            id,
            arena,
            mode,
            map,
            ground,
            settings,
            settings_json,
            marker_types,
            markers,
            first_team: TeamNumber::from_index(0),
            hurried: false,
            ways: Default::default(),
            analysis: OnceLock::new(),
        };

        let for_the_warm_up = match plan.settings.warm_up.style {
            WarmUpStyle::Frozen => None,
            WarmUpStyle::BehindBarriers => Some(BARRIER),
            WarmUpStyle::InArea => Some(mechanic::WARM_UP_AREA),
        };
        let types_of = |in_every_mode| {
            let mechanics = plan.mechanics().filter(move |mechanic| mechanic.is_in_every_mode() == in_every_mode);
            mechanics.flat_map(|mechanic| project.catalog().types_of(mechanic.name()))
        };
        let is_on_the_map = plan.own_ground().is_none();
        let names = (is_on_the_map && !plan.scatters())
            .then_some(SPAWN)
            .into_iter()
            .chain(types_of(false))
            .chain(for_the_warm_up)
            .chain(mechanic::plain::ALL)
            .chain(types_of(true).filter(|_| is_on_the_map));
        plan.marker_types = names.filter_map(|name| project.catalog().marker_type(name)).collect();

        plan.markers = project.on_map(arena.map).filter_map(|(id, marker)| plan.placed(id, marker)).collect();
        let order = |placed: &Placed<'a>| (placed.marker.at.1, placed.marker.at.0, placed.kind.name, placed.team);
        plan.markers.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        let teams = plan.teams().len();
        spawn_assignment::deal(&mut plan.markers, teams);
        Ok(plan)
    }

    /// The one test of whether a marker is live in an arena.
    fn placed(&self, id: Ref<Marker>, marker: &'a Marker) -> Option<Placed<'a>> {
        let kind = *self.marker_types.iter().find(|kind| kind.name == marker.kind.name)?;
        let team = marker.team.filter(|_| kind.team != TeamUse::Never && !self.teams().is_empty());
        let playing = team.is_none_or(|team| team.index() < self.teams().len());
        (playing && marker.only_in.allows(self.id, self.arena.mode)).then_some(Placed { id, marker, kind, team })
    }

    /// The live markers that take up room on the floor.
    pub fn grounded(&self) -> impl Iterator<Item = &Placed<'a>> + Clone {
        self.markers.iter().filter(|placed| placed.kind.footing != mechanic::Footing::Anywhere)
    }

    /// The live markers of one type.
    pub fn live(&self, kind: &str) -> impl Iterator<Item = &Placed<'a>> + Clone {
        self.markers.iter().filter(move |placed| placed.kind.name == kind)
    }

    pub fn of_team(&self, kind: &str, team: TeamNumber) -> impl Iterator<Item = &Placed<'a>> + Clone {
        self.live(kind).filter(move |placed| placed.team == Some(team))
    }

    /// The live markers that carry a tag.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = &Placed<'a>> + Clone {
        self.markers.iter().filter(move |placed| placed.marker.has_tag(tag))
    }

    /// How many live markers meet one of the mode's needs, for a team or in all.
    pub fn meeting(&self, need: &Need, team: Option<TeamNumber>) -> usize {
        let is_theirs = |placed: &&Placed| team.is_none() || placed.team == team || placed.marker.team == team;
        self.tagged(&need.name).filter(|placed| placed.kind.name == need.marker.name).filter(is_theirs).count()
    }

    /// The mode's questions whose answers stand in for fields of a marker.
    pub fn questions_about(&self, marker: &Marker) -> impl Iterator<Item = &'a Question> {
        self.mode.questions.iter().filter(|question| marker.has_tag(&question.tag) && !question.field.trim().is_empty())
    }

    /// A marker's settings, with this arena's answers in them.
    pub fn settings_of<T: DeserializeOwned + Default>(&self, placed: &Placed) -> T {
        let answered = |settings: Value, question: &Question| {
            question.applied(&placed.kind.shape, &settings, question.answer(&self.settings.answers)).unwrap_or(settings)
        };
        let mut questions = self.questions_about(placed.marker).peekable();
        if questions.peek().is_none() {
            return placed.marker.settings();
        }
        T::deserialize(questions.fold(placed.marker.kind.settings.clone().into(), answered)).unwrap_or_default()
    }

    /// Empty where everyone is against everyone.
    pub fn teams(&self) -> &[Team] {
        self.settings.fixed_sides(self.mode.sides)
    }

    pub fn numbered_teams(&self) -> impl Iterator<Item = (TeamNumber, &Team)> + Clone {
        self.teams().iter().enumerate().map(|(index, team)| (TeamNumber::from_index(index), team))
    }

    /// The mode's mechanics that this program knows, in the catalog's order.
    pub fn mechanics(&self) -> impl Iterator<Item = &'a Arc<dyn MechanicSpec>> {
        self.settings.known_mechanics(self.project.catalog())
    }

    pub fn uses(&self, mechanic: &str) -> bool {
        self.settings.mechanics.contains_key(mechanic)
    }

    /// Whether players start anywhere on the map.
    pub fn scatters(&self) -> bool {
        self.settings.scatter && self.mode.sides == Sides::Solo
    }

    /// The ground that a mechanic plays on in place of the map's.
    pub fn own_ground(&self) -> Option<Ground> {
        self.mechanics().find_map(|mechanic| mechanic.own_ground(self))
    }

    pub fn needs_spawns(&self) -> bool {
        !self.scatters() && self.own_ground().is_none()
    }

    /// How many spawns an arena without teams needs.
    pub(crate) fn spawns_needed(&self) -> usize {
        self.settings.max_players.div_ceil(self.settings.squad_size).min(MOST_SPAWNS_NEEDED) as usize
    }

    /// The part of the map where the match is meant to be: the one with the most spawns, and of those the largest. With
    /// no spawns, it is the map's play area.
    pub(crate) fn main_region(&self) -> Option<Region> {
        let mut spawns: BTreeMap<Region, usize> = BTreeMap::new();
        for region in self.live(SPAWN).filter_map(|spawn| self.ground.region(spawn.cell())) {
            *spawns.entry(region).or_default() += 1;
        }
        let busiest = spawns.into_iter().max_by_key(|(region, count)| (*count, self.ground.region_size(*region)));
        busiest
            .map(|(region, _)| region)
            .or_else(|| self.ground.region(self.map.play_area?.cell()))
            .or_else(|| self.ground.level())
    }

    /// The arena that takes over when the crew is down.
    pub fn finale(&self) -> Option<Ref<Arena>> {
        self.settings.finale.filter(|_| self.mode.sides == Sides::Coop)
    }

    /// Whether matches come to an end even if nobody wins.
    pub(crate) fn ends_by_itself(&self) -> bool {
        !self.settings.respawn.returns && self.mechanics().any(|mechanic| mechanic.ends_matches())
    }

    /// Whether anything can keep a dead player from respawning.
    pub(crate) fn players_can_be_out(&self) -> bool {
        !self.settings.respawn.returns || self.settings.counts_lives(self.mode.sides) || self.triggers_put_players_out()
    }

    /// Whether there is match gold.
    pub fn has_wallet(&self) -> bool {
        self.settings.allows_gold() && self.mechanics().any(|mechanic| mechanic.keeps_a_wallet())
    }

    /// Whether players pass through it, in place of playing it to an end.
    pub fn is_open_ended(&self) -> bool {
        self.mode.is_open_ended(self.project.catalog())
    }

    /// The map's markers that are not live here and are still drawn, in reading order.
    pub fn scenery(&self) -> Vec<(Ref<Marker>, &'a Marker)> {
        let drawn = |marker: &Marker| {
            self.project.catalog().marker_type(&marker.kind.name).is_some_and(|kind| kind.scenery.is_some())
        };
        let mut scenery: Vec<_> = self
            .project
            .on_map(self.arena.map)
            .filter(|(id, marker)| drawn(marker) && self.placed(*id, marker).is_none())
            .collect();
        scenery.sort_by_key(|(_, marker)| (marker.at.cell().y, marker.at.cell().x));
        scenery
    }

    /// A live marker's place in [`Plan::markers`].
    pub fn index_of(&self, id: Ref<Marker>) -> Option<usize> {
        self.markers.iter().position(|placed| placed.id == id)
    }

    /// What this arena counts.
    pub fn counters(&self) -> Vec<Counter> {
        let ways = [&self.settings.win, &self.settings.rounds.match_win].into_iter().flat_map(|win| win.leaves());
        let wanted: Vec<&str> = ways.filter_map(|way| way.counter()).collect();
        // What every mode could count is left out of the arenas that have no use for it.
        let is_idle = |mechanic: &&Arc<dyn MechanicSpec>| {
            let mut types = self.project.catalog().types_of(mechanic.name());
            mechanic.is_in_every_mode() && types.all(|kind| self.live(kind).next().is_none())
        };
        let idle: Vec<Counter> = self.mechanics().filter(is_idle).flat_map(|mechanic| mechanic.counters()).collect();
        let mut counters = self.settings.counters(self.project.catalog());
        counters
            .retain(|counter| wanted.contains(&counter.name) || idle.iter().all(|other| other.name != counter.name));
        counters.extend(self.mode.script.counters().chain(self.arena.script.counters()));
        counters
    }

    /// The rule set in force. There is none where everyone starts with nothing, or once it has been deleted.
    pub fn rules(&self) -> Option<&'a RuleSet> {
        self.project.get(self.settings.rules.filter(|_| self.settings.gear != Gear::Nothing)?)
    }

    /// The items and abilities that people could bring, which is all of them or none.
    pub fn may_be_brought(&self) -> impl Iterator<Item = Id> {
        let kinds = [Item::KIND, Ability::KIND].into_iter().filter(|_| self.settings.gear == Gear::Own);
        kinds.flat_map(|kind| self.project.stored_of(kind)).map(|record| record.id)
    }

    pub fn win_sentence(&self) -> String {
        let wording = crate::model::Wording::of(self.project);
        if let Some(goal) = self.settings.open_ended_goal(self.project.catalog())
            && self.settings.win.leaves().is_empty()
        {
            return wording.label(goal);
        }
        let (counters, rounds) = ([self.project.catalog().counters(), self.counters()].concat(), &self.settings.rounds);
        let endless = self.settings.win.leaves().is_empty() && self.ends_by_itself();
        let each = match endless {
            true => wording.label("goal-endless"),
            // Only their author can say what triggers come to.
            false if self.settings.win.leaves().is_empty() && self.is_ended_by_triggers() => {
                self.mode.description.clone()
            }
            false => wording.goal(&self.settings.win, &counters),
        };
        if !rounds.on {
            return each;
        }
        wording.say("goal-with-rounds", &[("match", &wording.goal(&rounds.match_win, &counters)), ("round", &each)])
    }

    /// This arena once the teams have swapped sides some times: each has moved on to the next team's markers.
    pub fn swapped(mut self, times: usize) -> Plan<'a> {
        let teams = self.teams().len().max(1);
        for team in self.markers.iter_mut().filter_map(|placed| placed.team.as_mut()) {
            *team = TeamNumber::from_index((team.index() + times) % teams);
        }
        Plan { first_team: TeamNumber::from_index(times % teams), ways: Default::default(), ..self }
    }

    /// Distances to `to` are kept, so pass the end that is asked about more often there.
    pub fn walking_time(&self, from: Cell, to: Cell) -> Option<Seconds> {
        self.walking_time_for(None, from, to)
    }

    /// By the doors and teleporters that a team can use.
    pub fn walking_time_for(&self, team: Option<TeamNumber>, from: Cell, to: Cell) -> Option<Seconds> {
        let cells = match (!self.hurried).then(|| self.ways(team))? {
            Some(ways) => ways.distance(from, to),
            None => self.ground.distances_to(to).distance(from),
        };
        Some(Seconds(f64::from(cells?) * self.map.cell_size.0 / self.settings.fighter.speed.0))
    }

    /// How a team gets about, unless that is by the map's floor alone. With no team, anyone's way will do.
    #[doc(hidden)]
    pub fn ways(&self, team: Option<TeamNumber>) -> Option<&Ways> {
        let ways = self.ways.get(team.map_or(0, |team| team.index() + 1))?;
        ways.get_or_init(|| self.mechanics().find_map(|mechanic| mechanic.ways(self, team))).as_ref()
    }

    /// The map as a player reads it, with the doors and breakables that anyone can get through open.
    #[doc(hidden)]
    pub fn analysis(&self) -> &Arc<Analysis> {
        let none = Obstacles::default();
        let obstacles = || self.ways(None).map_or(&none, |ways| &ways.obstacles);
        self.analysis.get_or_init(|| Arc::new(Analysis::new(self.ground.grid(), obstacles())))
    }

    /// By room of [`Plan::analysis`], its door, if it has only one and that is narrow.
    pub(crate) fn dead_ends(&self) -> Vec<Option<&Chokepoint>> {
        self.analysis().rooms.dead_ends((NARROW_DOOR.0 / self.map.cell_size.0) as f32)
    }

    /// Where a team can get to from some cells, if it has [`Plan::ways`].
    pub(crate) fn reach(&self, team: Option<TeamNumber>, from: impl IntoIterator<Item = Cell>) -> Option<Reach<'_>> {
        Some(self.ways(team)?.reach(from.into_iter(), |_, _| true))
    }

    /// Whether the Lab has to leave a cell as it is. Terrain that came with art or a file would no longer match it.
    #[doc(hidden)]
    pub fn is_terrain_locked(&self, cell: Cell) -> bool {
        let covers = |placed: &Placed| {
            let area: mechanic::plain::Area = placed.marker.settings();
            let off = (cell.centre() - placed.marker.at.vec2()) * 2.0 / glam::dvec2(area.width, area.height).as_vec2();
            (if area.round { off.length() } else { off.abs().max_element() }) <= 1.0
        };
        let mut locked = self.live(mechanic::plain::AREA).filter(|placed| placed.marker.locked);
        self.map.locked || self.map.has_art() || self.map.link.is_some() || locked.any(covers)
    }

    /// The transaction that changes one setting of this arena.
    pub fn set(&self, field: &str, value: Value) -> Result<Transaction, Refusal> {
        let mut settings = self.settings_json.clone();
        if !field_path::set(&mut settings, field, value) {
            return Err(Refusal::new(field, "there is no such setting"));
        }
        let arena = self.arena.with_settings(self.project, &settings)?;
        Ok(Transaction::new(format!("Change {}", arena.name)).put(self.id, &arena))
    }
}
