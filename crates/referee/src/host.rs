//! What the referee needs a server to do.

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    CloseReason,
    nakama::http::{Code, Refusal},
    rpc::{Census, Receipt},
    social::{Listing, Notice},
};

use crate::Terms;

/// A server's storage. A write that returns `Ok` is durable.
pub trait ObjectStore {
    /// A stored object, if there is one.
    fn read(&mut self, key: &Key) -> Result<Option<Stored>, HostError>;

    /// Stores all of these or none, their scores included, and returns the first one's new version.
    /// Clients can neither read nor write them.
    fn write(&mut self, writes: &[Write]) -> Result<String, HostError>;

    /// Removes a stored object, if there is one.
    fn delete(&mut self, key: &Key) -> Result<(), HostError>;
}

/// A server's leaderboards, accounts, matches and randomness.
pub trait Host: ObjectStore {
    /// A number that nobody can predict.
    fn random(&mut self) -> u64;

    /// The seed of a deal's shuffle.
    fn deal_seed(&mut self) -> u64 {
        self.random()
    }

    /// Makes a leaderboard on which the lowest score is the best, unless it exists.
    fn open_board(&mut self, board: &str) -> Result<(), HostError>;

    /// Removes a leaderboard and its records.
    fn delete_board(&mut self, board: &str) -> Result<(), HostError>;

    /// Adds an unused device id to a user's account, so that it can sign in.
    fn link_device(&mut self, user_id: &str, device_id: &str) -> Result<(), HostError>;

    /// Removes a user with their devices, their objects and their records.
    fn delete_user(&mut self, user_id: &str) -> Result<(), HostError>;

    /// The operator's purchase settings; `None` if this host cannot validate receipts.
    fn storefront(&mut self) -> Option<Storefront>;

    /// Asks a store to validate a receipt. Returns `None` if the store rejects it.
    fn validate_receipt(
        &mut self,
        user_id: &str,
        receipt: &Receipt,
    ) -> Result<Option<Validation>, HostError>;

    /// Starts a match with a [`MatchHandler`](crate::MatchHandler) of its own. Returns its id.
    fn create_match(&mut self, terms: &Terms) -> Result<String, HostError>;

    /// Whether a match is still running.
    fn match_exists(&mut self, match_id: &str) -> bool;

    /// How many are connected and searching.
    fn census(&mut self) -> Census;

    /// Up to `limit` of the matches that have [published](MatchHost::publish) themselves: rooms, or
    /// else the others.
    fn listings(&mut self, of_rooms: bool, limit: usize) -> Vec<Listing>;

    /// Those of these users who have a socket open.
    fn who_is_online(&mut self, user_ids: &[&str]) -> Vec<String>;

    /// Sends a notice to each of a user's sockets.
    fn notify(&mut self, user_id: &str, notice: &Notice);

    /// Whether the server announces itself on a LAN, where nobody is a stranger.
    fn is_on_lan(&mut self) -> bool;
}

/// The sockets of one match.
pub trait MatchHost {
    /// The server that they are on.
    type Host: Host;

    /// Returns the server that runs this match.
    fn host(&mut self) -> &mut Self::Host;

    /// Sends match data to one client, or with `None` to all who have joined.
    fn send(&mut self, to: Option<Connection>, data: &[u8]);

    /// Takes a client out of the match.
    fn kick(&mut self, connection: Connection);

    /// Lists the match, or with `None` stops listing it. A match that has ended is not listed.
    fn publish(&mut self, listing: Option<&Listing>);
}

/// The host's number for one join by one socket. It is never used twice in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Connection(pub u32);

/// Where an object is stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Key {
    /// What kind of thing it is.
    pub collection: &'static str,
    /// Which one.
    pub key: String,
    /// The user whom it goes with, or `None` for the server's own.
    pub owner: Option<String>,
}

/// A stored object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stored {
    /// A JSON object.
    pub value: String,
    /// Changes whenever the value does.
    pub version: String,
}

/// An object to store.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Write {
    /// Where to store it.
    pub key: Key,
    /// A JSON object.
    pub value: String,
    /// The version that must be there now, [`Write::ABSENT`] or [`Write::ANY`].
    pub version: String,
    /// A score to put on a leaderboard in the same step, in place of its owner's last.
    pub score: Option<Score>,
}

impl Write {
    /// The version of an object that does not exist.
    pub const ABSENT: &str = "*";
    /// The version with which a write replaces whatever is there.
    pub const ANY: &str = "";
}

/// An entry for a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The leaderboard's id.
    pub board: String,
    /// The user's id.
    pub owner: String,
    /// The name to show.
    pub name: String,
    /// The score.
    pub score: u32,
    /// On the ladder, how many rated matches the user has played.
    pub matches: Option<u32>,
}

/// The operator's settings for purchases.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Storefront {
    /// The app's bundle id on the App Store, and its package name on Google Play.
    pub bundle_id: String,
    /// Whether test purchases, which cost nothing, are granted.
    pub accepts_sandbox: bool,
}

/// Nakama's result for a genuine receipt, which may still be for another app or have been refunded.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Validation {
    /// `PRODUCTION` or `SANDBOX`.
    pub environment: String,
    /// The store's own answer; empty for a signed transaction, which is its own proof.
    pub provider_response: String,
}

/// Why a host could not do something. It logs the details itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum HostError {
    #[error("something else changed it first; try again")]
    Conflict,
    #[error("the server is full")]
    Full,
    #[error("the server failed")]
    Failed,
}

impl From<HostError> for CloseReason {
    fn from(error: HostError) -> Self {
        if error == HostError::Conflict { Self::Replaced } else { Self::ServerFailed }
    }
}

impl From<HostError> for Refusal {
    fn from(error: HostError) -> Self {
        let code = match error {
            HostError::Conflict | HostError::Full => Code::RESOURCE_EXHAUSTED,
            HostError::Failed => Code::INTERNAL,
        };
        Self::new(code, error)
    }
}
