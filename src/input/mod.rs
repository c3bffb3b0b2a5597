//! Turns pointers, keys and gamepads into commands for the match and moves for the menus.

mod bindings;
mod gamepad;
mod haptics;
mod keyboard;
mod pointer;
mod restart;
mod typing;

use bevy::prelude::*;

pub use bindings::{Rebinding, zone_key};
pub use gamepad::HasGamepad;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        pointer::plugin,
        keyboard::plugin,
        gamepad::plugin,
        haptics::plugin,
        typing::plugin,
    ));
}
