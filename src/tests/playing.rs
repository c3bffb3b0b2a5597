//! Playing a match, and what players of other Set games have complained of.

use std::time::Duration;

use bevy::{
    input::{ButtonState, touch::TouchPhase},
    prelude::*,
    window::WindowFocused,
};
use bevy_rapier3d::prelude::{RapierConfiguration, RigidBody};
use set3d_rules::SetValidator;
use set3d_storage::save::{CameraStyle, CardOrientation, CardSize};

use super::rig::Game;
use crate::{
    navigation::{Menu, Navigation},
    play::{ActiveMatch, Snapshot, StartMatch},
    table::{CardView, TableLayout},
};

/// Seeds whose first deals need 12, 15 and 21 cards.
const DEALS: [(u64, usize); 3] = [(1, 12), (11, 15), (75_569_293, 21)];

#[test]
fn a_card_is_selected_in_the_frame_of_the_press_even_if_the_finger_slides_off() {
    let mut game = Game::new("--mode solo --seed 1 --size 390x844");
    let board = game.board();
    let [from, to] = [board[0], board[5]].map(|card| game.place_of(card));
    game.touch(0, TouchPhase::Started, from);
    game.touch(0, TouchPhase::Moved, to);
    game.app.update();
    assert_eq!(game.me().selection, [board[0]]);
    game.touch(0, TouchPhase::Ended, to);
    game.settle();
    assert_eq!(game.me().selection, [board[0]]);
    game.tap(from);
    assert_eq!(game.me().selection, []);
}

#[test]
fn three_fingers_at_once_make_a_claim() {
    let mut game = Game::new("--mode solo --seed 1");
    for (finger, card) in (0..).zip(game.a_set()) {
        let place = game.place_of(card);
        game.touch(finger, TouchPhase::Started, place);
    }
    game.app.update();
    assert_eq!(game.me().score, 1);
}

#[test]
fn cards_at_rest_can_be_picked_while_others_move_but_unseen_ones_cannot() {
    let mut game = Game::new("--mode solo --seed 1");
    let set = game.a_set();
    let resting = game.board().into_iter().find(|card| !set.contains(card)).unwrap();
    let emptied = game.place_of(set[2]);
    game.tap_cards(&set);
    game.tap(emptied);
    game.tap_cards(&[resting]);
    assert_eq!(game.me().selection, [resting]);

    game.wait(Duration::from_millis(300));
    assert_eq!(
        game.screen()["cards"].as_array().unwrap().len(),
        game.board().len(),
        "readable in 400 ms"
    );
}

#[test]
fn a_wrong_claim_is_explained() {
    let mut game = Game::new("--mode solo --seed 1");
    let set = game.a_set();
    let wrong =
        [set[0], set[1], game.board().into_iter().find(|card| !set.contains(card)).unwrap()];
    game.tap_cards(&wrong);
    game.settle();
    let mixed = SetValidator::mixed_attributes(wrong).next().unwrap().to_string().to_lowercase();
    assert!(game.shows(&format!("Not a Set by {mixed}: ")));
}

#[test]
fn card_keys_go_by_place_and_ignore_shortcuts() {
    let mut game = Game::new("--mode solo --seed 1");
    game.key_event(KeyCode::ControlLeft, "", ButtonState::Pressed);
    game.key_event(KeyCode::KeyR, "r", ButtonState::Pressed);
    game.key(KeyCode::ControlLeft, "");
    assert_eq!(game.me().selection, []);

    // On an AZERTY keyboard, the key where Q would be prints A.
    game.key(KeyCode::KeyQ, "a");
    assert_eq!(game.me().selection, [game.board()[4]]);
    assert_eq!(game.preferences().card_keys[4].label, "A");
}

#[test]
fn leaving_the_window_pauses_and_hides_the_faces() {
    let mut game = Game::new("--mode ai --ai Expert --preset quick --seed 1");
    game.send(|window| WindowFocused { window, focused: false });
    game.settle();
    let before = (**game.resource::<Snapshot>()).clone();
    game.wait(Duration::from_secs(5));
    assert_eq!((game.menu(), &**game.resource::<Snapshot>()), (Menu::Pause, &before));

    let world = game.app.world_mut();
    let mut cards = world.query::<(&CardView, &Transform)>();
    let mut on_board = cards.iter(world).filter(|(view, _)| before.board.contains(&Some(view.0)));
    assert!(on_board.all(|(_, pose)| pose.up().y < -0.99));
}

