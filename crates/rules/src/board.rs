//! The grid of face-up cards.

use arrayvec::ArrayVec;
use rand_pcg::{Pcg32, rand_core::Rng};

use crate::Card;

/// One position on the [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardSlot {
    /// Row `index / 4`, column `index % 4`.
    pub index: usize,
    /// The card in it, if there is one.
    pub card: Option<Card>,
}

/// A bit set of slot indices, which iterates in ascending order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slots(u32);

impl Slots {
    pub fn insert(&mut self, slot: usize) {
        self.0 |= 1 << slot;
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Iterator for Slots {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// The face-up cards, in up to 21 slots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    slots: [Option<Card>; Self::MAX_SLOTS],
    slot_count: usize,
    /// Where each card on the board is. Entries of other cards are stale.
    last_slot: [u8; Card::COUNT],
}

impl Board {
    /// The width of the grid.
    pub const COLUMNS: usize = 4;
    /// Expansion stops here, because any 21 cards hold a Set.
    pub const MAX_SLOTS: usize = 21;

    pub(crate) fn empty() -> Self {
        Self { slots: [None; Self::MAX_SLOTS], slot_count: 0, last_slot: [0; Card::COUNT] }
    }

    /// Every slot, in order.
    pub fn slots(&self) -> impl Iterator<Item = CardSlot> {
        let slots = self.slots[..self.slot_count].iter().enumerate();
        slots.map(|(index, &card)| CardSlot { index, card })
    }

    /// The face-up cards, in slot order.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.slots.iter().flatten().copied()
    }

    /// The card in a slot.
    pub fn card_in(&self, slot: usize) -> Option<Card> {
        *self.slots.get(slot)?
    }

    /// The slot that holds a card.
    pub fn slot_of(&self, card: Card) -> Option<usize> {
        let slot = usize::from(self.last_slot[card.index()]);
        (self.slots[slot] == Some(card)).then_some(slot)
    }

    pub(crate) fn put(&mut self, slot: usize, card: Card) {
        self.slots[slot] = Some(card);
        self.last_slot[card.index()] = slot as u8;
        self.slot_count = self.slot_count.max(slot + 1);
    }

    /// Empties the slots of cards that are on the board, and returns them.
    pub(crate) fn take(&mut self, cards: &[Card]) -> Slots {
        let mut holes = Slots::default();
        for card in cards {
            let slot = usize::from(self.last_slot[card.index()]);
            self.slots[slot] = None;
            holes.insert(slot);
        }
        holes
    }

    /// Moves every card to another card's slot (Sattolo's algorithm). The Board itself is the seed,
    /// so a record replays it.
    #[cold]
    pub(crate) fn shuffle(&mut self) {
        let slots = self.slots().filter_map(|slot| Some((slot.index, slot.card?)));
        let (slots, mut cards): (
            ArrayVec<_, { Self::MAX_SLOTS }>,
            ArrayVec<_, { Self::MAX_SLOTS }>,
        ) = slots.unzip();
        let seed = cards.iter().fold(0_u64, |seed, it| seed.wrapping_mul(83) ^ u64::from(it.0));
        let mut rng = Pcg32::new(seed, 0);
        for place in (1..cards.len()).rev() {
            cards.swap(place, rng.next_u32() as usize % place);
        }
        slots.into_iter().zip(cards).for_each(|(slot, card)| self.put(slot, card));
    }

    /// Drops the slots from `slot_count` on, moving their cards into `holes`. Returns the holes that
    /// are still open.
    pub(crate) fn shrink(&mut self, slot_count: usize, holes: Slots) -> Slots {
        let mut open = Slots(holes.0 & ((1 << slot_count) - 1));
        for slot in slot_count..std::mem::replace(&mut self.slot_count, slot_count) {
            if let Some(card) = self.slots[slot].take()
                && let Some(hole) = open.next()
            {
                self.put(hole, card);
            }
        }
        open
    }
}
