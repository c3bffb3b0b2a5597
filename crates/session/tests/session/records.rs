//! Records reproduce matches, checked on seeded random play.

use std::num::NonZeroU32;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use set3d_rules::PenaltyMode;

use crate::*;

fn random_match(seed: u64, rng: &mut Pcg32) -> GameSession {
    let rules = GameRules {
        penalty_mode: PenaltyMode::ALL[rng.random_range(0..3)],
        time_limit_seconds: NonZeroU32::new(rng.random_range(0..3) * 30),
        shrink_board: rng.random(),
        ..GameRules::default()
    };
    let difficulty = AiDifficulty { miss_rate: 0.2, false_start_rate: 0.1, ..flawless(0.3, 4.0) };
    let ai = AiSeat { assisted: Some(flawless(4.0, 8.0)), ..AiSeat::new("Test", difficulty) };
    start(seed, rules, vec![Seat::ai("Mira", ai); rng.random_range(0..4)])
}

fn random_step(session: &mut GameSession, rng: &mut Pcg32) {
    let cards = board(session);
    let card = cards[rng.random_range(0..cards.len())];
    match rng.random_range(0..12) {
        0 => session.handle_command(ME, GameCommand::RequestHint),
        1 => session.handle_command(ME, GameCommand::DeselectCard(card)),
        2..=6 => select(session, ME, &[card]),
        7 | 8 => {
            session.handle_command(ME, GameCommand::ClearSelection);
            score(session, ME);
        }
        _ => {}
    }
    session.advance(Duration::from_micros(rng.random_range(0..1_500_000)));
}

fn through_json(session: &GameSession) -> GameSession {
    let json = serde_json::to_string(&session.record()).expect("a record serializes");
    GameSession::replay(&serde_json::from_str(&json).expect("and parses")).expect("and replays")
}

#[test]
fn every_match_ends_once_and_replays_to_the_same_result() {
    for seed in 0..200 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut session = random_match(seed, &mut rng);
        for _ in 0..5000 {
            let snapshot = session.snapshot();
            assert_eq!(
                snapshot.deck_count + board(&session).len() + snapshot.claimed.len() * 3,
                81
            );
            if snapshot.result.is_none() {
                random_step(&mut session, &mut rng);
            }
            if snapshot.result.is_some() {
                break;
            }
        }
        let ends = events(&mut session).into_iter().filter(|it| *it == MatchEvent::MatchEnded);
        assert_eq!(ends.count(), 1, "seed {seed}");
        assert_eq!(through_json(&session).snapshot(), session.snapshot(), "seed {seed}");
    }
}

#[test]
fn a_resumed_match_goes_on_as_the_original_would() {
    for seed in 0..200 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut session = random_match(seed, &mut rng);
        for _ in 0..12 {
            random_step(&mut session, &mut rng);
        }
        let mut resumed = GameSession::resume(&session.record()).expect("it resumes");
        resumed.advance(DEAL_TIME);
        assert_eq!(resumed.snapshot(), session.snapshot());
        session.advance(secs(20.0));
        resumed.advance(secs(20.0));
        assert_eq!(resumed.record(), session.record(), "seed {seed}");
    }
}

#[test]
fn a_record_replays_whatever_the_ai_would_do_now() {
    let mut session = start(1, GameRules::default(), [ai_seat(flawless(1.0, 2.0))]);
    session.advance(secs(1000.0));
    let mut record = session.record();
    record.setup.seats[1] = ai_seat(flawless(0.1, 50.0));
    assert_eq!(GameSession::replay(&record).map(|it| it.snapshot()), Ok(session.snapshot()));
}

#[test]
fn an_impossible_record_is_refused() {
    let mut session = start(1, GameRules::default(), []);
    session.advance(secs(1.0));
    score(&mut session, ME);
    let refusal = |change: fn(&mut MatchRecord)| {
        let mut record = session.record();
        change(&mut record);
        GameSession::replay(&record).err()
    };
    assert_eq!(refusal(|it| it.version = 2), Some(RecordError::UnknownVersion(2)));
    assert_eq!(refusal(|it| it.commands[1].0 = 0), Some(RecordError::ImpossibleCommand(1)));
    assert_eq!(refusal(|it| it.commands[2].1 = RIVAL), Some(RecordError::ImpossibleCommand(2)));
    assert!(matches!(refusal(|it| it.setup.seats.clear()), Some(RecordError::PlayerCount(_))));
}
