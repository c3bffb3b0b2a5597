//! Token-bucket rate limits whose state is a single number, so that it fits in any cache or store.

use serde::{Deserialize, Serialize};

/// A rate limit: a burst of events, and then one per interval.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How many events are allowed at once.
    pub burst: u32,
    /// The time in which one event's allowance is restored.
    pub every_ms: u32,
}

impl Rate {
    /// Match data from one account. Hosts apply it as messages arrive and close the socket of
    /// whoever exceeds it, so that a flood never reaches the queue that all players share.
    pub const MESSAGES: Self = Self { burst: 40, every_ms: 40 };

    /// Match joins by one account. Each puts several calls in a Nakama queue, whose overflow ends
    /// the match.
    pub const JOINS: Self = Self { burst: 20, every_ms: 500 };

    /// RPCs and tickets from one account.
    pub const REQUESTS: Self = Self { burst: 100, every_ms: 50 };
}

/// The state of one [`Rate`] limit: the time at which its whole burst is available again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance(pub u64);

impl Allowance {
    /// The earliest time at which the next event is allowed.
    pub fn opens_at(self, rate: Rate) -> u64 {
        self.0.saturating_sub(u64::from((rate.burst - 1) * rate.every_ms))
    }

    /// Counts one event if the limit allows it, and returns whether it did.
    pub fn take(&mut self, rate: Rate, now: u64) -> bool {
        // A value more than a full burst ahead of `now` means that the clock has been set back.
        if self.0 > now + u64::from(rate.burst * rate.every_ms) {
            self.0 = now;
        }
        let allowed = self.opens_at(rate) <= now;
        if allowed {
            self.0 = self.0.max(now) + u64::from(rate.every_ms);
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_one_each_interval() {
        let (rate, mut allowance) = (Rate { burst: 3, every_ms: 100 }, Allowance::default());
        let times = [1000, 1000, 1000, 1000, 1099, 1100, 1100, 9000, 9000, 9000, 9000];
        let allowed = times.map(|now| u8::from(allowance.take(rate, now)));
        assert_eq!(allowed, [1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0]);
    }

    #[test]
    fn a_clock_that_is_set_back_locks_nobody_out_and_the_limit_still_holds() {
        for step_ms in [2000, 60_000, 365 * 86_400_000] {
            let (now, mut allowance) = (1_800_000_000_000, Allowance::default());
            assert!(allowance.take(Rate::MESSAGES, now + step_ms));
            assert_eq!((0..100).filter(|_| allowance.take(Rate::MESSAGES, now)).count(), 40);
        }
    }
}
