//! Connects to a server, and reconnects with back-off.

use std::time::Duration;

use set3d_protocol::{
    PROTOCOL_VERSION, SEAT_HOLD,
    rpc::{Greeting, Hello},
};
use set3d_session::online::Problem;

use crate::{Api, Socket};

const FIRST_RETRY: Duration = Duration::from_millis(250);
pub const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// How long to keep reconnecting. It is longer than a seat is held, because a room or a restarted
/// server can still be rejoined after that.
const GIVE_UP_AFTER: Duration = SEAT_HOLD.saturating_mul(2);

pub async fn connect(api: &Api) -> Result<(Greeting, Socket), Problem> {
    let greeting = api.rpc(&Hello {}).await?;
    if greeting.protocol != PROTOCOL_VERSION {
        return Err(Problem::Incompatible);
    }
    Ok((greeting, api.socket().await?))
}

/// Exponential back-off. The waits are jittered, so that a server that comes back is not met by
/// all of its clients at once.
pub struct Retries {
    wait: Duration,
    until: Duration,
}

impl Retries {
    pub fn new(now: Duration) -> Self {
        Self { wait: FIRST_RETRY, until: now + GIVE_UP_AFTER }
    }

    pub async fn connect(&mut self, api: &Api) -> Result<(Greeting, Socket), Problem> {
        while api.transport().now() < self.until {
            api.transport().sleep(self.wait.mul_f32(rand::random_range(0.5..1.0))).await;
            self.wait = (self.wait * 2).min(LONGEST_RETRY);
            match connect(api).await {
                Err(problem @ (Problem::Unreachable | Problem::Busy | Problem::ServerFailed)) => {
                    tracing::debug!(%problem, "cannot connect yet")
                }
                result => return result,
            }
        }
        Err(Problem::Unreachable)
    }
}
