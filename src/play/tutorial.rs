//! Runs the tutorial in place of a match.

use bevy::prelude::*;
use set3d_session::{MatchOrchestrator, Tutorial};

use super::{NextMatch, Snapshot, Table};
use crate::{
    AppSystems,
    screens::{self, Screen},
};

pub fn plugin(app: &mut App) {
    let running = in_state(Screen::Match).and_then(resource_exists::<ActiveTutorial>);
    app.add_systems(Update, run_tutorial.run_if(running).in_set(AppSystems::Play));
}

/// The tutorial behind the [`Snapshot`].
#[derive(Resource, Deref)]
pub struct ActiveTutorial(Tutorial);

pub fn start_tutorial(world: &mut World) {
    world.insert_resource(NextMatch(Box::new(|world| {
        let tutorial = Tutorial::start();
        world.insert_resource(Snapshot(tutorial.snapshot()));
        world.insert_resource(ActiveTutorial(tutorial));
    })));
    screens::show(world, Screen::Match);
}

fn run_tutorial(mut active: ResMut<ActiveTutorial>, mut table: Table, time: Res<Time<Real>>) {
    active.0.advance(time.delta());
    table.feed(&mut active.0);
    table.publish(&mut active.0);
}
