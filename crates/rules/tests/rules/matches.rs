//! Worked examples of each rule.

use std::{num::NonZeroU32, time::Duration};

use set3d_rules::*;

use crate::{NO_SET, cards, printed_rules, start};

const ANA: PlayerId = PlayerId(0);
const BEN: PlayerId = PlayerId(1);

fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn two_players(penalty_mode: PenaltyMode, time_limit_seconds: u32) -> Match {
    let time_limit_seconds = NonZeroU32::new(time_limit_seconds);
    let rules = GameRules { penalty_mode, time_limit_seconds, ..GameRules::default() };
    start(rules, 2, Deck::shuffled(1))
}

fn score(game: &mut Match, player: PlayerId) -> BoardChange {
    match game.claim(player, game.sets()[0]) {
        ClaimOutcome::Valid(change) => change,
        other => panic!("a Set was judged {other:?}"),
    }
}

fn blunder(game: &mut Match, player: PlayerId) -> Option<Penalty> {
    let set @ [a, b, _] = game.sets()[0].trio();
    let odd = game.board().cards().find(|card| !set.contains(card));
    match game.claim(player, [a, b, odd.expect("a fourth card")]) {
        ClaimOutcome::Invalid { penalty, .. } => penalty,
        other => panic!("a wrong Claim was judged {other:?}"),
    }
}

fn winners(game: &Match) -> &[PlayerId] {
    &game.end().expect("the match is over").winners
}

fn reason(game: &Match) -> Option<MatchEndReason> {
    game.end().map(|end| end.reason)
}

#[test]
fn a_seed_always_gives_the_same_shuffle() {
    let top = |seed| {
        Deck::shuffled(seed).cards()[..8].iter().map(|card| card.index()).collect::<Vec<_>>()
    };
    assert_eq!(top(0), [61, 75, 31, 35, 57, 8, 53, 16]);
    assert_eq!(top(u64::MAX), [28, 42, 35, 11, 64, 51, 19, 33]);
}

#[test]
fn a_refill_deals_into_the_emptied_slots_in_order() {
    let mut game = start(GameRules::default(), 1, Deck::stacked(&[]));
    let change = game.claim(ANA, [8, 0, 4].map(|id| Card::ALL[id]));
    assert_eq!(change, ClaimOutcome::Valid(BoardChange { refilled: true, extra_cards: 0 }));
    let ids: Vec<_> = game.board().cards().map(Card::index).collect();
    assert_eq!(ids, [12, 1, 2, 3, 13, 5, 6, 7, 14, 9, 10, 11]);
}

#[test]
fn the_first_deal_expands_until_there_is_a_set() {
    let twenty = cards(NO_SET);
    for (barren, slots) in [(12, 15), (15, 18), (20, 21)] {
        let mut top = twenty[..barren].to_vec();
        top.push(SetValidator::third_card(top[0], top[1]));
        let game = start(GameRules::default(), 1, Deck::stacked(&top));
        assert_eq!(game.board().slots().count(), slots);
        assert_eq!(game.deck().cards_remaining(), 81 - slots);
    }
}

#[test]
fn an_expanded_board_is_refilled_by_default() {
    let mut game = start(GameRules::default(), 1, Deck::stacked(&cards(NO_SET)));
    assert!(score(&mut game, ANA).refilled);
    assert_eq!(game.board().cards().count(), 21);
}

#[test]
fn a_shrinking_board_moves_its_extra_cards_into_the_holes() {
    let mut top = cards(NO_SET)[..12].to_vec();
    top.extend(cards("0000 1000 2000"));
    let mut game = start(printed_rules(), 1, Deck::stacked(&top));
    let outcome = game.claim(ANA, [top[0], top[1], top[12]]);
    assert!(matches!(outcome, ClaimOutcome::Valid(BoardChange { refilled: false, .. })));
    let board: Vec<_> = game.board().cards().take(12).collect();
    assert_eq!(board[..2], top[13..]);
    assert_eq!(board[2..], top[2..12]);
}

#[test]
fn a_point_penalty_stops_at_zero() {
    let mut game = two_players(PenaltyMode::Point, 0);
    score(&mut game, ANA);
    assert_eq!(blunder(&mut game, ANA), Some(Penalty::Points(1)));
    assert_eq!(blunder(&mut game, ANA), Some(Penalty::Points(0)));
    let ana = &game.players()[0];
    assert_eq!((ana.score, ana.sets_found, ana.penalties), (0, 1, 2));
}

#[test]
fn without_a_penalty_a_wrong_claim_changes_nothing() {
    let mut game = two_players(PenaltyMode::None, 60);
    let before = game.players().to_vec();
    assert_eq!(blunder(&mut game, ANA), None);
    assert_eq!(game.players(), before);
}

