//! The servers that there are to choose from: the launch's, this game's own, and those on the LAN.

use bevy::prelude::*;
use set3d_protocol::Name;
use set3d_session::online::{ServerAddress, Site};

use super::{Activity, Connection, Network, OnlineEvent, OnlineRequest};
use crate::{
    platform::{HostedServer, NearbyServers},
    saving::{Preferences, Progress},
};

pub fn plugin(app: &mut App) {
    app.add_observer(handle_request);
}

#[derive(Resource)]
pub struct Servers {
    /// The one that the game was launched with, until the player chooses another.
    pub given: Option<ServerAddress>,
    /// The site that served this game to a browser.
    site: Option<Site>,
    hosted: Option<Box<dyn HostedServer>>,
    nearby: Option<Box<dyn NearbyServers>>,
}

/// Trigger one to have it done. A platform without a LAN ignores them.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum LanRequest {
    /// Starts this game's own server, unless it is running. [`OnlineEvent::Hosting`] answers.
    Host,
    StopHosting,
    /// Starts looking for others' servers.
    Browse,
    StopBrowsing,
}

impl Servers {
    pub fn new(given: Option<ServerAddress>, site: Option<Site>) -> Self {
        Self { given, site, hosted: None, nearby: None }
    }

    /// The server that this game is running.
    pub fn hosted(&self) -> Option<&dyn HostedServer> {
        self.hosted.as_deref()
    }

    pub fn is_own(&self, address: &ServerAddress) -> bool {
        self.hosted().is_some_and(|it| it.own_address() == *address)
    }

    /// The games that are answering on the LAN, other than this one's own.
    pub fn nearby(&self) -> Vec<(Name, ServerAddress)> {
        let own = self.hosted().map_or(&[][..], HostedServer::addresses);
        let all = self.nearby.iter().flat_map(|nearby| nearby.list());
        all.filter(|(_, address)| !own.contains(address)).collect()
    }

    /// The launch's server, and those that the player has chosen by address.
    pub fn known(&self, preferences: &Preferences) -> Vec<ServerAddress> {
        let kept = preferences.online_choices.servers.iter().filter_map(|it| it.parse().ok());
        self.given
            .clone()
            .into_iter()
            .chain(kept.filter(|it| Some(it) != self.given.as_ref()))
            .collect()
    }

    /// The server to go online on without asking.
    pub fn usual(&self, preferences: &Preferences) -> Option<ServerAddress> {
        self.hosted()
            .map(HostedServer::own_address)
            .or_else(|| self.known(preferences).into_iter().next())
    }

    /// The link that brings a friend into the player's room.
    pub fn room_link(&self, connection: &Connection) -> Option<String> {
        let code = connection.room.code().filter(|_| connection.activity() == Activity::InRoom)?;
        let server = self.as_friends_reach(&connection.address);
        let site = self.site.clone().unwrap_or_else(|| Site::of_server(server));
        Some(site.room_link(server, code))
    }

    /// The site for a ghost's link: this game's own, or else that of a server that the player keeps.
    pub fn public_site(&self, preferences: &Preferences) -> Option<Site> {
        let known = || self.known(preferences).into_iter().find(ServerAddress::is_secure);
        self.site.clone().or_else(|| Some(Site::of_server(&known()?)))
    }

    fn as_friends_reach<'a>(&'a self, address: &'a ServerAddress) -> &'a ServerAddress {
        let own = self.hosted().filter(|_| self.is_own(address));
        own.and_then(|it| it.addresses().first()).unwrap_or(address)
    }

    /// An address on one LAN will mean another machine on the next, so it is not remembered.
    pub(super) fn is_worth_keeping(&self, address: &ServerAddress) -> bool {
        !self.is_own(address) && self.nearby().iter().all(|(_, nearby)| nearby != address)
    }
}

fn handle_request(
    request: On<LanRequest>,
    mut servers: ResMut<Servers>,
    mut events: MessageWriter<OnlineEvent>,
    mut commands: Commands,
    (network, progress, connection): (Network, Res<Progress>, Option<Res<Connection>>),
) {
    let Some(lan) = &network.platform.lan else { return };
    match *request {
        LanRequest::Host => {
            let hosted = servers
                .hosted
                .take()
                .map_or_else(|| lan.host(Name::new(&progress.owner_name())), Ok);
            events.write(OnlineEvent::Hosting(
                hosted.map(|it| servers.hosted.insert(it).own_address()),
            ));
        }
        LanRequest::StopHosting => {
            if connection.is_some_and(|it| servers.is_own(&it.address)) {
                commands.trigger(OnlineRequest::HangUp);
            }
            servers.hosted.take().into_iter().for_each(HostedServer::stop);
        }
        LanRequest::Browse => servers.nearby = lan.browse(network.waker.clone()),
        LanRequest::StopBrowsing => servers.nearby = None,
    }
}
