//! The one table of commands, which feeds the menus, the shortcuts, their sheet and the search.

use super::{AppAction, Brush, Dialog, MapCommand, ProjectAction, Tool, Workspace};
use crate::editor::services::preferences::Preferences;
use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};

/// What must be open for a command's keys to work. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Window,
    Project,
    Map,
}

pub struct Command {
    pub menu: &'static str,
    pub label: &'static str,
    usual: Option<KeyboardShortcut>,
    scope: Scope,
    pub action: fn() -> AppAction,
}

const fn ctrl(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
}

const fn bare(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::NONE, key))
}

const fn anywhere(
    menu: &'static str,
    label: &'static str,
    usual: Option<KeyboardShortcut>,
    action: fn() -> AppAction,
) -> Command {
    Command { menu, label, usual, scope: Scope::Window, action }
}

const fn editing(
    menu: &'static str,
    label: &'static str,
    usual: Option<KeyboardShortcut>,
    action: fn() -> AppAction,
) -> Command {
    Command { scope: Scope::Project, ..anywhere(menu, label, usual, action) }
}

const fn on_map(
    menu: &'static str,
    label: &'static str,
    usual: Option<KeyboardShortcut>,
    action: fn() -> AppAction,
) -> Command {
    Command { scope: Scope::Map, ..anywhere(menu, label, usual, action) }
}

pub const UNDO: &str = "Undo";
pub const REDO: &str = "Redo";
pub const SEARCH: &str = "Search…";
pub const PLAYTEST: &str = "Playtest, or back to the map";
const CTRL_SHIFT_Z: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

pub const COMMANDS: &[Command] = &[
    anywhere("File", "New project…", ctrl(Key::N), || Dialog::NewProject.into()),
    anywhere("File", "Open a project…", ctrl(Key::O), || Dialog::OpenProject.into()),
    anywhere("File", "Open for reading only…", None, || Dialog::OpenToRead.into()),
    anywhere("File", "Restore a backup…", None, || Dialog::Backups.into()),
    anywhere("File", "Import a map…", ctrl(Key::I), || Dialog::ImportMap.into()),
    editing("File", "New blank map…", None, || Dialog::BlankMap.into()),
    editing("File", "Import an image…", None, || Dialog::ImportImage.into()),
    editing("File", "Import a sound…", None, || Dialog::ImportSound.into()),
    editing("File", "Export the layout…", ctrl(Key::E), || Dialog::Export.into()),
    editing("File", "Save the mode…", None, || Dialog::SaveMode.into()),
    editing("File", "Add a saved mode…", None, || Dialog::OpenMode.into()),
    editing("File", "Add stock records…", None, || ProjectAction::ReadPackage(None).into()),
    editing("File", "Link a folder for git…", None, || Dialog::LinkFolder.into()),
    editing("File", "Unlink the folder", None, || ProjectAction::LinkFolder(None).into()),
    editing("File", "Open a replay…", None, || Dialog::OpenReplay.into()),
    editing("File", "Host for friends…", None, || ProjectAction::AskToHost.into()),
    anywhere("File", "Join a game…", None, || AppAction::Join(Default::default())),
    editing("File", "Close the project", ctrl(Key::W), || AppAction::Close),
    anywhere("File", "Quit", ctrl(Key::Q), || AppAction::Quit),
    editing("Edit", UNDO, ctrl(Key::Z), || ProjectAction::Undo.into()),
    editing("Edit", REDO, Some(CTRL_SHIFT_Z), || ProjectAction::Redo.into()),
    editing("Edit", "History…", ctrl(Key::H), || ProjectAction::ShowHistory.into()),
    on_map("Edit", "Cut", ctrl(Key::X), || MapCommand::Cut.into()),
    on_map("Edit", "Copy", ctrl(Key::C), || MapCommand::Copy.into()),
    on_map("Edit", "Paste", ctrl(Key::V), || MapCommand::Paste.into()),
    on_map("Edit", "Duplicate", ctrl(Key::D), || MapCommand::Duplicate.into()),
    on_map("Edit", "Delete markers", bare(Key::Delete), || MapCommand::Delete.into()),
    on_map("Edit", "Select all", ctrl(Key::A), || MapCommand::SelectAll.into()),
    editing("Edit", SEARCH, ctrl(Key::K), || Dialog::Search.into()),
    on_map("Tools", "Select tool", bare(Key::V), || MapCommand::Take(Tool::Select).into()),
    on_map("Tools", "Place tool", bare(Key::P), || MapCommand::Take(Tool::Place).into()),
    on_map("Tools", "Measure tool", bare(Key::M), || MapCommand::Take(Tool::Measure).into()),
    on_map("Tools", "Paint by hand", bare(Key::B), || MapCommand::Paint(Brush::Freehand).into()),
    on_map("Tools", "Paint a line", bare(Key::L), || MapCommand::Paint(Brush::Line).into()),
    on_map("Tools", "Paint a rectangle", bare(Key::R), || MapCommand::Paint(Brush::Rectangle).into()),
    on_map("Tools", "Paint an ellipse", bare(Key::O), || MapCommand::Paint(Brush::Ellipse).into()),
    on_map("Tools", "Fill an area", bare(Key::G), || MapCommand::Paint(Brush::Fill).into()),
    on_map("Tools", "Resize the map…", None, || MapCommand::Resize.into()),
    editing("View", "Go to Map", ctrl(Key::Num1), || ProjectAction::Switch(Workspace::Map).into()),
    editing("View", "Go to Triggers", ctrl(Key::Num6), || ProjectAction::Switch(Workspace::Triggers).into()),
    editing("View", "Go to Database", ctrl(Key::Num2), || ProjectAction::Switch(Workspace::Database).into()),
    editing("View", "Go to Play", ctrl(Key::Num3), || ProjectAction::Switch(Workspace::Play).into()),
    editing("View", "Go to Lab", ctrl(Key::Num4), || ProjectAction::Switch(Workspace::Lab).into()),
    editing("View", "Go to Publish", ctrl(Key::Num5), || ProjectAction::Switch(Workspace::Publish).into()),
    editing("View", PLAYTEST, bare(Key::F5), || ProjectAction::Playtest.into()),
    on_map("View", "Fit the map", bare(Key::F), || MapCommand::Fit.into()),
    on_map("View", "Zoom in", bare(Key::Equals), || MapCommand::Zoom(1.5).into()),
    on_map("View", "Zoom out", bare(Key::Minus), || MapCommand::Zoom(1.0 / 1.5).into()),
    anywhere("View", "Light or dark theme", None, || AppAction::Prefer(|all| all.light ^= true)),
    anywhere("View", "Check fairness while editing, or not", None, || AppAction::Prefer(|all| all.quiet_run ^= true)),
    anywhere("View", "Larger interface", ctrl(Key::Equals), || AppAction::Prefer(|all| all.step_scale(true))),
    anywhere("View", "Smaller interface", ctrl(Key::Minus), || AppAction::Prefer(|all| all.step_scale(false))),
    anywhere("Help", "Keys and mouse", bare(Key::F1), || Dialog::Help.into()),
];

