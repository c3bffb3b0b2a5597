//! Getting into a match, and who is in it.

use serde::{Deserialize, Serialize};
use set3d_rules::GameRules;

use crate::{
    EveningStanding, Identity, MemberId, Name, PlayerTag, RoomCode, RoomOptions, social::Person,
};

/// A way to play online.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MatchKind {
    /// Two to four strangers.
    Quick,
    /// A one-against-one match for a rating.
    Ranked,
    /// A Private Room, open to anyone who has its code.
    Room,
    /// A solo run of the Daily Challenge.
    Daily,
    /// A tournament, or one of its tables.
    Tournament,
}

impl MatchKind {
    /// Whether its players are strangers to each other.
    pub fn is_matchmade(self) -> bool {
        matches!(self, Self::Quick | Self::Ranked)
    }

    /// Whether it is worth going back to once a deal is over.
    pub fn outlasts_its_deals(self) -> bool {
        matches!(self, Self::Room | Self::Tournament)
    }
}

/// What a matchmaker ticket asks for, in its string property `queue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Queue {
    /// A Quick Match.
    Quick,
    /// A Ranked match.
    Ranked,
}

impl Queue {
    /// The name of the ticket's property.
    pub const PROPERTY: &str = "queue";

    /// The property that is `"true"` on the first ticket of a search, and not on its renewals.
    pub const FRESH: &str = "fresh";

    /// The words with which a ticket is refused until the [wait](crate::rpc::Greeting::wait_ms) is over.
    pub const WAIT: &str = "there is a wait after leaving a Ranked match";

    /// The property's value.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Quick => "quick",
            Self::Ranked => "ranked",
        }
    }

    /// The queue that a property's value names.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Quick, Self::Ranked].into_iter().find(|queue| queue.as_str() == name)
    }
}

/// The metadata of a `match_join`. Nakama takes only strings here, and each may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct JoinMetadata {
    /// The client's [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
    pub protocol: String,
    /// The display name. Without one, the account's username is shown.
    pub name: Name,
    /// The id of the player's picture.
    pub avatar: Name,
    /// `"true"` to watch without playing.
    pub spectate: String,
}

impl JoinMetadata {
    /// Whether the client speaks this version of the protocol, or does not say.
    pub fn is_compatible(&self) -> bool {
        self.protocol.is_empty() || self.protocol.parse() == Ok(crate::PROTOCOL_VERSION)
    }

    /// Whether the client asks to watch.
    pub fn wants_to_watch(&self) -> bool {
        self.spectate == "true"
    }
}

/// Why a `match_join` was refused. The text is the error's `message`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum JoinRefusal {
    #[error("the client speaks another version of the protocol")]
    Incompatible,
    #[error("the match is for other players")]
    NotInvited,
    #[error("the room is full")]
    Full,
    #[error("the match is over")]
    Over,
    #[error("the room is locked")]
    Locked,
    #[error("the host has removed this account")]
    Removed,
}

impl JoinRefusal {
    /// The refusal that has this text.
    pub fn from_message(message: &str) -> Option<Self> {
        let all = [
            Self::Incompatible,
            Self::NotInvited,
            Self::Full,
            Self::Over,
            Self::Locked,
            Self::Removed,
        ];
        all.into_iter().find(|refusal| refusal.to_string() == message)
    }
}

/// The data of `match_lobby`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Lobby {
    /// How the players came together.
    pub kind: MatchKind,
    /// A room's code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<RoomCode>,
    /// The preset that `rules` began as.
    pub preset: Name,
    /// The rules of the next deal.
    pub rules: GameRules,
    /// The match's current phase.
    pub phase: LobbyPhase,
    /// In the countdown, the time to the deal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_in_ms: Option<u32>,
    /// A room's host, if they have a seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<PlayerTag>,
    /// The players, in the order they came.
    pub players: Vec<LobbyPlayer>,
    /// How many are watching.
    pub spectators: u32,
    /// A room's host, whether or not they play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host_id: Option<MemberId>,
    /// Who is watching, in the order they came, which is that in which they get seats.
    #[serde(default)]
    pub watchers: Vec<Watcher>,
    /// A room's options.
    #[serde(default)]
    pub options: RoomOptions,
    /// A room's standings for the evening, the leader first.
    #[serde(default)]
    pub standings: Vec<EveningStanding>,
}

impl Lobby {
    /// One of the players.
    pub fn player(&self, tag: PlayerTag) -> Option<&LobbyPlayer> {
        self.players.iter().find(|player| player.identity.player_id == tag)
    }

    /// The account and the name of a player or a spectator.
    pub fn person(&self, member: MemberId) -> Option<Person> {
        let players = self.players.iter().map(|it| (it.member_id, &it.user_id, &it.identity.name));
        let watchers = self.watchers.iter().map(|it| (it.member_id, &it.user_id, &it.name));
        let (_, user_id, name) = players.chain(watchers).find(|&(id, ..)| id == member)?;
        Some(Person { user_id: user_id.clone(), name: name.clone() })
    }

    /// Who has won the evening, if anyone has.
    pub fn champion(&self) -> Option<&EveningStanding> {
        self.standings.first().filter(|leader| self.options.is_won_with(leader.wins))
    }

    pub(crate) fn is_sound(&self) -> bool {
        all_differ(self.players.iter().map(|player| player.identity.player_id))
    }
}

pub(crate) fn all_differ<T: Ord>(values: impl IntoIterator<Item = T>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

/// The phase of an online match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum LobbyPhase {
    /// Before the first deal or after any, until two or more are here and all are ready.
    Waiting,
    /// The deal is about to begin.
    Countdown,
    /// Cards are on the table.
    Playing,
    /// The last deal has been played.
    Over,
}

/// One player in a [`Lobby`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LobbyPlayer {
    /// Who they are.
    #[serde(flatten)]
    pub identity: Identity,
    /// Their number in the match.
    #[serde(default)]
    pub member_id: MemberId,
    /// Their account's id; empty for an AI.
    #[serde(default)]
    pub user_id: String,
    /// How long they wait on each new Board.
    #[serde(default, skip_serializing_if = "crate::nakama::is_default")]
    pub handicap_sec: u32,
    /// Whether they want the next deal.
    pub ready: bool,
    /// False while their seat is being held for them.
    pub connected: bool,
    /// Their rating, in a Ranked match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    /// How many rated matches they have played, in a Ranked match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matches: Option<u32>,
    /// Whether their rating rests on too few rivals for the ladder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// Their round trip, once the referee has measured it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ping_ms: Option<u32>,
}

/// One spectator in a [`Lobby`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Watcher {
    /// Their number in the match.
    pub member_id: MemberId,
    /// Their account's id.
    pub user_id: String,
    /// Their display name.
    pub name: Name,
    /// Whether they are waiting for a seat.
    pub wants_seat: bool,
}
