//! Finds any command or record by name.

use super::{Answer, DialogBody, focus_by_default};
use crate::editor::actions::commands::COMMANDS;
use crate::editor::actions::{AppAction, ProjectAction};
use crate::ui::{self, Bullet, Row};
use arena_content::{Project, words};
use egui::{Key, Modifiers, Ui};

const MOST_SHOWN: usize = 10;

#[derive(Default)]
pub(super) struct Search {
    text: String,
    chosen: usize,
}

struct Hit<'a> {
    name: String,
    icon: &'a str,
    aside: String,
    action: AppAction,
}

impl Search {
    fn found<'a>(&self, ctx: &egui::Context, project: &'a Project) -> Vec<Hit<'a>> {
        let wanted = words::folded(&self.text);
        let matches = |name: &str| wanted.split_whitespace().all(|word| words::folded(name).contains(word));
        let commands = COMMANDS.iter().filter(|command| matches(command.label)).map(|command| Hit {
            name: command.label.to_owned(),
            icon: "caret-right",
            aside: command.keys_in_words(ctx),
            action: (command.action)(),
        });
        let entries = project.catalog().kinds().iter().flat_map(|kind| project.entries(kind.name));
        let records = entries.filter(|entry| matches(&entry.name)).map(|entry| Hit {
            name: project.full_name(entry),
            icon: entry.icon(),
            aside: entry.kind.noun(),
            action: ProjectAction::GoTo(entry.id).into(),
        });
        let mut found: Vec<Hit> = commands.chain(records).collect();
        found.sort_by_cached_key(|found| words::folded(&found.name) != wanted);
        found.truncate(MOST_SHOWN);
        found
    }
}

impl DialogBody for Search {
    fn show(&mut self, ui: &mut Ui, project: Option<&Project>, _: &mut Vec<AppAction>) -> Option<Answer> {
        let [down, up] = [Key::ArrowDown, Key::ArrowUp]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = ui::live_text(ui, &mut self.text, "Search for", "Find a command or a record");
        focus_by_default(ui, &field);
        let found = self.found(ui.ctx(), project?);
        let moved = if field.changed() { 0 } else { (self.chosen + down).saturating_sub(up) };
        self.chosen = moved.min(found.len().saturating_sub(1));
        ui.set_min_height(MOST_SHOWN as f32 * 34.0);
        if found.is_empty() {
            ui::note(ui, "Nothing has that name. Try fewer letters.");
        }
        let mut picked = ui::entered(ui, &field).then_some(self.chosen);
        for (index, Hit { name, icon, aside, .. }) in found.iter().enumerate() {
            let row =
                Row { text: name, bullet: Bullet::icon(icon), aside, selected: index == self.chosen, ..Row::default() };
            picked = picked.or(row.show(ui).clicked().then_some(index));
        }
        found.into_iter().nth(picked?).map(|found| Answer::Do(found.action))
    }
}
