//! The Daily Challenge and the cloud save, against the embedded server on loopback.

use std::time::Duration;

use set3d_storage::save::Save;

use super::{online::Host, rig::Game};
use crate::{navigation::Menu, online::Cloud, play::Snapshot, saving::Progress};

impl Game {
    fn save(&self) -> &Save {
        self.resource::<Progress>().save()
    }

    pub fn press_all(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.press(label));
    }

    pub fn miss(&mut self) {
        let set @ [a, b, _] = self.a_set();
        self.tap_cards(&[a, b, self.board().into_iter().find(|it| !set.contains(it)).unwrap()]);
    }

    fn at_home(host: &Host) -> Self {
        let mut game = Self::new(&format!("--server {}", host.address));
        game.press_all(&["Solo", "Speed run"]);
        game.clear_the_table();
        // Only what has been written is synced.
        game.resource::<Progress>().flush().unwrap();
        game.press_all(&["Menu", "Profile", "Cloud save", "Use"]);
        game.until_shown("Synced");
        game
    }
}

#[test]
fn without_a_server_the_daily_is_unranked_says_so_and_is_the_same_all_day() {
    let mut game = Game::new("");
    game.press_all(&["Daily", "Daily Challenge"]);
    assert!(game.shows("Without a server"));
    game.press("Play unranked");
    let board = game.board();
    assert!(!game.shows("Hint"));
    game.miss();
    game.settle();
    assert!(game.shows("(+10 s)") && game.shows("0:1"));
    game.clear_the_table();
    assert!(game.shows("Unranked") && game.save().stats.best_clear_ms.is_empty());
    let day = game.resource::<crate::play::ActiveMatch>().setup().day.unwrap();
    let run = set3d_session::DailyGame::Run;
    assert_eq!(game.save().stats.calendar.result(day, run).map(|it| it.misses), Some(1));
    game.app.world_mut().trigger(crate::play::StartMatch::Daily(day, run));
    game.settle();
    assert_eq!(game.board(), board);
}

#[test]
fn a_ranked_run_is_left_resumed_and_played_once() {
    let host = Host::new();
    let mut game = Game::new(&format!("--mode daily --server {}", host.address));
    game.until_dealt();
    game.miss();
    game.until_shown("(+10 s)");
    let board = game.board();
    game.press_all(&["Menu", "Leave"]);
    game.until_shown("its clock is running");
    game.press("Resume");
    game.until_dealt();
    assert_eq!((game.board(), game.me().tally.wrong_claims), (board, 1));

    game.press_all(&["Menu", "Concede"]);
    game.until("the end", |game| game.resource::<Snapshot>().result.is_some());
    game.wait(Duration::from_secs(4));
    game.press("Leaderboard");
    game.until_shown("You gave this run up");
    assert!(game.menu() == Menu::Daily && game.shows("Play unranked") && !game.shows("Start"));
    assert!(
        game.save().stats.matches().all(|it| it.is_daily) && game.save().stats.games_played == 1
    );
}

#[test]
fn a_second_device_joins_by_code_both_sync_at_launch_and_deleting_ends_it() {
    let host = Host::new();
    let (mut desk, mut phone) = (Game::at_home(&host), Game::at_home(&host));
    desk.press("Add a device");
    desk.until_shown("ACCOUNT CODE");
    phone.press("Join an account");
    phone.enter(&desk.code());
    phone.until("the merge", |game| game.save().stats.games_played == 2);

    let mut desk = desk.restart("");
    desk.until("the merge", |game| game.save().stats.games_played == 2);
    assert!(desk.shows(&format!("{} coins", phone.save().coins())));

    desk.press_all(&["Profile", "Cloud save", "Delete the account", "Delete"]);
    desk.until_shown("has been deleted");
    let mut phone = phone.restart("");
    phone.until_shown("Your account has been deleted");
    for game in [desk, phone] {
        let game = game.restart("");
        assert!(
            !game.app.world().contains_resource::<Cloud>() && game.save().stats.games_played == 2
        );
    }
}

#[test]
fn a_first_match_that_ends_while_the_cloud_save_is_on_counts_once() {
    let host = Host::new();
    let mut game = Game::new(&format!("--server {}", host.address));
    game.press_all(&["Profile", "Cloud save", "Use"]);
    game.until_shown("Synced");
    game.press_all(&["Back", "Done", "Solo", "Speed run"]);
    game.clear_the_table();
    let mut game = game.restart("");
    game.until("the sync", |game| game.resource::<Cloud>().synced == Some(Ok(())));
    assert_eq!(game.save().stats.games_played, 1);
}

#[test]
fn an_account_can_be_deleted_on_a_server_that_is_not_the_home_and_a_failure_is_told() {
    let mut host = Host::new();
    let mut game = host.player("Ana");
    game.press_all(&["Back", "Profile", "Cloud save", "Delete my account on", "Delete"]);
    game.until_shown("The account has been deleted");

    host.server = None;
    game.press_all(&["OK", "Delete my account on", "Delete"]);
    game.until_shown("The server does not answer");
    assert!(!game.app.world().contains_resource::<Cloud>());
}

#[test]
fn a_daily_server_that_does_not_answer_is_said_so_and_leaves_the_unranked_run() {
    let address = Host::new().address;
    let mut game = Game::new(&format!("--mode daily --server {address}"));
    game.until_shown("The server does not answer");
    game.press("Try again");
    game.until_shown("Play unranked");
    game.press("Play unranked");
    assert_eq!(game.resource::<Snapshot>().mode, set3d_session::Mode::Daily);
}

#[test]
fn a_save_without_its_credentials_is_told_that_and_gets_its_account_back_with_them() {
    let host = Host::new();
    let game = Game::at_home(&host);
    let file = game.save_dir.as_ref().unwrap().path().join("set3d_credentials.json");
    let credentials = std::fs::read(&file).unwrap();
    std::fs::remove_file(&file).unwrap();
    let mut game = game.restart(&format!("--server {}", host.address));
    game.until_shown("sign-in is missing");
    assert!(!game.shows("deleted") && !file.exists());

    std::fs::write(&file, &credentials).unwrap();
    game.press_all(&["OK", "Profile", "Cloud save", "Use"]);
    game.until_shown("Synced");
    assert_eq!(std::fs::read(&file).unwrap(), credentials);
}
