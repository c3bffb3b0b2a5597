//! What a rating means: its tier, and why a Ranked deal may leave it unchanged.

use serde::{Deserialize, Serialize};

/// How many different rivals a rating has to rest on before it is on the ladder.
pub const PLACEMENT_RIVALS: u32 = 5;

/// A band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each is what it says")]
pub enum RankTier {
    Bronze,
    Silver,
    Gold,
    Platinum,
    Diamond,
    Master,
}

impl RankTier {
    /// All six, the lowest first.
    pub const ALL: [Self; 6] =
        [Self::Bronze, Self::Silver, Self::Gold, Self::Platinum, Self::Diamond, Self::Master];

    /// The tier that a rating is in.
    pub fn of(rating: i32) -> Self {
        Self::ALL.into_iter().rfind(|tier| tier.floor() <= rating).unwrap_or(Self::Bronze)
    }

    /// The rating at which it begins. Bronze also takes everything below its own.
    pub fn floor(self) -> i32 {
        1200 + 200 * self as i32
    }

    /// The tier above.
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

/// Why a Ranked deal has moved nobody's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unrated {
    /// Nobody took a Set.
    NoSets,
    /// One side was faster or more even than a person can be.
    Inhuman,
    /// The operator has ruled it out, as by banning one side.
    #[serde(other)]
    Disallowed,
}

/// The metadata of a record on the ladder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LadderMetadata {
    /// How many rated matches its owner has played.
    pub matches: u32,
}

#[cfg(test)]
mod tests {
    use super::RankTier::{self, *};

    #[test]
    fn a_tier_begins_at_its_floor() {
        let tiers = [-5, 1399, 1400, 1599, 1600, 2199, 2200, 9000].map(RankTier::of);
        assert_eq!(tiers, [Bronze, Bronze, Silver, Silver, Gold, Diamond, Master, Master]);
        assert_eq!([Diamond.next(), Master.next()], [Some(Master), None]);
    }
}