#[test]
fn conceding_shows_a_set_and_the_results_offer_a_rematch_first() {
    let mut game = Game::new("--mode ai --seed 1");
    let first_deal = game.board();
    game.press("Pause");
    game.press("Concede");
    assert!(game.shows("This Set was on the table"));
    game.wait(Duration::from_secs(4));
    assert_eq!((game.menu(), game.focused()), (Menu::Results, "Rematch".into()));
    game.key(KeyCode::Enter, "");
    assert!(game.menu() == Menu::None && game.board() != first_deal);
}

#[test]
fn the_board_fills_its_room_and_nothing_covers_a_card() {
    for size in ["360x640", "390x844", "844x390", "1280x720", "2560x1440"] {
        for (seed, cards) in DEALS {
            let mut game = Game::new(&format!("--mode ai --players 4 --seed {seed} --size {size}"));
            assert_eq!(game.board().len(), cards);
            let least = assert_uncovered(&mut game, cards);
            assert!(least >= 44.0, "{size}, {cards} cards: {least}");

            let settings = &mut game.preferences().0;
            (settings.camera_style, settings.card_size) = (CameraStyle::Angled, CardSize::Large);
            settings.card_orientation = CardOrientation::Portrait;
            game.settle();
            assert_uncovered(&mut game, cards);
        }
    }
}

/// Checks that every slot is in the window and clear of every panel and word. Returns the least
/// distance from one card to the next, which is the size of a card's touch target.
pub fn assert_uncovered(game: &mut Game, cards: usize) -> f32 {
    let slots: Vec<_> =
        (0..cards).map(|slot| game.resource::<TableLayout>().slot_on_screen(slot)).collect();
    let world = game.app.world_mut();
    let window =
        Rect::from_corners(Vec2::ZERO, world.query::<&Window>().single(world).unwrap().size());
    let mut nodes =
        world.query::<(&ComputedNode, &UiGlobalTransform, &BackgroundColor, Has<Text>)>();
    let seen = nodes.iter(world).filter(|(_, _, fill, is_text)| *is_text || fill.0 != Color::NONE);
    let seen: Vec<_> =
        seen.map(|(node, at, ..)| Rect::from_center_size(at.translation, node.size())).collect();
    let used =
        world.resource::<Snapshot>().board.iter().zip(&slots).filter(|(card, _)| card.is_some());
    for (_, slot) in used {
        assert_eq!(window.union(*slot), window);
        assert!(
            seen.iter().all(|panel| panel.intersect(*slot).is_empty()),
            "{slot:?} in {window:?}"
        );
    }
    [1, 4]
        .map(|next| slots[0].center().distance(slots[next].center()))
        .into_iter()
        .fold(f32::MAX, f32::min)
}

#[test]
fn after_a_match_physics_stops_and_a_rematch_leaves_nothing_behind() {
    let mut game = Game::new("--mode solo --seed 1");
    let count = |game: &mut Game| {
        let world = game.app.world_mut();
        (
            world.query::<&CardView>().iter(world).count(),
            world.query::<&RigidBody>().iter(world).count(),
        )
    };
    game.clear_the_table();
    assert_eq!(count(&mut game), (81, 81 - game.board().len()));
    let world = game.app.world_mut();
    assert!(!world.query::<&RapierConfiguration>().single(world).unwrap().physics_pipeline_active);
    game.press("Rematch");
    assert_eq!(count(&mut game), (game.board().len(), 0));
}

#[test]
fn with_reduced_motion_a_card_is_never_between_two_places() {
    let mut game = Game::new("--mode solo --seed 1");
    game.preferences().reduced_motion = true;
    let set = game.a_set();
    game.tap_cards(&set);
    let mut places = Vec::new();
    for _ in 0..60 {
        game.app.update();
        let world = game.app.world_mut();
        let mut cards = world.query::<(&CardView, &Transform)>();
        places.extend(
            cards.iter(world).find(|(view, _)| view.0 == set[0]).map(|(_, pose)| pose.translation),
        );
    }
    places.dedup_by(|a, b| a.distance(*b) < 1e-3);
    assert!(places.len() <= 3, "its slot, held up, and its pile: {places:?}");
}

