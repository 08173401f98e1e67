//! Puts clues together into guesses, and ranks those by their names and by what they do to the map.

use super::clues::{self, Clue, Kind};
use super::effect::{Effect, GuessScorer};
use super::kinds;
use crate::formats::import::WallRule;
use crate::formats::import::vocabulary::Role;
use crate::formats::import::wall_rule::EVERY_LAYER;
use crate::formats::import::walls::MOST_CANDIDATES;
use crate::formats::tilemap::pieces::{Piece, Pieces};
use crate::grid::Terrain;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// How many cells may be painted to rank one map's guesses, and the fewest and the most guesses that are tried.
const WORK: usize = 16 << 20;
const TRIED: (usize, usize) = (8, 120);
const VARIATIONS: usize = 3;
/// A guess has to score this much to be better than no walls at all.
const CREDIBLE: f64 = 4.4;
/// It may score less if it blocks this share of the map, and still leaves one floor.
const USUAL_WALLS: RangeInclusive<f64> = 0.1..=0.6;

pub struct Guess {
    pub rule: WallRule,
    /// What its names say for it.
    pub weight: f64,
    pub effect: Effect,
    pub cells: Arc<[Terrain]>,
}

impl Guess {
    pub fn new(pieces: &Pieces, judge: &GuessScorer, rule: WallRule, weight: f64) -> Guess {
        let cells = pieces.paint(&rule);
        Guess { rule, weight, effect: judge.of(&cells), cells: cells.into() }
    }

    pub fn score(&self) -> f64 {
        self.weight + self.effect.score()
    }

    /// Whether it is likelier than that the map has no walls.
    pub fn is_credible(&self) -> bool {
        let Effect { floor, connects, buries, .. } = self.effect;
        self.score() >= CREDIBLE || USUAL_WALLS.contains(&(1.0 - floor)) && connects > 0.75 && buries == 0.0
    }

    /// In how many cells one blocks and the other does not.
    pub fn differs_from(&self, other: &Guess) -> usize {
        self.cells
            .iter()
            .zip(other.cells.iter())
            .filter(|(a, b)| (**a == Terrain::Floor) != (**b == Terrain::Floor))
            .count()
    }
}

/// How many cells are worth a word.
pub fn noticeable(pieces: &Pieces) -> usize {
    (pieces.cell_count() / 200).max(1)
}

/// The best few, best first, no two of them much the same.
pub fn best(pieces: &Pieces, judge: &GuessScorer, clues: &[Clue]) -> Vec<Guess> {
    let mut rules = combinations(pieces, clues);
    rules.extend(kinds::guesses(pieces, judge));
    rules.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut seen = BTreeSet::new();
    rules.retain(|(rule, _)| *rule != WallRule::None && seen.insert(rule.text()));
    rules.truncate((WORK / (pieces.cell_count() + 16 * pieces.all.len())).clamp(TRIED.0, TRIED.1));
    let mut guesses: Vec<Guess> =
        rules.into_iter().map(|(rule, weight)| Guess::new(pieces, judge, rule, weight)).collect();
    guesses.retain(|guess| guess.cells.iter().any(|cell| *cell != Terrain::Floor));
    // With no name to speak for it, a guess has to leave somewhere to play.
    guesses
        .retain(|guess| guess.weight >= Kind::Nameless.weight() || guess.effect.floor * guess.effect.connects >= 0.1);
    guesses.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let mut kept: Vec<Guess> = Vec::new();
    for guess in guesses {
        // The first few may be close variations. The rest are worth a picture only if they are another idea.
        let least = noticeable(pieces) * if kept.len() < VARIATIONS { 1 } else { 6 };
        if kept.len() < MOST_CANDIDATES && kept.iter().all(|better| better.differs_from(&guess) >= least) {
            kept.push(guess);
        }
    }
    kept
}

/// The clues together, leaving out each that adds no cell to those before it.
fn joined<'a>(pieces: &Pieces, clues: impl IntoIterator<Item = &'a Clue>) -> WallRule {
    let mut is_blocked = vec![false; pieces.cell_count()];
    let mut adds = |clue: &&Clue| {
        let cells = pieces.picked(&clue.rule.parts()[0]).flat_map(Piece::cells);
        let added = cells.filter(|cell| !std::mem::replace(&mut is_blocked[*cell], true)).count();
        added > 0 || matches!(clue.rule, WallRule::Outside(_))
    };
    // A clue that names floor comes first, so that it does not undo the others.
    let mut kept: Vec<&Clue> = clues.into_iter().filter(&mut adds).collect();
    kept.sort_by_key(|clue| clue.rule.parts().len() == 1);
    WallRule::all_of(kept.into_iter().map(|clue| clue.rule.clone()))
}

