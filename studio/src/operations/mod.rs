//! Work on a project that the command line and the assistant share.

pub mod export;
pub mod lab;
pub mod modes;
pub mod records;
pub mod sharing;
pub mod testing;
pub mod trace;
