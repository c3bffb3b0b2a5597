//! The background task that keeps the connection open, and restores a search or a seat on reconnecting.

mod searching;
mod seating;

use std::{future::pending, sync::Arc, time::Duration};

use set3d_protocol::{
    JoinMetadata, OP_CODE, PROTOCOL_VERSION, ServerMessage,
    nakama::socket::SocketReply,
    recovery::{HeldSeat, SeenDeal},
    rpc::{Census, Hello},
    social::Notice,
};
use set3d_session::online::{Feed, News, Problem, Request, SocialNews, SocialRequest};
use tokio::sync::mpsc;

use super::{
    Epoch,
    connecting::{LONGEST_RETRY, Retries, connect},
    engagement::Engagement,
    lookups,
    seat::{Membership, SeatOrigin},
};
use crate::{Api, Error, Socket, Transport, transport::MaybeSend};

/// How often the server is asked how many are here, outside a match.
const CENSUS_EVERY: Duration = Duration::from_secs(5);

/// The result of an HTTP call. Calls run as separate tasks, so a slow one never delays the socket.
enum CallResult {
    /// What to tell the game, if anything.
    News(Option<News>),
    /// A list that has been fetched again. The game is woken only if it has changed.
    Refetched(Option<SocialNews>),
    /// The id of the match that was asked for in this epoch.
    MatchId(Epoch, Result<String, Problem>),
}

pub struct Worker {
    transport: Arc<dyn Transport>,
    requests: mpsc::UnboundedReceiver<Request>,
    news: mpsc::Sender<(Epoch, News)>,
    wake: Box<dyn Fn() + Send + Sync>,
    epoch: Epoch,
    introduction: JoinMetadata,
    engagement: Engagement,
    /// The latest census, and when to take the next. There is none on a server that is too old for it.
    census: Option<(Census, Duration)>,
    /// The list that is fetched again with each census, and the latest news of any list.
    feed: Option<Feed>,
    last_fetched: Option<SocialNews>,
    /// The match of a challenge that was declined before the server had named it.
    declined_early: Option<String>,
    /// Both ends of the channel on which HTTP calls answer.
    answers: (mpsc::UnboundedSender<CallResult>, mpsc::UnboundedReceiver<CallResult>),
}

/// What the worker woke for.
enum Step {
    Request(Option<Request>),
    Message(SocketReply),
    CallResult(CallResult),
    Timer,
    Census,
}

impl Worker {
    pub fn new(
        transport: Arc<dyn Transport>,
        requests: mpsc::UnboundedReceiver<Request>,
        news: mpsc::Sender<(Epoch, News)>,
        wake: Box<dyn Fn() + Send + Sync>,
    ) -> Self {
        let introduction =
            JoinMetadata { protocol: PROTOCOL_VERSION.to_string(), ..JoinMetadata::default() };
        Self {
            transport,
            requests,
            news,
            wake,
            epoch: 0,
            introduction,
            engagement: Engagement::Idle,
            census: None,
            feed: None,
            declined_early: None,
            last_fetched: None,
            answers: mpsc::unbounded_channel(),
        }
    }

    pub async fn run(mut self, api: Result<Api, Problem>) {
        if let Err(problem) = async { self.stay_connected(&api?).await }.await {
            tracing::warn!(%problem, "the connection is given up");
            self.tell(News::Failed(problem)).await;
        }
    }

    async fn tell(&self, news: News) {
        // Sending fails only if the game has dropped the service, which also closes the request queue.
        self.news.send((self.epoch, news)).await.ok();
        (self.wake)();
    }

    async fn stay_connected(&mut self, api: &Api) -> Result<(), Problem> {
        let mut retries = None::<Retries>;
        loop {
            let attempt = async {
                match &mut retries {
                    Some(retries) => retries.connect(api).await,
                    None => connect(api).await,
                }
            };
            let (greeting, mut socket) = tokio::select! {
                connected = attempt => connected?,
                () = self.news.closed() => return Ok(()),
            };
            tracing::info!(server = api.origin(), "connected");
            self.census = (greeting.season > 0).then(Default::default);
            self.tell(News::Connected(greeting)).await;
            let connected_at = self.transport.now();
            match self.serve(api, &mut socket).await {
                Ok(()) => return Ok(()),
                Err(Error::UnexpectedReply) => return Err(Problem::Incompatible),
                Err(error) => {
                    tracing::warn!(%error, "the connection is lost");
                    self.tell(News::Reconnecting).await;
                }
            }
            // A connection that drops as soon as it is made does not start the back-off afresh.
            let now = self.transport.now();
            retries =
                retries.filter(|_| now < connected_at + LONGEST_RETRY).or(Some(Retries::new(now)));
        }
    }

