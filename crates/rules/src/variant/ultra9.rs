//! Ultra9: UltraSet with nine cards dealt.

use super::{ClaimKind, Judgement, VariantRules, junior::Junior, ultra::Ultra};
use crate::{Card, CardGroup, ClaimedSet};

pub struct Ultra9;

impl VariantRules for Ultra9 {
    const NAME: &str = "ultra9";
    const NUMBER: u32 = 5;
    const CLAIM: ClaimKind = ClaimKind::UltraSet;
    const FIRST_DEAL: Option<usize> = Some(9);
    const EXAMPLE: &[&[usize]] = Ultra::EXAMPLE;
    /// Three columns. Any ten cards hold an UltraSet, so one Expansion is enough.
    const SLOTS: &[u8] = Junior::SLOTS;

    fn judge(cards: CardGroup, claimed: &[ClaimedSet]) -> Judgement {
        Ultra::judge(cards, claimed)
    }

    fn claimable(
        cards: impl Iterator<Item = Card>,
        sets: &[CardGroup],
        claimed: &[ClaimedSet],
    ) -> Option<Vec<CardGroup>> {
        Ultra::claimable(cards, sets, claimed)
    }
}
