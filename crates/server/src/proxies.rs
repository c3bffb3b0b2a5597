//! Finds the client's address when a request has come through a reverse proxy.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use axum::http::HeaderMap;
use ipnet::IpNet;

/// An address, or a range of them such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProxyNetwork(IpNet);

impl FromStr for ProxyNetwork {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network
            .map(Self)
            .map_err(|_| "give an address such as 127.0.0.1, or a range such as 10.0.0.0/8")
    }
}

/// The proxies that the operator has named.
pub struct Proxies(pub Vec<ProxyNetwork>);

impl Proxies {
    pub fn includes(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.0.contains(&address))
    }

    /// The address of the client behind a connection. Each proxy appends its peer to `X-Forwarded-For`,
    /// so the list is read from its end up to the first address that is not a trusted proxy.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&it| it == b',')).map(address);
        let mut client = peer;
        while self.includes(client)
            && let Some(Some(hop)) = hops.next_back()
        {
            client = hop;
        }
        client
    }
}

/// Parses one entry of `X-Forwarded-For`, to which some proxies add a port.
fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip()));
    address.ok().map(|it: IpAddr| it.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_is_believed_only_as_far_as_named_proxies_vouch_for_it() {
        let proxies = Proxies(["10.0.0.0/8", "::1"].map(|it| it.parse().unwrap()).into());
        for (peer, forwarded, client) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("127.0.0.1", "198.51.100.7", "127.0.0.1"),
            ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
            ("::1", "127.0.0.1, 198.51.100.7:4000, 10.2.3.4", "198.51.100.7"),
            ("10.0.0.1", "198.51.100.7, unknown", "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            assert_eq!(proxies.client(peer.parse().unwrap(), &headers).to_string(), client);
        }
    }
}
