//! What was played while the device's clock was wrong.

use set3d_session::{Drill, DrillScore, SetKind};

use crate::{learning::save_of, *};

const YEAR_MS: u64 = 365 * 86_400_000;

#[test]
fn the_latest_match_and_drill_are_the_last_that_were_played_also_after_a_sync() {
    let drill = |ended_at, mean_ms| {
        let score =
            DrillScore { drill: Drill::FindTheSet, kind: SetKind::FourDiffer, mean_ms, slips: 0 };
        Change::Drilled(DrillResult { ended_at, score })
    };
    let numbers = [1, YEAR_MS, 2, 3];
    let matches = numbers.map(|number| finished(summary(number)));
    let played = save_of(matches.into_iter().chain([drill(YEAR_MS, 1), drill(5, 2), drill(5, 2)]));
    let synced = CloudSave::read(&CloudSave::of(&played).to_json()).unwrap();
    for save in [played, save_of([Change::Merged(synced.into())])] {
        assert_eq!(Vec::from_iter(save.stats.matches().cloned()), numbers.map(summary));
        let trend = save.stats.trend(Drill::FindTheSet, SetKind::FourDiffer);
        assert_eq!(Vec::from_iter(trend.map(|it| it.mean_ms)), [1, 2]);
    }
}

#[test]
fn an_unfinished_match_from_the_future_is_not_the_latest() {
    let dir = folder();
    let mut manager = SaveManager::open(dir.path());
    for (id, stored_at) in [("ahead", now_ms() + YEAR_MS), ("right", now_ms() - 60_000)] {
        manager.apply(Change::Unfinished(StoredMatch { stored_at, ..stored(id) }));
    }
    manager.flush().unwrap();
    assert_eq!(manager.unfinished_matches().pop().unwrap().id, "right");
}
