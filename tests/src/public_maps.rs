//! Other people's maps, which are never copied into this repository. `ARENA_PUBLIC_MAPS` names their folder.

use arena_content::import::{self, Import, Options};
use arena_content::{Catalog, Project, Result, stock};
use std::path::PathBuf;
use tap::Tap;

pub const VARIABLE: &str = "ARENA_PUBLIC_MAPS";

/// A row of the folder's `expected.tsv`.
pub struct PublicMap {
    pub file: String,
    pub path: PathBuf,
    pub level: Option<String>,
    pub orientation: String,
    pub size: (u32, u32),
    pub blocked: Option<usize>,
    /// How the counts were arrived at.
    pub rule: String,
}

/// None if the variable is not set.
pub fn all() -> Vec<PublicMap> {
    let Some(folder) = std::env::var_os(VARIABLE).map(PathBuf::from) else { return Vec::new() };
    let table = std::fs::read_to_string(folder.join("expected.tsv")).expect("the folder has an expected.tsv");
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let maps = rows.map(|row| PublicMap {
        file: row[0].to_owned(),
        path: folder.join(row[0]),
        level: Some(row[1].to_owned()).filter(|level| !level.is_empty()),
        orientation: row[2].to_owned(),
        size: (row[3].parse().unwrap(), row[4].parse().unwrap()),
        blocked: row[6].parse().ok(),
        rule: row[9].to_owned(),
    });
    maps.collect()
}

impl PublicMap {
    /// The stock library with this map in it.
    pub fn import(&self) -> Result<(Project, Import)> {
        let library = stock::library(Catalog::standard())?;
        let import = import::import(
            &library,
            &self.path,
            &Options::default().tap_mut(|options| options.level = self.level.clone()),
        )?;
        Ok((library.apply(&import.transaction)?, import))
    }
}
