//! The limits on what a client sends.

use crate::protocol::{Hello, PROTOCOL};
use arena_content::{Wording, words};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::time::Duration;

pub(super) const LARGEST_MESSAGE: usize = 4096;
/// Messages a second, and how many can be saved up. That is enough for the inputs of the longest stall that is borne.
pub(super) const RATE: (f32, f32) = (60.0, 480.0);
/// What anything but an input counts as toward that rate, since it may write to disk or be sent to many.
pub(super) const COST_OF_A_REQUEST: f32 = 10.0;
/// How many notices may wait for a client, which is some ten seconds of frames.
pub(super) const BACKLOG: usize = 256;
pub(super) const HELLO_WITHIN: Duration = Duration::from_secs(5);
/// A client is pinged this often, and dropped after four times as long without a word or a pong.
pub(super) const PING_EVERY: Duration = Duration::from_secs(5);
/// From one address that is not the server's own.
pub(super) const CONNECTIONS_AN_ADDRESS: usize = 16;
const NAME_LENGTH: std::ops::RangeInclusive<usize> = 1..=24;
const TOKEN_LENGTH: std::ops::RangeInclusive<usize> = 16..=256;

/// Reads a client's message. Some engines have only floats, and send `1.0` for `1`.
pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    fn make_whole(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(make_whole),
            Value::Object(fields) => fields.values_mut().for_each(make_whole),
            _ => {
                let whole = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
                whole.into_iter().for_each(|whole| *value = (whole as i64).into());
            }
        }
    }
    // Going through a value takes twice as long, which most inputs need not pay.
    serde_json::from_str(text).or_else(|_| {
        let mut value = serde_json::from_str(text)?;
        make_whole(&mut value);
        serde_json::from_value(value)
    })
}

impl Hello {
    pub(super) fn check(&self, wording: &Wording) -> Result<(), String> {
        if self.protocol != PROTOCOL {
            Err(wording.say("server-other-version", &[("count", &PROTOCOL), ("value", &self.protocol)]))
        } else if !NAME_LENGTH.contains(&self.name.chars().count())
            || self.name.trim() != self.name
            || self.name.contains(|letter: char| letter.is_control() || words::is_invisible(letter))
        {
            Err(wording.say("server-bad-name", &[("count", NAME_LENGTH.end())]))
        } else if !TOKEN_LENGTH.contains(&self.token.chars().count()) {
            Err(format!("A token is {} to {} characters.", TOKEN_LENGTH.start(), TOKEN_LENGTH.end()))
        } else {
            Ok(())
        }
    }
}
