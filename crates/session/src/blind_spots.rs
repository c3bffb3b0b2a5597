//! Which kinds of Set a player passes over.
//!
//! When the player takes one of several Sets, each kind is expected to be taken in proportion to its share
//! of the Board: two Sets of five give 0.4. Sums over many Boards give the count that an unbiased player
//! would have taken, and its variance.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use set3d_rules::PlayerId;

use crate::{MatchRecord, Mode, Review, ReviewedBoard, SetKind};

/// Shares are counted in millionths, so that they add and merge exactly.
const WHOLE: u64 = 1_000_000;

/// How many standard deviations below expectation a blind spot has to be. Eight kinds are tested
/// after every match, so a threshold of two would give most players a false positive.
const LEAST_DEVIATIONS: f64 = 3.5;

/// The same for the recent matches, where the whole of a player's history has shown the blind spot.
const LEAST_DEVIATIONS_LATELY: f64 = 1.5;

/// The highest rate, relative to all other Sets, at which a kind counts as a blind spot. With
/// enough matches even a slight bias is significant, but not worth advice.
const MOST_READINESS: f64 = 0.8;

/// How many matches it takes for one's weight to halve.
const HALF_LIFE: f64 = 20.0;

/// The most Boards that all the matches before the recent ones count as, before they start to fade.
const MOST_OLDER_BOARDS: f64 = 450.0;

/// Counters that only grow, over the Boards on which the player took one of several Sets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sightings {
    boards: u64,
    kinds: BTreeMap<SetKind, Counts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Counts {
    taken: u64,
    expected: u64,
    variance: u64,
}

/// One match's [`Sightings`] in little room: the Boards, and then three counts for each kind, in thousandths.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedSightings(u32, [[u32; 3]; SetKind::ALL.len()]);

impl From<&Sightings> for PackedSightings {
    fn from(sightings: &Sightings) -> Self {
        let counts = SetKind::ALL.map(|kind| {
            let it = sightings.kinds.get(&kind).copied().unwrap_or_default();
            [it.taken, it.expected / 1000, it.variance / 1000].map(|count| count as u32)
        });
        Self(sightings.boards as u32, counts)
    }
}

impl From<&PackedSightings> for Sightings {
    fn from(PackedSightings(boards, counts): &PackedSightings) -> Self {
        let counts = counts.map(|it| it.map(u64::from)).map(|[taken, expected, variance]| Counts {
            taken,
            expected: expected * 1000,
            variance: variance * 1000,
        });
        Self { boards: (*boards).into(), kinds: SetKind::ALL.into_iter().zip(counts).collect() }
    }
}

