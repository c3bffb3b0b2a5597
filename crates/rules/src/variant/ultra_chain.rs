//! UltraSet-Chain: the last UltraSet stays in the top row, and the next one uses exactly two of its cards.

use super::{
    ClaimKind, Judgement, Leaving, VariantRules,
    chain::{self, Chain},
    ultra::Ultra,
};
use crate::{Board, Card, CardGroup, ClaimedSet, Unplayable, board::Slots};

pub struct UltraChain;

impl VariantRules for UltraChain {
    const NAME: &str = "ultrachain";
    const NUMBER: u32 = 6;
    const CLAIM: ClaimKind = ClaimKind::UltraSet;
    /// With the top row, twelve cards are in play.
    const FIRST_DEAL: Option<usize> = Some(8);
    const EXAMPLE: &[&[usize]] = &[&[0, 54, 31, 35], &[31, 35, 28, 29]];
    const LINK_SLOTS: &[usize] = &[0, 1, 2, 3];
    const SLOTS: &[u8] = Chain::SLOTS;

    fn judge(cards: CardGroup, claimed: &[ClaimedSet]) -> Judgement {
        match (Ultra::judge(cards, claimed), Self::objection(cards, claimed)) {
            (Judgement::Valid, Some(why)) => Judgement::Unplayable(why),
            (judgement, _) => judgement,
        }
    }

    fn objection(set: CardGroup, claimed: &[ClaimedSet]) -> Option<Unplayable> {
        (chain::links_used(set, claimed)? != 2).then_some(Unplayable::UnlinkedUltraSet)
    }

    fn claimable(
        cards: impl Iterator<Item = Card>,
        sets: &[CardGroup],
        claimed: &[ClaimedSet],
    ) -> Option<Vec<CardGroup>> {
        let mut all = Ultra::claimable(cards, sets, claimed)?;
        all.retain(|&set| Self::objection(set, claimed).is_none());
        Some(all)
    }

    fn leaving(set: CardGroup, claimed: &[ClaimedSet]) -> Leaving {
        chain::unused_links(set, claimed)
    }

    fn rearrange(board: &mut Board, set: CardGroup, _: Slots) -> Slots {
        chain::move_to_links(board, set, Self::LINK_SLOTS)
    }
}
