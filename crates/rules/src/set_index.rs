//! Keeps the list of Sets among a changing group of cards.

use arrayvec::ArrayVec;

use crate::{Card, CardGroup, SetValidator};

/// A card is in 40 Sets. A power of two needs no bounds check.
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
        // Which pairs make a Set cannot be predicted, so nothing here branches on that: every card
        // is written down, and only one that counts is kept from being written over.
        let (mut firsts, mut found) = ([card; MOST_PAIRS], 0);
        for (rank, &first) in (1..).zip(&self.cards) {
            let second = SetValidator::third_card(card, first);
            firsts[found % MOST_PAIRS] = first;
            // Each pair is met from both ends; the ranks keep one, and rule out absent cards.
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
    /// Removes different cards that are in the group.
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
        // Which Sets survive cannot be predicted, so this copies them all and counts the keepers.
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
