//! The save in a database that answers later, as a browser's does.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, mpsc},
};

use crate::*;

/// A database whose transactions wait until the test lets them run.
#[derive(Default)]
struct SlowDatabase {
    contents: MemoryDatabase,
    queue: Mutex<VecDeque<Transaction>>,
}

impl std::fmt::Debug for SlowDatabase {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.contents.fmt(formatter)
    }
}

impl Database for SlowDatabase {
    fn transact(&self, transaction: Transaction) {
        self.queue.lock().expect("the store works").push_back(transaction);
    }
}

fn full() -> SaveError {
    SaveError::Database("it is full".into())
}

impl SlowDatabase {
    fn next(&self) -> Option<Transaction> {
        self.queue.lock().expect("the store works").pop_front()
    }

    fn commit_all(&self) {
        std::iter::from_fn(|| self.next()).for_each(|it| self.contents.transact(it));
    }

    /// Lets the waiting transactions do their work, and then fails each of them.
    fn abort_all(&self) {
        while let Some(Transaction { work, done, .. }) = self.next() {
            work(self.contents.0.lock().expect("the store works").clone());
            done(Err(full()));
        }
    }

    fn refuse_all(&self) {
        std::iter::from_fn(|| self.next()).for_each(|it| (it.done)(Err(full())));
    }

    fn open_with(self: &Arc<Self>, answer: fn(&Self)) -> (SaveWorker, Vec<StoredMatch>) {
        let (sender, opened) = mpsc::channel();
        OpenDatabase::open(self.clone(), move |open| sender.send(open).expect("the store works"));
        answer(self);
        let open = opened.try_recv().expect("the store works");
        let unfinished = open.unfinished.clone();
        (SaveWorker::in_database(open, || {}), unfinished)
    }

    fn open(self: &Arc<Self>) -> SaveWorker {
        self.open_with(Self::commit_all).0
    }
}

#[test]
fn a_save_in_a_database_is_written_found_and_repaired() {
    let database = Arc::new(SlowDatabase::default());
    let mut worker = database.open();
    for number in 1..=3 {
        worker.apply(finished(summary(number)));
        database.commit_all();
    }
    worker.apply(Change::Unfinished(stored("open")));
    let lookup = worker.find_match(summary(1).id);
    database.commit_all();
    assert_eq!(lookup.get(), Some(&Some(stored(&summary(1).id))));
    assert_eq!((worker.poll(), worker.written().stats.games_played), (vec![], 3));

    database.contents.0.lock().unwrap().files.insert(SAVE.into(), "{ \"vers".into());
    let (mut repaired, unfinished) = database.open_with(SlowDatabase::commit_all);
    assert!(matches!(repaired.poll()[..], [SaveNotice::Damaged { .. }, SaveNotice::Restored(_)]));
    assert_eq!((repaired.save().stats.games_played, unfinished), (2, vec![stored("open")]));
    assert_eq!(database.open().poll(), []);
    assert_eq!(database.contents.0.lock().unwrap().files["set3d_save.json.bak"], "{ \"vers");
}

#[test]
fn two_tabs_that_write_at_once_lose_nothing() {
    let database = Arc::new(SlowDatabase::default());
    let mut tabs = [database.open(), database.open()];
    (1..=10).for_each(|number| tabs[number as usize % 2].apply(finished(summary(number))));
    database.commit_all();
    assert_eq!(database.open().save().stats.games_played, 10);
    assert_eq!(database.contents.0.lock().unwrap().lines.len(), 10);
}

#[test]
fn a_failed_commit_is_told_once_and_its_changes_are_written_once_when_there_is_room() {
    for fail in [SlowDatabase::abort_all, SlowDatabase::refuse_all] {
        let database = Arc::new(SlowDatabase::default());
        let mut worker = database.open();
        (1..=2).for_each(|number| worker.apply(finished(summary(number))));
        let lookup = worker.find_match(summary(1).id);
        fail(&database);
        assert_eq!(worker.poll(), [SaveNotice::NotSaving(full())]);
        assert_eq!((worker.save().stats.games_played, worker.written().stats.games_played), (2, 0));
        assert!(lookup.get().unwrap().is_some());

        worker.apply(finished(summary(3)));
        database.commit_all();
        assert_eq!((worker.poll(), worker.written().stats.games_played), (vec![], 3));
        assert_eq!(database.open().save().stats.games_played, 3);
        assert_eq!(database.contents.0.lock().unwrap().lines.len(), 3);
    }
}

#[test]
fn a_database_that_cannot_be_opened_says_so_and_is_not_overwritten_later() {
    let database = Arc::new(SlowDatabase::default());
    let mut earlier = database.open();
    earlier.apply(finished(summary(1)));
    database.commit_all();

    let (mut worker, _) = database.open_with(SlowDatabase::refuse_all);
    assert_eq!(worker.poll(), [SaveNotice::NotSaving(full())]);
    worker.apply(finished(summary(2)));
    database.commit_all();
    assert_eq!((worker.poll(), worker.save().stats.games_played), (vec![], 2));
}
