//! Playing without a pointer, and without sight of the colours.

use std::collections::BTreeSet;

use bevy::{
    input::{ButtonState, gamepad::GamepadRumbleRequest, touch::TouchPhase},
    prelude::*,
};

use super::rig::{Game, middle};
use crate::{navigation::Menu, saving::Progress, theme::prelude::Focusable};

/// The presses that lead from the main menu to each of the others.
pub const PATHS: [&[&str]; 17] = [
    &["Match set-up"],
    &["Stats"],
    &["Settings", "Card keys"],
    &["Profile", "Name"],
    &["Pass & Play"],
    &["Daily"],
    &["Daily", "Daily Challenge"],
    &["Solo", "Top ten"],
    &["Stats", "Achievements"],
    &["Settings", "Your own inks"],
    &["Online", "Cancel"],
    &["Profile", "Cloud save"],
    &["Campaign", "Level 1"],
    &["Store"],
    &["Variants"],
    &["Rules"],
    &["Training", "Ghosts"],
];

/// Checks that the arrows alone reach every stop of the open page, and bring it into sight.
pub fn assert_arrows_reach_everything(game: &mut Game) {
    let focus = |game: &Game| game.resource::<bevy::input_focus::InputFocus>().get().unwrap();
    game.key(KeyCode::Tab, "");
    let (mut seen, mut unexplored) = (BTreeSet::from([focus(game)]), vec![focus(game)]);
    while let Some(from) = unexplored.pop() {
        let adjusts = game.app.world().entity(from).contains::<crate::theme::Adjust>();
        let arrows =
            [KeyCode::ArrowUp, KeyCode::ArrowDown, KeyCode::ArrowLeft, KeyCode::ArrowRight];
        for arrow in arrows.into_iter().take(if adjusts { 2 } else { 4 }) {
            game.app.insert_resource(bevy::input_focus::InputFocus::from_entity(from));
            game.app.world_mut().trigger(bevy::ui_widgets::ScrollIntoView { entity: from });
            game.app.update();
            game.key(arrow, "");
            if seen.insert(focus(game)) {
                unexplored.push(focus(game));
                let screen = game.screen();
                let focused =
                    screen["controls"].as_array().unwrap().iter().find(|it| it["focused"] == true);
                assert!(
                    focused.is_some_and(|it| it["inSight"] == true && it["label"] != ""),
                    "{focused:?}"
                );
            }
        }
    }
    let menu = game.menu();
    let world = game.app.world_mut();
    let mut stops = world.query_filtered::<(Entity, &ComputedNode, &AccessibleLabel), (With<Focusable>, Without<bevy::ui::InteractionDisabled>)>();
    let missed: Vec<_> = stops
        .iter(world)
        .filter(|(it, node, _)| !node.is_empty() && !seen.contains(it))
        .map(|it| &it.2.0)
        .collect();
    assert!(missed.is_empty(), "{menu:?}: {missed:?}");
}

#[test]
fn the_arrows_reach_every_control_of_every_menu_and_escape_goes_back() {
    for size in ["1280x720", "360x640", "844x390"] {
        let mut game = Game::new(&format!("--mode solo --seed 1 --size {size}"));
        assert_arrows_reach_everything(&mut game);
        game.clear_the_table();
        game.press("Menu");
        assert_arrows_reach_everything(&mut game);
        for path in PATHS {
            for label in path {
                game.pad_to(label);
                assert_arrows_reach_everything(&mut game);
            }
            path.iter().for_each(|_| game.key(KeyCode::Escape, ""));
            assert_eq!((game.menu(), game.focused()), (Menu::Main, path[0].into()));
        }
    }
}

#[test]
fn a_gamepad_alone_plays_a_match_and_feels_it() {
    let mut game = Game::new("--seed 1");
    game.pad(GamepadButton::South);
    let mut rumbles = game.resource::<Messages<GamepadRumbleRequest>>().get_cursor_current();
    let mut at = 0_usize;
    let board = game.board();
    for card in game.a_set() {
        let slot = board.iter().position(|&it| it == card).unwrap();
        let across =
            if slot % 4 > at % 4 { GamepadButton::DPadRight } else { GamepadButton::DPadLeft };
        let down = if slot > at { GamepadButton::DPadDown } else { GamepadButton::DPadUp };
        (0..(slot % 4).abs_diff(at % 4)).for_each(|_| game.pad(across));
        (0..(slot / 4).abs_diff(at / 4)).for_each(|_| game.pad(down));
        game.pad(GamepadButton::South);
        at = slot;
    }
    assert_eq!(game.me().score, 1);
    let mut rumbled = |game: &Game| {
        let requests = game.resource::<Messages<GamepadRumbleRequest>>();
        rumbles.missed_messages(requests) + rumbles.read(requests).count()
    };
    assert_eq!(rumbled(&game), 3);

    game.preferences().haptics = false;
    game.pad(GamepadButton::South);
    assert_eq!((game.me().selection.len(), rumbled(&game)), (1, 0));
    game.pad(GamepadButton::East);
    game.pad(GamepadButton::North);
    assert_eq!((game.me().selection.len(), game.me().hint.len()), (0, 1));
    game.pad(GamepadButton::Start);
    assert_eq!(game.menu(), Menu::Pause);
}

