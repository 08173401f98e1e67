//! Bundles, and the arenas in them.

use crate::boundary::{ArenaStatus, Lent, Out, free, given, given_text, guarded, null};
use arena_content::records::Arena;
use arena_content::{Error, Project, Ref, Result, bundle};
use arena_runtime::{Compiled, Mechanics};
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// A published bundle.
pub struct ArenaBundle {
    project: Project,
    mechanics: Mechanics,
    names: Lent<*const c_char>,
    /// Each arena is compiled once, for all its matches.
    compiled: Mutex<BTreeMap<Ref<Arena>, Arc<Compiled>>>,
}

impl ArenaBundle {
    fn new(project: Project, mechanics: Mechanics) -> *mut ArenaBundle {
        let mut names = Lent::default();
        names.fill(project.all::<Arena>(), |(_, arena), texts| Some(texts.lend(&arena.name)));
        Box::into_raw(Box::new(ArenaBundle { project, mechanics, names, compiled: Mutex::default() }))
    }

    pub(crate) fn arena(&self, name: &str) -> Result<Arc<Compiled>> {
        let id = self.project.named(name).map_err(|error| Error::not_found(error.to_string()))?;
        let mut known = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let arena = known.get(&id).cloned().map_or_else(|| Compiled::new(&self.project, id, &self.mechanics), Ok)?;
        Ok(known.entry(id).or_insert(arena).clone())
    }
}

/// Opens a bundle's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_bundle_open(path: *const c_char, bundle: *mut *mut ArenaBundle) -> ArenaStatus {
    guarded(|| {
        // SAFETY: the header's rules for pointers.
        let (path, out) = unsafe { (given_text(path, "path")?, Out::new(bundle, "bundle")?) };
        let mechanics = Mechanics::standard();
        out.give(ArenaBundle::new(bundle::read(Path::new(path), mechanics.catalog())?.project, mechanics))
    })
}

/// Opens a bundle that is in memory, as one from a game's own archive is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_bundle_read(
    bytes: *const u8,
    length: usize,
    bundle: *mut *mut ArenaBundle,
) -> ArenaStatus {
    guarded(|| {
        if bytes.is_null() {
            return Err(null("bytes"));
        }
        if length > isize::MAX as usize {
            return Err(Error::denied("length is more than any memory could hold"));
        }
        // SAFETY: `bytes` is not null, and the caller promises that many of them.
        let (bytes, out) = unsafe { (std::slice::from_raw_parts(bytes, length), Out::new(bundle, "bundle")?) };
        let mechanics = Mechanics::standard();
        let read = bundle::from_bytes(bytes, mechanics.catalog())
            .map_err(|cause| Error::file(Path::new("the bundle"), cause))?;
        out.give(ArenaBundle::new(read.project, mechanics))
    })
}

/// The names of a bundle's arenas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_bundle_arenas(
    bundle: *const ArenaBundle,
    names: *mut *const *const c_char,
    count: *mut usize,
) -> ArenaStatus {
    guarded(|| {
        // SAFETY: the header's rules for pointers.
        let (bundle, names, count) =
            unsafe { (given(bundle, "bundle")?, Out::new(names, "names")?, Out::new(count, "count")?) };
        names.give(bundle.names.items.as_ptr()).and(count.give(bundle.names.items.len()))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_bundle_free(bundle: *mut ArenaBundle) {
    // SAFETY: it came from `ArenaBundle::new`, and the caller frees it once.
    unsafe { free(bundle) }
}
