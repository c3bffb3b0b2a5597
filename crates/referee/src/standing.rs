//! How an account stands with the server: a ban, a wait for leaving, and a seat that is being held.

use serde::{Deserialize, Serialize};
use set3d_protocol::{SEAT_HOLD, recovery::HeldSeat};

use crate::{HostError, Key, ObjectStore, Score, stored::Versioned};

/// The wait after a first strike. Each further one triples it, up to the longest.
const FIRST_WAIT_MS: u32 = 10_000;
const LONGEST_WAIT_MS: u32 = 30 * 60_000;
const MOST_STRIKES: u32 = 6;

/// One strike is forgiven in this time.
const FORGIVEN_EVERY_MS: u64 = 6 * 3_600_000;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Standing {
    pub is_banned: bool,
    /// Whether the player has hidden their profile.
    pub is_hidden: bool,
    /// The name that the operator has given, which is shown in place of the player's own.
    pub name: Option<String>,
    /// The scores that a ban has taken off their leaderboards.
    pub hidden_scores: Vec<Score>,
    /// Ranked matches that were left or dodged, as of the latest.
    strikes: u32,
    struck_at: u64,
    seat: Option<HeldSeat>,
    dropped_at: u64,
}

impl Standing {
    fn key(user_id: &str) -> Key {
        Key::of_user("players", "standing", user_id)
    }

    pub fn entry(host: &mut impl ObjectStore, user_id: &str) -> Result<Versioned<Self>, HostError> {
        Versioned::read(host, Self::key(user_id))
    }

    pub fn of(host: &mut impl ObjectStore, user_id: &str) -> Result<Self, HostError> {
        Ok(Self::entry(host, user_id)?.value.unwrap_or_default())
    }

    /// Changes a user's stored standing.
    pub fn update(
        host: &mut impl ObjectStore,
        user_id: &str,
        change: &dyn Fn(&mut Self),
    ) -> Result<(), HostError> {
        Versioned::update(host, &Self::key(user_id), change)
    }

    /// The score as it may go on a leaderboard, if it may.
    pub fn allow(&self, score: Score) -> Option<Score> {
        (!self.is_banned).then(|| Score { name: self.name.clone().unwrap_or(score.name), ..score })
    }

    /// Counts a Ranked match that was left or dodged.
    pub fn strike(&mut self, now: u64) {
        let forgiven = (now.saturating_sub(self.struck_at) / FORGIVEN_EVERY_MS) as u32;
        self.strikes = (self.strikes.saturating_sub(forgiven) + 1).min(MOST_STRIKES);
        self.struck_at = now;
    }

    /// How long it is until the next Ranked search is allowed. A clock that is set back never adds to it.
    pub fn wait_ms(&self, now: u64) -> u32 {
        let Some(earlier) = self.strikes.checked_sub(1) else { return 0 };
        let wait = (FIRST_WAIT_MS * 3_u32.pow(earlier)).min(LONGEST_WAIT_MS);
        u64::from(wait).saturating_sub(now.abs_diff(self.struck_at)) as u32
    }

    /// Notes the seat that a player has just dropped out of.
    pub fn hold(&mut self, seat: HeldSeat, now: u64) {
        (self.seat, self.dropped_at) = (Some(seat), now);
    }

    /// Forgets the seat, if it is in this match.
    pub fn release(&mut self, match_id: &str) {
        self.seat.take_if(|seat| seat.match_id == match_id);
    }

    /// Whether the player dropped out of this match and has not been back, however long ago.
    pub fn was_in(&self, match_id: &str) -> bool {
        self.seat.as_ref().is_some_and(|seat| seat.match_id == match_id)
    }

    /// The seat that is being held, if its match is still there.
    pub fn seat(&self, now: u64) -> Option<&HeldSeat> {
        self.seat.as_ref().filter(|_| now.abs_diff(self.dropped_at) < SEAT_HOLD.as_secs() * 1000)
    }
}
