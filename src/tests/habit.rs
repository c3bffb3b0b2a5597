//! What brings a player back: the Dailies, a fitting rival, the Campaign's chapters and their own looks.

use bevy::prelude::*;
use set3d_session::DailyGame;
use set3d_storage::save::Ink;

use super::{phone::on_phone, rig::Game};
use crate::{
    navigation::Menu,
    play::{ActiveMatch, Snapshot, StartMatch},
    saving::Progress,
};

#[test]
fn a_daily_puzzle_is_the_same_for_all_starts_a_streak_and_is_shared_without_its_cards() {
    let (mut game, phone) = on_phone("");
    game.press_all(&["Daily", "Daily Puzzle"]);
    let day = game.resource::<ActiveMatch>().setup().day.unwrap();
    let mut friend = Game::new("--seed 99");
    friend.app.world_mut().trigger(StartMatch::Daily(day, DailyGame::Puzzle));
    friend.settle();
    assert_eq!((game.board(), game.resource::<Snapshot>().sets().len()), (friend.board(), 6));

    game.clear_the_table();
    assert!(game.shows("Day streak: 1"));
    game.press("Share");
    let shared = phone.borrow().shared.concat();
    assert!(shared.starts_with(&format!("SET Puzzle {day}: 0:0")), "{shared}");
    assert!(shared.ends_with("\n🟩🟩🟩🟩🟩🟩\nMisses: 0 · Streak: 1"), "{shared}");

    game.press_all(&["Calendar", "Previous", "Daily Puzzle"]);
    game.take_a_set();
    game.press_all(&["Pause", "Save and leave", "Daily", "Previous", "Daily Puzzle"]);
    assert_eq!(game.me().score, 1);
    game.press_all(&["Pause", "Concede", "Results", "Calendar", "Daily Puzzle"]);
    game.clear_the_table();
    assert!(game.shows("seen these cards before") && !game.shows("coins"));
    game.press("Calendar");
    assert!(game.shows("(second try)"));

    game.press("Daily Challenge");
    let past = game.resource::<ActiveMatch>().setup().day.unwrap();
    game.clear_the_table();
    assert!(past < day && game.shows("Time traveler"));
    assert!(game.restart("").shows("Streak "));
}

#[test]
fn a_rout_offers_a_harder_rival_whom_play_then_keeps_to() {
    let mut game = Game::new("");
    game.press("Play");
    game.clear_the_table();
    assert!(game.shows("Skill ") && game.shows("Too easy? Try Expert."));
    game.press("Expert");
    let tier = game.resource::<Snapshot>().players[1].tier.clone().unwrap();
    assert!(tier == "Expert" && game.preferences().match_choices.tier == tier);
    game.press_all(&["Pause", "Save and leave", "Stats"]);
    assert_eq!(game.control("Play your equal")["label"], "Play your equal: Expert");
}

#[test]
fn a_placement_run_opens_a_chapter_and_a_rivals_blind_spot_is_told_once_they_have_been_met() {
    let mut game = Game::new("");
    game.press_all(&["Campaign", "Placement run"]);
    game.clear_the_table();
    assert!(game.shows("Your chapter: The Observatory"));
    game.press("Level 26");
    assert!(game.shows("Ling passes over one kind of Set"));
    game.press_all(&["Start", "Pause", "Concede", "Results", "Map", "Level 26,"]);
    assert!(game.shows("Ling passes over Sets in which everything differs"));
    game.press_all(&["Back", "Level 20,"]);
    assert!(game.shows("you cannot pick for 4 seconds"));
    assert!(game.resource::<Progress>().save().campaign_progress.stars.is_empty());
}

#[test]
fn own_inks_are_warned_of_named_on_the_cards_and_kept() {
    let mut game = Game::new("");
    game.press_all(&["Settings", "Your own inks", "Ink 1", "Ink 1", "Ink 1", "Ink 2"]);
    assert_eq!(game.preferences().inks(), [Ink::Teal, Ink::Blue, Ink::Purple]);
    assert!(game.shows("Too close: teal and blue"));
    let mut game = game.restart("--mode solo --seed 1");
    let names = game.screen()["controls"].to_string();
    assert!(names.contains(" teal ") && !names.contains(" red "));
}

#[test]
fn in_memory_a_screen_reader_hears_only_the_cards_that_are_up() {
    let mut game = Game::new("--mode solo --variant memory --seed 1");
    let face_down =
        |game: &mut Game| game.screen()["controls"].to_string().matches("face down").count();
    assert_eq!(face_down(&mut game), 21);
    game.tap_cards(&game.board()[..3]);
    game.settle();
    assert!(face_down(&mut game) == 18 && game.shows("Not a Set"));
}

#[test]
fn pass_and_play_is_upright_on_a_desktop_and_keeps_a_series_score() {
    let is_upright = |game: &mut Game| {
        let world = game.app.world_mut();
        world.query::<&UiTransform>().iter(world).all(|it| it.rotation == Rot2::IDENTITY)
    };
    assert!(!is_upright(&mut on_phone("--mode pass --players 4").0));
    let mut game = Game::new("--mode pass --players 4");
    assert!(is_upright(&mut game));
    for key in [KeyCode::KeyP, KeyCode::KeyB, KeyCode::KeyP] {
        game.tap_cards(&game.a_set());
        game.key(key, "");
        game.press_all(&["Pause", "End the match", "Results"]);
        assert_eq!(game.menu(), Menu::Results);
        game.press("Rematch");
    }
    let mut game = game.restart("");
    game.press("Pass & Play");
    assert!(game.shows("Series · Player 1: 1 · Player 2: 2 · Player 3: 0"));
    game.press("New series");
    assert!(!game.shows("Series"));
}
