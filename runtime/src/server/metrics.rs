//! How the server is doing, as its threads last noted it, and that in Prometheus's text format.

use crate::host::Census;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// With no tick for this long, the server is not healthy.
const STALLED_AFTER: Duration = Duration::from_secs(5);

/// How a server is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "status")]
#[non_exhaustive]
pub struct Status {
    pub protocol: u32,
    #[serde(flatten)]
    pub census: Census,
    pub ticks: u64,
    /// Those that finished after the next was due.
    pub late_ticks: u64,
    /// Those that an overloaded match missed, while the others went on.
    #[serde(default)]
    pub slowed_ticks: u64,
    /// Why the bundle that is now on disk is not being served, or null.
    pub refused_bundle: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Readings {
    pub status: Status,
    pub connections: usize,
    pub sign_ins: u64,
    pub ledger_batches: u64,
    pub cannot_save: bool,
    pub ticked_at: Option<Instant>,
}

#[derive(Default)]
pub(super) struct SharedStatus(Mutex<Readings>);

impl SharedStatus {
    pub fn with<T>(&self, work: impl FnOnce(&mut Readings) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn get(&self) -> Readings {
        self.with(|readings| readings.clone())
    }

    pub fn health_problem(&self) -> Option<&'static str> {
        self.with(|readings| match readings.ticked_at {
            Some(then) if then.elapsed() > STALLED_AFTER => Some("the server has stalled"),
            _ => readings.cannot_save.then_some("characters cannot be saved"),
        })
    }
}

pub(super) fn text(readings: &Readings) -> String {
    let Status { census, ticks, late_ticks, slowed_ticks, refused_bundle, .. } = &readings.status;
    let metrics = [
        ("bundle_version", "The version that new matches use.", census.version.into()),
        ("bundle_refused", "1 while the bundle on disk is refused.", refused_bundle.is_some().into()),
        ("connections", "Players who are signed in.", readings.connections as u64),
        ("people", "Those, and players who have dropped and may rejoin.", census.people as u64),
        ("queued", "People in queues.", census.queued as u64),
        ("matches", "Matches being played, hubs included.", census.matches as u64),
        ("ledger_failing", "1 while characters cannot be saved.", readings.cannot_save.into()),
        ("sign_ins_total", "Players let in.", readings.sign_ins),
        ("ledger_batches_total", "Writes to the characters file that were tried.", readings.ledger_batches),
        ("ticks_total", "Ticks of the server.", *ticks),
        ("late_ticks_total", "Ticks that finished after the next was due.", *late_ticks),
        ("slowed_ticks_total", "Ticks that an overloaded match missed.", *slowed_ticks),
    ];
    let lines = |(name, help, value): (&str, &str, u64)| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        format!("# HELP arena_{name} {help}\n# TYPE arena_{name} {kind}\narena_{name} {value}\n")
    };
    metrics.map(lines).concat()
}
