//! "Host a game" on the embedded server, and finding other hosts by its announcements.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    path::PathBuf,
    thread,
};

use set3d_protocol::Name;
use set3d_server::{
    Config, Server, bundled_site,
    lan::{Browser, reachable_at},
};
use set3d_session::online::ServerAddress;

use crate::platform::{HostedServer, Lan, NearbyServers, Waker};

pub struct NativeLan {
    pub listen: SocketAddr,
    /// Where the server keeps its database.
    pub dir: PathBuf,
    /// The site to serve, in place of the one that came with the game.
    pub web_dir: Option<PathBuf>,
}

impl Lan for NativeLan {
    fn host(&self, name: Name) -> Result<Box<dyn HostedServer>, String> {
        let web_dir = self.web_dir.clone().or_else(bundled_site);
        let has_site = web_dir.is_some();
        let usual = Config::new(self.listen, self.dir.clone());
        let config = Config { announce_as: Some(name), web_dir, ..usual };
        let server = Server::start(config).map_err(|error| error.to_string())?;
        let addresses = reachable_at(server.address()).into_iter().map(Into::into).collect();
        Ok(Box::new(EmbeddedServer { server, addresses, has_site }))
    }

    fn browse(&self, waker: Waker) -> Option<Box<dyn NearbyServers>> {
        Some(Box::new(Browser::start(self.listen, waker.callback()).ok()?))
    }
}

struct EmbeddedServer {
    server: Server,
    addresses: Vec<ServerAddress>,
    has_site: bool,
}

impl HostedServer for EmbeddedServer {
    fn own_address(&self) -> ServerAddress {
        let mut address = self.server.address();
        match address {
            _ if !address.ip().is_unspecified() => {}
            SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        }
        address.into()
    }

    fn addresses(&self) -> &[ServerAddress] {
        &self.addresses
    }

    fn has_site(&self) -> bool {
        self.has_site
    }

    fn stop(self: Box<Self>) {
        thread::spawn(move || drop(self));
    }
}

impl NearbyServers for Browser {
    fn list(&self) -> Vec<(Name, ServerAddress)> {
        self.hosts().into_iter().map(|host| (host.name, host.address.into())).collect()
    }
}
