//! A bar on standard error for work that plays many matches.

use arena_runtime::lab::Monitor;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// `matches` is how many `work` will play, if that is known.
pub fn with_a_bar<T: Send>(matches: Option<u64>, work: impl FnOnce(&Monitor) -> T + Send) -> T {
    let (monitor, bar) = (Monitor::default(), matches.map_or_else(ProgressBar::no_length, ProgressBar::new));
    let template = match matches {
        Some(_) => "{wide_bar} {human_pos} of {human_len} matches, {eta} left",
        None => "{human_pos} matches in {elapsed}  {wide_msg}",
    };
    ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
    std::thread::scope(|scope| {
        // The sender is dropped on a panic too, or the scope would wait for the bar for ever.
        let (_working, ended) = mpsc::channel::<()>();
        let monitor = &monitor;
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(30)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(monitor.played());
                let doing = monitor.doing().clone();
                bar.set_message(doing);
            }
            bar.finish_and_clear();
        });
        work(monitor)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    #[should_panic(expected = "the work failed")]
    fn a_panic_in_the_work_ends_the_bar() {
        super::with_a_bar::<()>(None, |_| panic!("the work failed"));
    }
}
