//! Six-Pack: six cards, in three pairs whose completing cards are a Set.

use super::{ClaimKind, Judgement, VariantRules};
use crate::{Card, CardGroup, ClaimedSet, Flaw, SetValidator};

pub struct SixPack;

impl VariantRules for SixPack {
    const NAME: &str = "sixpack";
    const NUMBER: u32 = 8;
    const CLAIM: ClaimKind = ClaimKind::SixPack;
    const FIRST_DEAL: Option<usize> = Some(10);
    const EXAMPLE: &[&[usize]] = &[&[27, 54, 4, 7, 11, 20]];

    /// Each attribute of the six adds up to a multiple of three, so any pairing gives the same answer.
    fn judge(cards: CardGroup, _: &[ClaimedSet]) -> Judgement {
        let thirds =
            [0, 2, 4].map(|first| SetValidator::third_card(cards[first], cards[first + 1]));
        match SetValidator::mixed_attributes(thirds).next() {
            Some(attribute) => Judgement::Flawed(Flaw::MixedThirds(attribute)),
            None => Judgement::Valid,
        }
    }

    /// Any five cards fix the sixth, which is looked for among the cards after them.
    fn claimable(
        cards: impl Iterator<Item = Card>,
        _: &[CardGroup],
        _: &[ClaimedSet],
    ) -> Option<Vec<CardGroup>> {
        let cards: Vec<_> = cards.collect();
        let after = |place: usize| cards.iter().copied().enumerate().skip(place + 1);
        let pairs_from = |start: usize| {
            let firsts = cards.iter().copied().enumerate().skip(start);
            firsts.flat_map(move |(at, a)| after(at).map(move |(end, b)| (a, b, end)))
        };
        let mut found = Vec::new();
        for (a, b, end) in pairs_from(0) {
            for (c, d, end) in pairs_from(end + 1) {
                let [first, second] = [[a, b], [c, d]].map(|[a, b]| SetValidator::third_card(a, b));
                let wanted = SetValidator::third_card(first, second);
                for (at, e) in after(end) {
                    let f = SetValidator::third_card(e, wanted);
                    if cards[at + 1..].contains(&f) {
                        found.push([a, b, c, d, e, f].into());
                    }
                }
            }
        }
        Some(found)
    }
}
