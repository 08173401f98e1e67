//! A hosted match on screen, drawn as a playtest is.

use super::state::{ClientState, Rematch};
use crate::render::Pictures;
use crate::scene::MatchRenderer;
use crate::ui;
use arena_runtime::host::{Request, Stage};
use egui::Ui;

const CHAT_WIDTH: f32 = 240.0;
const CHAT_LINES: usize = 6;

pub(super) fn show(ui: &mut Ui, state: &mut ClientState, renderer: &mut MatchRenderer, pictures: &mut Pictures) {
    let (canvas, painter) = MatchRenderer::screen(ui);
    let (over, rematch) = (state.game.as_ref().is_some_and(|game| game.stage == Stage::Results), state.rematch());
    let word = state.message().map(str::to_owned).or_else(|| state.queue_in_words());
    let is_online = state.session.is_some();
    let Some(playing) = &mut state.playing else { return };
    if !over {
        playing.drawn.iter_mut().for_each(|(scene, _)| renderer.read(ui, &canvas, scene));
        playing.keep_time(&*state.connection);
        ui.ctx().request_repaint();
    }
    let Some((scene, _)) = &mut playing.drawn else {
        let middle = egui::Rect::from_center_size(canvas.rect.center(), egui::vec2(320.0, 60.0));
        ui.scope_builder(egui::UiBuilder::new().max_rect(middle), |ui| {
            super::progress(ui, &state.wording.label("browser-fetching"), state.fetched.unwrap_or_default())
        });
        return;
    };
    let viewport = renderer
        .player_camera(&canvas, scene)
        .unwrap_or_else(|| renderer.watch(ui, &canvas, scene, &mut playing.following));
    renderer.paint(ui, (&painter, viewport), scene, pictures, &[], true);
    let (hud, hub, leave) = (scene.hud(canvas.rect), playing.hub, scene.wording.label("hud-leave"));
    let mut asked = hud.corner(ui, |ui| {
        word.iter().for_each(|word| {
            _ = scene.skin.plate().show(ui, |ui| ui.label(scene.skin.words(word, 13.5).color(scene.skin.highlight)))
        });
        // A player in a match chats through its HUD.
        if (over || scene.controller.is_none()) && !state.connection.is_offline() {
            scene.skin.plate().show(ui, |ui| {
                ui.set_width(CHAT_WIDTH);
                state
                    .chat
                    .iter()
                    .skip(state.chat.len().saturating_sub(CHAT_LINES))
                    .for_each(|line| _ = ui.add(egui::Label::new(scene.skin.words(line, 12.5)).wrap()));
                super::panels::chat_field(ui, &mut state.draft, &*state.connection, &scene.wording);
            });
        }
        let unqueue = state.queue.is_some() && ui.button(scene.wording.label("queue-leave")).clicked();
        let leave =
            scene.controller.is_none() && !over && ui.button(scene.wording.label("hud-stop-watching")).clicked();
        if leave { Some(Request::Leave) } else { unqueue.then_some(Request::Unqueue) }
    });
    if over {
        asked = hud.victory_screen(ui, |ui| {
            ui.horizontal(|ui| {
                let again = match rematch {
                    Some(Rematch::Offered) => ui::primary(ui, &scene.wording.label("hud-rematch")).clicked(),
                    Some(Rematch::Asked) => {
                        ui.label(scene.skin.words(scene.wording.label("hud-rematch-asked"), 12.5));
                        false
                    }
                    None => false,
                };
                again.then_some(Request::Start).or(ui.button(&leave).clicked().then_some(Request::Leave))
            })
            .inner
        });
    } else {
        let [title, arenas] = ["settings-title", "browser-title"].map(|cue| scene.wording.label(cue));
        let invite = scene.wording.label("invite-title");
        let buttons = |ui: &mut Ui| {
            if is_online && ui.button(invite).clicked() {
                state.sharing = Some(super::invite::Sharing::Invite);
            }
            (hub && ui.button(arenas).clicked())
                .then_some(Request::Browse)
                .or(ui.button(&leave).clicked().then_some(Request::Leave))
        };
        asked = scene.settings(ui, canvas.rect, &title, buttons).or(asked);
    }
    match asked {
        Some(Request::Browse) => {
            scene.controller.iter_mut().for_each(|controller| controller.settings = false);
            state.browse();
        }
        other => other.into_iter().for_each(|request| state.connection.send(request)),
    }
}
