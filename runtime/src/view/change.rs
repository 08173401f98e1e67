//! What differs from one view to the next. Replays and the network carry these in place of whole views.

use super::{
    Badge, Block, BodyView, Gauge, Happening, Menu, Offer, OwnView, Placing, PlayerView, ShapeView, SideView, View,
};
use crate::Ticks;
use crate::sim::{BodyId, Phase, PlayerId, SideId};
use crate::view::Graphic;
use arena_content::Vec2;
use arena_content::units::Seconds;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// A change that would make a list longer is taken to be damaged. One barrier alone can be 65,536 shapes.
const LONGEST_LIST: usize = 500_000;
/// How far ahead in the old list a match is looked for.
const LOOK_AHEAD: usize = 48;
/// Motion is in hundredths.
const STEPS: f32 = 100.0;

/// Part of a new list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Run<T> {
    /// The old list's entries from this place on, and how many of them.
    Kept([usize; 2]),
    New(T),
}

/// `None` if the lists are the same. With no old list, it is all of the new.
fn runs<T: Clone>(old: Option<&[T]>, new: &[T], same: impl Fn(&T, &T) -> bool) -> Option<Vec<Run<T>>> {
    let Some(old) = old else { return Some(new.iter().cloned().map(Run::New).collect()) };
    if old.len() == new.len() && old.iter().zip(new).all(|(a, b)| same(a, b)) {
        return None;
    }
    let (mut runs, mut next) = (Vec::new(), 0);
    for entry in new {
        let found = old
            .iter()
            .enumerate()
            .skip(next)
            .take(LOOK_AHEAD)
            .find(|(_, known)| same(known, entry))
            .map(|(place, _)| place);
        match (found, runs.last_mut()) {
            (Some(place), Some(Run::Kept([start, count]))) if *start + *count == place => *count += 1,
            (Some(place), _) => runs.push(Run::Kept([place, 1])),
            (None, _) => runs.push(Run::New(entry.clone())),
        }
        next = found.map_or(next, |place| place + 1);
    }
    Some(runs)
}

fn follow<T: Clone>(list: &mut Vec<T>, runs: &Option<Vec<Run<T>>>) -> Option<()> {
    let Some(runs) = runs else { return Some(()) };
    let old = std::mem::take(list);
    // No more can be kept than there was, or a few bytes could multiply a list.
    let mut unkept = old.len();
    for run in runs {
        match run {
            Run::Kept([start, count]) => {
                unkept = unkept.checked_sub(*count)?;
                list.extend_from_slice(old.get(*start..start.checked_add(*count)?)?);
            }
            Run::New(entry) => list.push(entry.clone()),
        }
        if list.len() > LONGEST_LIST {
            return None;
        }
    }
    Some(())
}

