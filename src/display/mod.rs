//! The window and the renderer, as the settings and the device have them.

mod fit;
mod fullscreen;
mod language;
mod quality;

use bevy::prelude::*;

pub use fit::plugin as fit_to_screen;
pub use quality::Quality;

pub fn plugin(app: &mut App) {
    app.add_plugins((fullscreen::plugin, language::plugin, quality::plugin));
}
