//! Set-Chain: the last Set stays in the top row, and the next one uses exactly one of its cards.

use super::{Leaving, VariantRules};
use crate::{Board, CardGroup, ClaimedSet, Unplayable, board::Slots};

pub struct Chain;

impl VariantRules for Chain {
    const NAME: &str = "chain";
    const NUMBER: u32 = 3;
    /// The first deal is always twelve cards, because a larger one would leave no room to expand.
    const FIRST_DEAL: Option<usize> = Some(12);
    const EXAMPLE: &[&[usize]] = &[&[9, 63, 36], &[36, 40, 44]];
    const LINK_SLOTS: &[usize] = &[0, 1, 2];
    const SLOTS: &[u8] = &[4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];
    const HAS_OBJECTIONS: bool = true;

    fn objection(set: CardGroup, claimed: &[ClaimedSet]) -> Option<Unplayable> {
        let links = claimed.last()?.cards;
        (set.iter().filter(|card| links.contains(card)).count() != 1)
            .then_some(Unplayable::Unlinked)
    }

    /// The cards that leave are the two of the previous Set that the new Set does not use.
    fn leaving(set: CardGroup, claimed: &[ClaimedSet]) -> Leaving {
        let links = claimed.last().into_iter().flat_map(|last| last.cards);
        links.filter(|link| !set.contains(link)).collect()
    }

    fn rearrange(board: &mut Board, set: CardGroup, _: Slots) -> Slots {
        let mut holes = Slots::default();
        for card in set {
            let from = board.slot_of(card).filter(|slot| !Self::LINK_SLOTS.contains(slot));
            let free = Self::LINK_SLOTS.iter().copied().find(|&slot| board.card_in(slot).is_none());
            if let Some((from, to)) = from.zip(free) {
                board.take(&[card]);
                board.put(to, card);
                holes.insert(from);
            }
        }
        holes
    }
}
