//! Matches played through commands alone, as the game plays them.

mod ai;
mod commands;
mod find_times;
mod ghosts;
mod guessing;
mod memory;
mod pass_and_play;
mod records;
mod review;
mod training;
mod tutorial;
mod variants;

use std::time::Duration;

use set3d_rules::{Card, GameRules, PlayerId, SetValidator};
use set3d_session::*;

const ME: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);

fn secs(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// An AI that waits between these times and makes no mistakes.
fn flawless(min_delay_sec: f64, max_delay_sec: f64) -> AiDifficulty {
    AiDifficulty { min_delay_sec, max_delay_sec, miss_rate: 0.0, false_start_rate: 0.0 }
}

fn ai_seat(difficulty: AiDifficulty) -> Seat {
    Seat::ai("Mira", AiSeat::new("Test", difficulty))
}

/// A match whose first deal is over, with its events taken.
fn start(seed: u64, rules: GameRules, rivals: impl IntoIterator<Item = Seat>) -> GameSession {
    let seats = [Seat::human("Ana")].into_iter().chain(rivals).collect();
    let setup = MatchSetup::new(seed, "test", rules, seats);
    let mut session = GameSession::start_match(setup).expect("a legal player count");
    session.advance(DEAL_TIME);
    events(&mut session);
    session
}

fn events(session: &mut GameSession) -> Vec<MatchEvent> {
    std::iter::from_fn(|| session.poll_event()).collect()
}

fn board(session: &GameSession) -> Vec<Card> {
    session.snapshot().board.into_iter().flatten().collect()
}

fn sets(session: &GameSession) -> Vec<[Card; 3]> {
    SetValidator::find_all_sets(board(session))
}

fn player(session: &GameSession, id: PlayerId) -> PlayerSnapshot {
    session.snapshot().players.swap_remove(id.index())
}

fn select(session: &mut GameSession, player: PlayerId, cards: &[Card]) {
    for &card in cards {
        session.handle_command(player, GameCommand::SelectCard(card));
    }
}

fn score(session: &mut GameSession, player: PlayerId) {
    let set = sets(session)[0];
    select(session, player, &set);
}
