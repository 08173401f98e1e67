//! Wires from one device to any marker, and making links on the map.

use super::{
    AREA, BUTTON, DOOR, Door, LAUNCHER, MOVER, Moves, Opens, PATCH, SEQUENCE, TELEPORTER, all, members, of_type,
};
use crate::model::finding::{Finding, Level};
use crate::model::mechanic::plain;
use crate::model::records::Marker;
use crate::model::records::prelude::*;
use crate::model::shape::Field;
use crate::model::{Placed, Plan, Transaction};

const FIELD: &str = "wires";
/// How long a door that has just been wired stays open, which is time to get from a button to it.
const TIME_TO_GET_THERE: Seconds = Seconds(5.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wire {
    #[serde(default)]
    pub does: WireEffect,
    pub to: Ref<Marker>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WireEffect {
    /// Opens a door, drives a mover or steps a sequence. Any other marker is on only while this is held.
    #[default]
    Operates,
    SwitchesOn,
    SwitchesOff,
    /// Switches it on if it is off, and off if it is on.
    Toggles,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Wiring {
    wires: Vec<Wire>,
}

/// Each wire between two live markers: their places among the live markers, and what it does.
pub fn wires(plan: &Plan) -> Vec<(usize, WireEffect, usize)> {
    let own = all(plan)
        .flat_map(|(from, placed)| placed.marker.settings::<Wiring>().wires.into_iter().map(move |wire| (from, wire)));
    own.filter_map(|(from, wire)| Some((from, wire.does, plan.index_of(wire.to)?))).collect()
}

/// The devices that operate a marker, among some wires.
pub fn operators(wires: &[(usize, WireEffect, usize)], marker: usize) -> Vec<usize> {
    let own = wires.iter().filter(|(_, does, to)| *does == WireEffect::Operates && *to == marker);
    own.map(|(from, ..)| *from).collect()
}

/// A trigger could work on whatever it can pick out.
fn is_within_reach_of_triggers(plan: &Plan, marker: usize) -> bool {
    !plan.markers[marker].marker.own.tags.is_empty() || !plan.arena.script.is_empty()
}

pub(super) fn may_be_operated_by_a_trigger(plan: &Plan, marker: usize) -> bool {
    is_within_reach_of_triggers(plan, marker) && plan.triggers_say(&["operate"])
}

/// The live markers that something can switch on, and those that something can switch off.
pub(super) fn switchable(plan: &Plan) -> [Vec<usize>; 2] {
    let is_scripted = plan.triggers_say(&["switch"]);
    let (wires, in_turns) = (wires(plan), of_type(plan, SEQUENCE).flat_map(|(_, placed)| members(plan, placed)));
    let by_triggers = (0..plan.markers.len()).filter(|index| is_scripted && is_within_reach_of_triggers(plan, *index));
    let in_turns: Vec<usize> = in_turns.chain(by_triggers).collect();
    [WireEffect::SwitchesOn, WireEffect::SwitchesOff].map(|wanted| {
        let switches = |&&(_, does, to): &&(usize, WireEffect, usize)| match does {
            WireEffect::Operates => ![DOOR, MOVER, SEQUENCE].contains(&plan.markers[to].kind.name),
            _ => does == wanted || does == WireEffect::Toggles,
        };
        wires.iter().filter(switches).map(|(.., to)| *to).chain(in_turns.iter().copied()).collect()
    })
}

pub(super) fn rows(plan: &Plan) -> Vec<Finding> {
    let [can_be_on, _] = switchable(plan);
    let dormant =
        plan.markers.iter().enumerate().filter(|(index, placed)| {
            placed.marker.starts_off && !can_be_on.contains(index) && placed.kind.name != DOOR
        });
    let dormant = dormant.map(|(_, placed)| {
        let start_on = crate::checklist::changed("Change", placed, |marker| marker.starts_off = false);
        let level = if placed.is_objective() { Level::Red } else { Level::Amber };
        Finding::of(level, placed, "starts switched off, and nothing switches it on")
            .edit("Start it on", Some(start_on))
    });
    let loose = all(plan).filter_map(|(_, placed)| loose_end(plan, placed));
    dormant.chain(loose).collect()
}

fn loose_end(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let wires = placed.marker.settings::<Wiring>().wires;
    if wires.is_empty() && placed.kind.name == BUTTON && !plan.triggers_say(&["presses", "is-held", "announced"]) {
        return Some(Finding::of(Level::Amber, placed, "is wired to nothing: drag from its plug to a door"));
    }
    let idle =
        wires.iter().filter(|wire| plan.index_of(wire.to).is_none()).find_map(|wire| plan.project.get(wire.to))?;
    Some(Finding::of(Level::Amber, placed, &format!("is wired to {}, which this arena does not use", idle.name)))
}

/// Where a link that is dragged across the map is let go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkEnd {
    Marker(Ref<Marker>),
    Floor(Point),
}

/// The edit that links a marker to something, by `field` or else by the first of its fields that can. On bare floor, a
/// teleporter gets another to lead to and a launcher a point to land at.
pub fn linking(project: &Project, id: Ref<Marker>, field: Option<&Field>, end: LinkEnd) -> Option<Transaction> {
    let mut from = project.get(id)?.clone();
    let (other_id, mut other) = match end {
        LinkEnd::Marker(other) => (other, project.get(other).filter(|_| other != id)?.clone()),
        LinkEnd::Floor(at) => {
            let kind = [(TELEPORTER, TELEPORTER), (LAUNCHER, plain::POINT)]
                .into_iter()
                .find(|(own, _)| *own == from.kind.name)?
                .1;
            let mut exit = Marker::new(project, from.map, kind, at, from.team.filter(|_| kind == TELEPORTER), &[]);
            exit.only_in = from.only_in.clone();
            if kind == plain::POINT {
                exit.name = Marker::free_name(project, from.map, "Landing", &[]);
            }
            (Ref::random(), exit)
        }
    };
    let field = field.or_else(|| from.link_fields(project).find(|field| field.takes(&other.kind.name)))?;
    field.takes(&other.kind.name).then(|| from.link(field, other_id))?;
    if field.key == FIELD {
        suit_to_a_wire(&mut from, other_id, &mut other);
    }
    let transaction = Transaction::new(format!("Link {} to {}", from.name, other.name)).put(id, &from);
    Some(if project.get(other_id) == Some(&other) { transaction } else { transaction.put(other_id, &other) })
}

/// Has a new wire do what its author most likely wants, and its far end heed it.
fn suit_to_a_wire(from: &mut Marker, id: Ref<Marker>, to: &mut Marker) {
    let does = match to.kind.name.as_str() {
        DOOR if to.settings::<Door>().opens == Opens::Near => {
            to.set("opens", Opens::AnyWire);
            to.set("closes_after", TIME_TO_GET_THERE);
            return;
        }
        MOVER => return to.set("moves", Moves::Wired),
        DOOR | SEQUENCE => return,
        _ if [AREA, PATCH].contains(&from.kind.name.as_str()) => return,
        _ if to.starts_off => WireEffect::SwitchesOn,
        _ => WireEffect::Toggles,
    };
    let mut wires = from.settings::<Wiring>().wires;
    wires.retain(|wire| wire.to != id);
    wires.push(Wire { does, to: id });
    from.set(FIELD, wires);
}
