//! Numbers a client's messages and resends them, so that each is applied once across reconnections.
//! Times are by the transport's clock.

use std::time::Duration;

use set3d_protocol::{ClaimResult, ClientMessage, Envelope, SEAT_HOLD};

/// How long a Claim goes unanswered before it is sent again.
const RESEND_AFTER: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Outbox {
    last_seq: u64,
    /// Whether the server has said, on this socket, which `seq` it saw last.
    is_welcomed: bool,
    /// The messages that the server may not have received, oldest first.
    unconfirmed: Vec<Outgoing>,
}

struct Outgoing {
    message: ClientMessage,
    queued_at: Duration,
    /// The message's sequence number, which is assigned when it is first sent.
    seq: Option<u64>,
    /// When to send it, or send it again.
    due_at: Option<Duration>,
}

impl Outbox {
    pub fn push(&mut self, message: ClientMessage, now: Duration) {
        self.unconfirmed.push(Outgoing { message, queued_at: now, seq: None, due_at: Some(now) });
    }

    /// Stops sending until the server welcomes a new socket.
    pub fn suspend(&mut self) {
        self.is_welcomed = false;
    }

    /// On a new socket, drops what the server has seen and sends the rest again.
    pub fn welcome(&mut self, last_seq: u64) {
        self.last_seq = self.last_seq.max(last_seq);
        if !std::mem::replace(&mut self.is_welcomed, true) {
            self.unconfirmed.retain(|it| it.seq.is_none_or(|seq| seq > last_seq));
            self.unconfirmed.iter_mut().for_each(|it| it.due_at = Some(Duration::ZERO));
        }
    }

    /// Drops the message that this result answers. Returns false if it was answered already.
    pub fn answer(&mut self, result: &ClaimResult) -> bool {
        self.unconfirmed.extract_if(.., |it| it.seq.is_some() && it.seq == result.claim_seq).count()
            > 0
    }

    /// The answer to a ping, which takes no `seq` of its own and is never sent again.
    pub fn pong(&self, nonce: u32) -> Vec<u8> {
        Envelope { message: ClientMessage::Pong { nonce }, seq: self.last_seq }.to_bytes()
    }

    pub fn next_due(&self) -> Option<Duration> {
        self.unconfirmed.iter().filter_map(|it| it.due_at).min().filter(|_| self.is_welcomed)
    }

    /// Returns the encoded messages that are due, and schedules the resending of Claims.
    pub fn take_due(&mut self, now: Duration) -> Vec<Vec<u8>> {
        // After this long the seat has been given up, and the server has forgotten what it has seen.
        self.unconfirmed.retain(|it| now < it.queued_at + SEAT_HOLD);
        let is_due = |it: &&mut Outgoing| self.is_welcomed && it.due_at.is_some_and(|at| at <= now);
        let due = self.unconfirmed.iter_mut().filter(is_due).map(|outgoing| {
            let seq = *outgoing.seq.get_or_insert_with(|| {
                self.last_seq = self.last_seq.saturating_add(1);
                self.last_seq
            });
            let is_claim = matches!(outgoing.message, ClientMessage::Claim { .. });
            outgoing.due_at = is_claim.then_some(now + RESEND_AFTER);
            Envelope { message: &outgoing.message, seq }.to_bytes()
        });
        due.collect()
    }
}
