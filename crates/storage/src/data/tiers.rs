//! `ai_difficulty.json`.

use serde_json::{Value, json};
use set3d_session::{AiDifficulty, AiTier, AiTiers};

use super::{
    error::Mistake,
    json::{Field, merge_entries},
    source::{Source, built_in},
};

const MAX_DELAY_SEC: f64 = 3600.0;

const BEGINNER: AiDifficulty = difficulty(20.0, 35.0, 0.2, 0.1);
const CASUAL: AiDifficulty = difficulty(9.0, 16.0, 0.2, 0.1);
const MEDIUM: AiDifficulty = difficulty(2.0, 4.0, 0.1, 0.05);

const fn difficulty(min: f64, max: f64, miss_rate: f64, false_start_rate: f64) -> AiDifficulty {
    AiDifficulty { min_delay_sec: min, max_delay_sec: max, miss_rate, false_start_rate }
}

pub(super) fn load(source: &mut Source) -> AiTiers {
    let file = source.load(&built_in!("ai_difficulty.json"), read).unwrap_or_default();
    let medium = file.iter().find(|(name, _)| name.eq_ignore_ascii_case("Medium"));
    let medium = medium.map_or(MEDIUM, |&(_, difficulty)| difficulty);
    // A missing tier plays as Medium, except Beginner and Casual, which have slower defaults.
    let standard = vec![
        ("Beginner", BEGINNER),
        ("Casual", CASUAL),
        ("Easy", medium),
        ("Medium", medium),
        ("Hard", medium),
        ("Expert", medium),
    ];
    let tiers = merge_entries(standard, file).into_iter();
    AiTiers::new(tiers.map(|(name, difficulty)| AiTier { name, difficulty }).collect())
}

fn read(file: &Field) -> Result<Vec<(String, AiDifficulty)>, Mistake> {
    let tier = |tier: &Field| Ok((tier.name.clone(), read_difficulty(tier)?));
    file.members()?.iter().map(tier).collect()
}

pub(super) fn read_difficulty(tier: &Field) -> Result<AiDifficulty, Mistake> {
    let [min, max, miss_rate, false_start_rate] =
        tier.fields(["minDelaySec", "maxDelaySec", "missRate", "falseStartRate"])?;
    let read = difficulty(
        min.number(0.0..=MAX_DELAY_SEC)?,
        max.number(0.0..=MAX_DELAY_SEC)?,
        miss_rate.number(0.0..=1.0)?,
        false_start_rate.number(0.0..=1.0)?,
    );
    if read.min_delay_sec > read.max_delay_sec {
        return Err(min.is_not(&format!("at most maxDelaySec ({})", read.max_delay_sec)));
    }
    Ok(read)
}

pub(super) fn to_json(tiers: &AiTiers) -> Value {
    tiers.all().iter().map(|tier| (&tier.name, json!(tier.difficulty))).collect()
}
