//! What a client knows of its host, kept up from the notices that come.

use super::invite::Sharing;
use super::live_match::LiveMatch;
use crate::connection::{Connection, Incoming};
use arena_content::{Catalog, Character, Project, Wording, bundle};
use arena_runtime::host::{Browser, GameId, GameView, ListingKind, Notice, REJOIN_WITHIN, Request, Stage};
use arena_runtime::protocol::Link;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, OnceLock};
use web_time::{Duration, Instant};

const CHAT_LINES: usize = 100;
const MESSAGE_LASTS: Duration = Duration::from_secs(8);

/// A bundle's content, once it has come and been read.
type Content = Arc<OnceLock<Result<Arc<Project>, String>>>;

pub(super) struct ClientState {
    ctx: egui::Context,
    /// The server's address, or the bundle's name.
    pub source: String,
    pub connection: Box<dyn Connection>,
    /// Offline there is none.
    pub session: Option<Session>,
    /// The game to join as soon as the player is in.
    pub invited_to: Option<GameId>,
    /// How much has come of a bundle that is on its way, from 0 to 1.
    pub fetched: Option<f32>,
    /// `None` until the server has let the player in.
    pub character: Option<(String, Character)>,
    pub browser: Browser,
    /// The author's words, from the bundle that the browser lists. They are the stock ones until that has come.
    pub wording: Wording,
    /// The SHA-256 of the bundle that they are from.
    worded_by: String,
    /// That bundle.
    pub project: Option<Arc<Project>>,
    /// Whether they have changed since this was last cleared.
    pub is_reworded: bool,
    /// What they are queueing for, and how many it still needs.
    pub queue: Option<(String, u32)>,
    pub game: Option<GameView>,
    pub playing: Option<LiveMatch>,
    /// Whether the browser covers a hub.
    pub browsing: bool,
    /// The link that is on show.
    pub sharing: Option<Sharing>,
    pub chat: VecDeque<String>,
    pub draft: String,
    message: Option<(String, Instant)>,
    contents: HashMap<String, Content>,
    /// When the connection broke.
    lost: Option<Instant>,
}

pub(super) struct Session {
    /// The server as friends reach it, with its password.
    pub link: Link,
    pub token: String,
    /// Whether it has just come from another device.
    pub is_carried: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Rematch {
    Offered,
    Asked,
}

impl ClientState {
    pub fn new(ctx: &egui::Context, source: String, connection: Box<dyn Connection>) -> ClientState {
        let (character, browser, queue, game, playing, browsing, chat, draft, message, contents, lost) =
            Default::default();
        let (wording, worded_by) = (Wording::of(&Project::empty(Catalog::standard())), String::new());
        ClientState {
            ctx: ctx.clone(),
            source,
            connection,
            session: None,
            sharing: None,
            invited_to: None,
            fetched: None,
            character,
            browser,
            wording,
            project: None,
            worded_by,
            is_reworded: false,
            queue,
            game,
            playing,
            browsing,
            chat,
            draft,
            message,
            contents,
            lost,
        }
    }

    pub fn name(&self) -> &str {
        self.character.as_ref().map_or("", |(name, _)| name)
    }

    pub fn is_the_host(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.host.as_deref() == Some(self.name()))
    }

    /// It is the host's to call, or in an arena that nobody hosts any player's to ask for.
    pub fn rematch(&self) -> Option<Rematch> {
        let game = self.game.as_ref()?;
        let me = game.members.iter().find(|member| member.name == self.name())?;
        let is_a_playlist = game.name != game.arena;
        let may_ask = self.is_the_host() || game.host.is_none() && !is_a_playlist && !me.watching;
        may_ask.then_some(if me.again { Rematch::Asked } else { Rematch::Offered })
    }

    /// What brings a friend to the player's hosted game, or else to the server.
    pub fn invite(&self) -> Option<Link> {
        let mut link = self.session.as_ref()?.link.clone();
        link.game = self.game.as_ref().filter(|game| game.host.is_some()).map(|game| game.id);
        Some(link)
    }

    /// The latest refusal or other word from the server, for as long as it is news.
    pub fn message(&self) -> Option<&str> {
        let (text, since) =
            self.message.as_ref().filter(|(_, since)| self.lost.is_some() || since.elapsed() < MESSAGE_LASTS)?;
        self.ctx.request_repaint_after(MESSAGE_LASTS.saturating_sub(since.elapsed()).max(Duration::from_millis(500)));
        Some(text)
    }

    pub fn tell(&mut self, message: String) {
        self.message = Some((message, Instant::now()));
    }

    pub fn queue_in_words(&self) -> Option<String> {
        self.queue
            .as_ref()
            .map(|(name, needed)| self.wording.say("queue-waiting", &[("name", name), ("count", needed)]))
    }

