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
    /// The day of a Daily run.
    pub day: Option<Day>,
    /// The users who were matched. A room is open to all, and this is its creator.
    pub users: Vec<String>,
}
