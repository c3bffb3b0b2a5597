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
        (links_used(set, claimed)? != 1).then_some(Unplayable::Unlinked)
    }

    fn leaving(set: CardGroup, claimed: &[ClaimedSet]) -> Leaving {
        unused_links(set, claimed)
    }

    fn rearrange(board: &mut Board, set: CardGroup, _: Slots) -> Slots {
        move_to_links(board, set, Self::LINK_SLOTS)
    }
}

/// How many cards of the last Set a group has, if there was a last Set.
pub(super) fn links_used(set: CardGroup, claimed: &[ClaimedSet]) -> Option<usize> {
    let links = claimed.last()?.cards;
    Some(set.iter().filter(|card| links.contains(card)).count())
}

/// The cards of the last Set that the new one does not use.
pub(super) fn unused_links(set: CardGroup, claimed: &[ClaimedSet]) -> Leaving {
    let links = claimed.last().into_iter().flat_map(|last| last.cards);
    links.filter(|link| !set.contains(link)).collect()
}

/// Moves a Set's cards to the free link slots, and returns the slots that they left.
pub(super) fn move_to_links(board: &mut Board, set: CardGroup, links: &[usize]) -> Slots {
    let mut holes = Slots::default();
    for card in set {
        let from = board.slot_of(card).filter(|slot| !links.contains(slot));
        let free = links.iter().copied().find(|&slot| board.card_in(slot).is_none());
        if let Some((from, to)) = from.zip(free) {
            board.take(&[card]);
            board.put(to, card);
            holes.insert(from);
        }
    }
    holes
}
