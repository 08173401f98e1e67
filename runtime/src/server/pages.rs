//! What a browser fetches: the player's own files for anyone, and bundles for those who may join.

use super::addresses::is_from_a_known_page;
use super::connection::{PENALTY, is_the_secret};
use super::http::{bearer, plain, reply};
use super::{Shared, web_build};
use hyper::body::Bytes;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, Response, StatusCode};
use percent_encoding::percent_decode_str;
use std::net::IpAddr;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// The page runs its own scripts and no others, whatever a name or a line of chat holds.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; connect-src *; base-uri 'none'";

pub(super) enum Page<'a> {
    /// With its type. A path is never joined to a folder: it only picks one of the player's names.
    File(&'static str, &'static str),
    /// By its SHA-256.
    Bundle(&'a str),
}

impl Page<'_> {
    pub fn at(path: &str) -> Option<Page<'_>> {
        let name = if path == "/" { web_build::PAGE } else { path.strip_prefix('/')? };
        let file = web_build::FILES.into_iter().find(|(known, _)| *known == name);
        file.map(|(name, kind)| Page::File(name, kind)).or(name.strip_prefix("bundles/").map(Page::Bundle))
    }

    pub async fn respond(self, shared: &Shared, request: &Parts, from: Option<IpAddr>) -> Response<Bytes> {
        match (self, &request.method) {
            (Page::File(name, kind), &Method::GET | &Method::HEAD) => file(shared, name, kind, &request.headers).await,
            (Page::Bundle(sha256), &Method::GET | &Method::HEAD) => {
                for_any_page(bundle(shared, sha256, &request.headers, from).await)
            }
            (Page::Bundle(_), &Method::OPTIONS) => for_any_page(text(StatusCode::OK, "")),
            _ => text(StatusCode::METHOD_NOT_ALLOWED, "This path takes only GET."),
        }
    }
}

fn text(status: StatusCode, words: &str) -> Response<Bytes> {
    plain(status, words).map(Bytes::from)
}

fn with(mut response: Response<Bytes>, headers: &[(HeaderName, &str)]) -> Response<Bytes> {
    let valid = headers.iter().filter_map(|(name, value)| Some((name.clone(), HeaderValue::from_str(value).ok()?)));
    response.headers_mut().extend(valid);
    response
}

/// An exported game's page is on another site. What it may have is decided by the password or by its origin.
fn for_any_page(response: Response<Bytes>) -> Response<Bytes> {
    with(
        response,
        &[(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization")],
    )
}

async fn bundle(shared: &Shared, sha256: &str, headers: &HeaderMap, from: Option<IpAddr>) -> Response<Bytes> {
    let given = bearer(headers).map(|escaped| percent_decode_str(escaped).decode_utf8_lossy());
    let may_join = match &shared.options.password {
        Some(password) => is_the_secret(password, given.as_deref()),
        None => {
            from.is_some_and(|from| from.is_loopback())
                && is_from_a_known_page(headers, &shared.options.allowed_origins)
        }
    };
    if !may_join {
        tokio::time::sleep(PENALTY).await;
        return text(
            StatusCode::FORBIDDEN,
            "Send the join password, percent-encoded, as Authorization: Bearer PASSWORD.",
        );
    }
    let sha256 = sha256.to_owned();
    match shared.on_the_host(move |server| server.host.bundle(&sha256)).await.flatten() {
        Some(bytes) => with(
            reply(StatusCode::OK, "application/octet-stream", Bytes::from_owner(bytes)),
            &[(header::CACHE_CONTROL, "private, max-age=31536000, immutable")],
        ),
        None => text(StatusCode::NOT_FOUND, "No bundle in play has that SHA-256."),
    }
}

async fn file(shared: &Shared, name: &'static str, kind: &'static str, headers: &HeaderMap) -> Response<Bytes> {
    let Some(folder) = shared.web_player() else {
        let words = format!(
            "This is an Arena Studio server. Join it with arena-player, at this address.\n\nTo play here in a browser, whoever runs it has to {}.",
            web_build::HOW_TO_GET_IT
        );
        return text(if name == web_build::PAGE { StatusCode::OK } else { StatusCode::NOT_FOUND }, &words);
    };
    let headers = headers.clone();
    let read = tokio::task::spawn_blocking(move || read(&folder.join(name), kind, &headers)).await;
    read.map_err(std::io::Error::other).flatten().unwrap_or_else(|error| {
        tracing::error!(name, %error, "a file of the browser's player could not be read");
        text(StatusCode::INTERNAL_SERVER_ERROR, "The player could not be read.")
    })
}

/// `cargo web` leaves a compressed copy beside each large file.
fn read(path: &Path, kind: &'static str, headers: &HeaderMap) -> std::io::Result<Response<Bytes>> {
    let has = |name, wanted: &str| {
        headers.get(name).and_then(|value| value.to_str().ok()).is_some_and(|value| value.contains(wanted))
    };
    let compressed =
        Some(path.with_added_extension("gz")).filter(|gz| has(header::ACCEPT_ENCODING, "gzip") && gz.is_file());
    let path = compressed.as_deref().unwrap_or(path);
    let about = path.metadata()?;
    let changed = about.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    let tag = format!("\"{:x}-{:x}\"", about.len(), changed.as_nanos());
    let response = match has(header::IF_NONE_MATCH, &tag) {
        true => reply(StatusCode::NOT_MODIFIED, kind, Bytes::new()),
        false => reply(StatusCode::OK, kind, std::fs::read(path)?.into()),
    };
    let mut more = vec![
        (header::ETAG, tag.as_str()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
    ];
    more.extend(compressed.is_some().then_some((header::CONTENT_ENCODING, "gzip")));
    Ok(with(response, &more))
}
