//! Junior: three attributes instead of four.

use super::VariantRules;
use crate::{Deck, Shading};

pub struct Junior;

impl VariantRules for Junior {
    const NAME: &str = "junior";
    const NUMBER: u32 = 1;
    const FIRST_DEAL: Option<usize> = Some(9);
    const EXAMPLE: &[&[usize]] = &[&[0, 39, 78]];
    /// The Board has three columns. Any ten of these cards hold a Set, so one Expansion is enough.
    const SLOTS: &[u8] = &[0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14];

    fn deck(seed: u64) -> Deck {
        let all = Deck::shuffled(seed);
        Deck::of(all.cards().iter().copied().filter(|it| it.attributes().shading == Shading::Solid))
    }
}
