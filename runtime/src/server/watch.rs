//! A thread that looks at something from time to time.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

/// Dropping it waits for its thread, which would keep the characters file open.
pub(super) struct Watch {
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watch {
    /// `work` is given a way to pause, which gives false as soon as it is time to stop.
    pub fn spawn(work: impl FnOnce(&dyn Fn(Duration) -> bool) + Send + 'static) -> Watch {
        let (stop, stopping) = mpsc::channel();
        let wait = move |pause: Duration| stopping.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
        Watch { stop, thread: Some(std::thread::spawn(move || work(&wait))) }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = self.thread.take().map(JoinHandle::join);
    }
}
