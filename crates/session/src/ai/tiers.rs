//! How well the AI plays, by named tier.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::AiSeat;

/// The factor on an AI's delays under Rubber-band Assist when no slower tier applies: for the
/// slowest tier, and for Campaign opponents, which may be barely faster than a tier.
const BELOW_SLOWEST: f64 = 1.5;

/// The speed and error rates of an AI.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AiDifficulty {
    /// The shortest wait before a Claim.
    pub min_delay_sec: f64,
    /// The longest wait before a Claim.
    pub max_delay_sec: f64,
    /// The chance that a Claim is not a Set.
    pub miss_rate: f64,
    /// The chance that it picks two cards and lets them go instead of claiming.
    pub false_start_rate: f64,
}

impl AiDifficulty {
    /// The middle of its range of waits.
    pub fn mean_delay_sec(&self) -> f64 {
        self.min_delay_sec.midpoint(self.max_delay_sec)
    }
}

/// A named [`AiDifficulty`].
#[derive(Clone, Debug, PartialEq)]
pub struct AiTier {
    /// The name in the data file.
    pub name: String,
    /// Its values.
    pub difficulty: AiDifficulty,
}

/// Every tier, slowest first.
#[derive(Clone, Debug, PartialEq)]
pub struct AiTiers(Vec<AiTier>);

impl AiTiers {
    /// Orders tiers by mean delay. Equal ones keep the order they came in.
    pub fn new(mut tiers: Vec<AiTier>) -> Self {
        let mean = |tier: &AiTier| tier.difficulty.mean_delay_sec();
        tiers.sort_by(|a, b| mean(b).total_cmp(&mean(a)));
        Self(tiers)
    }

    /// The tiers, slowest first.
    pub fn all(&self) -> &[AiTier] {
        &self.0
    }

    /// The tier of this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&AiTier> {
        self.0.iter().find(|tier| tier.name.to_lowercase() == name.to_lowercase())
    }

    /// The tier that is the closest match for a player who needs this long for a Set.
    pub fn matching(&self, pace: Duration) -> Option<&AiTier> {
        let gap =
            |tier: &AiTier| (tier.difficulty.mean_delay_sec() / pace.as_secs_f64()).ln().abs();
        self.0.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The next faster tier after the one of this name.
    pub fn above(&self, name: &str) -> Option<&AiTier> {
        let mean = self.get(name)?.difficulty.mean_delay_sec();
        self.0.iter().find(|tier| tier.difficulty.mean_delay_sec() < mean)
    }

    /// How an AI of this tier plays, with or without Rubber-band Assist.
    pub fn seat(&self, tier: &AiTier, assist: bool) -> AiSeat {
        let usual = tier.difficulty;
        let mut from_fastest = self.0.iter().rev().map(|tier| tier.difficulty);
        let slower = from_fastest.find(|it| it.mean_delay_sec() > usual.mean_delay_sec());
        let slower = slower.filter(|_| self.0.contains(tier)).unwrap_or(AiDifficulty {
            min_delay_sec: usual.min_delay_sec * BELOW_SLOWEST,
            max_delay_sec: usual.max_delay_sec * BELOW_SLOWEST,
            ..usual
        });
        AiSeat { assisted: assist.then_some(slower), ..AiSeat::new(&tier.name, usual) }
    }
}
