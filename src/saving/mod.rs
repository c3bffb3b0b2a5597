//! Connects the game to its save: settings, the match in progress, and results.

mod lookup;
mod matches;

use std::path::PathBuf;

use bevy::prelude::*;
use set3d_storage::save::{Change, SaveError, SaveManager, SaveNotice, SaveWorker, Settings};

use crate::{AppSystems, frames, lifecycle::is_suspending, screens::Notices};
pub use lookup::with_match;
pub use matches::{Honours, Unfinished, count_as_left};

pub fn plugin(dir: PathBuf) -> impl Plugin {
    move |app: &mut App| {
        let mut manager = SaveManager::open(dir.clone());
        app.insert_resource(Unfinished::new(manager.unfinished_matches()));
        app.insert_resource(Preferences(manager.save().settings.clone()));
        app.insert_resource(SavedPreferences(manager.save().settings.clone()));
        app.insert_resource(Progress(SaveWorker::start(manager, frames::waker(app.world()))));
        app.insert_resource(SaveDir(dir.clone()));
        app.add_plugins((lookup::plugin, matches::plugin));
        app.add_systems(Update, report_problems.in_set(AppSystems::Input));
        let save_settings = save_settings.run_if(resource_changed::<Preferences>);
        let is_leaving = is_suspending.or_eager(on_message::<AppExit>);
        // A failure has been reported as a notice.
        let finish_writing = |world: &mut World| _ = write_everything(world);
        app.add_systems(Last, (save_settings, finish_writing.run_if(is_leaving)).chain());
    }
}

/// The save. Changes to it show at once and reach the disk in the background.
#[derive(Resource, Deref, DerefMut)]
pub struct Progress(SaveWorker);

/// The folder of the save.
#[derive(Resource)]
pub struct SaveDir(pub PathBuf);

/// The settings in force. Changing them saves them.
#[derive(Resource, Deref, DerefMut)]
pub struct Preferences(pub Settings);

/// The settings as they were when last saved, so that only what changes is written.
#[derive(Resource)]
struct SavedPreferences(Settings);

fn save_settings(
    preferences: Res<Preferences>,
    mut saved: ResMut<SavedPreferences>,
    mut progress: ResMut<Progress>,
) {
    if preferences.0 != saved.0 {
        let before = std::mem::replace(&mut saved.0, preferences.0.clone());
        progress.apply(Change::Settings([before, preferences.0.clone()].into()));
    }
}

fn report_problems(mut progress: ResMut<Progress>, mut notices: ResMut<Notices>) {
    for notice in progress.bypass_change_detection().poll() {
        let key = match notice {
            SaveNotice::Damaged { .. } => "notice.damaged",
            SaveNotice::UnreadableValue(_) => "notice.unreadable",
            SaveNotice::Restored(_) => "notice.restored",
            SaveNotice::Newer { .. } => "notice.newer",
            SaveNotice::UnplayableMatch { .. } => "notice.unplayable",
            SaveNotice::NotSaving(_) => "notice.not_saving",
        };
        notices.push(key, notice.to_string());
    }
}

/// Waits until all progress so far is on the disk, or cannot be.
pub fn write_everything(world: &mut World) -> Result<(), SaveError> {
    matches::keep_progress(world);
    world.resource::<Progress>().flush()
}
