//! Puts messages in the order in which their senders acted, and not in which they arrived.
//!
//! A message counts from its arrival less its sender's round trip. It is held for as long as a
//! farther rival's could still come before it, so that no verdict is ever taken back.

use set3d_protocol::{ClientMessage, Envelope, Malformed, OP_CODE, ServerMessage};

use super::{Phase, Referee};
use crate::{Connection, Host, MatchHost};

/// Round trips that differ by no more than this are equal, and hold nobody up.
const EQUAL_WITHIN_MS: u32 = 15;

/// Match data as it reached the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incoming {
    /// The connection that sent it.
    pub connection: Connection,
    /// When it arrived.
    pub received_at: u64,
    /// Nakama's op code.
    pub op_code: i64,
    /// The bytes.
    pub data: Vec<u8>,
}

/// A message that is waiting for its turn.
#[derive(Debug)]
pub(super) struct Queued {
    pub connection: Connection,
    pub op_code: i64,
    pub envelope: Result<Envelope<Result<ClientMessage, Malformed>>, Malformed>,
    /// The time from which it counts.
    pub at: u64,
    /// How much of its sender's round trip that leaves out.
    pub compensation_ms: u32,
    /// When no rival can come before it any more.
    due_at: u64,
}

impl Referee {
    /// Takes a message in. The lower session id comes first in a tie.
    pub(super) fn enqueue(&mut self, incoming: &Incoming) {
        let Incoming { connection, op_code, .. } = *incoming;
        let rules = self.round.as_ref().map_or(&self.terms.rules, |round| round.game().rules());
        let envelope = ClientMessage::read(&incoming.data, rules.variant);
        let (arrived_at, farthest) =
            (incoming.received_at.min(self.now), self.farthest_ms(Some(connection)));
        let Some(member) = self.members.by_connection(connection) else { return };
        if let (Ok(Envelope { message: Ok(ClientMessage::Pong { nonce }), .. }), OP_CODE) =
            (&envelope, op_code)
        {
            if member.round_trip.answer(*nonce, arrived_at) {
                member.may_have_missed_the_end = false;
                self.lobby_changed |= member.round_trip.update_shown() && member.tag.is_some();
            }
            return;
        }
        let compensation_ms = member.round_trip.compensation_ms();
        let at = arrived_at.saturating_sub(compensation_ms.into()).max(member.last_message_at);
        member.last_message_at = at;
        let wait = farthest.saturating_sub(compensation_ms);
        let due_at = arrived_at + u64::from(if wait > EQUAL_WITHIN_MS { wait } else { 0 });

        let order = |at, connection| (at, self.members.session_id(connection));
        let place =
            self.queue.partition_point(|it| order(it.at, it.connection) <= order(at, connection));
        let queued = Queued { connection, op_code, envelope, at, compensation_ms, due_at };
        self.queue.insert(place, queued);
    }

    /// Handles, in order, the messages that are due by this time and all that come before them.
    pub(super) fn release(&mut self, host: &mut impl MatchHost, by: u64) {
        let count = self.queue.iter().rposition(|it| it.due_at <= by).map_or(0, |last| last + 1);
        let later = self.queue.split_off(count);
        for queued in std::mem::replace(&mut self.queue, later) {
            if self.phase != Phase::Closed {
                self.play_ais(host, queued.at);
                self.handle(host, queued);
            }
        }
        // An AI has no round trip, so its Claim waits for the farthest player's.
        let is_safe_until = self.now.saturating_sub(self.farthest_ms(None).into());
        self.play_ais(
            host,
            self.queue.first().map_or(is_safe_until, |next| next.at.min(is_safe_until)),
        );
    }

    pub(super) fn next_release(&self) -> Option<u64> {
        let of_ai = self.next_ai_claim().map(|(at, _)| at + u64::from(self.farthest_ms(None)));
        self.queue.iter().map(|queued| queued.due_at).chain(of_ai).min()
    }

    /// The largest compensation among those who can still claim, other than one of them.
    pub(super) fn farthest_ms(&self, except: Option<Connection>) -> u32 {
        let Some(round) = self.round.as_ref().filter(|_| self.phase == Phase::Playing) else {
            return 0;
        };
        let rivals = self.members.connected_players().filter(|member| {
            member.connection() != except && member.tag.is_some_and(|tag| !round.has_conceded(tag))
        });
        rivals.map(|member| member.round_trip.compensation_ms()).max().unwrap_or(0)
    }

    pub(super) fn send_pings(&mut self, host: &mut impl MatchHost) {
        for member in self.members.iter_mut().filter(|it| it.round_trip.ping_at <= self.now) {
            let Some(connection) = member.connection() else { continue };
            let nonce = host.host().random() as u32;
            member.round_trip.ping(nonce, self.now);
            self.outbox.send(host, Some(connection), ServerMessage::Ping { nonce });
        }
    }
}
