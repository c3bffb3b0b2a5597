//! Values and members that this release cannot read.

use serde_json::{Value, json};
use set3d_rules::Variant;

use crate::{learning::*, *};

/// A save with a match in it, as JSON without a checksum.
fn played() -> Value {
    let mut json = save_of([change(cleared(1, Variant::Standard))]).to_json();
    let totals = json["stats"]["installations"].as_object_mut().expect("counters");
    *totals = totals.values().map(|it| ("first".into(), it.clone())).collect();
    json
}

fn set(json: &mut Value, pointer: &str, value: Value) {
    *pointer.split('/').skip(1).fold(json, |json, name| &mut json[name]) = value;
}

/// What a later release with another variant might have added, in each part of a save.
fn later_additions() -> Vec<(&'static str, Value)> {
    vec![
        ("/trophies", json!({ "owl": 3 })),
        ("/profile/title", json!("Falcon")),
        ("/equippedCosmetics/room", json!("library")),
        ("/campaignProgress/chapter", json!(2)),
        ("/stats/longestDay", json!(7)),
        ("/stats/variantClearMs/megaset", json!({ "classic": 70_000 })),
        ("/stats/installations/first/perfectGames", json!(4)),
        ("/stats/installations/first/variants/megaset", json!({ "games": 2 })),
    ]
}

fn from_a_later_release() -> Value {
    let mut json = played();
    later_additions().into_iter().for_each(|(pointer, value)| set(&mut json, pointer, value));
    let history = json["stats"]["matchHistory"].as_array_mut().expect("a list");
    history[0]["mood"] = "calm".into();
    history
        .push(json!({ "endedAt": summary(1).ended_at + 1, "id": "later", "variant": "megaset" }));
    json
}

fn assert_has_the_additions(json: &Value) {
    for (pointer, value) in later_additions() {
        assert_eq!(json.pointer(pointer), Some(&value), "{pointer}");
    }
    let history = &json["stats"]["matchHistory"];
    assert_eq!((&history[0]["mood"], &history[1]["variant"]), (&json!("calm"), &json!("megaset")));
}

fn on_disk(dir: &Path) -> Value {
    serde_json::from_slice(&read(dir, SAVE)).expect("JSON")
}

#[test]
fn a_value_that_cannot_be_read_is_named_costs_only_itself_and_is_kept() {
    for (pointer, value) in [
        ("/settings/cardSize", json!("large")),
        ("/settings/fullscreen", json!("false")),
        ("/settings/matchChoices/variant", json!("megaset")),
        ("/settings/matchChoices/overrides", json!({ "penaltyMode": "Skip" })),
        ("/settings/cardKeys", json!([])),
        ("/profile", json!(null)),
        ("/unlockedCosmetics", json!([7])),
        ("/campaignProgress/currentLevel", json!(-1)),
    ] {
        let mut json = played();
        set(&mut json, pointer, value.clone());
        let dir = folder_with(json.to_string());
        let mut manager = SaveManager::open(dir.path());
        let but_for_the_copy =
            Save { installation_id: String::new(), ..serde_json::from_value(played()).unwrap() };
        assert_eq!(json!(manager.save())["settings"], json!(but_for_the_copy.settings));
        assert_eq!(manager.save().stats.lifetime(), but_for_the_copy.stats.lifetime());

        play(&mut manager, 9);
        let [SaveNotice::UnreadableValue(fault)] = &manager.take_notices()[..] else {
            panic!("{pointer}")
        };
        assert!(fault.starts_with(&pointer[1..].replace('/', ".")), "{fault}");
        assert_eq!(reopen(dir.path()).stats.games_played, 2);
        assert_eq!(on_disk(dir.path()).pointer(pointer), Some(&value));
    }
}

#[test]
fn a_setting_that_the_player_changes_replaces_the_unreadable_one() {
    let mut json = played();
    json["settings"]["cardSize"] = "large".into();
    let dir = folder_with(json.to_string());
    let mut manager = SaveManager::open(dir.path());
    let small = Settings { card_size: CardSize::Small, ..Settings::default() };
    for (change, stored) in
        [([Settings::default(), small.clone()], "Small"), ([small, Settings::default()], "Medium")]
    {
        manager.apply(Change::Settings(change.into()));
        manager.flush().unwrap();
        assert_eq!(on_disk(dir.path())["settings"]["cardSize"], stored);
    }
}

#[test]
fn a_later_releases_additions_are_carried_through_every_write_and_merge() {
    let later = from_a_later_release();
    let (own, merged) = (folder_with(later.to_string()), folder());
    let cloud = CloudSave::read(&later.to_string()).unwrap();
    for dir in [own, merged] {
        let mut manager = SaveManager::open(dir.path());
        manager.apply(change(cleared(5, Variant::Junior)));
        manager.apply(Change::Name("Ana".into(), 5));
        manager.apply(Change::Merged(cloud.clone().into()));
        manager.flush().unwrap();
        assert_has_the_additions(&on_disk(dir.path()));

        let upload = CloudSave::of(&reopen(dir.path())).merged(&cloud);
        assert_has_the_additions(&serde_json::from_str(&upload.to_json()).unwrap());
        assert_eq!(CloudSave::read(&upload.to_json()), Ok(upload), "or it would be sent for ever");
    }
}

#[test]
fn a_stale_copy_of_an_unknown_member_does_not_undo_a_later_releases_change() {
    let (stale, mut fresh) = (from_a_later_release(), from_a_later_release());
    let changes = [
        ("/trophies/owl", json!(1)),
        ("/stats/installations/first/perfectGames", json!(5)),
        ("/stats/variantClearMs/megaset/classic", json!(60_000)),
    ];
    changes.iter().for_each(|(pointer, value)| set(&mut fresh, pointer, value.clone()));
    let [stale, fresh] = [stale, fresh].map(|it| CloudSave::read(&it.to_string()).unwrap());
    let as_json = |cloud: CloudSave| serde_json::from_str::<Value>(&cloud.to_json()).unwrap();
    let (fresh_in_cloud, fresh_here) =
        (as_json(stale.clone().merged(&fresh)), as_json(fresh.merged(&stale)));
    assert!(changes.iter().all(|(pointer, value)| fresh_in_cloud.pointer(pointer) == Some(value)));
    assert!(changes[1..].iter().all(|(pointer, value)| fresh_here.pointer(pointer) == Some(value)));
}

#[test]
fn unknown_settings_stay_on_the_device() {
    let mut json = played();
    json["settings"]["microphone"] = "left".into();
    assert!(
        !CloudSave::of(&reopen(folder_with(json.to_string()).path()))
            .to_json()
            .contains("microphone")
    );
}

#[test]
fn an_unfinished_match_of_a_later_variant_is_left_for_its_release() {
    let mut json = json!(stored("a"));
    json["record"]["setup"]["rules"]["variant"] = "megaset".into();
    json.sort_all_objects();
    json["checksum"] = format!("{:08x}", crc32fast::hash(json.to_string().as_bytes())).into();
    let (dir, name) = (folder(), "set3d_unfinished_a.json");
    fs::write(dir.path().join(name), json.to_string()).unwrap();
    let mut manager = SaveManager::open(dir.path());
    assert_eq!((manager.unfinished_matches(), manager.take_notices()), (vec![], vec![]));
    assert_eq!(read(dir.path(), name), json.to_string().as_bytes());
}
