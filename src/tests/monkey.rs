//! Seeded random input, which must never crash the game or strand the player.

#[path = "../../tests/support/cases.rs"]
mod cases;

use std::time::Duration;

use bevy::{prelude::*, window::WindowFocused};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::SetValidator;

use super::rig::{Game, middle};
use crate::navigation::{Menu, Screen};

const KEYS: [KeyCode; 12] = {
    use KeyCode::*;
    [
        Escape, Enter, Tab, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, KeyQ, KeyB, KeyP, KeyH,
        Backspace,
    ]
};
const SIZES: [(f32, f32); 5] =
    [(1280.0, 720.0), (390.0, 844.0), (844.0, 390.0), (320.0, 320.0), (3000.0, 400.0)];

fn random_act(game: &mut Game, rng: &mut Pcg32) {
    let screen = game.screen();
    match rng.random_range(0..20) {
        0 => {
            let &(width, height) = SIZES.choose(rng).unwrap();
            game.resize(width, height);
        }
        1 => game.send(|window| WindowFocused { window, focused: rng.random() }),
        2 => game.wait(Duration::from_secs(1)),
        3..=7 => {
            let key = *KEYS.choose(rng).unwrap();
            game.key_event(key, "", bevy::input::ButtonState::Pressed);
            game.key_event(key, "", bevy::input::ButtonState::Released);
        }
        8..=11 => {
            let seen = screen["cards"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| serde_json::from_value(it["id"].clone()).unwrap());
            let places = |card| {
                screen["cards"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|it| it["id"] == serde_json::json!(card))
                    .map(middle)
            };
            SetValidator::find_all_sets(seen)
                .pop()
                .into_iter()
                .flatten()
                .filter_map(places)
                .for_each(|it| game.tap(it));
        }
        _ => screen["controls"]
            .as_array()
            .unwrap()
            .choose(rng)
            .into_iter()
            .for_each(|it| game.tap(middle(it))),
    }
    // Sometimes the next act comes in the same frame.
    (0..rng.random_range(0..3)).for_each(|_| game.app.update());
}

#[test]
fn random_input_never_crashes_and_there_is_always_a_way_to_the_main_menu() {
    for seed in cases::cases(4) {
        let (mut game, mut rng) = (Game::new("--seed 1"), Pcg32::seed_from_u64(seed));
        for _ in 0..25 {
            (0..40).for_each(|_| random_act(&mut game, &mut rng));
            game.wait(Duration::from_millis(200));
            for _ in 0..10 {
                match game.menu() {
                    Menu::Pause if game.shows("Leave") => game.pad_to("Leave"),
                    Menu::Pause => game.pad_to("Save and leave"),
                    Menu::Results if game.shows("Map") => game.pad_to("Map"),
                    Menu::Results => game.pad_to("Menu"),
                    _ => game.key(KeyCode::Escape, ""),
                }
            }
            assert_eq!(
                (*game.resource::<State<Screen>>().get(), game.menu()),
                (Screen::Title, Menu::Main),
                "seed {seed}"
            );
        }
    }
}
