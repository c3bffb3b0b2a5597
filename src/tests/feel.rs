//! What makes the interface answer: how soon menus open, what moves, and what the mouse shows.

use std::time::Duration;

use bevy::{
    input::{ButtonState, mouse::MouseButtonInput},
    prelude::*,
    window::{CursorIcon, SystemCursorIcon},
};

use super::rig::{Game, middle};
use crate::{
    navigation::Menu,
    play::Snapshot,
    table::{CARD_SIZE, CardView, TableLayout},
};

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

/// The pixels of every card that has been taken, wherever it is now.
fn taken_cards_on_screen(game: &mut Game) -> Vec<Rect> {
    let taken = Vec::from_iter(game.resource::<Snapshot>().piled().flat_map(|(_, cards)| cards));
    let layout = game.resource::<TableLayout>().clone();
    let world = game.app.world_mut();
    let mut cards = world.query::<(&CardView, &Transform)>();
    let cards = cards.iter(world).filter(|(view, _)| taken.contains(&view.0));
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
        .map(|it| Vec2::from(it) * CARD_SIZE / 2.0);
    let pixels =
        |pose: &Transform| corners.map(|it| layout.to_screen(*pose * Vec3::new(it.x, 0.0, it.y)));
    cards
        .map(|(_, pose)| pixels(pose).into_iter().fold(Rect::EMPTY, |all, it| all.union_point(it)))
        .collect()
}

#[test]
fn a_taken_set_is_clear_of_the_board_from_350_ms_on() {
    for size in ["1280x720", "844x390", "390x844"] {
        for mode in ["solo", "solo --variant sixpack", "ai --players 4", "pass --players 4 --phone"]
        {
            let mut game = Game::new(&format!("--mode {mode} --seed 1 --size {size}"));
            let taker = if mode.contains("pass") { Some(game.control("Player 3")) } else { None };
            game.tap_cards(&game.resource::<Snapshot>().sets()[0]);
            taker.iter().for_each(|zone| game.tap(super::rig::middle(zone)));
            game.wait(Duration::from_millis(300));
            for frame in 0..30 {
                game.app.update();
                let taken = taken_cards_on_screen(&mut game);
                let (layout, snapshot) =
                    (game.resource::<TableLayout>(), game.resource::<Snapshot>());
                // A card's blank margin may be touched.
                let faces =
                    (0..snapshot.board.len()).map(|slot| layout.slot_on_screen(slot).inflate(-4.0));
                let is_covered =
                    |face: &Rect| taken.iter().any(|it| !it.intersect(*face).is_empty());
                assert_eq!(taken.len(), snapshot.variant.claim_size());
                assert_eq!(
                    faces.into_iter().find(is_covered),
                    None,
                    "{mode} at {size}, frame {frame}"
                );
            }
        }
    }
}

#[test]
fn twelve_faces_fill_45_percent_of_a_phone_and_their_keys_go_by_where_they_are() {
    for mode in ["solo", "ai"] {
        let mut game = Game::new(&format!("--mode {mode} --seed 1 --size 390x844"));
        let faces = (0..12).map(|slot| {
            game.resource::<TableLayout>().slot_on_screen(slot).size().element_product()
        });
        let share = faces.sum::<f32>() / (390.0 * 844.0);
        assert!(share >= 0.45, "{share}");

        [KeyCode::Digit1, KeyCode::Digit2].into_iter().for_each(|key| game.key(key, "1"));
        let [first, second] = [0, 1].map(|pick| game.place_of(game.me().selection[pick]));
        assert!((first.y - second.y).abs() < 2.0 && first.x < second.x);
    }
}
