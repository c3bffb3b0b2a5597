//! SET: 3D Edition, as Bevy plugins. `docs/architecture.md` is the tour.
//!
//! An entry point builds a [`Platform`] and a [`Launch`], and runs the [`app`] made of them.

mod appearance;
mod assets;
mod audio;
#[cfg(not(target_family = "wasm"))]
pub mod command_line;
mod data;
mod describe;
mod display;
mod engine;
mod frames;
mod input;
mod launch;
mod mirror;
mod navigation;
mod online;
pub mod platform;
mod play;
mod saving;
mod screens;
mod table;
#[cfg(test)]
mod tests;
mod theme;

use bevy::prelude::*;
// Dependencies for their features alone, as `Cargo.toml` says.
use {bevy_reflect as _, fastrand as _};
#[cfg(target_family = "wasm")]
use {getrandom as _, kira as _};

pub use launch::{ChoiceChanges, Intent, Launch};
pub use navigation::Screen;
pub use platform::Platform;
pub use play::{PlayerInput, Snapshot, StartMatch};
pub use table::{CardMaterial, CardPart, SurfaceMaterial};

/// The whole game, in a window, ready to run.
pub fn app(platform: Platform, launch: Launch) -> App {
    let mut app = App::new();
    let engine = engine::plugins(platform.device, launch.window_size);
    app.add_plugins((assets::source, engine, engine::batch_on_cpu));
    add_game(&mut app, platform, launch);
    app
}

/// Adds the layers, from the lowest up.
fn add_game(app: &mut App, platform: Platform, launch: Launch) {
    platform.insert_into(app);
    let mut notices = saving::Notices::default();
    launch.data_faults.into_iter().for_each(|fault| notices.push("notice.data", fault));
    launch.link_fault.into_iter().for_each(|fault| notices.push("notice.link", fault));
    app.insert_resource(data::Data(launch.data))
        .insert_resource(notices)
        .insert_resource(online::Servers::new(launch.server, launch.site))
        .insert_resource(play::NextSeed(launch.seed))
        .insert_resource(launch.intent);
    app.add_plugins((
        assets::plugin,
        frames::plugin,
        navigation::plugin,
        saving::plugin,
        appearance::plugin,
        display::plugin,
        online::plugin,
        play::plugin,
        theme::plugin,
        audio::plugin,
        table::plugin,
        input::plugin,
        screens::plugin,
        mirror::plugin,
    ));
    if launch.window_size.is_none() {
        app.add_plugins(display::fit_to_screen);
    }
    if launch.describe {
        app.add_plugins(describe::plugin);
    }
    app.add_plugins(engine::run_on_one_thread);
}
