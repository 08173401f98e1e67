//! What the Lab keeps of an arena besides its runs.

use arena_content::LabRun;
use arena_content::units::format_number;
use arena_runtime::lab::{Cause, Matchups, Summary, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Study {
    Causes(Vec<Cause>),
    Skills(Vec<(String, Summary)>),
    Styles(Matchups),
    Matchups(Matchups),
    /// With what the number is called.
    Sweep(String, Vec<(f64, Summary)>),
    /// All that is kept of a quiet run.
    Verdict(Verdict, String),
}

#[derive(Serialize, Deserialize)]
pub struct SavedStudy {
    #[serde(skip)]
    pub id: i64,
    #[serde(skip)]
    pub made: i64,
    #[serde(skip)]
    pub fingerprint: String,
    pub rules_version: u32,
    pub study: Study,
}

impl SavedStudy {
    pub fn read(LabRun { id, made, fingerprint, body, .. }: LabRun) -> Option<SavedStudy> {
        Some(SavedStudy { id, made, fingerprint, ..serde_json::from_str(&body).ok()? })
    }
}

impl Study {
    /// Each has its own share of what a project keeps.
    pub fn topic(&self) -> &'static str {
        match self {
            Study::Causes(_) => "causes",
            Study::Skills(_) => "skills",
            Study::Styles(_) => "styles",
            Study::Matchups(_) => "matchups",
            Study::Sweep(..) => "sweep",
            Study::Verdict(..) => "verdict",
        }
    }

    /// A line for a list, if it has a page of its own.
    pub fn title(&self) -> Option<String> {
        match self {
            Study::Skills(_) => Some("At each skill".to_owned()),
            Study::Styles(matchups) => Some(format!("Styles. {}", matchups.verdict())),
            Study::Matchups(matchups) => Some(format!("Matchups of {}", matchups.names.join("; "))),
            Study::Sweep(label, points) => {
                let [from, to] = [points.first()?, points.last()?].map(|(value, _)| format_number(*value));
                Some(format!("A sweep of {label}, from {from} to {to}"))
            }
            Study::Causes(_) | Study::Verdict(..) => None,
        }
    }
}
