//! Makes the Boards of a drill.

use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};
use set3d_rules::{Card, SetValidator};

use super::Drill;
use crate::SetKind;

/// How many cards there are to choose from: two rows.
const CHOICES: usize = 8;

/// One Board, and the one Set on it.
#[derive(Clone, Debug)]
pub(super) struct Exercise {
    pub slots: Vec<Option<Card>>,
    /// The Set. Any cards that are given to the learner come first.
    pub answer: [Card; 3],
}

/// Boards whose only Set is of this kind. No Board has a card of the one before, or of any earlier
/// answer, since those are still in sight on the table.
pub(super) fn exercises(
    drill: Drill,
    kind: SetKind,
    count: usize,
    rng: &mut impl Rng,
) -> Vec<Exercise> {
    let mut all = Vec::<Exercise>::new();
    while all.len() < count {
        let is_in_sight = |card: &Card| {
            all.iter().any(|it| it.answer.contains(card))
                || all.last().is_some_and(|it| it.slots.contains(&Some(*card)))
        };
        let mut free: Vec<_> = Card::ALL.into_iter().filter(|card| !is_in_sight(card)).collect();
        free.shuffle(rng);
        match exercise(drill, kind, &free, rng) {
            Some(next) => all.push(next),
            None => _ = all.pop(),
        }
    }
    all
}

fn exercise(drill: Drill, kind: SetKind, free: &[Card], rng: &mut impl Rng) -> Option<Exercise> {
    let mut sets = SetValidator::find_all_sets(free.iter().copied());
    sets.retain(|set| kind.includes(set));
    let answer @ [a, b, c] = *sets.choose(rng)?;
    let mut others: Vec<_> = free.iter().copied().filter(|card| !answer.contains(card)).collect();
    let (given_row, mut choices) = match drill {
        Drill::FindTheSet => {
            let mut cards = answer.to_vec();
            for card in others {
                let completes = |&other| cards.contains(&SetValidator::third_card(card, other));
                if cards.len() < CHOICES && !cards.iter().any(completes) {
                    cards.push(card);
                }
            }
            (Vec::new(), cards)
        }
        Drill::CompleteThePair => {
            // The decoys differ from the answer in up to two attributes. With only one, it would stand out.
            others.sort_by_key(|card| card.differences(c) > 2);
            let choices = others.into_iter().take(CHOICES - 1).chain([c]).collect();
            (vec![None, Some(a), Some(b), None], choices)
        }
    };
    choices.shuffle(rng);
    let slots = given_row.into_iter().chain(choices.iter().copied().map(Some)).collect();
    (choices.len() == CHOICES).then_some(Exercise { slots, answer })
}
