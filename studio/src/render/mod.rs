//! Shows and plays matches, and draws maps. It reads content and views, and knows nothing of the editor.

mod art;
mod artist;
mod bodies;
mod camera;
mod effects;
mod figures;
mod fog;
mod ground;
pub mod hud;
mod pictures;
mod pilot;
mod preferences;
mod speaker;
mod spectacle;
mod stage;

pub use artist::Artist;
pub use camera::{Camera, Lens};
pub use fog::Fog;
pub use ground::{GroundPainter, Showing, terrain_colour};
pub use pictures::Pictures;
pub use pilot::Pilot;
pub use preferences::Preferences;
pub use speaker::Speaker;
pub use stage::Stage;
