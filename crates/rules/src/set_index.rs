//! Keeps the list of Sets among a changing group of cards.

use arrayvec::ArrayVec;

use crate::{Card, CardGroup, SetValidator};

/// The size of a buffer for the 40 Sets that a card can be in. A power of two needs no bounds check.
const MOST_PAIRS: usize = 64;

/// A group of cards and its Sets. Adding a card costs one look-up for each card already there, so
/// a Refill never searches the whole Board again.
#[derive(Clone, Debug)]
pub(crate) struct SetIndex<Set> {
    cards: ArrayVec<Card, { Card::COUNT }>,
    /// For each card, one more than its place in `cards`; zero if it is absent.
    rank: [u8; Card::TABLE_LEN],
    sets: Vec<Set>,
}

impl<Set> Default for SetIndex<Set> {
    fn default() -> Self {
        Self { cards: ArrayVec::new(), rank: [0; Card::TABLE_LEN], sets: Vec::with_capacity(16) }
    }
}

impl<Set: From<[Card; 3]>> SetIndex<Set> {
    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    pub fn into_sets(self) -> Vec<Set> {
        self.sets
    }

    pub fn contains(&self, card: Card) -> bool {
        self.rank[card.index()] != 0
    }

    pub fn insert(&mut self, card: Card) {
        if self.contains(card) {
            return;
        }
        // This loop is branchless, because which pairs make a Set is unpredictable. Every card is
        // stored, but `found` advances only past one that is in a Set.
        let (mut firsts, mut found) = ([card; MOST_PAIRS], 0);
        for (rank, &first) in (1..).zip(&self.cards) {
            let second = SetValidator::third_card(card, first);
            firsts[found % MOST_PAIRS] = first;
            // Comparing ranks counts each pair once, and rules out absent cards, whose rank is zero.
            found += usize::from(self.rank[second.index()] > rank);
        }
        let set = |first| Set::from([first, SetValidator::third_card(card, first), card]);
        let count = self.sets.len() + found;
        self.sets.extend([firsts[0], firsts[1]].map(set));
        if found > 2 {
            self.sets.extend(firsts[2..found].iter().copied().map(set));
        }
        self.sets.truncate(count);
        self.cards.push(card);
        self.rank[card.index()] = self.cards.len() as u8;
    }
}

impl SetIndex<CardGroup> {
    /// Removes cards, which must be distinct and in the group, along with their Sets.
    #[inline(always)]
    pub fn remove(&mut self, cards: &[Card]) {
        for card in cards {
            let rank = std::mem::take(&mut self.rank[card.index()]);
            let place = usize::from(rank) - 1;
            self.cards.swap_remove(place);
            if let Some(moved) = self.cards.get(place) {
                self.rank[moved.index()] = rank;
            }
        }
        let present = |card: Card| self.rank[card.index()] != 0;
        // This filter is branchless, because which Sets survive is unpredictable.
        let mut kept = 0;
        for place in 0..self.sets.len() {
            let set = self.sets[place];
            let [a, b, c] = set.trio();
            self.sets[kept] = set;
            kept += usize::from(present(a) & present(b) & present(c));
        }
        self.sets.truncate(kept);
    }
}
