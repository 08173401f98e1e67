//! Colours, fonts, icons and the small widgets that everything on screen is made of.

mod fields;
pub mod icons;
pub mod theme;
mod widgets;

pub use fields::*;
pub use widgets::*;
