//! What goes out to one client: its notices in order, pings, and a bundle in pieces.

use super::limits::{BACKLOG, PING_EVERY};
use crate::host::Notice;
use futures_util::{Sink, SinkExt};
use std::collections::{BTreeSet, VecDeque};
use std::sync::atomic::{AtomicU32, Ordering};
use tokio::sync::mpsc::Receiver;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

/// A ping follows each piece of a bundle, so a client that takes this much in 20 s is known to be there.
const FRAGMENT: usize = 16 * 1024;
/// How many notices may wait behind a bundle that is getting through, which is some four minutes of frames.
const MOST_BEHIND_A_BUNDLE: usize = 20 * BACKLOG;

pub(super) fn as_text(message: &impl serde::Serialize) -> Message {
    Message::text(serde_json::to_string(message).unwrap_or_default())
}

struct Sender<'a, S> {
    sink: &'a mut S,
    notices: Receiver<Notice>,
    behind_the_bundle: VecDeque<Notice>,
    unanswered_pings: &'a AtomicU32,
}

/// Until the host closes the channel.
pub(super) async fn speak(
    sink: &mut (impl Sink<Message, Error = Error> + Unpin),
    notices: Receiver<Notice>,
    unanswered_pings: &AtomicU32,
) -> Result<(), Error> {
    let mut sender = Sender { sink, notices, behind_the_bundle: VecDeque::new(), unanswered_pings };
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_EVERY, PING_EVERY);
    let mut bundles_sent = BTreeSet::new();
    loop {
        tokio::select! {
            notice = sender.next() => match notice {
                None => return Ok(()),
                // A few bytes of asking must not bring megabytes again and again.
                Some(Notice::Bundle { sha256, .. }) if bundles_sent.contains(&sha256) => {
                    let reason = "That bundle has been sent already.".to_owned();
                    sender.sink.feed(as_text(&Notice::Refused { reason })).await?;
                }
                Some(notice) => {
                    sender.sink.feed(as_text(&notice)).await?;
                    if let Notice::Bundle { sha256, bytes } = notice {
                        bundles_sent.insert(sha256);
                        sender.send_in_pieces(Bytes::from_owner(bytes)).await?;
                    }
                }
            },
            _ = pings.tick() => sender.ping().await?,
        }
        if sender.notices.is_empty() {
            sender.sink.flush().await?;
        }
    }
}

impl<S: Sink<Message, Error = Error> + Unpin> Sender<'_, S> {
    async fn next(&mut self) -> Option<Notice> {
        // What comes in while a slow client catches up goes behind the rest.
        if self.behind_the_bundle.is_empty() {
            return self.notices.recv().await;
        }
        self.make_room();
        self.behind_the_bundle.pop_front()
    }

    /// Only called as something gets through, so a client that has stopped reading still fills its channel.
    fn make_room(&mut self) {
        let room = MOST_BEHIND_A_BUNDLE.saturating_sub(self.behind_the_bundle.len());
        self.behind_the_bundle.extend(std::iter::from_fn(|| self.notices.try_recv().ok()).take(room));
    }

    async fn ping(&mut self) -> Result<(), Error> {
        self.unanswered_pings.fetch_add(1, Ordering::Relaxed);
        self.sink.feed(Message::Ping(Bytes::new())).await
    }

    /// To the client it is one binary message. Nothing but control frames may come between its fragments.
    async fn send_in_pieces(&mut self, mut rest: Bytes) -> Result<(), Error> {
        let mut kind = Data::Binary;
        loop {
            let piece = rest.split_to(rest.len().min(FRAGMENT));
            self.sink.send(Message::Frame(Frame::message(piece, OpCode::Data(kind), rest.is_empty()))).await?;
            if rest.is_empty() {
                return Ok(());
            }
            kind = Data::Continue;
            self.ping().await?;
            self.make_room();
        }
    }
}
