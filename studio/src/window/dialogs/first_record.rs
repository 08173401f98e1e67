//! Asks for the record that a new marker cannot be without, such as a camp's first monster.

use super::{Answer, Question, entered, focus_by_default};
use crate::look::{self, Bullet, Row, theme};
use crate::window::action::Request;
use arena_content::grid::Cell;
use arena_content::records::{Map, Marker};
use arena_content::units::TeamNumber;
use arena_content::{Entry, Project, Ref, Transaction, words};
use egui::{ScrollArea, Ui};

pub(super) struct FirstRecord {
    pub map: Ref<Map>,
    pub kind: &'static str,
    pub cell: Cell,
    pub team: Option<TeamNumber>,
    pub search: String,
}

impl Question for FirstRecord {
    fn show(&mut self, ui: &mut Ui, project: Option<&Project>) -> Option<Answer> {
        let (project, kind) = (project?, project?.catalog().marker_type(self.kind)?);
        let wanted = project.catalog().kind(kind.asks_for?).ok()?;
        look::title(ui, format!("Which {} is in this {}?", wanted.noun(), kind.noun()));
        look::note(ui, "You can change it, and add more, on its card.");
        let field = look::live_text(ui, &mut self.search, "Search the list", "Search");
        focus_by_default(ui, &field);
        let listed: Vec<&Entry> = project
            .entries(wanted.name)
            .filter(|entry| words::folded(&entry.name).contains(&words::folded(&self.search)))
            .collect();
        if listed.is_empty() {
            look::note(ui, format!("No {} has that name. Add one in the Database.", wanted.noun()));
        }
        let mut chosen = listed.first().copied().filter(|_| entered(ui, &field));
        ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show_rows(
            ui,
            theme::ROW,
            listed.len(),
            |ui, rows| {
                for entry in &listed[rows] {
                    chosen =
                        chosen.or((Row { text: &entry.name, bullet: Bullet::icon(entry.icon()), ..Row::default() })
                            .show(ui)
                            .clicked()
                            .then_some(entry));
                }
            },
        );
        if look::from_right(ui, |ui| ui.button("Cancel")).clicked() {
            return Some(Answer::Cancel);
        }
        let (id, chosen, mut marker) =
            (Ref::random(), chosen?, Marker::new(project, self.map, kind.name, self.cell.into(), self.team, &[]));
        marker.fill_lists(project, &|_| Some(chosen.id.to_string()));
        let placing = Transaction::new(format!("Place {}", marker.name)).put(id, &marker);
        Some(Answer::Do(Request::All(vec![Request::Commit(placing), Request::SelectMarker(Some(id))]).into()))
    }
}