    /// Takes in all that has come. An error ends the connection.
    pub fn listen(&mut self) -> Result<(), String> {
        let paused = self.playing.as_ref().is_some_and(LiveMatch::has_settings_open);
        for incoming in self.connection.poll(&self.ctx, paused) {
            match incoming {
                Incoming::Notice(notice) => self.take(*notice)?,
                Incoming::Lost(reason) => self.note_the_loss(&reason)?,
                Incoming::Fetched(share) => self.fetched = share.map_err(|reason| self.tell(reason)).ok(),
            }
        }
        if self.worded_by != self.browser.sha256
            && let Some(Ok(project)) = self.contents.get(&self.browser.sha256).and_then(|content| content.get())
        {
            (self.wording, self.worded_by) = (Wording::of(project), self.browser.sha256.clone());
            (self.is_reworded, self.project) = (true, Some(project.clone()));
        }
        if let Some(playing) = &mut self.playing
            && let Some(content) = self.contents.get(&playing.sha256).and_then(|content| content.get())
        {
            playing.draw_from(
                content.as_ref().map_err(|cause| self.wording.say("connect-unreadable", &[("reason", cause)]))?,
            );
        }
        // In every frame, or a hub's sounds would pile up behind the browser and all be heard when it closes.
        if let Some(playing) = self.playing.as_mut().filter(|_| self.browsing) {
            playing.let_go(&*self.connection);
        }
        Ok(())
    }

    fn note_the_loss(&mut self, reason: &str) -> Result<(), String> {
        let since = *self.lost.get_or_insert_with(Instant::now);
        if self.character.is_none() || since.elapsed().as_secs_f64() > arena_runtime::seconds(REJOIN_WITHIN).0 {
            return Err(reason.to_owned());
        }

        self.fetched = None;
        self.message = Some((self.wording.label("host-lost"), Instant::now()));
        Ok(())
    }

    fn take(&mut self, notice: Notice) -> Result<(), String> {
        if self.lost.take().is_some() {
            (self.game, self.playing, self.queue, self.message) = Default::default();
            self.contents.retain(|_, content| content.get().is_some());
        }
        match notice {
            Notice::Character { name, character, .. } => self.character = Some((name, character)),
            Notice::Browser(mut browser) => {
                // A hub's portals join queues, which offline would never fill.
                browser.listings.retain(|listing| listing.kind != ListingKind::Hub || !self.connection.is_offline());
                self.fetch(&browser.sha256);
                let has_them = |game: &GameView| game.members.iter().any(|member| member.name == self.name());
                let own = browser.games.iter().find(|game| has_them(game)).map(|game| game.id);
                if let Some(game) = self.invited_to.take().filter(|game| Some(*game) != own) {
                    self.connection.send(Request::Join { game, watch: false });
                }
                self.browser = browser;
            }
            Notice::Queue { name, needed, .. } => self.queue = name.map(|name| (name, needed)),
            Notice::Game(game) => {
                self.playing.take_if(|_| game.stage == Stage::Lobby);
                self.game = Some(game);
            }
            Notice::Match { sha256, hub, .. } => {
                self.fetch(&sha256);
                (self.playing, self.browsing) = (Some(LiveMatch::new(sha256, hub, self.connection.now())), false);
            }
            Notice::Frame { ack, gait, change, .. } => {
                let fits = self
                    .playing
                    .as_mut()
                    .is_none_or(|playing| playing.follow(ack, gait, &change, self.connection.now()).is_some());
                fits.then_some(()).ok_or_else(|| self.wording.label("connect-garbled"))?;
            }
            Notice::Outside { reason, .. } => {
                (self.game, self.playing) = (None, None);
                self.message = reason.map(|reason| (reason, Instant::now()));
            }
            Notice::ShowBrowser => self.browse(),
            Notice::Chat { from, text, announcement, .. } => {
                let line = self.wording.say("chat", &[("player", &from), ("text", &text)]);
                if announcement {
                    self.message = Some((line.clone(), Instant::now()));
                }
                self.chat.push_back(line);
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
            }
            Notice::Refused { reason, .. } => self.message = Some((reason, Instant::now())),
            Notice::Bundle { sha256, bytes } => {
                self.fetched = None;
                let (content, ctx) = (self.contents.entry(sha256).or_default().clone(), self.ctx.clone());
                let read = move || {
                    content.get_or_init(|| {
                        bundle::from_bytes(bytes, Catalog::standard()).map(|bundle| Arc::new(bundle.project))
                    });
                    ctx.request_repaint();
                };
                // Offline it comes once, before the browser shows, and no match should start without it.
                if self.connection.is_offline() { read() } else { crate::platform::in_the_background(read) }
            }
            Notice::Goodbye { reason } => return Err(reason),
            _ => {}
        }
        Ok(())
    }

    /// Shows the browser over a hub, where the player stands still meanwhile.
    pub fn browse(&mut self) {
        self.browsing = true;
    }

    fn fetch(&mut self, sha256: &str) {
        if !self.contents.contains_key(sha256) {
            self.contents.insert(sha256.to_owned(), Content::default());
            self.connection.send(Request::Bundle { sha256: sha256.to_owned() });
        }
    }
}
