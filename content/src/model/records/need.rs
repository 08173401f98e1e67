use super::prelude::*;
use super::{Map, Marker, MarkerKind, Mode};
use crate::base::english;

/// The type of marker of a need that names none.
pub(crate) const POINT: &str = "point";

/// Markers that a mode's arenas must have. Those that count carry its name as a tag.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Need {
    /// What one is called, such as Hill.
    #[default("Objective".to_owned())]
    pub name: String,
    /// For each team, where each has its own.
    #[default(1)]
    #[schemars(title = "How many", range(min = 1, max = 32))]
    pub count: u32,
    #[schemars(title = "Whose")]
    pub owner: Owner,
    /// Where *Place for me* puts them.
    #[schemars(title = "Where")]
    pub place: Whereabouts,
    /// What a new one is like.
    #[default(MarkerKind { name: POINT.to_owned(), ..MarkerKind::default() })]
    #[schemars(extend("x-slot" = "marker-types"))]
    pub marker: MarkerKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Owner {
    #[default]
    #[schemars(title = "Nobody’s")]
    Nobody,
    #[schemars(title = "Each team’s")]
    EachTeam,
    #[schemars(title = "The first team’s")]
    FirstTeam,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Whereabouts {
    /// As far from one team as from another.
    #[default]
    #[schemars(title = "Between the teams")]
    Middle,
    /// Far from each other, and from other markers.
    #[schemars(title = "All over")]
    AllOver,
    /// A little way in front of its team's spawns.
    #[schemars(title = "At home")]
    Home,
    /// In front of the next team's spawns.
    #[schemars(title = "At the enemy’s")]
    Away,
    /// From its team's spawns, with a path to the next team's.
    #[schemars(title = "From home to the enemy’s")]
    Across,
}

impl Need {
    /// The teams that must each have some, of so many. `None` stands for the arena as a whole.
    pub fn owners(&self, teams: usize) -> Vec<Option<TeamNumber>> {
        let owning = match self.owner {
            Owner::Nobody => 0,
            Owner::EachTeam => teams,
            Owner::FirstTeam => teams.min(1),
        };
        if owning == 0 { vec![None] } else { (0..owning).map(|team| Some(TeamNumber::from_index(team))).collect() }
    }

    /// Makes a new marker one of these, named like "Hill 2" so as to differ from the others on its map and in `pending`.
    pub fn dress(&self, project: &Project, mode: Ref<Mode>, marker: &mut Marker, pending: &[Marker]) {
        marker.name = Marker::free_name(project, marker.map, self.name.trim(), pending);
        marker.kind = self.marker.clone();
        marker.own.tags = vec![self.name.clone()];
        // Devices are live in every mode, and a hill has no place in a deathmatch.
        marker.only_in.modes = vec![mode];
    }

    /// A new one, as [`Marker::new`] gives.
    pub fn marker(&self, project: &Project, on: (Ref<Map>, Ref<Mode>), at: Point, team: Option<TeamNumber>) -> Marker {
        let mut marker = Marker::new(project, on.0, &self.marker.name, at, team, &[]);
        self.dress(project, on.1, &mut marker, &[]);
        marker
    }

    pub(super) fn validate(needs: &[Need], project: &Project) -> Result<(), Refusal> {
        for (index, need) in needs.iter().enumerate() {
            let refuse = |field: &str, reason: &str| Err(Refusal::new(format!("needs.{index}.{field}"), reason));
            let name = english::folded(&need.name);
            if name.is_empty() || needs[..index].iter().any(|other| english::folded(&other.name) == name) {
                return refuse("name", "each needs a name of its own");
            }
            if need.name.chars().count() > limits::NAME_LENGTH - 8 || need.name.contains(char::is_control) {
                return refuse("name", "must be one short line");
            }
            let kind = project.catalog().marker_type(&need.marker.name);
            let references = kind.map(|kind| kind.shape.references(&need.marker.settings.clone().into()));
            if references.into_iter().flatten().any(|reference| reference.kind == Marker::KIND) {
                return refuse("marker", "cannot name a marker, which belongs to one map; use a tag");
            }
        }
        Ok(())
    }
}