/// A field that is there has changed, even if it is null.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// Declares the changes to a struct: `values` are sent whole when they differ, `lists` as [`Run`]s, and `apart` by hand.
macro_rules! changes {
    (
        $(#[$doc:meta])* $name:ident of $whole:ident;
        values { $($(#[$note:meta])* $value:ident: $value_type:ty),* }
        lists { $($list:ident: $entry:ty),* }
        apart { $($apart:ident),* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        pub struct $name {
            $(
                $(#[$note])*
                #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
                $value: Option<$value_type>,
            )*
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                $list: Option<Vec<Run<$entry>>>,
            )*
        }

        impl $name {
            fn between(old: Option<&$whole>, new: &$whole) -> $name {
                // Taken apart in full, so that a new field cannot be forgotten here.
                let $whole { $($value,)* $($list,)* $($apart: _,)* } = new;
                $name {
                    $($value: old.is_none_or(|old| old.$value != *$value).then(|| $value.to_owned()),)*
                    $($list: runs(old.map(|old| &old.$list[..]), $list, PartialEq::eq),)*
                }
            }

            fn apply(&self, to: &mut $whole) -> Option<()> {
                $(self.$value.iter().for_each(|value| value.clone_into(&mut to.$value));)*
                $(follow(&mut to.$list, &self.$list)?;)*
                Some(())
            }
        }
    };
}

changes! {
    /// The fields of a view that have changed, but for its bodies and the viewer's own part.
    Fields of View;
    values {
        arena: String, map: Option<String>, hud: Option<String>, #[schemars(with = "Option<[f32; 2]>")] size: Vec2, tick: Ticks, phase: Phase, clock: Seconds,
        goal: String, banner: Option<String>, teams: bool, on_the_bar: Vec<SideId>, counting: String,
        target: Option<i64>, results: Vec<String>, blocks: Vec<Block>, eyes: Option<Vec<(BodyId, f32)>>
    }
    lists { sides: SideView, players: PlayerView, shapes: ShapeView, badges: Badge }
    apart { bodies, own }
}

changes! {
    /// The fields of the viewer's own part that have changed.
    OwnFields of OwnView;
    values {
        player: PlayerId, level: u32, health: Gauge, shield: Gauge, stamina: Gauge, weapon: Option<Offer>, alarm: bool,
        statuses: Vec<(Graphic, String, Seconds)>, controls: Vec<(char, Offer)>, held: Vec<(String, String)>,
        prompt: Option<String>, progress: Option<(String, f32)>, fate: Option<String>, free_camera: bool,
        placing: Option<Placing>, #[schemars(with = "Option<Option<[f32; 2]>>")] camera: Option<Vec2>,
        xp: Option<Gauge>, resource: Option<(String, arena_content::units::Colour, Gauge)>
    }
    lists { abilities: Offer, quick_slots: Offer, menus: Menu }
    apart {}
}

/// Turns one view into the next. A field that is left out has not changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Change {
    #[serde(skip_serializing_if = "is_default")]
    view: Fields,
    /// A body whose motion alone has changed is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    bodies: Option<Vec<Run<BodyView>>>,
    /// For each body that has moved: its id, then in hundredths its place, its facing, its health, its shield and its height.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    motion: Vec<(BodyId, [i32; 7])>,
    /// Null once the viewer has no own part.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    own: Option<Option<Box<OwnFields>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub happenings: Vec<Happening>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn motion(body: &BodyView) -> [i32; 7] {
    [body.at.x, body.at.y, body.facing.x, body.facing.y, body.health, body.shield, body.height]
        .map(|value| (value * STEPS + 0.5f32.copysign(value)) as i32)
}

fn same_but_for_motion(a: &BodyView, b: &BodyView) -> bool {
    let BodyView {
        id,
        name,
        colour,
        radius,
        protected,
        form,
        side,
        look,
        weapon,
        mount,
        statuses,
        casting,
        level,
        hidden,
        at: _,
        facing: _,
        health: _,
        shield: _,
        height: _,
    } = b;
    (&a.id, &a.radius, &a.protected, &a.form, &a.side, &a.casting, &a.colour, &a.level, &a.hidden)
        == (id, radius, protected, form, side, casting, colour, level, hidden)
        && (&a.name, &a.look, &a.weapon, &a.mount, &a.statuses) == (name, look, weapon, mount, statuses)
}

impl Change {
    /// With no old view the change has every field, so that a client needs to know no defaults.
    pub fn between(old: Option<&View>, new: &View, happenings: Vec<Happening>) -> Change {
        let mut before = old.iter().flat_map(|old| &old.bodies).peekable();
        // Bodies keep their order, which is that of their places.
        let moved = new.bodies.iter().filter(|body| {
            while before.next_if(|known| known.id.index() < body.id.index()).is_some() {}
            before.peek().is_some_and(|known| known.id == body.id && motion(known) != motion(body))
        });
        let had = old.map(|old| old.own.as_ref());
        let own = (had != Some(new.own.as_ref()))
            .then(|| new.own.as_ref().map(|new| Box::new(OwnFields::between(had.flatten(), new))));
        Change {
            view: Fields::between(old, new),
            bodies: runs(old.map(|old| &old.bodies[..]), &new.bodies, same_but_for_motion),
            motion: moved.map(|body| (body.id, motion(body))).collect(),
            own,
            happenings,
        }
    }

    /// Gives `None` if it does not fit the view, which is then of no further use.
    pub fn apply(&self, view: &mut View) -> Option<()> {
        self.view.apply(view)?;
        follow(&mut view.bodies, &self.bodies)?;
        let mut bodies = view.bodies.iter_mut();
        for (id, motion) in &self.motion {
            let (body, [x, y, across, down, health, shield, height]) =
                (bodies.find(|body| body.id == *id)?, motion.map(|value| value as f32 / STEPS));
            (body.at, body.facing, body.health, body.shield, body.height) =
                (Vec2::new(x, y), Vec2::new(across, down), health, shield, height);
        }
        match &self.own {
            Some(Some(fields)) => fields.apply(view.own.get_or_insert_default())?,
            Some(None) => view.own = None,
            None => {}
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::Figure;
    use arena_content::units::Colour;

    #[test]
    fn a_view_of_the_largest_barrier_arrives_whole() {
        let shapes = vec![ShapeView::new(Vec2::ZERO, Colour::WHITE, Figure::Block); 256 * 256];
        let (sent, mut received) = (View { shapes, ..View::default() }, View::default());
        assert_eq!(Change::between(None, &sent, Vec::new()).apply(&mut received), Some(()));
        assert_eq!(received.shapes.len(), sent.shapes.len());
    }

    #[test]
    fn a_change_cannot_keep_more_than_there_was() {
        assert_eq!(follow(&mut vec![1, 2], &Some(vec![Run::Kept([0, 2]), Run::New(3)])), Some(()));
        assert_eq!(follow(&mut vec![1, 2], &Some(vec![Run::Kept([0, 2]), Run::Kept([0, 2])])), None);
    }
}
