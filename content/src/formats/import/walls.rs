//! How a map's walls were settled: by a rule, by the best of several guesses, or by clicks.

use super::{WallRule, wall_rule};
use crate::grid::Terrain;
use crate::model::units::Point;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;

/// How many guesses a report gives.
pub(crate) const MOST_CANDIDATES: usize = 8;

/// One way in which the map might mark its walls.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// As `--walls` takes it.
    pub rule: String,
    /// How many cells it blocks.
    pub blocked: usize,
    /// What it makes of each cell, row by row.
    #[serde(skip)]
    pub cells: Arc<[Terrain]>,
}

impl Candidate {
    pub(crate) fn new(rule: &WallRule, cells: Arc<[Terrain]>) -> Candidate {
        Candidate { rule: rule.text(), blocked: cells.iter().filter(|cell| **cell != Terrain::Floor).count(), cells }
    }
}

/// A click that says what is at a place. Everything like it follows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lesson {
    /// In the file's own cells, whatever grid it is imported on.
    pub at: Point,
    pub terrain: Terrain,
    /// What counts as like it. By default, the first of [`Survey::likenesses`](super::Survey::likenesses).
    pub like: Option<WallRule>,
}

impl Lesson {
    pub fn new(at: Point, terrain: Terrain) -> Lesson {
        Lesson { at, terrain, like: None }
    }

    pub(crate) fn finds_nothing(&self) -> String {
        format!("it has no tile or object at {},{} to learn from", self.at.cell().x, self.at.cell().y)
    }
}

impl std::str::FromStr for Lesson {
    type Err = String;

    fn from_str(text: &str) -> Result<Lesson, String> {
        let read = || {
            let (place, terrain) = text.split_once('=')?;
            let [x, y] = <[&str; 2]>::from(place.split_once(',')?).map(|part| part.trim().parse::<u16>().ok());
            Some(Lesson::new(Point(f64::from(x?) + 0.5, f64::from(y?) + 0.5), wall_rule::terrain_called(terrain)?))
        };
        read().ok_or_else(|| "write a column and a row, then wall, low, void or floor, such as 4,7=wall".to_owned())
    }
}

/// What a reader has settled on.
pub(crate) struct Walls {
    pub rule: WallRule,
    /// Whether the author gave it, now or for another map, so that a link should keep it.
    pub is_given: bool,
    /// Sentences. With none, it is sure.
    pub doubts: Vec<String>,
    pub candidates: Vec<Candidate>,
    /// For each lesson, what could count as like the thing that was clicked.
    pub likenesses: Vec<Vec<WallRule>>,
}

impl Walls {
    pub fn guessed(rule: WallRule) -> Walls {
        Walls { rule, is_given: false, doubts: Vec::new(), candidates: Vec::new(), likenesses: Vec::new() }
    }

    /// Takes in a lesson, given what could count as like the thing that was clicked, best first.
    pub fn learn(&mut self, lesson: &Lesson, likenesses: Vec<WallRule>) -> Result<(), String> {
        let like = lesson.like.clone().or(likenesses.first().cloned()).ok_or_else(|| lesson.finds_nothing())?;
        let taught = like.parts().iter().map(|part| part.clone().is(lesson.terrain));
        self.rule = WallRule::all_of([self.rule.clone()].into_iter().chain(taught));
        self.is_given = true;
        self.doubts.clear();
        self.likenesses.push(likenesses);
        Ok(())
    }
}

pub(crate) const NO_WALLS: &str = "No walls were found, so the whole map is floor. Click a wall in the import’s picture, choose a rule, or paint them.";

pub(crate) fn only_a_guess(rule: &WallRule) -> String {
    format!("The walls are a guess from {rule}. Check them on the map.")
}
