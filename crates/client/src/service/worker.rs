//! Keeps a connection up, and a search or a seat with it.

use std::{future::pending, time::Duration};

use set3d_protocol::{
    CloseReason, JoinMetadata, OP_CODE, Outcome, PROTOCOL_VERSION, PlayerTag, Queue, ServerMessage,
    daily::Day,
    nakama::socket::Reply,
    rpc::{Greeting, Hello},
};
use set3d_session::online::{News, Problem, Request};
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep_until},
};

use super::{
    Epoch,
    connecting::{LONGEST_RETRY, Retries, connect},
    lookups,
    outbox::Outbox,
};
use crate::{Api, Error, Socket};

/// A server widens a search only when its ticket is sent again.
const RENEW_TICKET_EVERY: Duration = Duration::from_secs(5);

/// Long enough for the Tick in which a server rates a match that has been left.
const GREET_AFTER_LEAVING: Duration = Duration::from_millis(300);

enum Activity {
    Idle,
    /// A match has been left, which may have changed the rating in the greeting.
    Left {
        greet_at: Instant,
    },
    Searching {
        queue: Queue,
        ticket: Option<String>,
        /// Whether the ticket could not be withdrawn, because it has just been matched.
        is_matched: bool,
        renew_at: Instant,
    },
    /// The server is being asked for the id of the seat's match.
    Entering(Box<Seat>),
    Seated(Box<Seat>),
}

impl Activity {
    fn search(queue: Queue) -> Self {
        Self::Searching { queue, ticket: None, is_matched: false, renew_at: Instant::now() }
    }
}

/// How a seat was come by, which decides what is done if it is lost.
#[derive(Clone, Copy, PartialEq)]
enum WayIn {
    /// A search, to go back to if the match never deals.
    Search(Queue),
    /// A Daily run, which another match can take up.
    Daily(Day),
    Other,
}

struct Seat {
    match_id: String,
    way_in: WayIn,
    tag: Option<PlayerTag>,
    outbox: Outbox,
}

/// The answer to an HTTP call. Those run beside the socket, so that a slow one holds nothing up.
enum Answer {
    News(News),
    Greeting(Option<Greeting>),
    /// The id of the match that was asked for in this epoch.
    MatchId(Epoch, Result<String, Problem>),
}

pub struct Worker<W> {
    requests: mpsc::UnboundedReceiver<Request>,
    news: mpsc::Sender<(Epoch, News)>,
    wake: W,
    epoch: Epoch,
    introduction: JoinMetadata,
    activity: Activity,
    calls: JoinSet<Answer>,
}

/// What the worker woke for.
enum Step {
    Request(Option<Request>),
    Message(Reply),
    Answer(Answer),
    Timer,
}

impl<W: Fn() + Send + Sync> Worker<W> {
    pub fn new(
        requests: mpsc::UnboundedReceiver<Request>,
        news: mpsc::Sender<(Epoch, News)>,
        wake: W,
    ) -> Self {
        let introduction =
            JoinMetadata { protocol: PROTOCOL_VERSION.to_string(), ..JoinMetadata::default() };
        Self {
            requests,
            news,
            wake,
            epoch: 0,
            introduction,
            activity: Activity::Idle,
            calls: JoinSet::new(),
        }
    }

    pub async fn run(mut self, api: Result<Api, Problem>) {
        if let Err(problem) = async { self.stay_connected(&api?).await }.await {
            tracing::warn!(%problem, "the connection is given up");
            self.tell(News::Failed(problem)).await;
        }
    }

