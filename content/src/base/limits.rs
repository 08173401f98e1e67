//! The sizes beyond which content is refused. The manual lists them.

/// Cells along one side of a map.
pub const MAP_SIDE: u32 = 2048;
pub const MARKERS_ON_A_MAP: usize = 20_000;
/// Live in one arena, and the cells that its surfaces cover between them.
pub const DEVICES: usize = 500;
pub const PAINTED_CELLS: usize = 65_536;
/// Of those devices, the teleporters and launchers, since a route weighs each against every other.
pub const PADS: usize = 100;
/// What an arena's areas cover between them.
pub const AREA_CELLS: usize = 262_144;
/// The parts of one trigger, and how deep they can be within each other.
pub const TRIGGER_SIZE: usize = 1000;
pub const TRIGGER_NESTING: usize = 16;
/// The steps that all of a match's triggers can take in one tick, and how many more for each player.
pub const TRIGGER_STEPS: (u32, u32) = (20_000, 2000);
/// Lying on the ground at once.
pub const DROPS: usize = 500;
/// Of pickups and carryables, that triggers have on the map at once.
pub const COPIES: usize = 200;
/// In one sprite sheet.
pub const FRAMES: u32 = 65_536;
/// Lingering areas, auras and traps in a match. One more takes the place of the oldest.
pub const ZONES: usize = 500;
/// In flight in a match. No more are fired until some have landed.
pub const SHOTS: usize = 5000;
pub const FONT_BYTES: u64 = 32 << 20;
pub const RECORDS: usize = 100_000;
/// Tiles drawn off the grid, in all of a project's maps. Only an edit that adds more is refused.
pub(crate) const DECOR: usize = 100_000;
pub const PLAYERS: u32 = 128;
pub const TEAMS: u8 = 4;
/// Levels of a record that contains its own kind, as groups of ways to win do.
pub const NESTING: usize = 8;
/// Pixels along one side of an image.
pub const IMAGE_SIDE: u32 = 8192;
/// Bytes read or unpacked from any one file.
pub const UNPACKED_BYTES: u64 = 512 << 20;
pub const NAME_LENGTH: usize = 120;
/// A character's level.
pub const LEVEL: u32 = 1000;
/// That one fighter or monster has.
pub const ABILITIES: usize = 4;
/// Alive in one match. No more spawn until some have died.
pub const MONSTERS: usize = 4000;
