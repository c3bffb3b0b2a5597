//! Numbers the referee's messages.

use set3d_protocol::{CloseReason, Envelope, ServerMessage};

use crate::{Connection, MatchHost};

/// The last `seq` that was used. There is one count for all clients, so each sees it rise with gaps.
#[derive(Debug, Default)]
pub(crate) struct SeqCounter(u64);

impl SeqCounter {
    /// Sends to one client, or with `None` to all.
    pub fn send(
        &mut self,
        host: &mut impl MatchHost,
        to: Option<Connection>,
        message: ServerMessage,
    ) {
        self.0 += 1;
        host.send(to, &Envelope { message, seq: self.0 }.to_bytes());
    }

    /// Takes a client out of the match, and tells it why.
    pub fn dismiss(
        &mut self,
        host: &mut impl MatchHost,
        connection: Connection,
        reason: CloseReason,
    ) {
        self.send(host, Some(connection), ServerMessage::Closed { reason });
        host.kick(connection);
    }
}
