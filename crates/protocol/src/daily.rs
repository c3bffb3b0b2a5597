//! The Daily Challenge: its days, its rules and the results of a run.

use std::{fmt, time::Duration};

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};
use set3d_rules::{GameRules, PenaltyMode};

/// What each wrong Claim adds to a run's time.
pub const WRONG_CLAIM_COST: Duration = Duration::from_secs(10);

/// The name that a run has in place of a preset's.
pub const PRESET: &str = "daily";

const DAY_MS: u64 = 86_400_000;

/// The Daily Challenge's rules: the printed game's, with no penalty but [`WRONG_CLAIM_COST`].
pub fn rules() -> GameRules {
    GameRules { penalty_mode: PenaltyMode::None, shrink_board: true, ..GameRules::default() }
}

/// A run's ranked time: the time played plus the cost of its wrong Claims.
pub fn time(played: Duration, wrong_claims: u32) -> Duration {
    played + WRONG_CLAIM_COST * wrong_claims
}

/// A UTC day, counted from 1 January 1970. It is shown as `2027-01-02`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    /// The day that a time in milliseconds since 1970 is in.
    pub fn of(time_ms: u64) -> Self {
        Self((time_ms / DAY_MS) as u32)
    }

    /// How long it is from a time to the next midnight.
    pub fn left_ms(time_ms: u64) -> u32 {
        (DAY_MS - time_ms % DAY_MS) as u32
    }

    /// The day before.
    pub fn before(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The day that is so many days later.
    pub fn plus(self, days: i32) -> Self {
        Self(self.0.saturating_add_signed(days))
    }

    /// How many days it is after a Monday.
    pub fn weekday(self) -> u32 {
        self.date().weekday().num_days_from_monday()
    }

    /// The first day of its month.
    pub fn first_of_month(self) -> Self {
        Self(self.0.saturating_sub(self.date().day0()))
    }

    /// Its year.
    pub fn year(self) -> i32 {
        self.date().year()
    }

    /// Its month and its day of the month, both from 1.
    pub fn month_and_day(self) -> (u32, u32) {
        (self.date().month(), self.date().day())
    }

    fn date(self) -> NaiveDate {
        i32::try_from(self.0).ok().and_then(NaiveDate::from_epoch_days).unwrap_or(NaiveDate::MAX)
    }

    /// The id of its leaderboard, where a score is a time in milliseconds.
    pub fn board(self) -> String {
        format!("daily_{}", self.0)
    }

    /// The seed of its unranked run, which has nothing to do with any server's.
    pub fn offline_seed(self) -> u64 {
        u64::from(self.0).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.date().fmt(formatter)
    }
}

/// A player's status in the Daily Challenge: the reply to `daily_status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The day, by the server's clock.
    pub today: Day,
    /// The time until the next day begins.
    pub next_in_ms: u32,
    /// Days in a row with a cleared run, up to today or yesterday.
    pub streak: u32,
    /// The day of a run that can be resumed.
    pub running: Option<Day>,
    /// Today's run, if it is over.
    pub result: Option<RunResult>,
}

impl Report {
    /// The day whose run `daily_start` would resume or begin, unless today's is over.
    pub fn playable(&self) -> Option<Day> {
        self.running.or(self.result.is_none().then_some(self.today))
    }
}

/// A run that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunResult {
    /// Whether it is on the leaderboard, and if not, why.
    pub verdict: Verdict,
    /// Its time, with what wrong Claims added.
    pub time_ms: u32,
    /// Sets found.
    pub sets: u32,
    /// Wrong Claims.
    pub wrong_claims: u32,
}

/// Whether a finished run is ranked, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// It is on the leaderboard.
    Ranked,
    /// It was cleared faster or more evenly than a person can.
    TooFast,
    /// It was conceded.
    GaveUp,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_ends_at_midnight_utc() {
        let midnight = 1_798_848_000_000;
        assert_eq!(
            [midnight - 1, midnight].map(|it| Day::of(it).to_string()),
            ["2027-01-01", "2027-01-02"]
        );
        assert_eq!([midnight - 1, midnight].map(Day::left_ms), [1, 86_400_000]);
    }
}
