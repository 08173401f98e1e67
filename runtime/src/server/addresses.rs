//! Where a connection comes from: its client's address behind a proxy, its web page, and how many share that address.

use super::limits::CONNECTIONS_AN_ADDRESS;
use hyper::header::{HeaderMap, ORIGIN};
use hyper::http::Uri;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, PoisonError};

/// Each proxy adds the address that it heard from, so the last that is not a trusted proxy's is the client's. What is
/// before that, the client may have made up. `None` if a proxy has written something that is no address.
pub(super) fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").iter().map(|line| line.to_str().unwrap_or_default());
    let mut hops = lines.flat_map(|line| line.split(',')).map(str::trim).rev();
    let mut address = peer;
    while let Some(hop) = hops.next().filter(|_| proxies.contains(&address)) {
        address = hop.parse().or_else(|_| hop.parse().map(|with_a_port: SocketAddr| with_a_port.ip())).ok()?;
        address = address.to_canonical();
    }
    Some(address)
}

/// The address that others in the home network are likeliest to reach: the one on the way to the router.
pub(super) fn own_address() -> IpAddr {
    // Connecting a datagram socket sends nothing, and that address is set aside for examples.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
    let routed =
        socket.and_then(|socket| socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).and_then(|()| socket.local_addr()));
    routed.map_or_else(|_| likeliest_address(), |address| address.ip())
}

/// With no router. Home networks use 192.168 and 10, and containers take 172.
fn likeliest_address() -> IpAddr {
    let all = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = all.iter().filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    let rank = |address: &IpAddr| match address {
        IpAddr::V4(address) => [192, 10].iter().position(|first| address.octets()[0] == *first).unwrap_or(2),
        IpAddr::V6(_) => 3,
    };
    usable.map(if_addrs::Interface::ip).min_by_key(rank).unwrap_or(Ipv4Addr::LOCALHOST.into())
}

/// One subscriber has a whole /64 of IPv6, so that is what is limited and banned.
pub(super) fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        _ => address,
    }
}

/// Whether the page that opens a socket, if any does, is on this computer or among those allowed. The `Host` header is
/// no proof of that: any site can have its own name point at 127.0.0.1.
pub(super) fn is_from_a_known_page(headers: &HeaderMap, allowed: &[String]) -> bool {
    headers.get_all(ORIGIN).iter().map(|origin| origin.to_str().unwrap_or_default().to_lowercase()).all(|origin| {
        allowed.iter().any(|known| known == "*" || known.trim_end_matches('/').eq_ignore_ascii_case(&origin))
            || origin
                .parse::<Uri>()
                .is_ok_and(|uri| uri.scheme().is_some() && uri.host().is_some_and(crate::protocol::Link::is_loopback))
    })
}

/// How many connections each address has.
#[derive(Clone, Default)]
pub(super) struct Crowd(Arc<Mutex<HashMap<IpAddr, usize>>>);

/// One of them, until it is dropped.
pub(super) struct Counted(Crowd, IpAddr);

impl Crowd {
    /// `None` if the address has too many. This computer's own has no limit.
    pub fn count(&self, address: IpAddr) -> Option<Counted> {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = counts.entry(subscriber(address)).or_default();
        (address.is_loopback() || *count < CONNECTIONS_AN_ADDRESS).then(|| {
            *count += 1;
            Counted(self.clone(), subscriber(address))
        })
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut counts = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(left) = counts.remove(&self.1).map(|count| count - 1).filter(|left| *left > 0) {
            counts.insert(self.1, left);
        }
    }
}
