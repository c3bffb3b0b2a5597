//! The side of a [`SaveWorker`](super::SaveWorker) that touches the store.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use web_time::Instant;

use super::Lookup;
use crate::save::{Change, Save, SaveError, SaveManager, SaveNotice, lock};

/// How long to wait before trying a failed write again.
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub enum Job {
    Apply(Box<Change>),
    /// Asks for a reply once every earlier job has been attempted.
    Flush(Sender<Result<(), SaveError>>),
    Find(String, Lookup),
}

/// What the [`Writer`] has to tell since it was last asked.
#[derive(Default)]
pub struct WriterStatus {
    /// The writer's save, and how many changes it includes.
    pub save: Option<(Arc<Save>, u64)>,
    /// Whether `save` has been written to the store.
    pub is_written: bool,
    pub notices: Vec<SaveNotice>,
}

/// Does jobs in batches: it takes them, writes once for all of them, and reports.
pub struct Writer {
    pub manager: SaveManager,
    /// When to try a failed write again.
    pub retry_at: Option<Instant>,
    /// How many changes it has been given.
    changes: u64,
    flushes: Vec<Sender<Result<(), SaveError>>>,
    finds: Vec<(String, Lookup)>,
    last_told: Arc<Save>,
    status: Arc<Mutex<WriterStatus>>,
    wake: Box<dyn Fn() + Send>,
}

impl Writer {
    pub fn new(
        manager: SaveManager,
        last_told: Arc<Save>,
        status: Arc<Mutex<WriterStatus>>,
        wake: Box<dyn Fn() + Send>,
    ) -> Self {
        let (flushes, finds) = Default::default();
        Self { manager, retry_at: None, changes: 0, flushes, finds, last_told, status, wake }
    }

    /// Does the jobs of a queue on this thread, until the queue is closed.
    pub fn serve(mut self, queue: &Receiver<Job>) {
        loop {
            let wait = self.retry_at.map_or(Duration::MAX, |at| at - Instant::now());
            match queue.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => self.take(first.into_iter().chain(queue.try_iter())),
            }
            let written = self.write();
            self.report(written);
        }
    }

    /// Starts a batch, without touching the store.
    pub fn take(&mut self, jobs: impl IntoIterator<Item = Job>) {
        for job in jobs {
            match job {
                Job::Apply(change) => {
                    self.manager.apply(*change);
                    self.changes += 1;
                }
                Job::Flush(sender) => self.flushes.push(sender),
                Job::Find(id, lookup) => self.finds.push((id, lookup)),
            }
        }
    }

    /// The ids of the matches that the batch looks for.
    pub fn wanted(&self) -> Vec<String> {
        self.finds.iter().map(|(id, _)| id.clone()).collect()
    }

    /// Does the batch's reading and writing.
    pub fn write(&mut self) -> Result<(), SaveError> {
        self.answer_finds();
        if self.manager.has_pending() { self.manager.flush() } else { Ok(()) }
    }

    fn answer_finds(&mut self) {
        for (id, lookup) in self.finds.drain(..) {
            lookup.get_or_init(|| self.manager.finished_match(&id));
            (self.wake)();
        }
    }

    /// Ends a batch with what came of writing it.
    pub fn report(&mut self, written: Result<(), SaveError>) {
        // Any that are left could not reach the store, and are answered from the unwritten changes.
        self.answer_finds();
        let has_recovered = self.retry_at.is_some() && written.is_ok();
        self.retry_at = written.is_err().then(|| Instant::now() + RETRY_AFTER);

        let has_changed = *self.last_told != *self.manager.save();
        if has_changed {
            self.last_told = Arc::new(self.manager.save().clone());
        }
        let mut status = lock(&self.status);
        (status.save, status.is_written) =
            (Some((self.last_told.clone(), self.changes)), written.is_ok());
        status.notices.extend(self.manager.take_notices());
        if has_changed || has_recovered || !status.notices.is_empty() {
            (self.wake)();
        }
        self.flushes.drain(..).for_each(|sender| _ = sender.send(written.clone()));
    }
}
