//! Numbers that others have published about the deck.

use std::collections::BTreeSet;

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::{Attribute, Card, Deck, PlayerId, SetResult, SetValidator};

use crate::{NO_SET, cards, printed_rules, start};

fn triples() -> impl Iterator<Item = [Card; 3]> {
    let pairs = (0..81).flat_map(|a| (a + 1..81).map(move |b| (a, b)));
    pairs.flat_map(|(a, b)| (b + 1..81).map(move |c| [a, b, c].map(|id| Card::ALL[id])))
}

/// Checks that `hits` of `trials` is within four standard deviations of `chance`.
fn assert_frequency(hits: usize, trials: u64, chance: f64) {
    let expected = trials as f64 * chance;
    let allowed = 4.0 * (expected * (1.0 - chance)).sqrt();
    assert!((hits as f64 - expected).abs() < allowed, "{hits}, expected {expected:.0}");
}

fn random_deal(seed: u64, size: usize) -> Vec<Card> {
    Deck::shuffled(seed).cards()[..size].to_vec()
}

#[test]
fn validate_agrees_with_the_rule_as_worded_on_every_triple() {
    for triple in triples() {
        let two_and_one = |&attribute: &Attribute| {
            BTreeSet::from(triple.map(|card| card.digit(attribute))).len() == 2
        };
        let mixed = Attribute::ALL.into_iter().find(two_and_one);
        let expected = mixed.map_or(SetResult::Valid, SetResult::Mixed);
        assert_eq!(SetValidator::validate(triple), expected, "{triple:?}");
    }
}

#[test]
fn the_deck_holds_1080_sets_of_four_kinds() {
    let sets = SetValidator::find_all_sets(Card::ALL);
    assert_eq!(sets.len(), 1080);
    let kind = |differing| sets.iter().filter(|[a, b, _]| a.differences(*b) == differing).count();
    assert_eq!([1, 2, 3, 4].map(kind), [108, 324, 432, 216]);
}

#[test]
fn the_deck_holds_63180_ultrasets() {
    let mut pairs_completed_by = [0; 81];
    for (place, &a) in Card::ALL.iter().enumerate() {
        for &b in &Card::ALL[place + 1..] {
            pairs_completed_by[SetValidator::third_card(a, b).index()] += 1;
        }
    }
    let two_pairs = pairs_completed_by.map(|pairs| pairs * (pairs - 1) / 2);
    assert_eq!(two_pairs.iter().sum::<u32>(), 63_180);
}

#[test]
fn groups_without_a_set_match_knuths_counts() {
    fn extend(group: &mut Vec<Card>, counts: &mut [u64; 6]) {
        counts[group.len()] += 1;
        if group.len() == 5 {
            return;
        }
        let mut completes_a_set = [false; 81];
        for (place, &a) in group.iter().enumerate() {
            for &b in &group[..place] {
                completes_a_set[SetValidator::third_card(a, b).index()] = true;
            }
        }
        let next = group.last().map_or(0, |last| last.index() + 1);
        for &card in &Card::ALL[next..] {
            if !completes_a_set[card.index()] {
                group.push(card);
                extend(group, counts);
                group.pop();
            }
        }
    }
    let mut counts = [0; 6];
    extend(&mut Vec::new(), &mut counts);
    assert_eq!(counts[3..], [84_240, 1_579_500, 22_441_536]);
}

#[test]
fn random_deals_lack_a_set_as_often_as_knuth_counted() {
    let twelves: f64 = (0..12).map(|k| f64::from(81 - k) / f64::from(k + 1)).product();
    for (size, chance) in [(12, 2_284_535_476_080.0 / twelves), (15, 0.000_364_7)] {
        let trials = 400_000;
        let barren = |&seed: &u64| !SetValidator::any_set_exists(random_deal(seed, size));
        assert_frequency((0..trials).filter(barren).count(), trials, chance);
    }
}

#[test]
fn twelve_cards_hold_220_79ths_of_a_set_on_average_and_14_at_most() {
    let count = |seed| SetValidator::find_all_sets(random_deal(seed, 12)).len();
    let counts: Vec<_> = (0..200_000).map(count).collect();
    let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    assert!((mean - 220.0 / 79.0).abs() < 0.012, "{mean}");
    assert!(counts.iter().all(|&sets| sets <= 14));

    // The richest twelve are a plane of nine cards and three more.
    let with_plane = |three: [Card; 3]| Card::ALL[..9].iter().copied().chain(three);
    let count = |three| SetValidator::find_all_sets(with_plane(three)).len();
    assert_eq!(triples().map(count).max(), Some(14));
}

#[test]
fn twenty_cards_can_lack_a_set_but_any_card_more_makes_one() {
    let twenty = cards(NO_SET);
    assert!(!SetValidator::any_set_exists(twenty.iter().copied()));
    for extra in Card::ALL.into_iter().filter(|card| !twenty.contains(card)) {
        assert!(SetValidator::any_set_exists(twenty.iter().copied().chain([extra])));
    }
}

#[test]
fn under_printed_rules_31_4_percent_of_games_never_need_15_cards() {
    let mut rng = Pcg32::seed_from_u64(1);
    let stays_at_twelve = |&seed: &u64| {
        let mut game = start(printed_rules(), 1, Deck::shuffled(seed));
        let mut most = game.board().slots().count();
        while let Some(&set) = game.sets().choose(&mut rng) {
            game.claim(PlayerId(0), set);
            most = most.max(game.board().slots().count());
        }
        assert_ne!(game.board().cards().count(), 3, "a game never ends on three cards");
        most == 12
    };
    let games = 60_000;
    assert_frequency((0..games).filter(stays_at_twelve).count(), games, 0.314);
}

#[test]
fn the_reason_names_the_mixed_attribute() {
    let result = SetValidator::validate([12, 37, 58].map(|id| Card::ALL[id]));
    assert_eq!(result, SetResult::Mixed(Attribute::Shape));
    assert_eq!(set3d_rules::Flaw::Mixed(Attribute::Shape).to_string(), "Shape is mixed");
}
