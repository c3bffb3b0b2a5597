//! Runs a [`Writer`]'s batches as the transactions of a [`Database`], one at a time.

use std::sync::{Arc, Mutex};

use web_time::Instant;

use super::writer::{Job, Writer};
use crate::save::{
    Contents, Database, SaveManager, StoredMatch, Transaction, database::Draft, lock,
};

/// A save that has been read from a database, and repaired there if it had to be.
#[derive(Debug)]
pub struct OpenDatabase {
    /// The matches that can be continued, oldest first.
    pub unfinished: Vec<StoredMatch>,
    pub(super) manager: SaveManager,
    pub(super) database: Arc<dyn Database>,
    pub(super) draft: Arc<Draft>,
}

impl OpenDatabase {
    /// Opens the save, and gives it to `opened`. This never fails: the player is told of a database
    /// that cannot be used, and plays on with what could be read.
    pub fn open(database: Arc<dyn Database>, opened: impl FnOnce(Self) + Send + 'static) {
        let for_reading = database.clone();
        let read = move |contents| {
            let draft = Arc::new(Draft::default());
            let ((manager, unfinished), edits) = draft.edit(contents, || {
                let mut manager = SaveManager::new(draft.clone());
                let unfinished = manager.unfinished_matches();
                (manager, unfinished)
            });
            (Self { unfinished, manager, database: for_reading.clone(), draft }, edits)
        };
        let found = Arc::new(Mutex::new(None));
        let (keep, read_nothing) = (found.clone(), read.clone());
        database.transact(Transaction {
            wanted: Vec::new(),
            work: Box::new(move |contents| {
                let (open, edits) = read(contents);
                *lock(&keep) = Some(open);
                edits
            }),
            done: Box::new(move |result| {
                let open = lock(&found).take();
                let mut open = open.unwrap_or_else(|| read_nothing(Contents::default()).0);
                if let Err(error) = result {
                    open.manager.roll_back(Default::default(), error);
                }
                opened(open)
            }),
        });
    }
}

pub struct Transactions {
    database: Arc<dyn Database>,
    draft: Arc<Draft>,
    writer: Mutex<Writer>,
    /// The jobs that wait for the running transaction. `None` while none is running.
    waiting: Mutex<Option<Vec<Job>>>,
}

impl Transactions {
    pub fn new(writer: Writer, database: Arc<dyn Database>, draft: Arc<Draft>) -> Arc<Self> {
        Arc::new(Self { database, draft, writer: writer.into(), waiting: Mutex::default() })
    }

    pub fn submit(self: &Arc<Self>, job: Job) {
        if let Some(waiting) = &mut *lock(&self.waiting) {
            return waiting.push(job);
        }
        self.begin(vec![job]);
    }

    pub fn retry_if_due(self: &Arc<Self>) {
        let is_due = lock(&self.writer).retry_at.is_some_and(|at| at <= Instant::now());
        if is_due && lock(&self.waiting).is_none() {
            self.begin(Vec::new());
        }
    }

    fn begin(self: &Arc<Self>, jobs: Vec<Job>) {
        *lock(&self.waiting) = Some(Vec::new());
        let (wanted, before) = {
            let mut writer = lock(&self.writer);
            writer.take(jobs);
            (writer.wanted(), writer.manager.checkpoint())
        };
        let (working, ending) = (self.clone(), self.clone());
        self.database.transact(Transaction {
            wanted,
            // Writing to a draft cannot fail. Only the commit can.
            work: Box::new(move |contents| {
                working.draft.edit(contents, || lock(&working.writer).write()).1
            }),
            done: Box::new(move |result| {
                let mut writer = lock(&ending.writer);
                if let Err(error) = &result {
                    writer.manager.roll_back(before, error.clone());
                }
                writer.report(result);
                drop(writer);
                let waiting = lock(&ending.waiting).take().filter(|jobs| !jobs.is_empty());
                waiting.into_iter().for_each(|jobs| ending.begin(jobs));
            }),
        });
    }
}