impl Command {
    pub fn keys(&self, preferences: &Preferences) -> Option<KeyboardShortcut> {
        preferences.keys.get(self.label).copied().unwrap_or(self.usual)
    }

    /// As menus show them.
    pub fn keys_in_words(&self, ctx: &egui::Context) -> String {
        self.keys(&Preferences::of(ctx)).map(|keys| ctx.format_shortcut(&keys)).unwrap_or_default()
    }

    /// Any other command that had these keys loses them.
    pub fn bind(&self, keys: Option<KeyboardShortcut>, preferences: &mut Preferences) {
        let losers: Vec<&Command> =
            COMMANDS.iter().filter(|other| keys.is_some() && other.keys(preferences) == keys).collect();
        preferences
            .keys
            .extend(losers.iter().map(|other| (other.label.to_owned(), None)).chain([(self.label.to_owned(), keys)]));
    }
}

/// The text of a button that does what a command does, with that command's keys.
pub fn with_keys(ctx: &egui::Context, text: &str, command: &str) -> String {
    let keys = COMMANDS.iter().find(|known| known.label == command).map(|command| command.keys_in_words(ctx));
    format!("{text}  {}", keys.unwrap_or_default()).trim_end().to_owned()
}

/// The system turns Ctrl+X, C and V into events of their own.
pub fn as_shortcut(event: &Event) -> Option<KeyboardShortcut> {
    match event {
        Event::Cut => ctrl(Key::X),
        Event::Copy => ctrl(Key::C),
        Event::Paste(_) => ctrl(Key::V),
        Event::Key { key, pressed: true, modifiers, .. } => Some(KeyboardShortcut::new(
            Modifiers { command: modifiers.command, shift: modifiers.shift, alt: modifiers.alt, ..Modifiers::NONE },
            *key,
        )),
        _ => None,
    }
}

/// The actions of the shortcuts pressed in this frame.
pub fn pressed(ui: &Ui, scope: Scope) -> Vec<AppAction> {
    let (preferences, mut actions) = (Preferences::of(ui.ctx()), Vec::new());
    let taken = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
    // While text is being typed, letters and the keys that edit belong to the text.
    let usable = |command: &&Command, keys: KeyboardShortcut| {
        let plain = !keys.modifiers.command && keys.logical_key.name().strip_prefix('F').is_none_or(str::is_empty);
        command.scope <= scope
            && !(taken && (plain || command.scope == Scope::Map || [UNDO, REDO].contains(&command.label)))
    };
    let find = |keys: KeyboardShortcut| {
        let bound = |keys| COMMANDS.iter().find(|command| command.keys(&preferences) == Some(keys));
        // Some keyboards need Shift for a digit or a sign.
        let unshifted = KeyboardShortcut { modifiers: Modifiers { shift: false, ..keys.modifiers }, ..keys };
        bound(keys)
            .or_else(|| bound(unshifted))
            .or_else(|| bound(CTRL_SHIFT_Z).filter(|_| Some(keys) == ctrl(Key::Y)))
            .filter(|command| usable(command, keys))
    };
    ui.input_mut(|input| {
        input
            .events
            .retain(|event| as_shortcut(event).and_then(find).map(|command| actions.push((command.action)())).is_none())
    });
    if !actions.is_empty() {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    actions
}

/// Whether a key was pressed for the workspace, and not for a text field, a menu or a dialog.
pub fn key_pressed(ui: &Ui, key: Key) -> bool {
    let taken = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
    let covered = ui.memory(|memory| memory.top_modal_layer().is_some());
    !taken && !covered && ui.input(|input| input.key_pressed(key) && !input.modifiers.command)
}
