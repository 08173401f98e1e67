//! What every panel is given, and the parts that several of them share.

pub mod arena_picker;
pub mod context;
pub mod findings;
pub mod form;
pub mod hatching;
pub mod path_field;
pub mod pins;
pub mod playback;
pub mod standing;
pub mod trace;
pub mod used_by;
