//! Which cards the AI goes for next, and how long it takes to see them.

use std::time::Duration;

use rand::{Rng, RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::{CardGroup, Judgement, Match, SetValidator};

use super::memory;
use crate::{AiDifficulty, SetKind};

/// How many times its longest wait an AI needs for a Set in its blind spot.
const BLIND_SPOT_DELAY: f64 = 1.5;

/// The AI's plan for its next Claim.
#[derive(Clone, Copy, Debug)]
pub struct ClaimPlan {
    /// A Set, or for a miss or a false start, cards that nearly are one.
    pub cards: CardGroup,
    /// Whether the AI drops its selection instead of picking the last card.
    pub false_start: bool,
    /// The time from the start of the AI's wait to its Claim.
    pub delay: Duration,
}

impl ClaimPlan {
    /// The random numbers from which the AI in one seat of a match rolls its attempts.
    pub fn dice(seed: u64, seat: u8) -> Pcg32 {
        // Neighbouring PCG streams are correlated, so the seat is mixed into the state as well.
        let stream = (u64::from(seat) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Pcg32::new(seed ^ stream, stream)
    }

    /// Whether its cards are still there to be claimed.
    pub fn is_open(&self, game: &Match) -> bool {
        let judgement = game.rules().variant.judge(self.cards, game.claimed_sets());
        self.cards.iter().all(|&it| game.board().slot_of(it).is_some())
            && !matches!(judgement, Judgement::Unplayable(_))
    }

    /// Rolls an attempt. `None` if the Board holds no Set.
    pub fn roll(
        game: &Match,
        difficulty: &AiDifficulty,
        blind_spot: Option<SetKind>,
        rng: &mut impl Rng,
    ) -> Option<Self> {
        if game.rules().variant.is_face_down() {
            return memory::roll(game, difficulty, rng);
        }
        let is_seen = |set: &CardGroup| blind_spot.is_none_or(|kind| !kind.includes(set));
        let sees_any = game.sets().iter().any(is_seen);
        // People notice Sets whose cards look alike first: each shared attribute doubles the odds.
        let odds = |set: &CardGroup| match is_seen(set) || !sees_any {
            true => 16_u32 >> set[0].differences(set[1]),
            false => 0,
        };
        let set = *game.sets().choose_weighted(rng, odds).ok()?;
        let delay = match sees_any {
            true => delay(difficulty, hardness(game, set), rng),
            false => whole_millis(difficulty.max_delay_sec * BLIND_SPOT_DELAY),
        };

        let false_start = rng.random::<f64>() < difficulty.false_start_rate;
        let misses = rng.random::<f64>() < difficulty.miss_rate;
        let wrong = (false_start || misses).then(|| match set.len() {
            3 => near_set(game, rng),
            _ => with_last_card_wrong(set, game, rng),
        });
        let wrong = wrong.flatten();
        Some(Self { cards: wrong.unwrap_or(set), false_start, delay })
    }
}

/// How hard a Set is to see: near 0 for similar cards among many Sets, 1 for a lone all-different Set.
fn hardness(game: &Match, set: CardGroup) -> f64 {
    let scarcity = 1.0 / game.sets().len() as f64;
    let variety = (set[0].differences(set[1]) - 1) as f64 / 3.0;
    scarcity.midpoint(variety)
}

/// A wait inside the tier's range that leans to its long end as the Board gets harder.
pub(super) fn delay(difficulty: &AiDifficulty, hardness: f64, rng: &mut impl Rng) -> Duration {
    let share = rng.random::<f64>().powf(4_f64.powf(1.0 - 2.0 * hardness));
    let range = difficulty.max_delay_sec - difficulty.min_delay_sec;
    whole_millis(difficulty.min_delay_sec + share * range)
}

/// Match time counts whole milliseconds.
pub(super) fn whole_millis(seconds: f64) -> Duration {
    Duration::from_millis((seconds * 1000.0).round() as u64)
}

/// Three cards with as few mixed attributes as a non-Set on this Board can have. Where possible
/// the first two are in no Set together, so that showing them gives nothing away.
fn near_set(game: &Match, rng: &mut impl Rng) -> Option<CardGroup> {
    let board = game.board();
    let pairs =
        board.cards().flat_map(|a| board.cards().filter(move |&b| a < b).map(move |b| (a, b)));
    let triples = pairs.flat_map(|(a, b)| {
        board.cards().filter(move |&c| c != a && c != b).map(move |c| [a, b, c])
    });
    let wrong = triples.filter(|&cards| !SetValidator::validate(cards).is_valid());
    let nearest = wrong.min_by_key(|&cards| {
        let leads_to_a_set = board.slot_of(SetValidator::third_card(cards[0], cards[1])).is_some();
        (SetValidator::mixed_attributes(cards).count(), leads_to_a_set, rng.next_u32())
    });
    nearest.map(CardGroup::from)
}

/// An UltraSet or a Six-Pack with a look-alike in place of its last card.
fn with_last_card_wrong(set: CardGroup, game: &Match, rng: &mut impl Rng) -> Option<CardGroup> {
    let (&right, kept) = set.split_last()?;
    let others = game.board().cards().filter(|card| !set.contains(card));
    let claims = others.filter_map(|card| CardGroup::try_from([kept, &[card]].concat()).ok());
    let wrong = claims.filter(|&cards| {
        game.rules().variant.judge(cards, game.claimed_sets()) != Judgement::Valid
    });
    wrong.min_by_key(|cards| (cards[kept.len()].differences(right), rng.next_u32()))
}
