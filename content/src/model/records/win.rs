use super::prelude::*;

/// The counters that every mode has.
pub(crate) const KILLS: &str = "kills";
pub(crate) const POINTS: &str = "points";
pub(crate) const ROUNDS: &str = "rounds";
/// The feat of a stored way to win that names none.
pub(crate) const ENEMY_CORE: &str = "enemy-core";

/// A way to win, or a group of them.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Win {
    /// The first to get this many.
    Reach(Reach),
    /// Whoever has the most when this much time has passed.
    #[schemars(title = "Lead in")]
    Lead(Lead),
    /// Doing something that a mechanic offers, such as destroying the enemy Core.
    Achieve(Achieve),
    /// The only side with anyone left standing.
    #[schemars(title = "Be the last alive")]
    LastAlive,
    /// Several ways, of which any one or all must be met.
    #[default]
    Group(Group),
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Reach {
    #[default(10)]
    #[schemars(title = "Target", range(min = 1, max = 100_000_000))]
    pub count: u32,
    /// What is counted.
    #[default(KILLS.to_owned())]
    #[schemars(title = "Counting", extend("x-shape" = "counter"))]
    pub of: String,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Lead {
    /// What is compared.
    #[default(POINTS.to_owned())]
    #[schemars(title = "Comparing", extend("x-shape" = "counter"))]
    pub of: String,
    #[default(Seconds(600.0))]
    #[schemars(range(min = 1, max = 86_400), extend("x-lead-in" = "after"))]
    pub after: Seconds,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Achieve {
    #[default(ENEMY_CORE.to_owned())]
    #[schemars(extend("x-shape" = "feat"))]
    pub feat: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Group {
    #[schemars(title = "Needs")]
    pub join: Join,
    #[schemars(length(max = 16), extend("title" = "", "x-row" = "way to win"))]
    pub ways: Vec<Win>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Join {
    /// Meeting any one of them wins.
    #[default]
    #[schemars(title = "any one of these")]
    Or,
    /// All of them must be met at once.
    #[schemars(title = "all of these")]
    And,
}

impl Win {
    pub fn any_of(ways: Vec<Win>) -> Win {
        Win::Group(Group { join: Join::Or, ways })
    }

    /// The ways that are not groups, at any depth.
    pub fn leaves(&self) -> Vec<&Win> {
        match self {
            Win::Group(group) => group.ways.iter().flat_map(Win::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    /// The name of what this way counts.
    pub fn counter(&self) -> Option<&str> {
        match self {
            Win::Reach(Reach { of, .. }) | Win::Lead(Lead { of, .. }) | Win::Achieve(Achieve { feat: of }) => Some(of),
            Win::Group(_) | Win::LastAlive => None,
        }
    }

    /// This way less the leaves that fail `keep`, and less any groups left empty.
    pub(crate) fn pruned(&self, keep: &dyn Fn(&Win) -> bool) -> Option<Win> {
        let Win::Group(group) = self else { return keep(self).then(|| self.clone()) };
        let ways: Vec<Win> = group.ways.iter().filter_map(|way| way.pruned(keep)).collect();
        (!ways.is_empty()).then_some(Win::Group(Group { join: group.join, ways }))
    }

    /// When the clock runs out, if it ever does.
    pub fn time_limit(&self) -> Option<Seconds> {
        let Win::Group(group) = self else { return if let Win::Lead(lead) = self { Some(lead.after) } else { None } };
        let limits = group.ways.iter().filter(|way| !way.leaves().is_empty()).map(|way| way.time_limit().map(|s| s.0));
        let limit = match group.join {
            Join::Or => limits.flatten().reduce(f64::min),
            Join::And => limits.collect::<Option<Vec<_>>>()?.into_iter().reduce(f64::max),
        };
        limit.map(Seconds)
    }
}
