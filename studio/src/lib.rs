//! Arena Studio's window and command line. This is a library only so that the journey tests can drive it.

pub mod commands;
mod look;
mod render;
mod report;
mod spreadsheet;
pub mod window;
