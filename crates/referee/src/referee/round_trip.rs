//! Measures one socket's round trip. No time that a client reports is believed.

use set3d_protocol::MAX_COMPENSATION_MS;

/// How many of the latest pings are averaged. To measure a connection, so many are sent in a row.
const SAMPLES: usize = 7;

/// On Nakama a ping and its answer cost as much as a Claim, so a steady connection gets few.
const PING_EVERY_MS: u64 = 30_000;

/// A round trip that is further than this from the mean has the connection measured afresh.
const MOST_DRIFT_MS: u32 = 40;

/// The round trip that players see changes only by more than a fifth, and by more than this.
const LEAST_SHOWN_CHANGE_MS: u32 = 10;

#[derive(Debug, Default)]
pub(super) struct RoundTrip {
    /// The latest measurements, the oldest first.
    samples: Vec<u32>,
    /// How many pings of the present row have been answered.
    in_a_row: usize,
    /// The ping that has yet to be answered, and when it was sent.
    awaited: Option<(u32, u64)>,
    /// When to send the next ping.
    pub ping_at: u64,
    pub shown_ms: Option<u32>,
}

impl RoundTrip {
    /// Notes that a ping has been sent. A client that has ignored the last one loses its compensation.
    pub fn ping(&mut self, nonce: u32, now: u64) {
        if self.awaited.is_some_and(|(_, sent_at)| now >= sent_at + PING_EVERY_MS) {
            self.samples.clear();
            self.in_a_row = 0;
        }
        (self.awaited, self.ping_at) = (Some((nonce, now)), now + PING_EVERY_MS);
    }

    /// Takes an answer, and returns whether it is to the awaited ping.
    pub fn answer(&mut self, nonce: u32, at: u64) -> bool {
        let Some((_, sent_at)) = self.awaited.take_if(|(sent, _)| *sent == nonce) else {
            return false;
        };
        if self.samples.len() == SAMPLES {
            self.samples.remove(0);
        }
        let sample = at.saturating_sub(sent_at) as u32;
        let goes_on = self.in_a_row > 0
            || self.samples.is_empty()
            || sample.abs_diff(self.mean_ms()) > MOST_DRIFT_MS;
        self.samples.push(sample);
        self.in_a_row = if goes_on { (self.in_a_row + 1) % SAMPLES } else { 0 };
        if self.in_a_row > 0 {
            self.ping_at = at;
        }
        true
    }

    /// Brings the figure that players see up to date, and returns whether it has changed.
    pub fn update_shown(&mut self) -> bool {
        let measured = self.mean_ms();
        let is_close =
            |shown: u32| shown.abs_diff(measured) <= LEAST_SHOWN_CHANGE_MS.max(shown / 5);
        let has_changed = self.in_a_row == 0 && !self.shown_ms.is_some_and(is_close);
        if has_changed {
            self.shown_ms = Some(measured);
        }
        has_changed
    }

    pub fn is_measured(&self) -> bool {
        !self.samples.is_empty()
    }

    /// How much earlier than its arrival a message counts.
    pub fn compensation_ms(&self) -> u32 {
        self.mean_ms().min(MAX_COMPENSATION_MS)
    }

    /// The mean without the two extremes, so that one stall does not move it.
    fn mean_ms(&self) -> u32 {
        let (sum, count) = (self.samples.iter().sum::<u32>(), self.samples.len() as u32);
        match (self.samples.iter().min(), self.samples.iter().max()) {
            (Some(least), Some(most)) if count > 2 => (sum - least - most) / (count - 2),
            (least, _) => least.copied().unwrap_or(0),
        }
    }
}
