//! The configuration of one match.

use std::{num::NonZeroU32, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{Penalty, Variant};

/// What a wrong Claim costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PenaltyMode {
    /// Nothing.
    None,
    /// Time off the player's own clock or, in an untimed match, a lock-out for as long.
    Time,
    /// One point, down to zero.
    Point,
}

impl PenaltyMode {
    /// All three.
    pub const ALL: [Self; 3] = [Self::None, Self::Time, Self::Point];
}

/// How many cards the first deal has: 12, 15 or 18.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct BoardSize(u32);

/// A number that is not a [`BoardSize`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be 12, 15 or 18, not {0}")]
pub struct BoardSizeError(pub u32);

impl BoardSize {
    /// All three, smallest first.
    pub const ALL: [Self; 3] = [Self(12), Self(15), Self(18)];

    /// The number of cards.
    pub const fn cards(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u32> for BoardSize {
    type Error = BoardSizeError;

    fn try_from(cards: u32) -> Result<Self, BoardSizeError> {
        let size = Self::ALL.into_iter().find(|size| size.0 == cards);
        size.ok_or(BoardSizeError(cards))
    }
}

/// The rules of one match. Every value of this type is playable, and a match never changes its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameRules {
    /// How many cards the first deal has.
    pub initial_board_size: BoardSize,
    /// What a wrong Claim costs.
    pub penalty_mode: PenaltyMode,
    /// Each player's time in a timed match.
    #[serde(rename = "timeLimitSec")]
    pub time_limit_seconds: Option<NonZeroU32>,
    /// The size of a [`PenaltyMode::Time`] penalty.
    pub time_penalty_sec: u32,
    /// The printed game's rule: after an Expansion, the Board closes up instead of refilling.
    pub shrink_board: bool,
    /// The variant that is played.
    #[serde(default, skip_serializing_if = "Variant::is_standard")]
    pub variant: Variant,
}

impl GameRules {
    /// The longest time limit that a data file or a room may set.
    pub const MAX_TIME_LIMIT_SEC: u32 = 86_400;
    /// The largest time penalty that a data file or a room may set.
    pub const MAX_TIME_PENALTY_SEC: u32 = 3600;

    /// Where the cards lie face down, all that a wrong Claim costs: a moment to look at them.
    pub const LOOK_TIME: Duration = Duration::from_secs(1);

    /// The presets that every copy of the game and every server has, `classic` first.
    pub fn standard_presets() -> [(&'static str, Self); 5] {
        let classic = Self::default();
        let with = |penalty_mode, seconds| Self {
            penalty_mode,
            time_limit_seconds: NonZeroU32::new(seconds),
            ..classic
        };
        [
            ("classic", classic),
            ("quick", with(PenaltyMode::None, 300)),
            (
                "relaxed",
                Self { initial_board_size: BoardSize::ALL[1], ..with(PenaltyMode::None, 0) },
            ),
            ("hardcore", with(PenaltyMode::Time, 180)),
            ("tournament", Self { shrink_board: true, ..classic }),
        ]
    }

    /// Returns these rules with another variant. Presets are defined for the standard game.
    pub fn for_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// How many cards the first deal has, before any Expansion.
    pub fn first_deal(&self) -> usize {
        self.variant.fixed_deal().unwrap_or(self.initial_board_size.cards())
    }

    /// What a wrong Claim costs a player who has this score.
    pub fn penalty(&self, score: u32) -> Option<Penalty> {
        match (self.penalty_mode, self.time_limit_seconds) {
            _ if self.variant.is_face_down() => Some(Penalty::LockOut(Self::LOOK_TIME)),
            (PenaltyMode::None, _) => None,
            (PenaltyMode::Point, _) => Some(Penalty::Points(score.min(1))),
            (PenaltyMode::Time, Some(_)) => Some(Penalty::Time(self.time_penalty())),
            (PenaltyMode::Time, None) => Some(Penalty::LockOut(self.time_penalty())),
        }
    }

    /// Whether the players have clocks.
    pub fn is_timed(&self) -> bool {
        self.time_limit_seconds.is_some()
    }

    /// The time limit, if the match is timed.
    pub fn time_limit(&self) -> Option<Duration> {
        let seconds = self.time_limit_seconds?.get();
        Some(Duration::from_secs(seconds.into()))
    }

    /// The size of a [`PenaltyMode::Time`] penalty.
    pub fn time_penalty(&self) -> Duration {
        Duration::from_secs(self.time_penalty_sec.into())
    }
}

impl Default for GameRules {
    /// Twelve cards, untimed, a point for a wrong Claim.
    fn default() -> Self {
        Self {
            initial_board_size: BoardSize::ALL[0],
            penalty_mode: PenaltyMode::Point,
            time_limit_seconds: None,
            time_penalty_sec: 5,
            shrink_board: false,
            variant: Variant::Standard,
        }
    }
}
