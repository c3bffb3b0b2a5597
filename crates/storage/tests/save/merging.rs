//! How saves join, on the disk and in the cloud.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde_json::json;
use set3d_protocol::daily::Day;
use set3d_session::{DailyGame, SoloMode};

use crate::{
    learning::{change, played},
    *,
};

/// A save that went its own way on another device, in every part that is merged.
fn diverged(rng: &mut Pcg32) -> Save {
    let dir = folder_with(include_bytes!("fixtures/v3.json"));
    let mut manager = SaveManager::open(dir.path());
    for _ in 0..rng.random_range(0..150) {
        let outcome = *[Outcome::Won, Outcome::Lost, Outcome::Cleared].choose(rng).expect("one");
        let (best_streak, duration_ms) = (rng.random_range(0..30), rng.random_range(1..1000));
        manager.apply(finished(MatchSummary {
            outcome,
            best_streak,
            duration_ms,
            ..summary(rng.random_range(0..1 << 40))
        }));
    }
    for _ in 0..rng.random_range(0..25) {
        // Few enough days that two devices often share one, and now and then a wrong clock.
        let today =
            Day(20_833 + rng.random_range(0..12) + if rng.random_bool(0.1) { 400 } else { 0 });
        let (ana, number) = (Seat::human("Ana"), rng.random_range(0..1 << 25));
        let (seed, pace) = (rng.random(), rng.random_range(2..9).into());
        let setup = match rng.random_range(0..4) {
            0 => MatchSetup::daily(today.plus(-rng.random_range(0..3)), DailyGame::Puzzle, ana),
            1 => MatchSetup::solo(SoloMode::Sprint, seed, ana),
            2 => MatchSetup::solo(SoloMode::Placement, seed, ana),
            _ => MatchSetup::new(seed, "classic", GameRules::default(), vec![ana]),
        };
        manager.apply(change(played(setup, u64::from(today.0) * 86_400_000 + number, pace)));
        manager.apply(Change::Achieved(Achievement::all().choose(rng).expect("one")));
    }
    let mut save = manager.save().clone();
    let mut small = || rng.random_range(1..4_u8);
    save.profile = Profile {
        changed_at: small().into(),
        display_name: format!("Name {}", small()),
        ..Profile::default()
    };
    (save.equipped_cosmetics.changed_at, save.equipped_cosmetics.card_back) =
        (small().into(), format!("back_{}", small()));
    save.unlocked_cosmetics.push(format!("item_{}", small()));
    save.coins_paid.insert(format!("item_{}", small()), small().into());
    let campaign = &mut save.campaign_progress;
    campaign.current_level += u32::from(small());
    campaign.completed_levels.insert(small().into());
    campaign.stars.insert(small().into(), small());
    campaign.coins_won.insert(small().into(), small().into());
    save.stats.match_history.insert(0, json!({ "a": small(), "b": 0.5 }).into());
    save.installation_id.clear();
    save
}

fn assert_has_all_of(joined: &Save, part: &Save) {
    assert!(part.achievements.keys().all(|id| joined.achievements.contains_key(id)));
    assert!(joined.campaign_progress.current_level >= part.campaign_progress.current_level);
    for day in (20_800..21_300).map(Day) {
        let has = |it: &Save| {
            (
                it.stats.calendar.result(day, DailyGame::Puzzle).is_some(),
                it.stats.calendar.counts(day),
            )
        };
        assert!(has(joined).0 >= has(part).0 && has(joined).1 >= has(part).1);
    }
    let top = joined.stats.top_ten(&RunCategory::Sprint);
    for run in part.stats.top_ten(&RunCategory::Sprint) {
        let is_outranked = top.len() == TopRuns::KEPT && top.iter().all(|it| it.sets >= run.sets);
        assert!(is_outranked || top.iter().any(|it| it.id == run.id));
    }
}

#[test]
fn merging_loses_nothing_and_is_commutative_associative_and_idempotent() {
    let merged = |a: &CloudSave, b: &CloudSave| a.clone().merged(b);
    for seed in 0..40 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let saves = [(); 3].map(|()| diverged(&mut rng));
        let [a, b, c] = saves.each_ref().map(CloudSave::of);
        let both = merged(&a, &b);
        assert_eq!(both, merged(&b, &a));
        assert_eq!(merged(&both, &c), merged(&a, &merged(&b, &c)));
        assert_eq!([merged(&a, &a), merged(&both, &a)], [a, both.clone()]);

        let [mut joined, other, _] = saves;
        let games = joined.stats.games_played + other.stats.games_played - 7;
        let before = joined.clone();
        joined.merge(&other);
        [before, other].iter().for_each(|part| assert_has_all_of(&joined, part));
        assert_eq!((joined.stats.games_played, CloudSave::of(&joined)), (games, both));
    }
}

#[test]
fn a_cloud_copy_has_no_settings_reads_back_the_same_and_fits_in_a_request() {
    for seed in 0..10 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let cloud = CloudSave::of(&diverged(&mut rng)).merged(&CloudSave::of(&diverged(&mut rng)));
        let json = cloud.to_json();
        assert!(
            !json.contains("musicVolume")
                && !json.contains("installationId")
                && json!(json).to_string().len() < 128 << 10
        );
        // A database may reorder the members, as PostgreSQL does.
        let reordered = json.replace(r#","b":0.5}"#, "}").replace(r#"{"a":"#, r#"{"b":0.50,"a":"#);
        assert_eq!(CloudSave::read(&reordered), Ok(cloud));
    }
}

#[test]
fn a_cloud_copy_of_an_older_release_is_migrated() {
    let old = include_str!("fixtures/v2.json");
    assert_eq!(
        CloudSave::read(old),
        Ok(CloudSave::of(&reopen(folder_with(old.as_bytes()).path())))
    );
}

#[test]
fn what_may_be_uploaded_is_counted_as_the_disk_counts_it() {
    let dir = folder();
    let mut worker = SaveWorker::start(SaveManager::open(dir.path()), || {});
    worker.apply(finished(summary(1)));
    let mut uploads = vec![CloudSave::of(worker.written())];
    worker.flush().unwrap();
    worker.poll();
    uploads.push(CloudSave::of(worker.written()));
    assert_eq!(
        uploads.iter().fold(uploads[0].clone(), CloudSave::merged),
        CloudSave::of(&reopen(dir.path()))
    );
}
