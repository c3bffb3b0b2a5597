//! Decides what is a Set.

use crate::{Attribute, Card, CardGroup, Flaw, set_index::SetIndex};

/// Whether three cards are a Set, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetResult {
    /// Every attribute is all the same or all different.
    Valid,
    /// Two of the cards share a value of this attribute and the third does not.
    Mixed(Attribute),
}

impl SetResult {
    /// Whether the cards are a Set.
    pub fn is_valid(self) -> bool {
        self == Self::Valid
    }

    /// Why they are not. Its text names the attribute: "Color is mixed".
    #[inline]
    pub fn invalid_reason(self) -> Option<Flaw> {
        match self {
            Self::Valid => None,
            Self::Mixed(attribute) => Some(Flaw::Mixed(attribute)),
        }
    }
}

/// The rule of the game, as pure functions.
pub struct SetValidator;

impl SetValidator {
    /// Checks three different cards. The reason is the first mixed attribute.
    #[inline]
    pub fn validate(cards: [Card; 3]) -> SetResult {
        if Self::third_card(cards[0], cards[1]) == cards[2] {
            return SetResult::Valid;
        }
        let first = Self::mixed_attributes(cards).next();
        first.map_or(SetResult::Valid, SetResult::Mixed)
    }

    /// Every attribute that stops these cards from being a Set.
    pub fn mixed_attributes(cards: [Card; 3]) -> impl Iterator<Item = Attribute> {
        let wanted = Self::third_card(cards[0], cards[1]);
        let mixed = move |&of: &Attribute| wanted.digit(of) != cards[2].digit(of);
        Attribute::ALL.into_iter().filter(mixed)
    }

    /// The only card that makes a Set with these two.
    #[inline]
    pub fn third_card(a: Card, b: Card) -> Card {
        THIRD_CARD[a.index()][b.index()]
    }

    /// If four different cards are an UltraSet, its two pairs.
    pub fn ultra_pairs(cards: CardGroup) -> Option<[[Card; 2]; 2]> {
        let [a, b, c, d] = *cards else { return None };
        let ways = [[[a, b], [c, d]], [[a, c], [b, d]], [[a, d], [b, c]]];
        ways.into_iter().find(|&[[a, b], [c, d]]| Self::third_card(a, b) == Self::third_card(c, d))
    }

    /// If six different cards are a Six-Pack, the Set that completes its three pairs.
    pub fn six_pack_set(cards: CardGroup) -> Option<[Card; 3]> {
        let [a, b, c, d, e, f] = *cards else { return None };
        // If one card completes all three pairs, another pairing gives three different ones.
        let ways = [[[a, b], [c, d], [e, f]], [[a, c], [b, d], [e, f]]];
        let mut thirds = ways.into_iter().map(|way| way.map(|[a, b]| Self::third_card(a, b)));
        thirds.find(|&set| set[0] != set[1] && Self::validate(set).is_valid())
    }

    /// Whether any three of these cards are a Set.
    pub fn any_set_exists(cards: impl IntoIterator<Item = Card>) -> bool {
        let mut index = SetIndex::<[Card; 3]>::default();
        cards.into_iter().any(|card| {
            index.insert(card);
            !index.sets().is_empty()
        })
    }

    /// Every Set among these cards, each once.
    pub fn find_all_sets(cards: impl IntoIterator<Item = Card>) -> Vec<[Card; 3]> {
        let mut index = SetIndex::default();
        cards.into_iter().for_each(|card| index.insert(card));
        index.into_sets()
    }
}

/// Three base-three digits are all the same or all different exactly when their sum is a multiple
/// of three, so two cards fix the third.
static THIRD_CARD: [[Card; Card::TABLE_LEN]; Card::COUNT] = {
    let mut table = [[Card(0); Card::TABLE_LEN]; Card::COUNT];
    let mut pair = 0;
    while pair < Card::COUNT * Card::COUNT {
        let (a, b) = (pair / Card::COUNT, pair % Card::COUNT);
        let mut place = 1;
        while place < Card::COUNT {
            let digit = (6 - a / place % 3 - b / place % 3) % 3;
            table[a][b].0 += (digit * place) as u8;
            place *= 3;
        }
        pair += 1;
    }
    table
};