/// [`Sightings`] in which recent matches count for more, so that a blind spot goes once it is cured.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlindSpots {
    /// How many Boards have been counted, whatever their weight.
    boards: u64,
    lately: WeightedSightings,
    /// With every match at full weight, which can show a habit that is too faint for the recent ones alone.
    ever: WeightedSightings,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct WeightedSightings {
    boards: f64,
    kinds: [WeightedCounts; SetKind::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WeightedCounts {
    taken: f64,
    expected: f64,
    variance: f64,
}

/// What the [`BlindSpots`] show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum Finding {
    /// There are too few `boards` for a finding.
    TooFewBoards { boards: u64 },
    /// No kind is passed over more than chance would explain.
    EvenEye,
    /// This kind is passed over more than chance would explain.
    BlindSpot(SetKind),
}

impl Sightings {
    /// Counts the first seat's choices in one match. Variants, repeatable deals and Pass & Play are
    /// left out.
    pub fn of(record: &MatchRecord) -> Self {
        let counts = record.setup.rules.variant.is_standard()
            && !matches!(record.setup.mode, Mode::Race | Mode::Daily | Mode::PassAndPlay(_));
        let mut sightings = Self::default();
        if let Some(review) = counts.then(|| Review::of(record).ok()).flatten() {
            review.boards().iter().for_each(|board| sightings.note(board));
        }
        sightings
    }

    fn note(&mut self, board: &ReviewedBoard) {
        let is_a_choice = board.sets.len() > 1 && !board.was_hinted;
        let Some(taken) = board.taken.filter(|it| it.player == PlayerId(0) && is_a_choice) else {
            return;
        };
        self.boards += 1;
        for kind in SetKind::ALL {
            let of_kind = board.sets.iter().filter(|set| kind.includes(set)).count();
            let share = WHOLE * of_kind as u64 / board.sets.len() as u64;
            let counts = self.kinds.entry(kind).or_default();
            counts.taken += u64::from(kind.includes(&taken.cards));
            counts.expected += share;
            counts.variance += share * (WHOLE - share) / WHOLE;
        }
    }

    /// Whether no Board has been counted.
    pub fn is_empty(&self) -> bool {
        self.boards == 0
    }

    /// Replaces each counter by `combine` of it and the other's.
    pub fn combine(&mut self, other: &Self, combine: fn(u64, u64) -> u64) {
        self.boards = combine(self.boards, other.boards);
        for (&kind, theirs) in &other.kinds {
            let mine = self.kinds.entry(kind).or_default();
            mine.taken = combine(mine.taken, theirs.taken);
            mine.expected = combine(mine.expected, theirs.expected);
            mine.variance = combine(mine.variance, theirs.variance);
        }
    }
}

impl WeightedSightings {
    fn add(&mut self, sightings: &Sightings, weight: f64) {
        self.boards += weight * sightings.boards as f64;
        for (&kind, counts) in &sightings.kinds {
            let sum = &mut self.kinds[kind as usize];
            sum.taken += weight * counts.taken as f64;
            sum.expected += weight * counts.expected as f64 / WHOLE as f64;
            sum.variance += weight * weight * counts.variance as f64 / WHOLE as f64;
        }
    }

    fn rate(&self, kind: SetKind) -> Option<f64> {
        let counts = self.kinds[kind as usize];
        (counts.expected > 0.0).then(|| counts.taken / counts.expected)
    }

    /// By how many standard deviations a kind falls short.
    fn shortfall(&self, kind: SetKind) -> f64 {
        let WeightedCounts { taken, expected, variance } = self.kinds[kind as usize];
        (expected - taken) / variance.max(f64::EPSILON).sqrt()
    }

    /// A kind's rate over that of all other Sets. Two Sets in three differ in any one attribute, so
    /// even a strong habit hardly moves such a kind's own rate.
    fn readiness(&self, kind: SetKind) -> Option<f64> {
        let WeightedCounts { taken, expected, .. } = self.kinds[kind as usize];
        Some(self.rate(kind)? * (self.boards - expected) / (self.boards - taken))
    }

    /// The kind with the largest shortfall. Kinds overlap, so a blind spot lowers others too, but less.
    fn surest(&self, kinds: impl Iterator<Item = SetKind>) -> Option<SetKind> {
        kinds.max_by(|&a, &b| self.shortfall(a).total_cmp(&self.shortfall(b)))
    }
}

impl BlindSpots {
    /// How many Boards it takes to say anything. That is about four solo matches.
    pub const LEAST_BOARDS: u64 = 60;

    /// Weighs a lifetime's sightings, given those of its last matches, oldest first.
    pub fn new(lifetime: &Sightings, recent: &[Sightings]) -> Self {
        let mut older = lifetime.clone();
        recent.iter().for_each(|it| older.combine(it, u64::saturating_sub));
        let weight = |age: usize| 0.5_f64.powf(age as f64 / HALF_LIFE);
        let mut spots = Self { boards: lifetime.boards, ..Self::default() };
        spots.ever.add(lifetime, 1.0);
        spots
            .lately
            .add(&older, weight(recent.len()) * (MOST_OLDER_BOARDS / older.boards as f64).min(1.0));
        recent.iter().rev().enumerate().for_each(|(age, it)| spots.lately.add(it, weight(age)));
        spots
    }

    /// How many Sets of a kind the player has taken lately, divided by how many an unbiased player would have.
    pub fn rate(&self, kind: SetKind) -> Option<f64> {
        self.lately.rate(kind)
    }

    /// What to tell the player.
    pub fn finding(&self) -> Finding {
        let Self { boards, lately, ever } = self;
        if *boards < Self::LEAST_BOARDS {
            return Finding::TooFewBoards { boards: *boards };
        }
        // The surest kind that these sightings show, among those that are still passed over.
        let shown_by = |sightings: &WeightedSightings| {
            sightings.surest(SetKind::ALL.into_iter().filter(|&kind| {
                sightings.shortfall(kind) >= LEAST_DEVIATIONS
                    && lately.shortfall(kind) >= LEAST_DEVIATIONS_LATELY
                    && [sightings, lately]
                        .iter()
                        .all(|it| it.readiness(kind).is_some_and(|it| it <= MOST_READINESS))
            }))
        };
        shown_by(ever).or_else(|| shown_by(lately)).map_or(Finding::EvenEye, Finding::BlindSpot)
    }

    /// The kind to drill: the blind spot, or else the nearest thing to one.
    pub fn weakest(&self) -> Option<SetKind> {
        match self.finding() {
            Finding::TooFewBoards { .. } => None,
            Finding::EvenEye => self.lately.surest(SetKind::ALL.into_iter()),
            Finding::BlindSpot(kind) => Some(kind),
        }
    }
}
