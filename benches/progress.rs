//! What a player waits for after 10,000 matches: the save, a record, a review, a sync, a ghost code.

#[path = "support/veteran.rs"]
mod veteran;

use std::sync::LazyLock;

use divan::Bencher;
use set3d_protocol::daily::Day;
use set3d_rules::Variant;
use set3d_session::*;
use set3d_storage::{data::GameData, ghost_code, save::*};
use tempfile::TempDir;
use veteran::{MATCHES, clear, finished, id};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let dir = tempfile::tempdir().expect("a scratch folder");
    veteran::fill(dir.path());
    dir
});

fn main() {
    divan::main();
}

#[divan::bench]
fn open_the_save(bencher: Bencher) {
    let dir = FOLDER.path();
    bencher.bench(|| SaveManager::open(dir));
}

/// The part that is on the frame's path. Writing it is not.
#[divan::bench]
fn count_a_match(bencher: Bencher) {
    let inputs = || (SaveManager::open(FOLDER.path()), finished(MATCHES, &GameData::load(None).0));
    bencher.with_inputs(inputs).bench_local_refs(|(manager, change)| manager.apply(change.clone()));
}

#[divan::bench]
fn blind_spots(bencher: Bencher) {
    let manager = SaveManager::open(FOLDER.path());
    bencher.bench(|| manager.save().stats.blind_spots().finding());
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
