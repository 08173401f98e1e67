//! Each client's WebSocket, from its hello to its close, and the limits on what it sends.

use super::addresses::subscriber;
use super::limits::{BACKLOG, COST_OF_A_REQUEST, HELLO_WITHIN, LARGEST_MESSAGE, PING_EVERY, RATE, from_json};
use super::sending::{as_text, speak};
use super::tick_loop::{ClientChannel, HostMessage, Session};
use super::{Hello, Opening, Shared};
use crate::Command;
use crate::host::{Characters, Name, Notice, Request};
use arena_content::Character;
use futures_util::{SinkExt, Stream, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use sha2::{Digest, Sha256};
use std::net::IpAddr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use tokio::io::AsyncWriteExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message};

/// How long the reason for closing gets to reach a client.
pub(super) const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// A wrong password, token or secret is answered this slowly, so that guessing is slow too.
pub(super) const PENALTY: Duration = Duration::from_secs(1);

type Socket = WebSocketStream<TokioIo<Upgraded>>;

/// An error is the reason that the client is given for being dropped.
struct Connection<'a> {
    shared: &'a Shared,
    address: IpAddr,
    unanswered_pings: AtomicU32,
}

/// Digests are compared, so the time that it takes says nothing of the secret.
pub(super) fn is_the_secret(secret: &str, given: Option<&str>) -> bool {
    Some(Sha256::digest(secret)) == given.map(Sha256::digest)
}

pub(super) async fn handle(shared: &Shared, mut socket: Socket, address: IpAddr, number: u64) {
    let connection = Connection { shared, address, unanswered_pings: AtomicU32::new(0) };
    let reason = match connection.handshake(&mut socket).await {
        Ok(Some((name, character))) => {
            connection.serve(&mut socket, Session { name, connection: number }, character).await
        }
        Ok(None) => None,
        Err(reason) => Some(reason),
    };
    _ = timeout(CLOSE_TIMEOUT, close(&mut socket, reason)).await;
}

async fn close(socket: &mut Socket, reason: Option<String>) -> std::io::Result<u64> {
    // These two fail if the client has closed first, and the flush then sends the answer to that.
    if let Some(reason) = reason {
        _ = socket.feed(as_text(&Notice::Goodbye { reason })).await;
    }
    _ = socket.feed(Message::Close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() }))).await;
    _ = socket.flush().await;
    socket.get_mut().shutdown().await?;
    // Closing with input unread would reset the connection, and could lose the goodbye.
    tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await
}