#[test]
fn cards_are_named_for_screen_readers_in_the_colours_on_screen() {
    let mut game = Game::new("--mode solo --seed 1");
    let names = |game: &mut Game| game.screen()["controls"].to_string();
    assert!(names(&mut game).contains("three green striped ovals"));
    game.preferences().colorblind_mode = true;
    game.settle();
    assert!(
        names(&mut game).contains("three blue striped ovals")
            && !names(&mut game).contains("green")
    );
}

#[test]
fn a_name_is_typed_in_any_script_that_the_typeface_has_or_spelt_on_a_gamepad() {
    let mut game = Game::new("");
    game.press("Profile");
    game.press("Name");
    for letter in "Zoë 漢Ана {name} and more".chars() {
        game.key(KeyCode::KeyA, &letter.to_string());
    }
    // Turning the window builds the page again.
    game.resize(390.0, 844.0);
    game.settle();
    game.key(KeyCode::Enter, "");
    assert_eq!(game.resource::<Progress>().owner_name(), "Zoë Ана {name} a");

    let mut game = Game::new("");
    for label in ["Profile", "Name", "B", "o", "x", "Delete", "Done"] {
        game.pad_to(label);
    }
    assert_eq!(game.resource::<Progress>().owner_name(), "Bo");
}

#[test]
fn letters_typed_in_the_same_frame_as_enter_are_kept() {
    let mut game = Game::new("");
    game.press("Profile");
    game.press("Name");
    game.key(KeyCode::KeyA, "A");
    for letter in ["n", "a"] {
        game.key_event(KeyCode::KeyA, letter, ButtonState::Pressed);
        game.key_event(KeyCode::KeyA, letter, ButtonState::Released);
    }
    game.key(KeyCode::Enter, "");
    assert_eq!(game.resource::<Progress>().owner_name(), "Ana");
}

#[test]
fn a_rebound_key_picks_its_slot_and_swaps_with_the_one_that_had_it() {
    let mut game = Game::new("--mode solo --seed 1");
    for label in ["Pause", "Settings", "Card keys", "Row 1, column 1"] {
        game.press(label);
    }
    game.key(KeyCode::KeyH, "h");
    game.key(KeyCode::KeyW, "w");
    (0..3).for_each(|_| game.key(KeyCode::Escape, ""));
    game.key(KeyCode::KeyW, "w");
    game.key(KeyCode::Digit1, "1");
    assert_eq!(game.me().selection, [game.board()[0], game.board()[5]]);
}

#[test]
fn a_gamepad_does_nothing_while_another_window_is_in_front() {
    let mut game = Game::new("");
    let world = game.app.world_mut();
    world.query::<&mut Window>().single_mut(world).unwrap().focused = false;
    game.pad(GamepadButton::South);
    assert_eq!(game.menu(), Menu::Main);
}

#[test]
fn shortcuts_and_disabled_rows_activate_nothing() {
    let mut game = Game::new("");
    game.key_event(KeyCode::AltLeft, "", ButtonState::Pressed);
    game.key_event(KeyCode::Enter, "", ButtonState::Pressed);
    game.key(KeyCode::AltLeft, "");
    assert_eq!(game.menu(), Menu::Main);

    game.preferences().match_choices.opponents = 0;
    game.press("Match set-up");
    let row = middle(&game.control("Skill"));
    let arrows = game.screen()["controls"].as_array().unwrap().clone();
    let next = arrows
        .iter()
        .filter(|it| it["label"] == "Next")
        .map(middle)
        .min_by_key(|it| it.distance(row) as u32);
    game.tap(next.unwrap());
    game.settle();
    assert_eq!(game.preferences().match_choices.tier, "Beginner");
}

#[test]
fn screen_readers_are_given_text_as_it_is_now() {
    let mut game = Game::new("--mode solo --seed 1");
    game.take_a_set();
    let world = game.app.world_mut();
    let mut texts = world.query::<(&Text, &bevy::a11y::AccessibilityNode)>();
    assert!(texts.iter(world).any(|(text, _)| text.0 == "Sets: 1"));
    assert!(texts.iter(world).all(|(text, node)| node.value().unwrap_or_default() == text.0));
}

#[test]
fn a_tap_that_slips_within_a_button_counts_once_and_one_that_leaves_it_does_not() {
    let mut game = Game::new("");
    game.press("Profile");
    let row = middle(&game.control("Cloud save"));
    for (slip, menu) in [(Vec2::Y * 120.0, Menu::Profile), (Vec2::X * 240.0, Menu::Account)] {
        let start = row - Vec2::X * 100.0;
        for (phase, at) in [
            (TouchPhase::Started, start),
            (TouchPhase::Moved, start + slip),
            (TouchPhase::Ended, start + slip),
        ] {
            game.touch(0, phase, at);
            game.app.update();
        }
        game.settle();
        assert_eq!(game.menu(), menu);
    }
}
