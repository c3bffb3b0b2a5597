//! The connection to a server. Requests go out through [`Connection`], and what comes of them is
//! in it, with an [`OnlineEvent`] for whatever the screens have to act on.

mod cloud;
mod hosting;

use std::time::Duration;

use bevy::prelude::*;
use set3d_client::{NakamaMultiplayerService, ServerAddress};
use set3d_protocol::{
    ClientMessage, Emote, Name, PlayerTag, Queue, RatingChange, ServerMessage, rpc::Greeting,
};
use set3d_session::online::{
    DailyStandings, Leaderboard, MultiplayerService, News, Problem, Request, Room, RoomEvent,
};
use set3d_storage::save::Credentials;

use crate::{
    AppSystems,
    frames::{self, Frames},
    lifecycle::is_resuming,
    saving::{Preferences, Progress, SaveDir},
    screens::owner_name,
};
pub use cloud::{AccountEvent, Cloud, choose_home, delete_account, join_account, stop_syncing};
pub use hosting::{Hosting, LanHosts, start_hosting};

/// The rest waits, so that a server that floods cannot hold a frame up.
const NEWS_A_FRAME: usize = 64;

pub fn plugin(app: &mut App) {
    app.add_plugins(cloud::plugin).add_message::<OnlineEvent>();
    app.add_systems(Update, listen.run_if(resource_exists::<Connection>).in_set(AppSystems::Input));
    app.add_systems(Update, redial_if_given_up.run_if(is_resuming).in_set(AppSystems::React));
}

/// With this, the game contacts no other machine. Tests insert it, since random input can type an address.
#[derive(Resource)]
pub struct LoopbackOnly;

fn may_contact(world: &World, address: &ServerAddress) -> bool {
    address.is_loopback() || !world.contains_resource::<LoopbackOnly>()
}

fn credentials(world: &World) -> Credentials {
    Credentials::in_folder(world.resource::<SaveDir>().0.clone())
}

/// The server that the player has chosen. Removing it hangs up.
#[derive(Resource)]
pub struct Connection {
    pub address: ServerAddress,
    pub purpose: Purpose,
    /// Whether to remember the address once it has answered. One that was found on a LAN will mean
    /// another machine on the next.
    pub is_worth_keeping: bool,
    pub link: Link,
    pub activity: Activity,
    /// The match that the player is in, or was in last.
    pub room: Room,
    /// `None` while it is being fetched.
    pub ladder: Option<Result<Leaderboard, Problem>>,
    /// The same, with the real time at which it came.
    pub daily: Option<(Result<Box<DailyStandings>, Problem>, Duration)>,
    service: Option<Box<dyn MultiplayerService>>,
}

/// Which screens a connection was made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Matches,
    Daily,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Connecting,
    Up(Greeting),
    Reconnecting,
    Down(Problem),
}

/// What the player is doing on the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Idle,
    /// Looking for a match since this real time, or in the one that was found.
    Matchmaking {
        queue: Queue,
        since: Duration,
    },
    InRoom,
    InDailyRun,
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum OnlineEvent {
    /// The server has said who is in the match.
    Gathered,
    Dealt,
    Emoted(PlayerTag, Emote),
    SearchingAgain,
    /// The match or the search is over, and not by the player's wish.
    Ended(Problem),
}

/// Connects to a server, in place of any other.
pub fn connect(world: &mut World, address: ServerAddress, purpose: Purpose) {
    hang_up(world);
    let dial = || {
        NakamaMultiplayerService::connect(address.clone(), credentials(world), frames::waker(world))
            .ok()
    };
    let service = may_contact(world, &address).then(dial).flatten();
    let connection = Connection {
        is_worth_keeping: world
            .get_resource::<Hosting>()
            .is_none_or(|it| it.own_address() != address),
        address,
        purpose,
        link: if service.is_some() { Link::Connecting } else { Link::Down(Problem::Unreachable) },
        activity: Activity::Idle,
        room: Room::default(),
        ladder: None,
        daily: None,
        service: service.map(|it| Box::new(it) as _),
    };
    world.insert_resource(connection);
}

/// Connects to the same server afresh.
pub fn redial(world: &mut World) {
    let Some(mut old) = world.get_resource_mut::<Connection>() else { return };
    let (address, purpose, is_worth_keeping) =
        (old.address.clone(), old.purpose, old.is_worth_keeping);
    // Its last deal may have yet to be counted, or be under review.
    let room = std::mem::take(&mut old.room);
    connect(world, address, purpose);
    let mut connection = world.resource_mut::<Connection>();
    (connection.is_worth_keeping, connection.room) = (is_worth_keeping, room);
    if purpose == Purpose::Daily {
        connection.fetch_daily();
    }
}