#[test]
fn a_time_penalty_shortens_only_the_claimers_clock() {
    let mut game = two_players(PenaltyMode::Time, 60);
    assert_eq!(blunder(&mut game, ANA), Some(Penalty::Time(secs(5))));
    game.advance_to(secs(55));
    let refused = ClaimOutcome::Rejected(Rejection::PlayerCannotClaim);
    assert_eq!(game.claim(ANA, game.sets()[0]), refused);
    score(&mut game, BEN);
    game.advance_to(secs(600));
    assert_eq!((reason(&game), game.now()), (Some(MatchEndReason::TimeUp), secs(60)));
    assert_eq!(winners(&game), [BEN]);
}

#[test]
fn a_time_penalty_can_end_the_match() {
    let mut game = two_players(PenaltyMode::Time, 60);
    game.advance_to(secs(58));
    blunder(&mut game, ANA);
    assert_eq!(reason(&game), None);
    blunder(&mut game, BEN);
    assert_eq!((reason(&game), game.now()), (Some(MatchEndReason::TimeUp), secs(58)));
}

#[test]
fn untimed_a_time_penalty_locks_the_player_out() {
    let mut game = two_players(PenaltyMode::Time, 0);
    assert_eq!(blunder(&mut game, ANA), Some(Penalty::LockOut(secs(5))));
    game.advance_to(Duration::from_millis(4999));
    assert!(matches!(game.claim(ANA, game.sets()[0]), ClaimOutcome::Rejected(_)));
    game.advance_to(secs(5));
    score(&mut game, ANA);
}

#[test]
fn a_claim_on_a_taken_card_is_too_late_and_free() {
    let mut game = two_players(PenaltyMode::Point, 0);
    score(&mut game, BEN);
    let set = game.sets()[0];
    game.claim(ANA, set);
    assert_eq!(game.claim(BEN, set), ClaimOutcome::TooLate);
    assert_eq!((game.players()[1].score, game.players()[1].penalties), (1, 0));
}

#[test]
fn two_claims_on_the_last_set_end_the_match_once() {
    let mut game = two_players(PenaltyMode::Point, 0);
    while game.end().is_none() {
        score(&mut game, ANA);
    }
    let last = game.claimed_sets().last().expect("a Set was taken").cards;
    assert_eq!(game.claim(BEN, last), ClaimOutcome::TooLate);
    assert_eq!(reason(&game), Some(MatchEndReason::NoSetsLeft));
    assert_eq!(winners(&game), [ANA]);
}

#[test]
fn impossible_claims_are_rejected() {
    let mut game = two_players(PenaltyMode::Point, 60);
    let set @ [a, b, _] = game.sets()[0].trio();
    let undealt = game.deck().cards()[0];
    let rejected = ClaimOutcome::Rejected;
    assert_eq!(game.claim(ANA, [a, a, a]), rejected(Rejection::RepeatedCard));
    assert_eq!(game.claim(ANA, [a, b, undealt]), rejected(Rejection::NotDealt));
    assert_eq!(game.claim(PlayerId(2), set), rejected(Rejection::UnknownPlayer));
    game.advance_to(secs(60));
    assert_eq!(game.claim(ANA, set), rejected(Rejection::MatchOver));
    assert_eq!(game.players()[0].penalties, 0);
}

#[test]
fn equal_scores_go_to_fewer_penalties_and_then_to_a_draw() {
    let mut game = two_players(PenaltyMode::Point, 60);
    let mut drawn = game.clone();
    blunder(&mut game, ANA);
    game.advance_to(secs(60));
    assert_eq!(winners(&game), [BEN]);
    drawn.advance_to(secs(60));
    assert_eq!(winners(&drawn), [ANA, BEN]);
}

#[test]
fn conceding_loses_even_from_the_lead() {
    let mut game = two_players(PenaltyMode::Point, 0);
    score(&mut game, ANA);
    game.concede(ANA);
    assert_eq!(reason(&game), Some(MatchEndReason::Conceded));
    assert_eq!(winners(&game), [BEN]);
}

#[test]
fn people_play_on_after_a_concession_but_ais_do_not() {
    for (rival, goes_on) in [(PlayerType::Remote, true), (PlayerType::Ai, false)] {
        let players = [PlayerType::Human, rival, rival];
        let mut game =
            Match::new(GameRules::default(), &players, Deck::shuffled(1)).expect("three players");
        game.concede(ANA);
        assert_eq!(game.end().is_none(), goes_on);
    }
}

#[test]
fn a_match_has_one_to_eight_players() {
    for count in [0, 9] {
        let game =
            Match::new(GameRules::default(), &vec![PlayerType::Human; count], Deck::shuffled(1));
        assert_eq!(game.err(), Some(PlayerCountError(count)));
    }
}
