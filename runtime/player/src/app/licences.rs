//! The notices that must go with each copy of the player. The tool behind `cargo web` has this file too.

pub const LICENCES: &str = concat!(
    "The player is part of Arena Studio. These terms are not those of the game that it plays.\n\n",
    include_str!("../../LICENSE-MIT"),
    "\n\nThe Inter font\n\n",
    include_str!("../../assets/fonts/LICENSE-Inter.txt"),
    "\n\nThe Phosphor icons\n\n",
    include_str!("../../assets/fonts/LICENSE-Phosphor.txt"),
    "\n\n",
    include_str!("../../assets/LICENSES-libraries.txt"),
);
