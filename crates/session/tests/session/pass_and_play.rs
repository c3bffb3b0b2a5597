//! Several people at one device.

use std::num::NonZeroU32;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use set3d_rules::{Penalty, PenaltyMode};

use crate::*;

const TURNS: Claiming = Claiming::Automatic { turn_sec: NonZeroU32::new(20).unwrap() };

fn shared(seed: u64, claiming: Claiming, rules: GameRules, players: usize) -> GameSession {
    let setup = MatchSetup::new(seed, "test", rules, vec![Seat::human("Ana"); players]);
    let mut session =
        GameSession::start_match(MatchSetup { mode: Mode::PassAndPlay(claiming), ..setup })
            .expect("players");
    session.advance(DEAL_TIME);
    events(&mut session);
    session
}

fn tap_zones() -> GameSession {
    shared(1, Claiming::TapZone, GameRules::default(), 3)
}

fn scores(session: &GameSession) -> Vec<u32> {
    session.snapshot().players.iter().map(|player| player.score).collect()
}

fn floor(session: &GameSession) -> Option<(PlayerId, Option<u64>)> {
    session.snapshot().turn.map(|turn| (turn.player, turn.seconds_left))
}

#[test]
fn three_cards_wait_for_a_zone_and_count_for_whoever_taps_it() {
    let mut session = tap_zones();
    score(&mut session, ME);
    assert_eq!((scores(&session), session.snapshot().shared_selection.len()), (vec![0, 0, 0], 3));
    session.tap_zones(&[PlayerId(2)]);
    assert_eq!(scores(&session), [0, 0, 1]);

    // A rival's tap, a moment too late, is not a call.
    session.advance(secs(0.1));
    session.tap_zones(&[RIVAL]);
    assert_eq!(floor(&session), None);

    // But three new cards can be claimed however soon.
    score(&mut session, ME);
    session.tap_zones(&[RIVAL]);
    assert_eq!(scores(&session), [0, 1, 1]);
}

#[test]
fn a_call_locks_the_other_zones_and_the_third_card_claims_for_the_caller() {
    let mut session = tap_zones();
    session.tap_zones(&[RIVAL]);
    session.tap_zones(&[ME]);
    session.advance(secs(4.9));
    assert_eq!(floor(&session), Some((RIVAL, Some(1))));
    score(&mut session, ME);
    assert_eq!((scores(&session), floor(&session)), (vec![0, 1, 0], None));
}

#[test]
fn a_call_that_runs_out_is_a_wrong_claim_and_the_caller_has_to_wait() {
    let mut session = tap_zones();
    score(&mut session, ME);
    session.tap_zones(&[RIVAL]);
    session.advance(secs(1.0));
    session.tap_zones(&[RIVAL]);
    events(&mut session);
    session.advance(CALL_TIME + CALL_COOLDOWN - secs(0.5));
    assert_eq!(
        events(&mut session),
        [MatchEvent::TimedOut { player: RIVAL, penalty: Some(Penalty::Points(1)) }]
    );
    assert_eq!(
        (player(&session, RIVAL).tally.wrong_claims, player(&session, RIVAL).locked_sec),
        (1, 1)
    );
    session.tap_zones(&[RIVAL]);
    assert_eq!(floor(&session), None);
    session.advance(secs(0.5));
    session.tap_zones(&[RIVAL]);
    assert_eq!(floor(&session), Some((RIVAL, Some(5))));
}

#[test]
fn taps_in_one_frame_have_one_winner_and_each_player_an_equal_chance() {
    let mut wins = [0_u32; 3];
    for seed in 0..900 {
        let mut session = shared(seed, Claiming::TapZone, GameRules::default(), 3);
        score(&mut session, ME);
        // Two fingers on one zone are no better than one.
        session.tap_zones(&[ME, ME, RIVAL, PlayerId(2)]);
        assert_eq!((scores(&session).iter().sum::<u32>(), floor(&session)), (1, None));
        wins.iter_mut().zip(scores(&session)).for_each(|(wins, score)| *wins += score);
    }
    assert!(wins.iter().all(|wins| wins.abs_diff(300) < 50), "{wins:?}");
}

#[test]
fn a_turn_ends_on_a_claim_or_its_limit_and_no_clock_runs_while_the_device_is_passed() {
    let mut session = shared(1, TURNS, GameRules::default(), 2);
    score(&mut session, ME);
    assert_eq!((session.snapshot().state, scores(&session)), (MatchState::Passing, vec![0, 0]));

    session.handle_command(ME, GameCommand::BeginTurn);
    session.advance(secs(500.0));
    assert_eq!((floor(&session), session.snapshot().elapsed_sec), (Some((RIVAL, None)), 20));
    assert_eq!((player(&session, ME).penalties, session.next_wake()), (0, None));

    session.handle_command(ME, GameCommand::BeginTurn);
    session.advance(secs(3.0));
    score(&mut session, ME);
    assert_eq!((scores(&session), floor(&session)), (vec![0, 1], Some((ME, None))));
    assert_eq!(player(&session, RIVAL).tally.find_times, [secs(3.0)]);
}

#[test]
fn ending_the_match_early_goes_by_the_scores_and_there_are_no_hints() {
    let mut session = tap_zones();
    session.handle_command(ME, GameCommand::RequestHint);
    score(&mut session, ME);
    session.tap_zones(&[ME]);
    session.handle_command(ME, GameCommand::Concede);
    assert!(session.snapshot().result.is_some_and(|it| it.winners == [ME] && !it.aided));
}

#[test]
fn random_play_always_ends_and_replays_exactly() {
    for seed in 0..200 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let rules = GameRules {
            penalty_mode: PenaltyMode::ALL[rng.random_range(0..3)],
            time_limit_seconds: NonZeroU32::new(rng.random_range(0..3) * 40),
            ..GameRules::default()
        };
        let players = rng.random_range(2..=4);
        let mut session =
            shared(seed, [Claiming::TapZone, TURNS][seed as usize % 2], rules, players);
        for _ in 0..20_000 {
            if session.snapshot().result.is_some() {
                break;
            }
            let cards = board(&session);
            match rng.random_range(0..6) {
                0 => session.tap_zones(&[PlayerId(rng.random_range(0..players as u8))]),
                1 => session.handle_command(ME, GameCommand::BeginTurn),
                2 => select(&mut session, ME, &[cards[rng.random_range(0..cards.len())]]),
                3 => {
                    session.handle_command(ME, GameCommand::ClearSelection);
                    score(&mut session, ME);
                }
                _ => session.advance(Duration::from_micros(rng.random_range(0..9_000_000))),
            }
        }
        assert!(session.snapshot().result.is_some(), "seed {seed}");
        assert_eq!(
            GameSession::replay(&session.record()).map(|it| it.snapshot()),
            Ok(session.snapshot()),
            "seed {seed}"
        );
    }
}
