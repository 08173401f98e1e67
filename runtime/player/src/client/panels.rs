//! What surrounds the arena browser and a lobby: the character, the server's word and the chat.

use super::invite::Sharing;
use super::state::ClientState;
use crate::connection::Connection;
use crate::ui::{self, Scrolling, theme};
use arena_content::{Character, Wording, words};
use arena_runtime::host::{Request, Stage};
use egui::{CentralPanel, Label, Panel, RichText, ScrollArea, Ui};

/// Below this width, as on an upright phone, what is side by side is stacked.
pub(super) const NARROW: f32 = 700.0;

/// Gives false when the player disconnects, or offline asks for the main menu.
pub(super) fn with_panels(
    ui: &mut Ui,
    state: &mut ClientState,
    middle: impl FnOnce(&mut Ui, &mut ClientState),
) -> bool {
    let is_narrow = ui.available_width() < NARROW;
    let stays = Panel::top("server").frame(theme::panel()).show(ui, |ui| top_bar(ui, state, is_narrow));
    if !state.connection.is_offline() {
        let panel = match is_narrow {
            true => Panel::bottom("character below").exact_size(ui.available_height() * 0.26),
            false => Panel::right("character").exact_size(290.0),
        };
        panel.resizable(false).frame(theme::panel()).show(ui, |ui| {
            state.character.iter().for_each(|(name, character)| inventory(ui, &state.wording, name, character));
            chat(ui, state);
        });
    }
    CentralPanel::default().frame(theme::backdrop().inner_margin(16)).show(ui, |ui| {
        state.fetched.inspect(|share| progress(ui, &state.wording.label("browser-fetching"), *share));
        state
            .message()
            .into_iter()
            .for_each(|message| ui::sheet(ui, "", |ui| _ = ui.colored_label(theme::ui().amber, message)));
        if let Some(queue) = state.queue_in_words() {
            ui::sheet(ui, "", |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(queue).font(theme::strong(14.0)));
                    ui::from_right(ui, |ui| ui.button(state.wording.label("queue-leave")))
                        .clicked()
                        .then(|| state.connection.send(Request::Unqueue));
                })
            });
        }
        middle(ui, state);
    });
    stays.inner
}

fn top_bar(ui: &mut Ui, state: &mut ClientState, is_narrow: bool) -> bool {
    let (online, wording) = (!state.connection.is_offline(), &state.wording);
    ui::from_right(ui, |ui| {
        let stays = !ui.button(wording.label(if online { "browser-disconnect" } else { "menu-title" })).clicked();
        let in_a_lobby = state.game.as_ref().is_some_and(|game| game.stage == Stage::Lobby);
        let links = [("carry-title", Sharing::Carry, online), ("invite-title", Sharing::Invite, online && !in_a_lobby)];
        for (cue, sharing, is_offered) in links {
            if is_offered && ui.button(wording.label(cue)).clicked() {
                state.sharing = Some(sharing);
            }
        }
        state.browsing &= !(state.playing.is_some() && ui::primary(ui, &wording.label("browser-back")).clicked());
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.label(RichText::new(wording.label("browser-title")).font(theme::strong(18.0)));
            // An exported game is no published version.
            if !is_narrow && state.browser.version > 0 {
                let source =
                    wording.say("browser-server", &[("name", &state.source), ("count", &state.browser.version)]);
                ui.add(Label::new(RichText::new(source).weak()).truncate());
            }
        });
        stays
    })
}

pub(crate) fn progress(ui: &mut Ui, words: &str, share: f32) {
    ui::sheet(ui, words, |ui| {
        ui.add(egui::ProgressBar::new(share).desired_height(8.0).fill(theme::ui().accent)).accessible_name(words);
    });
}

fn inventory(
    ui: &mut Ui,
    wording: &Wording,
    name: &str,
    Character { level, xp, silver, gold, gear, bag, .. }: &Character,
) {
    ui::title(ui, name);
    let [xp, silver, gold] = [xp, silver, gold].map(|sum| words::grouped(*sum));
    ui.add(
        Label::new(
            wording.say("browser-character", &[("level", level), ("xp", &xp), ("silver", &silver), ("gold", &gold)]),
        )
        .wrap(),
    );
    let things: Vec<String> =
        gear.iter().cloned().chain(bag.iter().map(|(item, count)| words::stack(*count, item))).collect();
    ScrollArea::vertical().id_salt("things").max_height(140.0).page(ui, |ui| {
        ui::note(ui, if things.is_empty() { wording.label("browser-empty-bag") } else { things.join(", ") })
    });
}

fn chat(ui: &mut Ui, state: &mut ClientState) {
    ui::section(ui, &state.wording.label("browser-chat"));
    let log = ScrollArea::vertical()
        .id_salt("chat")
        .max_height(ui.available_height() - theme::ROW - 10.0)
        .auto_shrink(false)
        .stick_to_bottom(true);
    log.page(ui, |ui| state.chat.iter().for_each(|line| _ = ui.add(Label::new(line).wrap())));
    chat_field(ui, &mut state.draft, &*state.connection, &state.wording);
}

pub(super) fn chat_field(ui: &mut Ui, draft: &mut String, connection: &dyn Connection, wording: &Wording) {
    let field = ui::live_text(ui, draft, &wording.label("browser-chat"), &wording.label("browser-say"));
    if ui::entered(ui, &field) {
        connection.send(Request::Say { text: draft.drain(..).take(200).collect() });
        field.request_focus();
    }
}
