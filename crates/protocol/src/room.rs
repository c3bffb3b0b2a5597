//! A Private Room's rules.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use set3d_rules::{BoardSize, GameRules, PenaltyMode, Variant};

/// The rules that a host asks for: the payload of `room_create` and the data of `match_rules`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomTerms {
    /// One of the standard presets.
    pub preset: String,
    /// What to change in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrides: Option<Overrides>,
}

/// Fields of a preset, named as in `game_rules_presets.json`, and the variant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[allow(missing_docs, reason = "the data files' manual has them")]
pub struct Overrides {
    pub initial_board_size: Option<BoardSize>,
    pub penalty_mode: Option<PenaltyMode>,
    pub timed: Option<bool>,
    #[serde(rename = "timeLimitSec")]
    pub time_limit_seconds: Option<u32>,
    pub time_penalty_sec: Option<u32>,
    pub shrink_board: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
}

/// Why [`RoomTerms`] are invalid.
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
    /// The terms that give exactly these rules on any server, even if this device's data files have
    /// changed the preset.
    pub fn exactly(preset: &str, rules: GameRules) -> Self {
        let presets = GameRules::standard_presets();
        let (name, _) = presets.iter().find(|(name, _)| *name == preset).unwrap_or(&presets[0]);
        let overrides = Overrides {
            initial_board_size: Some(rules.initial_board_size),
            penalty_mode: Some(rules.penalty_mode),
            timed: Some(rules.is_timed()),
            time_limit_seconds: rules.time_limit_seconds.map(NonZeroU32::get),
            time_penalty_sec: Some(rules.time_penalty_sec),
            shrink_board: Some(rules.shrink_board),
            variant: Some(rules.variant).filter(|it| !it.is_standard()),
        };
        Self { preset: (*name).into(), overrides: Some(overrides) }
    }

    /// The preset's own spelling of its name, and its rules with the overrides laid over them.
    pub fn resolve(&self) -> Result<(&'static str, GameRules), RoomTermsError> {
        let mut presets = GameRules::standard_presets().into_iter();
        let found = presets.find(|(name, _)| name.eq_ignore_ascii_case(&self.preset));
        let (name, preset) = found.ok_or(RoomTermsError::Preset)?;
        let wanted = self.overrides.clone().unwrap_or_default();

        let limit = wanted.time_limit_seconds.map_or(preset.time_limit_seconds, NonZeroU32::new);
        let time_limit_seconds = match wanted.timed.unwrap_or(limit.is_some()) {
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
            time_limit_seconds,
            time_penalty_sec,
            shrink_board: wanted.shrink_board.unwrap_or(preset.shrink_board),
            variant: wanted.variant.unwrap_or_default(),
        };
        Ok((name, rules))
    }
}
