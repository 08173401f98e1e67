//! Draws maps and the views of a match. It knows no mechanic: each says what to draw in its views and cues.

mod aftermath;
mod art;
mod atlas;
mod batch;
mod bodies;
mod camera;
mod effects;
mod figures;
mod fog;
mod ground;
mod interpolator;
mod motion;
mod patches;
mod pictures;
mod pointers;
pub(crate) mod set_pieces;
mod sheets;
mod sprites;
mod tags;
mod terrain;
mod trails;
mod view;

pub(crate) use aftermath::Aftermath;
pub use camera::{Camera, Viewport, WHOLE};
pub(crate) use fog::Fog;
pub use ground::{GroundLayers, GroundPainter, terrain_colour};
pub use interpolator::Interpolator;
pub use motion::Pose;
pub use pictures::Pictures;
pub use sprites::SpritePainter;
pub(crate) use trails::Trails;
pub(crate) use view::ViewPainter;
