//! Seeded damage to a good file.

use arena_content::Rng;
use std::ops::Range;

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "2",
    "255",
    "2048",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
    "1e39",
    "0.00001",
    "-0.5",
];
const WORDS: [&str; 12] =
    ["null", "true", "[]", "{}", "\"\"", "\"é\u{202e}😀\"", "\"../x\"", "<", "&", "\n", ",", "\""];

/// The stretches of text that are one number, or one quoted string.
fn tokens(bytes: &[u8], numbers: bool) -> Vec<Range<usize>> {
    if numbers {
        let runs = bytes
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            .scan(0, |at, run| Some((std::mem::replace(at, *at + run.len())..*at, run[0])));
        return runs.filter(|(_, first)| first.is_ascii_digit()).map(|(run, _)| run).collect();
    }
    let quotes: Vec<usize> = (0..bytes.len()).filter(|at| bytes[*at] == b'"').collect();
    quotes.chunks_exact(2).map(|pair| pair[0]..pair[1] + 1).collect()
}

/// Most changes leave the syntax whole, so that they reach the code behind it.
pub(super) fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..1 + rng.below(3) {
        let (way, at) = (rng.below(10), rng.below(bytes.len() as u32) as usize);
        let (span, tokens) = (at..(at + rng.below(30) as usize).min(bytes.len()), tokens(&bytes, way < 5));
        // Tile data would otherwise take nearly every change.
        let near_the_start = &tokens[..tokens.len().min(if rng.chance(0.5) { 40 } else { usize::MAX })];
        let (token, other) = (
            rng.pick(near_the_start).cloned().unwrap_or(span.clone()),
            rng.pick(&tokens).cloned().unwrap_or(span.clone()),
        );
        let (place, with) = match way {
            0..5 => (token, rng.pick(&NUMBERS).unwrap().as_bytes().to_vec()),
            5 => (token, rng.pick(&WORDS).unwrap().as_bytes().to_vec()),
            6 | 7 => (token, bytes[other].to_vec()),
            8 => (span, vec![rng.bits() as u8; rng.below(2) as usize]),
            _ if rng.chance(0.3) => (at..bytes.len(), Vec::new()),
            _ => (at..at, bytes[span].to_vec()),
        };
        bytes.splice(place, with);
    }
    bytes
}
