//! What a match is created with.

use serde::{Deserialize, Serialize};
use set3d_protocol::{MatchKind, RoomCode, daily::Day};
use set3d_rules::GameRules;

/// Everything that is settled before anyone joins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// How the players came together.
    pub kind: MatchKind,
    /// The preset that `rules` began as.
    pub preset: String,
    /// The rules.
    pub rules: GameRules,
    /// A room's code.
    pub code: Option<RoomCode>,
    /// Which Daily run it is, if it is one.
    pub daily: Option<DailyTerms>,
    /// The users who may join. A room is open to all, so there it holds only the creator.
    pub users: Vec<String>,
}

/// The Daily run that a match is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DailyTerms {
    /// Its day.
    pub day: Day,
    /// The wall clock's time when the match was created. The match does not read that clock again.
    pub created_at: u64,
}
