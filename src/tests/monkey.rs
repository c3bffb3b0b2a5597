//! Seeded random input, which must never crash the game or strand the player.

#[path = "../../tests/support/cases.rs"]
mod cases;

use std::time::Duration;

use bevy::{prelude::*, window::WindowFocused};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::SetValidator;

use super::rig::{Game, middle};
use crate::{
    navigation::{Menu, Screen},
    platform::Platform,
    play::NextSeed,
};

const QUICK_CASES: u64 = 4;

/// The buttons that lead away from a page which Back does not close, or opens again.
const WAYS_OUT: [&str; 7] =
    ["Leave", "Concede and leave", "Save and leave", "Map", "Menu", "Standings", "Leaderboard"];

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
    game.app.insert_resource(NextSeed(Some(rng.random())));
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
    for seed in cases::cases(QUICK_CASES) {
        let (mut game, mut rng) = (Game::new("--seed 1"), Pcg32::seed_from_u64(seed));
        // A hosted server answers on threads of its own, whose timing no seed repeats. Only a longer
        // search goes there.
        if seed < QUICK_CASES {
            game.app.world_mut().non_send_mut::<Platform>().lan = None;
        }
        for _ in 0..25 {
            (0..40).for_each(|_| random_act(&mut game, &mut rng));
            game.wait(Duration::from_millis(200));
            for _ in 0..10 {
                let controls = game.screen()["controls"].take();
                let is_offered = |label: &&str| {
                    controls.as_array().unwrap().iter().any(|it| it["label"] == *label)
                };
                match (game.menu(), WAYS_OUT.into_iter().find(is_offered)) {
                    (Menu::Pause | Menu::Results | Menu::SharedPause, Some(label)) => {
                        game.pad_to(label)
                    }
                    _ => game.key(KeyCode::Escape, ""),
                }
            }
            let place = (*game.resource::<State<Screen>>().get(), game.menu());
            assert_eq!(place, (Screen::Title, Menu::Main), "seed {seed}: {}", game.screen());
        }
    }
}
