//! What the tests and sweeps share: arenas drawn as text, matches played by script, and a window to drive.

pub mod balance;
mod bout;
pub mod lopsided;
pub mod public_maps;
pub mod schemas;
mod sketch;
pub mod soundness;
pub mod walks;
mod window;

pub use bout::Bout;
pub use sketch::Sketch;
pub use window::Window;