impl Connection<'_> {
    fn words(&self, cue: &str) -> String {
        self.shared.wording().label(cue)
    }

    /// Gives who the client is, or `None` if it wants nothing more.
    async fn handshake(&self, socket: &mut Socket) -> Result<Option<(Name, Character)>, String> {
        let Some(first) = timeout(HELLO_WITHIN, self.next_text(socket)).await.map_err(|_| "No hello came.")?? else {
            return Ok(None);
        };
        match from_json(&first).map_err(|error| format!("The first message must be a hello: {error}."))? {
            Opening::Status { password } => {
                self.check_password(password.as_deref()).await?;
                _ = timeout(CLOSE_TIMEOUT, socket.send(as_text(&self.shared.status.get().status))).await;
                Ok(None)
            }
            Opening::Hello(hello) => self.sign_in(hello).await.map(Some),
        }
    }

    async fn next_text(&self, socket: &mut Socket) -> Result<Option<String>, String> {
        while let Some(message) = socket.next().await {
            match message.map_err(|error| self.explain(&error))? {
                Message::Text(text) => return Ok(Some(text.to_string())),
                Message::Binary(_) => return Err("The first message must be a hello, as text.".to_owned()),
                Message::Close(_) => break,
                _ => {}
            }
        }
        Ok(None)
    }

    async fn check_password(&self, given: Option<&str>) -> Result<(), String> {
        match &self.shared.options.password {
            None if self.address.is_loopback() => Ok(()),
            None => {
                tracing::warn!(from = %self.address, "turned away a client of the proxy, since there is no password");
                Err(self.words("server-is-private"))
            }
            Some(password) if is_the_secret(password, given) => Ok(()),
            Some(_) => {
                sleep(PENALTY).await;
                Err(self.words(if given.is_some() { "server-wrong-password" } else { "server-needs-password" }))
            }
        }
    }

    async fn sign_in(&self, hello: Hello) -> Result<(Name, Character), String> {
        hello.check(&self.shared.wording())?;
        self.check_password(hello.password.as_deref()).await?;
        let (wording, address) = (self.shared.wording(), subscriber(self.address).to_string());
        let answer = self.shared.with_characters(move |file| {
            if let Some(ban) = file.ban_on(&hello.name, &address)? {
                return Ok(Err(wording.say("server-banned", &[("reason", &ban.reason)]).trim().to_owned()));
            }
            let Some(name) = file.sign_in(&hello.name, &hello.token)? else {
                return Ok(Err(wording.label("server-name-taken")));
            };
            file.character(&name).map(|character| Ok((Name::from(name), character)))
        });
        let answer = answer.await.map_err(|error| {
            tracing::error!(%error, "a player could not be signed in");
            self.words("server-unreadable")
        })?;
        if answer.is_err() {
            sleep(PENALTY).await;
        }
        answer
    }

    /// Gives the reason, if the client is to be told why it was dropped.
    async fn serve(&self, socket: &mut Socket, session: Session, character: Character) -> Option<String> {
        let ((outbox, notices), (open, closed)) = (mpsc::channel(BACKLOG), oneshot::channel());
        let (replies, channel) = (outbox.downgrade(), ClientChannel { outbox, address: self.address, _open: open });
        tracing::info!(player = ?session.name, from = %self.address, "connected");
        _ = self.shared.to_host.send(HostMessage::Arrive(session.clone(), Box::new(character), channel));
        let (mut sink, mut stream) = socket.split();
        let hung_up = async {
            _ = closed.await;
            sleep(CLOSE_TIMEOUT).await;
        };
        let reason = tokio::select! {
            heard = self.listen(&mut stream, &session, replies) => heard.err(),
            _ = speak(&mut sink, notices, &self.unanswered_pings) => None,
            () = hung_up => None,
        };
        tracing::info!(player = ?session.name, reason, "disconnected");
        _ = self.shared.to_host.send(HostMessage::Lose(session));
        reason
    }

    async fn listen(
        &self,
        stream: &mut (impl Stream<Item = Result<Message, Error>> + Unpin),
        session: &Session,
        replies: mpsc::WeakSender<Notice>,
    ) -> Result<(), String> {
        let mut limiter = RateLimiter { left: RATE.1, at: Instant::now() };
        while let Some(message) =
            timeout(PING_EVERY * 4, stream.next()).await.map_err(|_| self.words("server-silence"))?
        {
            let request = match message.map_err(|error| self.explain(&error))? {
                Message::Text(text) => Some(from_json::<Request>(&text).map_err(|error| error.to_string())),
                Message::Binary(_) => Some(Err("it is binary, and requests are text".to_owned())),
                Message::Close(_) => break,
                Message::Pong(_) if self.was_asked_for_a_pong() => continue,
                _ => None,
            };
            let cost = match &request {
                Some(Ok(Request::Input { command: Some(Command::Say(_) | Command::SayToTeam(_)), .. })) => {
                    COST_OF_A_REQUEST
                }
                None | Some(Ok(Request::Input { .. })) => 1.0,
                Some(_) => COST_OF_A_REQUEST,
            };
            if !limiter.spend(cost) {
                return Err(self.words("server-too-fast"));
            }
            match request {
                Some(Ok(request)) => _ = self.shared.to_host.send(HostMessage::Ask(session.clone(), request)),
                Some(Err(cause)) => {
                    let reason = format!("The message was not understood: {cause}.");
                    if let Some(outbox) = replies.upgrade() {
                        _ = outbox.try_send(Notice::Refused { reason });
                    }
                }
                None => {}
            }
        }
        Ok(())
    }

    fn was_asked_for_a_pong(&self) -> bool {
        self.unanswered_pings.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |count| count.checked_sub(1)).is_ok()
    }

    fn explain(&self, error: &Error) -> String {
        match error {
            Error::Capacity(_) => format!("A message may be at most {LARGEST_MESSAGE} bytes."),
            _ => self.words("connect-lost"),
        }
    }
}

struct RateLimiter {
    left: f32,
    at: Instant,
}

impl RateLimiter {
    /// Gives whether there was that much left.
    fn spend(&mut self, cost: f32) -> bool {
        let earned = std::mem::replace(&mut self.at, Instant::now()).elapsed().as_secs_f32() * RATE.0;
        self.left = (self.left + earned).min(RATE.1) - cost;
        self.left >= 0.0
    }
}
