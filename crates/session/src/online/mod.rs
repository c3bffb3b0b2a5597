//! Online matches: the interface to the network, and the state that is built from the server's messages.

mod address;
mod chat;
mod invitation;
mod remote;
mod results_table;
mod room;
mod service;

pub use address::{AddressError, ServerAddress};
pub use chat::{Chat, Remark, Said};
pub use invitation::{Invitation, InvitationError, Site, fragment_value};
pub use remote::RemoteSession;
pub use results_table::{results_csv, text_cell};
pub use room::{Room, RoomEvent};
pub use service::{
    DailyStandings, Feed, Leaderboard, MultiplayerService, News, Place, Problem, Request,
    SocialNews, SocialRequest,
};

/// The server sent a message that contradicts the rules or its earlier messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the server's account of the match does not add up")]
pub struct InconsistentMessage;