#[test]
fn the_set_up_screen_decides_the_match() {
    let mut game = Game::new("--size 844x390 --preset classic");
    for label in
        ["Match set-up", "Opponents", "Skill", "Rubber-band", "Preset", "Cards dealt", "Shrinking"]
    {
        game.press(label);
    }
    assert!(game.shows("Custom"));
    let choices = game.preferences().match_choices.clone();
    game.press("Start");
    let setup = game.resource::<crate::play::ActiveMatch>().setup();
    assert_eq!(Some(setup.rules), choices.overrides);
    assert!(setup.rules.shrink_board && setup.rules.initial_board_size.cards() == 15, "{setup:?}");
    assert_eq!((setup.seats.len(), setup.rules.time_limit()), (3, Some(Duration::from_secs(300))));
    assert!(
        setup.seats[2].ai.as_ref().is_some_and(|ai| ai.tier == "Casual" && ai.assisted.is_some())
    );
}

#[test]
fn a_mistake_in_a_data_file_is_shown_and_the_game_still_plays() {
    let data = tempfile::tempdir().unwrap();
    let tier = r#"{ "Easy": { "minDelaySec": 1, "maxDelaySec": 2, "missRate": 20, "falseStartRate": 0 } }"#;
    std::fs::write(data.path().join("ai_difficulty.json"), tier).unwrap();
    let mut game = Game::new(&format!("--mode ai --data-dir {}", data.path().display()));
    assert!(game.shows("ai_difficulty.json: Easy.missRate must be a number from 0 to 1, not 20"));
    game.press("OK");
    game.take_a_set();
    assert_eq!(game.me().score, 1);
}

#[test]
fn a_stall_stops_the_clocks_and_a_long_one_pauses() {
    let mut game = Game::new("--mode ai --ai Medium --seed 1");
    for (stall_sec, menu) in [(3, Menu::None), (20, Menu::Pause)] {
        let before = game.resource::<ActiveMatch>().record().elapsed_ms;
        game.jump(Duration::from_secs(stall_sec));
        assert!(game.resource::<ActiveMatch>().record().elapsed_ms <= before + 1000);
        game.settle();
        assert_eq!(game.menu(), menu);
    }
}

#[test]
fn a_tap_that_closes_a_menu_picks_no_card_under_it() {
    let mut game = Game::new("--mode solo --seed 1");
    game.press("Pause");
    let resume = super::rig::middle(&game.control("Resume"));
    let mut places = (-120..120).map(|x| resume + Vec2::X * x as f32);
    let over_a_card =
        places.find(|&it| game.resource::<TableLayout>().slot_at(it).is_some()).unwrap();
    game.tap(over_a_card);
    game.settle();
    assert_eq!((game.menu(), game.me().selection.len()), (Menu::None, 0));
    game.tap(over_a_card);
    assert_eq!(game.me().selection.len(), 1);
}

#[test]
fn guessing_through_a_campaign_level_brings_waits_and_earns_nothing() {
    let mut game = Game::new("--mode campaign --seed 1");
    game.take_a_set();
    while game.me().tally.wrong_claims < 5 {
        game.miss();
        game.wait(Duration::from_millis(500));
    }
    assert!(game.shows("Wait "));
    game.press("Pause");
    game.press("Concede");
    game.see_results();
    assert!(game.shows("Too many wrong Claims") && !game.shows("coins"));
}

#[test]
fn results_that_are_asked_for_in_the_frame_of_a_rematch_do_not_cover_the_new_match() {
    let mut game = Game::new("--mode solo --seed 1");
    game.press_all(&["Pause", "Concede"]);
    game.see_results();
    game.app.world_mut().trigger(StartMatch::Rematch);
    game.app.world_mut().flush();
    game.app.world_mut().resource_mut::<Navigation>().open(Menu::Results);
    game.settle();
    assert_eq!((game.resource::<Snapshot>().result.is_some(), game.menu()), (false, Menu::None));
}
