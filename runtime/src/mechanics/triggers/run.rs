//! Works out one trigger's conditions and carries out its actions, within a budget.

use super::program::{Node, Program, Row};
use super::state::{Frame, State, Whereabouts};
use super::{OwnPhrase, Value};
use crate::sim::{Body, BodyId, PlayerId, SideId, World};
use crate::view::{Badge, ShapeView};
use crate::{Goal, Ticks, ticks};
use arena_content::units::{Metres, Seconds, format_number};
use arena_content::{Rng, Vec2};

/// The longest that anything can be made to last, and the farthest that it can reach.
pub(super) const LONGEST: f64 = 86_400.0;
const FARTHEST: f64 = 10_000.0;

pub(super) enum Access<'a> {
    /// For a bot's goal or a HUD.
    Read(&'a World, &'a State),
    Write(&'a mut World, &'a mut State),
}

pub(super) struct Run<'a> {
    pub program: &'a Program,
    pub access: Access<'a>,
    pub frame: Frame,
    /// "That one" of each loop and selection that it is in, the innermost last.
    pub bound: Vec<Value>,
    pub rng: Rng,
    /// How many more steps it may take.
    pub fuel: i64,
    /// What the debugger is to be told, if it is listening.
    pub notes: Option<Vec<String>>,
    pub goal: Option<Goal>,
    pub badges: Vec<Badge>,
    pub shapes: Vec<ShapeView>,
}

