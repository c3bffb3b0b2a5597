//! What the save keeps for reviews, blind spots, drills and variants.

use std::{sync::LazyLock, time::Duration};

use set3d_rules::{PlayerId, Variant};
use set3d_session::{
    Drill, DrillScore, GameCommand, GameStateProvider, MatchOrchestrator, SetKind, Sightings,
};
use set3d_storage::data::GameData;

use crate::*;

/// A solo clear, under the id and time of this number.
pub fn cleared(number: u64, variant: Variant) -> (MatchSummary, StoredMatch) {
    let rules = GameRules::default().for_variant(variant);
    let setup = MatchSetup::new(number, "classic", rules, vec![Seat::human("Ana")]);
    played(setup, summary(number).ended_at, (number + 1) as f64)
}

/// A match in which the owner takes a Set every so many seconds. The time at which it ends is also its id.
pub fn played(setup: MatchSetup, ended_at: u64, pace: f64) -> (MatchSummary, StoredMatch) {
    static DATA: LazyLock<GameData> = LazyLock::new(|| GameData::load(None).0);
    let mut session = GameSession::start_match(setup).expect("a legal player count");
    while session.snapshot().result.is_none() {
        session.advance(Duration::from_secs_f64(pace));
        let Some(set) = session.snapshot().sets().pop() else { break };
        set.into_iter()
            .for_each(|card| session.handle_command(PlayerId(0), GameCommand::SelectCard(card)));
    }
    let id = format!("{:016x}", ended_at.wrapping_sub(summary(0).ended_at));
    let summary =
        MatchSummary::new(id.clone(), ended_at, session.setup(), &session.snapshot(), &DATA);
    (summary.expect("a result"), StoredMatch { id, stored_at: ended_at, record: session.record() })
}

pub fn save_of(changes: impl IntoIterator<Item = Change>) -> Save {
    let dir = folder();
    let mut manager = SaveManager::open(dir.path());
    changes.into_iter().for_each(|change| manager.apply(change));
    manager.flush().expect("a writable folder");
    reopen(dir.path())
}

pub fn change((summary, stored): (MatchSummary, StoredMatch)) -> Change {
    Change::Finished(summary, stored)
}

#[test]
fn a_variant_has_its_own_records_and_leaves_the_standard_ones_alone() {
    let save = save_of([1, 2].map(|number| change(cleared(number, Variant::Puzzle))));
    let (stats, lifetime) = (&save.stats, save.stats.lifetime());
    assert_eq!((stats.games_played, stats.sets_found, stats.best_streak), (2, 0, 0));
    assert!(stats.best_clear_ms.is_empty() && lifetime.sightings.is_empty());
    assert_eq!(stats.clear_times(Variant::Puzzle), Some(&[("classic".into(), 11_000)].into()));
    assert_eq!((lifetime.variants[&Variant::Puzzle].sets, save.coins()), (12, 44));
}

#[test]
fn two_devices_merge_their_sightings_drills_and_variant_records_exactly() {
    let drill = |ended_at| {
        let score = DrillScore {
            drill: Drill::FindTheSet,
            kind: SetKind::FourDiffer,
            mean_ms: 4000,
            slips: 1,
        };
        Change::Drilled(DrillResult { ended_at, score })
    };
    let device = |number| {
        let matches = [cleared(number, Variant::Standard), cleared(number + 1, Variant::Chain)];
        let drills = (0..70).map(move |it| drill(it * 10 + number));
        CloudSave::of(&save_of(matches.map(change).into_iter().chain(drills)))
    };
    let (one, other) = (device(1), device(3));
    let merged = one.clone().merged(&other).merged(&other);
    assert_eq!(CloudSave::read(&merged.to_json()), Ok(other.merged(&one)));

    let stats = save_of([Change::Merged(merged.into())]).stats;
    let mut expected = Sightings::of(&cleared(1, Variant::Standard).1.record);
    expected.combine(&Sightings::of(&cleared(3, Variant::Standard).1.record), u64::saturating_add);
    assert!(!expected.is_empty() && stats.lifetime().sightings == expected);
    assert_eq!(stats.lifetime().variants[&Variant::Chain].games, 2);
    assert_eq!(
        (stats.drills.len(), stats.drills[0].get().unwrap().ended_at),
        (Stats::DRILLS_KEPT, 201)
    );
}

#[test]
fn a_record_is_found_in_the_log_whatever_lies_round_it() {
    let dir = folder();
    let mut worker = SaveWorker::start(SaveManager::open(dir.path()), || {});
    let matches = [1, 2, 3].map(|number| cleared(number, Variant::Standard));
    let find = |worker: &SaveWorker, id: &str| worker.find_match(id.into()).wait().clone();
    for (summary, stored) in matches.clone() {
        worker.apply(Change::Finished(summary, stored.clone()));
        assert_eq!(find(&worker, &stored.id), Some(stored));
    }
    worker.flush().unwrap();
    let log = String::from_utf8(read(dir.path(), "set3d_matches.jsonl")).unwrap();
    let resaved =
        format!("\u{feff}{}{{\"id\":\"{}\",\"cut\n", log.replace('\n', "\r\n"), matches[0].1.id);
    fs::write(dir.path().join("set3d_matches.jsonl"), [resaved.as_bytes(), b"\xFF\xFE"].concat())
        .unwrap();
    for (_, stored) in matches {
        assert_eq!(find(&worker, &stored.id), Some(stored));
    }
    assert_eq!(find(&worker, "elsewhere"), None);
}
