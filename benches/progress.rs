//! What a player waits for after 10,000 matches: the save, a record, a review, a sync, a ghost code.

use std::{sync::LazyLock, time::Duration};

use divan::Bencher;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_protocol::daily::Day;
use set3d_rules::{GameRules, PlayerId, Variant};
use set3d_session::*;
use set3d_storage::{data::GameData, ghost_code, save::*};
use tempfile::TempDir;

const MATCHES: u64 = 10_000;

static DATA: LazyLock<GameData> = LazyLock::new(|| GameData::load(None).0);

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let dir = tempfile::tempdir().expect("a scratch folder");
    let mut manager = SaveManager::open(dir.path());
    for number in 0..MATCHES {
        manager.apply(finished(number));
        if number % 100 == 99 {
            manager.flush().expect("a writable folder");
        }
    }
    dir
});

fn main() {
    divan::main();
}

fn clear(seed: u64, variant: Variant) -> GameSession {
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

fn id(number: u64) -> String {
    format!("{number:016x}")
}

fn finished(number: u64) -> Change {
    let session = clear(number, Variant::Standard);
    let summary =
        MatchSummary::new(id(number), number, session.setup(), &session.snapshot(), &DATA);
    let stored = StoredMatch { id: id(number), stored_at: number, record: session.record() };
    Change::Finished(summary.expect("a result"), stored)
}

#[divan::bench]
fn open_the_save(bencher: Bencher) {
    let dir = FOLDER.path();
    bencher.bench(|| SaveManager::open(dir));
}

/// The part that is on the frame's path. Writing it is not.
#[divan::bench]
fn count_a_match(bencher: Bencher) {
    let inputs = || (SaveManager::open(FOLDER.path()), finished(MATCHES));
    bencher.with_inputs(inputs).bench_local_refs(|(manager, change)| manager.apply(change.clone()));
}

#[divan::bench]
fn blind_spots(bencher: Bencher) {
    let manager = SaveManager::open(FOLDER.path());
    bencher.bench(|| manager.save().stats.lifetime().sightings.finding());
}

/// The latest match, the oldest in the history, and one from another device, which reads the whole log.
#[divan::bench(args = [MATCHES - 1, MATCHES - 200, MATCHES], sample_count = 20)]
fn find_a_record(bencher: Bencher, number: u64) {
    let manager = SaveManager::open(FOLDER.path());
    bencher.bench(|| manager.finished_match(&id(number)));
}

#[divan::bench(args = Variant::ALL)]
fn review(bencher: Bencher, variant: Variant) {
    bencher.with_inputs(|| clear(rand::random(), variant).record()).bench_refs(|it| Review::of(it));
}

/// Reading the cloud copy, merging it and writing it out, without the network.
#[divan::bench]
fn sync(bencher: Bencher) {
    let manager = SaveManager::open(FOLDER.path());
    let theirs = CloudSave::of(manager.save()).to_json();
    bencher.bench(|| {
        CloudSave::read(&theirs).map(|it| CloudSave::of(manager.save()).merged(&it).to_json())
    });
}

#[divan::bench(args = [0, 1])]
fn deal_a_drill(drill: usize) -> Training {
    Training::start(Drill::ALL[drill], SetKind::OneDiffers, rand::random())
}

#[divan::bench]
fn read_a_ghost_code(bencher: Bencher) {
    let run = Run::of(&clear(1, Variant::Standard).record(), Day(0), Day(0)).expect("a clear");
    let code = ghost_code::write(&run);
    bencher.bench(|| ghost_code::read(&code));
}

/// The slowest text within the limit: the most words, each of which might end the code.
#[divan::bench(sample_count = 20)]
fn refuse_a_ghost_code(bencher: Bencher) {
    let text = format!("SET-{}", "z ".repeat(ghost_code::MAX_BYTES / 2 - 2));
    bencher.bench(|| ghost_code::read(&text));
}
