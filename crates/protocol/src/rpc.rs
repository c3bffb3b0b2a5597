//! The game's RPCs. Each request type declares its id and its reply type.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    LinkCode, RoomCode, RoomTerms,
    daily::{Day, Report},
};

/// The payload of an RPC.
pub trait Rpc: Serialize + DeserializeOwned {
    /// The function's id.
    const ID: &str;
    /// The longest payload that is read, in bytes.
    const MAX_BYTES: usize = 1024;
    /// What it returns.
    type Reply: Serialize + DeserializeOwned;
}

/// Asks for the server's protocol version and the caller's rating.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hello {}

/// The reply to [`Hello`]. An older server sends only the first three members.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Greeting {
    /// The server's [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
    pub protocol: u32,
    /// The caller's rating.
    pub rating: i32,
    /// How many rated matches the caller has played.
    pub ranked_matches: u32,
    /// How uncertain the rating is: Glicko's deviation.
    #[serde(default)]
    pub deviation: u32,
    /// How many new rivals it takes until the rating is on the ladder.
    #[serde(default)]
    pub rivals_needed: u32,
    /// The caller's latest ratings, the oldest first.
    #[serde(default)]
    pub history: Vec<i32>,
    /// The ladder's season, from 1. A server that has none has no [`TakeCensus`] either.
    #[serde(default)]
    pub season: u32,
    /// How long the caller has to wait before a Ranked search.
    #[serde(default)]
    pub wait_ms: u32,
    /// Whether the operator has banned the caller.
    #[serde(default)]
    pub banned: bool,
    /// Whether a seat is being held for the caller, who can start no search meanwhile.
    #[serde(default)]
    pub has_seat: bool,
    /// Whether [`Recover`](crate::recovery::Recover) has a result for the caller.
    #[serde(default)]
    pub has_missed_deal: bool,
}

impl Rpc for Hello {
    const ID: &str = "hello";
    type Reply = Greeting;
}

/// Asks how many are here. It is sent on the socket, which Nakama counts from then on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TakeCensus {}

/// The reply to [`TakeCensus`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// Games that are connected.
    pub online: u32,
    /// Searches for a Quick Match.
    pub quick: u32,
    /// Searches for a Ranked match.
    pub ranked: u32,
}

impl Rpc for TakeCensus {
    const ID: &str = "census";
    type Reply = Census;
}

/// A new room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomCreated {
    /// The id of the room's match.
    pub match_id: String,
    /// The code with which others find the room.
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

/// Asks where the caller stands in the Daily Challenge.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DailyStatus {}

impl Rpc for DailyStatus {
    const ID: &str = "daily_status";
    type Reply = Report;
}

/// Asks for a match in which to begin or resume a Daily run. The run begins on joining it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DailyStart {
    /// The day that the player means, so that resuming one run cannot begin another by accident.
    pub day: Option<Day>,
}

impl Rpc for DailyStart {
    const ID: &str = "daily_start";
    type Reply = MatchFound;
}

/// Asks for a code with which another device can join the caller's account.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CreateLink {}

/// A code that works once.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LinkCreated {
    /// The code.
    pub code: LinkCode,
    /// How long it works for.
    pub expires_in_ms: u32,
}

impl Rpc for CreateLink {
    const ID: &str = "link_create";
    type Reply = LinkCreated;
}

/// Gives a new device id to the account that made a code.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RedeemLink {
    /// The code.
    pub code: LinkCode,
    /// An id that no account has: 32 to 128 letters and digits.
    pub device_id: String,
}

/// An empty reply that reports success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Done {}

/// The account that a device has joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LinkRedeemed {
    /// Its id.
    pub user_id: String,
}

impl Rpc for RedeemLink {
    const ID: &str = "link_redeem";
    type Reply = LinkRedeemed;
}

/// Deletes the caller's account and everything that the server holds for it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DeleteAccount {}

impl Rpc for DeleteAccount {
    const ID: &str = "account_delete";
    type Reply = Done;
}

/// A store's proof of a purchase.
#[derive(Clone, Serialize, Deserialize)]
pub struct Receipt {
    /// The store that issued the receipt.
    pub store: AppStore,
    /// The App Store's signed transaction or base64 receipt, or Google Play's purchase as JSON.
    pub receipt: String,
}

/// Where an item was bought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AppStore {
    /// The App Store.
    Apple,
    /// Google Play.
    Google,
}

impl Rpc for Receipt {
    const ID: &str = "purchase_validate";
    const MAX_BYTES: usize = 64 << 10;
    type Reply = Grants;
}

/// Asks what the caller has bought.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ListGrants {}

/// Everything that an account has bought.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grants {
    /// The ids of the catalogue's items.
    pub items: Vec<String>,
}

impl Rpc for ListGrants {
    const ID: &str = "purchase_list";
    type Reply = Grants;
}
