//! Runs the tutorial in place of a match.

use bevy::prelude::*;
use set3d_session::{GameStateProvider, Tutorial};

use super::{Table, add_runner, seat_next};

pub fn plugin(app: &mut App) {
    add_runner::<ActiveTutorial, _>(app, run_tutorial);
}

/// The tutorial behind the [`Snapshot`](super::Snapshot).
#[derive(Resource, Deref)]
pub struct ActiveTutorial(Tutorial);

pub fn start_tutorial(world: &mut World) {
    let tutorial = Tutorial::start();
    seat_next(world, tutorial.snapshot(), ActiveTutorial(tutorial));
}

fn run_tutorial(mut active: ResMut<ActiveTutorial>, mut table: Table) {
    table.advance(&mut active.0);
    table.feed(&mut active.0);
    table.publish(&mut active.0);
}
