//! The game's RPCs. Each request's type knows its id and its reply.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{RoomCode, RoomTerms};

/// The payload of an RPC.
pub trait Rpc: Serialize + DeserializeOwned {
    /// The function's id.
    const ID: &str;
    /// What it returns.
    type Reply: Serialize + DeserializeOwned;
}

/// Asks what the server speaks, and where the caller stands on it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hello {}

/// The reply to [`Hello`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Greeting {
    /// The server's [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
    pub protocol: u32,
    /// The caller's rating.
    pub rating: i32,
    /// How many Ranked matches it rests on.
    pub ranked_matches: u32,
}

impl Rpc for Hello {
    const ID: &str = "hello";
    type Reply = Greeting;
}

/// A new room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomCreated {
    /// What to join.
    pub match_id: String,
    /// What to tell friends.
    pub code: RoomCode,
}

impl Rpc for RoomTerms {
    const ID: &str = "room_create";
    type Reply = RoomCreated;
}

/// Asks for the room that has a code.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindRoom {
    /// The code.
    pub code: RoomCode,
}

/// A match to join.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchFound {
    /// Its id.
    pub match_id: String,
}

impl Rpc for FindRoom {
    const ID: &str = "room_find";
    type Reply = MatchFound;
}
