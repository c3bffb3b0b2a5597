//! The rules, checked against published numbers, worked examples and random play.

mod matches;
mod properties;
mod published_counts;
mod twists;
mod variants;

use set3d_rules::{Card, Deck, GameRules, Match, PlayerType};

/// Twenty cards with no Set, a base-three digit per attribute.
const NO_SET: &str = "0001 0002 0010 0020 0112 0121 0212 0221 1012 1021 \
                      1111 1122 1211 1222 2012 2021 2111 2122 2211 2222";

fn cards(digits: &str) -> Vec<Card> {
    let id = |digits| usize::from_str_radix(digits, 3).expect("base-three digits");
    digits.split_whitespace().map(|it| Card::ALL[id(it)]).collect()
}

fn start(rules: GameRules, players: usize, deck: Deck) -> Match {
    Match::new(rules, &vec![PlayerType::Human; players], deck).expect("a legal player count")
}

fn printed_rules() -> GameRules {
    GameRules { shrink_board: true, ..GameRules::default() }
}
