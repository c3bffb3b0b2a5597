//! Bodies of HTTP requests and replies.

#![allow(missing_docs, reason = "the fields are Nakama's, under its names")]

use serde::{Deserialize, Serialize};

use super::{int64, is_default};

/// The largest request body that a server reads.
pub const MAX_REQUEST_BYTES: usize = 256 << 10;

/// A gRPC status code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code(pub i32);

impl Code {
    pub const INVALID_ARGUMENT: Self = Self(3);
    pub const NOT_FOUND: Self = Self(5);
    pub const ALREADY_EXISTS: Self = Self(6);
    pub const PERMISSION_DENIED: Self = Self(7);
    pub const RESOURCE_EXHAUSTED: Self = Self(8);
    pub const FAILED_PRECONDITION: Self = Self(9);
    pub const UNIMPLEMENTED: Self = Self(12);
    pub const INTERNAL: Self = Self(13);
    pub const UNAUTHENTICATED: Self = Self(16);

    /// The HTTP status that goes with it.
    pub fn http_status(self) -> u16 {
        match self {
            Self::INVALID_ARGUMENT | Self::FAILED_PRECONDITION => 400,
            Self::UNAUTHENTICATED => 401,
            Self::PERMISSION_DENIED => 403,
            Self::NOT_FOUND => 404,
            Self::ALREADY_EXISTS => 409,
            Self::RESOURCE_EXHAUSTED => 429,
            Self::UNIMPLEMENTED => 501,
            _ => 500,
        }
    }
}

/// A request that was refused, and the body that says so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    #[serde(default)]
    pub message: String,
}

impl Refusal {
    pub fn new(code: Code, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

/// The body of `POST /v2/account/authenticate/device`.
#[derive(Serialize, Deserialize)]
pub struct Device {
    #[serde(default)]
    pub id: String,
}

/// The body of `POST /v2/account/session/refresh`.
#[derive(Serialize, Deserialize)]
pub struct Refresh {
    #[serde(default)]
    pub token: String,
}

/// The reply to a sign-in or a refresh. It has no `Debug`, so that no token reaches a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Session {
    #[serde(default, skip_serializing_if = "is_default")]
    pub created: bool,
    pub token: String,
    pub refresh_token: String,
}

/// What the game reads of the reply to `GET /v2/account`.
#[derive(Deserialize)]
pub struct Account {
    #[serde(default)]
    pub devices: Vec<Device>,
}

/// What a token says, as the payload of a JWT.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claims {
    /// The token's id.
    pub tid: String,
    /// The user's id.
    pub uid: String,
    /// The username.
    pub usn: String,
    /// When it expires, in seconds since 1970.
    pub exp: u64,
    /// When it was issued.
    pub iat: u64,
}

/// The reply to `POST /v2/rpc/{id}` without `unwrap`, and an RPC on a socket.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RpcCall {
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    #[serde(skip_serializing_if = "is_default")]
    pub payload: String,
}

/// The reply to `GET /v2/leaderboard/{id}` and to `GET /v2/leaderboard/{id}/owner/{owner}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecordList {
    #[serde(skip_serializing_if = "is_default")]
    pub records: Vec<Record>,
    #[serde(skip_serializing_if = "is_default")]
    pub owner_records: Vec<Record>,
    #[serde(skip_serializing_if = "is_default")]
    pub next_cursor: String,
    #[serde(with = "int64", skip_serializing_if = "is_default")]
    pub rank_count: u64,
}

/// One place on a leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub leaderboard_id: String,
    pub owner_id: String,
    pub username: crate::Name,
    #[serde(with = "int64", skip_serializing_if = "is_default")]
    pub score: i64,
    #[serde(with = "int64")]
    pub rank: u64,
    /// A JSON object.
    #[serde(skip_serializing_if = "is_default")]
    pub metadata: String,
}

/// A stored object, or its name, or the acknowledgement of a write: each uses some of the fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StorageObject {
    pub collection: String,
    pub key: String,
    #[serde(alias = "userId", skip_serializing_if = "is_default")]
    pub user_id: String,
    /// A JSON object.
    #[serde(skip_serializing_if = "is_default")]
    pub value: String,
    /// In a write, `""` overwrites, `"*"` only creates, and anything else has to match.
    #[serde(skip_serializing_if = "is_default")]
    pub version: String,
    #[serde(skip_deserializing, skip_serializing_if = "is_default")]
    pub permission_read: u8,
    #[serde(skip_deserializing, skip_serializing_if = "is_default")]
    pub permission_write: u8,
}

/// The bodies of `POST /v2/storage` and `PUT /v2/storage`, and of their replies. Each has one list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Storage {
    #[serde(alias = "objectIds", skip_serializing_if = "is_default")]
    pub object_ids: Vec<StorageObject>,
    #[serde(skip_serializing_if = "is_default")]
    pub objects: Vec<StorageObject>,
    #[serde(skip_serializing_if = "is_default")]
    pub acks: Vec<StorageObject>,
}
