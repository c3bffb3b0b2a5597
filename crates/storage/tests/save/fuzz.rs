//! Saves, match records and data files that have been bent out of shape. Each has to be refused,
//! or else to be fit for everything that the game then does with it.

#[path = "../../../../tests/support/cases.rs"]
mod cases;
#[path = "../../../../tests/support/mutate.rs"]
mod mutate;

use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use set3d_protocol::daily::Day;
use set3d_rules::Variant;
use set3d_session::*;
use set3d_storage::{data::GameData, ghost_code};

use crate::{learning::*, *};
use cases::cases;
use mutate::mutated;

/// Runs each case with a generator of its own. Enough of them have to be accepted to mean something.
fn fuzz(quick: u64, mut is_accepted: impl FnMut(u64, &mut Pcg32) -> bool) {
    let accepted = cases(quick).filter(|&case| is_accepted(case, &mut Pcg32::seed_from_u64(case)));
    assert!((quick / 20..cases(quick).end).contains(&(accepted.count() as u64)));
}

#[test]
fn saves() {
    let daily = MatchSetup::daily(Day(20_833), DailyGame::Puzzle, Seat::human("Ana"));
    let matches = Variant::ALL.map(|variant| cleared(variant as u64, variant)).into_iter();
    let played = matches.chain([played(daily, summary(50).ended_at, 5.0)]).map(change);
    let fixtures = crate::versions::FIXTURES.map(|it| serde_json::from_str(it).unwrap());
    let mut originals: Vec<Value> = fixtures.into_iter().chain([json!(save_of(played))]).collect();
    originals.iter_mut().for_each(|it| _ = it.as_object_mut().unwrap().remove("checksum"));
    let (dir, next) = (crate::damage::quick_folder(), change(cleared(99, Variant::Standard)));
    fuzz(1000, |case, rng| {
        let bytes = mutated(&originals[case as usize % originals.len()], rng);
        fs::remove_dir_all(dir.path()).and_then(|()| fs::create_dir(dir.path())).unwrap();
        fs::write(dir.path().join(SAVE), &bytes).unwrap();
        let mut manager = SaveManager::open(dir.path());
        let is_whole = manager.take_notices().is_empty();
        manager.apply(next.clone());
        CloudSave::read(&String::from_utf8_lossy(&bytes))
            .into_iter()
            .for_each(|it| manager.apply(Change::Merged(it.into())));
        manager.flush().unwrap();
        let save = reopen(dir.path());
        assert_eq!(&save, manager.save(), "case {case}");
        assert!(save.coins() <= save.coins_earned());
        assert_eq!(
            save.stats.blind_spots().weakest().is_none(),
            matches!(save.stats.blind_spots().finding(), Finding::TooFewBoards { .. })
        );
        let (stats, category) =
            (&save.stats, RunCategory::Clear(Variant::Standard, "classic".into()));
        assert!(
            stats.calendar.streak(Day(20_833)) <= stats.calendar.best_streak().saturating_add(1)
        );
        assert!(stats.top_ten(&category).iter().filter_map(TopRun::ghost).count() <= TopRuns::KEPT);
        assert!(Skill::of(stats).is_none_or(|skill| skill.figure() > 0));
        assert!(
            stats.matches().filter_map(|it| stats.record_of(&it.id)).count()
                <= stats.matches().count()
        );
        is_whole
    });
}

#[test]
fn match_records() {
    let mut originals = Variant::ALL.map(|variant| cleared(1, variant).1.record).to_vec();
    let difficulty = AiDifficulty {
        min_delay_sec: 1.0,
        max_delay_sec: 3.0,
        miss_rate: 0.2,
        false_start_rate: 0.1,
    };
    let ai =
        Seat::ai("Mira", AiSeat { assisted: Some(difficulty), ..AiSeat::new("Easy", difficulty) });
    let turns = Mode::PassAndPlay(Claiming::Automatic { turn_sec: 10.try_into().unwrap() });
    for setup in [
        Run::of(&originals[0], Day(0), Day(0)).unwrap().race(Seat::human("Ana")),
        MatchSetup::new(
            1,
            "classic",
            GameRules::standard_presets()[3].1,
            vec![Seat::human("Ana"), ai],
        ),
        MatchSetup {
            mode: turns,
            ..MatchSetup::new(1, "classic", GameRules::default(), vec![Seat::human("Ana"); 2])
        },
    ] {
        let mut session = GameSession::start_match(setup).unwrap();
        session.handle_command(set3d_rules::PlayerId(0), GameCommand::BeginTurn);
        session.advance(Duration::from_secs(9));
        originals.push(session.record());
    }
    let originals: Vec<_> = originals.iter().map(|it| json!(it)).collect();
    fuzz(4000, |case, rng| {
        let bytes = mutated(&originals[case as usize % originals.len()], rng);
        let Ok(record) = serde_json::from_slice::<MatchRecord>(&bytes) else { return false };
        let Ok(mut session) = GameSession::resume(&record) else { return false };
        let mut review = Review::of(&record).unwrap();
        review.go_to(usize::MAX);
        assert!(review.snapshot().spotlight.is_some(), "case {case}");
        Sightings::of(&record);
        if let Ok(run) = Run::of(&record, Day(0), Day(1)) {
            ghost_code::read(&ghost_code::write(&run)).ok();
        }
        session.advance(Duration::from_secs(20));
        session.next_wake();
        assert_eq!(
            GameSession::replay(&session.record()).map(|it| it.snapshot().board),
            Ok(session.snapshot().board),
            "case {case}"
        );
        true
    });
}

#[test]
fn data_files() {
    let files = fs::read_dir("../../data").unwrap().map(|it| it.unwrap());
    let mut originals: Vec<(_, Value)> = files
        .map(|it| (it.file_name(), serde_json::from_slice(&fs::read(it.path()).unwrap()).unwrap()))
        .collect();
    originals.sort_by(|a, b| a.0.cmp(&b.0));
    fuzz(300, |case, rng| {
        let (dir, (name, original)) =
            (crate::damage::quick_folder(), &originals[case as usize % originals.len()]);
        fs::write(dir.path().join(name), mutated(original, rng)).unwrap();
        let (data, faults) = GameData::load(Some(dir.path()));
        assert!(faults.iter().all(|fault| fault.to_string().contains(".json")), "case {case}");
        for level in data.campaign.levels() {
            let setup = level.setup(case, Seat::human("Ana"), &data.tiers, true);
            GameSession::start_match(setup).unwrap().advance(Duration::from_secs(3));
        }
        faults.is_empty()
    });
}