    /// Handles requests and messages until the game drops the service or the socket fails.
    async fn serve(&mut self, api: &Api, socket: &mut Socket) -> Result<(), Error> {
        match &mut self.engagement {
            Engagement::Idle | Engagement::Left { .. } | Engagement::Entering(_) => {}
            Engagement::Searching { queue, is_fresh, .. } => {
                self.engagement = Engagement::search(*queue, *is_fresh)
            }
            Engagement::Seated(_) => self.rejoin(api, socket).await?,
        }
        loop {
            let census_at =
                self.census.map(|(_, at)| at).filter(|_| !self.engagement.is_in_match());
            let [timer, census] = [self.engagement.due_at(), census_at].map(|at| match at {
                Some(at) => self.transport.sleep(at.saturating_sub(self.transport.now())),
                None => Box::pin(pending()),
            });
            let step = tokio::select! {
                biased;
                request = self.requests.recv() => Step::Request(request),
                message = socket.next() => Step::Message(message?),
                Some(answer) = self.answers.1.recv() => Step::CallResult(answer),
                () = timer => Step::Timer,
                () = census => Step::Census,
            };
            match step {
                Step::Request(None) => return self.leave(socket).await.or(Ok(())),
                Step::Request(Some(request)) => self.handle_request(api, socket, request).await?,
                Step::Message(message) => self.handle_message(socket, message).await?,
                Step::CallResult(answer) => self.take_answer(socket, answer).await?,
                Step::Timer if matches!(self.engagement, Engagement::Left { .. }) => {
                    self.engagement = Engagement::Idle;
                    let api = api.clone();
                    self.call(async move {
                        CallResult::News(api.rpc(&Hello {}).await.ok().map(News::Connected))
                    });
                }
                Step::Timer => self.renew_ticket(api, socket).await?,
                Step::Census => {
                    self.take_census(socket).await?;
                    let (api, request) = (api.clone(), SocialRequest::Follow(self.feed));
                    self.call(async move {
                        CallResult::Refetched(lookups::social(&api, request).await)
                    });
                }
            }
            if let Engagement::Seated(seat) = &mut self.engagement {
                for data in seat.outbox.take_due(self.transport.now()) {
                    socket.send_data(&seat.match_id, data).await?;
                }
            }
        }
    }

    async fn handle_request(
        &mut self,
        api: &Api,
        socket: &mut Socket,
        request: Request,
    ) -> Result<(), Error> {
        let mut left = Ok(());
        if request.moves_on() {
            self.epoch += 1;
            // A socket error is returned only at the end, so that the request survives a reconnection.
            left = self.leave(socket).await;
        }
        let api = api.clone();
        match (request, &mut self.engagement) {
            (Request::CreateRoom(terms), _) => {
                self.enter(SeatOrigin::Other, async move { lookups::create(&api, &terms).await })
            }
            (Request::CreateTournament(terms), _) => {
                self.enter(SeatOrigin::Other, async move { lookups::create(&api, &terms).await })
            }
            (Request::Challenge(it), _) => self
                .enter(SeatOrigin::Challenge, async move { lookups::challenge(&api, &it).await }),
            (Request::JoinMatch(match_id), _) => {
                self.enter(SeatOrigin::Other, async { Ok(match_id) })
            }
            (Request::Watch(match_id), _) => {
                self.enter(SeatOrigin::Watching, async { Ok(match_id) })
            }
            (Request::Social(request), _) => {
                if let SocialRequest::Follow(feed) = request {
                    self.feed = feed;
                }
                self.call(async move {
                    CallResult::News(lookups::social(&api, request).await.map(News::Social))
                });
            }
            (Request::JoinRoom(code), _) => {
                self.enter(SeatOrigin::Other, async move { lookups::find_room(&api, code).await })
            }
            (Request::PlayDaily(day), _) => self.enter_daily(api, day),
            (Request::Rejoin(HeldSeat { day: Some(day), .. }), _) => self.enter_daily(api, day),
            (Request::Rejoin(seat), _) => {
                self.enter(SeatOrigin::Other, async { Ok(seat.match_id) })
            }
            (Request::Search(queue), engagement) => *engagement = Engagement::search(queue, true),
            (Request::Say(message), Engagement::Entering(seat) | Engagement::Seated(seat)) => {
                seat.outbox.push(message, self.transport.now())
            }
            (Request::Introduce { name, avatar }, _) => {
                (self.introduction.name, self.introduction.avatar) = (name, avatar)
            }
            (Request::Ladder, _) => {
                self.call(async move {
                    CallResult::News(Some(News::Ladder(lookups::ladder(&api).await)))
                });
            }
            (Request::Daily, _) => {
                self.call(async move {
                    CallResult::News(Some(News::Daily(lookups::daily(&api).await)))
                });
            }
            (Request::Recover(seat), _) => self.call(async move {
                CallResult::News(Some(News::Recovery(lookups::recovery(&api, seat).await)))
            }),
            // If this is lost, the deal is offered again and the game knows it by its id.
            (Request::SeenDeal(deal_id), _) => self.call(async move {
                api.rpc(&SeenDeal { deal_id }).await.ok();
                CallResult::News(None)
            }),
            (Request::Say(_) | Request::Leave, _) => {}
        }
        left
    }

