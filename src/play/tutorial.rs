//! Runs the tutorial in place of a match.

use bevy::prelude::*;
use set3d_session::{MatchOrchestrator, Tutorial};

use super::{Table, seat_next};
use crate::{AppSystems, screens::Screen};

pub fn plugin(app: &mut App) {
    let running = in_state(Screen::Match).and_then(resource_exists::<ActiveTutorial>);
    app.add_systems(Update, run_tutorial.run_if(running).in_set(AppSystems::Play));
}

/// The tutorial behind the [`Snapshot`](super::Snapshot).
#[derive(Resource, Deref)]
pub struct ActiveTutorial(Tutorial);

pub fn start_tutorial(world: &mut World) {
    let tutorial = Tutorial::start();
    seat_next(world, tutorial.snapshot(), ActiveTutorial(tutorial));
}

fn run_tutorial(mut active: ResMut<ActiveTutorial>, mut table: Table, time: Res<Time<Real>>) {
    active.0.advance(time.delta());
    table.feed(&mut active.0);
    table.publish(&mut active.0);
}
