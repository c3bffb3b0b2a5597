//! Messages on the WebSocket.

#![allow(missing_docs, reason = "the fields are Nakama's, under its names")]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{bytes, http::RpcCall, int64, is_default};
use crate::JoinMetadata;

/// The longest message that a server reads. A longer one closes the socket.
pub const MAX_INBOUND_BYTES: usize = 4096;

/// One message. A reply has the `cid` of its request, and may have nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame<M> {
    #[serde(default, skip_serializing_if = "is_default")]
    pub cid: String,
    /// The message. It is `None` if absent, unreadable, or of a kind that the game does not use.
    #[serde(flatten)]
    pub message: Option<M>,
}

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SocketRequest {
    #[serde(alias = "matchJoin")]
    MatchJoin {
        #[serde(default, alias = "matchId")]
        match_id: String,
        #[serde(default)]
        metadata: Option<JoinMetadata>,
    },
    #[serde(alias = "matchLeave")]
    MatchLeave {
        #[serde(default, alias = "matchId")]
        match_id: String,
    },
    #[serde(alias = "matchDataSend")]
    MatchDataSend(MatchData),
    #[serde(alias = "matchmakerAdd")]
    MatchmakerAdd {
        #[serde(default, alias = "stringProperties")]
        string_properties: BTreeMap<String, String>,
    },
    #[serde(alias = "matchmakerRemove")]
    MatchmakerRemove {
        #[serde(default)]
        ticket: String,
    },
    Rpc(RpcCall),
    Ping {},
}

/// A message from a server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SocketReply {
    Error(SocketError),
    Match {
        match_id: String,
        #[serde(default)]
        authoritative: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        size: usize,
        #[serde(default, skip_serializing_if = "is_default")]
        presences: Vec<Presence>,
        #[serde(rename = "self")]
        own: Presence,
    },
    MatchData(MatchData),
    MatchPresenceEvent {
        match_id: String,
        #[serde(default, skip_serializing_if = "is_default")]
        joins: Vec<Presence>,
        #[serde(default, skip_serializing_if = "is_default")]
        leaves: Vec<Presence>,
    },
    MatchmakerTicket {
        ticket: String,
    },
    /// Without a `match_id` it offers a match that has no referee, which the game never joins.
    MatchmakerMatched {
        ticket: String,
        #[serde(default)]
        match_id: String,
        #[serde(default)]
        users: Vec<MatchedUser>,
        #[serde(rename = "self")]
        own: MatchedUser,
    },
    Notifications {
        notifications: Vec<Notification>,
    },
    Rpc(RpcCall),
    Pong {},
}

/// Something that a server tells a user unasked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notification {
    /// A [`Notice`](crate::social::Notice), as JSON.
    pub content: String,
}

/// One of the game's own messages, in either direction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchData {
    #[serde(alias = "matchId")]
    pub match_id: String,
    #[serde(default, alias = "opCode", with = "int64")]
    pub op_code: i64,
    #[serde(default, with = "bytes")]
    pub data: Vec<u8>,
}

/// One socket of one user.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Presence {
    pub user_id: String,
    pub session_id: String,
    pub username: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchedUser {
    pub presence: Presence,
}

/// A request that was refused. Its codes are not gRPC's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(default)]
#[error("{message}")]
pub struct SocketError {
    pub code: i32,
    pub message: String,
}

impl SocketError {
    pub const UNRECOGNIZED_PAYLOAD: i32 = 1;
    pub const BAD_INPUT: i32 = 3;
    pub const MATCH_NOT_FOUND: i32 = 4;
    pub const MATCH_JOIN_REJECTED: i32 = 5;
    pub const RUNTIME_FUNCTION_NOT_FOUND: i32 = 6;
    pub const RUNTIME_FUNCTION_EXCEPTION: i32 = 7;

    pub fn new(code: i32, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}
