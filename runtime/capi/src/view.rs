//! What a match shows: its view and its events.

use crate::boundary::{ArenaStatus, Lent, Out, Texts};
use crate::game::{number, with_match};
use crate::{ARENA_NONE, ArenaMatch, ArenaPhase, ArenaVector};
use arena_content::units::Colour;
use arena_content::{Error, Result};
use arena_runtime::Viewer;
use arena_runtime::view::{BodyView, Figure, Happening, PlayerView, ShapeView, SideView};
use std::ffi::c_char;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaMap {
    pub width: u32,
    pub height: u32,
    /// In metres.
    pub cell_size: f32,
    /// Row by row, with nothing between: '.' floor, '#' wall, '~' low (it stops walking and not shots) or '_' void.
    pub cells: *const c_char,
}

/// A team, a squad or a lone player.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaSide {
    pub id: i32,
    /// 0xRRGGBB.
    pub colour: u32,
    /// Of what the score bar counts.
    pub count: i64,
    pub name: *const c_char,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaPlayer {
    pub id: i32,
    pub side: i32,
    /// 0xRRGGBB.
    pub colour: u32,
    pub kills: u32,
    pub deaths: u32,
    pub is_a_bot: bool,
    pub is_alive: bool,
    pub score: i64,
    pub name: *const c_char,
}

/// A fighter or a monster that the viewer sees.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaBody {
    /// Whose it is, or ARENA_NONE for a monster.
    pub player: i32,
    /// 0xRRGGBB.
    pub colour: u32,
    pub at: ArenaVector,
    pub facing: ArenaVector,
    pub radius: f32,
    /// From 0 to 1.
    pub health: f32,
    pub name: *const c_char,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaShapeKind {
    /// On the ground, as a zone is.
    Circle = 0,
    /// Something that stands or lies there, as a flag does. Its `text` is the name of an icon.
    Icon = 1,
    Label = 2,
    /// Something in flight.
    Shot = 3,
}

/// The plainer things to draw. arena_match_view_json has them all.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaShape {
    pub kind: ArenaShapeKind,
    /// 0xRRGGBB.
    pub colour: u32,
    pub at: ArenaVector,
    pub radius: f32,
    pub text: *const c_char,
}

/// All that one viewer may see.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaView {
    pub tick: u32,
    pub phase: ArenaPhase,
    /// The seconds left, or with no limit those played.
    pub clock: f32,
    /// The viewer among `players`, or ARENA_NONE. It is their own number, but in a finale, which numbers players afresh.
    pub you: i32,
    /// The side that has won, or ARENA_NONE.
    pub winner: i32,
    /// The ways to win, as a sentence.
    pub goal: *const c_char,
    /// What the phase has to say: the countdown, or who has won.
    pub banner: *const c_char,
    /// What Interact would do for the viewer.
    pub prompt: *const c_char,
    pub sides: *const ArenaSide,
    pub side_count: usize,
    pub players: *const ArenaPlayer,
    pub player_count: usize,
    pub bodies: *const ArenaBody,
    pub body_count: usize,
    pub shapes: *const ArenaShape,
    pub shape_count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ArenaEvent {
    /// Who did it, and to whom. Either may be ARENA_NONE.
    pub player: i32,
    pub other: i32,
    pub amount: f32,
    pub has_a_place: bool,
    pub at: ArenaVector,
    /// Such as "flag-captured". docs/reference/names.md lists them.
    pub kind: *const c_char,
    /// The author's words for it, to be shown. It is empty if there are none.
    pub message: *const c_char,
}

#[derive(Default)]
pub(crate) struct LentView {
    texts: Texts,
    sides: Lent<ArenaSide>,
    players: Lent<ArenaPlayer>,
    bodies: Lent<ArenaBody>,
    shapes: Lent<ArenaShape>,
    json: Texts,
    map: Texts,
    result: Texts,
}

fn rgb(Colour([red, green, blue]): Colour) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

fn side(side: &SideView, texts: &mut Texts) -> Option<ArenaSide> {
    Some(ArenaSide { id: side.id.0.into(), colour: rgb(side.colour), count: side.count, name: texts.lend(&side.name) })
}

fn player(player: &PlayerView, texts: &mut Texts) -> Option<ArenaPlayer> {
    let PlayerView { kills, deaths, score, bot: is_a_bot, alive: is_alive, .. } = *player;
    let (id, side, colour, name) =
        (player.id.0.into(), player.side.0.into(), rgb(player.colour), texts.lend(&player.name));
    Some(ArenaPlayer { id, side, colour, kills, deaths, is_a_bot, is_alive, score, name })
}

fn body(body: &BodyView, players: &[PlayerView], texts: &mut Texts) -> ArenaBody {
    let player = number(players.iter().find(|player| player.body == body.id).map(|player| player.id));
    let (colour, at, facing, name) = (rgb(body.colour), body.at.into(), body.facing.into(), texts.lend(&body.name));
    ArenaBody { player, colour, at, facing, radius: body.radius, health: body.health, name }
}

