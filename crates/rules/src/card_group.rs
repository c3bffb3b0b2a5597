//! The cards of one Claim.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};

use crate::Card;

/// Fills the unused places of a group, so that it needs no length field.
const NO_CARD: Card = Card(u8::MAX);

/// Three cards, or the four of an UltraSet, or the six of a Six-Pack. It is a slice of them, and is
/// serialized as a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Vec<Card>", into = "Vec<Card>")]
#[repr(align(8))]
pub struct CardGroup([Card; Self::MAX_CARDS]);

/// A list of cards that is too short or too long to be claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a Claim has three, four or six cards")]
pub struct CardGroupError;

impl CardGroup {
    /// The most cards that any variant claims at once.
    pub const MAX_CARDS: usize = 6;

    /// The first three cards, which in a Set are all of them.
    #[inline]
    pub fn trio(self) -> [Card; 3] {
        let [a, b, c, ..] = self.0;
        [a, b, c]
    }

    /// Whether both have the same cards, in whatever order.
    pub fn is_same_as(self, other: Self) -> bool {
        self.len() == other.len() && self.iter().all(|card| other.contains(card))
    }

    /// Whether a card is in it twice.
    #[inline]
    pub fn has_repeat(self) -> bool {
        match self.0 {
            [a, b, c, NO_CARD, ..] => a == b || a == c || b == c,
            _ => (1..self.len()).any(|place| self[..place].contains(&self[place])),
        }
    }

    /// Returns the group with its cards sorted by a key.
    pub fn sorted_by_key<K: Ord>(mut self, key: impl Fn(&Card) -> K) -> Self {
        let count = self.len();
        self.0[..count].sort_unstable_by_key(key);
        self
    }
}

impl Deref for CardGroup {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        match self.0 {
            [_, _, _, NO_CARD, ..] => &self.0[..3],
            [.., NO_CARD] => &self.0[..4],
            _ => &self.0,
        }
    }
}

impl IntoIterator for CardGroup {
    type Item = Card;
    type IntoIter = std::iter::Take<std::array::IntoIter<Card, { Self::MAX_CARDS }>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().take(self.len())
    }
}

impl fmt::Debug for CardGroup {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl From<[Card; 3]> for CardGroup {
    #[inline]
    fn from([a, b, c]: [Card; 3]) -> Self {
        Self([a, b, c, NO_CARD, NO_CARD, NO_CARD])
    }
}

impl From<[Card; 4]> for CardGroup {
    fn from([a, b, c, d]: [Card; 4]) -> Self {
        Self([a, b, c, d, NO_CARD, NO_CARD])
    }
}

impl From<[Card; 6]> for CardGroup {
    fn from(cards: [Card; 6]) -> Self {
        Self(cards)
    }
}

impl TryFrom<&[Card]> for CardGroup {
    type Error = CardGroupError;

    fn try_from(cards: &[Card]) -> Result<Self, CardGroupError> {
        match *cards {
            [a, b, c] => Ok([a, b, c].into()),
            [a, b, c, d] => Ok([a, b, c, d].into()),
            [a, b, c, d, e, f] => Ok([a, b, c, d, e, f].into()),
            _ => Err(CardGroupError),
        }
    }
}

impl TryFrom<Vec<Card>> for CardGroup {
    type Error = CardGroupError;

    fn try_from(cards: Vec<Card>) -> Result<Self, CardGroupError> {
        cards[..].try_into()
    }
}

impl From<CardGroup> for Vec<Card> {
    fn from(group: CardGroup) -> Self {
        group.to_vec()
    }
}
