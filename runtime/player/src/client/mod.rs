//! A player's screens: the main menu, the connect form, the arena browser, a lobby and the match.

mod browser;
mod connect_form;
mod invite;
mod live_match;
mod lobby;
pub(crate) mod main_menu;
mod match_screen;
pub(crate) mod panels;
mod state;
mod title;
pub(crate) mod token_file;

pub(crate) use panels::progress;
pub use title::Title;

use crate::connection::Local;
use crate::input::{Devices, Preferences};
use crate::platform;
use crate::render::Pictures;
use crate::scene::MatchRenderer;
use crate::ui::{self, theme};
use arena_content::records::GameTitle;
use arena_runtime::host::Stage;
use arena_runtime::protocol::Link;
use browser::ArenaBrowser;
use connect_form::ConnectForm;
use egui::{CentralPanel, Ui};
use state::ClientState;
use std::path::Path;

/// What is known of a server before the connect form asks for the rest.
#[derive(Clone, Debug, Default)]
pub struct JoinOptions {
    /// It may be a link, with the rest in it.
    pub address: String,
    pub name: Option<String>,
    pub password: Option<String>,
    /// Where friends find a server that is on this computer.
    pub public_address: Option<String>,
}

#[cfg(not(target_family = "wasm"))]
impl JoinOptions {
    /// For whoever runs the server.
    pub fn of_own(server: &arena_runtime::server::Server) -> JoinOptions {
        let Link { server: public, password, .. } = server.link();
        JoinOptions { address: server.local_url(), name: None, password, public_address: Some(public) }
    }
}

#[derive(Default)]
pub struct ClientUi {
    /// Offline there is none.
    form: Option<ConnectForm>,
    state: Option<ClientState>,
    /// Why an offline game cannot go on.
    error: Option<String>,
    browser: ArenaBrowser,
    renderer: MatchRenderer,
    pictures: Pictures,
    title: Title,
    /// Whether the server has let the player in.
    is_welcome: bool,
}

impl ClientUi {
    /// `settings` is the folder that keeps the player's tokens.
    pub fn online(ctx: &egui::Context, settings: &Path, options: JoinOptions) -> ClientUi {
        let named = options.name.is_some() || Link::parse(&options.address).name.is_some();
        let mut form = ConnectForm::new(settings, options);
        ClientUi { state: named.then(|| form.connect(ctx)).flatten(), form: Some(form), ..ClientUi::default() }
    }

    pub(crate) fn offline(ctx: &egui::Context, bundle_name: String, host: Local) -> ClientUi {
        ClientUi { state: Some(ClientState::new(ctx, bundle_name, Box::new(host))), ..ClientUi::default() }
    }

    /// What the connect form's button that ends the program is called.
    pub(crate) fn quit_label(&self) -> Option<String> {
        self.form.as_ref().map(|form| form.wording.label("connect-quit"))
    }

    /// The game's own name, once its bundle has come.
    #[cfg(target_family = "wasm")]
    pub(crate) fn game_title(&self) -> Option<&str> {
        Some(&GameTitle::of(self.state.as_ref()?.project.as_deref()?)?.name)
    }

    /// Call it before each frame, and while there are none. A hidden window keeps up with its server, and holds no control.
    pub fn keep_up(&mut self, ctx: &egui::Context) {
        if self.form.is_some() && ctx.input(|input| input.viewport().visible()) == Some(false) {
            self.listen();
            if let Some(ClientState { playing: Some(playing), connection, .. }) = &mut self.state {
                playing.let_go(&**connection);
            }
        }
    }

    fn listen(&mut self) {
        if let Some(reason) = self.state.as_mut().and_then(|state| state.listen().err()) {
            self.state = None;
            *self.form.as_mut().map_or(&mut self.error, |form| &mut form.error) = Some(reason);
        }
        let Some((form, state)) = self.form.as_mut().zip(self.state.as_mut()) else { return self.is_welcome = false };
        if std::mem::take(&mut state.is_reworded) {
            form.reword(&state.wording);
        }
        if !std::mem::replace(&mut self.is_welcome, state.character.is_some()) && self.is_welcome {
            form.note_the_welcome(state).unwrap_or_else(|error| state.tell(ui::sentence(&error)));
        }
    }

    /// Gives false when the player has finished. `way_out` is what the connect form's button for that is called.
    pub fn show(&mut self, ui: &mut Ui, way_out: Option<&str>) -> bool {
        self.listen();
        Devices::steer_menus(ui.ctx(), true);
        let backdrop = CentralPanel::default().frame(theme::backdrop());
        let Some(state) = self.state.as_mut().filter(|state| state.character.is_some()) else {
            self.title.play(None, 0.0);
            let screen = |ui: &mut Ui| match &mut self.form {
                Some(form) => form.show(ui, &mut self.state, way_out),
                // The main menu says what went wrong.
                None => self.error.is_none(),
            };
            return backdrop.show(ui, screen).inner;
        };
        let in_a_lobby = state.game.as_ref().is_some_and(|game| game.stage == Stage::Lobby);
        let (project, is_playing) = (state.project.clone(), state.playing.is_some() && !state.browsing);
        self.title.play(project.as_deref().filter(|_| !is_playing), Preferences::of(ui.ctx()).volume / 100.0);
        if is_playing {
            backdrop.show(ui, |ui| match_screen::show(ui, state, &mut self.renderer, &mut self.pictures));
        } else if !panels::with_panels(ui, state, |ui, state| {
            if let Some((project, game)) =
                project.as_deref().and_then(|project| Some((project, GameTitle::of(project)?)))
            {
                self.title.show(ui, project, game, &mut self.pictures);
                ui.add_space(10.0);
            }
            if in_a_lobby { lobby::show(ui, state) } else { self.browser.show(ui, state) }
        }) {
            if state.connection.is_offline() {
                return false;
            }
            platform::keep_for_a_reload(None);
            self.state = None;
        }
        self.state.iter_mut().for_each(|state| invite::dialog(ui, state));
        true
    }
}
