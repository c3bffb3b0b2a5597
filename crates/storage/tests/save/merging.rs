//! How saves join, on the disk and in the cloud.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde_json::json;

use crate::*;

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
        joined.merge(&other);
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
