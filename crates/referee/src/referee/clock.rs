//! A deal's clock, which a room's players can stop.

use std::time::Duration;

use set3d_protocol::MemberId;

/// How long the players have to get ready when a pause is ended.
const RESUME_MS: u64 = 3000;

/// Converts to milliseconds in 32 bits, which the JavaScript host multiplies far faster than 128.
pub fn millis(time: Duration) -> u32 {
    (time.as_secs() as u32).saturating_mul(1000).saturating_add(time.subsec_millis())
}

/// Converts between the server's time and match time.
#[derive(Debug)]
pub(super) struct MatchClock {
    /// The server's time at match time zero. Each pause moves it on.
    pub origin: u64,
    pub pause: Option<Pause>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pause {
    pub by: MemberId,
    since: u64,
    /// When it ends, once a player has ended it.
    pub until: Option<u64>,
}

impl MatchClock {
    /// The match time, which is below zero while the first cards are dealt.
    pub fn signed_ms(&self, at: u64) -> i32 {
        self.pause.map_or(at, |pause| at.min(pause.since)).wrapping_sub(self.origin) as i32
    }

    pub fn match_time(&self, at: u64) -> Duration {
        Duration::from_millis(
            self.pause.map_or(at, |pause| at.min(pause.since)).saturating_sub(self.origin),
        )
    }

    /// `None` while the clock is stopped.
    pub fn server_time(&self, time: Duration) -> Option<u64> {
        self.pause.is_none().then(|| self.origin + u64::from(millis(time)))
    }

    /// Stops the clock, or keeps it stopped. Returns false while the first cards are dealt.
    pub fn stop(&mut self, by: MemberId, now: u64) -> bool {
        if now >= self.origin {
            self.pause =
                Some(Pause { by, since: self.pause.map_or(now, |it| it.since), until: None });
        }
        self.pause.is_some()
    }

    /// Has the clock go on in a moment. Returns false if it is not stopped.
    pub fn resume(&mut self, now: u64) -> bool {
        self.pause.as_mut().map(|pause| pause.until.get_or_insert(now + RESUME_MS)).is_some()
    }

    /// Ends a pause whose time is up, and returns whether it did.
    pub fn end_pause(&mut self, now: u64) -> bool {
        let over = self.pause.take_if(|pause| pause.until.is_some_and(|until| until <= now));
        over.inspect(|pause| self.origin += now - pause.since).is_some()
    }
}
