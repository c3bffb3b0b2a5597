//! UltraSet: four cards, in two pairs that the same fifth card would complete.

use super::{ClaimKind, Judgement, VariantRules};
use crate::{Card, CardGroup, ClaimedSet, Flaw, SetValidator};

pub struct Ultra;

impl VariantRules for Ultra {
    const NAME: &str = "ultra";
    const NUMBER: u32 = 4;
    const CLAIM: ClaimKind = ClaimKind::UltraSet;
    const EXAMPLE: &[&[usize]] = &[&[0, 54, 31, 35]];

    fn judge(cards: CardGroup, _: &[ClaimedSet]) -> Judgement {
        match SetValidator::ultra_pairs(cards) {
            Some(_) => Judgement::Valid,
            None => Judgement::Flawed(Flaw::NoPairs),
        }
    }

    /// Finds every UltraSet by grouping pairs by their third card. Two such pairs share no card,
    /// and no four cards pair up in two ways, so each is found once.
    fn claimable(
        cards: impl Iterator<Item = Card>,
        _: &[CardGroup],
        _: &[ClaimedSet],
    ) -> Option<Vec<CardGroup>> {
        let cards: Vec<_> = cards.collect();
        // For each third card, the pairs seen so far: a list that is threaded through `pairs`.
        let mut latest = [usize::MAX; Card::COUNT];
        let mut pairs = Vec::with_capacity(cards.len() * cards.len() / 2);
        let mut found = Vec::with_capacity(32);
        for (place, &c) in cards.iter().enumerate() {
            for &d in &cards[..place] {
                let fifth = SetValidator::third_card(c, d).index();
                let before = std::mem::replace(&mut latest[fifth], pairs.len());
                let mut earlier = before;
                while let Some(&(a, b, next)) = pairs.get(earlier) {
                    found.push([a, b, c, d].into());
                    earlier = next;
                }
                pairs.push((c, d, before));
            }
        }
        Some(found)
    }
}
