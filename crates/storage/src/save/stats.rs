//! The save's `stats`: exact lifetime totals, and the recent matches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Number, json};
use set3d_rules::Variant;
use set3d_session::{BlindSpots, Drill, DrillScore, PackedSightings, SetKind, Sightings};

use super::{Calendar, HistoryEntry, MatchSummary, Outcome, PackedRecord, TopRuns, recent};

/// The player's statistics. The first four fields are computed from `installations`. Variants have
/// records of their own, and count otherwise only in `games_played` and the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Stats {
    /// Finished matches, solo ones included.
    pub games_played: u64,
    /// Sets found in them.
    pub sets_found: u64,
    /// The share of matches with a rival that were won, from 0 to 1.
    pub win_rate: f64,
    /// The mean time to find a Set.
    pub avg_find_time_ms: Number,
    /// The longest streak in an unaided match.
    pub best_streak: u32,
    /// The latest [`Stats::HISTORY_LENGTH`] matches, oldest first.
    pub match_history: Vec<HistoryEntry<MatchSummary>>,
    /// The fastest unaided solo clear, by preset.
    pub best_clear_ms: BTreeMap<String, u64>,
    /// The fastest unaided solo clear of each variant, by preset.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variant_clear_ms: BTreeMap<Variant, BTreeMap<String, u64>>,
    /// The latest [`Stats::DRILLS_KEPT`] drills, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drills: Vec<HistoryEntry<DrillResult>>,
    /// The best solo runs.
    #[serde(skip_serializing_if = "TopRuns::is_empty")]
    pub top_runs: TopRuns,
    /// The results of the Dailies.
    #[serde(skip_serializing_if = "Calendar::is_empty")]
    pub calendar: Calendar,
    /// The sightings of the latest [`Stats::SIGHTINGS_KEPT`] matches that had any, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sightings: Vec<HistoryEntry<MatchSightings>>,
    /// The records of the latest [`Stats::RECORDS_KEPT`] matches, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<HistoryEntry<PackedRecord>>,
    /// The totals that each installation has added. They only grow, so two saves merge exactly.
    pub installations: BTreeMap<String, Totals>,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            games_played: 0,
            sets_found: 0,
            win_rate: 0.0,
            avg_find_time_ms: 0.into(),
            best_streak: 0,
            match_history: Vec::new(),
            best_clear_ms: BTreeMap::new(),
            variant_clear_ms: BTreeMap::new(),
            drills: Vec::new(),
            top_runs: TopRuns::default(),
            calendar: Calendar::default(),
            sightings: Vec::new(),
            records: Vec::new(),
            installations: BTreeMap::new(),
        }
    }
}

/// A finished drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DrillResult {
    /// When it ended, in milliseconds since 1970.
    pub ended_at: u64,
    /// How it went.
    #[serde(flatten)]
    pub score: DrillScore,
}

/// Which kinds of Set were taken in one match, and which passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchSightings {
    id: String,
    ended_at: u64,
    counts: PackedSightings,
}

/// Counters that only grow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Totals {
    /// Finished matches.
    pub games: u64,
    /// Finished matches that had a rival.
    pub contested: u64,
    /// Matches that were won.
    pub wins: u64,
    /// Sets found.
    pub sets: u64,
    /// The sum of their find times.
    pub find_time_ms: u64,
    /// Coins earned, apart from the Campaign's prizes.
    pub coins: u64,
    /// Results by the rivals' tier.
    pub tiers: BTreeMap<String, TierRecord>,
    /// Which kinds of Set were taken, and which passed over.
    #[serde(skip_serializing_if = "Sightings::is_empty")]
    pub sightings: Sightings,
    /// Each variant's own totals. Here, a variant adds only to `games` and `coins`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variants: BTreeMap<Variant, Self>,
}

/// Results against one tier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "each is a count of matches")]
pub struct TierRecord {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
}

impl Totals {
    /// What one match adds.
    pub(super) fn of(summary: &MatchSummary, sightings: Sightings) -> Self {
        // A match of guesses counts if it was lost, but not if it was won or drawn.
        let counts = summary.outcome == Outcome::Lost || !summary.is_guesswork();
        let is = |outcome| u64::from(counts && summary.outcome == outcome);
        let record = TierRecord {
            won: is(Outcome::Won),
            drawn: is(Outcome::Drawn),
            lost: is(Outcome::Lost),
        };
        let totals = Self {
            games: 1,
            contested: record.won + record.drawn + record.lost,
            wins: record.won,
            sets: summary.sets.into(),
            find_time_ms: summary.find_time_ms,
            tiers: summary.tier.iter().map(|tier| (tier.clone(), record)).collect(),
            sightings,
            ..Self::default()
        };
        let coins = summary.coins().into();
        match summary.variant {
            Variant::Standard => Self { coins, ..totals },
            other => {
                Self { games: 1, coins, variants: [(other, totals)].into(), ..Self::default() }
            }
        }
    }

