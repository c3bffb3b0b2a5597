//! The undealt cards.

use rand_pcg::{Pcg32, rand_core::Rng};

use crate::Card;

/// The PCG stream that shuffles draw from.
const SHUFFLE_STREAM: u64 = 0x5e7;

/// The ordered stack of undealt cards. Cards leave it and never return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    order: [Card; Card::COUNT],
    dealt: usize,
}

impl Deck {
    /// The 81 cards in the order that this seed gives, on every platform and in every release.
    ///
    /// Match records store only the seed, so this is a Fisher-Yates shuffle on raw PCG32 output:
    /// `rand`'s own `shuffle` may change between its versions.
    pub fn shuffled(seed: u64) -> Self {
        let mut rng = Pcg32::new(seed, SHUFFLE_STREAM);
        let mut order = Card::ALL;
        for place in 0..Card::COUNT - 1 {
            let choices = (Card::COUNT - place) as u64;
            let offset = (u64::from(rng.next_u32()) * choices) >> 32;
            order.swap(place, place + offset as usize);
        }
        Self { order, dealt: 0 }
    }

    /// A deck that deals `top` first and then every other card in order of id.
    pub fn stacked(top: &[Card]) -> Self {
        let mut order = Card::ALL;
        order.sort_by_key(|card| top.iter().position(|it| it == card).unwrap_or(usize::MAX));
        Self { order, dealt: 0 }
    }

    /// The undealt cards, next first.
    pub fn cards(&self) -> &[Card] {
        &self.order[self.dealt..]
    }

    /// How many cards are undealt.
    pub fn cards_remaining(&self) -> usize {
        Card::COUNT - self.dealt
    }

    /// The cards that have left it, in order.
    pub fn dealt(&self) -> &[Card] {
        &self.order[..self.dealt]
    }

    pub(crate) fn draw(&mut self) -> Option<Card> {
        let card = *self.order.get(self.dealt)?;
        self.dealt += 1;
        Some(card)
    }
}
