//! The tool in hand, and what the pointer does with it.

mod lane;
mod link;
mod paint;
mod place;
mod select;

pub use lane::with_path;
pub use paint::BRUSH_SIZES;

use super::markers::Pin;
use crate::render::Lens;
use crate::window::action::Request;
use crate::window::context::Context;
use crate::window::menu::key_pressed;
use arena_content::checklist::Fix;
use arena_content::grid::{Cell, Terrain};
use arena_content::mechanics::{SPAWN, TeamUse};
use arena_content::records::Map;
use arena_content::units::TeamNumber;
use arena_content::{Plan, Ref};
use egui::{Key, Painter, Response, Ui};

const NUMBER_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Paint,
    Place,
    /// Places whatever the checklist lacks next, and is put down once nothing is lacking.
    PlaceMissing,
    /// Adds waypoints to the selected marker.
    Lane,
    /// Sets one of the selected marker's links, by its place among them.
    Link(usize),
}

pub struct Toolbox {
    pub tool: Tool,
    pub kind: &'static str,
    pub team: Option<TeamNumber>,
    pub terrain: Terrain,
    /// How many cells the brush reaches on each side of the pointer.
    pub reach: i32,
    drag: Option<Drag>,
    awaited: Option<Ref<arena_content::records::Marker>>,
}

/// Something being done with the button held. Nothing is saved until it is let go.
enum Drag {
    Move(select::Move),
    Stroke(paint::Stroke),
    Waypoint(lane::Waypoint),
    /// Esc was pressed, and the button is still down.
    Cancelled,
}

/// What a tool has to work with for one frame.
pub struct Scene<'a> {
    pub ui: &'a Ui,
    pub canvas: &'a Response,
    pub painter: &'a Painter,
    pub lens: Lens,
    pub map: Ref<Map>,
    pub plan: Option<&'a Plan<'a>>,
    pub pins: &'a [Pin<'a>],
}

impl Scene<'_> {
    /// Where the pointer is, or while the button is down where it was pressed.
    fn pointer(&self) -> Option<egui::Pos2> {
        let pressed =
            self.ui.input(|input| input.pointer.press_origin()).filter(|_| self.canvas.is_pointer_button_down_on());
        pressed.or(self.canvas.interact_pointer_pos()).or(self.canvas.hover_pos())
    }

    fn cell_under_pointer(&self) -> Option<Cell> {
        self.canvas.interact_pointer_pos().or(self.canvas.hover_pos()).map(|at| Cell::at(self.lens.to_map(at)))
    }
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        let team = Some(TeamNumber::from_index(0));
        Toolbox { tool: Tool::Select, kind: SPAWN, team, terrain: Terrain::Wall, reach: 0, awaited: None, drag: None }
    }
}

impl Toolbox {
    pub fn place(&mut self, kind: &'static str, team: Option<TeamNumber>) {
        (self.tool, self.kind, self.team) = (Tool::Place, kind, team);
    }

    /// The marker is selected once this frame is drawn, so the tool waits for it.
    pub fn draw_lane_of(&mut self, marker: Ref<arena_content::records::Marker>) {
        self.awaited = Some(marker);
    }

    pub fn put_down(&mut self) {
        self.tool = Tool::Select;
    }

    pub fn is_placing(&self) -> bool {
        matches!(self.tool, Tool::Place | Tool::PlaceMissing)
    }

    /// Whether a drag on empty ground is free to move the camera.
    pub fn leaves_drags_free(&self) -> bool {
        self.tool != Tool::Paint && self.drag.is_none()
    }

    /// Drops a marker type or a team that the selected arena does not have.
    pub fn suit(&mut self, plan: Option<&Plan>) {
        let Some(plan) = plan else {
            return if self.is_placing() {
                self.put_down()
            };
        };
        let Some(kind) = plan.marker_types.iter().find(|kind| kind.name == self.kind).or(plan.marker_types.first())
        else {
            return if self.is_placing() {
                self.put_down()
            };
        };
        self.kind = kind.name;
        let gone = self.team.map_or(kind.team == TeamUse::Required, |team| team.index() >= plan.teams().len());
        if gone && !plan.teams().is_empty() {
            self.team = Some(TeamNumber::from_index(0));
        }
    }

    /// Uses the tool, and gives a hint on how to.
    pub fn work(&mut self, scene: &Scene, cx: &mut Context) -> String {
        self.read_keys(scene, cx);
        if self.awaited.take_if(|marker| cx.selection.marker == Some(*marker)).is_some() {
            self.tool = Tool::Lane;
        }
        if let (Tool::PlaceMissing, Some(plan)) = (self.tool, scene.plan) {
            let checklist = cx.checklist(plan.id);
            let fixes = checklist.at(arena_content::checklist::Level::Red).flat_map(|row| &row.fixes);
            match { fixes }.find_map(|fix| if let Fix::Add { kind, team } = fix { Some((*kind, *team)) } else { None })
            {
                Some(missing) => (self.kind, self.team) = missing,
                None => self.put_down(),
            }
        }
        if self.tool != Tool::Lane {
            select::nudge_or_delete(scene, cx);
        }
        let on_a_waypoint =
            if self.tool == Tool::Select || self.is_placing() { self.edit_waypoints(scene, cx) } else { None };
        let hint = match (self.tool, scene.plan) {
            _ if on_a_waypoint.is_some() => on_a_waypoint.unwrap_or_default(),
            _ if crate::render::Camera::is_grabbing(scene.ui) => "Drag to pan".to_owned(),
            (Tool::Paint, _) => self.paint(scene, cx),
            (Tool::Lane, _) => self.draw_lane(scene, cx),
            (Tool::Link(place), _) => self.link(scene, cx, place),
            (Tool::Place | Tool::PlaceMissing, Some(plan))
                if self.drag.is_none() && select::pin_under_pointer(scene).is_none() =>
            {
                self.place_marker(scene, cx, plan)
            }
            _ => self.select(scene, cx),
        };
        if !scene.ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
        }
        hint
    }

    fn read_keys(&mut self, scene: &Scene, cx: &mut Context) {
        let pressed = |key| key_pressed(scene.ui, key);
        if pressed(Key::Escape) {
            match (&self.drag, self.tool) {
                (Some(_), _) => self.drag = Some(Drag::Cancelled),
                (None, Tool::Select) => cx.ask(Request::SelectMarker(None)),
                (None, _) => self.put_down(),
            }
        }
        for (key, tool) in [(Key::V, Tool::Select), (Key::B, Tool::Paint), (Key::P, Tool::Place)] {
            self.tool = if pressed(key) { tool } else { self.tool };
        }
        let kinds = scene.plan.into_iter().flat_map(|plan| &plan.marker_types);
        if let Some((kind, _)) = kinds.zip(NUMBER_KEYS).find(|(_, key)| pressed(*key)) {
            self.place(kind.name, self.team);
        }
    }
}
