//! The commands, run as a user runs them.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

/// Runs the tool. Returns what it printed as JSON, or its exit code and complaint.
fn tools(args: &[&str]) -> Result<Value, (Option<i32>, String)> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_set3d-tools")).args(args).output().expect("it starts");
    if !output.status.success() {
        return Err((output.status.code(), String::from_utf8_lossy(&output.stderr).into()));
    }
    Ok(serde_json::from_slice(&output.stdout).unwrap_or_default())
}

fn text(path: &Path) -> &str {
    path.to_str().expect("a UTF-8 path")
}

#[test]
fn check_data_prints_the_shipped_data() {
    let data = tools(&["check-data", "../../data"]).expect("the shipped data is sound");
    assert_eq!(data["ai_difficulty"]["Hard"]["minDelaySec"], 0.8);
    assert_eq!(data["game_rules_presets"]["hardcore"]["timeLimitSec"], 180);
    assert_eq!(data["strings"]["en"]["ui.play"], "Play");
}

#[test]
fn check_data_reports_every_faulty_file_and_exits_with_1() {
    let dir = tempfile::tempdir().expect("a scratch folder");
    fs::write(dir.path().join("ai_difficulty.json"), r#"{ "Easy": { "delay": 1 } }"#)
        .expect("a file");
    fs::write(dir.path().join("strings.json"), "{").expect("a file");
    let (code, complaint) = tools(&["check-data", text(dir.path())]).expect_err("two mistakes");
    assert_eq!(code, Some(1));
    assert!(
        complaint.contains("ai_difficulty.json: Easy.delay is not a known field"),
        "{complaint}"
    );
    assert!(complaint.contains("strings.json: is not valid JSON"), "{complaint}");
}

#[test]
fn simulate_accounts_for_every_game_and_repeats_by_seed() {
    let run = |seed| {
        tools(&["simulate", "--games", "3000", "--preset", "Tournament", "--seed", seed])
            .expect("it runs")
    };
    let cards_left = &run("1")["cardsLeft"];
    let counts = cards_left.as_object().expect("an object");
    assert_eq!(counts.values().filter_map(Value::as_u64).sum::<u64>(), 3000);
    assert!(counts.contains_key("0") && counts.contains_key("6") && !counts.contains_key("3"));
    assert_eq!(cards_left, &run("1")["cardsLeft"]);
    assert_ne!(cards_left, &run("2")["cardsLeft"]);
}

#[test]
fn simulate_plays_the_variants() {
    let left = |variant| {
        let summary =
            tools(&["simulate", "--games", "500", "--variant", variant]).expect("it runs");
        let counts = summary["cardsLeft"].as_object().expect("an object").keys();
        Vec::from_iter(counts.map(|cards| cards.parse::<u32>().expect("a number")))
    };
    assert!(left("junior").iter().all(|&cards| cards % 3 == 0 && cards <= 9));
    // Four at a time from 81, and any ten cards hold an UltraSet.
    assert!(left("ultra").iter().all(|&cards| cards % 4 == 1 && cards <= 9));
    assert_eq!(left("puzzle"), [12]);
    assert!(left("chain").iter().any(|cards| cards % 3 != 0));
}

#[test]
fn simulate_lists_the_presets_when_given_an_unknown_one() {
    let (_, complaint) = tools(&["simulate", "--preset", "fast"]).expect_err("no such preset");
    assert!(complaint.contains("classic, quick, relaxed, hardcore, tournament"), "{complaint}");
}

#[test]
fn make_sounds_writes_the_files_that_the_game_ships() {
    let dir = tempfile::tempdir().expect("a scratch folder");
    tools(&["make-sounds", text(dir.path())]).expect("it runs");
    let sounds = |dir: &Path| {
        let entries = fs::read_dir(dir).expect("a folder").flatten();
        let mut names: Vec<_> =
            entries.filter(|it| it.path().is_file()).map(|it| it.file_name()).collect();
        names.sort();
        names
    };
    assert_eq!(sounds(dir.path()), sounds("../../assets/audio".as_ref()));
    assert!(fs::read(dir.path().join("set.ogg")).expect("a file").starts_with(b"OggS"));
}

#[test]
fn show_save_migrates_an_old_save_and_recovers_from_a_damaged_one() {
    let dir = tempfile::tempdir().expect("a scratch folder");
    let (save, previous) =
        (dir.path().join("set3d_save.json"), dir.path().join("set3d_save.json.prev"));
    fs::copy("../storage/tests/save/fixtures/v1.json", &save).expect("a copy");
    let shown = tools(&["show-save", text(dir.path())]).expect("it runs");
    assert_eq!((&shown["version"], &shown["stats"]["avgFindTimeMs"]), (&5.into(), &12345.into()));

    fs::rename(&save, previous).expect("a rename");
    fs::write(&save, "{").expect("a file");
    assert_eq!(tools(&["show-save", text(dir.path())]), Ok(shown));
    assert!(
        tools(&["show-save", text(&save)]).is_err_and(|(_, it)| it.contains("is not a folder"))
    );
}

#[test]
fn bots_play_whole_matches_and_report_their_latency_or_say_why_not() {
    let dir = tempfile::tempdir().unwrap();
    let config = set3d_server::Config::new(([127, 0, 0, 1], 0).into(), dir.path().into());
    let server = set3d_server::Server::start(config).unwrap();
    let url = format!("http://{}", server.address());
    let bots = || {
        let args = ["bots", "--server", &url, "--matches", "3", "--pace", "0"];
        Command::new(env!("CARGO_BIN_EXE_set3d-tools")).args(args).output().unwrap()
    };
    let report: Value = serde_json::from_slice(&bots().stdout).unwrap();
    assert_eq!([&report["finished"], &report["mostAtOnce"]], [3, 3]);
    assert!(
        report["claims"].as_u64() >= Some(60) && report["latencyMs"]["p99"].as_f64() > Some(0.0)
    );

    drop(server);
    let failed = bots();
    assert!(
        !failed.status.success()
            && String::from_utf8_lossy(&failed.stderr).contains("does not answer")
    );
}
