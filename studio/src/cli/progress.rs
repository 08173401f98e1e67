//! A bar on standard error for work that plays many matches.

use arena_runtime::lab::Monitor;
use indicatif::{ProgressBar, ProgressStyle};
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
        scope.spawn(|| {
            while !bar.is_finished() {
                bar.set_position(monitor.played());
                let doing = monitor.doing().clone();
                bar.set_message(doing);
                std::thread::sleep(Duration::from_millis(30));
            }
        });
        let outcome = work(&monitor);
        bar.finish_and_clear();
        outcome
    })
}
