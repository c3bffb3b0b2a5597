//! The variants through commands: with hints, against the AI, and on one device.

use set3d_rules::{Unplayable, Variant};

use crate::*;

fn rules(variant: Variant) -> GameRules {
    GameRules::default().for_variant(variant)
}

#[test]
fn hints_show_all_but_one_card_of_something_that_scores_on_every_board() {
    for variant in Variant::ALL {
        let mut session = start(3, rules(variant), []);
        while session.snapshot().result.is_none() {
            (0..5).for_each(|_| session.handle_command(ME, GameCommand::RequestHint));
            let (hint, sets) = (player(&session, ME).hint, session.snapshot().sets());
            assert_eq!(hint.len(), variant.claim_size() - 1);
            assert!(sets.iter().any(|set| hint.iter().all(|card| set.contains(card))), "{variant}");
            select(&mut session, ME, &sets[0]);
        }
    }
}

#[test]
fn two_ais_play_every_variant_to_its_end_without_an_unplayable_claim() {
    for (variant, seed) in
        Variant::ALL.into_iter().flat_map(|it| (0..10).map(move |seed| (it, seed)))
    {
        let mut session =
            start(seed, rules(variant), [(); 2].map(|()| ai_seat(flawless(1.0, 3.0))));
        session.advance(secs(600.0));
        assert!(session.snapshot().result.is_some(), "{variant} {seed}");
        let is_slip = |it: &MatchEvent| {
            matches!(it, MatchEvent::UnplayableClaim { .. })
                || (matches!(it, MatchEvent::InvalidClaim { .. }) && !variant.is_face_down())
        };
        assert_eq!(events(&mut session).into_iter().find(is_slip), None, "{variant} {seed}");
    }
}

#[test]
fn in_a_puzzle_a_rivals_set_leaves_my_selection_and_finding_it_again_costs_nothing() {
    let mut session = start(1, rules(Variant::Puzzle), [Seat::human("Ben")]);
    let set = sets(&session)[0];
    select(&mut session, ME, &set[..2]);
    select(&mut session, RIVAL, &set);
    assert_eq!(player(&session, ME).selection, set[..2]);
    select(&mut session, ME, &set[2..]);
    let told = MatchEvent::UnplayableClaim { player: ME, why: Unplayable::AlreadyFound };
    assert_eq!(events(&mut session).pop(), Some(told));
    assert_eq!((player(&session, ME).penalties, player(&session, ME).tally.wrong_claims), (0, 0));
}

#[test]
fn pass_and_play_claims_as_many_cards_as_the_variant_takes() {
    let turns = Claiming::Automatic { turn_sec: 30.try_into().unwrap() };
    for (variant, claiming) in
        Variant::ALL.into_iter().flat_map(|it| [(it, Claiming::TapZone), (it, turns)])
    {
        let seats = vec![Seat::human("Ana"), Seat::human("Ben")];
        let setup = MatchSetup {
            mode: Mode::PassAndPlay(claiming),
            ..MatchSetup::new(1, "test", rules(variant), seats)
        };
        let mut session = GameSession::start_match(setup).unwrap();
        while let Some(set) = session.snapshot().sets().pop() {
            let taken = session.snapshot().claimed.len();
            session.handle_command(ME, GameCommand::BeginTurn);
            select(&mut session, ME, &set);
            if claiming == Claiming::TapZone {
                // One card too many is not taken up.
                let spare = board(&session).into_iter().find(|card| !set.contains(card));
                select(&mut session, ME, spare.filter(|_| !variant.is_face_down()).as_slice());
                session.tap_zones(&[PlayerId(taken as u8 % 2)]);
            }
            assert_eq!(session.snapshot().claimed.len(), taken + 1, "{variant} {claiming:?}");
        }
        assert!(player(&session, ME).score.abs_diff(player(&session, RIVAL).score) <= 1);
    }
}

#[test]
fn in_pass_and_play_a_set_that_has_been_found_shuts_no_zone() {
    let seats = vec![Seat::human("Ana"), Seat::human("Ben")];
    let setup = MatchSetup::new(1, "test", rules(Variant::Puzzle), seats);
    let mode = Mode::PassAndPlay(Claiming::TapZone);
    let mut session = GameSession::start_match(MatchSetup { mode, ..setup }).unwrap();
    for who in [ME, RIVAL] {
        let set = sets(&session)[0];
        select(&mut session, ME, &set);
        session.tap_zones(&[who]);
    }
    let rival = player(&session, RIVAL);
    assert_eq!(
        (rival.score, rival.locked_sec, session.snapshot().shared_selection),
        (0, 0, vec![])
    );
}
