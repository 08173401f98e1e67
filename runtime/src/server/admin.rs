//! What the server answers over plain HTTP: its health for anyone, and the rest for its operator.

use super::addresses::subscriber;
use super::connection::{PENALTY, is_the_secret};
use super::http::{bearer, plain, reply};
use super::limits::LARGEST_MESSAGE;
use super::tick_loop::TickLoop;
use super::{Shared, metrics};
use crate::host::{Ban, CharacterFile};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::header::{HeaderValue, WWW_AUTHENTICATE};
use hyper::{Method, Request, Response, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

type Refusal = (StatusCode, String);

const ROUTES: &str = "GET /metrics, /admin/games, /admin/players or /admin/bans, or POST to /admin/kick, /admin/ban, /admin/unban or /admin/announce";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Target {
    player: String,
    #[serde(default)]
    reason: String,
    /// For a ban: whether it is of the address that they are connected from, too.
    #[serde(default)]
    address: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Announcement {
    text: String,
}

pub(super) async fn respond(shared: &Shared, request: Request<Incoming>) -> Response<String> {
    match request.uri().path() {
        "/health" => match shared.status.health_problem() {
            None => plain(StatusCode::OK, "ok"),
            Some(health_problem) => plain(StatusCode::SERVICE_UNAVAILABLE, health_problem),
        },
        path if path == "/metrics" || path.starts_with("/admin/") => {
            for_the_operator(shared, request).await.unwrap_or_else(|(status, error)| {
                let mut response = as_json(status, &json!({ "error": error }));
                if status == StatusCode::UNAUTHORIZED {
                    response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
                }
                response
            })
        }
        _ => plain(StatusCode::NOT_FOUND, "There is nothing at this path."),
    }
}

fn as_json(status: StatusCode, value: &Value) -> Response<String> {
    reply(status, "application/json", format!("{value}\n"))
}

async fn check_the_secret(shared: &Shared, request: &Request<Incoming>) -> Result<(), Refusal> {
    let Some(secret) = &shared.options.operator_secret else {
        return Err((
            StatusCode::FORBIDDEN,
            "this server has no operator; start it with ARENA_OPERATOR_SECRET set".to_owned(),
        ));
    };
    if is_the_secret(secret, bearer(request.headers())) {
        return Ok(());
    }
    tokio::time::sleep(PENALTY).await;
    Err((StatusCode::UNAUTHORIZED, "send the operator's secret, as Authorization: Bearer SECRET".to_owned()))
}

async fn for_the_operator(shared: &Shared, request: Request<Incoming>) -> Result<Response<String>, Refusal> {
    check_the_secret(shared, &request).await?;
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let answer = match (method, uri.path()) {
        (Method::GET, "/metrics") => {
            return Ok(reply(StatusCode::OK, "text/plain; version=0.0.4", metrics::text(&shared.status.get())));
        }
        (Method::GET, "/admin/games") => on_the_host(shared, |server| json!(server.host.all_games())).await?,
        (Method::GET, "/admin/players") => on_the_host(shared, |server| server.players()).await?,
        (Method::GET, "/admin/bans") => json!(on_disk(shared, CharacterFile::bans).await?),
        (Method::POST, "/admin/kick") => kick(shared, body(request).await?).await?,
        (Method::POST, "/admin/ban") => ban(shared, body(request).await?).await?,
        (Method::POST, "/admin/unban") => unban(shared, body(request).await?).await?,
        (Method::POST, "/admin/announce") => announce(shared, body(request).await?).await?,
        _ => return Err((StatusCode::NOT_FOUND, format!("there is no such request; {ROUTES}"))),
    };
    Ok(as_json(StatusCode::OK, &answer))
}

async fn body<T: DeserializeOwned>(request: Request<Incoming>) -> Result<T, Refusal> {
    let bad = |cause: String| (StatusCode::BAD_REQUEST, format!("the body was not understood: {cause}"));
    let bytes =
        Limited::new(request.into_body(), LARGEST_MESSAGE).collect().await.map_err(|error| bad(error.to_string()))?;
    serde_json::from_slice(&bytes.to_bytes()).map_err(|error| bad(error.to_string()))
}

async fn on_the_host<T: Send + 'static>(
    shared: &Shared,
    work: impl FnOnce(&mut TickLoop) -> T + Send + 'static,
) -> Result<T, Refusal> {
    shared.on_the_host(work).await.ok_or_else(|| (StatusCode::SERVICE_UNAVAILABLE, "the server is stopping".to_owned()))
}

async fn on_disk<T: Send + 'static>(
    shared: &Shared,
    work: impl FnOnce(&CharacterFile) -> arena_content::Result<T> + Send + 'static,
) -> Result<T, Refusal> {
    shared
        .with_characters(|file| work(file))
        .await
        .map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))
}

fn not_here(player: &str) -> Refusal {
    (StatusCode::NOT_FOUND, format!("{player} is not connected"))
}

async fn kick(shared: &Shared, Target { player, reason, .. }: Target) -> Result<Value, Refusal> {
    let (name, goodbye) = (player.clone(), shared.wording().say("server-kicked", &[("reason", &reason)]));
    let kicked = on_the_host(shared, move |server| server.expel(&name, None, &goodbye)).await?;
    if kicked.is_empty() { Err(not_here(&player)) } else { Ok(json!({ "kicked": kicked })) }
}

/// It is stored first, so that they cannot sign in again in between.
async fn ban(shared: &Shared, Target { player, reason, address: by_address }: Target) -> Result<Value, Refusal> {
    let (name, goodbye) = (player.trim().to_owned(), shared.wording().say("server-banned", &[("reason", &reason)]));
    let address = match by_address {
        true => {
            Some(on_the_host(shared, move |server| server.address_of(&player)).await?.ok_or_else(|| not_here(&name))?)
        }
        false => None,
    };
    if address.is_some_and(|address| address.is_loopback() || shared.options.trusted_proxies.contains(&address)) {
        let why = "their address is this computer's or its proxy's, which all players may share; see --trusted-proxy";
        return Err((StatusCode::CONFLICT, why.to_owned()));
    }
    let ban = Ban { player: name.clone(), address: address.map(|address| subscriber(address).to_string()), reason };
    let ban = on_disk(shared, move |file| file.ban(&ban).map(|()| ban)).await?;
    let kicked = on_the_host(shared, move |server| server.expel(&name, address, &goodbye)).await?;
    Ok(json!({ "banned": ban, "kicked": kicked }))
}

async fn unban(shared: &Shared, Target { player, .. }: Target) -> Result<Value, Refusal> {
    let name = player.clone();
    match on_disk(shared, move |file| file.unban(&name)).await? {
        true => Ok(json!({ "unbanned": player })),
        false => Err((StatusCode::NOT_FOUND, format!("{player} is not banned"))),
    }
}

async fn announce(shared: &Shared, Announcement { text }: Announcement) -> Result<Value, Refusal> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.is_empty() {
        return Err((StatusCode::BAD_REQUEST, "the text is empty".to_owned()));
    }
    Ok(json!({ "told": on_the_host(shared, move |server| server.host.announce(&text)).await? }))
}
