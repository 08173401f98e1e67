//! Colours, fonts, icons and the small widgets that everything on screen is made of.

mod emblem;
mod fields;
pub mod icons;
mod plots;
pub mod theme;
mod widgets;

pub use emblem::emblem;
pub use fields::*;
pub use plots::plot;
pub use widgets::*;
