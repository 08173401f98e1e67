//! Colours, fonts, icons and the small widgets that everything on screen is made of.

mod fields;
pub mod icons;
mod plots;
pub mod theme;
mod widgets;

pub use fields::*;
pub use plots::plot;
pub use widgets::*;
