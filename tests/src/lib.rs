//! What the tests and sweeps share: arenas drawn as text, matches played by script, and a window to drive.

pub mod balance;
mod bout;
pub mod crashes;
pub mod fuzz;
pub mod lopsided;
mod patron;
pub mod public_maps;
pub mod schemas;
mod sketch;
pub mod soundness;
pub mod sweep;
mod venue;
pub mod walks;
mod window;

pub use bout::Bout;
pub use patron::{Guest, Patron, Serving};
pub use sketch::Sketch;
pub use venue::Venue;
pub use window::Window;
