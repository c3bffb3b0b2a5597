//! A card and its compact id.

use serde::{Deserialize, Serialize};

use crate::{Attribute, CardAttributes, Color, Number, Shading, Shape};

/// A card's number in messages and saves: `(Number - 1) * 27 + Shape * 9 + Color * 3 + Shading`.
///
/// Any integer fits, because it is what arrives from outside. [`Card::try_from`] checks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardId(pub i64);

/// A [`CardId`] that names no card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a CardId; they run from 0 to 80")]
pub struct CardIdError(pub i64);

/// One of the 81 cards. It is serialized as its [`CardId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "CardId", into = "CardId")]
pub struct Card(pub(crate) u8);

impl Card {
    /// How many different cards there are.
    pub const COUNT: usize = 81;
    /// The length of a table that any card can index without a bounds check.
    pub(crate) const TABLE_LEN: usize = 1 << u8::BITS;

    /// Every card, in order of id.
    pub const ALL: [Self; Self::COUNT] = {
        let mut all = [Self(0); Self::COUNT];
        let mut id = 0;
        while id < Self::COUNT {
            all[id] = Self(id as u8);
            id += 1;
        }
        all
    };

    /// The card with these four values.
    pub const fn new(number: Number, shape: Shape, color: Color, shading: Shading) -> Self {
        Self((number as u8 - 1) * 27 + shape as u8 * 9 + color as u8 * 3 + shading as u8)
    }

    /// The card's id.
    pub const fn id(self) -> CardId {
        CardId(self.0 as i64)
    }

    /// The id as an index into a table of [`Card::COUNT`] entries.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Which of an attribute's three values the card has: 0, 1 or 2.
    pub const fn digit(self, attribute: Attribute) -> usize {
        (self.0 / attribute.place() % 3) as usize
    }

    /// The card's four values.
    pub const fn attributes(self) -> CardAttributes {
        CardAttributes {
            number: Number::ALL[self.digit(Attribute::Number)],
            shape: Shape::ALL[self.digit(Attribute::Shape)],
            color: Color::ALL[self.digit(Attribute::Color)],
            shading: Shading::ALL[self.digit(Attribute::Shading)],
        }
    }

    /// In how many attributes two cards differ.
    pub fn differences(self, other: Self) -> usize {
        let differs = |&attribute: &Attribute| self.digit(attribute) != other.digit(attribute);
        Attribute::ALL.into_iter().filter(differs).count()
    }
}

impl TryFrom<CardId> for Card {
    type Error = CardIdError;

    fn try_from(CardId(id): CardId) -> Result<Self, CardIdError> {
        let card = usize::try_from(id).ok().and_then(|id| Self::ALL.get(id));
        card.copied().ok_or(CardIdError(id))
    }
}

impl From<Card> for CardId {
    fn from(card: Card) -> Self {
        card.id()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn ids_follow_the_formula() {
        let id = |number, shape, color, shading| Card::new(number, shape, color, shading).id().0;
        assert_eq!(id(Number::One, Shape::Diamond, Color::Red, Shading::Solid), 0);
        assert_eq!(id(Number::One, Shape::Squiggle, Color::Red, Shading::Solid), 9);
        assert_eq!(id(Number::Two, Shape::Diamond, Color::Green, Shading::Open), 32);
        assert_eq!(id(Number::Three, Shape::Oval, Color::Purple, Shading::Open), 80);
    }

    #[test]
    fn all_81_cards_are_different_and_survive_the_codec() {
        let distinct: HashSet<_> = Card::ALL.map(Card::attributes).into();
        assert_eq!(distinct.len(), 81);
        for card in Card::ALL {
            let is = card.attributes();
            assert_eq!(Card::new(is.number, is.shape, is.color, is.shading), card);
            assert_eq!(Card::try_from(card.id()), Ok(card));
        }
    }

    #[test]
    fn ids_out_of_range_are_refused() {
        for id in [-1, 81, 256, i64::MIN, i64::MAX] {
            assert_eq!(Card::try_from(CardId(id)), Err(CardIdError(id)));
        }
    }
}
