//! Ways in which an unfair arena could be changed. [`suspects`] each take away one difference between the teams, and
//! so test whether it is the cause. [`slides`] each go on in small steps, and so can make up for any.

mod change;
mod hot_spots;
mod likeness;
mod markers;
mod rules;
mod scene;
mod slides;
mod terrain;
mod walks;

pub use change::{CauseKind, Mark};
pub(super) use change::{Change, is_allowed, place};
use likeness::Likeness;
pub(super) use rules::swapped_ends;
pub(super) use scene::Scene;
pub(super) use slides::slides;

/// What a change is wanted for. An experiment may take a thing away, where a mend would sooner give both teams one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Experiment,
    Mend,
}

pub(super) fn suspects(scene: &Scene, purpose: Purpose) -> Vec<Change> {
    let mut all = rules::evened(scene);
    // Teams of unlike size or lives are so on purpose, and bots' skill is nothing to people.
    all.retain(|change| purpose == Purpose::Experiment || change.kind == CauseKind::Loadout);
    if !scene.has_homes() {
        return all;
    }
    let likeness = Likeness::find(scene);
    if let Some(likeness) = &likeness {
        all.extend(terrain::mirrored(scene, likeness));
        all.extend(markers::mirrored(scene, likeness, purpose));
    }
    all.extend(walks::evened(scene));
    // On a map that is all but symmetric, these could only make up for a cause, and be mistaken for it.
    if likeness.is_none_or(|likeness| !likeness.is_close) {
        all.extend(hot_spots::changes(scene));
        all.extend(markers::surplus_removed(scene).into_iter().filter(|_| purpose == Purpose::Experiment));
    }
    all
}
