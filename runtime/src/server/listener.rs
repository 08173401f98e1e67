//! The port. It speaks HTTP, and turns a request for a WebSocket into a player's connection.

use super::addresses::{Counted, Crowd, client_address, is_from_a_known_page};
use super::connection::{self, CLOSE_TIMEOUT};
use super::http::plain;
use super::limits::{HELLO_WITHIN, LARGEST_MESSAGE};
use super::pages::Page;
use super::{Shared, admin};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::UPGRADE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

/// Connections beyond the players' limit, so that an operator can still reach a full server.
const SPARE_CONNECTIONS: usize = 64;
/// With the system's usual megabytes waiting for a slow client, the server could not tell it from one that has stopped.
const SEND_BUFFER: usize = 128 * 1024;
/// How many downloads at once may outlast the time for a hello, and by how much.
const SLOW_DOWNLOADS: (usize, Duration) = (48, Duration::from_secs(600));

struct Listener {
    shared: Arc<Shared>,
    crowd: Crowd,
    places: Arc<Semaphore>,
    slow_downloads: Semaphore,
}

/// What a connection's one request has led to, beyond a short answer.
enum Outcome {
    Socket(Accepted),
    Download,
}

/// A WebSocket that has been agreed to.
struct Accepted {
    upgrade: OnUpgrade,
    address: IpAddr,
    _place: OwnedSemaphorePermit,
    _counted: Option<Counted>,
}

pub(super) async fn run(shared: Arc<Shared>, socket: std::net::TcpListener, mut stopping: oneshot::Receiver<()>) {
    let Ok(socket) = TcpListener::from_std(socket) else { return };
    let most = shared.options.most_connections.min(Semaphore::MAX_PERMITS);
    let (places, slow_downloads) = (Arc::new(Semaphore::new(most)), Semaphore::new(SLOW_DOWNLOADS.0));
    let listener = Arc::new(Listener { shared, crowd: Crowd::default(), places, slow_downloads });
    let mut tasks = JoinSet::new();
    for number in 0.. {
        let accepted = tokio::select! {
            accepted = socket.accept() => accepted,
            _ = &mut stopping => break,
        };
        while tasks.try_join_next().is_some() {}
        let (stream, peer) = match accepted {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) => {
                tracing::warn!(%error, "a connection could not be accepted");
                sleep(CLOSE_TIMEOUT / 10).await;
                continue;
            }
        };
        // A proxy's clients are counted once it has said who they are.
        let counted = (!listener.shared.options.trusted_proxies.contains(&peer)).then(|| listener.crowd.count(peer));
        if matches!(counted, Some(None)) || tasks.len() >= most + SPARE_CONNECTIONS {
            tracing::warn!(from = %peer, "turned a connection away: there are too many");
            _ = stream.try_write(b"HTTP/1.1 503 Too many connections\r\nContent-Length: 0\r\n\r\n");
            continue;
        }
        tasks.spawn(listener.clone().serve(stream, peer, number, counted.flatten()));
    }
    _ = timeout(CLOSE_TIMEOUT * 2, async { while tasks.join_next().await.is_some() {} }).await;
}

impl Listener {
    async fn serve(self: Arc<Listener>, stream: TcpStream, peer: IpAddr, number: u64, _counted: Option<Counted>) {
        _ = stream.set_nodelay(true);
        _ = socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER);
        let Some(Outcome::Socket(Accepted { upgrade, address, _place, _counted })) = self.answer(stream, peer).await
        else {
            return;
        };
        let Ok(upgraded) = upgrade.await else { return };
        let limits = WebSocketConfig::default()
            .read_buffer_size(LARGEST_MESSAGE)
            .max_message_size(Some(LARGEST_MESSAGE))
            .max_frame_size(Some(LARGEST_MESSAGE));
        let socket = WebSocketStream::from_raw_socket(TokioIo::new(upgraded), Role::Server, Some(limits)).await;
        connection::handle(&self.shared, socket, address, number).await;
    }

    async fn answer(&self, stream: TcpStream, peer: IpAddr) -> Option<Outcome> {
        let outcome = OnceLock::new();
        let service = service_fn(|request| async {
            Ok::<_, Infallible>(self.respond(request, peer, &outcome).await.map(Full::new))
        });
        {
            // A script may close its own end as soon as it has asked.
            let http = http1::Builder::new().half_close(true).serve_connection(TokioIo::new(stream), service);
            let mut http = pin!(http.with_upgrades());
            if timeout(HELLO_WITHIN, &mut http).await.is_err()
                && matches!(outcome.get(), Some(Outcome::Download))
                && let Ok(_place) = self.slow_downloads.try_acquire()
            {
                _ = timeout(SLOW_DOWNLOADS.1, http).await;
            }
        }
        outcome.into_inner()
    }

    async fn respond(&self, request: Request<Incoming>, peer: IpAddr, outcome: &OnceLock<Outcome>) -> Response<Bytes> {
        if request.headers().get(UPGRADE).is_some_and(|to| to.as_bytes().eq_ignore_ascii_case(b"websocket")) {
            let response = self.accept(request, peer, outcome).unwrap_or_else(|(status, why)| {
                tracing::warn!(from = %peer, why, "turned a connection away");
                plain(status, &why)
            });
            return response.map(Bytes::from);
        }
        let (head, body) = request.into_parts();
        let Some(page) = Page::at(head.uri.path()) else {
            return admin::respond(&self.shared, Request::from_parts(head, body)).await.map(Bytes::from);
        };
        let from = client_address(peer, &head.headers, &self.shared.options.trusted_proxies);
        let response = page.respond(&self.shared, &head, from).await;
        if response.status().is_success() {
            _ = outcome.set(Outcome::Download);
        }
        response
    }

    fn accept(
        &self,
        mut request: Request<Incoming>,
        peer: IpAddr,
        outcome: &OnceLock<Outcome>,
    ) -> Result<Response<String>, (StatusCode, String)> {
        let options = &self.shared.options;
        let response = create_response_with_body(&request, String::new)
            .map_err(|error| (StatusCode::BAD_REQUEST, format!("This is not a WebSocket handshake: {error}.")))?;
        let address = client_address(peer, request.headers(), &options.trusted_proxies)
            .ok_or((StatusCode::BAD_REQUEST, "The proxy's X-Forwarded-For is not a list of addresses.".to_owned()))?;
        if options.password.is_none() && !is_from_a_known_page(request.headers(), &options.allowed_origins) {
            let why =
                "A server with no password takes only pages on its own computer, and those named with --allow-origin.";
            return Err((StatusCode::FORBIDDEN, why.to_owned()));
        }
        let too_many = || (StatusCode::SERVICE_UNAVAILABLE, "There are too many connections.".to_owned());
        let _place = self.places.clone().try_acquire_owned().map_err(|_| too_many())?;
        let _counted = (address != peer).then(|| self.crowd.count(address).ok_or_else(too_many)).transpose()?;
        let upgrade = hyper::upgrade::on(&mut request);
        _ = outcome.set(Outcome::Socket(Accepted { upgrade, address, _place, _counted }));
        Ok(response)
    }
}
