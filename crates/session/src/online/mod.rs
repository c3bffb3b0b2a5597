//! Online matches: the interface to the network, and the state that is built from the server's messages.

mod address;
mod invitation;
mod remote;
mod room;
mod service;

pub use address::{AddressError, ServerAddress};
pub use invitation::{Invitation, InvitationError, Site, fragment_value};
pub use remote::RemoteSession;
pub use room::{Room, RoomEvent};
pub use service::{DailyStandings, Leaderboard, MultiplayerService, News, Place, Problem, Request};

/// The server sent a message that contradicts the rules or its earlier messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the server's account of the match does not add up")]
pub struct InconsistentMessage;
