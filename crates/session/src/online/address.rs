//! A server's address, as people type it.

use std::{
    fmt,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use set3d_protocol::{DEFAULT_PORT, DEFAULT_SERVER_KEY};

const TLS_PORT: u16 = 443;

/// `[http:// | https://][KEY@]HOST[:PORT]`. Without a scheme, a private or loopback address or a
/// name on the LAN is reached in the clear, and anything else through TLS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    is_secure: bool,
    /// In lower case, and an IPv6 address without its brackets.
    host: String,
    port: u16,
    key: String,
}

/// Text that is not a [`ServerAddress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give an address such as 192.168.1.20, 192.168.1.20:7350 or https://play.example.com")]
pub struct AddressError;

impl ServerAddress {
    /// The longest address, in characters.
    pub const MAX_CHARS: usize = 200;

    /// What tells this server from every other: its scheme, host and port.
    pub fn origin(&self) -> String {
        format!("{}://{}", self.scheme(), self.authority())
    }

    /// The shortest text that reads back as this address, less any key.
    pub fn short(&self) -> String {
        let bare = if self.port == default_port(self.is_secure) {
            self.bracketed()
        } else {
            self.authority()
        };
        if self.is_secure == is_nearby(&self.host) {
            format!("{}://{bare}", self.scheme())
        } else {
            bare
        }
    }

    /// Whether it is this machine.
    pub fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// What a client has to send to sign in.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Whether it is reached through TLS.
    pub fn is_secure(&self) -> bool {
        self.is_secure
    }

    pub(super) fn without_key(&self) -> Self {
        Self { key: DEFAULT_SERVER_KEY.into(), ..self.clone() }
    }

    fn authority(&self) -> String {
        format!("{}:{}", self.bracketed(), self.port)
    }

    fn scheme(&self) -> &str {
        if self.is_secure { "https" } else { "http" }
    }

    fn bracketed(&self) -> String {
        if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() }
    }
}

fn default_port(is_secure: bool) -> u16 {
    if is_secure { TLS_PORT } else { DEFAULT_PORT }
}

/// Whether a host is on this machine or its local network, where no certificate can be had.
fn is_nearby(host: &str) -> bool {
    match host.parse().map(|ip: IpAddr| ip.to_canonical()) {
        Ok(ip) if ip.is_loopback() || ip.is_unspecified() => true,
        Ok(IpAddr::V4(ip)) => ip.is_private() || ip.is_link_local(),
        Ok(IpAddr::V6(ip)) => ip.is_unique_local() || ip.is_unicast_link_local(),
        Err(_) => {
            let local_endings = [".local", ".lan", ".internal", ".home.arpa"];
            !host.contains('.') || local_endings.iter().any(|it| host.ends_with(it))
        }
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self {
            is_secure: false,
            host: address.ip().to_string(),
            port: address.port(),
            key: DEFAULT_SERVER_KEY.into(),
        }
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let rest = rest.strip_suffix('/').unwrap_or(rest);
        let (key, place) = rest.rsplit_once('@').unwrap_or((DEFAULT_SERVER_KEY, rest));
        let (host, port) = match place.rsplit_once(':') {
            Some((host, port)) if !place.ends_with(']') && place.parse::<Ipv6Addr>().is_err() => {
                (host, Some(port.parse().ok().filter(|&port| port > 0).ok_or(AddressError)?))
            }
            _ => (place, None),
        };
        let host = host.trim_matches(['[', ']']).to_ascii_lowercase();
        let is_secure = match &*scheme.to_ascii_lowercase() {
            "" => !is_nearby(&host),
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return Err(AddressError),
        };
        let is_host = rustls_pki_types::ServerName::try_from(&*host).is_ok();
        let is_key = !key.is_empty() && key.bytes().all(|it| it.is_ascii_graphic() && it != b':');
        let address = Self {
            is_secure,
            port: port.unwrap_or(default_port(is_secure)),
            host,
            key: key.into(),
        };
        (is_host && is_key && text.len() <= Self::MAX_CHARS).then_some(address).ok_or(AddressError)
    }
}

/// The whole address, its key included.
impl fmt::Display for ServerAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &*self.key {
            DEFAULT_SERVER_KEY => formatter.write_str(&self.origin()),
            key => write!(formatter, "{}://{key}@{}", self.scheme(), self.authority()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_as_people_type_them() {
        for (typed, whole, short) in [
            (" 192.168.1.20\n", "http://192.168.1.20:7350", "192.168.1.20"),
            ("Annas-PC.local:80", "http://annas-pc.local:80", "annas-pc.local:80"),
            ("play.example.com", "https://play.example.com:443", "play.example.com"),
            ("HTTP://play.example.com/", "http://play.example.com:7350", "http://play.example.com"),
            ("wss://K3y@localhost:8443", "https://K3y@localhost:8443", "https://localhost:8443"),
            ("203.0.113.9", "https://203.0.113.9:443", "203.0.113.9"),
            ("http://203.0.113.9", "http://203.0.113.9:7350", "http://203.0.113.9"),
            ("::1", "http://[::1]:7350", "[::1]"),
            ("ws://[::1]:9", "http://[::1]:9", "[::1]:9"),
        ] {
            let address: ServerAddress = typed.parse().unwrap();
            assert_eq!((&*address.to_string(), &*address.short()), (whole, short));
            assert_eq!(whole.parse(), Ok(address.clone()));
            assert_eq!(short.parse::<ServerAddress>().unwrap().origin(), address.origin());
        }
    }

    #[test]
    fn only_what_cannot_leave_the_local_network_defaults_to_the_clear() {
        let is_secure = |typed: &str| typed.parse::<ServerAddress>().expect(typed).is_secure;
        let nearby = [
            "10.1.2.3",
            "172.31.0.1:9",
            "169.254.0.1",
            "127.0.0.2",
            "fd00::1",
            "fe80::1",
            "::ffff:10.0.0.1",
            "den",
        ];
        let public =
            ["172.32.0.1", "100.64.0.1", "198.51.100.7:7350", "2001:db8::1", "::ffff:198.51.100.7"];
        assert_eq!(nearby.map(is_secure), [false; 8]);
        assert_eq!(public.map(is_secure), [true; 5]);
    }

    #[test]
    fn anything_else_is_refused() {
        for typed in [
            "",
            "ftp://a",
            "a b",
            "a:0",
            "a:65536",
            "a/path",
            "a\r\nHost: b",
            "@a",
            "1.2.3.999",
            "0xc6336407",
            "3325256711",
        ] {
            assert_eq!(typed.parse::<ServerAddress>(), Err(AddressError), "{typed}");
        }
    }
}
