//! Data files as designers really write them.

use std::fs;

use serde_json::json;
use set3d_storage::data::{CosmeticKind, GameData, Price};

const TIERS: &str = "ai_difficulty.json";
const PRESETS: &str = "game_rules_presets.json";
const STRINGS: &str = "strings.json";

const HARD: &str = r#"{
  "Hard": { "minDelaySec": 4.0, "maxDelaySec": 9.5, "missRate": 0.25, "falseStartRate": 0.0 }
}"#;
const BLITZ: &str = r#"{
  "blitz": { "initialBoardSize": 15, "penaltyMode": "Time", "timed": true, "timeLimitSec": 90 }
}"#;

fn load(file: &str, content: impl AsRef<[u8]>) -> (GameData, Vec<String>) {
    let dir = tempfile::tempdir().expect("a scratch folder");
    fs::write(dir.path().join(file), content).expect("a scratch file");
    let (data, faults) = GameData::load(Some(dir.path()));
    (data, faults.iter().map(ToString::to_string).collect())
}

fn clean(file: &str, content: impl AsRef<[u8]>) -> GameData {
    let (data, faults) = load(file, content);
    assert_eq!(faults, [""; 0]);
    data
}

/// A Campaign of one level, which has these members too.
fn with(members: &str) -> String {
    format!(
        r#"{{ "levels": [{{ "opponent": "Pip", "ai": "Easy", "preset": "quick", {members} }}] }}"#
    )
}

fn built_in() -> GameData {
    clean("unrelated.txt", "")
}

#[test]
fn the_shipped_tiers_keep_their_exact_values() {
    let data = built_in();
    let values = data.tiers.all().iter().map(|tier| {
        let it = tier.difficulty;
        (
            tier.name.as_str(),
            [it.min_delay_sec, it.max_delay_sec, it.miss_rate, it.false_start_rate],
        )
    });
    let expected = [
        ("Beginner", [20.0, 35.0, 0.2, 0.1]),
        ("Casual", [9.0, 16.0, 0.2, 0.1]),
        ("Easy", [4.0, 8.0, 0.2, 0.1]),
        ("Medium", [2.0, 4.0, 0.1, 0.05]),
        ("Hard", [0.8, 2.0, 0.02, 0.02]),
        ("Expert", [0.3, 0.8, 0.0, 0.01]),
    ];
    assert_eq!(values.collect::<Vec<_>>(), expected);
}

