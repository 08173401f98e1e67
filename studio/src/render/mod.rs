//! Draws maps and matches. It reads content and views, and knows nothing of the editor.

mod art;
mod camera;
mod effects;
mod figures;
mod ground;
pub mod hud;
mod pictures;
mod stage;

pub use camera::{Camera, Lens};
pub use ground::{GroundPainter, Showing, terrain_colour};
pub use pictures::Pictures;
pub use stage::Stage;
