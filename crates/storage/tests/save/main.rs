//! The save, under everything that can happen to it.

mod achievements;
mod calendar;
mod clocks;
mod copies;
mod credentials;
mod damage;
mod fuzz;
mod learning;
mod merging;
#[cfg(target_os = "linux")]
mod processes;
mod progress;
#[path = "../../../../tests/support/released.rs"]
mod released;
mod rewards;
mod runs;
mod stores;
mod transfer;
mod unread;
mod versions;

use std::{fs, path::Path};

use set3d_rules::GameRules;
use set3d_session::{GameSession, MatchSetup, Seat};
use set3d_storage::save::*;
use tempfile::TempDir;

const SAVE: &str = "set3d_save.json";

fn folder() -> TempDir {
    tempfile::tempdir().expect("a scratch folder")
}

fn folder_with(save: impl AsRef<[u8]>) -> TempDir {
    let dir = folder();
    fs::write(dir.path().join(SAVE), save).expect("a scratch file");
    dir
}

fn read(dir: &Path, name: &str) -> Vec<u8> {
    fs::read(dir.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The save in a folder, which has to open without a notice.
fn reopen(dir: &Path) -> Save {
    let mut manager = SaveManager::open(dir);
    assert_eq!(manager.take_notices(), []);
    manager.save().clone()
}

fn stored(id: &str) -> StoredMatch {
    let setup =
        MatchSetup::new(u64::MAX, "classic", GameRules::default(), vec![Seat::human("Ana")]);
    let record = GameSession::start_match(setup).expect("one player").record();
    StoredMatch { id: id.into(), stored_at: 0, record }
}

/// A win against Easy with ten Sets, found in two seconds each.
fn summary(number: u64) -> MatchSummary {
    MatchSummary {
        ended_at: 1_800_000_000_000 + number,
        id: format!("{number:016x}"),
        preset: Some("classic".into()),
        tier: Some("Easy".into()),
        outcome: Outcome::Won,
        scores: vec![10, 8, 4, 3],
        sets: 10,
        misses: 1,
        best_streak: 4,
        find_time_ms: 20_000,
        duration_ms: 90_000,
        aided: false,
        level: None,
        online: None,
        solo: None,
        placed_at: None,
        is_daily: false,
        is_race: false,
        is_repeat: false,
        variant: Default::default(),
    }
}

fn finished(summary: MatchSummary) -> Change {
    let stored = stored(&summary.id);
    Change::Finished(summary, stored)
}

fn settings_changed_to(after: Settings) -> Change {
    Change::Settings([Settings::default(), after].into())
}

/// Plays a match and writes it. Returns the save.
fn play(manager: &mut SaveManager, number: u64) -> Save {
    manager.apply(finished(summary(number)));
    manager.flush().expect("a writable folder");
    manager.save().clone()
}
