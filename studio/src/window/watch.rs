//! Wakes the window when another program may have saved to its project.

use arena_content::files;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Watch {
    /// Without one, others' changes are still taken in before each edit.
    _watcher: Option<RecommendedWatcher>,
    touched: Arc<AtomicBool>,
}

impl Watch {
    pub fn new(ctx: &egui::Context, project: &Path) -> Watch {
        let touched = Arc::new(AtomicBool::new(false));
        let (ctx, flag, name) = (ctx.clone(), touched.clone(), project.file_stem().map(ToOwned::to_owned));
        // By stem, so that the journal counts too: its removal is what ends a commit.
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| event.paths.iter().any(|path| path.file_stem() == name.as_deref())) {
                flag.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            }
        };
        let mut watcher =
            RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
        // The folder, because a watch on a file dies when the file is replaced.
        watcher.take_if(|watcher| watcher.watch(files::folder_of(project), RecursiveMode::NonRecursive).is_err());
        Watch { _watcher: watcher, touched }
    }

    pub fn take_hint(&self) -> bool {
        self.touched.swap(false, Ordering::Relaxed)
    }
}
