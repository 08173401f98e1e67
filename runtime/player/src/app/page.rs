//! The player in a browser's page. It fetches an exported game, or joins the server that the page came from.

use super::{Game, PlayerApp};
use crate::client::{self, JoinOptions};
use crate::platform::{self, Download, Progress};
use crate::ui::{self, theme};
use arena_content::{Error, Result};
use arena_runtime::Mechanics;
use arena_runtime::host::Programme;
use arena_runtime::protocol::Link;
use egui::{CentralPanel, Context, FullOutput, OutputCommand, Ui};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::path::Path;

/// What the page's own entries in the browser's storage start with.
const SETTINGS: &str = "arena-player";
const FRAMES_KEPT: usize = 2000;

pub struct PageApp {
    ctx: Context,
    stage: PageState,
    on_screen: Value,
    frame_times: VecDeque<f32>,
}

enum PageState {
    Fetching { download: Download, server: Option<String> },
    Playing(Box<PlayerApp>),
    Failed(Error),
}

/// Where this tab was signed in before a reload, if it was to this server.
fn returning_to(server: &str) -> Option<JoinOptions> {
    let Link { server, name, password, .. } =
        platform::before_the_reload().filter(|link| link.server == Link::parse(server).server)?;
    Some(JoinOptions { address: server, name, password, ..JoinOptions::default() })
}

fn the_pages_server() -> Game {
    let address = platform::address();
    let (link, before) = (Link::parse(&address), returning_to(&address).unwrap_or_default());
    let name = before.name.filter(|_| link.name.is_none());
    Game::on_a_server(JoinOptions { address, name, ..before })
}

fn exported(bytes: Vec<u8>, server: Option<String>) -> Result<Game> {
    let programme = Programme::of_bundle(bytes.into(), &Mechanics::standard())?;
    let before = server.as_deref().and_then(returning_to);
    let mut game = Game::of_programme(programme, Path::new(""), None)?.with_a_menu(server);
    let title = platform::window().document().map(|page| page.title()).unwrap_or_default();
    game.own.iter_mut().for_each(|(own, _)| own.name.clone_from(&title));
    game.server = before.unwrap_or(game.server);
    Ok(game)
}

impl PageState {
    fn of(ctx: &Context, game: Result<Game>) -> PageState {
        ctx.request_repaint();
        game.map_or_else(PageState::Failed, |game| {
            PageState::Playing(Box::new(PlayerApp::new(ctx, Path::new(SETTINGS), game)))
        })
    }
}

impl PageApp {
    /// `bundle` is the URL of an exported game's, and `server` is where that plays online.
    pub fn new(ctx: &Context, bundle: Option<String>, server: Option<String>) -> PageApp {
        theme::install(ctx);
        let stage = match bundle.map(|url| Download::start(ctx, &url, None)) {
            Some(Some(download)) => PageState::Fetching { download, server },
            Some(None) => PageState::Failed(Error::denied("the page does not name its bundle by a URL")),
            None => PageState::of(ctx, Ok(the_pages_server())),
        };
        PageApp { ctx: ctx.clone(), stage, on_screen: json!([]), frame_times: VecDeque::new() }
    }

    /// What a screen reader would be told, in the page's pixels.
    pub fn on_screen(&mut self) -> &Value {
        self.ctx.enable_accesskit();
        self.ctx.request_repaint();
        &self.on_screen
    }

    /// In milliseconds, since the last call.
    pub fn frame_times(&mut self) -> Vec<f32> {
        self.frame_times.drain(..).collect()
    }
}

impl eframe::App for PageApp {
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        match &mut self.stage {
            PageState::Playing(player) => {
                player.logic(ctx, frame);
                player.game_title().into_iter().for_each(platform::set_title);
            }
            PageState::Fetching { download, server } => {
                let game = match download.progress() {
                    Progress::Partway(_) => return,
                    Progress::Done(bytes) => exported(bytes, server.take()),
                    Progress::Failed(status) => {
                        Err(Error::Request(format!("the game could not be fetched (HTTP {status})")))
                    }
                };
                self.stage = PageState::of(ctx, game);
            }
            PageState::Failed(_) => {}
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.frame_times.extend(frame.info().cpu_usage.map(|seconds| seconds * 1000.0));
        self.frame_times.drain(..self.frame_times.len().saturating_sub(FRAMES_KEPT));
        if let PageState::Playing(player) = &mut self.stage {
            return player.ui(ui, frame);
        }
        CentralPanel::default().frame(theme::backdrop().inner_margin(16)).show(ui, |ui| {
            ui.add_space(ui.available_height() * 0.4);
            ui::centred(ui, 320.0, |ui| match &self.stage {
                PageState::Fetching { download, .. } => {
                    let share = if let Progress::Partway(share) = download.progress() { share } else { 1.0 };
                    client::progress(ui, "Loading…", share);
                }
                PageState::Failed(error) => ui::tinted_note(ui, ui::sentence(error), theme::ui().red),
                PageState::Playing(_) => {}
            });
        });
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        output.platform_output.commands.retain(|command| match command {
            OutputCommand::CopyText(text) if !platform::window().is_secure_context() => platform::copy(text).is_none(),
            _ => true,
        });
        if let Some(update) = output.platform_output.accesskit_update.take() {
            let zoom = f64::from(ctx.zoom_factor());
            let described = update.nodes.iter().filter_map(|(_, node)| {
                let (name, at) = (node.label().or(node.value())?, node.bounds()?);
                let place = [at.x0, at.y0, at.x1, at.y1].map(|side| side * zoom);
                Some(json!({ "name": name, "role": format!("{:?}", node.role()), "box": place }))
            });
            self.on_screen = described.collect();
        }
    }
}
