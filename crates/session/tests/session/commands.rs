//! What each command does.

use std::num::NonZeroU32;

use set3d_rules::{MatchEndReason, PenaltyMode};

use crate::*;

fn two_people(rules: GameRules) -> GameSession {
    start(1, rules, [Seat::human("Ben")])
}

fn outside(session: &GameSession, set: [Card; 3]) -> Card {
    board(session).into_iter().find(|card| !set.contains(card)).expect("a fourth card")
}

fn blunder(session: &mut GameSession, player: PlayerId) -> [Card; 3] {
    let set = sets(session)[0];
    let cards = [set[0], set[1], outside(session, set)];
    select(session, player, &cards);
    cards
}

#[test]
fn the_third_card_makes_the_claim() {
    let mut session = two_people(GameRules::default());
    let cards = sets(&session)[0];
    select(&mut session, ME, &cards[..2]);
    assert_eq!(session.snapshot().state, MatchState::Selecting);
    select(&mut session, ME, &cards[2..]);
    let claimed = MatchEvent::SetClaimed { player: ME, cards: cards.into(), streak: 1 };
    assert_eq!(events(&mut session)[3..5], [claimed, MatchEvent::BoardRefilled]);
    assert_eq!(player(&session, ME).score, 1);
    assert_eq!(session.snapshot().state, MatchState::BoardIdle);
}

#[test]
fn a_card_is_selected_once_and_can_be_let_go() {
    let mut session = two_people(GameRules::default());
    let [a, b, _] = sets(&session)[0];
    let undealt = Card::ALL.into_iter().find(|card| !board(&session).contains(card));
    select(&mut session, ME, &[a, a, undealt.expect("an undealt card"), b]);
    session.handle_command(ME, GameCommand::DeselectCard(a));
    assert_eq!(player(&session, ME).selection, [b]);
}

#[test]
fn a_wrong_claim_names_the_mixed_attribute_and_ends_the_streak() {
    let mut session = two_people(GameRules::default());
    score(&mut session, ME);
    let cards = blunder(&mut session, ME);
    let Some(MatchEvent::InvalidClaim { flaw: set3d_rules::Flaw::Mixed(mixed), .. }) =
        events(&mut session).pop()
    else {
        panic!("no InvalidClaim");
    };
    assert_eq!(SetValidator::mixed_attributes(cards).next(), Some(mixed));
    let me = player(&session, ME);
    assert_eq!((me.score, me.tally.streak, me.tally.best_streak), (0, 0, 1));
    assert_eq!(me.selection, []);
}

#[test]
fn a_rivals_set_takes_only_its_own_cards_from_my_selection() {
    let mut session = two_people(GameRules::default());
    let set = sets(&session)[0];
    let mine = outside(&session, set);
    select(&mut session, ME, &[set[0], mine]);
    select(&mut session, RIVAL, &set);
    select(&mut session, ME, &[set[1]]);
    let me = player(&session, ME);
    assert_eq!((me.selection, me.penalties), (vec![mine], 0));
}

#[test]
fn find_times_start_when_the_new_cards_are_readable() {
    let mut session = two_people(GameRules::default());
    session.advance(secs(3.0));
    score(&mut session, ME);
    session.advance(REFILL_TIME + secs(2.0));
    score(&mut session, ME);
    let tally = player(&session, ME).tally;
    assert_eq!(tally.find_times, [secs(3.0), secs(2.0)]);
    assert_eq!(tally.mean_find_time(), Some(secs(2.5)));
}

#[test]
fn a_pause_stops_the_clocks_the_ai_and_selection() {
    let rules = GameRules { time_limit_seconds: NonZeroU32::new(60), ..GameRules::default() };
    let mut session = start(1, rules, [ai_seat(flawless(5.0, 5.0))]);
    session.advance(secs(2.0));
    let before = session.snapshot();
    session.handle_command(ME, GameCommand::Pause);
    session.advance(secs(1000.0));
    score(&mut session, ME);
    assert_eq!((session.snapshot().state, session.next_wake()), (MatchState::Paused, None));
    session.handle_command(ME, GameCommand::Resume);
    assert_eq!(session.snapshot(), before);
}

