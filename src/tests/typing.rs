//! Keys in a text field.

use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        keyboard::Key,
    },
    prelude::*,
    text::EditableText,
};

use super::rig::Game;

const COMMAND: (KeyCode, Key) = match cfg!(target_os = "macos") {
    true => (KeyCode::SuperLeft, Key::Super),
    false => (KeyCode::ControlLeft, Key::Control),
};
const ALT: (KeyCode, Key) = (KeyCode::AltLeft, Key::Alt);

impl Game {
    fn in_a_field() -> Self {
        let mut game = Self::new("");
        game.press("Online");
        game.raw_key(KeyCode::Backspace, Key::Backspace, None, Pressed);
        game.raw_key(KeyCode::Backspace, Key::Backspace, None, Released);
        game
    }

    /// Presses and releases a key under these modifiers, with no frame between.
    fn chord(&mut self, modifiers: &[(KeyCode, Key)], place: KeyCode, prints: &str) {
        modifiers.iter().for_each(|(code, key)| self.raw_key(*code, key.clone(), None, Pressed));
        [Pressed, Released].into_iter().for_each(|state| self.key_event(place, prints, state));
        modifiers.iter().for_each(|(code, key)| self.raw_key(*code, key.clone(), None, Released));
    }

    fn typed(&mut self) -> String {
        self.settle();
        let world = self.app.world_mut();
        world.query::<&EditableText>().single(world).unwrap().value().to_string()
    }
}

#[test]
fn a_shortcut_within_one_frame_is_a_shortcut_in_any_layout() {
    // English; Russian; and French, where the A is in another place.
    for (place, prints) in [(KeyCode::KeyA, "a"), (KeyCode::KeyA, "ф"), (KeyCode::KeyQ, "a")] {
        let mut game = Game::in_a_field();
        game.chord(&[], KeyCode::KeyB, "b");
        game.chord(&[COMMAND], place, prints);
        game.chord(&[], KeyCode::KeyN, "n");
        game.chord(&[COMMAND], KeyCode::KeyK, "k");
        assert_eq!(game.typed(), "n");
    }
}

#[test]
fn what_option_or_altgr_makes_of_a_key_is_typed_and_an_alt_shortcut_is_not() {
    let mut game = Game::in_a_field();
    game.raw_key(ALT.0, ALT.1, None, Pressed);
    game.key(KeyCode::KeyL, "@");
    game.key(KeyCode::KeyF, "f");
    game.raw_key(ALT.0, ALT.1, None, Released);
    game.chord(&[(KeyCode::ControlLeft, Key::Control), ALT], KeyCode::KeyE, "€");
    assert_eq!(game.typed(), "@€");
}
