//! The connection to one server, and what the player is doing on it.

use std::time::Duration;

use bevy::prelude::*;
use set3d_client::{Api, NakamaMultiplayerService};
use set3d_protocol::{
    ClientMessage, Name, Queue, RatingChange, ServerMessage,
    recovery::{HeldSeat, MissedDeal},
    rpc::{Census, Greeting},
};
use set3d_session::online::{
    DailyStandings, Leaderboard, MultiplayerService, News, Problem, Request, Room, RoomEvent,
    ServerAddress, SocialRequest,
};
use set3d_storage::save::{Change, MatchSummary, new_id, now_ms};

use super::{Network, OnlineEvent, ReceiveNews, social::Social};
use crate::{
    data::Data,
    frames::{AppSystems, Frames},
    saving::{Preferences, Progress},
};

/// How much news is taken in a frame. The rest waits, so that a server cannot hold a frame up.
const NEWS_A_FRAME: usize = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, receive_news.in_set(ReceiveNews).in_set(AppSystems::Input));
    app.add_systems(Last, prepare_for_closing);
}

/// The server that the player has chosen. It is a resource from
/// [`Connect`](super::OnlineRequest::Connect) until [`HangUp`](super::OnlineRequest::HangUp).
#[derive(Resource)]
pub struct Connection {
    pub address: ServerAddress,
    pub purpose: Purpose,
    pub state: ConnectionState,
    /// The match that the player is in, or was in last.
    pub room: Room,
    /// `None` while it is being fetched.
    pub ladder: Option<Result<Leaderboard, Problem>>,
    /// The Daily Challenge's standings, and the real time at which they came. `None` while they are
    /// being fetched.
    pub daily: Option<(Result<Box<DailyStandings>, Problem>, Duration)>,
    pub social: Social,
    /// How many are on the server, once it has said.
    pub census: Option<Census>,
    /// The real time at which the state last changed, or the server last greeted.
    pub state_since: Duration,
    /// A seat that the player can go back to, until they have been asked.
    pub held_seat: Option<HeldSeat>,
    /// Whether the server is being asked for a held seat and a missed result.
    pub is_recovering: bool,
    /// A deal that the player has missed the end of, until it has been counted.
    pub(super) missed: Option<MissedDeal>,
    /// The id of the match that the player is in, or was in last.
    pub(super) match_id: Option<String>,
    /// Whether to remember the address once it has answered.
    pub(super) is_worth_keeping: bool,
    activity: Activity,
    service: Option<Box<dyn MultiplayerService>>,
}

/// What a connection was made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Matches,
    Daily,
    /// Asking, at launch, about the seat that the game was killed in.
    Recovery,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ConnectionState {
    Connecting,
    Up(Greeting),
    Reconnecting,
    Down(Problem),
}

/// What the player is doing on the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Idle,
    Searching(Search),
    /// In the match that a search found. If that comes to nothing, the search goes on.
    Matched(Search),
    /// In a room or a tournament.
    InRoom,
    InDailyRun,
    /// In a Quick Match or a Ranked match that no search has found: after a launch, by a challenge,
    /// or to watch.
    InMatch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    pub queue: Queue,
    /// The real time at which it began.
    pub since: Duration,
}

