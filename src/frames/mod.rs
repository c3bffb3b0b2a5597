//! When frames are drawn, and the order of the work in each.

mod lifecycle;
mod pacing;

use bevy::prelude::*;

pub use lifecycle::{is_resuming, is_suspending};
pub use pacing::{Frames, Pipelines};

pub fn plugin(app: &mut App) {
    use AppSystems::*;
    app.configure_sets(Update, (Input, Play, React, Navigate, Animate, Refresh).chain());
    // Bevy would switch states in the next frame, and so draw one that does not show the press.
    let switch_states = |world: &mut World| world.run_schedule(StateTransition);
    app.add_systems(Update, switch_states.after(Navigate).before(Animate));
    app.add_plugins(pacing::plugin);
}

/// The stages of a frame, in order. A press goes through all of them before anything is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AppSystems {
    /// Turns presses into commands.
    Input,
    /// Runs the session, and publishes its snapshot and events.
    Play,
    /// Decides what the table, the screens and the speakers do about them.
    React,
    /// Opens and closes the menus that follow from all that. States switch right after it.
    Navigate,
    /// Moves things.
    Animate,
    /// Brings text and widgets up to date.
    Refresh,
}
