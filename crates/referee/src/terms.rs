//! What a match is created with.

use serde::{Deserialize, Serialize};
use set3d_protocol::{MatchKind, RoomCode, daily::Day, tournament::Schedule};
use set3d_rules::GameRules;

/// Everything that is settled before anyone joins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    /// How the players came together.
    pub kind: MatchKind,
    /// The preset that `rules` began as.
    pub preset: String,
    /// The rules.
    pub rules: GameRules,
    /// A room's code.
    pub code: Option<RoomCode>,
    /// The day of a Daily run.
    pub daily: Option<Day>,
    /// The wall clock's time when the match was created. The match does not read that clock again.
    pub created_at: u64,
    /// The users who may join. A room is open to all, so there it holds only the creator.
    pub users: Vec<String>,
    /// The rounds of a tournament. Its tables have none.
    pub schedule: Option<Schedule>,
    /// Whether one player has challenged the other, who is free not to come.
    pub is_challenge: bool,
}

impl Terms {
    /// The terms of a match that has no code, day or schedule.
    pub fn new(
        kind: MatchKind,
        (preset, rules): (&str, GameRules),
        created_at: u64,
        users: Vec<String>,
    ) -> Self {
        Self {
            kind,
            preset: preset.into(),
            rules,
            code: None,
            daily: None,
            created_at,
            users,
            schedule: None,
            is_challenge: false,
        }
    }
}
