//! Pieces of the HUD of whoever is looking.

use super::{DONE, LONGEST, Op, Run, Value};
use crate::view::{Badge, Figure, Graphic, ShapeView};
use arena_content::Vec2;
use arena_content::units::{Colour, Seconds};

const PLAIN: Colour = Colour::hex(0xf5c451);
/// More than these would not fit.
const MOST_BADGES: usize = 6;
const MOST_SHAPES: usize = 300;

fn show(run: &mut Run, icon: &str, text: String, fill: Option<f32>) -> Option<Value> {
    run.badges.extend(
        (run.badges.len() < MOST_BADGES).then(|| Badge { fill, ..Badge::new(icon, PLAIN, text.trim().to_owned()) }),
    );
    DONE
}

pub(super) fn called(key: &str) -> Option<Op> {
    let op: Op = match key {
        "show-counter" => |run, blanks| {
            let value = run.value(&blanks[1]);
            show(run, "star", format!("{}  {}", blanks[0].text(), run.words(value.as_ref())), None)
        },
        "show-timer" => |run, blanks| {
            let time = Seconds(run.number(&blanks[1]).clamp(0.0, LONGEST).ceil()).clock();
            show(run, "timer", format!("{}  {time}", blanks[0].text()), None)
        },
        "show-bar" => |run, blanks| {
            let share = run.number(&blanks[1]) / run.number(&blanks[2]).max(f64::MIN_POSITIVE);
            // In whole percents, so that views seldom differ by it.
            let percent = (share.clamp(0.0, 1.0) * 100.0).round();
            show(run, "lightning", format!("{}  {percent} %", blanks[0].text()), Some(percent as f32 / 100.0))
        },
        "point-at" => |run, blanks| {
            let (value, world) = (run.value(&blanks[0]).filter(|_| run.shapes.len() < MOST_SHAPES)?, run.world());
            let (on, side) = match value {
                Value::Body(id) => (Some(id), world.alive(id)?.side.team()),
                Value::Marker(marker) => (None, run.team_of_marker(marker)),
                _ => (None, None),
            };
            let (at, colour) = (run.place_of(&value)?, side.map_or(PLAIN, |side| world.colour_of(side)));
            let arrow = Figure::Floating {
                look: Graphic::symbol("arrow-down", colour),
                height: if on.is_some() { 2.0 } else { 0.6 },
            };
            let figures = [arrow, Figure::Pin { name: "target".to_owned() }];
            run.shapes.extend(figures.map(|figure| ShapeView { on, ..ShapeView::of_an_objective(at, colour, figure) }));
            let label = Some(blanks[1].text().to_owned()).filter(|text| !text.is_empty());
            run.shapes.extend(label.map(|text| ShapeView::new(at + Vec2::Y * 1.3, colour, Figure::Label { text })));
            DONE
        },
        _ => return None,
    };
    Some(op)
}
