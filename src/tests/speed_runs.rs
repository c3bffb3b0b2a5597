//! Speed runs, Sprint and Zen.

use std::time::Duration;

use bevy::prelude::*;
use set3d_session::MatchState;

use super::rig::Game;
use crate::{
    navigation::Menu,
    play::{ActiveMatch, Snapshot},
    saving::Progress,
};

impl Game {
    /// Checks that another deal can be picked from, with its clock running, half a second from now.
    fn assert_restarts(&mut self, press: impl FnOnce(&mut Self)) {
        let old = self.board();
        press(self);
        self.wait(Duration::from_millis(500));
        assert_eq!(
            (self.menu(), self.resource::<Snapshot>().state),
            (Menu::None, MatchState::BoardIdle)
        );
        assert!(self.board() != old && self.me().score == 0);
        assert_eq!(self.screen()["cards"].as_array().unwrap().len(), self.board().len());
    }

    fn press_n(&mut self) {
        self.key_event(KeyCode::KeyN, "n", bevy::input::ButtonState::Pressed);
        self.key_event(KeyCode::KeyN, "n", bevy::input::ButtonState::Released);
    }
}

#[test]
fn a_new_players_run_has_the_printed_rule_restarts_at_once_and_is_measured_against_the_best() {
    let mut game = Game::new("");
    assert!(game.shows("Against Beginner · Tournament"));
    game.press_all(&["Solo", "Speed run"]);
    assert!(game.resource::<ActiveMatch>().setup().rules.shrink_board && !game.shows("Your best"));
    game.take_a_set();
    game.assert_restarts(Game::press_n);
    let button = super::rig::middle(&game.control("Restart"));
    game.assert_restarts(|game| game.tap(button));

    game.settle();
    game.clear_the_table();
    assert!(game.shows("A new best time!") && game.shows("Achieved: Clean table"));
    game.assert_restarts(Game::press_n);
    game.wait(Duration::from_secs(20));
    assert!(game.shows("Your best · 0:1") && game.shows(" behind"));
    game.clear_the_table();
    assert!(game.shows("Your best · 0:1") && game.shows("(+") && game.shows("Set 20"));
    game.press("Top ten: No. 2");
    assert!(game.control("#: 2. Time: 0:3")["label"].as_str().unwrap().contains("Sets: 2"));
    assert_eq!(game.resource::<Progress>().save().stats.games_played, 2);

    let mut game = game.restart("");
    game.press("Speed run");
    assert!(game.resource::<Snapshot>().is_speed_run());
}

#[test]
fn a_sprint_ends_after_a_minute_and_the_next_counts_its_lead_in_sets() {
    let mut game = Game::new("--mode sprint");
    (0..3).for_each(|_| game.take_a_set());
    game.wait(Duration::from_secs(64));
    assert!(game.shows("Time’s up") && game.shows("Sets: 3"));
    game.press("Rematch");
    (0..5).for_each(|_| game.take_a_set());
    assert!(game.shows("2 ahead") && game.shows("Your best · 3"));
    game.wait(Duration::from_secs(64));
    assert!(game.shows("A new best! It was Sets: 3 (+2)"));
}

#[test]
fn zen_has_no_clock_and_goes_on_to_another_deck_with_its_score() {
    let mut game = Game::new("--mode zen");
    assert!(!game.shows("0:0"));
    game.clear_the_table();
    let first_deck = game.resource::<Progress>().save().stats.sets_found as u32;
    game.take_a_set();
    let mut game = game.restart("");
    game.press("Continue");
    assert!(first_deck > 20 && game.me().score == first_deck + 1 && game.menu() == Menu::None);
    game.clear_the_table();
    game.press_all(&["Pause", "End the match", "Results"]);
    assert!(game.shows("Lost in thought"));
    game.press("Rematch");
    assert_eq!(game.me().score, 0);
    assert!(game.resource::<Progress>().save().stats.best_clear_ms.is_empty());
}

#[test]
fn the_clock_and_the_scores_can_be_hidden_until_they_matter() {
    let mut game = Game::new("--mode sprint");
    game.take_a_set();
    game.wait(Duration::from_secs(2));
    assert!(game.shows("0:5") && game.shows("Sets: 1"));
    game.press_all(&["Pause", "Settings", "Hide the clock", "Hide the scores", "Done", "Resume"]);
    assert!(!game.shows("0:5") && !game.shows("Sets: 1"));
    game.wait(Duration::from_secs(50));
    assert!(game.shows("0:0"));
}

#[test]
fn against_a_rival_the_key_restarts_only_from_a_menu() {
    let mut game = Game::new("--mode ai");
    game.take_a_set();
    game.key(KeyCode::KeyN, "n");
    assert_eq!(game.me().score, 1);
    game.press("Pause");
    game.assert_restarts(Game::press_n);
}
