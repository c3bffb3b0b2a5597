//! Puzzle: find all six Sets in twelve cards.

use super::{Goal, Leaving, VariantRules};
use crate::{CardGroup, ClaimedSet, Deck, SetValidator, Unplayable, deck::Shuffler};

const CARDS: usize = 12;
const SETS: usize = 6;

pub struct Puzzle;

impl VariantRules for Puzzle {
    const NAME: &str = "puzzle";
    const NUMBER: u32 = 2;
    const FIRST_DEAL: Option<usize> = Some(CARDS);
    const GOAL: Goal = Goal::FindAll { sets: SETS };
    const HAS_OBJECTIONS: bool = true;

    /// Draws twelve cards until they hold exactly six Sets, as about one draw in forty does.
    fn deck(seed: u64) -> Deck {
        let mut shuffler = Shuffler::new(seed);
        loop {
            let cards = shuffler.next_cards(CARDS).iter().copied();
            if SetValidator::find_all_sets(cards.clone()).len() == SETS {
                return Deck::of(cards);
            }
        }
    }

    fn objection(set: CardGroup, claimed: &[ClaimedSet]) -> Option<Unplayable> {
        claimed.iter().any(|it| it.cards.is_same_as(set)).then_some(Unplayable::AlreadyFound)
    }

    fn leaving(_: CardGroup, _: &[ClaimedSet]) -> Leaving {
        Leaving::new()
    }
}
