//! Runs the tutorial in place of a match.

use bevy::prelude::*;
use set3d_session::{GameStateProvider, Tutorial};

use super::{
    io::MatchIo,
    seating::{Seating, add_runner},
};

pub fn plugin(app: &mut App) {
    add_runner::<ActiveTutorial, _>(app, run_tutorial);
    app.add_observer(start_tutorial);
}

/// The tutorial behind the [`Snapshot`](super::Snapshot).
#[derive(Resource, Deref)]
pub struct ActiveTutorial(Tutorial);

#[derive(Event, Clone, Copy)]
pub struct StartTutorial;

fn start_tutorial(_: On<StartTutorial>, mut seating: Seating) {
    let tutorial = Tutorial::start();
    seating.seat_offline(tutorial.snapshot(), ActiveTutorial(tutorial));
}

fn run_tutorial(mut active: ResMut<ActiveTutorial>, mut io: MatchIo) {
    io.advance(&mut active.0);
    io.feed(&mut active.0);
    io.publish(&mut active.0);
}
