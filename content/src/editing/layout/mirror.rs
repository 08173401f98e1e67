//! Keeping a map symmetric. A marker's twin is whichever marker of its type stands at its image, so nothing is stored.

use super::Names;
use crate::grid::{Cell, Grid, Symmetry};
use crate::model::records::{Map, Marker, OnlyIn};
use crate::model::units::{Point, TeamNumber};
use crate::model::{Edit, Project, Ref, Transaction};
use glam::Vec2;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy)]
pub struct Mirror<'a> {
    pub(super) project: &'a Project,
    pub(super) grid: &'a Grid,
    pub(super) map: Ref<Map>,
    pub symmetry: Symmetry,
    teams: usize,
}

/// A marker's type, its team, its place in hundredths of a cell, and where it is used.
type Spot = (String, Option<TeamNumber>, [i64; 2], OnlyIn);

fn spot(marker: &Marker) -> Spot {
    let place = [marker.at.0, marker.at.1].map(|along| (along * 100.0).round() as i64);
    (marker.kind.name.clone(), marker.team, place, marker.only_in.clone())
}

/// A marker to be saved as the image of another, this many turns on.
struct Twin {
    id: Ref<Marker>,
    image: Marker,
    turns: usize,
}

impl<'a> Mirror<'a> {
    /// `None` unless the map has the shape for it.
    pub fn new(project: &'a Project, map: Ref<Map>, symmetry: Symmetry, teams: usize) -> Option<Mirror<'a>> {
        let grid = project.ground(map)?.grid();
        symmetry.fits(grid).then_some(Mirror { project, grid, map, symmetry, teams: teams.max(2) })
    }

    /// A cell and then its images.
    pub fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.symmetry.orbit(self.grid, cell)
    }

    fn next_team(&self, team: TeamNumber) -> TeamNumber {
        let next =
            if self.symmetry == Symmetry::QuarterTurn { (team.index() + 1) % self.teams } else { team.index() ^ 1 };
        if team.index() < self.teams && next < self.teams { TeamNumber::from_index(next) } else { team }
    }

    fn image(&self, marker: &Marker) -> Marker {
        let mut image = Marker { team: marker.team.map(|team| self.next_team(team)), ..marker.clone() };
        image.carry(self.project, |point| self.symmetry.carry(self.grid, point));
        let size = |field| marker.kind.settings.get(field);
        if let Some((width, height)) = size("width").zip(size("height")).filter(|_| self.symmetry.swaps_axes()) {
            image.set("width", height);
            image.set("height", width);
        }
        // A block with an even side has no middle cell, so its marker's image is a cell off.
        if let Some(cells) = self.project.catalog().marker_type(&marker.kind.name).and_then(|kind| kind.footprint) {
            let corners = cells(marker)
                .into_iter()
                .map(|cell| self.symmetry.apply(self.grid, cell))
                .min()
                .zip(cells(&image).into_iter().min());
            image.at = corners.map_or(image.at, |(wanted, found)| image.at + (Point::from(wanted) - found.into()));
        }
        image
    }

    /// Each with its number of turns. One that would fall on the marker itself is left out.
    pub fn images(&self, marker: &Marker) -> impl Iterator<Item = (usize, Marker)> {
        let images = std::iter::successors(Some(self.image(marker)), |last| Some(self.image(last)));
        (1..=self.symmetry.images()).zip(images).filter(|(_, image)| spot(image).2 != spot(marker).2)
    }

    fn spots(&self, project: &Project) -> HashMap<Spot, Ref<Marker>> {
        project.on_map::<Marker>(self.map).map(|(id, marker)| (spot(marker), id)).collect()
    }

    /// A transaction, with whatever it does to this map's markers done to their twins too. New markers get new twins.
    pub fn follow(&self, mut transaction: Transaction) -> Transaction {
        let edited: Vec<Ref<Marker>> = transaction
            .edits
            .iter()
            .filter_map(|edit| match edit {
                Edit::Put { id, .. } | Edit::Remove(id) => Some(Ref::new(*id)),
                Edit::Paint { .. } => None,
            })
            .collect();
        let Some(after) = (!edited.is_empty()).then(|| self.project.apply(&transaction).ok()).flatten() else {
            return transaction;
        };
        let (before, now, mut twins, mut done): (_, _, _, HashSet<_>) =
            (self.spots(self.project), self.spots(&after), Vec::new(), edited.iter().copied().collect());
        let mut removed = Vec::new();
        for id in edited {
            let [old, new] =
                [self.project, &after].map(|project| project.get(id).filter(|marker| marker.map == self.map));
            let Some(old) = old else {
                let missing = new
                    .into_iter()
                    .flat_map(|new| self.images(new))
                    .filter(|(_, image)| !now.contains_key(&spot(image)));
                twins.extend(missing.map(|(turns, image)| Twin { id: Ref::random(), image, turns }));
                continue;
            };
            for (turns, twin) in self
                .images(old)
                .filter_map(|(turns, image)| Some((turns, *before.get(&spot(&image))?)))
                .filter(|(_, twin)| done.insert(*twin))
            {
                match new.and_then(|new| self.images(new).find(|(count, _)| *count == turns)) {
                    Some((_, mut image)) => {
                        // Triggers tell twins apart by their tags.
                        if let Some(known) = after.get(twin).filter(|known| known.own != old.own) {
                            image.own = known.own.clone();
                        }
                        twins.push(Twin { id: twin, image, turns });
                    }
                    None => removed.push(twin.id),
                }
            }
        }
        transaction.edits.extend(after.deletion_of_all(String::new(), &removed).edits);
        self.save(&after, twins, &mut transaction);
        transaction
    }

