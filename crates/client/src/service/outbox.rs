//! Numbers a client's messages, and sees that each counts once whatever the connection does.

use std::time::Duration;

use set3d_protocol::{ClaimResult, ClientMessage, Envelope, SEAT_HOLD};
use tokio::time::Instant;

/// How long a Claim goes unanswered before it is sent again.
const RESEND_AFTER: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Outbox {
    last_seq: u64,
    /// Whether the server has said, on this socket, how far it has got.
    is_welcomed: bool,
    /// What has been asked for and may not have arrived, oldest first.
    letters: Vec<Letter>,
}

struct Letter {
    message: ClientMessage,
    written_at: Instant,
    seq: Option<u64>,
    due_at: Option<Instant>,
}

impl Outbox {
    pub fn push(&mut self, message: ClientMessage) {
        let now = Instant::now();
        self.letters.push(Letter { message, written_at: now, seq: None, due_at: Some(now) });
    }

    /// The socket is gone; nothing is sent until the next welcome.
    pub fn suspend(&mut self) {
        self.is_welcomed = false;
    }

    pub fn welcome(&mut self, last_seq: u64) {
        self.last_seq = self.last_seq.max(last_seq);
        self.letters
            .retain(|letter| letter.seq.is_none_or(|seq| seq > last_seq) || self.is_welcomed);
        if !std::mem::replace(&mut self.is_welcomed, true) {
            self.letters.iter_mut().for_each(|letter| letter.due_at = Some(Instant::now()));
        }
    }

    /// Notes the answer to one of this client's messages. Returns whether it is the first.
    pub fn answer(&mut self, result: &ClaimResult) -> bool {
        self.letters
            .extract_if(.., |letter| letter.seq.is_some() && letter.seq == result.claim_seq)
            .count()
            > 0
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.letters.iter().filter_map(|letter| letter.due_at).min().filter(|_| self.is_welcomed)
    }

    /// What has to be sent now.
    pub fn take_due(&mut self) -> Vec<Vec<u8>> {
        // After this long the seat has been given up, and the server has forgotten what it has seen.
        self.letters.retain(|letter| letter.written_at.elapsed() < SEAT_HOLD);
        let now = Instant::now();
        let due = self
            .letters
            .iter_mut()
            .filter(|it| self.is_welcomed && it.due_at.is_some_and(|at| at <= now));
        due.map(|letter| {
            let seq = *letter.seq.get_or_insert_with(|| {
                self.last_seq = self.last_seq.saturating_add(1);
                self.last_seq
            });
            letter.due_at =
                matches!(letter.message, ClientMessage::Claim { .. }).then_some(now + RESEND_AFTER);
            Envelope { message: &letter.message, seq }.to_bytes()
        })
        .collect()
    }
}
