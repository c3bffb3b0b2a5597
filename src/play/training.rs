//! Runs a drill in place of a match, and keeps its score.

use bevy::prelude::*;
use set3d_session::{Drill, GameStateProvider, SetKind, Training};
use set3d_storage::save::{Change, DrillResult, now_ms};

use super::{Table, add_runner, choices::next_seed, seat_next};
use crate::{
    audio::Sound,
    saving::Progress,
    screens::{self, Menu},
};

pub fn plugin(app: &mut App) {
    add_runner::<ActiveTraining, _>(app, run_training);
}

/// The drill behind the [`Snapshot`](super::Snapshot).
#[derive(Resource, Deref)]
pub struct ActiveTraining(Training);

pub fn start_training(world: &mut World, drill: Drill, kind: SetKind) {
    let training = Training::start(drill, kind, next_seed(world));
    seat_next(world, training.snapshot(), ActiveTraining(training));
}

fn run_training(
    mut active: ResMut<ActiveTraining>,
    mut table: Table,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    // The time before the first frame was spent in a menu.
    let was_over = active.score().is_some();
    if !active.is_added() {
        table.advance(&mut active.0);
    }
    table.feed(&mut active.0);
    table.publish(&mut active.0);
    if let Some(score) = active.score().filter(|_| !was_over) {
        progress.apply(Change::Drilled(DrillResult { ended_at: now_ms(), score }));
        commands.write_message(Sound::WIN);
        commands.queue(|world: &mut World| screens::open(world, Menu::DrillResults));
    }
}
