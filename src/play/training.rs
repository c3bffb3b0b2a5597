//! Runs a drill in place of a match, and keeps its score.

use bevy::prelude::*;
use set3d_session::{Drill, GameStateProvider, SetKind, Training};
use set3d_storage::save::{Change, DrillResult, now_ms};

use super::{
    NextSeed,
    io::MatchIo,
    seating::{Seating, add_runner},
};
use crate::saving::Progress;

pub fn plugin(app: &mut App) {
    add_runner::<ActiveTraining, _>(app, run_training);
    app.add_message::<DrillEnded>().add_observer(start_drill);
}

/// The drill behind the [`Snapshot`](super::Snapshot).
#[derive(Resource, Deref)]
pub struct ActiveTraining(Training);

#[derive(Event, Clone, Copy)]
pub struct StartDrill(pub Drill, pub SetKind);

/// The drill's last Board has been solved, and its score kept.
#[derive(Message)]
pub struct DrillEnded;

fn start_drill(start: On<StartDrill>, mut seating: Seating, mut seed: ResMut<NextSeed>) {
    let training = Training::start(start.0, start.1, seed.take());
    seating.seat_offline(training.snapshot(), ActiveTraining(training));
}

fn run_training(
    mut active: ResMut<ActiveTraining>,
    mut io: MatchIo,
    mut progress: ResMut<Progress>,
    mut ended: MessageWriter<DrillEnded>,
) {
    let was_over = active.score().is_some();
    // The time before the first frame was spent in a menu.
    if !active.is_added() {
        io.advance(&mut active.0);
    }
    io.feed(&mut active.0);
    io.publish(&mut active.0);
    if let Some(score) = active.score().filter(|_| !was_over) {
        progress.apply(Change::Drilled(DrillResult { ended_at: now_ms(), score }));
        ended.write(DrillEnded);
    }
}
