//! Finding company on a server: its open rooms and live matches, profiles, contacts and challenges.

use serde::{Deserialize, Serialize};
use set3d_rules::Variant;

use crate::{
    DealId, MatchKind, Name,
    recovery::MissedDeal,
    rpc::{Done, MatchFound, Rpc},
};

/// A match that anyone may find.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// The match's id.
    pub match_id: String,
    /// How its players came together.
    pub kind: MatchKind,
    /// A room's host, or else the players.
    pub names: Vec<Name>,
    /// The account of a room's host.
    pub host: Option<String>,
    /// How many seats are taken.
    pub players: u8,
    /// The variant that is played.
    pub variant: Variant,
    /// Whether cards are on the table.
    pub playing: bool,
}

/// Asks for the matches that are listed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Browse {}

/// The reply to [`Browse`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Directory {
    /// Rooms to join.
    pub rooms: Vec<Listing>,
    /// Quick and Ranked matches to watch.
    pub live: Vec<Listing>,
}

impl Rpc for Browse {
    const ID: &str = "lobby_list";
    type Reply = Directory;
}

/// Another account, under the name that it was last seen with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Person {
    /// The account's id.
    pub user_id: String,
    /// Its display name.
    #[serde(default)]
    pub name: Name,
}

/// Asks for a player's profile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReadProfile {
    /// Whose.
    pub user_id: String,
}

/// A player's rating, and their record in Quick and Ranked matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Their rating, if they have played a rated match.
    pub rating: Option<i32>,
    /// Whether it rests on too few rivals for the ladder.
    pub provisional: bool,
    /// How their deals have ended.
    pub record: Record,
    /// Their latest deals, the latest first.
    pub recent: Vec<PastDeal>,
}

impl Rpc for ReadProfile {
    const ID: &str = "profile_read";
    type Reply = Profile;
}

/// How many deals have ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is what it says")]
pub struct Record {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// One line of a [`Profile`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PastDeal {
    /// What [`ReadDeal`] takes.
    pub deal_id: DealId,
    /// How its players came together.
    pub kind: MatchKind,
    /// Each player's name and score, the profile's own first.
    pub scores: Vec<(Name, u32)>,
    /// Whether the profile's player won it outright.
    pub won: bool,
}

/// Asks for every move of one of a profile's recent deals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReadDeal {
    /// Whose profile it is on.
    pub user_id: String,
    /// Which deal.
    pub deal_id: DealId,
}

impl Rpc for ReadDeal {
    const ID: &str = "profile_deal";
    type Reply = MissedDeal;
}

/// Asks for the caller's contacts, after making a change if one is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListContacts {
    /// What to change.
    pub change: Option<ContactChange>,
}

/// A change to whom the caller knows, or to who can find them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ContactChange {
    /// Keeps a player in the list.
    Follow(Person),
    /// Keeps a player away.
    Block(Person),
    /// Undoes either.
    Forget(Person),
    /// Hides the caller's profile, matches and presence, or shows them again.
    Hide(bool),
}

/// The reply to [`ListContacts`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Contacts {
    /// The caller's own id.
    pub user_id: String,
    /// Whether the caller's profile is hidden.
    pub hidden: bool,
    /// Whom the caller follows.
    pub followed: Vec<Person>,
    /// The caller's latest rivals who are in neither other list, the latest first.
    pub rivals: Vec<Person>,
    /// Whom the caller has blocked.
    pub blocked: Vec<Person>,
    /// The ids of the followed players and rivals who are online.
    pub online: Vec<String>,
}

impl Contacts {
    /// How many players an account can follow, and how many it can block.
    pub const MAX: usize = 100;
}

impl Rpc for ListContacts {
    const ID: &str = "contacts";
    type Reply = Contacts;
}

/// Opens a match for the caller and one other player, who is sent a [`Notice`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Challenge {
    /// Whom to challenge.
    pub user_id: String,
    /// The caller's display name.
    #[serde(default)]
    pub name: Name,
    /// Whether it is a Ranked match.
    pub rated: bool,
}

impl Rpc for Challenge {
    const ID: &str = "challenge";
    type Reply = MatchFound;
}

/// Turns a challenge down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Decline {
    /// Who sent it.
    pub user_id: String,
    /// Its match.
    pub match_id: String,
}

impl Rpc for Decline {
    const ID: &str = "challenge_decline";
    type Reply = Done;
}

/// A challenge as its receiver sees it. Joining the match accepts it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChallengeOffer {
    /// Who sent it.
    pub from: Person,
    /// Its match.
    pub match_id: String,
    /// Whether that is a Ranked match.
    pub rated: bool,
}

impl ChallengeOffer {
    /// How long a challenge's match waits for both players.
    pub const LIFE: std::time::Duration = std::time::Duration::from_secs(45);

    /// The answer that turns it down.
    pub fn declined(self) -> Decline {
        Decline { user_id: self.from.user_id, match_id: self.match_id }
    }
}

/// The content of a notification.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Notice {
    /// Someone has sent a [`Challenge`].
    Challenged(ChallengeOffer),
    /// The challenge with this match's id has been turned down.
    Declined(String),
}

/// Tells the operator that a player's name is offensive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportName(pub Person);

impl Rpc for ReportName {
    const ID: &str = "name_report";
    type Reply = Done;
}
