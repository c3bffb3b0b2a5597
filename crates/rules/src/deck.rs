//! The undealt cards.

use arrayvec::ArrayVec;
use rand_pcg::{Pcg32, rand_core::Rng};

use crate::Card;

/// The PCG stream that shuffles draw from.
const SHUFFLE_STREAM: u64 = 0x5e7;

/// Fisher-Yates on raw PCG32 output. Match records store only the seed, and `rand`'s own `shuffle`
/// may change between its versions.
pub(crate) struct Shuffler {
    rng: Pcg32,
    order: [Card; Card::COUNT],
}

impl Shuffler {
    pub fn new(seed: u64) -> Self {
        Self { rng: Pcg32::new(seed, SHUFFLE_STREAM), order: Card::ALL }
    }

    /// Draws `count` of the 81 cards at random, independently of earlier calls.
    #[inline]
    pub fn next_cards(&mut self, count: usize) -> &[Card] {
        for place in 0..count {
            let choices = (Card::COUNT - place) as u64;
            let offset = (u64::from(self.rng.next_u32()) * choices) >> 32;
            self.order.swap(place, place + offset as usize);
        }
        &self.order[..count]
    }
}

/// The ordered stack of undealt cards. Cards leave it and never return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    order: ArrayVec<Card, { Card::COUNT }>,
    dealt: usize,
}

impl Deck {
    /// The 81 cards in the order that this seed gives, on every platform and in every release.
    pub fn shuffled(seed: u64) -> Self {
        let mut shuffler = Shuffler::new(seed);
        shuffler.next_cards(Card::COUNT);
        Self { order: shuffler.order.into(), dealt: 0 }
    }

    /// A deck of just these different cards.
    pub(crate) fn of(cards: impl Iterator<Item = Card>) -> Self {
        Self { order: cards.collect(), dealt: 0 }
    }

    /// A deck that deals `top` first and then every other card in order of id.
    pub fn stacked(top: &[Card]) -> Self {
        let mut order = Card::ALL;
        order.sort_by_key(|card| top.iter().position(|it| it == card).unwrap_or(usize::MAX));
        Self { order: order.into(), dealt: 0 }
    }

    /// The undealt cards, next first.
    pub fn cards(&self) -> &[Card] {
        &self.order[self.dealt..]
    }

    /// How many cards are undealt.
    pub fn cards_remaining(&self) -> usize {
        self.order.len() - self.dealt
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
