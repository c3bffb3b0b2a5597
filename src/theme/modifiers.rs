//! Tells a key that is meant for the game from one that is part of a shortcut.

use bevy::prelude::*;

/// With one of these held, a key belongs to the system or the window manager.
const MODIFIERS: [KeyCode; 6] = [
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
    KeyCode::AltLeft,
    KeyCode::AltRight,
    KeyCode::SuperLeft,
    KeyCode::SuperRight,
];

/// Whether one of `keys` was down at any time in this frame, which a quick chord can fit inside.
pub fn was_held<const N: usize>(buttons: &ButtonInput<KeyCode>, keys: [KeyCode; N]) -> bool {
    buttons.any_pressed(keys) || buttons.any_just_released(keys)
}

/// Whether keys are being pressed as part of a shortcut.
pub fn is_modified(buttons: &ButtonInput<KeyCode>) -> bool {
    was_held(buttons, MODIFIERS)
}
