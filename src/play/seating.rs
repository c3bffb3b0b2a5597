//! Changes what is on the table. What runs the cards is a resource, called a runner here.

use bevy::{
    ecs::system::{ScheduleSystem, SystemParam},
    prelude::*,
};
use set3d_session::GameStateSnapshot;

use super::{ActiveMatch, Snapshot};
use crate::{
    frames::AppSystems,
    navigation::{Navigation, Screen},
    online::OnlineRequest,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<NextRunner>().add_systems(OnEnter(Screen::Match), seat_next_runner);
    // A match can be called off in the frame that it was called for.
    app.add_systems(OnEnter(Screen::Title), |mut next: ResMut<NextRunner>| next.0 = None);
}

/// The seed of the next local deal, in place of a random one.
#[derive(Resource)]
pub struct NextSeed(pub Option<u64>);

impl NextSeed {
    pub(super) fn take(&mut self) -> u64 {
        self.0.take().unwrap_or_else(rand::random)
    }
}

/// Inserts the next runner and its snapshot, once the last has left the table.
#[derive(Resource, Default)]
struct NextRunner(Option<Box<dyn FnOnce(&mut Commands) + Send + Sync>>);

#[derive(SystemParam)]
pub struct Seating<'w, 's> {
    pub navigation: ResMut<'w, Navigation>,
    pub commands: Commands<'w, 's>,
    next: ResMut<'w, NextRunner>,
}

impl Seating<'_, '_> {
    /// Clears the table for a runner.
    pub fn seat(&mut self, snapshot: GameStateSnapshot, runner: impl Resource) {
        self.next.0 = Some(Box::new(|commands| {
            commands.insert_resource(Snapshot(snapshot));
            commands.insert_resource(runner);
        }));
        self.navigation.show(Screen::Match);
    }

    /// Clears the table for a runner that needs no server, and hangs up on any.
    pub fn seat_offline(&mut self, snapshot: GameStateSnapshot, runner: impl Resource) {
        self.commands.trigger(OnlineRequest::HangUp);
        self.seat(snapshot, runner);
    }

    /// Whether a runner is waiting for the table.
    pub fn is_taken(&self) -> bool {
        self.next.0.is_some()
    }
}

fn seat_next_runner(mut next: ResMut<NextRunner>, mut commands: Commands) {
    if let Some(insert) = next.0.take() {
        commands.remove_resource::<ActiveMatch>();
        insert(&mut commands);
    }
}

/// Has `system` run the cards for as long as `R` is on the table.
pub fn run_while_seated<R: Resource, M>(
    app: &mut App,
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let is_seated = in_state(Screen::Match).and_then(resource_exists::<R>);
    app.add_systems(Update, system.run_if(is_seated).in_set(AppSystems::Play));
}

/// Has `system` run the cards while `R` is on the table, and removes `R` when it leaves.
pub fn add_runner<R: Resource, M>(
    app: &mut App,
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    run_while_seated::<R, M>(app, system);
    app.add_systems(OnExit(Screen::Match), |mut commands: Commands| {
        commands.remove_resource::<R>()
    });
}
