//! What a viewer may see, as generic things to draw. Nothing here is particular to a mechanic.
//! Places and lengths are in cells.

mod bodies;
mod build;
mod happenings;
mod own;

pub use own::{Gauge, Menu, Offer, OwnView};

use crate::world::{BodyId, Phase, PlayerId, SideId};
use crate::{PersonId, Ticks};
use arena_content::Project;
use arena_content::Vec2;
use arena_content::records::{Look, MessagePlace};
use arena_content::units::{Colour, Seconds};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// An author or a caster, who sees all.
    Everything,
    /// Sees what their side sees. Someone who is not in the match sees only what is public.
    Person(PersonId),
    /// An author who sees all, with one player's HUD.
    Over(PlayerId),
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
    /// The viewer's own bars, slots and menus.
    pub own: Option<OwnView>,
    /// Where the viewer's side sees from, and how far. `None` for a viewer who sees all.
    pub eyes: Option<Vec<(Vec2, f32)>>,
    /// Once it is over, what the victory screen says of prizes.
    pub results: Vec<String>,
}

/// A symbol, or the author's own picture in its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graphic {
    pub icon: String,
    pub colour: Colour,
    /// The name of an image.
    pub image: Option<String>,
}

impl Graphic {
    pub fn of(project: &Project, look: &Look) -> Graphic {
        Graphic {
            icon: look.icon.0.clone(),
            colour: look.colour,
            image: look.image.and_then(|image| Some(project.get(image)?.name.clone())),
        }
    }

    pub fn symbol(icon: &str, colour: Colour) -> Graphic {
        Graphic { icon: icon.to_owned(), colour, image: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideView {
    pub id: SideId,
    pub name: String,
    pub colour: Colour,
    /// Of what the score bar counts.
    pub count: i64,
    pub points: i64,
    /// From 1. Sides that tie share one.
    pub place: u32,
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
    pub alive: bool,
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
    pub form: Form,
    pub side: SideId,
    /// For a fighter, the mark of its class or a picture in its place.
    pub look: Option<Graphic>,
    pub weapon: Option<Graphic>,
    /// What it is riding.
    pub mount: Option<Graphic>,
    pub statuses: Vec<Graphic>,
    /// How far on it is with what it is casting, from 0 to 1.
    pub casting: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Fighter,
    Monster,
    Structure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShapeView {
    pub at: Vec2,
    /// If this body is in view, the shape is drawn on it, so that the two move as one.
    pub on: Option<BodyId>,
    pub colour: Colour,
    pub figure: Figure,
}

impl ShapeView {
    pub fn new(at: Vec2, colour: Colour, figure: Figure) -> ShapeView {
        ShapeView { at, on: None, colour, figure }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Figure {
    /// A circle on the ground.
    Ring { radius: f32 },
    /// A symbol standing on the ground, which also shows on the minimap.
    Icon { name: String, size: f32 },
    /// Something that stands there and takes no part.
    Scenery { look: Graphic },
    /// How far something can attack. `heat` is how much it matters to the viewer, from 0 to 1.
    Range { radius: f32, heat: f32 },
    /// A line to a point, from something that is aiming there.
    Beam { to: Vec2 },
    /// A place's name, written on the ground.
    Label { text: String },
    /// A symbol that shows only on the minimap.
    Pin { name: String },
    /// Something lying on the ground.
    Thing { look: Graphic },
    /// A circle that fills from 0 to 1 as something comes due in it.
    Filling { radius: f32, filled: f32 },
    /// A circle that flashes.
    Burst { radius: f32 },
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
    /// The name of a sound.
    pub sound: Option<String>,
    /// Something to draw for a moment.
    pub figure: Option<Figure>,
}