impl Connection {
    pub(super) fn open(
        network: &Network,
        address: ServerAddress,
        purpose: Purpose,
        is_worth_keeping: bool,
    ) -> Self {
        let service = network.access().map(|(transport, credentials)| {
            let (for_api, address) = (transport.clone(), address.clone());
            let sign_in = move || Api::of(for_api, address, &credentials);
            Box::new(NakamaMultiplayerService::connect(
                transport,
                sign_in,
                network.waker.callback(),
            )) as _
        });
        Self {
            address,
            purpose,
            state: match service {
                Some(_) => ConnectionState::Connecting,
                None => ConnectionState::Down(Problem::Unreachable),
            },
            room: Room::default(),
            ladder: None,
            daily: None,
            social: Social::default(),
            census: None,
            state_since: Duration::ZERO,
            held_seat: None,
            is_recovering: false,
            missed: None,
            match_id: None,
            is_worth_keeping,
            activity: Activity::Idle,
            service,
        }
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Why the connection is down, if it is.
    pub fn failure(&self) -> Option<Problem> {
        if let ConnectionState::Down(problem) = &self.state { Some(problem.clone()) } else { None }
    }

    /// Whether the connection is lost for now. A match that is hung up on meanwhile is not counted,
    /// because the server keeps its true result.
    pub fn is_cut_off(&self) -> bool {
        self.state == ConnectionState::Reconnecting
    }

    /// What the server has said about the player, while it is connected.
    pub fn greeting(&self) -> Option<&Greeting> {
        if let ConnectionState::Up(greeting) = &self.state { Some(greeting) } else { None }
    }

    /// How much longer the player has to wait for a Ranked search, at this real time.
    pub fn wait(&self, now: Duration) -> Duration {
        let wait = Duration::from_millis(self.greeting().map_or(0, |it| it.wait_ms).into());
        (self.state_since + wait).saturating_sub(now)
    }

    /// What the latest deal did to the player's rating.
    pub fn rating(&self) -> Option<RatingChange> {
        self.room.round()?.rating()
    }

    /// Says something in the present match.
    pub fn say(&mut self, message: ClientMessage) {
        self.request(Request::Say(message));
    }

    /// Starts a search or enters a room, under the profile's name and picture as they are now.
    pub(super) fn begin(
        &mut self,
        activity: Activity,
        request: Request,
        progress: &Progress,
    ) -> Option<OnlineEvent> {
        (self.room, self.activity, self.held_seat) = (Room::default(), activity, None);
        self.social.offer = None;
        self.mute_the_blocked();
        let [name, avatar] =
            [&progress.owner_name(), &progress.save().profile.avatar_id].map(|it| Name::new(it));
        self.request(Request::Introduce { name, avatar });
        self.request(request);
        // The connection can have failed while the player was typing a code.
        self.end(self.failure()?)
    }

    /// Gives up the search or the seat. A match that is lost by this is counted.
    pub(super) fn leave(&mut self, progress: &mut Progress, data: &Data) {
        self.loss_if_left(data).into_iter().for_each(|loss| progress.apply(loss));
        self.activity = Activity::Idle;
        self.request(Request::Leave);
    }

    pub(super) fn fetch_ladder(&mut self) {
        self.ladder = self.failure().map(Err);
        self.request(Request::Ladder);
    }

    pub(super) fn fetch_daily(&mut self) {
        self.daily = self.failure().map(|problem| (Err(problem), Duration::ZERO));
        self.request(Request::Daily);
    }

    pub(super) fn recover(&mut self, remembered: Option<HeldSeat>) {
        if !std::mem::replace(&mut self.is_recovering, true) {
            self.request(Request::Recover(remembered));
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        if let Some(service) = &mut self.service {
            service.request(request);
        }
    }

    /// The loss that leaving now would be, if it would be one.
    fn loss_if_left(&self, data: &Data) -> Option<Change> {
        let round = self.room.round().filter(|_| self.activity != Activity::Idle)?;
        MatchSummary::new(
            round.saved_id().unwrap_or_else(new_id),
            now_ms(),
            round.setup(),
            &round.as_if_left()?,
            data,
        )
        .map(Change::Left)
    }

    fn handle_news(&mut self, news: News, now: Duration) -> Option<OnlineEvent> {
        match news {
            News::Connected(greeting) => {
                if greeting.has_missed_deal
                    || (greeting.has_seat && self.activity == Activity::Idle)
                {
                    self.recover(None);
                }
                if self.purpose == Purpose::Matches && self.social.contacts.is_none() {
                    self.ask(SocialRequest::Contacts(None));
                }
                (self.state, self.state_since) = (ConnectionState::Up(greeting), now);
            }
            News::Reconnecting => {
                (self.state, self.state_since) = (ConnectionState::Reconnecting, now)
            }
            News::Seated(match_id) => self.match_id = Some(match_id),
            News::Census(census) => self.census = Some(census),
            News::Recovery(found) => {
                self.is_recovering = false;
                let (found, is_idle) = (found.ok()?, self.activity == Activity::Idle);
                self.held_seat = found.seat.filter(|_| is_idle);
                // A deal that is still on the table ends there, when the match is joined again.
                self.missed = found.missed.filter(|_| is_idle || self.room.round().is_none());
            }
            News::Social(news) => return self.handle_social(news, now),
            News::Ladder(ladder) => self.ladder = Some(ladder),
            News::Daily(standings) => self.daily = Some((standings, now)),
            News::Failed(problem) => {
                (self.daily, self.is_recovering) = (Some((Err(problem.clone()), now)), false);
                self.state = ConnectionState::Down(problem.clone());
                self.ladder.get_or_insert(Err(problem.clone()));
                return self.end(problem);
            }
            News::Refused(problem) => return self.end(problem),
            News::SearchingAgain => {
                self.room = Room::default();
                if let Activity::Matched(search) = self.activity {
                    self.activity = Activity::Searching(search);
                }
            }
            News::Match(message) => return self.handle_message(message),
        }
        None
    }

    fn handle_message(&mut self, message: ServerMessage) -> Option<OnlineEvent> {
        if matches!(&message, ServerMessage::Start(start) if start.is_over) {
            self.recover(None);
        }
        let had_rating = self.rating().is_some();
        let Ok(event) = self.room.receive(message) else {
            self.request(Request::Leave);
            return self.end(Problem::Incompatible);
        };
        if let (Activity::Searching(search), Some(_)) = (self.activity, self.room.lobby()) {
            self.activity = Activity::Matched(search);
            return Some(OnlineEvent::Paired);
        }
        if let (Some(rating), false, ConnectionState::Up(greeting)) =
            (self.rating(), had_rating, &mut self.state)
        {
            greeting.rating = rating.after;
            greeting.ranked_matches = greeting.ranked_matches.saturating_add(1);
        }
        event.map(|event| match event {
            RoomEvent::Dealt => OnlineEvent::Dealt,
            RoomEvent::Emoted(player, emote) => OnlineEvent::Emoted(player, emote),
            RoomEvent::Remarked => OnlineEvent::Remarked,
            RoomEvent::Voided => OnlineEvent::Voided,
        })
    }

    fn end(&mut self, problem: Problem) -> Option<OnlineEvent> {
        (std::mem::replace(&mut self.activity, Activity::Idle) != Activity::Idle)
            .then_some(OnlineEvent::Ended(problem))
    }
}

fn receive_news(
    mut connection: If<ResMut<Connection>>,
    mut events: MessageWriter<OnlineEvent>,
    mut frames: ResMut<Frames>,
    mut preferences: ResMut<Preferences>,
    time: Res<Time<Real>>,
) {
    connection.room.advance(time.delta());
    for _ in 0..NEWS_A_FRAME {
        let Some(news) = connection.service.as_mut().and_then(|service| service.poll()) else {
            break;
        };
        if matches!(news, News::Connected(_)) && connection.is_worth_keeping {
            preferences.online_choices.remember(connection.address.to_string());
        }
        if matches!(news, News::Recovery(Ok(_))) && connection.purpose == Purpose::Recovery {
            preferences.online_choices.seat = None;
        }
        events.write_batch(connection.handle_news(news, time.elapsed()));
        frames.follow_up();
    }
    if let Some(wait) = connection.room.next_wake() {
        frames.wake_in(wait);
    }
}

/// Closing the game leaves an online match too, and the system may close it without another frame.
fn prepare_for_closing(
    connection: Option<Res<Connection>>,
    mut progress: ResMut<Progress>,
    data: Res<Data>,
) {
    progress.bypass_change_detection().set_on_close(
        connection.filter(|it| !it.is_cut_off()).and_then(|it| it.loss_if_left(&data)),
    );
}
