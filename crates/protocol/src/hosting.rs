//! What a room's host decides, and the standings that the room keeps.

use serde::{Deserialize, Serialize};

use crate::{MemberId, Name, PlayerTag};

/// The longest that a handicap makes a player wait on each new Board.
pub const MAX_HANDICAP_SEC: u32 = 30;

/// A room's options. Unlike its rules, they can change at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct RoomOptions {
    /// Only those who have been in the room can come in.
    pub locked: bool,
    /// Anyone on the server can find the room.
    pub listed: bool,
    /// Its members can chat.
    pub chat: bool,
    /// Its players can ask their game for hints.
    pub hints: bool,
    /// Any player can pause the deal for all.
    pub pause: bool,
    /// Scores are shown only when the deal is over.
    pub hidden_scores: bool,
    /// The wins that decide the evening; zero for no end.
    pub first_to: u8,
}

impl RoomOptions {
    /// Whether so many wins decide the evening.
    pub fn is_won_with(&self, wins: u32) -> bool {
        self.first_to > 0 && wins >= self.first_to.into()
    }
}

/// A new value for one of the [`RoomOptions`]: the data of `match_option`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the options explain them")]
pub enum RoomOption {
    Locked(bool),
    Listed(bool),
    Chat(bool),
    Hints(bool),
    Pause(bool),
    HiddenScores(bool),
    FirstTo(u8),
}

/// Whom a host means, by either id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Target {
    /// Whoever has this seat.
    #[serde(rename = "playerId")]
    Player(PlayerTag),
    /// A player or a spectator.
    #[serde(rename = "memberId")]
    Member(MemberId),
}

/// How well an AI in a room plays: the built-in tier of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is what it says")]
pub enum AiLevel {
    Beginner,
    Casual,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl AiLevel {
    /// All six, the slowest first.
    pub const ALL: [Self; 6] =
        [Self::Beginner, Self::Casual, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The name of its tier.
    pub fn tier(self) -> &'static str {
        ["Beginner", "Casual", "Easy", "Medium", "Hard", "Expert"][self as usize]
    }
}

/// One line of a room's standings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EveningStanding {
    /// Whose it is. They may have left.
    pub member_id: MemberId,
    /// Their name.
    pub name: Name,
    /// Deals won outright.
    pub wins: u32,
    /// Sets taken.
    pub sets: u32,
    /// Deals played.
    pub deals: u32,
}
