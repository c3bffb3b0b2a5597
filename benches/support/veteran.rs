//! The save of a player who has finished 10,000 matches.

use std::{path::Path, time::Duration};

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::{GameRules, PlayerId, Variant};
use set3d_session::*;
use set3d_storage::{data::GameData, save::*};

pub const MATCHES: u64 = 10_000;

pub fn fill(dir: &Path) {
    let (mut manager, data) = (SaveManager::open(dir), GameData::load(None).0);
    for number in 0..MATCHES {
        manager.apply(finished(number, &data));
        if number % 100 == 99 {
            manager.flush().expect("a writable folder");
        }
    }
}

pub fn clear(seed: u64, variant: Variant) -> GameSession {
    let rules = GameRules::default().for_variant(variant);
    let setup = MatchSetup::new(seed, "classic", rules, vec![Seat::human("Bench")]);
    let (mut session, mut rng) =
        (GameSession::start_match(setup).expect("one player"), Pcg32::seed_from_u64(seed));
    while let Some(&set) = session.snapshot().sets().choose(&mut rng) {
        session.advance(Duration::from_secs(9));
        set.into_iter()
            .for_each(|card| session.handle_command(PlayerId(0), GameCommand::SelectCard(card)));
    }
    session
}

pub fn id(number: u64) -> String {
    format!("{number:016x}")
}

pub fn finished(number: u64, data: &GameData) -> Change {
    let session = clear(number, Variant::Standard);
    let summary = MatchSummary::new(id(number), number, session.setup(), &session.snapshot(), data);
    let stored = StoredMatch { id: id(number), stored_at: number, record: session.record() };
    Change::Finished(summary.expect("a result"), stored)
}
