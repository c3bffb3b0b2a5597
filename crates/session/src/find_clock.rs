//! How long each Set took to find.

use std::time::Duration;

use set3d_rules::{Card, CardGroup, Match, PlayerId};

use crate::REFILL_TIME;

/// Nobody sees a Set and picks it sooner than this, and no find is counted as quicker.
const QUICKEST_FIND: Duration = Duration::from_millis(250);

/// Times a find from when the Board could be read. A Set that is taken too soon for that was found
/// before the refill, so it is timed from when its own cards could be read, or from the player's
/// previous Set if that is later.
#[derive(Clone, Debug)]
pub(crate) struct FindClock {
    /// The match time from which each card on the Board could be read.
    readable_at: [Option<Duration>; Card::COUNT],
    /// When the cards of the latest deal can be read. They are not in `readable_at` yet.
    latest_deal_at: Duration,
    /// When each player began looking for their next Set.
    looking_since: [Duration; Match::MAX_PLAYERS],
}

impl Default for FindClock {
    fn default() -> Self {
        Self {
            readable_at: [None; Card::COUNT],
            latest_deal_at: Duration::ZERO,
            looking_since: Default::default(),
        }
    }
}

impl FindClock {
    /// When the whole of the present Board can be read.
    pub fn board_readable_at(&self) -> Duration {
        self.latest_deal_at.max(self.looking_since.into_iter().min().unwrap_or_default())
    }

    /// Starts every search afresh, because the cards have been hidden.
    pub fn restart(&mut self, now: Duration) {
        self.looking_since.fill(now);
    }

    /// Notes a Set that was taken from this Board, and returns its find time.
    pub fn take(
        &mut self,
        player: PlayerId,
        set: CardGroup,
        board: impl Iterator<Item = Card>,
        now: Duration,
    ) -> Duration {
        for card in board {
            self.readable_at[card.index()].get_or_insert(self.latest_deal_at);
        }
        let readable =
            set.iter().map(|card| self.readable_at[card.index()].unwrap_or(self.latest_deal_at));
        let looking_since = self.looking_since[player.index()];
        let is_early = now < self.board_readable_at() + QUICKEST_FIND;
        let began = if is_early {
            readable.fold(looking_since, Duration::max)
        } else {
            self.board_readable_at()
        };
        (self.latest_deal_at, self.looking_since[player.index()]) = (now + REFILL_TIME, now);
        now.saturating_sub(began).max(QUICKEST_FIND)
    }
}
