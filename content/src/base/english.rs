//! Small pieces of English shared by messages, labels and the checklist.

/// A marker's full name: its map's, a slash and its own.
const LONGEST_COMPARED: usize = 2 * super::limits::NAME_LENGTH + 1;

/// "1 spawn", "3 spawns".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number as u64), if number == 1 { one } else { many })
}

/// "3 × Elixir", or for one just its name.
pub fn stack(count: u32, name: &str) -> String {
    if count == 1 { name.to_owned() } else { format!("{count} × {name}") }
}

/// "12,500".
pub fn grouped(number: u64) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// "a, b and c".
pub fn list<S: AsRef<str>>(items: &[S], joiner: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joiner} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn is_plural(team: &str) -> bool {
    team.ends_with(['s', 'S'])
}

/// The form of a word that goes with a team's name: "Blue needs", but "Zombies need".
pub fn agreeing<'a>(team: &str, one: &'a str, many: &'a str) -> &'a str {
    if is_plural(team) { many } else { one }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "Team size" from `team_size`.
pub fn label(key: &str) -> String {
    capitalised(&key.replace(['_', '-'], " "))
}

/// "Blue’s lead", or "Survivors’ lead".
pub fn possessive(owner: &str, thing: &str) -> String {
    format!("{owner}’{} {thing}", if owner.ends_with('s') { "" } else { "s" })
}

/// The form in which names are compared, since they match in any letter case and however an accent was typed.
pub fn folded(name: &str) -> String {
    let lower = name.trim().to_lowercase();
    if lower.is_ascii() { lower } else { unicode_normalization::UnicodeNormalization::nfc(lower.as_str()).collect() }
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    folded(a) == folded(b)
}

/// `flag-stand` from "Flag stand": the form in which the name of a cue, a counter or a type of marker is stored.
pub(crate) fn kebab_case(name: &str) -> String {
    folded(name).replace([' ', '_'], "-")
}

/// Whether a character draws nothing, and could make one name look like another or turn the text after it round.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// Text without what the eye cannot tell: invisible marks are dropped, and each run of any sort of space is one space.
pub(crate) fn as_seen(text: &str) -> String {
    const SOFT_HYPHEN: char = '\u{ad}';
    let is_dropped = |letter: char| letter == SOFT_HYPHEN || is_invisible(letter) && !letter.is_whitespace();
    text.replace(is_dropped, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The same for names that differ only as pasting and automatic correction make them: in spaces, quotes and dashes.
/// It is apart from [`folded`], since projects may hold two such names, and characters are stored under folded ones.
pub(crate) fn likeness_key(name: &str) -> String {
    if name.bytes().all(|letter| matches!(letter, b' '..=b'~')) && !name.contains("  ") {
        return folded(name);
    }
    let plain = |letter| match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2010}'..='\u{2014}' | '−' => '-',
        _ => letter,
    };
    folded(&as_seen(name)).chars().map(plain).collect()
}

/// The known name that `name` looks just like, unless it is itself known.
pub fn lookalike(name: &str, known: impl IntoIterator<Item = String>) -> Option<String> {
    let key = likeness_key(name);
    let alike: Vec<String> = known.into_iter().filter(|other| likeness_key(other) == key).collect();
    let is_known = alike.iter().any(|other| same_name(other, name));
    alike.into_iter().next().filter(|_| !is_known)
}

/// The end of a message about an unknown name: the known names that are most like it.
pub fn suggestion<S: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = S>) -> String {
    // A comparison takes time and memory by the product of the two lengths, and a file can hold text of any length.
    let start_of = |name: &str| folded(&name.chars().take(LONGEST_COMPARED).collect::<String>());
    let unknown = start_of(unknown);
    let likeness = |name: &str| {
        let name = start_of(name);
        strsim::normalized_damerau_levenshtein(&unknown, &name) + if name.contains(&unknown) { 1.0 } else { 0.0 }
    };
    let mut ranked: Vec<(f64, S)> = known.into_iter().map(|name| (likeness(name.as_ref()), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = ranked.first().map_or(0.0, |(likeness, _)| *likeness);
    let near = ranked.iter().take(3).filter(|(likeness, _)| *likeness >= best - 0.25);
    let quoted: Vec<String> = near.map(|(_, name)| format!("\"{}\"", name.as_ref())).collect();
    if quoted.is_empty() { String::new() } else { format!("; did you mean {}?", list(&quoted, "or")) }
}

/// Text that stays text inside HTML or XML, in an attribute too. Characters that XML cannot hold are dropped.
pub fn escaped(text: &str) -> String {
    let safe = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\n', "&#10;");
    safe.replace(|letter: char| letter.is_control() || ['\u{fffe}', '\u{ffff}'].contains(&letter), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(["7", "999", "1,000", "1,234,567"], [7, 999, 1000, 1_234_567].map(grouped));
        assert_eq!(list(&["a", "b", "c"], "and"), "a, b and c");
        assert_eq!(list(&["a"], "and"), "a");
    }

    #[test]
    fn a_typo_gets_the_nearest_name() {
        assert_eq!(suggestion("tean_size", ["win", "team_size", "scores"]), "; did you mean \"team_size\"?");
        assert_eq!(suggestion("anything", [""; 0]), "");
    }

    #[test]
    fn a_huge_name_is_compared_by_its_start() {
        let near = "a".repeat(LONGEST_COMPARED);
        let huge = near.clone() + &"b".repeat(100_000);
        assert_eq!(suggestion(&huge, [&near, &"b".repeat(LONGEST_COMPARED)]), format!("; did you mean \"{near}\"?"));
    }

    #[test]
    fn invisible_marks_are_dropped_and_invisible_breaks_are_spaces() {
        assert_eq!(as_seen("\u{feff}Spi\u{ad}rit\u{2028}wolf\u{200b}"), "Spirit wolf");
    }
}
