//! What authors set.

use crate::model::records::prelude::*;
use crate::model::records::{Image, Look, Marker, Monster};

/// Towers, barracks and Cores. A team that loses its Core is out.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Structures")]
#[non_exhaustive]
pub struct StructureSettings {
    /// For whoever lands the last blow.
    #[default(300)]
    #[schemars(title = "Points per structure", range(min = 0, max = 100_000))]
    pub score: i32,
    /// Where only objectives score, for the team that destroys one.
    #[schemars(range(min = 0, max = 100_000))]
    pub team_points: i32,
    /// For each player of the team that destroys one.
    #[schemars(title = "Gold per structure", range(max = 1_000_000), extend("x-when" = "wallet"))]
    pub gold: u32,
    /// Whether a structure that can attack is hurt by those who stay beyond its range.
    pub can_be_outranged: bool,
    /// How an enemy tower's range is drawn.
    #[default(Colour::hex(0xff4d4d))]
    pub enemy_range: Colour,
    /// How a friendly tower's range is drawn.
    #[default(Colour::hex(0x6ea8fe))]
    pub own_range: Colour,
}

/// The settings of a Core, a tower or barracks.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Structure {
    /// It gives the health, the attack and the usual look.
    pub monster: Option<Ref<Monster>>,
    /// It cannot be damaged until that structure is destroyed.
    #[schemars(extend("x-of" = "tower|barracks|core"))]
    pub protected_by: Option<Ref<Marker>>,
    /// More structures that protect it.
    #[schemars(length(max = 16), extend("x-of" = "tower|barracks|core", "x-row" = "protector"))]
    pub also_protected_by: Vec<Ref<Marker>>,
    /// With several protectors, how many must fall before it can be damaged.
    #[schemars(title = "Open after")]
    pub opens_after: Fallen,
    /// Changes only its look.
    #[schemars(extend("x-more" = true))]
    pub graphic: Option<Icon>,
    /// Changes only its look.
    #[schemars(extend("x-more" = true))]
    pub tint: Option<Colour>,
    /// A picture of your own, in place of the graphic.
    #[schemars(title = "Picture", extend("x-more" = true))]
    pub image: Option<Ref<Image>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fallen {
    #[default]
    #[schemars(title = "All have fallen")]
    All,
    #[schemars(title = "Any one has fallen")]
    Any,
}

impl Structure {
    pub fn protectors(&self) -> Vec<Ref<Marker>> {
        self.protected_by.iter().chain(&self.also_protected_by).copied().collect()
    }

    pub fn look(&self, project: &Project) -> Look {
        let usual = self
            .monster
            .and_then(|monster| project.get(monster))
            .map_or(Look::of("castle-turret"), |monster| monster.look.clone());
        let image = self.image.or(usual.image.filter(|_| self.graphic.is_none()));
        Look { icon: self.graphic.clone().unwrap_or(usual.icon), colour: self.tint.unwrap_or(usual.colour), image }
    }
}
