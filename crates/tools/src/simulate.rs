//! Plays many games through `Match`.

use std::time::Instant;

use anyhow::Result;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use set3d_rules::{Board, GameRules, Match, PlayerId, PlayerType};

/// Plays solo games to their end, and counts how many cards each leaves on the Board, apart from
/// the last Set of a chain.
pub fn simulate(rules: GameRules, games: u64, seed: u64) -> Result<Value> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut cards_left = [0_u64; Board::MAX_SLOTS + 1];
    let started = Instant::now();
    for _ in 0..games {
        let mut game = Match::new(rules, &[PlayerType::Human], rules.variant.deck(rng.next_u64()))?;
        while let Some(&set) = game.sets().choose(&mut rng) {
            game.claim(PlayerId(0), set);
        }
        let places = rules.variant.slots().iter();
        cards_left[places.filter_map(|&slot| game.board().card_in(slot.into())).count()] += 1;
    }
    let games_per_sec = games as f64 / started.elapsed().as_secs_f64().max(1e-9);

    let seen = cards_left.into_iter().enumerate().filter(|&(_, games)| games > 0);
    let cards_left: Value = seen.map(|(cards, games)| (cards.to_string(), games)).collect();
    Ok(json!({ "games": games, "gamesPerSec": games_per_sec.round(), "cardsLeft": cards_left }))
}
