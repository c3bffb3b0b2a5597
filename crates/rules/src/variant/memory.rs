//! Memory: the cards lie face down, and each player turns up three at a time.

use super::VariantRules;
use crate::Board;

pub struct Memory;

impl VariantRules for Memory {
    const NAME: &str = "memory";
    const NUMBER: u32 = 9;
    const FIRST_DEAL: Option<usize> = Some(Board::MAX_SLOTS);
    const IS_FACE_DOWN: bool = true;
}
