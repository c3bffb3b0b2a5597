//! Tells play that no person produces, by its speed or its evenness over a whole deal.
//!
//! The limits leave a wide margin to the best human play, so they catch only a careless script. They
//! tighten as a player takes more Sets, because a short run can be lucky.

/// Speed is judged from this many Sets, and evenness from more than that many.
const FEWEST_FOR_SPEED: usize = 5;
const MOST_WITHOUT_EVENNESS: usize = 10;

/// Picking three cards takes longer than this, even if they have been found already.
const QUICKEST_HANDS_MS: u32 = 250;

/// The least mean time for a Set is the first figure, and the second more for each Set taken.
const LEAST_MEAN_MS: (u32, u32) = (200, 18);

/// A person's find times vary by more than this share of their mean. The figure grows by a hundredth
/// with each Set after the eighth, up to this.
const LEAST_VARIATION: f64 = 0.12;

/// Whether a person can have taken these Sets. `sets` has the match time of every Set in the deal,
/// in order, and whether it was this player's.
pub fn is_human(sets: &[(u32, bool)]) -> bool {
    let (mut finds, mut hasty) = (Vec::new(), 0);
    let (mut board_since, mut last_own) = (0, 0);
    for &(at_ms, is_own) in sets {
        if is_own {
            finds.push(at_ms.saturating_sub(board_since));
            hasty += usize::from(at_ms.saturating_sub(last_own) < QUICKEST_HANDS_MS);
            last_own = at_ms;
        }
        board_since = at_ms;
    }
    let count = finds.len();
    let least_mean = LEAST_MEAN_MS.0 + LEAST_MEAN_MS.1 * count as u32;
    let is_too_fast = count >= FEWEST_FOR_SPEED
        && (last_own < least_mean * count as u32 || hasty > FEWEST_FOR_SPEED.max(count / 2));
    !is_too_fast && (count <= MOST_WITHOUT_EVENNESS || !is_too_even(finds))
}

/// Leaves out the first find and the longest eighth, so that a few pauses do not hide a steady beat.
fn is_too_even(mut finds: Vec<u32>) -> bool {
    let limit = (0.01 * (finds.len() - 8) as f64).min(LEAST_VARIATION);
    finds.swap_remove(0);
    for _ in 0..(finds.len() + 1) / 8 {
        let longest = (0..finds.len()).max_by_key(|&index| finds[index]);
        finds.swap_remove(longest.unwrap_or(0));
    }
    let (times, count) = (finds.iter().map(|&ms| f64::from(ms)), finds.len() as f64);
    let mean = times.clone().sum::<f64>() / count;
    let variance = times.map(|time| (time - mean) * (time - mean)).sum::<f64>() / count;
    variance.sqrt() < limit * mean
}
