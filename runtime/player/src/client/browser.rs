//! The arena browser.

use super::panels::NARROW;
use super::state::ClientState;
use crate::ui::{self, Bullet, Row, Scrolling};
use arena_content::Wording;
use arena_runtime::host::{GameView, Listing, ListingKind, Request, Stage};
use egui::{Label, ScrollArea, Ui};

const LIST_WIDTH: f32 = 380.0;

/// What the player is looking at in the browser.
#[derive(Default)]
pub(super) struct ArenaBrowser {
    name: String,
    bots: u32,
    fill: bool,
}

impl ArenaBrowser {
    pub fn show(&mut self, ui: &mut Ui, state: &mut ClientState) {
        let ClientState { browser, wording, .. } = &*state;
        let Some(chosen) =
            browser.listings.iter().find(|listing| listing.name == self.name).or(browser.listings.first())
        else {
            return ui::sheet(ui, "", |ui| _ = ui.label(browser.note.as_deref().unwrap_or_default()));
        };
        let (mut asked, offline) = (None, state.connection.is_offline());
        if offline && self.name != chosen.name {
            self.choose(chosen, offline);
        }
        let (layout, list) = match ui.ctx().content_rect().width() < NARROW {
            true => (*ui.layout(), ui.available_size() * egui::vec2(1.0, 0.4)),
            false => (
                egui::Layout::left_to_right(egui::Align::Min),
                egui::vec2(LIST_WIDTH.min(ui.available_width() * 0.45), ui.available_height()),
            ),
        };
        ui.with_layout(layout, |ui| {
            ui.allocate_ui_with_layout(list, egui::Layout::top_down(egui::Align::Min), |ui| {
                ScrollArea::vertical()
                    .id_salt("listings")
                    .auto_shrink(false)
                    .page(ui, |ui| ui::sheet(ui, "", |ui| self.list(ui, wording, &browser.listings, chosen, offline)));
            });
            ui.vertical(|ui| {
                ScrollArea::vertical().id_salt("details").page(ui, |ui| {
                    asked = ui::sheet(ui, "", |ui| self.details(ui, wording, chosen, offline));
                    if offline {
                        return;
                    }
                    asked =
                        ui::sheet(ui, &wording.label("browser-games"), |ui| hosted_games(ui, wording, &browser.games))
                            .or(asked.take());
                });
            });
        });
        asked.into_iter().for_each(|request| state.connection.send(request));
    }

    /// Offline, bots take all the other slots until the player says otherwise.
    fn choose(&mut self, listing: &Listing, offline: bool) {
        self.name.clone_from(&listing.name);
        if offline {
            (self.fill, self.bots) = (true, (listing.slots.saturating_sub(1) / listing.teams.max(1)).max(1));
        }
    }

    fn list(&mut self, ui: &mut Ui, wording: &Wording, listings: &[Listing], chosen: &Listing, offline: bool) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for group in listings.chunk_by(|a, b| a.kind == b.kind) {
            ui::section(
                ui,
                &wording.label(match group[0].kind {
                    ListingKind::Hub => "browser-hubs",
                    ListingKind::Playlist => "browser-playlists",
                    _ => "browser-arenas",
                }),
            );
            for listing in group {
                let counts = [(listing.playing, "browser-playing"), (listing.queued, "browser-queued")]
                    .into_iter()
                    .filter(|(count, _)| *count > 0 && !offline);
                let aside =
                    &counts.map(|(count, cue)| wording.say(cue, &[("count", &count)])).collect::<Vec<_>>().join(" · ");
                let row = Row {
                    text: &listing.name,
                    aside,
                    bullet: Bullet::icon(&listing.icon),
                    selected: listing == chosen,
                    ..Row::default()
                };
                if row.show(ui).clicked() {
                    self.choose(listing, offline);
                }
            }
        }
    }

    fn details(&mut self, ui: &mut Ui, wording: &Wording, listing: &Listing, offline: bool) -> Option<Request> {
        ui::title(ui, &listing.name);
        let size = match listing.teams {
            0 | 1 => wording.say("browser-players", &[("count", &listing.slots)]),
            teams if !listing.slots.is_multiple_of(teams) => {
                wording.say("browser-players", &[("count", &listing.slots)])
            }
            teams => wording.say("browser-teams", &[("teams", &teams), ("count", &(listing.slots / teams))]),
        };
        ui::note(ui, format!("{} · {size}", listing.modes.join(", ")));
        ui.add(Label::new(&listing.description).wrap());
        ui.add_space(8.0);
        let name = listing.name.clone();
        if listing.kind == ListingKind::Hub {
            return ui::primary(ui, &wording.label("browser-enter"))
                .clicked()
                .then_some(Request::Enter { name, bots: 0 });
        }
        ui.checkbox(&mut self.fill, wording.label("browser-fill"));
        if !self.fill {
            ui::bot_stepper(ui, &mut self.bots, listing.teams, wording);
        }
        // Offline, a match with no bots would wait for people who cannot come.
        self.bots = self.bots.max(offline.into());
        let (named, bots) = (|| name.clone(), self.bots);
        let requests = match self.fill {
            true => [false, false, true].map(|lobby| Request::Fill { name: named(), lobby }),
            false => [
                Request::Enter { name: named(), bots },
                Request::Queue { name: named(), bots },
                Request::Host { name: named(), bots },
            ],
        };
        if !offline {
            ui::note(ui, wording.label(if bots == 0 && !self.fill { "browser-ways-in" } else { "browser-with-bots" }));
        }
        ui.add_space(4.0);
        let buttons = ui.horizontal(|ui| {
            let mut buttons = vec![ui::primary(ui, &wording.label("browser-enter"))];
            buttons.extend(
                ["browser-queue", "browser-host"].iter().filter(|_| !offline).map(|cue| ui.button(wording.label(cue))),
            );
            buttons
        });
        buttons.inner.iter().zip(requests).find(|(button, _)| button.clicked()).map(|(_, request)| request)
    }
}

fn hosted_games(ui: &mut Ui, wording: &Wording, games: &[GameView]) -> Option<Request> {
    if games.is_empty() {
        ui::note(ui, wording.label("browser-no-games"));
    }
    let mut asked = None;
    for game in games {
        let (host, players) =
            (game.host.as_deref().unwrap_or_default(), game.members.iter().filter(|member| !member.watching).count());
        ui::from_right(ui, |ui| {
            for (verb, watch) in [(wording.label("browser-watch"), true), (wording.label("browser-join"), false)] {
                if ui.button(&verb).accessible_name(format!("{verb} {host}")).clicked() {
                    asked = Some(Request::Join { game: game.id, watch });
                }
            }
            let cue = if game.stage == Stage::Lobby { "browser-game-waiting" } else { "browser-game-playing" };
            ui.weak(wording.say(cue, &[("count", &players), ("limit", &game.slots)]));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(format!("{host}: {}", game.name)).truncate())
            });
        });
    }
    asked
}
