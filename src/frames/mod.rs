//! The window, when frames are drawn in it, and how much work goes into each.

mod fit;
mod fullscreen;
mod icon;
mod pacing;
mod quality;

use bevy::prelude::*;

pub use pacing::{Frames, Pipelines, waker};
pub use quality::Quality;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        fit::plugin,
        fullscreen::plugin,
        icon::plugin,
        pacing::plugin,
        quality::plugin,
    ));
}
