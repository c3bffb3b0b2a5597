//! A Private Room's code and rules.

use std::{fmt, num::NonZeroU32, str::FromStr};

use serde::{Deserialize, Serialize};
use set3d_rules::{BoardSize, GameRules, PenaltyMode};

/// No vowels, so that no code is a word, and nothing that looks like something else.
const ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";

/// What friends type to find a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomCode(String);

/// Text that is not a [`RoomCode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room's code is five letters and digits")]
pub struct RoomCodeError;

impl RoomCode {
    /// How many characters a code has.
    pub const LENGTH: usize = 5;

    /// The characters that codes are made of.
    pub fn alphabet() -> impl Iterator<Item = char> {
        ALPHABET.iter().copied().map(char::from)
    }

    /// The code that a random number stands for.
    pub fn from_random(mut random: u32) -> Self {
        let letters = (0..Self::LENGTH).map(|_| {
            let letter = ALPHABET[random as usize % ALPHABET.len()];
            random /= ALPHABET.len() as u32;
            char::from(letter)
        });
        Self(letters.collect())
    }
}

impl FromStr for RoomCode {
    type Err = RoomCodeError;

    /// Reads a code as people type it: in either case, and with any spaces or dashes.
    fn from_str(text: &str) -> Result<Self, RoomCodeError> {
        let typed = text.chars().filter(|&it| !it.is_whitespace() && it != '-');
        let code: String = typed.take(Self::LENGTH + 1).map(|it| it.to_ascii_uppercase()).collect();
        let fits = code.len() == Self::LENGTH && code.bytes().all(|it| it.is_ascii_alphanumeric());
        if fits { Ok(Self(code)) } else { Err(RoomCodeError) }
    }
}

impl TryFrom<String> for RoomCode {
    type Error = RoomCodeError;

    fn try_from(text: String) -> Result<Self, RoomCodeError> {
        text.parse()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The rules that a host asks for: the payload of `room_create` and the data of `match_rules`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomTerms {
    /// One of the standard presets.
    pub preset: String,
    /// What to change in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrides: Option<Overrides>,
}

/// Fields of a preset, named as in `game_rules_presets.json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[allow(missing_docs, reason = "the data files' manual has them")]
pub struct Overrides {
    pub initial_board_size: Option<BoardSize>,
    pub penalty_mode: Option<PenaltyMode>,
    pub timed: Option<bool>,
    pub time_limit_sec: Option<u32>,
    pub time_penalty_sec: Option<u32>,
    pub shrink_board: Option<bool>,
}

/// Why [`RoomTerms`] cannot be played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RoomTermsError {
    #[error("preset must be classic, quick, relaxed, hardcore or tournament")]
    Preset,
    #[error("a timed match needs a timeLimitSec from 1 to {}", GameRules::MAX_TIME_LIMIT_SEC)]
    TimeLimit,
    #[error("timePenaltySec must be from 0 to {}", GameRules::MAX_TIME_PENALTY_SEC)]
    TimePenalty,
}

impl RoomTerms {
    /// The terms that give exactly these rules on any server, whatever this device's data files
    /// have made of the preset.
    pub fn exactly(preset: &str, rules: GameRules) -> Self {
        let presets = GameRules::standard_presets();
        let (name, _) = presets.iter().find(|(name, _)| *name == preset).unwrap_or(&presets[0]);
        let overrides = Overrides {
            initial_board_size: Some(rules.initial_board_size),
            penalty_mode: Some(rules.penalty_mode),
            timed: Some(rules.time_limit_sec.is_some()),
            time_limit_sec: rules.time_limit_sec.map(NonZeroU32::get),
            time_penalty_sec: Some(rules.time_penalty_sec),
            shrink_board: Some(rules.shrink_board),
        };
        Self { preset: (*name).into(), overrides: Some(overrides) }
    }

    /// The preset's own spelling of its name, and its rules with the overrides laid over them.
    pub fn resolve(&self) -> Result<(&'static str, GameRules), RoomTermsError> {
        let mut presets = GameRules::standard_presets().into_iter();
        let found = presets.find(|(name, _)| name.eq_ignore_ascii_case(&self.preset));
        let (name, preset) = found.ok_or(RoomTermsError::Preset)?;
        let wanted = self.overrides.clone().unwrap_or_default();

        let limit = wanted.time_limit_sec.map_or(preset.time_limit_sec, NonZeroU32::new);
        let time_limit_sec = match wanted.timed.unwrap_or(limit.is_some()) {
            false => None,
            true if limit.is_some_and(|it| it.get() <= GameRules::MAX_TIME_LIMIT_SEC) => limit,
            true => return Err(RoomTermsError::TimeLimit),
        };
        let time_penalty_sec = wanted.time_penalty_sec.unwrap_or(preset.time_penalty_sec);
        if time_penalty_sec > GameRules::MAX_TIME_PENALTY_SEC {
            return Err(RoomTermsError::TimePenalty);
        }
        let rules = GameRules {
            initial_board_size: wanted.initial_board_size.unwrap_or(preset.initial_board_size),
            penalty_mode: wanted.penalty_mode.unwrap_or(preset.penalty_mode),
            time_limit_sec,
            time_penalty_sec,
            shrink_board: wanted.shrink_board.unwrap_or(preset.shrink_board),
        };
        Ok((name, rules))
    }
}