    /// Makes an HTTP call in the background.
    fn call(&self, call: impl Future<Output = CallResult> + MaybeSend + 'static) {
        let answers = self.answers.0.clone();
        self.transport.spawn(Box::pin(async move { _ = answers.send(call.await) }));
    }

    async fn take_answer(&mut self, socket: &mut Socket, answer: CallResult) -> Result<(), Error> {
        match answer {
            CallResult::Refetched(news) if news == self.last_fetched => {}
            CallResult::Refetched(Some(news)) | CallResult::News(Some(News::Social(news))) => {
                self.last_fetched = Some(news.clone());
                self.tell(News::Social(news)).await
            }
            CallResult::News(Some(news)) => self.tell(news).await,
            CallResult::MatchId(epoch, found) if epoch == self.epoch => {
                match (std::mem::replace(&mut self.engagement, Engagement::Idle), found) {
                    (_, Ok(match_id)) if self.declined_early.take().as_ref() == Some(&match_id) => {
                        self.lose_seat(Problem::Declined).await
                    }
                    (Engagement::Entering(seat), Ok(match_id)) => {
                        self.engagement =
                            Engagement::Seated(Membership { match_id, ..*seat }.into());
                        self.join(socket).await?;
                    }
                    (_, Err(problem)) => self.lose_seat(problem).await,
                    (other, Ok(_)) => self.engagement = other,
                }
            }
            CallResult::News(None) | CallResult::Refetched(None) | CallResult::MatchId(..) => {}
        }
        Ok(())
    }

    async fn take_census(&mut self, socket: &mut Socket) -> Result<(), Error> {
        let known = self.census.unwrap_or_default().0;
        let census = match socket.census().await {
            Err(Error::Socket(_)) => known,
            census => census?,
        };
        self.census = Some((census, self.transport.now() + CENSUS_EVERY));
        if census != known {
            self.tell(News::Census(census)).await;
        }
        Ok(())
    }

    async fn handle_notice(&mut self, socket: &mut Socket, notice: Notice) -> Result<(), Error> {
        match (notice, &self.engagement) {
            (Notice::Challenged(offer), _) => {
                self.tell(News::Social(SocialNews::Challenged(offer))).await
            }
            // A game that is busy declines at once, which can be before the match's id has come.
            (Notice::Declined(match_id), Engagement::Entering(_)) => {
                self.declined_early = Some(match_id)
            }
            (Notice::Declined(match_id), Engagement::Seated(seat))
                if seat.origin == SeatOrigin::Challenge && seat.match_id == match_id =>
            {
                socket.leave(&match_id).await?;
                self.lose_seat(Problem::Declined).await;
            }
            (Notice::Declined(_), _) => {}
        }
        Ok(())
    }

    async fn handle_message(
        &mut self,
        socket: &mut Socket,
        message: SocketReply,
    ) -> Result<(), Error> {
        match (message, &mut self.engagement) {
            (
                SocketReply::MatchmakerMatched { match_id, ticket: matched, .. },
                Engagement::Searching { queue, ticket, .. },
            ) if !match_id.is_empty() && ticket.as_ref() == Some(&matched) => {
                self.engagement =
                    Engagement::Seated(Membership::new(match_id, SeatOrigin::Search(*queue)));
                self.join(socket).await?;
            }
            (SocketReply::Notifications { notifications }, _) => {
                for notice in
                    notifications.iter().filter_map(|it| serde_json::from_str(&it.content).ok())
                {
                    self.handle_notice(socket, notice).await?;
                }
            }
            (SocketReply::MatchData(data), Engagement::Seated(seat))
                if data.match_id == seat.match_id && data.op_code == OP_CODE =>
            {
                match ServerMessage::read(&data.data).map_err(|_| Error::UnexpectedReply)? {
                    Some(ServerMessage::Closed { reason }) => {
                        self.lose_seat(Problem::Closed(reason)).await
                    }
                    Some(ServerMessage::Ping { nonce }) => {
                        socket.send_data(&seat.match_id, seat.outbox.pong(nonce)).await?
                    }
                    Some(message) if seat.note(&message) => self.tell(News::Match(message)).await,
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }
}
