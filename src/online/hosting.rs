//! "Host a game": the embedded server inside the game, and finding the games that others host.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use bevy::prelude::*;
use set3d_client::{
    ServerAddress,
    lan::{self, Browser, FoundHost},
};
use set3d_protocol::Name;
use set3d_server::{Config, Server, StartError};

use crate::{frames, launch::Options, saving::SaveDir, screens::owner_name};

/// The server that this game is running. Removing it stops it.
#[derive(Resource)]
pub struct Hosting {
    server: Server,
    /// What others can type, the likeliest first.
    pub addresses: Vec<ServerAddress>,
}

impl Hosting {
    /// How this game reaches it.
    pub fn own_address(&self) -> ServerAddress {
        let mut address = self.server.address();
        match address {
            SocketAddr::V4(it) if it.ip().is_unspecified() => {
                address.set_ip(Ipv4Addr::LOCALHOST.into())
            }
            SocketAddr::V6(it) if it.ip().is_unspecified() => {
                address.set_ip(Ipv6Addr::LOCALHOST.into())
            }
            _ => {}
        }
        address.into()
    }
}

/// Starts the server, unless it is running. Returns how to reach it.
pub fn start_hosting(world: &mut World) -> Result<ServerAddress, StartError> {
    if !world.contains_resource::<Hosting>() {
        let server = Server::start(Config {
            announce_as: Some(Name::new(&owner_name(world))),
            ..Config::new(
                world.resource::<Options>().listen,
                world.resource::<SaveDir>().0.join("server"),
            )
        })?;
        let addresses = lan::reachable_at(server.address()).into_iter().map(Into::into).collect();
        world.insert_resource(Hosting { server, addresses });
    }
    Ok(world.resource::<Hosting>().own_address())
}

/// Looks for games on the LAN for as long as it exists.
#[derive(Resource)]
pub struct LanHosts(Option<Browser>);

impl FromWorld for LanHosts {
    fn from_world(world: &mut World) -> Self {
        Self(Browser::start(world.resource::<Options>().listen, frames::waker(world)).ok())
    }
}

impl LanHosts {
    /// The games that are answering, other than this one's own.
    pub fn others(world: &World) -> Vec<FoundHost> {
        let browser = world.get_resource::<Self>().and_then(|it| it.0.as_ref());
        let own = world.get_resource::<Hosting>().map_or(&[][..], |it| &it.addresses);
        browser
            .into_iter()
            .flat_map(Browser::hosts)
            .filter(|it| !own.contains(&it.address.into()))
            .collect()
    }
}