impl<'a> Run<'a> {
    pub fn new(program: &'a Program, access: Access<'a>, frame: Frame, rng: Rng, fuel: i64) -> Run<'a> {
        let (bound, badges, shapes) = Default::default();
        Run { program, access, frame, bound, rng, fuel, notes: None, goal: None, badges, shapes }
    }

    #[inline]
    pub fn world(&self) -> &World {
        match &self.access {
            Access::Read(world, _) => world,
            Access::Write(world, _) => world,
        }
    }

    #[inline]
    pub fn state(&self) -> &State {
        match &self.access {
            Access::Read(_, state) => state,
            Access::Write(_, state) => state,
        }
    }

    /// Nothing, once it is out of fuel: what it was working out may then be wrong.
    pub fn change(&mut self) -> Option<(&mut World, &mut State)> {
        match &mut self.access {
            Access::Write(world, state) if self.fuel >= 0 => Some((world, state)),
            _ => None,
        }
    }

    /// Gives nothing if there was not that much left.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.fuel -= steps as i64;
        (self.fuel >= 0).then_some(())
    }

    pub fn note(&mut self, note: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.push(note());
        }
    }

    /// The first that is false.
    pub fn failing<'r>(&mut self, conditions: &'r [Row]) -> Option<&'r Row> {
        conditions.iter().find(|row| !self.is_true(&row.node))
    }

    pub fn act(&mut self, actions: &[Row]) {
        for row in actions {
            if self.value(&row.node).is_none() && self.fuel >= 0 {
                self.note(|| format!("Nothing came of “{}”: it was about nobody.", row.sentence));
            }
        }
    }

    #[inline]
    pub fn value(&mut self, node: &Node) -> Option<Value> {
        self.spend(1)?;
        let value = match node {
            Node::Constant(value) => Some(value.clone()),
            Node::Call(op, blanks) => op(self, blanks),
            Node::Markers(markers) => {
                self.spend(markers.len())?;
                Some(markers.iter().copied().map(Value::Marker).collect())
            }
            Node::Own(own, blanks) => self.own(*own, blanks),
            Node::Rows(rows) => {
                self.act(rows);
                Some(true.into())
            }
            _ => None,
        };
        // A monster that has made way for another is nobody.
        value.filter(|value| !matches!(value, Value::Body(id) if self.world().body(*id).id != *id))
    }

    fn own(&mut self, own: OwnPhrase, blanks: &[Node]) -> Option<Value> {
        let values: Vec<Option<Value>> = blanks
            .iter()
            .map(|blank| if let Node::Index(place) = blank { Some((*place as f64).into()) } else { self.value(blank) })
            .collect();
        match own {
            OwnPhrase::Value(value) => value(self.world(), &values),
            OwnPhrase::Action(action) => {
                action(self.change()?.0, &values);
                Some(true.into())
            }
        }
    }

    /// Works something out with `one` as "that one".
    pub fn with<T>(&mut self, one: &Value, work: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(one.clone());
        let result = work(self);
        self.bound.pop();
        result
    }

    pub fn is_true(&mut self, node: &Node) -> bool {
        matches!(self.value(node), Some(Value::YesNo(true)))
    }

    /// Nobody's is zero.
    pub fn number(&mut self, node: &Node) -> f64 {
        if let Some(Value::Number(number)) = self.value(node) { number } else { 0.0 }
    }

    pub fn ticks(&mut self, seconds: &Node) -> Ticks {
        ticks(Seconds(self.number(seconds).clamp(0.0, LONGEST)))
    }

    pub fn cells(&mut self, metres: &Node) -> f32 {
        let metres = self.number(metres).clamp(-FARTHEST, FARTHEST);
        self.world().arena.scale.cells(Metres(metres))
    }

    pub fn in_metres(&self, cells: f32) -> f64 {
        f64::from(cells / self.world().arena.scale.cells(Metres(1.0)))
    }

    /// It may be dead.
    pub fn body(&mut self, node: &Node) -> Option<&Body> {
        let Value::Body(id) = self.value(node)? else { return None };
        Some(self.world().body(id))
    }

    pub fn player(&mut self, node: &Node) -> Option<PlayerId> {
        self.body(node)?.player.filter(|player| self.world().player(*player).present)
    }

    pub fn team(&mut self, node: &Node) -> Option<SideId> {
        match self.value(node)? {
            Value::Team(side) => Some(side),
            Value::Body(id) => self.world().body(id).side.team(),
            _ => None,
        }
    }

    pub fn marker(&mut self, node: &Node) -> Option<usize> {
        let Value::Marker(marker) = self.value(node)? else { return None };
        Some(marker).filter(|marker| *marker < self.program.sites.len() || self.state().drops.contains_key(marker))
    }

    pub fn team_of_marker(&self, marker: usize) -> Option<SideId> {
        let (state, own) = (self.state(), self.program.sites.get(marker).map(|site| site.team));
        self.world().handed_to(marker).or_else(|| own.unwrap_or_else(|| state.drops.get(&marker)?.team))
    }

    pub fn place(&mut self, node: &Node) -> Option<Vec2> {
        let value = self.value(node)?;
        self.place_of(&value)
    }

    pub fn place_of(&self, value: &Value) -> Option<Vec2> {
        match value {
            Value::Place(place) => Some(*place),
            Value::Body(id) => Some(self.world().body(*id).at),
            Value::Marker(marker) => match (self.state().carried.get(marker), self.program.sites.get(*marker)) {
                (Some(Whereabouts::With(carrier)), _) => Some(self.world().body(*carrier).at),
                (Some(Whereabouts::At(place)), _) => Some(*place),
                (None, Some(site)) => Some(site.at),
                (None, None) => Some(self.state().drops.get(marker)?.at),
            },
            _ => None,
        }
    }

    /// One thing is a group of one, and nobody an empty group.
    pub fn group(&mut self, node: &Node) -> Vec<Value> {
        match self.value(node) {
            Some(Value::Group(all)) => all,
            one => one.into_iter().collect(),
        }
    }

    /// A team stands for its players. `None` is for nobody, and not for an empty group.
    pub fn bodies(&mut self, node: &Node) -> Option<Vec<BodyId>> {
        let id = |value: &Value| if let Value::Body(id) = value { Some(*id) } else { None };
        match self.value(node)? {
            Value::Team(side) => Some(self.players_that(|_, own| own == side)),
            Value::Group(all) => Some(all.iter().filter_map(id).collect()),
            one => Some(vec![id(&one)?]),
        }
    }

    /// In the seed's order.
    pub fn players_that(&mut self, belongs: impl Fn(&Body, SideId) -> bool) -> Vec<BodyId> {
        self.spend(self.world().roster.headcount());
        let world = self.world();
        world.present().filter(|(_, one)| belongs(world.body(one.body), one.side)).map(|(_, one)| one.body).collect()
    }

    /// What a variable's value is kept under, given the blank that says whose it is.
    pub fn owner(&mut self, variable: usize, of: &Node) -> Option<usize> {
        use arena_content::records::Per;
        match self.program.variables[variable].per {
            Per::Team => self.team(of).map(SideId::index),
            Per::Player => self.body(of).filter(|body| body.player.is_some()).map(|body| Value::Body(body.id).key()),
            Per::Marker => self.marker(of),
            _ => Some(0),
        }
    }

    /// A value as players read it.
    pub fn words(&self, value: Option<&Value>) -> String {
        let (world, library) = (self.world(), &self.world().arena.library);
        match value {
            Some(Value::Number(number)) => format_number((number * 100.0).round() / 100.0),
            Some(Value::YesNo(yes)) => if *yes { "yes" } else { "no" }.to_owned(),
            Some(Value::Body(id)) => match (world.body(*id).player, world.body(*id).species) {
                (Some(player), _) => world.player(player).name.clone(),
                (None, species) => species.map(|species| library[species].name.clone()).unwrap_or_default(),
            },
            Some(Value::Team(side)) => world.side(*side).name.clone(),
            Some(Value::Marker(marker)) => match (world.arena.markers.get(*marker), self.state().drops.get(marker)) {
                (Some(own), _) => own.name.clone(),
                (None, drop) => drop.map(|drop| self.program.drops[drop.kind].name.clone()).unwrap_or_default(),
            },
            Some(Value::Item(item)) => library[*item].record.name.clone(),
            Some(Value::Kit(kit)) => self.program.kits[*kit].0.clone(),
            _ => "nobody".to_owned(),
        }
    }
}

impl Node {
    pub fn index(&self) -> usize {
        if let Node::Index(index) = self { *index } else { 0 }
    }

    pub fn text(&self) -> &str {
        if let Node::Text(text) = self { text } else { "" }
    }
}
