//! One figure for how quickly the player finds Sets.

use std::time::Duration;

use set3d_session::SoloMode;

use super::{MatchSummary, Stats};

/// The fewest Sets in a match that says anything of a player's pace.
const LEAST_SETS: u32 = 3;

/// The weight of a match, relative to the one after it.
const FADING: f64 = 0.8;

/// How many matches back the trend looks.
const TREND_MATCHES: usize = 5;

/// The player's skill after each recent match: how many Sets they would find in ten minutes.
#[derive(Clone, Debug, PartialEq)]
pub struct Skill {
    /// The seconds for a Set, oldest first. There is at least one.
    paces: Vec<f64>,
}

impl Skill {
    /// `None` until a standard match has been played without help.
    pub fn of(stats: &Stats) -> Option<Self> {
        // A mean of logarithms, so that one match that was left running does not swamp the rest.
        let paces = stats.matches().filter_map(pace_in).scan((0.0, 0.0), |sums, (pace, sets)| {
            *sums = (sums.0 * FADING + sets * pace.ln(), sums.1 * FADING + sets);
            Some(f64::exp(sums.0 / sums.1))
        });
        Some(Self { paces: paces.collect() }).filter(|it| !it.paces.is_empty())
    }

    /// The time that the player needs for a Set.
    pub fn pace(&self) -> Duration {
        Duration::from_secs_f64(self.paces.last().copied().unwrap_or_default())
    }

    /// The figure after each match, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = i32> {
        self.paces.iter().map(|pace| (600.0 / pace).round() as i32)
    }

    /// The figure now.
    pub fn figure(&self) -> i32 {
        self.history().next_back().unwrap_or(0)
    }

    /// How far the figure has moved over the last five matches.
    pub fn trend(&self) -> i32 {
        self.figure() - self.history().rev().take(TREND_MATCHES + 1).last().unwrap_or(0)
    }
}

/// A match's seconds for a Set, and its Sets.
fn pace_in(summary: &MatchSummary) -> Option<(f64, f64)> {
    let counts = summary.variant.is_standard()
        && summary.can_set_records()
        && summary.sets >= LEAST_SETS
        && !summary.is_race
        && summary.solo != Some(SoloMode::Zen);
    // Against a rival only the quick finds are won, so the time of the lost ones counts too.
    let looked_ms =
        if summary.scores.len() > 1 { summary.duration_ms } else { summary.find_time_ms };
    let sets = f64::from(summary.sets);
    counts.then(|| ((looked_ms as f64 / 1000.0 / sets).clamp(0.25, 600.0), sets))
}
