//! SET: 3D Edition, as Bevy plugins. `docs/architecture.md` is the tour.

mod appearance;
mod assets;
mod audio;
mod clipboard;
mod data;
mod describe;
mod engine;
mod frames;
mod input;
mod launch;
mod lifecycle;
mod online;
mod phone;
mod play;
mod saving;
mod screens;
mod table;
#[cfg(test)]
mod tests;
mod theme;

use bevy::prelude::*;

pub use input::Haptic;
pub use launch::{Launch, Options};
pub use phone::Phone;
pub use play::{PlayerInput, Snapshot, start as start_match};
pub use screens::Screen;
pub use table::{CardMaterial, CardPart, SurfaceMaterial};

/// The whole game, in a window, ready to run.
pub fn app(launch: Launch) -> App {
    let mut app = App::new();
    app.add_plugins((assets::source, engine::plugins(&launch.options), engine::batch_on_cpu));
    add_game(&mut app, launch);
    app
}

fn add_game(app: &mut App, launch: Launch) {
    use AppSystems::*;
    app.configure_sets(Update, (Input, Play, React, Animate, Refresh).chain());
    // Bevy would switch states in the next frame, and so draw one that does not show the press.
    let switch_states = |world: &mut World| world.run_schedule(StateTransition);
    app.add_systems(Update, switch_states.after(React).before(Animate));
    let save_dir = launch.save_dir.clone();
    launch.insert_into(app);
    app.add_plugins((
        assets::plugin,
        saving::plugin(save_dir),
        data::plugin,
        appearance::plugin,
        frames::plugin,
        theme::plugin,
        screens::plugin,
        online::plugin,
        play::plugin,
        table::plugin,
        input::plugin,
        audio::plugin,
        describe::plugin,
    ));
    app.add_plugins((phone::simulate, phone::plugin, engine::run_on_one_thread));
}

/// The stages of a frame, in order. A press goes through all of them before anything is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum AppSystems {
    /// Turns presses into commands.
    Input,
    /// Runs the session, and publishes its snapshot and events.
    Play,
    /// Decides what the table, the screens and the speakers do about them.
    React,
    /// Moves things.
    Animate,
    /// Brings text and widgets up to date.
    Refresh,
}
