//! Keeps a search's ticket with the matchmaker.

use std::time::Duration;

use set3d_protocol::{CloseReason, Queue, rpc::Hello};
use set3d_session::online::{News, Problem};

use super::{Engagement, Worker};
use crate::{Api, Error, Socket};

/// How often a search's ticket is resent. A server widens the rating range only on a resend.
const RENEW_TICKET_EVERY: Duration = Duration::from_secs(5);

/// The least time before a refused ticket is sent again.
const LEAST_WAIT: Duration = Duration::from_millis(500);

impl Worker {
    pub(super) async fn renew_ticket(
        &mut self,
        api: &Api,
        socket: &mut Socket,
    ) -> Result<(), Error> {
        let Engagement::Searching { queue, ticket, is_fresh, is_matched, renew_at } =
            &mut self.engagement
        else {
            return Ok(());
        };
        *renew_at = self.transport.now() + RENEW_TICKET_EVERY;
        if let Some(old) = ticket.clone().filter(|_| !std::mem::take(is_matched)) {
            *is_matched = !socket.withdraw(old).await?;
            if *is_matched {
                return Ok(());
            }
        }
        let refusal = match socket.search(*queue, *is_fresh).await {
            Err(refusal @ Error::Socket(_)) => refusal,
            found => {
                (*ticket, *is_fresh) = (Some(found?), false);
                return Ok(());
            }
        };
        // A refusal has only words, and the greeting has the facts.
        let greeting = api.rpc(&Hello {}).await?;
        let was_told_to_wait =
            matches!(&refusal, Error::Socket(it) if it.message.contains(Queue::WAIT));
        if greeting.banned {
            self.lose_seat(Problem::Closed(CloseReason::Banned)).await;
        } else if greeting.has_seat {
            self.lose_seat(Problem::SeatHeld).await;
        } else if was_told_to_wait {
            let wait = Duration::from_millis(greeting.wait_ms.into());
            (*ticket, *renew_at) = (None, self.transport.now() + wait.max(LEAST_WAIT));
        } else {
            self.lose_seat(refusal.into()).await;
        }
        self.tell(News::Connected(greeting)).await;
        Ok(())
    }
}
