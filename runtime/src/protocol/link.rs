//! A server's address with what it takes to get in, as friends send it to each other.

use super::DEFAULT_PORT;
use crate::host::GameId;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::fmt;
use std::net::{IpAddr, SocketAddr};

/// It is written as the server's page, with the rest in the fragment, which a browser never sends.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The WebSocket's URL.
    pub server: String,
    pub password: Option<String>,
    /// The hosted game that it leads into.
    pub game: Option<GameId>,
    pub name: Option<String>,
    /// The token that owns the character of that name, on its way to another device.
    pub key: Option<String>,
}

impl Link {
    /// Reads a link, or an address as people type it: `ws://` and the usual port may be left out.
    pub fn parse(text: &str) -> Link {
        let (address, fragment) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let field = |name: &str| {
            let (_, value) =
                fragment.split('&').filter_map(|pair| pair.split_once('=')).find(|(key, _)| *key == name)?;
            Some(percent_decode_str(value).decode_utf8_lossy().into_owned()).filter(|value| !value.is_empty())
        };
        Link {
            server: socket_url(address.trim_end_matches('/')),
            password: field("password"),
            game: field("game").and_then(|id| id.parse().ok()).map(GameId),
            name: field("name"),
            key: field("key"),
        }
    }

    /// Where the server has the browser's player. It ends in a slash.
    pub fn page(&self) -> String {
        format!("{}/", self.server.replacen("ws", "http", 1))
    }

    /// Whether it leads to whichever computer it is opened on, and so is of no use to a friend.
    pub fn is_local(&self) -> bool {
        let authority = self.server.split('/').nth(2).unwrap_or_default();
        let host = authority.rsplit_once(':').filter(|_| !authority.ends_with(']')).map_or(authority, |(host, _)| host);
        Link::is_loopback(host)
    }

    pub(crate) fn is_loopback(host: &str) -> bool {
        let is_an_address = host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback());
        is_an_address || host == "localhost" || host.ends_with(".localhost")
    }

    /// Text as it stands in a link or a header. Punctuation is escaped too, or a chat would cut it off the end.
    pub fn escape(text: &str) -> impl fmt::Display {
        utf8_percent_encode(text, NON_ALPHANUMERIC)
    }
}

fn socket_url(address: &str) -> String {
    let of_a_page = |scheme: &str, rest: &str| {
        let path = rest.split('?').next().unwrap_or(rest);
        format!("{scheme}://{}", path.trim_end_matches("/index.html").trim_end_matches('/'))
    };
    match address.split_once("://") {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") => of_a_page("ws", rest),
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("https") => of_a_page("wss", rest),
        Some(_) => address.to_owned(),
        None => {
            let (authority, path) = address.split_at(address.find('/').unwrap_or(address.len()));
            of_a_page("ws", &(with_a_port(authority) + path))
        }
    }
}

fn with_a_port(authority: &str) -> String {
    match authority.parse::<IpAddr>() {
        Ok(address) => SocketAddr::new(address, DEFAULT_PORT).to_string(),
        Err(_) if authority.rsplit(']').next().is_some_and(|end| end.contains(':')) => authority.to_owned(),
        Err(_) => format!("{authority}:{DEFAULT_PORT}"),
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.game.map(|GameId(id)| id.to_string());
        let fields = [("game", &game), ("name", &self.name), ("key", &self.key), ("password", &self.password)];
        let mut given = fields.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?))).enumerate();
        f.write_str(&self.page())?;
        given.try_for_each(|(place, (name, value))| {
            write!(f, "{}{name}={}", if place == 0 { '#' } else { '&' }, Link::escape(value))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_keeps_any_password_in_its_fragment() {
        let mut link = Link::parse("wss://example.org/arena");
        (link.game, link.password) = (Some(GameId(3)), Some("a&b #é+.".to_owned()));
        assert_eq!(link.to_string(), "https://example.org/arena/#game=3&password=a%26b%20%23%C3%A9%2B%2E");
        assert_eq!(Link::parse(&link.to_string()), link);
    }

    #[test]
    fn the_usual_port_follows_the_host() {
        assert_eq!(
            ["example.org/arena", "example.org:80/index.html", "fd00::2", "[fd00::2]"]
                .map(|typed| Link::parse(typed).server),
            ["ws://example.org:7878/arena", "ws://example.org:80", "ws://[fd00::2]:7878", "ws://[fd00::2]:7878"]
        );
    }

    #[test]
    fn a_page_and_a_typed_address_lead_to_the_same_socket() {
        for typed in
            [" 10.0.0.2 ", "10.0.0.2:7878/", "HTTP://10.0.0.2:7878/index.html?from=chat#game=x", "ws://10.0.0.2:7878/"]
        {
            assert_eq!(Link::parse(typed), Link { server: "ws://10.0.0.2:7878".to_owned(), ..Link::default() });
        }
        let is_local = |address| Link::parse(address).is_local();
        assert_eq!(["localhost", "[::1]", "http://127.0.0.1/a", "10.0.0.2"].map(is_local), [true, true, true, false]);
    }
}