fn shape(shape: &ShapeView, texts: &mut Texts) -> Option<ArenaShape> {
    let (kind, radius, text) = match &shape.figure {
        Figure::Ring { radius } | Figure::Filling { radius, .. } | Figure::Boundary { radius } => {
            (ArenaShapeKind::Circle, *radius, "")
        }
        Figure::Icon { name, size } => (ArenaShapeKind::Icon, size / 2.0, name.as_str()),
        Figure::Thing { look } | Figure::Floating { look, .. } => (ArenaShapeKind::Icon, 0.4, look.icon.as_str()),
        Figure::Label { text } => (ArenaShapeKind::Label, 0.0, text.as_str()),
        Figure::Shot { radius, .. } => (ArenaShapeKind::Shot, *radius, ""),
        _ => return None,
    };
    Some(ArenaShape { kind, colour: rgb(shape.colour), at: shape.at.into(), radius, text: texts.lend(text) })
}

fn event(event: Happening, texts: &mut Texts) -> Option<ArenaEvent> {
    Some(ArenaEvent {
        player: number(event.player),
        other: number(event.other),
        amount: event.amount,
        has_a_place: event.at.is_some(),
        at: event.at.unwrap_or_default().into(),
        kind: texts.lend(&event.kind),
        message: texts.lend(event.message.as_ref().map_or("", |(_, words)| words)),
    })
}

impl ArenaMatch {
    fn viewer(&self, viewer: i32) -> Result<Viewer> {
        match self.people.get(&viewer) {
            Some((person, _)) => Ok(Viewer::Person(*person)),
            None if viewer == ARENA_NONE => Ok(Viewer::Everything),
            None => Err(Error::not_found(format!("viewer {viewer} is not someone whom you have added"))),
        }
    }

    fn view(&mut self, viewer: Viewer) -> ArenaView {
        let (view, lent) = (self.game.view(viewer), &mut self.view);
        let ((sides, side_count), (players, player_count)) =
            (lent.sides.fill(&view.sides, side), lent.players.fill(&view.players, player));
        let (bodies, body_count) = lent.bodies.fill(&view.bodies, |it, texts| Some(body(it, &view.players, texts)));
        let (shapes, shape_count) = lent.shapes.fill(&view.shapes, shape);
        lent.texts = Texts::default();
        let words = [Some(&view.goal), view.banner.as_ref(), view.own.as_ref().and_then(|own| own.prompt.as_ref())];
        let [goal, banner, prompt] = words.map(|words| lent.texts.lend(words.map_or("", String::as_str)));
        let winner = self.game.outcome().and_then(|outcome| outcome.winner).map_or(ARENA_NONE, |side| side.0.into());
        let you = number(view.own.as_ref().map(|own| own.player));
        let (tick, phase, clock) = (view.tick, ArenaPhase::of(&self.game), view.clock.0 as f32);
        ArenaView {
            tick,
            phase,
            clock,
            you,
            winner,
            goal,
            banner,
            prompt,
            sides,
            side_count,
            players,
            player_count,
            bodies,
            body_count,
            shapes,
            shape_count,
        }
    }
}

/// The ground as it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_map(game: *mut ArenaMatch, map: *mut ArenaMap) -> ArenaStatus {
    let read = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let (out, game) = (unsafe { Out::new(map, "map") }?, it.game.current());
        let (grid, cell_size) =
            (game.world().grid(), 1.0 / game.arena().scale.cells(arena_content::units::Metres(1.0)));
        it.view.map = Texts::default();
        out.give(ArenaMap {
            width: grid.width(),
            height: grid.height(),
            cell_size,
            cells: it.view.map.lend(&grid.rows().concat()),
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, read) }
}

/// `viewer` is a person whom you have added, who sees what their side does, or ARENA_NONE to see all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_view(game: *mut ArenaMatch, viewer: i32, view: *mut ArenaView) -> ArenaStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, |it| Out::new(view, "view")?.give(it.view(it.viewer(viewer)?))) }
}

/// The whole view, with the viewer's menus and every shape, as schemas/protocol/view.json describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_view_json(
    game: *mut ArenaMatch,
    viewer: i32,
    json: *mut *const c_char,
) -> ArenaStatus {
    let read = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let (out, view) = (unsafe { Out::new(json, "json") }?, it.game.view(it.viewer(viewer)?));
        it.view.json = Texts::default();
        out.give(it.view.json.lend(&serde_json::json!(view).to_string()))
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, read) }
}

/// Once it is over: the scoreboard, and what each person has won, as schemas/replies/result.json describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_result_json(game: *mut ArenaMatch, json: *mut *const c_char) -> ArenaStatus {
    let read = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let out = unsafe { Out::new(json, "json") }?;
        let result = it.game.result().ok_or_else(|| Error::denied("the match is not over"))?;
        it.view.result = Texts::default();
        out.give(it.view.result.lend(&serde_json::json!(result).to_string()))
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, read) }
}

/// What a viewer learns of the last step. Read it before adding a player, whose coming belongs to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arena_match_events(
    game: *mut ArenaMatch,
    viewer: i32,
    events: *mut *const ArenaEvent,
    count: *mut usize,
) -> ArenaStatus {
    let read = |it: &mut ArenaMatch| {
        // SAFETY: the header's rules for pointers.
        let (events, count) = unsafe { (Out::new(events, "events")?, Out::new(count, "count")?) };
        let (first, length) = it.events.fill(it.game.happenings(it.viewer(viewer)?), event);
        events.give(first).and(count.give(length))
    };
    // SAFETY: the header's rules for pointers.
    unsafe { with_match(game, read) }
}
