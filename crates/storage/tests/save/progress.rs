//! What is counted.

use crate::*;

fn logged_ids(dir: &Path) -> Vec<String> {
    let log = String::from_utf8(read(dir, "set3d_matches.jsonl")).expect("text");
    log.lines()
        .filter_map(|line| serde_json::from_str::<StoredMatch>(line).ok())
        .map(|it| it.id)
        .collect()
}

#[test]
fn stats_count_each_kind_of_match_and_aided_ones_set_no_record() {
    let dir = folder();
    let mut manager = SaveManager::open(dir.path());
    let solo = |number, duration_ms| MatchSummary {
        outcome: Outcome::Cleared,
        tier: None,
        duration_ms,
        ..summary(number)
    };
    for summary in [
        summary(1),
        summary(1),
        MatchSummary { outcome: Outcome::Lost, find_time_ms: 80_000, ..summary(2) },
        solo(3, 70_000),
        solo(4, 80_000),
        MatchSummary { aided: true, best_streak: 20, ..solo(5, 1000) },
        MatchSummary { preset: None, ..solo(6, 1000) },
    ] {
        manager.apply(finished(summary));
    }
    manager.flush().unwrap();
    let stats = reopen(dir.path()).stats;
    assert_eq!(
        (stats.games_played, stats.sets_found, stats.win_rate, stats.best_streak),
        (6, 60, 0.5, 4)
    );
    assert_eq!(stats.avg_find_time_ms, 3000.into());
    assert_eq!(stats.best_clear_ms, [("classic".into(), 70_000)].into());
    assert_eq!(stats.lifetime().tiers["Easy"], TierRecord { won: 1, drawn: 0, lost: 1 });
}

#[test]
fn after_ten_thousand_matches_totals_are_exact_and_the_save_is_small() {
    let dir = tempfile::tempdir_in("/dev/shm").unwrap_or_else(|_| folder());
    let mut manager = SaveManager::open(dir.path());
    for number in 0..10_000 {
        manager.apply(finished(summary(number)));
        if number % 100 == 99 {
            manager.flush().unwrap();
        }
    }
    let stats = reopen(dir.path()).stats;
    assert_eq!((stats.games_played, stats.sets_found), (10_000, 100_000));
    assert_eq!(stats.matches().next_back(), Some(&summary(9999)));
    assert_eq!(logged_ids(dir.path()).len(), 10_000);
    // A cloud request carries the save as a string inside JSON.
    let request =
        serde_json::to_string(&String::from_utf8(read(dir.path(), SAVE)).unwrap()).unwrap();
    assert!(request.len() < 128 * 1024, "{}", request.len());
}

#[test]
fn an_unfinished_match_is_offered_until_it_is_finished_or_abandoned() {
    let dir = folder();
    let mut manager = SaveManager::open(dir.path());
    let [first, second] = [1, 2].map(|number| stored(&summary(number).id));
    manager.apply(Change::Unfinished(first.clone()));
    manager.apply(Change::Unfinished(second.clone()));
    manager.flush().unwrap();
    assert_eq!(SaveManager::open(dir.path()).unfinished_matches(), [first, second.clone()]);
    manager.apply(Change::Abandoned(second.id));
    play(&mut manager, 1);
    assert_eq!(SaveManager::open(dir.path()).unfinished_matches(), []);
}

#[test]
fn a_torn_line_in_the_log_spoils_no_other() {
    let dir = folder();
    fs::write(dir.path().join("set3d_matches.jsonl"), "{\"id\":\"cut sh").unwrap();
    play(&mut SaveManager::open(dir.path()), 1);
    assert_eq!(logged_ids(dir.path()), [summary(1).id]);
}

#[test]
fn the_worker_shows_a_change_at_once_and_takes_in_another_copys() {
    let dir = folder();
    let mut worker = SaveWorker::start(SaveManager::open(dir.path()), || {});
    play(&mut SaveManager::open(dir.path()), 1);
    worker.apply(finished(summary(2)));
    assert_eq!(worker.save().stats.games_played, 1);
    worker.flush().unwrap();
    assert_eq!((worker.poll(), worker.save().stats.games_played), (vec![], 2));
    worker.apply(finished(summary(3)));
    drop(worker);
    assert_eq!(reopen(dir.path()).stats.games_played, 3);
}

#[test]
fn a_match_of_guesses_earns_no_coin_record_or_win_and_is_still_a_loss() {
    let guessed =
        |number, outcome| MatchSummary { outcome, sets: 24, misses: 73, ..summary(number) };
    let matches =
        [guessed(1, Outcome::Cleared), guessed(2, Outcome::Won), guessed(3, Outcome::Lost)];
    let save = crate::learning::save_of(matches.map(finished));
    assert_eq!((save.coins(), save.stats.best_streak, save.stats.best_clear_ms.len()), (0, 0, 0));
    assert_eq!(save.stats.lifetime().tiers["Easy"], TierRecord { won: 0, drawn: 0, lost: 1 });
    assert_eq!(MatchSummary { misses: 72, ..guessed(4, Outcome::Cleared) }.coins(), 58);
}

#[test]
fn the_change_for_closing_is_made_only_if_it_still_stands() {
    for stands in [false, true] {
        let dir = folder();
        let mut worker = SaveWorker::start(SaveManager::open(dir.path()), || {});
        worker.set_on_close(Some(Change::Left(summary(1))));
        if !stands {
            worker.set_on_close(None);
        }
        drop(worker);
        assert_eq!(reopen(dir.path()).stats.games_played, u64::from(stands));
    }
}
