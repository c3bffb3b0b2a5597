//! Coming back after the game was killed or cut off: to the seat, or to the result that was missed.

use bevy::prelude::*;
use set3d_protocol::{RatingChange, Unrated, recovery::HeldSeat};
use set3d_session::{
    GameStateProvider, GameStateSnapshot,
    online::{RemoteSession, Request},
};
use set3d_storage::save::{Change, MatchSummary, StoredMatch, now_ms};

use super::{Activity, Connection, OnlineRequest, Purpose, ReceiveNews, Servers};
use crate::{
    data::Data,
    frames::AppSystems,
    saving::{Preferences, Progress},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, count_missed_deal.after(ReceiveNews).in_set(AppSystems::Input));
    app.add_systems(PostUpdate, remember_seat);
}

/// The latest deal that ended while the player was away. It has been counted.
#[derive(Resource)]
pub struct MissedResult {
    pub snapshot: GameStateSnapshot,
    pub rating: Option<RatingChange>,
    pub unrated: Option<Unrated>,
    pub stored: StoredMatch,
    pub is_told: bool,
}

/// At launch, asks the server about the seat that the game was in when it was killed.
pub fn recover_seat(mut preferences: ResMut<Preferences>, mut commands: Commands) {
    let Some((address, seat)) = preferences.online_choices.seat.clone() else { return };
    match address.parse() {
        Ok(address) => {
            commands.trigger(OnlineRequest::Connect(address, Purpose::Recovery));
            commands.trigger(OnlineRequest::Recover(seat));
        }
        Err(_) => preferences.online_choices.seat = None,
    }
}

/// The seat to offer at the next launch if the game were killed now.
fn seat_of(connection: &Connection) -> Option<HeldSeat> {
    let (match_id, kind) = (connection.match_id.clone()?, connection.room.kind()?);
    let is_over = connection.room.round().is_some_and(RemoteSession::is_over);
    let is_in_play = !is_over && connection.room.me().is_some();
    let is_wanted =
        connection.activity() != Activity::Idle && (is_in_play || kind.outlasts_its_deals());
    is_wanted.then_some(HeldSeat { match_id, kind, day: None })
}

/// Keeps the seat in the settings. Quitting gives it up, and a hosted server ends with the game.
fn remember_seat(
    mut had_connection: Local<bool>,
    mut preferences: ResMut<Preferences>,
    exits: MessageReader<AppExit>,
    (connection, servers): (Option<Res<Connection>>, Res<Servers>),
) {
    // Asking about the seat leaves it in place, until the server has answered.
    let connection = connection.filter(|it| it.purpose != Purpose::Recovery);
    let had_connection = std::mem::replace(&mut *had_connection, connection.is_some());
    let seat = match connection {
        None if !had_connection => return,
        Some(it) if exits.is_empty() && !servers.is_own(&it.address) => {
            seat_of(&it).map(|seat| (it.address.to_string(), seat))
        }
        _ => None,
    };
    if preferences.online_choices.seat != seat {
        preferences.online_choices.seat = seat;
    }
}

fn count_missed_deal(
    mut connection: If<ResMut<Connection>>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
    data: Res<Data>,
) {
    let Some(deal) = connection.missed.take() else { return };
    deal.start.deal_id.into_iter().for_each(|id| connection.request(Request::SeenDeal(id)));
    let Ok(round) = RemoteSession::of_missed(deal) else { return };
    let Some((id, record)) = round.saved_id().zip(round.record().cloned()) else { return };
    if progress.save().stats.has_match(&id) {
        return;
    }
    let (snapshot, stored) = (round.snapshot(), StoredMatch { id, stored_at: now_ms(), record });
    let summary =
        MatchSummary::new(stored.id.clone(), stored.stored_at, round.setup(), &snapshot, &data);
    progress.apply(match summary {
        Some(summary) => Change::Finished(summary, stored.clone()),
        None => Change::Logged(stored.clone()),
    });
    let (rating, unrated) = (round.rating(), round.unrated());
    commands.insert_resource(MissedResult { snapshot, rating, unrated, stored, is_told: false });
}
