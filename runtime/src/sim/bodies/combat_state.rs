//! What a body keeps of a fight from tick to tick. The rules that change it are in `combat`.

use crate::base::{BodyId, PlayerId, SideId, Ticks};
use crate::compile::{ActionId, ItemId, StatusId};
use serde::Serialize;

/// What an action is used through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum ActionSlot {
    Weapon,
    Ability(usize),
    Item(ItemId),
}

/// An action being got ready. Nothing is paid until it goes off.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Cast {
    pub(in crate::sim) slot: ActionSlot,
    pub action: ActionId,
    pub until: Ticks,
    /// For a channel that is under way, how many more times it goes off.
    pub repeats: u32,
}

/// One use of an action. It outlives its user.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct HitSource {
    pub body: BodyId,
    /// Who gets the credit.
    pub player: Option<PlayerId>,
    pub side: SideId,
    pub action: ActionId,
    /// What its damage and healing are multiplied by.
    pub strength: f32,
    /// The part of that which its rank gives, and by which its shields grow too.
    pub by_rank: f32,
}

/// A status effect on a body.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct ActiveStatus {
    pub status: StatusId,
    pub until: Ticks,
    /// What is left of it.
    pub shield: f32,
    pub(in crate::sim) source: Option<HitSource>,
}