/// Rules, each with its weight.
fn combinations(pieces: &Pieces, clues: &[Clue]) -> Vec<(WallRule, f64)> {
    let Some(strongest) = clues.first().map(|clue| clue.kind) else { return Vec::new() };
    let of_kinds = |wanted: &dyn Fn(Kind) -> bool| joined(pieces, clues.iter().filter(|clue| wanted(clue.kind)));
    let (top, is_marked) = (strongest.weight(), strongest < Kind::WallArt);
    let is_main = |kind: Kind| kind == strongest || kind.is_outright();
    // A layer that is there to collide says the most about its own cells, so it is named first.
    let layers = clues.iter().filter(|clue| clue.kind == Kind::CollisionLayer);
    let main = joined(pieces, layers.chain(clues.iter().filter(|clue| is_main(clue.kind))));
    let mut rules = vec![(main.clone(), top + if strongest < Kind::Nameless { 0.5 } else { 0.0 })];
    for kind in clues.iter().map(|clue| clue.kind).collect::<BTreeSet<_>>() {
        rules.push((of_kinds(&|other| other == kind), kind.weight()));
        // What is only drawn as solid usually goes with the rest that is, but not with what is marked as solid.
        let bonus = match kind {
            _ if is_main(kind) => continue,
            Kind::Outline => 0.7,
            Kind::Things => -3.0,
            _ if is_marked => -2.5,
            Kind::Nameless => -0.5,
            _ => 0.7,
        };
        rules.push((
            of_kinds(&|other| is_main(other) || other == kind || (Kind::WallArt..kind).contains(&other)),
            top + bonus,
        ));
    }
    for clue in clues {
        let is_a_layer_above_the_ground = clue.kind == Kind::Nameless && lies_on_the_ground(pieces, &clue.rule);
        let alone = match clue.kind {
            _ if is_a_layer_above_the_ground => 2.0,
            Kind::Nameless if matches!(clue.rule, WallRule::Layer(_)) => 0.8,
            kind => kind.weight() - 2.0,
        };
        rules.push((clue.rule.clone(), alone));
        if !is_main(clue.kind) {
            let weight = top - if is_marked { 3.0 } else { 1.0 } + clue.kind.weight() / 10.0;
            rules.push((WallRule::all_of([clue.rule.clone(), main.clone()]), weight));
        }
    }
    rules.push((WallRule::all_of([main.clone(), WallRule::Sealed]), top - 4.0));
    rules.extend(without_overhead(pieces, &main).map(|rule| (rule, top)));
    let grounds =
        pieces.by_layer().filter(|(layer, _)| clues::role_of(layer) == Role::Ground && !layer.tiles.is_empty());
    let names = [EVERY_LAYER].into_iter().chain(grounds.take(1).map(|(layer, _)| layer.name.as_str()));
    rules.extend(names.map(|name| (WallRule::all_of([WallRule::Outside(name.to_owned()), main.clone()]), top - 4.0)));
    rules
}

/// Whether a rule is for the tile layer that comes next after one that fills the map.
fn lies_on_the_ground(pieces: &Pieces, rule: &WallRule) -> bool {
    let mut layers = pieces.by_layer().filter(|(layer, _)| !layer.tiles.is_empty());
    let is_full = |own: &[Piece]| own.iter().map(Piece::size).sum::<usize>() * 10 >= pieces.cell_count() * 9;
    layers.next().is_some_and(|(_, own)| is_full(own))
        && layers.next().is_some_and(|(layer, _)| *rule == WallRule::Layer(layer.name.clone()))
}

/// A solid tile may also be used on a layer that is drawn overhead, which a game seldom tests.
fn without_overhead(pieces: &Pieces, rule: &WallRule) -> Option<WallRule> {
    let layers: BTreeSet<usize> = pieces.picked(rule).map(|piece| piece.layer).collect();
    let overhead = layers
        .iter()
        .map(|layer| &pieces.scene.layers[*layer])
        .filter(|layer| clues::role_of(layer) == Role::Decoration);
    let floors: Vec<WallRule> = overhead.map(|layer| WallRule::Layer(layer.name.clone()).is(Terrain::Floor)).collect();
    (!floors.is_empty()).then(|| WallRule::all_of([rule.clone()].into_iter().chain(floors)))
}
