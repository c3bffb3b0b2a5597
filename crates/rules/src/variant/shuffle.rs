//! Shuffle: the standard game, but every card moves after each Set.

use super::VariantRules;

pub struct Shuffle;

impl VariantRules for Shuffle {
    const NAME: &str = "shuffle";
    const NUMBER: u32 = 7;
    const SHUFFLES: bool = true;
}
