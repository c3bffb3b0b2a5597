//! `game_rules_presets.json`.

use std::num::NonZeroU32;

use serde_json::{Value, json};
use set3d_rules::{BoardSize, GameRules, PenaltyMode};

use super::{
    error::Mistake,
    json::{Field, merge_entries},
    source::{Source, built_in},
};

/// Named [`GameRules`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preset {
    /// The name in the data file.
    pub name: String,
    /// Its rules.
    pub rules: GameRules,
}

/// Every preset: the five standard ones, `classic` first, and then any others by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presets(Vec<Preset>);

impl Presets {
    /// The presets, in order.
    pub fn all(&self) -> &[Preset] {
        &self.0
    }

    /// The preset of this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&Preset> {
        let name = name.to_lowercase();
        self.0.iter().find(|preset| preset.name.to_lowercase() == name)
    }

    pub(super) fn to_json(&self) -> Value {
        let to_json = |rules: &GameRules| {
            json!({
                "initialBoardSize": rules.initial_board_size,
                "penaltyMode": rules.penalty_mode,
                "timed": rules.is_timed(),
                "timeLimitSec": rules.time_limit_seconds.map_or(0, NonZeroU32::get),
                "timePenaltySec": rules.time_penalty_sec,
                "shrinkBoard": rules.shrink_board,
            })
        };
        self.0.iter().map(|preset| (&preset.name, to_json(&preset.rules))).collect()
    }
}

pub(super) fn load(source: &mut Source) -> Presets {
    let file = source.load(&built_in!("game_rules_presets.json"), read).unwrap_or_default();
    let presets = merge_entries(GameRules::standard_presets().into(), file).into_iter();
    Presets(presets.map(|(name, rules)| Preset { name, rules }).collect())
}

fn read(file: &Field) -> Result<Vec<(String, GameRules)>, Mistake> {
    let preset = |preset: &Field| Ok((preset.name.clone(), read_rules(preset)?));
    file.members()?.iter().map(preset).collect()
}

fn read_rules(preset: &Field) -> Result<GameRules, Mistake> {
    let [size, penalty_mode, timed, time_limit, time_penalty, shrink_board] = preset.fields([
        "initialBoardSize",
        "penaltyMode",
        "timed",
        "timeLimitSec",
        "timePenaltySec",
        "shrinkBoard",
    ])?;
    let mut rules = GameRules {
        initial_board_size: read_board_size(&size)?,
        penalty_mode: penalty_mode.choice(&[
            ("None", PenaltyMode::None),
            ("Time", PenaltyMode::Time),
            ("Point", PenaltyMode::Point),
        ])?,
        ..GameRules::default()
    };
    if timed.flag()? {
        rules.time_limit_seconds =
            NonZeroU32::new(time_limit.whole_number(1..=GameRules::MAX_TIME_LIMIT_SEC)?);
    }
    if let Some(seconds) = time_penalty.optional() {
        rules.time_penalty_sec = seconds.whole_number(0..=GameRules::MAX_TIME_PENALTY_SEC)?;
    }
    if let Some(flag) = shrink_board.optional() {
        rules.shrink_board = flag.flag()?;
    }
    Ok(rules)
}

pub(super) fn read_board_size(field: &Field) -> Result<BoardSize, Mistake> {
    let size = field.whole_number(0..=u32::MAX).ok().and_then(|cards| cards.try_into().ok());
    size.ok_or_else(|| field.is_not("12, 15 or 18"))
}
