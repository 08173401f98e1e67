//! Finds a tile map's walls. Its format has no notion of one, so each game marks them in a way of its own.
//!
//! [`clues`] gathers what might mark them, [`ranking`] makes guesses of those and scores each by its [`effect`], and
//! [`doubts`] says why the best might be wrong. [`teaching`] turns clicks into more of the rule, which [`paint`] applies.

mod choices;
mod clues;
mod doorways;
mod doubts;
mod effect;
mod kinds;
mod paint;
mod ranking;
mod teaching;

pub use choices::all as choices;

use super::pieces::Pieces;
use crate::base::english;
use crate::formats::import::vocabulary::{Role, names_obstacles};
use crate::formats::import::walls::{NO_WALLS, Walls};
use crate::formats::import::{Candidate, Options, WallRule};
use crate::grid::{Cell, Grid, Ground};
use crate::model::records::Link;
use crate::model::units::Point;
use clues::{Clue, Kind};
use doorways::ShutDoorway;
use effect::GuessScorer;
use ranking::Guess;

/// A layer with no more different tiles than this is a marking, and with more it is a picture.
const FEW_TILES: usize = 8;

pub struct Found {
    pub grid: Grid,
    pub walls: Walls,
    /// The layers that only mark walls, and are not art.
    pub marking_layers: Vec<usize>,
    pub play_area: Option<Point>,
    pub shut_doorway: Option<ShutDoorway>,
}

pub fn find(pieces: &Pieces, options: &Options, earlier: &[&Link]) -> Result<Found, String> {
    let (judge, clues) = (GuessScorer::new(pieces), clues::all(pieces));
    let guesses = ranking::best(pieces, &judge, &clues);
    let mut walls = match (&options.walls, remembered(pieces, earlier)) {
        (Some(rule), _) => Walls { is_given: true, ..Walls::guessed(given(pieces, rule)?) },
        (None, Some(rule)) => {
            let guess = Guess::new(pieces, &judge, rule, Kind::Property.weight());
            let outright: Vec<Clue> = clues.iter().filter(|clue| clue.kind <= Kind::WallArt).cloned().collect();
            let doubts = doubts::about(pieces, &judge, &outright, &guess, &[]);
            Walls { is_given: true, doubts, ..Walls::guessed(guess.rule) }
        }
        (None, None) => guessed(pieces, &judge, &clues, &guesses),
    };
    walls.candidates = guesses.iter().map(|guess| Candidate::new(&guess.rule, guess.cells.clone())).collect();
    for (count, lesson) in (1..).zip(&options.lessons) {
        let likenesses =
            teaching::RuleLearner { pieces, judge: &judge, rule: &walls.rule }.likenesses(&options.lessons[..count]);
        walls.learn(lesson, likenesses)?;
    }
    let known = guesses.into_iter().find(|guess| guess.rule == walls.rule);
    let Guess { cells, effect, .. } = known.unwrap_or_else(|| Guess::new(pieces, &judge, walls.rule.clone(), 0.0));
    let width = pieces.width as usize;
    let grid =
        Grid::from_fn(pieces.width, pieces.height, |cell: Cell| cells[cell.y as usize * width + cell.x as usize]);
    let is_news = |cell: &Cell| {
        let ground = Ground::new(grid.clone());
        ground.region(*cell) != ground.level()
    };
    let play_area = effect
        .level
        .map(|cell| Cell::new((cell % width) as i32, (cell / width) as i32))
        .filter(is_news)
        .map(Point::from);
    Ok(Found {
        grid,
        marking_layers: marking_layers(pieces, &walls.rule),
        play_area,
        shut_doorway: doorways::shut_by(pieces, &walls.rule, &cells),
        walls,
    })
}

/// Checks that a rule that was asked for applies to the map. Its parts that do not are kept, for the map's next save.
fn given(pieces: &Pieces, rule: &WallRule) -> Result<WallRule, String> {
    if *rule == WallRule::None || rule.parts().iter().any(|part| pieces.finds(part)) {
        return Ok(rule.clone());
    }
    let layers: Vec<_> = pieces.scene.layers.iter().map(|layer| format!("\"{}\"", layer.name)).collect();
    Err(format!("no walls are marked by {rule}; its layers are {}", english::list(&layers, "and")))
}

/// The rule that was given for another map with the same tilesets, if it finds walls here too.
fn remembered(pieces: &Pieces, earlier: &[&Link]) -> Option<WallRule> {
    let own = pieces.tilesets();
    let shared = |link: &Link| link.tilesets.iter().filter(|name| own.contains(name)).count();
    let rules = earlier.iter().filter(|link| shared(link) > 0).filter_map(|link| {
        let rule: WallRule = link.walls.as_deref()?.parse().ok()?;
        // An object's id means nothing in another map.
        let rule = WallRule::all_of(
            rule.parts().iter().filter(|part| !matches!(part.split().1, WallRule::Object(_))).cloned(),
        );
        let blocks = |part: &WallRule| part.split().0 != Some(crate::grid::Terrain::Floor) && pieces.finds(part);
        rule.parts().iter().any(blocks).then(|| (shared(link), rule))
    });
    // A rule that was taught further has more parts than the one that it started from.
    rules.max_by_key(|(shared, rule)| (*shared, rule.parts().len())).map(|(_, rule)| rule)
}

fn guessed(pieces: &Pieces, judge: &GuessScorer, clues: &[Clue], guesses: &[Guess]) -> Walls {
    match guesses.split_first().filter(|(best, _)| best.is_credible()) {
        Some((best, others)) => {
            Walls { doubts: doubts::about(pieces, judge, clues, best, others), ..Walls::guessed(best.rule.clone()) }
        }
        None => Walls { doubts: vec![NO_WALLS.to_owned()], ..Walls::guessed(WallRule::None) },
    }
}

fn marking_layers(pieces: &Pieces, rule: &WallRule) -> Vec<usize> {
    let marks = |name: &String| {
        let is_walls = rule.parts().iter().any(|part| *part.split().1 == WallRule::Layer(name.clone()));
        is_walls && Role::of(name) == Role::Collision && !names_obstacles(name)
    };
    let kinds = |own: &[super::pieces::Piece]| {
        own.iter().filter_map(|piece| piece.tile).collect::<std::collections::BTreeSet<_>>().len()
    };
    let marking = pieces
        .by_layer()
        .filter(|(layer, own)| layer.groups.iter().chain([&layer.name]).any(marks) && kinds(own) <= FEW_TILES);
    marking.map(|(_, own)| own[0].layer).collect()
}
