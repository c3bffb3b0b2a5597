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

/// The highest rate, relative to all other Sets, at which a kind counts as a blind spot. With
/// enough matches even a slight bias is significant, but not worth advice.
const MOST_READINESS: f64 = 0.8;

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

/// What the [`Sightings`] show.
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
    /// How many Boards it takes to say anything. That is about four solo matches.
    pub const LEAST_BOARDS: u64 = 60;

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

    /// How many Sets of a kind the player took, divided by how many an unbiased player would have.
    pub fn rate(&self, kind: SetKind) -> Option<f64> {
        let counts = self.kinds.get(&kind).filter(|counts| counts.expected > 0)?;
        Some(counts.taken as f64 * WHOLE as f64 / counts.expected as f64)
    }

    /// By how many standard deviations a kind falls short.
    fn shortfall(&self, kind: SetKind) -> f64 {
        let Counts { taken, expected, variance } =
            self.kinds.get(&kind).copied().unwrap_or_default();
        let [expected, variance] = [expected, variance.max(1)].map(|it| it as f64 / WHOLE as f64);
        (expected - taken as f64) / variance.sqrt()
    }

    /// A kind's rate over that of all other Sets. Two Sets in three differ in any one attribute, so
    /// even a strong habit hardly moves such a kind's own rate.
    fn readiness(&self, kind: SetKind) -> Option<f64> {
        let (Counts { taken, expected, .. }, boards) =
            (*self.kinds.get(&kind)?, self.boards as f64);
        let rate_of_others = (boards - taken as f64) / (boards - expected as f64 / WHOLE as f64);
        Some(self.rate(kind)? / rate_of_others)
    }

    /// The kind with the largest shortfall. Kinds overlap, so a blind spot lowers others too, but less.
    fn surest(&self, kinds: impl Iterator<Item = SetKind>) -> Option<SetKind> {
        kinds.max_by(|&a, &b| self.shortfall(a).total_cmp(&self.shortfall(b)))
    }

    /// What to tell the player.
    pub fn finding(&self) -> Finding {
        if self.boards < Self::LEAST_BOARDS {
            return Finding::TooFewBoards { boards: self.boards };
        }
        let passed_over = SetKind::ALL.into_iter().filter(|&kind| {
            self.shortfall(kind) >= LEAST_DEVIATIONS
                && self.readiness(kind).is_some_and(|it| it <= MOST_READINESS)
        });
        self.surest(passed_over).map_or(Finding::EvenEye, Finding::BlindSpot)
    }

    /// The kind to drill: the blind spot, or else the nearest thing to one.
    pub fn weakest(&self) -> Option<SetKind> {
        match self.finding() {
            Finding::TooFewBoards { .. } => None,
            Finding::EvenEye => self.surest(SetKind::ALL.into_iter()),
            Finding::BlindSpot(kind) => Some(kind),
        }
    }
}
