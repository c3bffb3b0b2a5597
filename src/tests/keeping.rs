//! What is still there after the game has been closed.

use std::{fs, time::Duration};

use bevy::{
    prelude::*,
    window::{AppLifecycle, WindowCloseRequested, WindowMode},
};
use set3d_storage::save::{Change, MatchSummary, SaveManager, Settings};

use super::rig::Game;
use crate::{
    navigation::Menu,
    play::{ActiveMatch, Snapshot},
    saving::Progress,
};

#[test]
fn a_match_continues_at_the_same_board_scores_and_clocks() {
    let mut game = Game::new("--mode ai --ai Medium --preset hardcore --seed 1");
    game.take_a_set();
    game.wait(Duration::from_millis(9350));
    game.key(KeyCode::Escape, "");
    let left = game.resource::<ActiveMatch>().record();

    let mut game = game.restart("");
    let place = super::rig::middle(&game.control("Continue"));
    game.tap(place);
    game.wait(Duration::from_millis(900));
    assert_eq!(game.resource::<ActiveMatch>().record(), left);
    assert_eq!(game.me().score, 1);
    assert!(game.resource::<Snapshot>().players[1].score > 0);
}

#[test]
fn suspension_pauses_and_saves_in_its_one_frame() {
    let mut game = Game::new("--mode solo --seed 1");
    game.tap_cards(&game.a_set());
    game.send(|_| AppLifecycle::Suspended);
    game.app.update();
    let on_disk = SaveManager::open(game.save_dir.as_ref().unwrap().path()).unfinished_matches();
    assert_eq!(on_disk[0].record, game.resource::<ActiveMatch>().record());
    game.wait(Duration::from_secs(3));
    assert_eq!(
        (game.menu(), &on_disk[0].record),
        (Menu::Pause, &game.resource::<ActiveMatch>().record())
    );
}

#[test]
fn a_new_match_replaces_the_unfinished_one_only_once_it_is_played() {
    let mut game = Game::new("--mode ai --seed 1");
    game.take_a_set();
    for label in ["Pause", "Save and leave", "Solo", "Speed run", "Pause", "Save and leave"] {
        game.press(label);
    }
    let mut game = game.restart("");
    assert!(game.shows("You: 1 · Mira: 0"));

    game.press_all(&["Solo", "Speed run"]);
    game.clear_the_table();
    let mut game = game.restart("");
    assert_eq!(game.focused(), "Play");
}

#[test]
fn a_finished_match_enters_the_stats_and_a_hinted_one_sets_no_record() {
    let mut game = Game::new("--mode solo --seed 1");
    game.press("Hint");
    game.clear_the_table();
    assert!(game.shows("sets no record") && !game.shows("A new best"));
    game.press("Rematch");
    game.clear_the_table();
    assert!(game.shows("A new best time"));

    let mut game = game.restart("");
    let stats = &game.resource::<Progress>().save().stats;
    assert_eq!((stats.games_played, stats.best_clear_ms.len()), (2, 1));
    game.press("Stats");
    assert!(game.shows("Cleared the deck") && game.shows("with help"));
}

#[test]
fn every_setting_can_be_changed_and_persists() {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("strings.de.json"), r#"{ "ui.done": "Fertig" }"#).unwrap();
    let args = format!("--data-dir {}", data.path().display());
    let mut game = Game::new(&args);
    game.press("Settings");
    game.key(KeyCode::Tab, "");
    for _ in 0..17 {
        let label = game.focused();
        game.key(KeyCode::ArrowLeft, "");
        if label == "Your own inks" {
            game.key(KeyCode::Enter, "");
            assert!(game.focused().starts_with("Ink 1"), "{}", game.focused());
            [KeyCode::ArrowRight, KeyCode::Escape].into_iter().for_each(|key| game.key(key, ""));
        } else if game.focused() == label {
            game.key(KeyCode::Enter, "");
        }
        game.key(KeyCode::ArrowDown, "");
    }
    assert!(game.focused().starts_with("Card keys"), "{}", game.focused());
    assert!(game.shows("Fertig") && game.shows("Settings"));
    let world = game.app.world_mut();
    assert_ne!(world.query::<&Window>().single(world).unwrap().mode, WindowMode::Windowed);
    assert_eq!(world.query::<&Msaa>().single(world).unwrap(), &Msaa::Sample4);

    let changed = serde_json::json!(game.restart(&args).preferences().0);
    let defaults = serde_json::json!(Settings::default());
    let same =
        changed.as_object().unwrap().iter().filter(|(name, value)| defaults[name] == **value);
    assert_eq!(
        same.map(|(name, _)| name).collect::<Vec<_>>(),
        ["cardKeys", "matchChoices", "lastPlayed", "passChoices", "series", "onlineChoices"]
    );
}

