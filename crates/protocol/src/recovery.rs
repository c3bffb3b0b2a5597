//! What a player who was cut off can come back to: a held seat, or the result that they missed.

use serde::{Deserialize, Serialize};

use crate::{
    DealId, MatchKind, PlayerTag, RoundEnd, RoundStart, RoundState,
    daily::Day,
    rpc::{Done, Rpc},
};

/// A match to go back to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HeldSeat {
    /// The match's id.
    pub match_id: String,
    /// How its players came together.
    pub kind: MatchKind,
    /// The day of a Daily run, which is resumed in a new match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
}

/// A deal that ended while one of its players was away, as they would have been sent it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MissedDeal {
    /// The player who was away.
    pub player_id: PlayerTag,
    /// Its terms and all of its moves.
    pub start: RoundStart,
    /// The table at its end.
    pub state: RoundState,
    /// Its result.
    pub end: RoundEnd,
}

impl MissedDeal {
    /// Whether it passes the checks that the same messages get in a match.
    pub fn is_sound(&self) -> bool {
        self.start.is_sound() && self.state.is_sound()
    }
}

/// Asks what the caller can come back to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recover {
    /// The seat that the client remembers. The server may not have noticed yet that it is empty.
    pub seat: Option<HeldSeat>,
}

/// The reply to [`Recover`]. A server passes the deal on as the JSON that it has stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recovery<Deal = MissedDeal> {
    /// A match that can be joined again.
    pub seat: Option<HeldSeat>,
    /// The latest deal that the caller has missed the end of, until they send [`SeenDeal`].
    pub missed: Option<Deal>,
}

impl Rpc for Recover {
    const ID: &str = "recover";
    type Reply = Recovery;
}

/// Says that a missed deal has been counted, so that the server can forget it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SeenDeal {
    /// Which deal.
    pub deal_id: DealId,
}

impl Rpc for SeenDeal {
    const ID: &str = "deal_seen";
    type Reply = Done;
}
