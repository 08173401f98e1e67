//! Patches of a surface, and painting them.

use super::{PATCH, Whom, Wire, cues};
use crate::editing::layout::Names;
use crate::grid::{Cell, stencil};
use crate::model::mechanic::{Footing, MarkerType, TeamUse};
use crate::model::records::prelude::*;
use crate::model::records::{Map, Marker, Surface};
use crate::model::{Edit, Transaction};
use std::collections::BTreeSet;

/// Cells of floor that are painted with a surface, such as one pool of lava or one bush.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Patch {
    pub surface: Option<Ref<Surface>>,
    pub affects: Whom,
    /// One line of text for each row, about the marker's position: `#` is painted and `.` is not.
    #[default(vec!["###".to_owned(); 3])]
    #[schemars(length(max = limits::MAP_SIDE), extend("x-hidden" = true))]
    pub rows: Vec<String>,
    /// They are held while a player whom it affects is on it.
    #[schemars(length(max = 16), extend("x-row" = "wire", "x-of" = "*", "x-more" = true))]
    pub wires: Vec<Wire>,
}

pub(super) fn marker_type() -> MarkerType {
    MarkerType {
        footing: Footing::Anywhere,
        painted: Some("rows"),
        used_by: &[cues::AREA_ENTERED],
        stock: r#"{"surface": "Lava"}"#,
        validate,
        ..MarkerType::new::<Patch>(PATCH, "Surface", "waves", TeamUse::Optional)
    }
}

fn validate(_: &Project, marker: &Marker) -> Result<(), Refusal> {
    for (index, row) in marker.settings::<Patch>().rows.iter().enumerate() {
        let reason = match row.chars().find(|letter| ![stencil::PAINTED, stencil::BARE].contains(letter)) {
            Some(letter) => format!("has '{letter}'; use # for a painted cell and . for a bare one"),
            None if row.len() > limits::MAP_SIDE as usize => {
                format!("is longer than the limit of {}", limits::MAP_SIDE)
            }
            None => continue,
        };
        return Err(Refusal::new(format!("rows.{index}"), reason));
    }
    Ok(())
}

/// The sets of cells that are joined by their sides or corners.
fn blobs(mut cells: BTreeSet<Cell>) -> Vec<BTreeSet<Cell>> {
    let next = || {
        let (mut blob, mut pending) = (BTreeSet::new(), vec![cells.pop_first()?]);
        while let Some(cell) = pending.pop() {
            blob.insert(cell);
            pending.extend(cell.square(1).filter(|other| cells.remove(other)));
        }
        Some(blob)
    };
    std::iter::from_fn(next).collect()
}

/// Paints the floor among some cells with a surface, or with none wipes them. What touches a patch of the same surface
/// joins it, and any other surface there is wiped.
pub fn paint(project: &Project, map: Ref<Map>, surface: Option<Ref<Surface>>, cells: &[Cell]) -> Transaction {
    let name = surface.and_then(|surface| project.get(surface)).map(|surface| surface.name.as_str());
    let mut transaction = Transaction::new(name.map_or("Wipe a surface".to_owned(), |name| format!("Paint {name}")));
    let is_floor = |cell: &Cell| project.ground(map).is_some_and(|ground| ground.grid().is_floor(*cell));
    let stroke: BTreeSet<Cell> = cells.iter().copied().filter(|cell| name.is_none() || is_floor(cell)).collect();
    let patches = project.on_map::<Marker>(map).filter(|(_, marker)| marker.kind.name == PATCH);
    let mut patches: Vec<(Ref<Marker>, Marker, BTreeSet<Cell>)> = patches
        .map(|(id, marker)| (id, marker.clone(), marker.painted(project).into_iter().flatten().collect()))
        .collect();
    let is_the_same = |marker: &Marker| name.is_some() && marker.settings::<Patch>().surface == surface;
    patches
        .iter_mut()
        .filter(|(_, marker, _)| !is_the_same(marker))
        .for_each(|(.., cells)| cells.retain(|cell| !stroke.contains(cell)));
    let mut names = Names::on(project, map);
    for blob in blobs(stroke).into_iter().filter(|_| name.is_some()) {
        let touches =
            |cells: &BTreeSet<Cell>| blob.iter().flat_map(|cell| cell.square(1)).any(|cell| cells.contains(&cell));
        let mut touched = patches.iter_mut().filter(|(_, marker, cells)| is_the_same(marker) && touches(cells));
        if let Some((_, first, joined)) = touched.next() {
            // One that is set up differently stays a patch of its own.
            let is_alike = |other: &Marker| {
                let [a, b] = [&*first, other].map(|marker| Patch { rows: Vec::new(), ..marker.settings() });
                a == b
                    && (first.team, first.starts_off, &first.only_in, &first.own)
                        == (other.team, other.starts_off, &other.only_in, &other.own)
            };
            touched
                .filter(|(id, other, _)| is_alike(other) && project.used_by(id.id).is_empty())
                .for_each(|(.., cells)| joined.append(cells));
            joined.extend(blob);
        } else {
            let mut marker = Marker::new(project, map, PATCH, Point::default(), None, &[]);
            marker.name = names.take(&format!("{} 1", name.unwrap_or_default()));
            marker.set("surface", surface);
            patches.push((Ref::random(), marker, blob));
        }
    }
    for (id, mut marker, cells) in patches {
        let before = project.get(id).and_then(|known| known.painted(project)).map(BTreeSet::from_iter);
        marker.paint(project, &cells.iter().copied().collect::<Vec<_>>());
        match before {
            Some(before) if before == cells => {}
            Some(_) if cells.is_empty() => transaction.edits.push(Edit::Remove(id.id)),
            None if cells.is_empty() => {}
            _ => transaction.add(id, &marker, None),
        }
    }
    project.cut_links(&mut transaction);
    transaction
}
