//! The arena browser, and what surrounds it and a lobby: the character, the server's word and the chat.

use super::visit::Visit;
use crate::look::{self, Bullet, Row, theme};
use arena_content::{Character, words};
use arena_runtime::host::{GameView, Listing, ListingKind, Request, Stage};
use egui::{CentralPanel, Frame, Key, Label, Panel, RichText, ScrollArea, Ui};

const LIST_WIDTH: f32 = 380.0;

/// Gives false when the player disconnects.
pub(super) fn surround(ui: &mut Ui, visit: &mut Visit, middle: impl FnOnce(&mut Ui, &mut Visit)) -> bool {
    let stays = Panel::top("server").frame(theme::panel()).show(ui, |ui| {
        look::from_right(ui, |ui| {
            let stays = !ui.button("Disconnect").clicked();
            visit.browsing &= !(visit.playing.is_some() && look::primary(ui, "Back to the hub").clicked());
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.label(RichText::new("Arenas").font(theme::strong(18.0)));
                ui.add(
                    Label::new(RichText::new(format!("{} · version {}", visit.url, visit.browser.version)).weak())
                        .truncate(),
                );
            });
            stays
        })
    });
    Panel::right("character").exact_size(290.0).frame(theme::panel()).show(ui, |ui| {
        visit.character.iter().for_each(|(name, character)| belongings(ui, name, character));
        chat(ui, visit);
    });
    CentralPanel::default().frame(Frame::new().fill(theme::ui().canvas).inner_margin(16)).show(ui, |ui| {
        visit
            .message()
            .into_iter()
            .for_each(|message| look::sheet(ui, "", |ui| _ = ui.colored_label(theme::ui().amber, message)));
        if let Some(queue) = visit.queue_in_words() {
            look::sheet(ui, "", |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(queue).font(theme::strong(14.0)));
                    look::from_right(ui, |ui| ui.button("Leave the queue"))
                        .clicked()
                        .then(|| visit.client.send(Request::Unqueue));
                })
            });
        }
        middle(ui, visit);
    });
    stays.inner
}

fn belongings(ui: &mut Ui, name: &str, Character { level, xp, silver, gold, gear, bag, .. }: &Character) {
    look::title(ui, name);
    let [xp, silver, gold] = [xp, silver, gold].map(|sum| words::grouped(*sum));
    ui.add(Label::new(format!("Level {level} · {xp} XP · {silver} silver · {gold} gold")).wrap());
    let things: Vec<String> =
        gear.iter().cloned().chain(bag.iter().map(|(item, count)| words::stack(*count, item))).collect();
    ScrollArea::vertical().id_salt("things").max_height(140.0).show(ui, |ui| {
        look::note(ui, if things.is_empty() { "You carry nothing yet.".to_owned() } else { things.join(", ") })
    });
}

fn chat(ui: &mut Ui, visit: &mut Visit) {
    look::section(ui, "Chat");
    let log = ScrollArea::vertical()
        .id_salt("chat")
        .max_height(ui.available_height() - theme::ROW - 10.0)
        .auto_shrink(false)
        .stick_to_bottom(true);
    log.show(ui, |ui| visit.chat.iter().for_each(|line| _ = ui.add(Label::new(line).wrap())));
    chat_field(ui, &mut visit.draft, &visit.client);
}

pub(super) fn chat_field(ui: &mut Ui, draft: &mut String, client: &arena_runtime::server::Client) {
    let field = look::live_text(ui, draft, "Chat", "Say something");
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        client.send(Request::Say { text: draft.drain(..).take(200).collect() });
        field.request_focus();
    }
}

/// What the player is looking at in the browser.
#[derive(Default)]
pub(super) struct Choice {
    name: String,
    bots: u32,
}