    async fn tell(&self, news: News) {
        // Nobody may be listening any more, and then the requests end too.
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
            self.tell(News::Connected(greeting)).await;
            let connected_at = Instant::now();
            match self.serve(api, &mut socket).await {
                Ok(()) => return Ok(()),
                Err(Error::Foreign) => return Err(Problem::Incompatible),
                Err(error) => {
                    tracing::warn!(%error, "the connection is lost");
                    self.tell(News::Reconnecting).await;
                }
            }
            // A connection that drops as soon as it is made does not start the back-off afresh.
            retries =
                retries.filter(|_| connected_at.elapsed() < LONGEST_RETRY).or(Some(Retries::new()));
        }
    }

    /// Runs until the game hangs up or the socket fails.
    async fn serve(&mut self, api: &Api, socket: &mut Socket) -> Result<(), Error> {
        match &mut self.activity {
            Activity::Idle | Activity::Left { .. } | Activity::Entering(_) => {}
            Activity::Searching { queue, .. } => self.activity = Activity::search(*queue),
            Activity::Seated(_) => self.rejoin(api, socket).await?,
        }
        loop {
            let timer = match &self.activity {
                Activity::Idle | Activity::Entering(_) => None,
                Activity::Left { greet_at } => Some(*greet_at),
                Activity::Searching { renew_at, .. } => Some(*renew_at),
                Activity::Seated(seat) => seat.outbox.next_due(),
            };
            let timer = async {
                if let Some(at) = timer { sleep_until(at).await } else { pending().await }
            };
            let step = tokio::select! {
                biased;
                request = self.requests.recv() => Step::Request(request),
                message = socket.next() => Step::Message(message?),
                Some(Ok(answer)) = self.calls.join_next() => Step::Answer(answer),
                () = timer => Step::Timer,
            };
            match step {
                Step::Request(None) => return self.leave(socket).await.or(Ok(())),
                Step::Request(Some(request)) => self.obey(api, socket, request).await?,
                Step::Message(message) => self.hear(socket, message).await?,
                Step::Answer(answer) => self.take_answer(socket, answer).await?,
                Step::Timer if matches!(self.activity, Activity::Left { .. }) => {
                    self.activity = Activity::Idle;
                    let api = api.clone();
                    self.calls
                        .spawn(async move { Answer::Greeting(api.rpc(&Hello {}).await.ok()) });
                }
                Step::Timer => self.renew_ticket(socket).await?,
            }
            if let Activity::Seated(seat) = &mut self.activity {
                for data in seat.outbox.take_due() {
                    socket.send_data(&seat.match_id, data).await?;
                }
            }
        }
    }

    async fn obey(
        &mut self,
        api: &Api,
        socket: &mut Socket,
        request: Request,
    ) -> Result<(), Error> {
        let mut left = Ok(());
        if request.moves_on() {
            self.epoch += 1;
            // Even if the socket has just failed, the request stands for the next one.
            left = self.leave(socket).await;
        }
        let api = api.clone();
        match (request, &mut self.activity) {
            (Request::CreateRoom(terms), _) => {
                self.enter(WayIn::Other, async move { lookups::create_room(&api, &terms).await })
            }
            (Request::JoinRoom(code), _) => {
                self.enter(WayIn::Other, async move { lookups::find_room(&api, code).await })
            }
            (Request::PlayDaily(day), _) => self.enter_daily(api, day),
            (Request::Search(queue), activity) => *activity = Activity::search(queue),
            (Request::Say(message), Activity::Entering(seat) | Activity::Seated(seat)) => {
                seat.outbox.push(message)
            }
            (Request::Introduce { name, avatar }, _) => {
                (self.introduction.name, self.introduction.avatar) = (name, avatar)
            }
            (Request::Ladder, _) => {
                self.calls
                    .spawn(async move { Answer::News(News::Ladder(lookups::ladder(&api).await)) });
            }
            (Request::Daily, _) => {
                self.calls
                    .spawn(async move { Answer::News(News::Daily(lookups::daily(&api).await)) });
            }
            (Request::Say(_) | Request::Leave, _) => {}
        }
        left
    }

    /// Asks for the id of a match, to be joined when it comes.
    fn enter(
        &mut self,
        way_in: WayIn,
        match_id: impl Future<Output = Result<String, Problem>> + Send + 'static,
    ) {
        let epoch = self.epoch;
        self.activity = Activity::Entering(Seat::new(String::new(), way_in));
        self.calls.spawn(async move { Answer::MatchId(epoch, match_id.await) });
    }

    fn enter_daily(&mut self, api: Api, day: Day) {
        self.enter(WayIn::Daily(day), async move { lookups::start_daily(&api, day).await });
    }

    async fn take_answer(&mut self, socket: &mut Socket, answer: Answer) -> Result<(), Error> {
        match answer {
            Answer::News(news) => self.tell(news).await,
            Answer::Greeting(Some(greeting)) => self.tell(News::Connected(greeting)).await,
            Answer::MatchId(epoch, found) if epoch == self.epoch => {
                match (std::mem::replace(&mut self.activity, Activity::Idle), found) {
                    (Activity::Entering(seat), Ok(match_id)) => {
                        self.activity = Activity::Seated(Seat { match_id, ..*seat }.into());
                        self.join(socket).await?;
                    }
                    (_, Err(problem)) => self.lose_seat(problem).await,
                    (other, Ok(_)) => self.activity = other,
                }
            }
            Answer::Greeting(None) | Answer::MatchId(..) => {}
        }
        Ok(())
    }

    async fn join(&mut self, socket: &mut Socket) -> Result<(), Error> {
        if let Some(refusal) = self.knock(socket).await? {
            self.lose_seat(refusal).await;
        }
        Ok(())
    }

    /// Takes the seat again on a new socket. A Daily run outlives its match, and gets another.
    async fn rejoin(&mut self, api: &Api, socket: &mut Socket) -> Result<(), Error> {
        match (self.knock(socket).await?, &self.activity) {
            (Some(Problem::MatchGone), Activity::Seated(seat))
                if let WayIn::Daily(day) = seat.way_in =>
            {
                self.enter_daily(api.clone(), day)
            }
            (Some(refusal), _) => self.lose_seat(refusal).await,
            (None, _) => {}
        }
        Ok(())
    }

    /// Joins the seat's match, if there is a seat. Returns why that was refused, if it was.
    async fn knock(&mut self, socket: &mut Socket) -> Result<Option<Problem>, Error> {
        let Activity::Seated(seat) = &mut self.activity else { return Ok(None) };
        seat.outbox.suspend();
        match socket.join(&seat.match_id, self.introduction.clone()).await {
            Err(refusal @ Error::Socket(_)) => Ok(Some(refusal.into())),
            joined => joined.map(|()| None),
        }
    }

    /// Goes back to searching if the match came to nothing before its first deal.
    async fn lose_seat(&mut self, problem: Problem) {
        tracing::info!(%problem, "there is no seat");
        let fell_through =
            matches!(problem, Problem::MatchGone | Problem::Closed(CloseReason::NotEnoughPlayers));
        match std::mem::replace(&mut self.activity, Activity::Idle) {
            Activity::Seated(seat) if fell_through && let WayIn::Search(queue) = seat.way_in => {
                self.activity = Activity::search(queue);
                self.tell(News::SearchingAgain).await;
            }
            // The run is stored, and is taken up again when the server is back.
            Activity::Seated(seat)
                if matches!(
                    (seat.way_in, &problem),
                    (WayIn::Daily(_), Problem::Closed(CloseReason::ServerStopping))
                ) =>
            {
                self.activity = Activity::Seated(seat);
            }
            _ => self.tell(News::Refused(problem)).await,
        }
    }

    async fn leave(&mut self, socket: &mut Socket) -> Result<(), Error> {
        match std::mem::replace(&mut self.activity, Activity::Idle) {
            Activity::Searching { ticket: Some(ticket), .. } => {
                socket.withdraw(ticket).await.map(drop)
            }
            Activity::Seated(seat) => {
                let left = socket.leave(&seat.match_id).await;
                self.activity = Activity::Left { greet_at: Instant::now() + GREET_AFTER_LEAVING };
                left
            }
            _ => Ok(()),
        }
    }

    async fn renew_ticket(&mut self, socket: &mut Socket) -> Result<(), Error> {
        let Activity::Searching { queue, ticket, is_matched, renew_at } = &mut self.activity else {
            return Ok(());
        };
        *renew_at = Instant::now() + RENEW_TICKET_EVERY;
        if let Some(old) = ticket.clone().filter(|_| !std::mem::take(is_matched)) {
            *is_matched = !socket.withdraw(old).await?;
            if *is_matched {
                return Ok(());
            }
        }
        match socket.search(*queue).await {
            Err(refusal @ Error::Socket(_)) => self.lose_seat(refusal.into()).await,
            found => *ticket = Some(found?),
        }
        Ok(())
    }

    async fn hear(&mut self, socket: &mut Socket, message: Reply) -> Result<(), Error> {
        match (message, &mut self.activity) {
            (
                Reply::MatchmakerMatched { match_id, ticket: matched, .. },
                Activity::Searching { queue, ticket, .. },
            ) if !match_id.is_empty() && ticket.as_ref() == Some(&matched) => {
                self.activity = Activity::Seated(Seat::new(match_id, WayIn::Search(*queue)));
                self.join(socket).await?;
            }
            (Reply::MatchData(data), Activity::Seated(seat))
                if data.match_id == seat.match_id && data.op_code == OP_CODE =>
            {
                match ServerMessage::read(&data.data).map_err(|_| Error::Foreign)? {
                    Some(ServerMessage::Closed { reason }) => {
                        self.lose_seat(Problem::Closed(reason)).await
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

impl Seat {
    fn new(match_id: String, way_in: WayIn) -> Box<Self> {
        Box::new(Self { match_id, way_in, tag: None, outbox: Outbox::default() })
    }

    /// Returns whether a message is news to the game.
    fn note(&mut self, message: &ServerMessage) -> bool {
        match message {
            &ServerMessage::Welcome { player_id, last_seq } => {
                self.tag = player_id;
                self.outbox.welcome(last_seq);
            }
            ServerMessage::Start(_) if matches!(self.way_in, WayIn::Search(_)) => {
                self.way_in = WayIn::Other
            }
            ServerMessage::ClaimResult(result) => {
                let is_awaited = result.player_id == self.tag && self.outbox.answer(result);
                return is_awaited || matches!(result.outcome, Outcome::Valid | Outcome::Invalid);
            }
            _ => {}
        }
        true
    }
}
