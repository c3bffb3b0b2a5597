//! How the AI plays when the cards lie face down. It knows only those that have been turned up.

use rand::{
    Rng, RngExt,
    seq::{IteratorRandom, SliceRandom},
};
use set3d_rules::{Board, CardGroup, Match};

use super::attempt::{ClaimPlan, delay, whole_millis};
use crate::AiDifficulty;

/// The share of its tier's wait that the AI takes over each three cards.
const TURN_SHARE: f64 = 0.5;

/// The fewest cards that an AI remembers.
const LEAST_RECALL: usize = 7;

/// Claims a Set among the cards that the AI remembers, or else turns up three that it does not.
pub(super) fn roll(
    game: &Match,
    difficulty: &AiDifficulty,
    rng: &mut impl Rng,
) -> Option<ClaimPlan> {
    game.sets().first()?;
    // It remembers one card fewer for every two seconds of its tier's mean wait.
    let forgotten = (difficulty.mean_delay_sec() / 2.0) as usize;
    let recall = Board::MAX_SLOTS.saturating_sub(forgotten).max(LEAST_RECALL);
    let known = &game.seen()[game.seen().len().saturating_sub(recall)..];

    let is_known = |set: &&CardGroup| set.iter().all(|card| known.contains(card));
    let remembered = game.sets().iter().filter(is_known).choose(rng).copied();
    let cards =
        remembered.filter(|_| rng.random::<f64>() >= difficulty.miss_rate).or_else(|| {
            let mut board: Vec<_> = game.board().cards().collect();
            board.shuffle(rng);
            board.sort_by_key(|card| known.contains(card));
            board.get(..3)?.try_into().ok()
        })?;
    let delay = whole_millis(delay(difficulty, 0.5, rng).as_secs_f64() * TURN_SHARE);
    Some(ClaimPlan { cards, false_start: false, delay })
}
