//! Why the best guess at the walls might be wrong. With no reason, the importer is sure.

use super::clues::{Clue, Kind};
use super::effect::GuessScorer;
use super::ranking::{Guess, noticeable};
use crate::base::english;
use crate::formats::import::WallRule;
use crate::formats::import::walls::only_a_guess;
use crate::formats::tilemap::pieces::{Piece, Pieces};
use crate::grid::Terrain;
use std::collections::BTreeSet;

/// A guess wins clearly when the next scores this much less.
const CLEAR_LEAD: f64 = 1.5;
const MOST_NAMED: usize = 3;

/// `others` are the guesses that lost to it, best first.
pub fn about(pieces: &Pieces, judge: &GuessScorer, clues: &[Clue], best: &Guess, others: &[Guess]) -> Vec<String> {
    let is_outright = best.weight >= Kind::TileShapes.weight();
    let unexplained = unexplained(pieces, clues, best);
    let is_close = |other: &&Guess| {
        if is_outright { best.score() - other.score() < CLEAR_LEAD } else { other.weight > best.weight + 1.0 }
    };
    let is_a_better_room = |other: &&Guess| {
        other.weight >= Kind::Nameless.weight() && other.effect.is_a_room() && best.effect.encloses < 0.5
    };
    let rival = others.iter().find(is_close).or(others.iter().find(is_a_better_room)).filter(|_| unexplained.is_none());
    let rival = rival.map(|rival| {
        format!("The walls could also be {}, which differs in {}.", rival.rule, cells(best.differs_from(rival)))
    });
    let buried = (best.effect.buries > 0.25).then(|| "Some of the map's own spawns are inside walls.".to_owned());
    let bare = Some(judge.bare_margin(&best.cells)).filter(|count| *count >= noticeable(pieces) * 4);
    let bare = bare.map(|count| format!("{} with no tile, around the level, were left as floor.", cells(count)));
    let sizes = |size: fn(&Piece) -> usize| pieces.picked(&best.rule).map(size).sum::<usize>();
    let are_lines = sizes(|piece| piece.cover.fences.len()) > sizes(|piece| piece.cover.cells.len());
    let sealed =
        (are_lines && best.effect.connects < 0.95).then(|| "They cut off floor that may be meant as solid.".to_owned());
    let is_plain =
        is_outright && best.effect.floor > 0.0 || best.effect.is_a_room() && leaves_plain_floor(pieces, best);
    let reasons: Vec<String> = [unexplained, rival, buried, bare.or(sealed)].into_iter().flatten().collect();
    (!is_plain || !reasons.is_empty()).then(|| only_a_guess(&best.rule)).into_iter().chain(reasons).collect()
}

fn cells(count: usize) -> String {
    english::count(count, "cell", "cells")
}

/// Where only the tiles tell walls from floor, whether all that is left is one tile, so that no other could be a wall.
fn leaves_plain_floor(pieces: &Pieces, best: &Guess) -> bool {
    let verdicts = pieces.verdicts(&best.rule);
    let judged = || pieces.all.iter().zip(&verdicts).filter(|(piece, _)| piece.object.is_none() && !piece.is_blank);
    let layers: BTreeSet<usize> =
        judged().filter(|(_, verdict)| verdict.is_some()).map(|(piece, _)| piece.layer).collect();
    let sizes = |are_walls: bool| {
        let beside =
            judged().filter(|(piece, verdict)| verdict.is_some() == are_walls && layers.contains(&piece.layer));
        let sizes: Vec<usize> = beside.map(|(piece, _)| piece.size()).collect();
        sizes.iter().sum::<usize>() - sizes.iter().max().unwrap_or(&0)
    };
    let is_named = best.weight >= Kind::WallArt.weight();
    sizes(false) < noticeable(pieces) * 2 && (is_named || sizes(true) < noticeable(pieces) * 2)
}

/// Names what looks solid and has been left as floor, without the author having said so.
fn unexplained(pieces: &Pieces, clues: &[Clue], best: &Guess) -> Option<String> {
    let floors =
        WallRule::all_of(best.rule.parts().iter().filter(|part| part.split().0 == Some(Terrain::Floor)).cloned());
    let wall_layers: BTreeSet<usize> =
        pieces.picked(&best.rule).filter(|piece| piece.object.is_some()).map(|piece| piece.layer).collect();
    let (mut is_told, mut names) = (vec![false; pieces.cell_count()], Vec::new());
    pieces.picked(&floors).flat_map(Piece::cells).for_each(|cell| is_told[cell] = true);
    for clue in clues {
        let is_beside_walls = || pieces.picked(&clue.rule).any(|piece| wall_layers.contains(&piece.layer));
        let is_a_symbol = matches!(&clue.rule, WallRule::Type(name) if name.chars().count() == 1);
        if clue.kind >= Kind::Nameless && best.weight >= Kind::Type.weight() && !is_a_symbol && !is_beside_walls() {
            continue;
        }
        let own: Vec<usize> = match &clue.rule {
            WallRule::Outside(_) | WallRule::Several(_) => pieces
                .paint(&clue.rule)
                .into_iter()
                .enumerate()
                .filter(|(_, cell)| *cell != Terrain::Floor)
                .map(|(cell, _)| cell)
                .collect(),
            rule => pieces.picked(rule).flat_map(|piece| &piece.cover.cells).map(|cell| *cell as usize).collect(),
        };
        let free: Vec<usize> =
            own.iter().copied().filter(|cell| best.cells[*cell] == Terrain::Floor && !is_told[*cell]).collect();
        // Art often overhangs what collides, as the top of a tree does, so it has to be mostly free to count.
        let is_mostly_free = free.len()
            * if clue.kind <= Kind::Hint || best.weight < Kind::TileShapes.weight() { 10 } else { 2 }
            >= own.len();
        if is_mostly_free && free.len() >= noticeable(pieces) {
            names.push(format!("{} ({})", clue.rule.parts()[0].split().1, cells(free.len())));
            free.into_iter().for_each(|cell| is_told[cell] = true);
        }
        if names.len() == MOST_NAMED {
            break;
        }
    }
    (!names.is_empty()).then(|| format!("Left as floor, but perhaps walls: {}.", english::list(&names, "and")))
}
