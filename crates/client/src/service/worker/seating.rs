//! Entering a match, coming back to it, and leaving or losing the seat.

use set3d_protocol::{CloseReason, JoinMetadata, daily::Day};
use set3d_session::online::{News, Problem};

use super::{CallResult, Engagement, Membership, SeatOrigin, Worker, lookups};
use crate::{Api, Error, Socket, transport::MaybeSend};

impl Worker {
    /// Asks for the id of a match, to be joined when it comes.
    pub(super) fn enter(
        &mut self,
        origin: SeatOrigin,
        match_id: impl Future<Output = Result<String, Problem>> + MaybeSend + 'static,
    ) {
        let epoch = self.epoch;
        self.engagement = Engagement::Entering(Membership::new(String::new(), origin));
        self.call(async move { CallResult::MatchId(epoch, match_id.await) });
    }

    pub(super) fn enter_daily(&mut self, api: Api, day: Day) {
        self.enter(SeatOrigin::Daily(day), async move { lookups::start_daily(&api, day).await });
    }

    pub(super) async fn join(&mut self, socket: &mut Socket) -> Result<(), Error> {
        if let Engagement::Seated(seat) = &self.engagement {
            self.tell(News::Seated(seat.match_id.clone())).await;
        }
        if let Some(refusal) = self.try_join(socket).await? {
            self.lose_seat(refusal).await;
        }
        Ok(())
    }

    /// Rejoins the match on a new socket. If a Daily run's or a tournament's match is gone, it asks for a new one.
    pub(super) async fn rejoin(&mut self, api: &Api, socket: &mut Socket) -> Result<(), Error> {
        match (self.try_join(socket).await?, &self.engagement) {
            (Some(Problem::MatchGone), Engagement::Seated(seat))
                if let SeatOrigin::Daily(day) = seat.origin =>
            {
                self.enter_daily(api.clone(), day)
            }
            (Some(Problem::MatchGone), Engagement::Seated(seat))
                if let SeatOrigin::Tournament(code) = &seat.origin =>
            {
                let (api, origin, code) = (api.clone(), seat.origin.clone(), code.clone());
                self.enter(origin, async move { lookups::find_room(&api, code).await })
            }
            (Some(refusal), _) => self.lose_seat(refusal).await,
            (None, _) => {}
        }
        Ok(())
    }

    /// Joins the seat's match, if there is a seat. Returns why that was refused, if it was.
    async fn try_join(&mut self, socket: &mut Socket) -> Result<Option<Problem>, Error> {
        let Engagement::Seated(seat) = &mut self.engagement else { return Ok(None) };
        seat.outbox.suspend();
        let spectate = (seat.origin == SeatOrigin::Watching).to_string();
        match socket
            .join(&seat.match_id, JoinMetadata { spectate, ..self.introduction.clone() })
            .await
        {
            Err(refusal @ Error::Socket(_)) => Ok(Some(refusal.into())),
            joined => joined.map(|()| None),
        }
    }

    /// Handles the loss of a seat. If a matchmade match ended before its first deal, the search resumes.
    pub(super) async fn lose_seat(&mut self, problem: Problem) {
        tracing::info!(%problem, "there is no seat");
        let fell_through =
            matches!(problem, Problem::MatchGone | Problem::Closed(CloseReason::NotEnoughPlayers));
        match std::mem::replace(&mut self.engagement, Engagement::Idle) {
            Engagement::Seated(seat)
                if fell_through && let SeatOrigin::Search(queue) = seat.origin =>
            {
                self.engagement = Engagement::search(queue, false);
                self.tell(News::SearchingAgain).await;
            }
            // A run or a tournament is stored, and is taken up again when the server is back.
            Engagement::Seated(seat)
                if matches!(
                    (&seat.origin, &problem),
                    (
                        SeatOrigin::Daily(_) | SeatOrigin::Tournament(_),
                        Problem::Closed(CloseReason::ServerStopping)
                    )
                ) =>
            {
                self.engagement = Engagement::Seated(seat);
            }
            lost => {
                let mut problem = problem;
                if let Engagement::Seated(seat) = lost {
                    self.engagement = Engagement::left(self.transport.now());
                    if fell_through && seat.origin == SeatOrigin::Challenge {
                        problem = Problem::Declined;
                    }
                }
                self.tell(News::Refused(problem)).await;
            }
        }
    }

    pub(super) async fn leave(&mut self, socket: &mut Socket) -> Result<(), Error> {
        match std::mem::replace(&mut self.engagement, Engagement::Idle) {
            Engagement::Searching { ticket: Some(ticket), .. } => {
                socket.withdraw(ticket).await.map(drop)
            }
            Engagement::Seated(seat) => {
                let left = socket.leave(&seat.match_id).await;
                self.engagement = Engagement::left(self.transport.now());
                left
            }
            _ => Ok(()),
        }
    }
}