#[test]
fn hints_show_one_card_of_a_set_then_two_and_rule_out_a_record() {
    let mut session = start(1, GameRules::default(), []);
    let mut hint = || {
        session.handle_command(ME, GameCommand::RequestHint);
        player(&session, ME).hint
    };
    let (first, second, third) = (hint(), hint(), hint());
    assert_eq!((first.len(), second.len()), (1, 2));
    assert_eq!((first[0], &second), (second[0], &third));

    let last = SetValidator::third_card(second[0], second[1]);
    select(&mut session, ME, &[second[0], second[1], last]);
    assert_eq!((player(&session, ME).score, player(&session, ME).hint), (1, vec![]));
    session.handle_command(ME, GameCommand::Concede);
    assert!(session.snapshot().result.is_some_and(|result| result.aided));
}

#[test]
fn conceding_reveals_a_set_even_from_a_pause() {
    let mut session = two_people(GameRules::default());
    session.handle_command(ME, GameCommand::Pause);
    session.handle_command(ME, GameCommand::Concede);
    let result = session.snapshot().result.expect("the match is over");
    assert_eq!((result.reason, result.winners), (MatchEndReason::Conceded, vec![RIVAL]));
    let revealed = result.revealed.expect("a Set");
    assert!(SetValidator::validate(revealed.trio()).is_valid() && !result.aided);
    assert!(revealed.iter().all(|card| board(&session).contains(card)));
    assert_eq!(events(&mut session), [MatchEvent::MatchEnded]);
}

#[test]
fn a_player_whose_clock_runs_out_is_out_before_the_match_ends() {
    let mut session = two_people(GameRules {
        penalty_mode: PenaltyMode::Time,
        time_limit_seconds: NonZeroU32::new(20),
        ..GameRules::default()
    });
    blunder(&mut session, ME);
    assert_eq!(player(&session, ME).time_left_sec, Some(15));
    events(&mut session);
    session.advance(secs(15.0));
    assert_eq!(events(&mut session), [MatchEvent::PlayerOut { player: ME }]);
    session.advance(secs(500.0));
    session.advance(secs(500.0));
    assert_eq!(events(&mut session), [MatchEvent::MatchEnded]);
    assert_eq!(session.snapshot().elapsed_sec, 20);
}

#[test]
fn next_wake_is_exactly_when_the_snapshot_next_changes() {
    let rules = GameRules { penalty_mode: PenaltyMode::Time, ..GameRules::default() };
    let mut session = start(3, rules, [ai_seat(flawless(1.0, 3.0))]);
    session.advance(secs(0.25));
    blunder(&mut session, ME);
    assert_eq!(player(&session, ME).locked_sec, 5);
    while let Some(wait) = session.next_wake() {
        let before = session.snapshot();
        session.advance(wait - Duration::from_micros(1));
        assert_eq!(session.snapshot(), before);
        session.advance(Duration::from_micros(1));
        assert_ne!(session.snapshot(), before);
    }
}

#[test]
fn a_deal_without_a_set_is_expanded_and_announced() {
    let setup = MatchSetup::new(75_569_293, "test", GameRules::default(), vec![Seat::human("Ana")]);
    let mut session = GameSession::start_match(setup).unwrap();
    assert_eq!(board(&session).len(), 21);
    assert!(events(&mut session).contains(&MatchEvent::BoardExpanded { cards: 9 }));
}

#[test]
fn a_first_hint_goes_one_card_beyond_the_selection() {
    let mut session = start(1, GameRules::default(), []);
    let picked = sets(&session)[0][0];
    select(&mut session, ME, &[picked]);
    assert!(player(&session, ME).can_hint);
    session.handle_command(ME, GameCommand::RequestHint);
    let me = player(&session, ME);
    assert_eq!((me.hint.len(), me.hint[0], me.can_hint), (2, picked, false));
}