#[test]
fn what_a_file_leaves_out_takes_the_shipped_values() {
    assert_eq!(clean(PRESETS, "{}").presets, built_in().presets);
    let tiers = clean(TIERS, "{}").tiers;
    for name in ["Beginner", "Casual", "Medium"] {
        assert_eq!(tiers.get(name), built_in().tiers.get(name));
    }
    let strings = clean(STRINGS, r#"{ "ui.play": "Go" }"#).strings;
    assert_eq!((strings.get("ui.play"), strings.get("game.set_found")), ("Go", "SET!"));
}

#[test]
fn a_missing_tier_gets_the_files_medium() {
    let tiers = clean(TIERS, HARD.replace("Hard", "Medium")).tiers;
    for name in ["Easy", "Hard", "Expert"] {
        assert_eq!(tiers.get(name).map(|tier| tier.difficulty.max_delay_sec), Some(9.5));
    }
}

#[test]
fn added_tiers_and_presets_are_offered() {
    let tiers = clean(TIERS, HARD.replace("Hard", "Steady")).tiers;
    assert_eq!(tiers.all()[2].name, "Steady");
    let optional = r#"90, "timePenaltySec": 2, "shrinkBoard": true"#;
    let presets = &clean(PRESETS, BLITZ.replace("90", optional)).to_json()["game_rules_presets"];
    let expected = json!({
        "initialBoardSize": 15, "penaltyMode": "Time", "timed": true, "timeLimitSec": 90,
        "timePenaltySec": 2, "shrinkBoard": true,
    });
    assert_eq!(presets["blitz"], expected);
}

#[test]
fn harmless_differences_read_the_same() {
    let utf16 = format!("\u{feff}{HARD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let reordered =
        r#"{"Hard":{"falseStartRate":0,"missRate":25e-2,"maxDelaySec":9.5,"minDelaySec":4}}"#;
    let texts = [
        format!("\u{feff}{HARD}"),
        HARD.replace('\n', "\r\n"),
        HARD.to_uppercase(),
        reordered.into(),
    ];
    for variant in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(clean(TIERS, variant), clean(TIERS, HARD));
    }
    assert_eq!(clean("AI_Difficulty.JSON", HARD), clean(TIERS, HARD));
    for variant in [BLITZ.to_lowercase(), BLITZ.replace("15", "15.0").replace("90", "90.0")] {
        assert_eq!(clean(PRESETS, variant), clean(PRESETS, BLITZ));
    }
    assert_eq!(clean(STRINGS, r#"{ "UI.Play": "Go" }"#).strings.get("ui.play"), "Go");
}

#[test]
fn a_mistake_names_its_file_and_field_and_leaves_the_game_playable() {
    let tiers = |from, to| (TIERS, HARD.replace(from, to));
    let presets = |from, to| (PRESETS, BLITZ.replace(from, to));
    let strings = |json: &str| (STRINGS, json.to_owned());
    let cases = [
        (tiers("0.0 }", "0.0, }"), "is not valid JSON: trailing comma at line 2"),
        (tiers("missRate", "misRate"), "Hard.misRate is not a known field; did you mean missRate?"),
        (tiers("4.0", "10"), "Hard.minDelaySec must be at most maxDelaySec (9.5), not 10"),
        (tiers("4.0", "-1"), "Hard.minDelaySec must be a number from 0 to 3600, not -1"),
        (tiers("0.25", "20"), "Hard.missRate must be a number from 0 to 1, not 20"),
        (tiers("0.25", "\"25%\""), "Hard.missRate must be a number from 0 to 1, not \"25%\""),
        (tiers("\"missRate\": 0.25,", ""), "Hard.missRate is missing"),
        (tiers("missRate", "MINDELAYSEC"), "Hard.MINDELAYSEC is given twice"),
        (presets("15", "13"), "blitz.initialBoardSize must be 12, 15 or 18, not 13"),
        (
            presets("\"Time\"", "\"Points\""),
            "blitz.penaltyMode must be one of \"None\", \"Time\", \"Point\"",
        ),
        (presets("90", "0"), "blitz.timeLimitSec must be a whole number from 1 to 86400, not 0"),
        (presets("90", "1.5"), "blitz.timeLimitSec must be a whole number"),
        (presets("true", "1"), "blitz.timed must be true or false, not 1"),
        (strings(r#"{ "ui.paly": "Go" }"#), "ui.paly is not a known field; did you mean ui.play?"),
        (strings(r#"{ "ui.play": 3 }"#), "ui.play must be text in quotes, not 3"),
        (strings(r#"{ "ui.play": "{name}" }"#), "ui.play has no value for {name}"),
        (strings(&format!("{{ \"{}\": \"\" }}", "k".repeat(900_000))), "kkkk"),
        (strings("[]"), "must be an object in { }, not a list"),
        (strings(""), "is not valid JSON"),
        (strings(&"[".repeat(100_000)), "is not valid JSON: recursion limit exceeded"),
        (strings(&" ".repeat(2 << 20)), "is larger than the limit of 1 MiB"),
    ];
    for ((file, content), message) in cases {
        let (data, faults) = load(file, content);
        assert!(
            faults.len() == 1 && faults[0].contains(&format!("{file}: {message}")),
            "{faults:?}"
        );
        assert_eq!(data, built_in());
    }
}

#[test]
fn text_in_an_old_code_page_is_reported_rather_than_garbled() {
    let (_, faults) = load(STRINGS, b"{ \"ui.play\": \"Jou\xe9\" }");
    assert!(faults[0].ends_with("save it as UTF-8"), "{faults:?}");
}

#[test]
fn a_missing_folder_is_reported() {
    let (data, faults) = GameData::load(Some("no/such/folder".as_ref()));
    assert!(faults[0].to_string().starts_with("no/such/folder: cannot be read"));
    assert_eq!(data, built_in());
}

#[test]
fn a_second_strings_file_is_a_language_that_falls_back_key_by_key() {
    let german = r#"{ "language.name": "Deutsch", "ui.play": "Spielen" }"#;
    let mut strings = clean("strings.de.json", german).strings;
    let names: Vec<_> = strings.languages().iter().map(|language| language.name()).collect();
    assert_eq!(names, ["English", "Deutsch"]);
    strings.set_language("de");
    assert_eq!((strings.get("ui.play"), strings.get("game.set_found")), ("Spielen", "SET!"));
    strings.set_language("gone");
    assert_eq!(strings.get("ui.play"), "Play");
}

#[test]
fn a_players_text_is_never_taken_for_a_placeholder() {
    let line = built_in().strings.format("game.rival_set", &[("name", &"{name} {x}")]);
    assert_eq!(line, "{name} {x} found a Set");
}

const CATALOGUE: &str = "cosmetics_catalogue.json";
const OAK: &str = r#"{
  "id": "table_wood", "type": "table_skin", "displayName": "Classic Oak", "assetKey": "Tables/Wood",
  "price": { "currency": "USD", "amount": 0.99 }
}"#;
const ONE_LEVEL: &str = r#"{ "levels": [{ "opponent": "Pip", "ai": "easy", "preset": "Quick", "reward": "table_wood" }] }"#;

#[test]
fn every_item_can_be_had_without_money() {
    let data = built_in();
    let count = |kind| data.catalogue.all().iter().filter(|item| item.kind == kind).count();
    let kinds = [CosmeticKind::TableSkin, CosmeticKind::CardBack, CosmeticKind::SymbolPack];
    assert_eq!(kinds.map(count), [6, 7, 3]);
    assert!(kinds.iter().all(|kind| {
        data.catalogue.get(kind.default_id()).is_some_and(|it| it.price == Price::Coins(0))
    }));
    for item in data.catalogue.all().iter().filter(|item| matches!(item.price, Price::Usd(_))) {
        assert!(
            data.campaign.level_awarding(&item.id).is_some_and(|level| !level.is_bonus),
            "{}",
            item.id
        );
    }
    assert_eq!(data.catalogue.table("table_retired"), data.catalogue.table("table_felt"));
}

#[test]
fn a_catalogue_is_a_list_or_one_entry_laid_over_the_built_in_items() {
    assert_eq!(clean(CATALOGUE, OAK), built_in());
    let added = clean(CATALOGUE, format!("[{OAK}, {}]", OAK.replace("table_wood", "table_pine")));
    assert_eq!(added.catalogue.all().len(), built_in().catalogue.all().len() + 1);
}

#[test]
fn a_level_takes_its_opponent_and_rules_by_name() {
    let data = clean("campaign.json", ONE_LEVEL);
    let [level] = data.campaign.levels() else { panic!("one level") };
    assert_eq!((level.difficulty.max_delay_sec, level.rules), (8.0, data.presets.all()[1].rules));
}

#[test]
fn mistakes_in_lists_name_the_entry() {
    for (file, content, message) in [
        (CATALOGUE, format!("[{}]", OAK.replace("Wood", "Teak")), "#1.assetKey does not resolve"),
        (
            CATALOGUE,
            OAK.replace("Tables/Wood", "Backs/Blue"),
            "assetKey does not resolve to a look of its type",
        ),
        (CATALOGUE, format!("[{OAK}, {OAK}]"), "#2 has the id \"table_wood\" again"),
        (CATALOGUE, OAK.replace("USD", "soft"), "price.amount must be a whole number"),
        (
            "campaign.json",
            ONE_LEVEL.replace("Quick", "fast"),
            "levels#1.preset must be one of \"classic\"",
        ),
        ("campaign.json", ONE_LEVEL.replace("wood", "teak"), "levels#1.reward must be an id from"),
        (
            "campaign.json",
            with(r#""goals": { "lead": 2 }"#),
            "levels#1.goals must have two of lead,",
        ),
        (
            "campaign.json",
            with(r#""goals": { "lead": 2, "blindSets": 1 }"#),
            "levels#1.goals has blindSets, but",
        ),
        (
            "campaign.json",
            with(r#""variant": "ultra", "blindSpot": "twoDiffer""#),
            "levels#1.blindSpot has no meaning in ultra",
        ),
        (
            "campaign.json",
            with(r#""variant": "chain", "twist": "shuffle""#),
            "levels#1.twist cannot shuffle a chain",
        ),
        ("campaign.json", with(r#""twist": "cheat""#), "levels#1.twist must be"),
        ("campaign.json", r#"{ "levels": [] }"#.into(), "levels must have 1 to 500 entries"),
    ] {
        let (data, faults) = load(file, content);
        assert!(
            faults.len() == 1 && faults[0].contains(&format!("{file}: {message}")),
            "{faults:?}"
        );
        assert_eq!(data, built_in());
    }
}
