//! The course of a match: waiting, warm-up, rounds, and who wins. No mode or mechanic has a special case here.

mod contest;
mod finale_result;
mod phases;
mod standings;
mod timeline;
mod win_check;

pub(crate) use contest::Contest;
pub use finale_result::{FinalePlayer, FinaleResult};
pub(crate) use timeline::Timeline;
