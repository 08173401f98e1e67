//! Threads and files.

use arena_content::{Error, Result, files};
use arena_runtime::protocol::Link;
use std::path::Path;

pub fn in_the_background(work: impl FnOnce() + Send + 'static) {
    std::thread::spawn(work);
}

/// `None` if nothing has been stored there.
pub fn stored(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| files::read_text(path)).transpose()
}

/// Only this user can read it.
pub fn store(path: &Path, text: &str) -> Result<()> {
    std::fs::create_dir_all(files::folder_of(path)).map_err(|error| Error::io(path, &error))?;
    let file = files::temporary_beside(path)?;
    #[cfg(unix)]
    std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .map_err(|error| Error::io(path, &error))?;
    std::fs::write(&file, text).map_err(|error| Error::io(path, &error))?;
    files::put_in_place(file, path)
}

/// A window is never reloaded.
pub fn keep_for_a_reload(_: Option<&Link>) {}