impl Choice {
    pub fn show(&mut self, ui: &mut Ui, visit: &mut Visit) {
        let browser = &visit.browser;
        let Some(chosen) =
            browser.listings.iter().find(|listing| listing.name == self.name).or(browser.listings.first())
        else {
            return look::sheet(ui, "", |ui| _ = ui.label(browser.note.as_deref().unwrap_or_default()));
        };
        let mut asked = None;
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Min), |ui| {
            let list = egui::vec2(LIST_WIDTH.min(ui.available_width() * 0.45), ui.available_height());
            ui.allocate_ui_with_layout(list, egui::Layout::top_down(egui::Align::Min), |ui| {
                ScrollArea::vertical()
                    .id_salt("listings")
                    .auto_shrink(false)
                    .show(ui, |ui| look::sheet(ui, "", |ui| self.list(ui, &browser.listings, chosen)));
            });
            ui.vertical(|ui| {
                ScrollArea::vertical().id_salt("details").show(ui, |ui| {
                    asked = look::sheet(ui, "", |ui| self.details(ui, chosen));
                    asked = look::sheet(ui, "Hosted games", |ui| hosted_games(ui, &browser.games)).or(asked.take());
                });
            });
        });
        asked.into_iter().for_each(|request| visit.client.send(request));
    }

    fn list(&mut self, ui: &mut Ui, listings: &[Listing], chosen: &Listing) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for group in listings.chunk_by(|a, b| a.kind == b.kind) {
            look::section(
                ui,
                match group[0].kind {
                    ListingKind::Hub => "Hubs",
                    ListingKind::Playlist => "Playlists",
                    ListingKind::Arena => "Arenas",
                },
            );
            for listing in group {
                let counts = [(listing.playing, "playing"), (listing.queued, "queued")]
                    .into_iter()
                    .filter(|(count, _)| *count > 0);
                let aside = &counts.map(|(count, doing)| format!("{count} {doing}")).collect::<Vec<_>>().join(" · ");
                let row = Row {
                    text: &listing.name,
                    aside,
                    bullet: Bullet::icon(&listing.icon),
                    selected: listing == chosen,
                    ..Row::default()
                };
                if row.show(ui).clicked() {
                    self.name.clone_from(&listing.name);
                }
            }
        }
    }

    fn details(&mut self, ui: &mut Ui, listing: &Listing) -> Option<Request> {
        look::title(ui, &listing.name);
        let size = match listing.teams {
            0 | 1 => format!("up to {} players", listing.slots),
            teams => format!("{teams} teams of {}", listing.slots / teams),
        };
        look::note(ui, format!("{} · {size}", listing.modes.join(", ")));
        ui.add(Label::new(&listing.description).wrap());
        ui.add_space(8.0);
        let name = listing.name.clone();
        if listing.kind == ListingKind::Hub {
            return look::primary(ui, "Enter").clicked().then_some(Request::Enter { name, bots: 0 });
        }
        look::bot_stepper(ui, &mut self.bots, listing.teams);
        look::note(
            ui,
            match self.bots {
                0 => {
                    "Enter starts as soon as there are enough to play. The queue waits for full teams. A hosted game has a lobby, to pick teams in."
                }
                _ => "With practice bots the match starts at once, and pays no prizes.",
            },
        );
        ui.add_space(4.0);
        let (buttons, bots) = (
            ui.horizontal(|ui| [look::primary(ui, "Enter"), ui.button("Join Queue"), ui.button("Host a game")]).inner,
            self.bots,
        );
        let requests = [
            Request::Enter { name: name.clone(), bots },
            Request::Queue { name: name.clone(), bots },
            Request::Host { name, bots },
        ];
        buttons.iter().zip(requests).find(|(button, _)| button.clicked()).map(|(_, request)| request)
    }
}

fn hosted_games(ui: &mut Ui, games: &[GameView]) -> Option<Request> {
    if games.is_empty() {
        look::note(ui, "There are none just now. Choose an arena and press Host a game.");
    }
    let mut asked = None;
    for game in games {
        let (host, players) =
            (game.host.as_deref().unwrap_or_default(), game.members.iter().filter(|member| !member.watching).count());
        look::from_right(ui, |ui| {
            for (verb, watch) in [("Watch", true), ("Join", false)] {
                if ui.button(verb).accessible_name(format!("{verb} {host}")).clicked() {
                    asked = Some(Request::Join { game: game.id, watch });
                }
            }
            ui.weak(format!(
                "{players} of {}, {}",
                game.slots,
                if game.stage == Stage::Lobby { "in the lobby" } else { "playing" }
            ));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(format!("{host}: {}", game.name)).truncate())
            });
        });
    }
    asked
}
