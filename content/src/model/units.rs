//! Values that carry their unit or meaning, so that forms know how to show and read them.

pub use crate::grid::point::Point;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-unit" = "s"))]
pub struct Seconds(pub f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-unit" = "m"))]
pub struct Metres(pub f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-unit" = "m/s"))]
pub struct Speed(pub f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-unit" = "°"))]
pub struct Degrees(pub f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-unit" = "%"))]
pub struct Percent(pub f64);

impl Percent {
    pub fn fraction(self) -> f32 {
        (self.0 / 100.0) as f32
    }
}

impl Seconds {
    /// Reads `90`, `90s`, `1:30`, `1.5 min` and `1 min 30 s`, with a decimal point or comma.
    pub fn parse(text: &str) -> Option<Seconds> {
        let text = text.trim().to_lowercase();
        // A spreadsheet may write 4.5E-01, whose letter is no unit.
        if let Some(number) = parse_number(&text) {
            return Some(Seconds(number));
        }
        if let Some(positive) = text.strip_prefix('-').filter(|rest| !rest.contains('-')) {
            return Seconds::parse(positive).map(|seconds| Seconds(-seconds.0));
        }
        if text.contains(':') {
            return text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + parse_number(part)?)).map(Seconds);
        }
        let (mut rest, mut total) = (text.as_str(), None);
        while !rest.is_empty() {
            let (number, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
            let scale = match unit {
                "ms" => 0.001,
                "" | "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
                "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
                "h" | "hour" | "hours" => 3600.0,
                _ => return None,
            };
            total = Some(total.unwrap_or(0.0) + parse_number(number)? * scale);
            rest = after.trim_start();
        }
        total.map(Seconds)
    }

    /// The minutes and the seconds that it is said in: 90 s, but 2 min 30 s.
    pub(crate) fn in_parts(self) -> (Option<f64>, Option<f64>) {
        let (minutes, seconds) = ((self.0 / 60.0).floor(), self.0 % 60.0);
        match (self.0 >= 60.0, seconds == 0.0) {
            (true, true) => (Some(minutes), None),
            (true, false) if self.0 > 120.0 => (Some(minutes), Some(seconds)),
            _ => (None, Some(self.0)),
        }
    }

    /// "7:05", as on a match clock.
    pub fn clock(self) -> String {
        let whole = self.0.max(0.0).ceil() as u64;
        format!("{}:{:02}", whole / 60, whole % 60)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.in_parts() {
            (Some(minutes), None) => write!(f, "{minutes} min"),
            (Some(minutes), Some(seconds)) => write!(f, "{minutes} min {} s", format_number(seconds)),
            (None, _) => write!(f, "{} s", format_number(self.0)),
        }
    }
}

/// Reads a number with a decimal point or a decimal comma. `1,000` could be either of two numbers, so it is neither.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    if may_group_thousands(&text) {
        return None;
    }
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn may_group_thousands(text: &str) -> bool {
    text.split_once(',').is_some_and(|(whole, part)| part.len() == 3 && !whole.trim_matches(['-', '0']).is_empty())
}

/// At most three decimals, and no trailing zeros.
pub fn format_number(number: f64) -> String {
    match format!("{number:.3}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        text => text.to_owned(),
    }
}

/// One of an arena's teams, by its place in the list of teams, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-shape" = "team", "minimum" = 1, "maximum" = crate::base::limits::TEAMS))]
pub struct TeamNumber(u8);

impl TeamNumber {
    pub fn from_index(index: usize) -> TeamNumber {
        TeamNumber(index as u8 + 1)
    }

    pub fn index(self) -> usize {
        usize::from(self.0.saturating_sub(1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(inline, with = "String", extend("x-shape" = "colour", "pattern" = "^#[0-9a-fA-F]{6}$"))]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Colour {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Colour([red, green, blue])
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Colour, String> {
        let digits = text.trim().trim_start_matches('#');
        let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        rgb.map(Colour::hex).ok_or_else(|| format!("\"{text}\" is not a colour; write one like #4da3ff"))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> String {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The name of a built-in symbol, such as `sword` or `flag`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-shape" = "icon"))]
pub struct Icon(pub String);

impl From<&str> for Icon {
    fn from(name: &str) -> Icon {
        Icon(name.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_read_as_people_write_them() {
        for text in ["90", "90s", "1:30", "1.5 min", "1,5 MIN", "1 min 30 s", " 90 seconds "] {
            assert_eq!(Seconds::parse(text), Some(Seconds(90.0)), "{text}");
        }
        for text in ["", "soon", "5 apples", "1:", "NaN", "inf", "--5"] {
            assert_eq!(Seconds::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_shown_duration_reads_back() {
        for seconds in [0.0, 0.25, 60.0, 90.0, 150.5, 600.0, -3.0].map(Seconds) {
            assert_eq!(Seconds::parse(&seconds.to_string()), Some(seconds));
        }
    }

    #[test]
    fn a_comma_is_decimal_unless_it_could_mean_thousands() {
        assert_eq!(["1,5", "0,125", "1,000"].map(parse_number), [Some(1.5), Some(0.125), None]);
    }
}
