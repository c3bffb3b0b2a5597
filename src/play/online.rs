//! Puts the deal that a server referees on the table.

use bevy::prelude::*;
use set3d_session::{MatchOrchestrator, online::Request};

use super::{NextMatch, Snapshot, Table};
use crate::{
    AppSystems,
    online::Connection,
    screens::{self, Screen},
};

pub fn plugin(app: &mut App) {
    let running = resource_exists::<OnlineMatch>.and_then(resource_exists::<Connection>);
    app.add_systems(Update, run_round.run_if(running).in_set(AppSystems::Play));
    app.add_systems(OnExit(Screen::Match), |mut commands: Commands| {
        commands.remove_resource::<OnlineMatch>()
    });
}

/// Says that the [`Snapshot`] is of the [`Connection`]'s deal with this number.
#[derive(Resource)]
pub struct OnlineMatch(u32);

/// Clears the table for the [`Connection`]'s latest deal.
pub fn start_online(world: &mut World) {
    let Some(round) = world.get_resource::<Connection>().and_then(|it| it.room.round()) else {
        return;
    };
    let seated = (Snapshot(round.snapshot()), OnlineMatch(round.number()));
    world.insert_resource(NextMatch(Box::new(|world| {
        world.insert_resource(seated.0);
        world.insert_resource(seated.1);
    })));
    screens::show(world, Screen::Match);
}

/// Whether a server's deal is on the table, or may be about to be.
pub fn is_at_online_table(world: &World) -> bool {
    world.contains_resource::<OnlineMatch>() || world.contains_resource::<NextMatch>()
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
