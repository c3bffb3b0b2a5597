//! How a host runs one match.

use set3d_protocol::{CloseReason, JoinMetadata, JoinRefusal, nakama::socket::Presence};

use crate::{Connection, Departure, Host, Incoming, MatchHost, Terms};

/// The authority over one match. Call [`MatchHandler::tick`] on each Tick that has messages or is
/// past [`MatchHandler::next_deadline`]; on any other it would do nothing.
pub trait MatchHandler {
    /// The match before anyone has joined.
    fn open(host: &mut impl Host, match_id: String, terms: Terms, now: u64) -> Self;

    /// Whether [`MatchHandler::join`] would let this user in now.
    fn admits(&self, user_id: &str, metadata: &JoinMetadata) -> Result<(), JoinRefusal>;

    /// Lets a client in, or back in, and tells it everything it needs. One that is not admitted is
    /// kicked.
    fn join(
        &mut self,
        host: &mut impl MatchHost,
        now: u64,
        connection: Connection,
        presence: Presence,
        metadata: JoinMetadata,
    );

    /// Notes that a client has gone.
    fn leave(&mut self, now: u64, connection: Connection, how: Departure);

    /// Takes in the messages that have come since the last Tick, and lets the time pass.
    fn tick(&mut self, host: &mut impl MatchHost, now: u64, messages: &[Incoming]);

    /// When there is next something to do if nothing comes. `None` once it has closed, when the host
    /// should end the match.
    fn next_deadline(&self) -> Option<u64>;

    /// Ends the match for everyone. A deal in play is void, and unrated.
    fn close(&mut self, host: &mut impl MatchHost, reason: CloseReason);
}
