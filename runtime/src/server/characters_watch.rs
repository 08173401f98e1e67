//! Sees that the characters file is still there, even while nothing is written to it.

use super::watch::Watch;
use crate::host::CharacterFile;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Each try at putting the file back may copy all of it.
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// It looks a last time as it is dropped.
pub(super) fn watch(characters: CharacterFile) -> Watch {
    let look = move || {
        let looked = characters.keep_in_place();
        looked.inspect_err(|error| tracing::error!(%error, "the characters will be lost if the server stops"))
    };
    Watch::spawn(move |wait| {
        let mut pause = LOOK_EVERY;
        while wait(pause) {
            pause = look().map_or(RETRY_AFTER, |()| LOOK_EVERY);
        }
        _ = look();
    })
}
