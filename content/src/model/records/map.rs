use super::prelude::*;
use super::{Art, Own};
use crate::grid::{Cell, Grid, Terrain};
use crate::model::Transaction;

/// A grid of cells, with any art that is drawn on it.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Map {
    pub name: String,
    /// In cells.
    #[default(40)]
    #[schemars(range(min = 1, max = limits::MAP_SIDE), extend("x-hidden" = true))]
    pub width: u32,
    /// In cells.
    #[default(30)]
    #[schemars(range(min = 1, max = limits::MAP_SIDE), extend("x-hidden" = true))]
    pub height: u32,
    /// How wide one cell is. Speeds and ranges are in metres.
    #[default(Metres(1.0))]
    #[schemars(range(min = 0.5, max = 10))]
    pub cell_size: Metres,
    /// A picture that is stretched over the whole map, under any tiles.
    pub background: Option<Ref<crate::model::records::Image>>,
    /// A place in the part of the map that is played in. With none, that is worked out from the walls.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-hidden" = true))]
    pub play_area: Option<Point>,
    /// The file that it follows, if it is linked to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-hidden" = true))]
    pub link: Option<Link>,
    /// One line of text for each row: `.` floor, `#` wall, `~` low, `_` void.
    // Filled only in documents. A project keeps cells in chunks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-hidden" = true))]
    pub terrain: Vec<String>,
    #[schemars(extend("x-hidden" = true))]
    pub art: Art,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
    /// How its terrain is drawn wherever it has no art of its own. With none it is a forest, or under art a dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
    /// Find a fairer layout adds and removes no cover. It never does on a map that has art or follows a file.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(title = "Terrain is locked", extend("x-more" = true))]
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    #[default]
    Forest,
    Dungeon,
    Desert,
    Station,
}

impl Theme {
    pub const NAMED: [(Theme, &str); 4] = [
        (Theme::Forest, "Forest"),
        (Theme::Dungeon, "Dungeon"),
        (Theme::Desert, "Desert"),
        (Theme::Station, "Station"),
    ];
}

/// How a linked map is read from its file again.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Link {
    /// From the project's folder.
    pub file: String,
    /// Of the files as they were last read.
    pub digest: String,
    /// Which level of an LDtk project.
    pub level: Option<String>,
    /// The rule for its walls, as `import --walls` takes it. With none, they are guessed.
    pub walls: Option<String>,
    /// How many pixels of a wall mask make one cell.
    pub pixels: Option<u32>,
    pub markers: Vec<Mapping>,
    /// How many cells make one of the file's, along each side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finer: Option<u32>,
    /// The tilesets that its rule was given for. The next map with one of them starts from the same rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tilesets: Vec<String>,
}

/// Which objects of a map file become markers.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mapping {
    /// Their type or name.
    pub objects: String,
    /// The type of marker, such as `spawn`.
    pub marker: String,
    pub team: Option<TeamNumber>,
}

impl Record for Map {
    const KIND: &'static str = "map";
    const PLURAL: &'static str = "maps";
    const ICON: &'static str = "map-trifold";

    fn validate(&self, _: Option<&Map>, _: &Project) -> Result<(), Refusal> {
        if !self.terrain.is_empty() || self.art.layers.iter().any(|layer| !layer.tiles.is_empty()) {
            return Err(Refusal::new("terrain", "must be given too when the art has rows of tiles"));
        }
        match self.art.terrains.iter().position(|(_, symbol)| Terrain::from_symbol(*symbol).is_none()) {
            Some(row) => Err(Refusal::new(format!("art.terrains.{row}"), "a tile's terrain must be ., #, ~ or _")),
            None => Ok(()),
        }
    }
}

impl Map {
    pub fn theme(&self) -> Theme {
        self.theme.unwrap_or(if self.has_art() { Theme::Dungeon } else { Theme::Forest })
    }

    pub fn has_art(&self) -> bool {
        self.background.is_some() || self.art.tilesets.iter().any(|set| set.image.is_some())
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    /// Refuses a size beyond the limit before anything is allocated for it.
    pub(crate) fn check_size(width: u64, height: u64) -> Result<(), String> {
        let side = u64::from(limits::MAP_SIDE);
        if (1..=side).contains(&width) && (1..=side).contains(&height) {
            return Ok(());
        }
        Err(format!("a map of {width} × {height} cells is outside the limit of 1 × 1 to {side} × {side}"))
    }

    /// The transaction that adds a map of floor with a wall around it.
    pub fn blank(name: &str, width: u32, height: u32) -> crate::base::Result<(Ref<Map>, Transaction)> {
        Map::check_size(width.into(), height.into()).map_err(crate::base::Error::Request)?;
        let edge = |at: i32, length: u32| at == 0 || at as u32 == length - 1;
        let terrain =
            |cell: Cell| if edge(cell.x, width) || edge(cell.y, height) { Terrain::Wall } else { Terrain::Floor };
        let (id, map) = (Ref::random(), Map { name: name.to_owned(), width, height, ..Map::default() });
        let mut transaction = Transaction::new(format!("Add {name}")).put(id, &map);
        transaction.fill_terrain(id, &Grid::from_fn(width, height, terrain));
        Ok((id, transaction))
    }
}
