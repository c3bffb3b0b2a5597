//! What makes the interface answer: how soon menus open, what moves, and what the mouse shows.

use bevy::{
    input::{ButtonState, mouse::MouseButtonInput},
    prelude::*,
    window::{CursorIcon, SystemCursorIcon},
};

use super::rig::{Game, middle};
use crate::navigation::Menu;

#[test]
fn a_menu_is_drawn_in_the_frame_of_the_tap_and_rises_unless_motion_is_reduced() {
    for is_reduced in [false, true] {
        let mut game = Game::new("");
        game.preferences().reduced_motion = is_reduced;
        let place = middle(&game.control("Settings"));
        game.tap(place);
        let at_first = middle(&game.control("Done"));
        game.settle();
        assert_eq!(
            at_first.y - middle(&game.control("Done")).y,
            if is_reduced { 0.0 } else { 24.0 }
        );
    }
}

#[test]
fn the_rules_take_each_example_apart() {
    let mut game = Game::new("");
    game.press("Rules");
    assert!(
        game.shows("these three are a Set")
            && game.shows("All differ in number")
            && game.shows("The same color")
    );
    game.press("Next");
    assert!(game.shows("these three are not a Set") && game.shows("Two alike in color"));
}

#[test]
fn the_mouse_is_a_hand_over_a_card_and_its_back_button_goes_back() {
    let mut game = Game::new("--mode solo");
    for (place, icon) in [
        (game.place_of(game.board()[0]), SystemCursorIcon::Pointer),
        (Vec2::ONE, SystemCursorIcon::Default),
    ] {
        let world = game.app.world_mut();
        world.query::<&mut Window>().single_mut(world).unwrap().set_cursor_position(Some(place));
        game.settle();
        let world = game.app.world_mut();
        assert_eq!(world.query::<&CursorIcon>().single(world).unwrap(), &CursorIcon::from(icon));
    }
    game.send(|window| MouseButtonInput {
        button: MouseButton::Back,
        state: ButtonState::Pressed,
        window,
    });
    game.settle();
    assert_eq!(game.menu(), Menu::Pause);
}

#[test]
fn the_arrows_reach_both_of_a_reviews_steppers_on_a_tall_screen() {
    let mut game = Game::new("--mode solo --size 390x844");
    game.take_a_set();
    ["Pause", "Concede"].into_iter().for_each(|label| game.press(label));
    game.see_results();
    game.press("Review");
    (0..2).for_each(|_| game.key(KeyCode::ArrowDown, ""));
    assert!(game.focused().starts_with("Showing"), "{}", game.focused());
}
