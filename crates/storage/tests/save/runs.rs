//! Top tens, the skill figure, and the history on other devices and in spreadsheets.

use std::time::Duration;

use set3d_rules::Variant;
use set3d_session::SoloMode;
use set3d_storage::data::GameData;

use crate::{
    learning::{change, cleared, played, save_of},
    *,
};

fn classic() -> RunCategory {
    RunCategory::Clear(Variant::Standard, "classic".into())
}

/// The same deal each time, at this many seconds a Set.
fn run(number: u64, pace: f64) -> Change {
    let setup = MatchSetup::new(1, "classic", GameRules::default(), vec![Seat::human("Ana")]);
    change(played(setup, summary(number).ended_at, pace))
}

pub fn solo(mode: SoloMode, number: u64, pace: f64) -> (MatchSummary, StoredMatch) {
    played(MatchSetup::solo(mode, number, Seat::human("Ana")), summary(number).ended_at, pace)
}

#[test]
fn the_ten_quickest_are_kept_with_the_bests_splits_and_the_average_drops_both_ends() {
    let paces = [9, 14, 3, 12, 8, 13, 7, 6, 2, 20, 4, 5];
    let stats = save_of((0..).zip(paces).map(|(number, pace)| run(number, pace.into()))).stats;
    let top = stats.top_ten(&classic());
    let sets = u64::from(top[0].sets);
    // The first second is the deal's.
    let time = |pace: u64| pace * sets * 1000 - 1000;
    assert_eq!(
        Vec::from_iter(top.iter().map(|it| it.ms)),
        [2, 3, 4, 5, 6, 7, 8, 9, 12, 13].map(time)
    );
    assert_eq!(
        top[0].ghost().unwrap().set_tenths,
        Vec::from_iter((1..=sets as u32).map(|set| set * 20 - 10))
    );
    assert!(top[1].splits.is_empty());
    let average = stats.average_of_five(&classic()).unwrap().time;
    assert!(average.abs_diff(Duration::from_millis(time(5))) <= Duration::from_millis(2));
    assert_eq!(stats.average_of_five(&RunCategory::Sprint), None);
}

#[test]
fn sprints_rank_by_sets_and_then_by_time_and_zen_sets_no_record() {
    let sprints =
        (0..).zip([9.0, 5.0, 8.9]).map(|(number, pace)| solo(SoloMode::Sprint, number, pace));
    let stats = save_of(sprints.chain([solo(SoloMode::Zen, 9, 2.0)]).map(change)).stats;
    let top = stats.top_ten(&RunCategory::Sprint);
    assert_eq!(
        Vec::from_iter(top.iter().map(|it| (it.sets, it.ms))),
        [(12, 59_000), (6, 52_400), (6, 53_000)]
    );
    assert!(stats.best_clear_ms.is_empty() && stats.games_played == 4);
}

#[test]
fn a_released_saves_runs_and_dailies_are_in_its_top_ten_and_calendar() {
    let dir = folder();
    released::copy_files(&released::path("save"), dir.path());
    let stats = reopen(dir.path()).stats;
    assert!(!stats.best_clear_ms.is_empty());
    for (preset, &ms) in &stats.best_clear_ms {
        let best = &stats.top_ten(&RunCategory::Clear(Variant::Standard, preset.clone()))[0];
        assert_eq!((best.ms, best.ghost().unwrap().set_tenths.len()), (ms, best.sets as usize));
    }
    let dailies = stats.matches().filter(|it| it.is_daily && it.outcome == Outcome::Cleared);
    assert_eq!(stats.calendar.best_streak() as usize, dailies.count());

    // A best time whose match has left the history keeps its place when it is beaten.
    let mut old: serde_json::Value = serde_json::from_str(crate::versions::FIXTURES[3]).unwrap();
    old.as_object_mut().unwrap().remove("checksum");
    (old["stats"]["bestClearMs"], old["stats"]["matchHistory"]) =
        (serde_json::json!({ "classic": 90_000 }), serde_json::json!([]));
    let dir = folder_with(old.to_string());
    let mut manager = SaveManager::open(dir.path());
    manager.apply(run(1, 2.0));
    let top = manager.save().stats.top_ten(&classic());
    assert_eq!(Vec::from_iter(top.iter().map(|it| it.ms == 90_000)), [false, true]);
}

#[test]
fn skill_follows_recent_play_and_names_the_matching_rival() {
    let tiers = GameData::load(None).0.tiers;
    let mut runs = Vec::new();
    assert_eq!(Skill::of(&save_of([change(cleared(1, Variant::Junior))]).stats), None);
    for (pace, figures, tier) in
        [(25.4, 24..=24, "Beginner"), (6.4, 93..=100, "Easy"), (12.4, 50..=53, "Casual")]
    {
        (0..15).for_each(|_| runs.push(run(runs.len() as u64, pace)));
        let skill = Skill::of(&save_of(runs.clone()).stats).unwrap();
        assert!(figures.contains(&skill.figure()), "{skill:?}");
        assert_eq!(skill.trend().signum(), [0, 1, -1][runs.len() / 15 - 1]);
        assert_eq!(tiers.matching(skill.pace()).unwrap().name, tier);
    }
    assert_eq!(
        ["Beginner", "Expert"].map(|it| tiers.above(it).map(|it| &*it.name)),
        [Some("Casual"), None]
    );
}

#[test]
fn a_placement_run_opens_chapters_and_never_closes_one() {
    let level_after = |paces: &[f64]| {
        let runs =
            (0..).zip(paces).map(|(number, &pace)| change(solo(SoloMode::Placement, number, pace)));
        let progress = save_of(runs).campaign_progress;
        assert!(progress.completed_levels.is_empty());
        progress.current_level
    };
    assert_eq!(
        [&[200.0][..], &[30.0], &[11.0], &[2.0], &[2.0, 30.0]].map(level_after),
        [1, 1, 11, 26, 26]
    );
}

#[test]
fn the_latest_records_open_on_another_device() {
    let matches = Vec::from_iter((0..22).map(|number| cleared(number, Variant::Standard)));
    let cloud = CloudSave::of(&save_of(matches.iter().cloned().map(change))).to_json();
    let dir = folder();
    let mut other = SaveManager::open(dir.path());
    other.apply(Change::Merged(CloudSave::read(&cloud).unwrap().into()));
    for (place, (summary, stored)) in matches.into_iter().enumerate() {
        assert_eq!(other.finished_match(&summary.id), (place >= 2).then_some(stored));
    }
}

#[test]
fn the_history_is_csv_in_which_a_name_stays_text() {
    let odd = MatchSummary { tier: Some("=1+\"1\",".into()), ..summary(0) };
    let csv =
        save_of([finished(odd), change(solo(SoloMode::Sprint, 5000, 10.4))]).stats.history_csv();
    let lines = Vec::from_iter(csv.split_terminator("\r\n"));
    assert_eq!(lines[0].split(',').count(), lines[2].split(',').count());
    assert_eq!(
        lines[1],
        r#"2027-01-15 08:00:00,ai,standard,"classic","'=1+""1"",",,won,10,8,10,1,4,90000,2000,0"#
    );
    assert_eq!(lines[2], "2027-01-15 08:00:05,sprint,standard,,,,stopped,5,,5,0,5,60000,9880,0");
}
