//! Selecting, dragging, nudging and deleting markers.

use super::{Drag, Scene, Toolbox};
use crate::window::action::Request;
use crate::window::context::Context;
use crate::window::map::markers::Pin;
use crate::window::menu::key_pressed;
use arena_content::grid::Cell;
use arena_content::records::Marker;
use arena_content::units::Point;
use arena_content::{Project, Ref, Transaction};
use egui::{CursorIcon, Key, PointerButton};

pub(super) struct Move {
    marker: Ref<Marker>,
    from: Cell,
}

/// While the button is down, the marker that it was pressed on.
pub(super) fn pin_under_pointer<'a>(scene: &Scene<'a>) -> Option<&'a Pin<'a>> {
    let pointer = scene.pointer()?;
    let apart =
        |pin: &&Pin| scene.lens.to_screen(pin.marker.at.vec2()).distance(pointer) + if pin.live { 0.0 } else { 2.0 };
    scene
        .pins
        .iter()
        .filter(|pin| apart(pin) <= Pin::radius(scene.lens) + 2.0)
        .min_by(|a, b| apart(a).total_cmp(&apart(b)))
}

/// `None` if that would be off the map, or no move at all.
fn moved(project: &Project, id: Ref<Marker>, step: Cell) -> Option<Marker> {
    let marker = project.get(id)?;
    let at = Point(marker.at.0 + f64::from(step.x), marker.at.1 + f64::from(step.y));
    (step != Cell::default() && project.get(marker.map)?.contains(at.cell())).then(|| Marker { at, ..marker.clone() })
}

fn saving(id: Ref<Marker>, marker: &Marker) -> Transaction {
    Transaction::new(format!("Move {}", marker.name)).put(id, marker)
}

pub(super) fn nudge_or_delete(scene: &Scene, cx: &mut Context) {
    let Some(id) = cx.selection.marker else { return };
    if key_pressed(scene.ui, Key::Delete) || key_pressed(scene.ui, Key::Backspace) {
        cx.ask(Request::Delete(id.id));
    }
    // With another control in focus, the arrows move the focus.
    if scene.ui.memory(|memory| memory.focused().is_none_or(|focused| focused == scene.canvas.id)) {
        let arrows = [Key::ArrowRight, Key::ArrowLeft, Key::ArrowDown, Key::ArrowUp].into_iter().zip(Cell::STEPS);
        let step =
            arrows.filter(|(key, _)| key_pressed(scene.ui, *key)).fold(Cell::default(), |sum, (_, step)| sum + step);
        cx.commit(moved(cx.project, id, step).map(|marker| saving(id, &marker)));
    }
}

impl Toolbox {
    pub(super) fn select(&mut self, scene: &Scene, cx: &mut Context) -> String {
        let pin = pin_under_pointer(scene);
        if scene.canvas.clicked() {
            cx.ask(Request::SelectMarker(pin.map(|pin| pin.id)));
        }
        if let Some(pin) = pin.filter(|_| self.drag.is_none() && scene.canvas.drag_started_by(PointerButton::Primary)) {
            self.drag = Some(Drag::Move(Move { marker: pin.id, from: pin.marker.at.cell() }));
            cx.ask(Request::SelectMarker(Some(pin.id)));
        }
        let Some(Drag::Move(Move { marker: id, from })) = self.drag else {
            pin.inspect(|_| scene.ui.ctx().set_cursor_icon(CursorIcon::Grab));
            return match (pin, cx.selection.marker) {
                (Some(pin), _) if !pin.live => format!("{} is not used in this arena", pin.marker.name),
                (Some(pin), _) => format!("{} · drag to move", pin.marker.name),
                (None, Some(_)) => "Arrows move it · Delete removes it".to_owned(),
                (None, None) => String::new(),
            };
        };
        // An undo in the middle of the drag may have moved the marker or taken it away.
        let Some(pin) = scene.pins.iter().find(|pin| pin.id == id && pin.marker.at.cell() == from) else {
            self.drag = Some(Drag::Cancelled);
            return String::new();
        };
        if let Some(marker) = scene.cell_under_pointer().and_then(|to| moved(cx.project, id, to - from)) {
            Pin { marker: &marker, ..*pin }.paint(scene.painter, scene.lens, true);
            cx.commit(scene.canvas.drag_stopped().then(|| saving(id, &marker)));
        }
        scene.ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        "Let go to move it · Esc cancels".to_owned()
    }
}
