//! Asks which server, and who the player is.

use super::JoinOptions;
use super::state::{ClientState, Session};
use super::token_file::TokenFile;
use crate::connection::Remote;
use crate::platform;
use crate::ui::{self, theme};
use arena_content::{Result, Wording};
use arena_runtime::protocol::{Hello, Link};
use egui::Ui;
use std::path::{Path, PathBuf};

const LABELS: f32 = 90.0;

pub(super) struct ConnectForm {
    token_file: PathBuf,
    /// It comes before any bundle, so its words are those of the last game that was joined.
    pub wording: Wording,
    wording_file: PathBuf,
    address: String,
    name: String,
    password: String,
    /// The last link that was given, with what the fields do not show.
    link: Link,
    public_address: Option<String>,
    pub error: Option<String>,
}

impl ConnectForm {
    pub fn new(settings: &Path, JoinOptions { address, name, password, public_address }: JoinOptions) -> ConnectForm {
        let token_file = TokenFile::path(settings);
        let TokenFile { last_address, last_name, .. } = TokenFile::read(&token_file).unwrap_or_default();
        let wording_file = settings.join("connect-messages.json");
        let texts = platform::stored(&wording_file).ok().flatten().and_then(|text| serde_json::from_str(&text).ok());
        let mut form = ConnectForm {
            token_file,
            wording: Wording::for_connecting(&texts.unwrap_or_default()),
            wording_file,
            address: if address.is_empty() { last_address } else { address },
            name: name.unwrap_or(last_name),
            password: password.unwrap_or_default(),
            link: Link::default(),
            public_address,
            error: None,
        };
        form.take_in_a_link();
        form
    }

    /// Spreads a link in the address field over the others.
    fn take_in_a_link(&mut self) {
        if self.address.contains('#') {
            self.link = Link::parse(&self.address);
            self.address.clone_from(&self.link.server);
            self.link.name.iter().for_each(|name| self.name.clone_from(name));
            self.link.password.iter().for_each(|password| self.password.clone_from(password));
        }
    }

    /// Failing to keep them costs only the translation.
    pub fn reword(&mut self, wording: &Wording) {
        let texts = wording.connecting_texts();
        if texts != self.wording.connecting_texts() {
            self.wording = Wording::for_connecting(&texts);
            _ = platform::store(&self.wording_file, &serde_json::json!(texts).to_string());
        }
    }

    pub fn connect(&mut self, ctx: &egui::Context) -> Option<ClientState> {
        let is_new = self.address.contains('#');
        self.take_in_a_link();
        let mut link = Link::parse(&self.address);
        let (name, is_linked) = (self.name.trim().to_owned(), link.server == self.link.server);
        // A link's password is for its own server, and a key that was refused must not hide this device's.
        if !is_linked && self.link.password.take().is_some_and(|password| password == self.password) {
            self.password.clear();
        }
        self.link.key.take_if(|_| !is_new && self.error == Some(self.wording.label("server-name-taken")));
        let own = TokenFile::token(&self.token_file, &link.server, &name);
        self.error = own.as_ref().err().map(ui::sentence);
        let carried = self.link.key.clone().filter(|_| is_linked && self.link.name.as_ref() == Some(&name));
        let (is_carried, token) = (carried.is_some(), carried.unwrap_or(own.ok()?));
        link.password = Some(self.password.clone()).filter(|password| !password.is_empty());
        let hello = Hello::new(&name, &token, link.password.clone());
        let connection = Remote::new(ctx, link.server.clone(), hello, self.wording.clone());
        let mut state = ClientState::new(ctx, link.server.clone(), Box::new(connection));
        state.invited_to = self.link.game.filter(|_| is_linked);
        if let Some(address) = self.public_address.clone().filter(|_| link.is_local()) {
            link.server = address;
        }
        state.session = Some(Session { link, token, is_carried });
        Some(state)
    }

    /// Once the server has let the player in, keeps what it took.
    pub fn note_the_welcome(&mut self, state: &ClientState) -> Result<()> {
        self.link = Link::default();
        let Some(session) = &state.session else { return Ok(()) };
        let mut again = session.link.clone();
        again.name = Some(state.name().to_owned());
        platform::keep_for_a_reload(Some(&again));
        match session.is_carried {
            true => TokenFile::carry(&self.token_file, &state.source, state.name(), &session.token),
            false => Ok(()),
        }
    }

    /// Gives false when the button called `way_out` is pressed.
    pub fn show(&mut self, ui: &mut Ui, state: &mut Option<ClientState>, way_out: Option<&str>) -> bool {
        let [title, note, server, name, password, hint] =
            ["title", "note", "server", "name", "password", "password-hint"]
                .map(|cue| self.wording.label(&format!("connect-{cue}")));
        // On a phone it is high up, clear of the keyboard.
        ui.add_space(((ui.available_height() - 400.0) * 0.5).clamp(8.0, 180.0));
        ui::centred(ui, 440.0, |ui| {
            ui::sheet(ui, "", |ui| {
                ui::title(ui, &title);
                ui::note(ui, &note);
                ui.add_space(6.0);
                // A page has one server, and a link has its password.
                let mut fields = Vec::new();
                if !platform::IS_A_PAGE {
                    let field = |ui: &mut Ui| ui::live_text(ui, &mut self.address, &server, "127.0.0.1:7878");
                    fields.push(ui::labelled(ui, &server, LABELS, field));
                }
                let first_to_fill = if self.address.is_empty() { 0 } else { fields.len() };
                fields.push(ui::labelled(ui, &name, LABELS, |ui| ui::live_text(ui, &mut self.name, &name, "")));
                if self.link.password.is_none() || self.error.is_some() {
                    let field = |ui: &mut Ui| ui::secret_text(ui, &mut self.password, &password, &hint);
                    fields.push(ui::labelled(ui, &password, LABELS, field));
                }
                let entered = fields.iter().any(|field| ui::entered(ui, field));
                if ui.memory(|memory| memory.focused().is_none()) && !entered {
                    fields[first_to_fill].request_focus();
                }
                self.error.iter().for_each(|error| ui::tinted_note(ui, error, theme::ui().red));
                ui.add_space(8.0);
                let ready = state.is_none() && !self.address.trim().is_empty() && !self.name.trim().is_empty();
                ui::from_right(ui, |ui| {
                    let label = self.wording.label(if state.is_some() { "connect-going" } else { "connect-go" });
                    if ui.add_enabled_ui(ready, |ui| ui::primary(ui, &label)).inner.clicked() || entered && ready {
                        *state = self.connect(ui.ctx());
                    }
                    !way_out.is_some_and(|way_out| ui.button(way_out).clicked())
                })
            })
        })
    }
}
