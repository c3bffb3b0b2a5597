//! What the client keeps about the match that it is in.

use set3d_protocol::{ClaimVerdict, PlayerTag, Queue, RoomCode, ServerMessage, daily::Day};

use super::outbox::Outbox;

/// How the client came to be in a match, which decides what it does if it loses its seat.
#[derive(Clone, PartialEq)]
pub enum SeatOrigin {
    /// The matchmaker found the match. The search resumes if the match never deals.
    Search(Queue),
    /// The match is a Daily run, which can be resumed in a new match.
    Daily(Day),
    /// The match is a tournament, which its code opens again after a server restart.
    Tournament(RoomCode),
    /// The client has challenged a player who has yet to come.
    Challenge,
    /// The client only watches the match.
    Watching,
    Other,
}

/// The client's place in a match, which outlasts any one socket.
pub struct Membership {
    pub match_id: String,
    pub origin: SeatOrigin,
    pub tag: Option<PlayerTag>,
    pub outbox: Outbox,
}

impl Membership {
    pub fn new(match_id: String, origin: SeatOrigin) -> Box<Self> {
        Box::new(Self { match_id, origin, tag: None, outbox: Outbox::default() })
    }

    /// Updates the seat from a referee's message. Returns whether to pass the message to the game.
    pub fn note(&mut self, message: &ServerMessage) -> bool {
        match message {
            &ServerMessage::Welcome { player_id, last_seq, .. } => {
                self.tag = player_id;
                self.outbox.welcome(last_seq);
            }
            ServerMessage::Start(_)
                if matches!(self.origin, SeatOrigin::Search(_) | SeatOrigin::Challenge) =>
            {
                self.origin = SeatOrigin::Other
            }
            ServerMessage::Tournament(state) if let Some(code) = &state.code => {
                self.origin = SeatOrigin::Tournament(code.clone())
            }
            ServerMessage::ClaimResult(result) => {
                let is_own =
                    result.player_id == self.tag || result.outcome == ClaimVerdict::Rejected;
                let is_awaited = is_own && self.outbox.answer(result);
                return is_awaited
                    || matches!(result.outcome, ClaimVerdict::Valid | ClaimVerdict::Invalid);
            }
            _ => {}
        }
        true
    }
}
