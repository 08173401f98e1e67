//! The one table of commands, which feeds the menus, the shortcuts and the search.

use super::action::{Action, Request, Workspace};
use super::dialogs::Dialog;
use egui::{Key, KeyboardShortcut, Modifiers, Ui};

pub struct Command {
    pub menu: &'static str,
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub needs_project: bool,
    pub action: fn() -> Action,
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
    shortcut: Option<KeyboardShortcut>,
    action: fn() -> Action,
) -> Command {
    Command { menu, label, shortcut, needs_project: false, action }
}

const fn editing(
    menu: &'static str,
    label: &'static str,
    shortcut: Option<KeyboardShortcut>,
    action: fn() -> Action,
) -> Command {
    Command { needs_project: true, ..anywhere(menu, label, shortcut, action) }
}

pub const UNDO: &str = "Undo";
pub const REDO: &str = "Redo";
const CTRL_SHIFT_Z: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

pub const COMMANDS: &[Command] = &[
    anywhere("File", "New project…", ctrl(Key::N), || Dialog::NewProject.into()),
    anywhere("File", "Open a project…", ctrl(Key::O), || Dialog::OpenProject.into()),
    anywhere("File", "Import a map…", ctrl(Key::I), || Dialog::ImportMap.into()),
    editing("File", "New blank map…", None, || Dialog::BlankMap.into()),
    editing("File", "Import an image…", None, || Dialog::ImportImage.into()),
    editing("File", "Import a sound…", None, || Dialog::ImportSound.into()),
    editing("File", "Open a replay…", None, || Dialog::OpenReplay.into()),
    editing("File", "Close the project", ctrl(Key::W), || Action::Close),
    anywhere("File", "Quit", ctrl(Key::Q), || Action::Quit),
    editing("Edit", UNDO, ctrl(Key::Z), || Request::Undo.into()),
    editing("Edit", REDO, Some(CTRL_SHIFT_Z), || Request::Redo.into()),
    editing("Edit", "Search…", ctrl(Key::K), || Dialog::Search.into()),
    editing("View", "Go to Map", ctrl(Key::Num1), || Request::Switch(Workspace::Map).into()),
    editing("View", "Go to Database", ctrl(Key::Num2), || Request::Switch(Workspace::Database).into()),
    editing("View", "Go to Play", ctrl(Key::Num3), || Request::Switch(Workspace::Play).into()),
    editing("View", "Go to Lab", ctrl(Key::Num4), || Request::Switch(Workspace::Lab).into()),
    editing("View", "Go to Publish", ctrl(Key::Num5), || Request::Switch(Workspace::Publish).into()),
    editing("View", "Fit the map", None, || Request::FitMap.into()),
    editing("View", "Playtest, or back to the map", bare(Key::F5), || Request::Playtest.into()),
    anywhere("Help", "Keys and mouse", bare(Key::F1), || Dialog::Help.into()),
];

/// The actions of the shortcuts pressed in this frame.
pub fn pressed(ui: &Ui, has_project: bool) -> Vec<Action> {
    // While text is being typed, undo and redo belong to the text.
    let typing = ui.ctx().text_edit_focused();
    let usable = |command: &&Command| {
        (has_project || !command.needs_project) && !(typing && [UNDO, REDO].contains(&command.label))
    };
    let mut shortcuts: Vec<_> =
        COMMANDS.iter().filter(usable).filter_map(|command| Some((command.shortcut?, command))).collect();
    shortcuts.extend(
        COMMANDS
            .iter()
            .filter(usable)
            .filter(|command| command.label == REDO)
            .zip(ctrl(Key::Y))
            .map(|(c, keys)| (keys, c)),
    );
    // A shortcut also matches with Shift held, so those that need Shift go first.
    shortcuts.sort_by_key(|(keys, _)| !keys.modifiers.shift);
    shortcuts.retain(|(keys, _)| ui.input_mut(|input| input.consume_shortcut(keys)));
    if !shortcuts.is_empty() {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    shortcuts.iter().map(|(_, command)| (command.action)()).collect()
}

/// Whether a key was pressed for the workspace, and not for a text field, a menu or a dialog.
pub fn key_pressed(ui: &Ui, key: Key) -> bool {
    let taken = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
    let covered = ui.memory(|memory| memory.top_modal_layer().is_some());
    !taken && !covered && ui.input(|input| input.key_pressed(key) && !input.modifiers.command)
}
