//! What the player can ask of a server. These requests alone begin and end a connection.

use bevy::prelude::*;
use set3d_protocol::{
    ClientMessage, MatchKind, Name, Queue, RoomCode, RoomTerms,
    daily::Day,
    recovery::HeldSeat,
    social::{Challenge, ChallengeOffer, Listing},
    tournament::CreateTournament,
};
use set3d_session::online::{Problem, Request, ServerAddress, SocialRequest};

use super::{Activity, Connection, Network, OnlineEvent, Purpose, Servers, connection::Search};
use crate::{
    data::Data,
    frames::{AppSystems, Frames, is_resuming},
    saving::Progress,
};

pub fn plugin(app: &mut App) {
    app.add_observer(manage_connection).add_observer(use_connection);
    app.add_systems(Update, redial_if_given_up.run_if(is_resuming).in_set(AppSystems::React));
}

/// Trigger one to have it done. Without a connection, all but the first do nothing.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum OnlineRequest {
    /// Connects to a server, in place of any other.
    Connect(ServerAddress, Purpose),
    /// Connects to the same server afresh.
    Redial,
    /// Leaves, and closes the connection.
    HangUp,
    Search(Queue),
    CreateRoom(RoomTerms),
    CreateTournament(CreateTournament),
    JoinRoom(RoomCode),
    /// Joins a listed room, or watches a live match.
    JoinListed(Listing),
    Challenge {
        user_id: String,
        rated: bool,
    },
    Accept(ChallengeOffer),
    Social(SocialRequest),
    PlayDaily(Day),
    /// Asks whether this seat is still being held, and for any result that was missed.
    Recover(HeldSeat),
    Rejoin(HeldSeat),
    /// Gives up the search or the seat.
    Leave,
    Say(ClientMessage),
    FetchLadder,
    FetchDaily,
}

fn manage_connection(
    request: On<OnlineRequest>,
    mut connection: Option<ResMut<Connection>>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
    (network, servers, data): (Network, Res<Servers>, Res<Data>),
) {
    if let (
        OnlineRequest::Connect(..) | OnlineRequest::HangUp | OnlineRequest::Leave,
        Some(connection),
    ) = (&*request, &mut connection)
        && (*request == OnlineRequest::Leave || !connection.is_cut_off())
    {
        connection.leave(&mut progress, &data);
    }
    match (&*request, connection) {
        (OnlineRequest::Connect(address, purpose), _) => {
            let is_worth_keeping = servers.is_worth_keeping(address);
            commands.insert_resource(Connection::open(
                &network,
                address.clone(),
                *purpose,
                is_worth_keeping,
            ));
        }
        (OnlineRequest::Redial, Some(mut old)) => {
            let mut new =
                Connection::open(&network, old.address.clone(), old.purpose, old.is_worth_keeping);
            // Its last deal may have yet to be counted, or be under review.
            new.room = std::mem::take(&mut old.room);
            if new.purpose == Purpose::Daily {
                new.fetch_daily();
            }
            *old = new;
        }
        (OnlineRequest::HangUp, _) => commands.remove_resource::<Connection>(),
        _ => {}
    }
}

fn use_connection(
    request: On<OnlineRequest>,
    mut connection: If<ResMut<Connection>>,
    mut events: MessageWriter<OnlineEvent>,
    mut frames: ResMut<Frames>,
    (progress, time): (Res<Progress>, Res<Time<Real>>),
) {
    let (activity, request) = match request.clone() {
        OnlineRequest::Search(queue) => {
            (Activity::Searching(Search { queue, since: time.elapsed() }), Request::Search(queue))
        }
        OnlineRequest::CreateRoom(terms) => (Activity::InRoom, Request::CreateRoom(terms)),
        OnlineRequest::JoinRoom(code) => (Activity::InRoom, Request::JoinRoom(code)),
        OnlineRequest::CreateTournament(terms) => {
            (Activity::InRoom, Request::CreateTournament(terms))
        }
        OnlineRequest::JoinListed(it) if it.kind == MatchKind::Room => {
            (Activity::InRoom, Request::JoinMatch(it.match_id))
        }
        OnlineRequest::JoinListed(it) => (Activity::InMatch, Request::Watch(it.match_id)),
        OnlineRequest::Challenge { user_id, rated } => {
            let name = Name::new(&progress.owner_name());
            (Activity::InMatch, Request::Challenge(Challenge { user_id, name, rated }))
        }
        OnlineRequest::Accept(offer) => (Activity::InMatch, Request::JoinMatch(offer.match_id)),
        OnlineRequest::Social(request) => return connection.ask(request),
        OnlineRequest::PlayDaily(day) => (Activity::InDailyRun, Request::PlayDaily(day)),
        OnlineRequest::Rejoin(seat) => {
            let activity = match seat.kind {
                MatchKind::Quick | MatchKind::Ranked => Activity::InMatch,
                MatchKind::Room | MatchKind::Tournament => Activity::InRoom,
                MatchKind::Daily => Activity::InDailyRun,
            };
            (activity, Request::Rejoin(seat))
        }
        OnlineRequest::Recover(seat) => return connection.recover(Some(seat)),
        OnlineRequest::Say(message) => return connection.say(message),
        OnlineRequest::FetchLadder => return connection.fetch_ladder(),
        OnlineRequest::FetchDaily => return connection.fetch_daily(),
        OnlineRequest::Connect(..)
        | OnlineRequest::Redial
        | OnlineRequest::HangUp
        | OnlineRequest::Leave => return,
    };
    events.write_batch(connection.begin(activity, request, &progress));
    frames.follow_up();
}

/// The service tries to reconnect for only a minute, which a phone may spend in a pocket.
fn redial_if_given_up(connection: If<Res<Connection>>, mut commands: Commands) {
    if connection.failure() == Some(Problem::Unreachable) {
        commands.trigger(OnlineRequest::Redial);
    }
}
