//! Saves a table as a CSV file, through the system's file dialog.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::{clipboard::copy_button, message::tell};
use crate::{
    frames::AppSystems,
    platform::{Platform, Waker},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tell_failure.in_set(AppSystems::React));
}

/// Where the file dialog leaves the reason why it could not write.
#[derive(Resource)]
struct SaveFailure(Arc<OnceLock<String>>);

/// Save, where the platform has files, and Copy.
pub fn export_buttons(file_name: &'static str, csv: fn(&World) -> String) -> Widget {
    let has_files = |world: &World| world.non_send::<Platform>().files.is_some();
    let save = button("csv.save", (move |world: &World| (file_name, csv(world))).pipe(save));
    let copied = Words::new(move |world, _| csv(world).trim_start_matches('\u{feff}').into());
    row([save.shown_if(has_files), copy_button("csv.copy", copied)].map(Widget::grow))
}

fn save(
    In((file_name, csv)): In<(&'static str, String)>,
    platform: NonSend<Platform>,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    let Some(dialogs) = &platform.files else { return };
    let (failure, waker) = (Arc::new(OnceLock::new()), waker.clone());
    commands.insert_resource(SaveFailure(failure.clone()));
    let reply = Box::new(move |outcome| {
        if let Some(Err(why)) = outcome {
            failure.get_or_init(|| why);
            waker.wake();
        }
    });
    dialogs.save(file_name, csv.into(), reply);
}

fn tell_failure(failure: If<Res<SaveFailure>>, mut commands: Commands) {
    if let Some(why) = failure.0.0.get().cloned() {
        commands.remove_resource::<SaveFailure>();
        let words =
            Words::new(move |_, strings| strings.format("transfer.failed", &[("detail", &why)]));
        tell(&mut commands, "notice.title", words);
    }
}
