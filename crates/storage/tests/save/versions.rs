//! Saves from older and newer releases.

use std::sync::Arc;

use serde_json::{Value, json};
use set3d_session::GameStateProvider;

use crate::*;

pub const FIXTURES: [&str; 5] = [
    include_str!("fixtures/v1.json"),
    include_str!("fixtures/v2.json"),
    include_str!("fixtures/v3.json"),
    include_str!("fixtures/v4.json"),
    include_str!("fixtures/v5.json"),
];

/// Checks that every value of `old` is in `new`, at the same place.
fn assert_holds(new: &Value, old: &Value) {
    match old.as_object() {
        Some(members) => members.iter().for_each(|(name, value)| assert_holds(&new[name], value)),
        None => assert_eq!(new, old),
    }
}

/// Leaves out what belongs to one file, and not to a copy of it.
fn without_file_members(mut save: Value) -> Value {
    let members = save.as_object_mut().expect("an object");
    members.retain(|name, _| !["checksum", "fileId", "installationId"].contains(&&**name));
    save
}

#[test]
fn what_release_841968a_stored_opens_whole() {
    let dir = folder();
    released::copy_files(&released::path("save"), dir.path());
    let mut manager = SaveManager::open(dir.path());
    let save = manager.save().clone();
    let mut stored = without_file_members(serde_json::from_slice(&read(dir.path(), SAVE)).unwrap());
    stored["version"] = FIXTURES.len().into();
    assert_holds(&json!(save), &stored);
    assert_eq!(
        (save.stats.matches().count(), save.coins(), &save.unread),
        (6, 236, &Unread::default())
    );

    for summary in save.stats.matches() {
        let record = manager.finished_match(&summary.id).unwrap().record;
        let end = GameSession::replay(&record).unwrap().snapshot();
        assert_eq!(Vec::from_iter(end.players.iter().map(|it| it.score)), summary.scores);
        assert_eq!(end.result.unwrap().duration.as_millis() as u64, summary.duration_ms);
    }
    let unfinished = GameSession::resume(&manager.unfinished_matches()[0].record).unwrap();
    assert_eq!(unfinished.snapshot().players[0].score, 2);
    let device_id = Credentials::in_folder(dir.path().into()).device_id("http://127.0.0.1:17350");
    assert_eq!(device_id.unwrap(), "47f63c1ef6e06ad8f1e1a4382c7c7945");
    assert_eq!(play(&mut manager, 1).stats.games_played, 7);
    assert_eq!(manager.take_notices(), []);
}

#[test]
fn every_version_loads_with_every_value_intact() {
    assert_eq!(FIXTURES.len() as u32, MigrationRunner::default().current_version());
    for fixture in FIXTURES {
        let loaded = json!(reopen(folder_with(fixture).path()));
        let mut expected: Value =
            serde_json::from_str(&fixture.replace("avgFindTime\"", "avgFindTimeMs\"")).unwrap();
        expected["version"] = FIXTURES.len().into();
        assert_holds(&loaded, &without_file_members(expected));
    }
}

#[test]
fn migrations_leave_a_field_that_is_already_right() {
    let early = FIXTURES[2].replace("\"version\": 3", "\"version\": 1");
    assert_eq!(reopen(folder_with(early).path()), reopen(folder_with(FIXTURES[2]).path()));
}

#[test]
fn an_old_saves_totals_go_on_counting() {
    let dir = folder_with(FIXTURES[0]);
    play(&mut SaveManager::open(dir.path()), 1);
    let stats = reopen(dir.path()).stats;
    assert_eq!((stats.games_played, stats.sets_found, stats.win_rate), (8, 100, 5.0 / 8.0));
    assert_eq!(stats.avg_find_time_ms, ((90 * 12_345 + 20_000) / 100).into());
    assert_eq!((stats.match_history.len(), stats.best_streak), (2, 6));
}

#[test]
fn a_newer_save_survives_a_downgrade_and_comes_back() {
    let dir = folder();
    let newer_release = || {
        SaveManager::with_migrations(
            Arc::new(Folder(dir.path().into())),
            MigrationRunner::default().then(|_| {}),
        )
    };
    let mut newer = newer_release();
    newer.apply(settings_changed_to(Settings { shape_assist: true, ..Settings::default() }));
    play(&mut newer, 1);
    play(&mut newer, 2);
    let newer_bytes = read(dir.path(), SAVE);

    let mut older = SaveManager::open(dir.path());
    assert!(matches!(older.take_notices()[..], [SaveNotice::Newer { version: 6, .. }]));
    assert_eq!(older.save(), &Save::default());
    older.apply(settings_changed_to(Settings { music_volume: 0.1, ..Settings::default() }));
    play(&mut older, 3);
    assert_eq!(reopen(dir.path()).stats.games_played, 1);
    assert_eq!(read(dir.path(), "set3d_save.v6.json"), newer_bytes);

    for _ in 0..2 {
        let save = newer_release().save().clone();
        assert_eq!(
            (save.version, save.stats.games_played, save.stats.match_history.len()),
            (6, 3, 3)
        );
        assert_eq!((save.settings.shape_assist, save.settings.music_volume), (true, 0.1));
        // The second time round, all of it has to come from the previous save.
        fs::write(dir.path().join(SAVE), "damaged").unwrap();
    }
}

#[test]
fn a_players_own_backup_is_not_taken_for_a_newer_save() {
    let dir = folder();
    fs::write(dir.path().join("set3d_save.very_old.json"), FIXTURES[2]).unwrap();
    assert_eq!(reopen(dir.path()), Save::default());
    assert_eq!(read(dir.path(), "set3d_save.very_old.json"), FIXTURES[2].as_bytes());
}

#[test]
fn a_new_player_has_the_specified_settings_and_the_usual_keys() {
    let specified = json!({
        "musicVolume": 0.8, "sfxVolume": 1.0, "voiceCallouts": true, "colorblindMode": false,
        "shapeAssist": false, "cardSize": "Medium", "haptics": true, "cameraStyle": "TopDown",
    });
    assert_holds(&json!(Settings::default()), &specified);
    let keys = Settings::default().card_keys.map(|key| key.label).concat();
    assert_eq!(keys, "1234QWERASDFZXCV7890U");
}
