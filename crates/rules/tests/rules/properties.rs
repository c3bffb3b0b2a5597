//! What holds in every match, checked on seeded random play under every kind of rules.

use std::{num::NonZeroU32, time::Duration};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::*;

use crate::start;

fn random_rules(rng: &mut Pcg32) -> GameRules {
    GameRules {
        initial_board_size: BoardSize::ALL[rng.random_range(0..3)],
        penalty_mode: PenaltyMode::ALL[rng.random_range(0..3)],
        time_limit_seconds: NonZeroU32::new([0, 0, 40, 300][rng.random_range(0..4)]),
        time_penalty_sec: rng.random_range(0..10),
        shrink_board: rng.random(),
        variant: Variant::Standard,
    }
}

/// A Set, three cards from the Board, or any three cards at all.
fn random_claim(game: &Match, rng: &mut Pcg32) -> [Card; 3] {
    let board: Vec<_> = game.board().cards().collect();
    let claim = match rng.random_range(0..4) {
        0 => Some([(); 3].map(|()| Card::ALL[rng.random_range(0..81)])),
        1 => board.sample_array(rng),
        _ => game.sets().choose(rng).map(|set| set.trio()),
    };
    claim.expect("a match in play has a Set")
}

fn assert_every_card_is_in_one_place(game: &Match) {
    let mut all: Vec<_> = game.board().cards().collect();
    all.extend(game.deck().cards());
    all.extend(game.claimed_sets().iter().flat_map(|set| set.cards));
    all.sort();
    assert_eq!(all, Card::ALL);
}

fn assert_the_listed_sets_are_those_on_the_board(game: &Match) {
    let mut board: Vec<_> = game.board().cards().collect();
    board.sort();
    let mut by_brute_force = Vec::new();
    for (i, &a) in board.iter().enumerate() {
        for (j, &b) in board.iter().enumerate().skip(i + 1) {
            let triples = board[j + 1..].iter().map(|&c| [a, b, c]);
            by_brute_force.extend(triples.filter(|&it| SetValidator::validate(it).is_valid()));
        }
    }
    let mut listed = Vec::from_iter(game.sets().iter().map(|set| set.trio()));
    listed.iter_mut().for_each(|set| set.sort());
    listed.sort();
    assert_eq!(listed, by_brute_force);
    assert!(!listed.is_empty() || game.end().is_some());
}

fn assert_cards_kept_their_slots(before: &Board, game: &Match) {
    let may_move = |slot| game.rules().shrink_board && slot + 3 >= before.slots().count();
    for CardSlot { index, card } in before.slots() {
        if let Some(now) = card.and_then(|card| game.board().slot_of(card)) {
            assert!(now == index || may_move(index));
        }
    }
}

#[test]
fn no_card_is_lost_or_doubled_and_every_match_ends() {
    for seed in 0..1500 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let players = rng.random_range(1..=4);
        let mut game = start(random_rules(&mut rng), players, Deck::shuffled(seed));
        for _ in 0..2000 {
            if game.end().is_some() {
                break;
            }
            let before = game.board().clone();
            let player = PlayerId(rng.random_range(0..players as u8));
            game.claim(player, random_claim(&game, &mut rng));
            game.advance_to(game.now() + Duration::from_millis(rng.random_range(0..3000)));

            assert_every_card_is_in_one_place(&game);
            assert_the_listed_sets_are_those_on_the_board(&game);
            assert_cards_kept_their_slots(&before, &game);
            let full = game.board().slots().all(|slot| slot.card.is_some());
            assert!(full || game.deck().cards_remaining() == 0, "seed {seed}");
        }
        let end = game.end().unwrap_or_else(|| panic!("seed {seed} never ended"));
        assert!(!end.winners.is_empty());
    }
}
