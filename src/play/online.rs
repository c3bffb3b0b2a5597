//! Puts the deal that a server referees on the table.

use bevy::prelude::*;
use set3d_session::{GameStateProvider, online::RemoteSession};

use super::{
    io::MatchIo,
    seating::{Seating, add_runner},
};
use crate::{
    frames::AppSystems,
    online::{Connection, OnlineEvent, ReceiveNews},
};

pub fn plugin(app: &mut App) {
    add_runner::<OnlineMatch, _>(app, run_round);
    app.add_systems(Update, seat_new_deal.after(ReceiveNews).in_set(AppSystems::Input));
}

/// Says that the [`Snapshot`](super::Snapshot) is of the [`Connection`]'s deal with this number.
#[derive(Resource)]
pub struct OnlineMatch(u32);

pub fn seat_round(seating: &mut Seating, round: &RemoteSession) {
    seating.seat(round.snapshot(), OnlineMatch(round.number()));
}

fn seat_new_deal(
    mut events: MessageReader<OnlineEvent>,
    mut seating: Seating,
    connection: Option<Res<Connection>>,
) {
    if events.read().filter(|&event| *event == OnlineEvent::Dealt).count() > 0
        && let Some(round) = connection.as_ref().and_then(|it| it.room.round())
    {
        seat_round(&mut seating, round);
    }
}

fn run_round(mut connection: If<ResMut<Connection>>, mut io: MatchIo, on_table: Res<OnlineMatch>) {
    let Some(round) = connection.room.round_mut().filter(|round| round.number() == on_table.0)
    else {
        return;
    };
    io.feed(round);
    io.publish(round);
    for message in Vec::from_iter(std::iter::from_fn(|| round.poll_message())) {
        connection.say(message);
    }
}
