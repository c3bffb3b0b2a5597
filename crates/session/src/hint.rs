//! Staged hints: one card of a Set after another, up to all but one.

use std::cmp::Reverse;

use set3d_rules::{Card, CardGroup};

/// A Set, of which the first `shown` cards are pointed out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hint {
    pub set: CardGroup,
    shown: usize,
}

impl Hint {
    /// The hint after `current`, or `None` once only one card is left to find.
    pub fn next(current: Option<Self>, sets: &[CardGroup], selection: &[Card]) -> Option<Self> {
        match current {
            Some(hint) => hint.has_more().then_some(Self { shown: hint.shown + 1, ..hint }),
            None => {
                // A mark on a card that is already selected would show nothing.
                let set = plainest_set(sets, selection)?;
                let selected = set.iter().filter(|card| selection.contains(card)).count();
                Some(Self { set, shown: (selected + 1).min(set.len() - 1) })
            }
        }
    }

    pub fn has_more(&self) -> bool {
        self.shown + 1 < self.set.len()
    }

    pub fn cards(&self) -> &[Card] {
        &self.set[..self.shown]
    }
}

/// The Set with the most selected cards in it, and among those the one whose cards look most alike.
/// Its selected cards come first.
pub(crate) fn plainest_set(sets: &[CardGroup], selection: &[Card]) -> Option<CardGroup> {
    let in_order = |set: CardGroup| set.sorted_by_key(|card| (!selection.contains(card), *card));
    let plainest = sets.iter().min_by_key(|&&set| {
        let selected = set.iter().filter(|card| selection.contains(card)).count();
        (Reverse(selected), set[0].differences(set[1]), in_order(set))
    });
    plainest.copied().map(in_order)
}