/// The service mends a broken link by itself for a minute, which a phone may spend in a pocket.
fn redial_if_given_up(world: &mut World) {
    if world.get_resource().and_then(Connection::failure) == Some(Problem::Unreachable) {
        redial(world);
    }
}

/// Leaves first, so that there is nothing to wait for.
pub fn hang_up(world: &mut World) {
    world.remove_resource::<Connection>().into_iter().for_each(|mut connection| connection.leave());
}

/// Starts a search or enters a room, under the profile's name and picture as they are now.
pub fn begin(world: &mut World, request: Request) {
    let (name, since) = (Name::new(&owner_name(world)), world.resource::<Time<Real>>().elapsed());
    let avatar = Name::new(&world.resource::<Progress>().save().profile.avatar_id);
    let Some(mut connection) = world.get_resource_mut::<Connection>() else { return };
    connection.room = Room::default();
    connection.activity = match request {
        Request::Search(queue) => Activity::Matchmaking { queue, since },
        Request::PlayDaily(_) => Activity::InDailyRun,
        _ => Activity::InRoom,
    };
    connection.request(Request::Introduce { name, avatar });
    connection.request(request);
    // The link can have failed while the player was typing a code.
    if let Some(event) = connection.failure().and_then(|problem| connection.end(problem)) {
        world.write_message(event);
        world.resource_mut::<Frames>().follow_up();
    }
}

/// Says something in the present match.
pub fn say(world: &mut World, message: ClientMessage) {
    if let Some(mut connection) = world.get_resource_mut::<Connection>() {
        connection.request(Request::Say(message));
    }
}

impl Connection {
    pub fn request(&mut self, request: Request) {
        if let Some(service) = &mut self.service {
            service.request(request);
        }
    }

    pub fn leave(&mut self) {
        self.activity = Activity::Idle;
        self.request(Request::Leave);
    }

    pub fn fetch_ladder(&mut self) {
        self.ladder = self.failure().map(Err);
        self.request(Request::Ladder);
    }

    pub fn fetch_daily(&mut self) {
        self.daily = self.failure().map(|problem| (Err(problem), Duration::ZERO));
        self.request(Request::Daily);
    }

    /// Why the link is down, if it is.
    pub fn failure(&self) -> Option<Problem> {
        if let Link::Down(problem) = &self.link { Some(problem.clone()) } else { None }
    }

    fn take(&mut self, news: News, now: Duration) -> Option<OnlineEvent> {
        match news {
            News::Connected(greeting) => self.link = Link::Up(greeting),
            News::Reconnecting => self.link = Link::Reconnecting,
            News::Ladder(ladder) => self.ladder = Some(ladder),
            News::Daily(standings) => self.daily = Some((standings, now)),
            News::Failed(problem) => {
                self.daily = Some((Err(problem.clone()), now));
                self.link = Link::Down(problem.clone());
                self.ladder.get_or_insert(Err(problem.clone()));
                return self.end(problem);
            }
            News::Refused(problem) => return self.end(problem),
            News::SearchingAgain => {
                self.room = Room::default();
                return Some(OnlineEvent::SearchingAgain);
            }
            News::Match(message) => return self.hear(message),
        }
        None
    }

    fn hear(&mut self, message: ServerMessage) -> Option<OnlineEvent> {
        let (had_lobby, had_rating) = (self.room.lobby().is_some(), self.rating().is_some());
        let event = match self.room.receive(message) {
            Ok(Some(RoomEvent::Dealt)) => Some(OnlineEvent::Dealt),
            Ok(Some(RoomEvent::Emoted(player, emote))) => Some(OnlineEvent::Emoted(player, emote)),
            Ok(None) => {
                (!had_lobby && self.room.lobby().is_some()).then_some(OnlineEvent::Gathered)
            }
            Err(_) => {
                self.request(Request::Leave);
                self.end(Problem::Incompatible)
            }
        };
        if let (Some(rating), false, Link::Up(greeting)) =
            (self.rating(), had_rating, &mut self.link)
        {
            (greeting.rating, greeting.ranked_matches) =
                (rating.after, greeting.ranked_matches.saturating_add(1));
        }
        event
    }

    /// What the latest deal did to the player's rating.
    pub fn rating(&self) -> Option<RatingChange> {
        self.room.round()?.rating()
    }

    fn end(&mut self, problem: Problem) -> Option<OnlineEvent> {
        (std::mem::replace(&mut self.activity, Activity::Idle) != Activity::Idle)
            .then_some(OnlineEvent::Ended(problem))
    }
}

pub fn listen(
    mut connection: ResMut<Connection>,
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
        events.write_batch(connection.take(news, time.elapsed()));
        frames.follow_up();
    }
    if let Some(wait) = connection.room.next_wake() {
        frames.wake_in(wait);
    }
}