    /// Names the twins, and points their links at the twins of what the originals name.
    fn save(&self, project: &Project, twins: Vec<Twin>, transaction: &mut Transaction) {
        let (mut names, mut spots) = (Names::on(project, self.map), self.spots(project));
        spots.extend(twins.iter().map(|twin| (spot(&twin.image), twin.id)));
        for Twin { id, image, turns } in twins {
            let known = project.get(id);
            let mut twin = Marker {
                name: known.map_or_else(|| names.take(&image.name), |known| known.name.clone()),
                source: known.and_then(|known| known.source.clone()),
                ..image.clone()
            };
            twin.relink(project, |other| {
                let mirrored =
                    project.get(other).and_then(|other| self.images(other).find(|(count, _)| *count == turns));
                mirrored.map_or(Some(other), |(_, image)| spots.get(&spot(&image)).copied())
            });
            transaction.add(id, &twin, None);
        }
    }

    /// Whether a place is in the half, or the quarter, that lies toward `kept`.
    pub fn is_toward(&self, kept: Vec2, place: Point) -> bool {
        let middle = self.grid.size() / 2.0;
        let (pointed, ways) = (Point(kept.x.into(), kept.y.into()), Cell::STEPS.map(|step| step.centre() - 0.5));
        let image = self.symmetry.carry(self.grid, pointed).vec2();
        // A way along a mirror's axis tells neither side from the other.
        let fit = |way: Vec2| (way.dot(kept - image) > 1e-3, way.normalize().dot(kept - middle));
        let way =
            ways.into_iter().reduce(|best, way| if fit(way) >= fit(best) { way } else { best }).unwrap_or_default();
        let merit = |place: Point| (way.dot(place.vec2() - middle), -place.1, -place.0);
        let images = std::iter::successors(Some(place), |last| Some(self.symmetry.carry(self.grid, *last)));
        images.skip(1).take(self.symmetry.images()).all(|image| merit(image) <= merit(place))
    }

    /// A painted marker that lies across the axis, with its kept cells and their images. A twin would overlap it.
    fn evened_across_the_axis(
        &self,
        marker: &Marker,
        kept: Vec2,
        spots: &HashMap<Spot, Ref<Marker>>,
    ) -> Option<Marker> {
        let cells = marker.painted(self.project)?;
        let staying: Vec<Cell> = cells.iter().copied().filter(|cell| self.is_toward(kept, (*cell).into())).collect();
        let is_twinned = self.images(marker).any(|(_, image)| {
            let twin = spots.get(&spot(&image)).and_then(|id| self.project.get(*id));
            twin.is_some_and(|twin| twin.painted(self.project) == image.painted(self.project))
        });
        (!staying.is_empty() && staying.len() < cells.len() && !is_twinned).then(|| {
            let mut evened = marker.clone();
            evened.paint(self.project, &staying.iter().flat_map(|cell| self.orbit(*cell)).collect::<Vec<_>>());
            evened
        })
    }

    /// Makes the rest of the map the image of the part toward `kept`. Markers that are already twins keep their names.
    pub fn copy_part(&self, kept: Vec2) -> Transaction {
        let mut transaction = Transaction::new("Mirror the map");
        let sources = self.grid.cells().filter(|cell| self.is_toward(kept, (*cell).into()));
        transaction.paint(
            self.project,
            self.map,
            sources.flat_map(|cell| self.orbit(cell).skip(1).map(move |image| (image, self.grid.terrain(cell)))),
        );
        self.copy_art(kept, &mut transaction);
        let (spots, mut originals, mut others) = (self.spots(self.project), Vec::new(), Vec::new());
        for (id, marker) in self.project.on_map::<Marker>(self.map) {
            match self.evened_across_the_axis(marker, kept, &spots) {
                Some(evened) if evened == *marker => {}
                Some(evened) => transaction.add(id, &evened, None),
                None if self.is_toward(kept, marker.at) => originals.push((id, marker)),
                None => others.push(id),
            }
        }
        let images = originals
            .iter()
            .flat_map(|(_, marker)| self.images(marker))
            .filter(|(_, image)| !self.is_toward(kept, image.at));
        let twins: Vec<Twin> = images
            .map(|(turns, image)| Twin {
                id: spots.get(&spot(&image)).copied().unwrap_or_else(Ref::random),
                image,
                turns,
            })
            .collect();
        let staying: HashSet<Ref<Marker>> = twins.iter().map(|twin| twin.id).collect();
        let removed: Vec<_> = others.iter().filter(|id| !staying.contains(id)).map(|id| id.id).collect();
        transaction.edits.extend(self.project.deletion_of_all(String::new(), &removed).edits);
        self.save(self.project, twins, &mut transaction);
        transaction
    }
}
