//! Puts the deal that a server referees on the table.

use bevy::prelude::*;
use set3d_session::{GameStateProvider, MatchRecord, online::Request};

use super::{ActiveReview, NextMatch, Table, add_runner, seat_next};
use crate::{
    online::Connection,
    screens::{self, Menu, Screen},
};

pub fn plugin(app: &mut App) {
    add_runner::<OnlineMatch, _>(app, run_round.run_if(resource_exists::<Connection>));
}

/// Says that the [`Snapshot`](super::Snapshot) is of the [`Connection`]'s deal with this number.
#[derive(Resource)]
pub struct OnlineMatch(u32);

/// Clears the table for the [`Connection`]'s latest deal.
pub fn start_online(world: &mut World) {
    let Some(round) = world.get_resource::<Connection>().and_then(|it| it.room.round()) else {
        return;
    };
    let (snapshot, number) = (round.snapshot(), round.number());
    seat_next(world, snapshot, OnlineMatch(number));
}

/// After a review. The next deal may have come in this very frame.
pub(super) fn return_to_results(world: &mut World) {
    let connection = world.get_resource_mut::<Connection>().map(Mut::into_inner);
    let Some(round) = connection.and_then(|it| it.room.round_mut()) else {
        return screens::show(world, Screen::Title);
    };
    let is_over = round.is_over();
    // What was said meanwhile is stale.
    while is_over && round.poll_event().is_some() {}
    start_online(world);
    if is_over {
        screens::open(world, Menu::Results);
    }
}

pub(super) fn finished_record(world: &World) -> Option<&MatchRecord> {
    let round = world.get_resource::<Connection>()?.room.round()?;
    round.record().filter(|_| world.contains_resource::<OnlineMatch>())
}

/// Whether a server's deal is on the table or under review, or may be about to be.
pub fn is_at_online_table(world: &World) -> bool {
    world.contains_resource::<OnlineMatch>()
        || world.contains_resource::<NextMatch>()
        || world.get_resource().is_some_and(ActiveReview::keeps_online_seat)
}

fn run_round(mut connection: ResMut<Connection>, mut table: Table, on_table: Res<OnlineMatch>) {
    let Some(round) = connection.room.round_mut().filter(|round| round.number() == on_table.0)
    else {
        return;
    };
    table.feed(round);
    table.publish(round);
    for message in Vec::from_iter(std::iter::from_fn(|| round.poll_message())) {
        connection.request(Request::Say(message));
    }
}
