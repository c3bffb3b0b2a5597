//! Playing a match that a server referees: what is asked of the network, and what is made of its news.

mod address;
mod remote;
mod room;
mod service;

pub use address::{AddressError, ServerAddress};
pub use remote::RemoteSession;
pub use room::{Room, RoomEvent};
pub use service::{DailyStandings, Leaderboard, MultiplayerService, News, Place, Problem, Request};

/// The server said something that cannot be so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the server's account of the match does not add up")]
pub struct Nonsense;
