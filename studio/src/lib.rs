//! Arena Studio's window and command line. This is a library only so that the journey tests can drive it.

mod agent;
pub mod commands;
mod look;
mod render;
mod report;

pub mod window;