#[test]
fn the_player_is_told_of_a_damaged_save_and_of_one_that_cannot_be_written() {
    let dir = tempfile::tempdir().unwrap();
    let save = dir.path().join("set3d_save.json");
    fs::write(&save, "{ \"vers").unwrap();
    let mut game = Game::with_save(dir.path(), "--mode solo");
    assert!(game.shows("Your save was damaged"));
    game.press("OK");

    game.resource::<Progress>().flush().unwrap();
    fs::remove_file(&save).and_then(|()| fs::create_dir(&save)).unwrap();
    game.preferences().shape_assist = true;
    game.app.update();
    game.resource::<Progress>().flush().unwrap_err();
    game.settle();
    assert!(game.shows("Your progress is not being saved"));
}

#[test]
fn a_result_that_cannot_be_saved_is_reported_before_the_results() {
    let mut game = Game::new("--mode solo --seed 1");
    game.resource::<Progress>().flush().unwrap();
    let save = game.save_dir.as_ref().unwrap().path().join("set3d_save.json");
    fs::remove_file(&save).and_then(|()| fs::create_dir(&save)).unwrap();
    game.press("Pause");
    game.press("Concede");
    game.resource::<Progress>().flush().unwrap_err();
    game.wait(Duration::from_secs(5));
    assert!(game.shows("Your progress is not being saved"));
    game.press("OK");
    assert_eq!(game.menu(), Menu::Results);
}

#[test]
fn quitting_with_progress_that_cannot_be_written_asks_first_and_can_be_tried_again() {
    let mut game = Game::new("--mode solo --seed 1");
    game.resource::<Progress>().flush().unwrap();
    let obstacle = game.save_dir.as_ref().unwrap().path().join("set3d.tmp");
    fs::create_dir(&obstacle).unwrap();
    game.take_a_set();
    game.until_shown("Your progress is not being saved");
    game.press("OK");

    game.send(|window| WindowCloseRequested { window });
    for _ in 0..2 {
        game.app.update();
        assert!(game.app.should_exit().is_none());
        game.settle();
        assert!(game.shows("Your progress is not saved") && game.shows("Quit without saving"));
        let place = super::rig::middle(&game.control("Save and quit"));
        game.tap(place);
        fs::remove_dir(&obstacle).ok();
    }
    assert!(game.app.should_exit().is_some());
    assert!(game.restart("").shows("You: 1"));
}

#[test]
fn a_campaign_level_is_called_one_and_a_match_from_the_future_has_no_age() {
    let mut game = Game::new("--mode campaign --seed 1");
    game.clear_the_table();
    let won = game.resource::<Progress>().save().stats.matches().next().unwrap().clone();
    let level_3 = MatchSummary { id: "3".into(), preset: None, ended_at: won.ended_at * 2, ..won };
    game.app.world_mut().resource_mut::<Progress>().apply(Change::Left(level_3));
    let mut game = game.restart("");
    game.press("Stats");
    let texts = game.screen()["texts"].take();
    let rows =
        texts.as_array().unwrap().iter().filter_map(|it| it.as_str()?.strip_prefix("Campaign · "));
    let mut parts = Vec::from_iter(rows.map(|row| row.split(" · ").count()));
    parts.sort();
    assert!(parts == [1, 2] && !game.shows("Custom"), "{texts}");
}
