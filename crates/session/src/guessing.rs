//! What keeps guessing from paying.
//!
//! Three cards picked at random are a Set once in 79 times, or once in 25 in Junior. A guesser is
//! slowed to far below the slowest AI, and a match that is mostly guesses earns nothing.

use std::time::Duration;

use set3d_protocol::{Allowance, Rate};
use set3d_rules::Variant;

const WRONG_CLAIMS: Rate = Rate { burst: 3, every_ms: 10_000 };

/// The most wrong Claims for each Set that a match can have and still earn anything.
const MOST_WRONG_CLAIMS_A_SET: u32 = 3;

/// The same where the cards lie face down, and wrong Claims are how a player looks at them.
const MOST_LOOKS_A_SET: u32 = 25;

/// Whether a player has so many wrong Claims that their Sets were guesses.
pub fn is_guesswork(variant: Variant, sets: u32, wrong_claims: u32) -> bool {
    let most = if variant.is_face_down() { MOST_LOOKS_A_SET } else { MOST_WRONG_CLAIMS_A_SET };
    wrong_claims > sets.saturating_mul(most)
}

/// Makes a person wait after a run of wrong Claims in a match on this device.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GuessLimit(Allowance);

impl GuessLimit {
    pub fn note_wrong_claim(&mut self, now: Duration) {
        self.0.take(WRONG_CLAIMS, now.as_millis() as u64);
    }

    /// A Set makes up for one wrong Claim, so a quick player who sometimes slips never waits.
    pub fn note_set(&mut self) {
        self.0.0 = self.0.0.saturating_sub(WRONG_CLAIMS.every_ms.into());
    }

    /// The match time before which the person may pick no card.
    pub fn locked_until(self) -> Duration {
        Duration::from_millis(self.0.opens_at(WRONG_CLAIMS))
    }
}