    /// Replaces each counter by `combine` of it and the other's.
    pub(super) fn combine(&mut self, other: &Self, combine: fn(u64, u64) -> u64) {
        let each = |mine: &mut u64, theirs| *mine = combine(*mine, theirs);
        each(&mut self.games, other.games);
        each(&mut self.contested, other.contested);
        each(&mut self.wins, other.wins);
        each(&mut self.sets, other.sets);
        each(&mut self.find_time_ms, other.find_time_ms);
        each(&mut self.coins, other.coins);
        for (tier, theirs) in &other.tiers {
            let mine = self.tiers.entry(tier.clone()).or_default();
            each(&mut mine.won, theirs.won);
            each(&mut mine.drawn, theirs.drawn);
            each(&mut mine.lost, theirs.lost);
        }
        self.sightings.combine(&other.sightings, combine);
        for (&variant, theirs) in &other.variants {
            self.variants.entry(variant).or_default().combine(theirs, combine);
        }
    }
}

impl Stats {
    /// How many matches `match_history` keeps. The match log keeps them all.
    pub const HISTORY_LENGTH: usize = 200;

    /// How many drills `drills` keeps.
    pub const DRILLS_KEPT: usize = 100;

    /// How many matches `sightings` keeps. By then a match has an eighth of the latest one's weight.
    pub const SIGHTINGS_KEPT: usize = 60;

    /// Which kinds of Set the player has been passing over lately.
    pub fn blind_spots(&self) -> BlindSpots {
        let recent = self.sightings.iter().filter_map(|it| Some((&it.get()?.counts).into()));
        BlindSpots::new(&self.lifetime().sightings, &Vec::from_iter(recent))
    }

    /// The best clear times of a variant, by preset.
    pub fn clear_times(&self, variant: Variant) -> Option<&BTreeMap<String, u64>> {
        if variant.is_standard() {
            Some(&self.best_clear_ms)
        } else {
            self.variant_clear_ms.get(&variant)
        }
    }

    /// The recent results of one drill on one kind of Set, oldest first.
    pub fn trend(
        &self,
        drill: Drill,
        kind: SetKind,
    ) -> impl DoubleEndedIterator<Item = DrillScore> {
        let scores = self.drills.iter().filter_map(|it| Some(it.get()?.score));
        scores.filter(move |it| (it.drill, it.kind) == (drill, kind))
    }

    /// Adds a drill, once however often it comes.
    pub(super) fn add_drill(&mut self, result: &DrillResult) {
        if self.drills.iter().all(|it| it.get() != Some(result)) {
            recent::push(&mut self.drills, json!(result), Self::DRILLS_KEPT);
        }
    }

    /// The totals of every installation together.
    pub fn lifetime(&self) -> Totals {
        let mut sum = Totals::default();
        self.installations.values().for_each(|totals| sum.combine(totals, u64::saturating_add));
        sum
    }

    /// The recent matches that this release can read, oldest first.
    pub fn matches(&self) -> impl DoubleEndedIterator<Item = &MatchSummary> {
        self.match_history.iter().filter_map(HistoryEntry::get)
    }

    /// Whether a recent match has this id.
    pub fn has_match(&self, id: &str) -> bool {
        self.match_history.iter().any(|entry| entry.id() == Some(id))
    }

    pub(super) fn add(&mut self, installation: &str, summary: &MatchSummary, sightings: Sightings) {
        if !sightings.is_empty() {
            let (id, ended_at) = (summary.id.clone(), summary.ended_at);
            let entry = MatchSightings { id, ended_at, counts: (&sightings).into() };
            recent::push(&mut self.sightings, json!(entry), Self::SIGHTINGS_KEPT);
        }
        self.installations
            .entry(installation.into())
            .or_default()
            .combine(&Totals::of(summary, sightings), u64::saturating_add);
        if summary.can_set_records() && !summary.is_race && summary.variant.is_standard() {
            self.best_streak = self.best_streak.max(summary.best_streak);
        }
        if let Some(preset) = summary.clear_time_category() {
            self.offer_clear_time(summary.variant, preset, summary.duration_ms);
        }
        let mut entry = json!(summary);
        entry["countedBy"] = installation.into();
        recent::push(&mut self.match_history, entry, Self::HISTORY_LENGTH);
        self.settle();
    }

    pub(super) fn offer_clear_time(&mut self, variant: Variant, preset: &str, time_ms: u64) {
        let times = match variant {
            Variant::Standard => &mut self.best_clear_ms,
            other => self.variant_clear_ms.entry(other).or_default(),
        };
        let best = times.entry(preset.into()).or_insert(time_ms);
        *best = time_ms.min(*best);
    }

    /// Recomputes the headline figures from the installations' totals.
    pub(super) fn settle(&mut self) {
        let all = self.lifetime();
        (self.games_played, self.sets_found) = (all.games, all.sets);
        self.win_rate = all.wins as f64 / all.contested.max(1) as f64;
        self.avg_find_time_ms = (all.find_time_ms / all.sets.max(1)).into();
    }
}
