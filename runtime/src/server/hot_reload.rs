//! Looks at the bundle a few times a second, and compiles each new version for the host.
//!
//! It goes by the path, since a watch on a file or a folder stays with the old one when a deployment moves a folder or
//! swaps a link anywhere along it.

use super::Shared;
use super::tick_loop::HostMessage;
use super::watch::Watch;
use crate::host::Programme;
use arena_content::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// A file that is being copied in is read once it has been the same twice running.
const LOOK_EVERY: Duration = Duration::from_millis(150);

/// What tells one file from another without reading it.
#[derive(Clone, PartialEq)]
pub(super) struct Stamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// Deployment tools often give every file the same time.
    inode: Option<(u64, i64, i64)>,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let about = path.metadata().ok()?;
        let inode = cfg_select! {
            unix => {{
                use std::os::unix::fs::MetadataExt;
                Some((about.ino(), about.ctime(), about.ctime_nsec()))
            }}
            _ => { None }
        };
        Some(Stamp { path: path.canonicalize().ok()?, length: about.len(), modified: about.modified().ok(), inode })
    }
}

/// `served` is the file as it was before it was read.
pub(super) fn watch(shared: Arc<Shared>, mut served: Option<Stamp>, mut sha256: String) -> Watch {
    let given = shared.options.bundle.clone();
    // A relative path follows the working folder when that is moved, which is right only if nothing takes its place.
    let absolute = std::path::absolute(&given).unwrap_or_else(|_| given.clone());
    Watch::spawn(move |wait| {
        let mut last = served.clone();
        while wait(LOOK_EVERY) {
            let path = if absolute.exists() { &absolute } else { &given };
            let now = Stamp::of(path);
            if std::mem::replace(&mut last, now.clone()) == now && now != served {
                served = now;
                take_up(&shared, path, &mut sha256);
            }
        }
    })
}

fn take_up(shared: &Shared, path: &Path, serving: &mut String) {
    let found = Programme::open(path, &shared.options.mechanics);
    shared.status.with(|readings| readings.status.refused_bundle = found.as_ref().err().map(Error::to_string));
    match found {
        Ok(programme) if programme.sha256() == serving => {}
        Ok(programme) => {
            tracing::info!(version = programme.version(), "took up a new version");
            programme.sha256().clone_into(serving);
            shared.reword(programme.wording());
            _ = shared.to_host.send(HostMessage::Publish(Box::new(programme)));
        }
        Err(error) => tracing::warn!(%error, "refused the bundle, and kept the last version"),
    }
}
