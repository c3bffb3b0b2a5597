//! Quitting, which asks first if it would lose progress.

use bevy::{prelude::*, window::WindowCloseRequested};
use set3d_storage::save::SaveError;

use super::notices::technical_detail;
use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, Screen, back, open_with},
    saving::Progress,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Unsaved, page);
    let is_asked_to_close = on_message::<WindowCloseRequested>;
    app.add_systems(Update, close_window.run_if(is_asked_to_close).in_set(AppSystems::React));
}

/// Why the progress cannot be written.
#[derive(Resource)]
struct Unsaved(SaveError);

/// Closes the game once its progress is on the disk. If that fails, the player decides.
pub fn quit(progress: Res<Progress>, mut commands: Commands) {
    match progress.flush() {
        Ok(()) => commands.run_system_cached(exit),
        Err(error) => open_with(&mut commands, Menu::Unsaved, Unsaved(error)),
    }
}

/// Closing the window again, after the question, is an answer to it.
fn close_window(navigation: Res<Navigation>, mut commands: Commands) {
    match navigation.screen() == Screen::Loading || navigation.is_open(Menu::Unsaved) {
        true => commands.run_system_cached(exit),
        false => commands.run_system_cached(quit),
    }
}

fn exit(mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}

fn page(form: Res<Form>) -> Widget {
    let reason = Words::new(|world, _| world.resource::<Unsaved>().0.to_string());
    let body = [
        text("unsaved.body", Style::BODY).readable("unsaved.body"),
        technical_detail(reason),
        primary_button("unsaved.retry", quit).with(AutoFocus),
        button("unsaved.quit", exit),
        button("ui.cancel", back),
    ];
    dialog(*form, "unsaved.title", 480.0, body, [])
}
