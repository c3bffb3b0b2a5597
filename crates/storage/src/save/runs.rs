//! The player's best solo runs, and their average of five.

use std::{cmp::Reverse, collections::BTreeMap, fmt, time::Duration};

use serde::{Deserialize, Serialize};
use set3d_protocol::Name;
use set3d_rules::Variant;
use set3d_session::{Ghost, SoloMode};

use super::{MatchSummary, Outcome, Stats};

/// Runs that can be compared with each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunCategory {
    /// Clears of a variant by exactly the rules of this preset. The quickest is the best.
    Clear(Variant, String),
    /// Sprints. The one with the most Sets is the best, and then the one that had them soonest.
    Sprint,
}

impl RunCategory {
    /// The category of a match, if it was a whole solo run without help or guessing.
    pub fn of(summary: &MatchSummary) -> Option<Self> {
        let limit_ms = SoloMode::Sprint.time_limit_sec().map_or(0, |it| u64::from(it.get()) * 1000);
        let is_whole = summary.outcome == Outcome::Cleared || summary.duration_ms >= limit_ms;
        match summary.solo {
            Some(SoloMode::Sprint) => {
                (is_whole && summary.sets > 0 && summary.can_set_records()).then_some(Self::Sprint)
            }
            _ => Some(Self::Clear(summary.variant, summary.clear_time_category()?.into())),
        }
    }
}

/// Its name in the save.
impl fmt::Display for RunCategory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Clear(variant, preset) => write!(formatter, "{variant}/{preset}"),
            Self::Sprint => formatter.write_str("sprint"),
        }
    }
}

/// One run of a top ten.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct TopRun {
    /// The match's id.
    pub id: String,
    /// When it ended, in milliseconds since 1970.
    pub ended_at: u64,
    /// The match time of its last Set.
    pub ms: u64,
    /// Sets found. Zero for a best time of which nothing else is known.
    pub sets: u32,
    /// The match time of each Set, in tenths of a second. Only the best run keeps them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<u32>,
}

impl TopRun {
    /// A match's run, given the match time of each Set if that is known.
    pub fn new(summary: &MatchSummary, taken_at: &[Duration]) -> Self {
        Self {
            id: summary.id.clone(),
            ended_at: summary.ended_at,
            ms: taken_at.last().map_or(summary.duration_ms, |at| at.as_millis() as u64),
            sets: summary.sets,
            splits: taken_at.iter().map(|at| (at.as_millis() / 100) as u32).collect(),
        }
    }

    /// The mean time for a Set, which a short deal does not flatter.
    pub fn pace(&self) -> Option<Duration> {
        Duration::from_millis(self.ms).checked_div(self.sets)
    }

    /// The run as one to keep pace with. Without splits its Sets are spaced evenly, if their number is known.
    pub fn ghost(&self) -> Option<Ghost> {
        let sets = u64::from(self.sets.min(set3d_rules::Match::MAX_SETS as u32));
        let even = || (1..=sets).map(|set| (self.ms / 100 * set / sets) as u32).collect();
        let set_tenths: Vec<_> = if self.splits.is_empty() { even() } else { self.splits.clone() };
        (!set_tenths.is_empty()).then(|| Ghost { name: Name::default(), set_tenths })
    }
}

/// The best [`TopRuns::KEPT`] runs of each category, the best first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TopRuns(BTreeMap<String, Vec<TopRun>>);

impl TopRuns {
    /// How many runs a category keeps.
    pub const KEPT: usize = 10;

    /// Whether there is no run.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes a match, if it is a run.
    pub(super) fn note(&mut self, summary: &MatchSummary, taken_at: &[Duration]) {
        if let Some(category) = RunCategory::of(summary) {
            self.add(&category.to_string(), &[TopRun::new(summary, taken_at)]);
        }
    }

    /// Notes a best time of which nothing else is known, as in a save from before version 5.
    pub(super) fn note_time(&mut self, category: &RunCategory, ms: u64) {
        self.add(
            &category.to_string(),
            &[TopRun { id: format!("best{ms}"), ms, ..TopRun::default() }],
        );
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(category, runs)| self.add(category, runs));
    }

    fn add(&mut self, category: &str, more: &[TopRun]) {
        let is_sprint = category == RunCategory::Sprint.to_string();
        let runs = self.0.entry(category.into()).or_default();
        runs.extend_from_slice(more);
        runs.sort_by_cached_key(|it| {
            let sets = if is_sprint { it.sets } else { 0 };
            (
                Reverse(sets),
                it.ms,
                it.sets == 0,
                it.ended_at,
                it.id.clone(),
                Reverse(it.splits.clone()),
            )
        });
        runs.dedup_by(|later, kept| {
            later.id == kept.id || (later.sets == 0 && later.ms == kept.ms)
        });
        runs.truncate(Self::KEPT);
        runs.iter_mut().skip(1).for_each(|run| run.splits.clear());
    }
}

/// The mean of the last five runs, without the best and the worst.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AverageOfFive {
    /// Their time.
    pub time: Duration,
    /// Their Sets.
    pub sets: f64,
}

impl Stats {
    /// The best runs of a category, the best first.
    pub fn top_ten(&self, category: &RunCategory) -> Vec<TopRun> {
        self.top_runs.0.get(&category.to_string()).cloned().unwrap_or_default()
    }

    /// The average of five, once the history has five runs of a category.
    pub fn average_of_five(&self, category: &RunCategory) -> Option<AverageOfFive> {
        let runs = self.matches().rev().filter(|it| RunCategory::of(it).as_ref() == Some(category));
        let mut five: Vec<_> = runs.take(5).collect();
        five.sort_by_key(|it| {
            if *category == RunCategory::Sprint { it.sets.into() } else { it.duration_ms }
        });
        let [_, ref middle @ .., _] = <[_; 5]>::try_from(five).ok()?;
        Some(AverageOfFive {
            time: Duration::from_millis(middle.iter().map(|it| it.duration_ms / 3).sum()),
            sets: middle.iter().map(|it| f64::from(it.sets) / 3.0).sum(),
        })
    }
}
