//! Pass & Play, the Campaign, the tutorial and the Store.

use bevy::{input::touch::TouchPhase, prelude::*};
use set3d_storage::save::Stats;

use super::rig::{Game, middle};
use crate::{
    SurfaceMaterial,
    appearance::Appearance,
    navigation::{Menu, Screen},
    play::Snapshot,
    saving::Progress,
};

fn scores(game: &Game) -> Vec<u32> {
    game.resource::<Snapshot>().players.iter().map(|player| player.score).collect()
}

#[test]
fn two_fingers_on_two_zones_have_one_winner_who_is_not_always_the_first() {
    let mut game = Game::new("--mode pass --seed 1 --size 390x844");
    for _ in 0..12 {
        game.tap_cards(&game.a_set());
        let zones = ["Player 1", "Player 2"].map(|name| middle(&game.control(name)));
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            (1..).zip(zones).for_each(|(finger, zone)| game.touch(finger, phase, zone));
            game.app.update();
        }
        game.settle();
    }
    let scores = scores(&game);
    assert!(scores[0] + scores[1] == 12 && scores[0] > 0 && scores[1] > 0, "{scores:?}");
}

#[test]
fn a_key_calls_a_set_and_guests_never_enter_the_owners_stats() {
    let mut game = Game::new("--mode pass --players 4 --seed 1");
    game.key(KeyCode::KeyL, "l");
    assert!(game.shows("Pick three") && game.shows("Locked"));
    game.take_a_set();
    assert_eq!(scores(&game), [0, 0, 0, 1]);

    let mut game = game.restart("");
    for label in ["Continue", "Pause", "End the match", "Results"] {
        game.press(label);
    }
    assert!(game.shows("Player 4 wins"));
    assert_eq!(game.restart("").resource::<Progress>().save().stats, Stats::default());
}

#[test]
fn a_hint_leaves_a_level_one_star_and_a_loss_opens_nothing() {
    let mut game = Game::new("--mode campaign --seed 1");
    let progress = |game: &Game| game.resource::<Progress>().save().campaign_progress.clone();
    for label in ["Pause", "Concede", "Results", "Rematch", "Hint"] {
        game.press(label);
    }
    assert_eq!(progress(&game).current_level, 1);
    game.clear_the_table();
    assert_eq!((progress(&game).current_level, progress(&game).stars[&1]), (2, 1));
    game.press("Map");
    game.press("Level 3, locked");
    assert_eq!(game.control("Win level 2")["enabled"], false);
}

#[test]
fn the_tutorial_is_offered_once_and_can_be_skipped() {
    let dir = tempfile::tempdir().unwrap();
    let mut game = Game::with_save(dir.path(), "");
    game.press("Teach me");
    assert!(game.shows("Pick the card with three symbols"));
    game.press("Skip");
    assert_eq!(
        (*game.resource::<State<Screen>>().get(), game.focused()),
        (Screen::Title, "Play".into())
    );
    drop(game);
    assert_eq!(Game::with_save(dir.path(), "").menu(), Menu::Main);
}

#[test]
fn the_store_previews_what_cannot_be_bought_and_names_the_way_to_it() {
    let mut game = Game::new("");
    let table = |game: &Game| {
        let surfaces = game.resource::<Assets<SurfaceMaterial>>().iter();
        let grains: Vec<_> = surfaces.map(|(_, it)| it.grain.id()).collect();
        (game.resource::<Appearance>().table.clone(), grains)
    };
    let felt = table(&game);
    game.press("Store");
    for (item, way) in [("Classic Oak", "Win level 6"), ("Tatami", "Need 400 more")] {
        game.press(item);
        game.press(way);
        let previewed = table(&game);
        assert!(previewed.0 != felt.0 && previewed.1 != felt.1, "{item} is not on the table");
    }
    assert!(!game.shows("$") && !game.shows("USD"));
    game.press("Back");
    assert_eq!(table(&game), felt);
    assert!(game.resource::<Progress>().save().unlocked_cosmetics.is_empty());
}

#[test]
fn in_turns_enter_always_starts_the_next_turn() {
    let mut game = Game::new("--seed 1");
    for label in ["Pass & Play", "Claims", "Start"] {
        game.press(label);
    }
    for _ in 0..3 {
        game.key(KeyCode::Enter, "");
        game.take_a_set();
    }
    assert_eq!(scores(&game), [2, 1]);
}

#[test]
fn after_a_win_the_way_back_from_the_next_level_is_to_its_place_on_the_map() {
    let mut game = Game::new("--mode campaign --seed 1");
    game.clear_the_table();
    game.press("Next level");
    game.key(KeyCode::Escape, "");
    assert_eq!((game.menu(), game.focused()), (Menu::Campaign, "Level 2, stars: 0".into()));
}
