//! Playing on a server. This layer owns the connection, the seat and the record of what the player
//! is doing there. Screens trigger an [`OnlineRequest`] or an [`AccountRequest`], and show the
//! [`Connection`], the [`Servers`] and the [`Cloud`].

mod cloud;
mod connection;
mod recovery;
mod requests;
mod servers;
mod social;

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use set3d_client::Transport;
use set3d_protocol::{Emote, PlayerTag};
use set3d_session::online::{Problem, ServerAddress};
use set3d_storage::save::Credentials;

use crate::platform::{Platform, Waker};
pub use cloud::{AccountEvent, AccountRequest, Cloud};
pub use connection::{Activity, Connection, ConnectionState, Purpose};
pub use recovery::{MissedResult, recover_seat};
pub use requests::OnlineRequest;
pub use servers::{LanRequest, Servers};

pub fn plugin(app: &mut App) {
    app.add_message::<OnlineEvent>();
    app.add_plugins((
        cloud::plugin,
        connection::plugin,
        recovery::plugin,
        requests::plugin,
        servers::plugin,
        social::plugin,
    ));
}

/// The systems that take in a server's news.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReceiveNews;

/// Something that has happened online, and that the player did not ask for or had to wait for.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum OnlineEvent {
    /// The cards of the next deal are in the connection's room.
    Dealt,
    /// A search has found its match.
    Paired,
    Emoted(PlayerTag, Emote),
    /// There is a new remark in the room's chat.
    Remarked,
    /// Someone has sent a challenge.
    Challenged,
    /// The tournament's deal on the table will never end.
    Voided,
    /// The match or the search is over, and not by the player's wish.
    Ended(Problem),
    /// This game's own server runs at this address, or has failed to start for this reason.
    Hosting(Result<ServerAddress, String>),
}

/// What a service needs of the platform.
#[derive(SystemParam)]
struct Network<'w> {
    platform: NonSend<'w, Platform>,
    waker: Res<'w, Waker>,
}

impl Network<'_> {
    /// `None` on a platform that reaches no servers.
    fn access(&self) -> Option<(Arc<dyn Transport>, Credentials)> {
        Some((self.platform.transport.clone()?, Credentials::new(self.platform.secrets.clone())))
    }
}
