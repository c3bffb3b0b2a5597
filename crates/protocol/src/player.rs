//! How messages refer to players.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use set3d_rules::Match;

use crate::{AiLevel, Name};

const TAGS: [&str; Match::MAX_PLAYERS] = [
    "player_0", "player_1", "player_2", "player_3", "player_4", "player_5", "player_6", "player_7",
];

/// A player's id in messages: `"player_0"` to `"player_7"`. It lasts for as long as they keep their
/// place in a room, so the ids of one deal may have gaps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerTag(u8);

impl PlayerTag {
    /// Every tag, lowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Match::MAX_PLAYERS as u8).map(Self)
    }

    /// Its seat at the table, from 0, which decides its colour and its mark.
    pub fn seat(self) -> u8 {
        self.0
    }

    fn as_str(self) -> &'static str {
        TAGS[usize::from(self.0)]
    }
}

impl fmt::Debug for PlayerTag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl Serialize for PlayerTag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for PlayerTag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::all().find(|tag| tag.as_str() == text).ok_or_else(|| Error::custom("not a player id"))
    }
}

/// The number of one person or AI in a match, whether they play or watch. It is never used twice there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// A value for some of the players: a JSON object keyed by their ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerPlayer<T>(Vec<(PlayerTag, T)>);

impl<T: Copy> PerPlayer<T> {
    /// A player's value, if there is one.
    pub fn get(&self, player: PlayerTag) -> Option<T> {
        self.0.iter().find(|(tag, _)| *tag == player).map(|&(_, value)| value)
    }

    /// Whether nobody has one.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for PerPlayer<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(PlayerTag, T)> for PerPlayer<T> {
    fn from_iter<I: IntoIterator<Item = (PlayerTag, T)>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for PerPlayer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(tag, value)| (tag, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PerPlayer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(Self::from_iter)
    }
}

/// How a player appears to the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    /// Their id.
    pub player_id: PlayerTag,
    /// Their display name.
    pub name: Name,
    /// The id of their picture.
    pub avatar: Name,
    /// How well the referee plays this seat, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ai: Option<AiLevel>,
}
