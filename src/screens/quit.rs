//! Quitting, which asks first if it would lose progress.

use bevy::{prelude::*, window::WindowCloseRequested};
use set3d_storage::save::SaveError;

use super::{Menu, Screen, back, is_open, notices::technical_detail, open};
use crate::{AppSystems, saving::write_everything, theme::prelude::*};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Unsaved, page);
    let is_asked_to_close = on_message::<WindowCloseRequested>;
    app.add_systems(Update, close_window.run_if(is_asked_to_close).in_set(AppSystems::React));
}

/// Why the progress cannot be written.
#[derive(Resource)]
struct Unsaved(SaveError);

/// Closes the game once its progress is on the disk. If that fails, the player decides.
pub fn quit(world: &mut World) {
    match write_everything(world) {
        Ok(()) => exit(world),
        Err(error) => {
            world.insert_resource(Unsaved(error));
            open(world, Menu::Unsaved);
        }
    }
}

/// Closing the window again, after the question, is an answer to it.
fn close_window(world: &mut World) {
    let is_loading = *world.resource::<State<Screen>>() == Screen::Loading;
    if is_loading || is_open(world, Menu::Unsaved) { exit(world) } else { quit(world) }
}

fn exit(world: &mut World) {
    world.write_message(AppExit::Success);
}

fn page(world: &World) -> Widget {
    let reason = Words::new(|world, _| world.resource::<Unsaved>().0.to_string());
    let body = [
        text("unsaved.body", Style::BODY).readable("unsaved.body"),
        technical_detail(reason),
        primary_button("unsaved.retry", quit).with(AutoFocus),
        button("unsaved.quit", exit),
        button("ui.cancel", back),
    ];
    dialog(*world.resource(), "unsaved.title", 480.0, body, [])
}
