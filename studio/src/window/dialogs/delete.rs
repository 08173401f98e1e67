//! Shows what uses a record before it is deleted.

use super::{Answer, Question, buttons};
use crate::look::{self, Bullet, Row};
use crate::window::action::Request;
use arena_content::{Id, Project, Use, words};
use egui::{ScrollArea, Ui};

pub(super) struct Delete(pub Id);

/// Lists the users of a record, and gives the one that was clicked.
pub fn used_by(ui: &mut Ui, project: &Project, uses: &[Use]) -> Option<Id> {
    let mut clicked = None;
    ScrollArea::vertical().id_salt("used by").max_height(260.0).show_rows(
        ui,
        look::theme::ROW,
        uses.len(),
        |ui, rows| {
            for Use { user, reference } in &uses[rows] {
                let goes_too = user.owner == Some(reference.target);
                let aside =
                    &format!("{} · {}", user.kind.noun(), if goes_too { "goes with it" } else { &reference.label });
                let row =
                    Row { text: &project.full_name(user), bullet: Bullet::icon(user.icon()), aside, ..Row::default() };
                clicked = clicked.or(row.show(ui).clicked().then_some(user.id));
            }
        },
    );
    clicked
}

impl Question for Delete {
    fn show(&mut self, ui: &mut Ui, project: Option<&Project>) -> Option<Answer> {
        let Some((project, entry)) = project.and_then(|project| Some((project, project.entry(self.0)?))) else {
            return Some(Answer::Cancel);
        };
        let uses = project.used_by(self.0);
        look::title(ui, format!("Delete {}?", entry.described()));
        let count = words::count(uses.len(), "place", "places");
        look::note(
            ui,
            format!(
                "It is used in {count}. The checklist will show anything that this leaves broken, and Undo brings it back."
            ),
        );
        if let Some(user) = used_by(ui, project, &uses) {
            return Some(Answer::Do(Request::GoTo(user).into()));
        }
        buttons(ui, "Delete anyway", false, || Answer::Do(Request::Commit(project.deletion(self.0)).into()))
    }
}
