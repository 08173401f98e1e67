//! What a viewer may see, as generic things to draw. Nothing here is particular to a mechanic.
//! Places and lengths are in cells.

mod build;

use crate::world::{BodyId, Phase, PlayerId, SideId};
use crate::{PersonId, Ticks};
use arena_content::Vec2;
use arena_content::records::MessagePlace;
use arena_content::units::{Colour, Seconds};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// An author or a caster, who sees all.
    Everything,
    /// Sees what their side sees. Someone who is not in the match sees only what is public.
    Person(PersonId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub tick: Ticks,
    pub phase: Phase,
    /// The time left, or with no limit the time played.
    pub clock: Seconds,
    /// The ways to win, as a sentence.
    pub goal: String,
    /// What the phase has to say: waiting, the countdown, the winner.
    pub banner: Option<String>,
    pub teams: bool,
    /// What the score bar counts, and the number that wins.
    pub counting: String,
    pub target: Option<i64>,
    pub sides: Vec<SideView>,
    pub players: Vec<PlayerView>,
    pub bodies: Vec<BodyView>,
    pub shapes: Vec<ShapeView>,
    /// The state of each objective, shown by the score bar.
    pub badges: Vec<Badge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideView {
    pub id: SideId,
    pub name: String,
    pub colour: Colour,
    /// Of what the score bar counts.
    pub count: i64,
    pub points: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerView {
    pub id: PlayerId,
    pub name: String,
    pub side: SideId,
    pub colour: Colour,
    pub bot: bool,
    pub body: BodyId,
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    pub objectives: u32,
    pub score: i64,
    pub back_in: Option<Seconds>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyView {
    pub id: BodyId,
    pub name: String,
    pub colour: Colour,
    pub at: Vec2,
    pub facing: Vec2,
    pub radius: f32,
    /// From 0 to 1.
    pub health: f32,
    /// From 0 to 1.
    pub shield: f32,
    pub protected: bool,
    /// The icon of what it holds.
    pub weapon: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShapeView {
    pub at: Vec2,
    /// If this body is in view, the shape is drawn on it, so that the two move as one.
    pub on: Option<BodyId>,
    pub colour: Colour,
    pub figure: Figure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Figure {
    /// A circle on the ground.
    Ring { radius: f32 },
    /// A symbol standing on the ground, which also shows on the minimap.
    Icon { name: String, size: f32 },
    /// One cell that blocks the way.
    Block,
    /// Something in flight, and how far it goes in a tick.
    Shot { velocity: Vec2, radius: f32 },
    /// A timer around a point, from 1 down to 0.
    Dial { radius: f32, left: f32 },
    /// A blow that sweeps in front of a point.
    Sweep { facing: Vec2, radius: f32, degrees: f32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub icon: String,
    pub colour: Colour,
    pub text: String,
    pub urgent: bool,
}

/// An event as a viewer learns of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Happening {
    pub kind: String,
    pub player: Option<PlayerId>,
    pub other: Option<PlayerId>,
    pub body: Option<BodyId>,
    /// Left out where the viewer cannot see.
    pub at: Option<Vec2>,
    pub amount: f32,
    /// That of the side which acted.
    pub colour: Option<Colour>,
    /// The author's words for it, and where they go.
    pub message: Option<(MessagePlace, String)>,
    /// Something to draw for a moment.
    pub figure: Option<Figure>,
}
