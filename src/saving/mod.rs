//! Connects the game to its save: progress, settings and the player's name.

mod notices;

use bevy::prelude::*;
use set3d_protocol::Name;
use set3d_storage::save::{Change, Profile, SaveManager, SaveWorker, Settings, StoredMatch};

use crate::{
    frames::{AppSystems, is_suspending},
    platform::{Platform, SaveStorage, Waker},
};
pub use notices::Notices;

pub fn plugin(app: &mut App) {
    let wake = app.world().resource::<Waker>().callback();
    let storage = app.world_mut().non_send_mut::<Platform>().storage.take();
    let (unfinished, worker) = match storage.expect("a platform serves one game") {
        SaveStorage::Files(store) => {
            let mut manager = SaveManager::new(store);
            (manager.unfinished_matches(), SaveWorker::start(manager, wake))
        }
        SaveStorage::Database(open) => {
            (open.unfinished.clone(), SaveWorker::in_database(*open, wake))
        }
    };
    let settings = worker.save().settings.clone();
    app.insert_resource(Progress(worker))
        .insert_resource(Unfinished(unfinished))
        .insert_resource(Preferences(settings.clone()))
        .insert_resource(SavedPreferences(settings));
    app.add_systems(Update, report_problems.in_set(AppSystems::Input));
    let is_leaving = is_suspending.or_eager(on_message::<AppExit>);
    app.configure_sets(Last, LastChanges.run_if(is_leaving));
    let save_settings = save_settings.run_if(resource_changed::<Preferences>);
    app.add_systems(Last, (save_settings, finish_writing.in_set(LastChanges)).chain());
}

/// Runs in the last frame before the game closes or is suspended, which may be its last of all.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LastChanges;

/// The save. Changes to it show at once and reach the disk in the background.
#[derive(Resource, Deref, DerefMut)]
pub struct Progress(SaveWorker);

impl Progress {
    /// The player's name, fit to show whatever the save holds.
    pub fn owner_name(&self) -> String {
        Some(String::from(Name::new(&self.save().profile.display_name)))
            .filter(|name| !name.is_empty())
            .unwrap_or(Profile::default().display_name)
    }

    /// The player's name, once they have chosen one.
    pub fn chosen_name(&self) -> Option<String> {
        Some(self.owner_name()).filter(|name| {
            self.save().profile.keeps_default_name || *name != Profile::default().display_name
        })
    }
}

/// The matches that were left before their end, oldest first.
#[derive(Resource)]
pub struct Unfinished(pub Vec<StoredMatch>);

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
    progress
        .bypass_change_detection()
        .poll()
        .into_iter()
        .for_each(|it| notices.push_save_notice(it));
}

/// Waits until all progress so far is on the disk. A failure has been reported as a notice.
pub fn finish_writing(progress: Res<Progress>) {
    progress.flush().ok();
}
