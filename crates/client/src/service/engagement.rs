//! The search or match that the client is in, if any. Times are by the transport's clock.

use std::time::Duration;

use set3d_protocol::Queue;

use super::seat::Membership;

/// How long to wait after a match before fetching the rating, which the next Tick updates.
const GREET_AFTER_LEAVING: Duration = Duration::from_millis(300);

pub enum Engagement {
    Idle,
    /// A match is over or has been left, which may have changed the greeting.
    Left {
        greet_at: Duration,
    },
    Searching {
        queue: Queue,
        ticket: Option<String>,
        /// Whether the server has yet to take a ticket of this search.
        is_fresh: bool,
        /// Whether the ticket could not be withdrawn, because it has just been matched.
        is_matched: bool,
        renew_at: Duration,
    },
    /// The server is being asked for the id of the seat's match.
    Entering(Box<Membership>),
    Seated(Box<Membership>),
}

impl Engagement {
    pub fn search(queue: Queue, is_fresh: bool) -> Self {
        Self::Searching {
            queue,
            ticket: None,
            is_fresh,
            is_matched: false,
            renew_at: Duration::ZERO,
        }
    }

    pub fn left(now: Duration) -> Self {
        Self::Left { greet_at: now + GREET_AFTER_LEAVING }
    }

    pub fn is_in_match(&self) -> bool {
        matches!(self, Self::Entering(_) | Self::Seated(_))
    }

    /// When there is something to send.
    pub fn due_at(&self) -> Option<Duration> {
        match self {
            Self::Idle | Self::Entering(_) => None,
            Self::Left { greet_at } => Some(*greet_at),
            Self::Searching { renew_at, .. } => Some(*renew_at),
            Self::Seated(seat) => seat.outbox.next_due(),
        }
    }
}
