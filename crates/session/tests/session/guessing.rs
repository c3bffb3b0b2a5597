//! A player who presses cards at random, as fast as keys can be pressed.

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_protocol::daily::Day;
use set3d_rules::Variant;

use crate::*;

fn guess_to_the_end(seed: u64, rules: GameRules, rival: Option<Seat>) -> GameSession {
    let (mut session, mut rng) = (start(seed, rules, rival), Pcg32::seed_from_u64(seed));
    while session.snapshot().result.is_none() {
        let cards =
            Vec::from_iter(board(&session).sample(&mut rng, rules.variant.claim_size()).copied());
        select(&mut session, ME, &cards);
        session.advance(
            secs(0.05).max(Duration::from_secs(player(&session, ME).locked_sec.saturating_sub(1))),
        );
        events(&mut session);
    }
    session
}

fn miss(session: &mut GameSession) {
    let set @ [a, b, _] = sets(session)[0];
    select(
        session,
        ME,
        &[a, b, board(session).into_iter().find(|it| !set.contains(it)).expect("a card")],
    );
}

fn preset(name: &str) -> GameRules {
    GameRules::standard_presets().into_iter().find(|(it, _)| *it == name).expect("a preset").1
}

#[test]
fn guessing_takes_hardly_a_set_in_five_minutes() {
    for seed in 0..20 {
        let tally = player(&guess_to_the_end(seed, preset("quick"), None), ME).tally;
        assert!(tally.find_times.len() <= 3 && tally.wrong_claims <= 42, "{tally:?}");
    }
}

#[test]
fn guessing_earns_no_win_against_a_beginner_in_any_variant() {
    for (variant, seed) in Variant::ALL
        .into_iter()
        .flat_map(|it| (0..if it.is_face_down() { 10 } else { 200 }).map(move |seed| (it, seed)))
    {
        let beginner = ai_seat(flawless(20.0, 35.0));
        let end = guess_to_the_end(seed, preset("relaxed").for_variant(variant), Some(beginner))
            .snapshot();
        let has_won = end.result.unwrap().winners == [ME];
        assert!(!has_won || end.players[0].tally.is_guesswork(variant), "{variant} {seed}");
    }
}

#[test]
fn a_deck_that_is_cleared_by_hours_of_guessing_makes_no_ghost() {
    let session = guess_to_the_end(1, preset("relaxed").for_variant(Variant::Junior), None);
    assert!(player(&session, ME).tally.is_guesswork(Variant::Junior));
    assert_eq!(Run::of(&session.record(), Day(0), Day(1)), Err(NoGhost::NotACleanRun));
}

#[test]
fn only_a_run_of_wrong_claims_means_a_wait_which_outlasts_a_restart() {
    let mut session = start(1, preset("relaxed"), None);
    for _ in 0..5 {
        miss(&mut session);
        assert_eq!(player(&session, ME).locked_sec, 0);
        score(&mut session, ME);
    }
    (0..4).for_each(|_| miss(&mut session));
    let mut session = GameSession::resume(&session.record()).unwrap();
    let me = player(&session, ME);
    assert_eq!((me.tally.wrong_claims, me.locked_sec), (8, 10));
    for (wait, sets_taken) in [(10.9, 5), (0.1, 6)] {
        session.advance(secs(wait));
        score(&mut session, ME);
        assert_eq!(player(&session, ME).score, sets_taken);
    }
}

#[test]
fn a_record_of_guesses_from_before_there_was_a_wait_still_replays() {
    let mut session = start(1, preset("relaxed"), None);
    miss(&mut session);
    let mut record = session.record();
    record.commands = record.commands.repeat(50);
    assert_eq!(player(&GameSession::replay(&record).unwrap(), ME).tally.wrong_claims, 50);
}
