//! Writes the save in the background, so that no frame waits for it.

mod transactions;
mod writer;

use std::{
    sync::{
        Arc, Mutex, OnceLock,
        mpsc::{self, Sender},
    },
    thread,
    time::Duration,
};

use super::{Change, Save, SaveError, SaveManager, SaveNotice, StoredMatch, lock};
pub use transactions::OpenDatabase;
use transactions::Transactions;
use writer::{Job, Writer, WriterStatus};

/// How long [`SaveWorker::flush`] waits for a disk that does not answer.
const LONGEST_FLUSH: Duration = Duration::from_secs(5);

/// Runs a [`SaveManager`] for the game. Changes show at once and are written soon after; dropping it
/// waits for them.
pub struct SaveWorker {
    save: Save,
    /// How many changes have been made.
    changes: u64,
    written: Arc<Save>,
    runner: Runner,
    status: Arc<Mutex<WriterStatus>>,
    on_close: Option<Change>,
}

/// Where the jobs are done.
enum Runner {
    Thread(Sender<Job>),
    Database(Arc<Transactions>),
}

/// The answer to [`SaveWorker::find_match`], once there is one.
pub type Lookup = Arc<OnceLock<Option<StoredMatch>>>;

impl SaveWorker {
    /// Starts a thread for the work. It calls `wake` when there is a notice or a newly written save
    /// for [`SaveWorker::poll`].
    pub fn start(manager: SaveManager, wake: impl Fn() + Send + 'static) -> Self {
        Self::new(manager, Box::new(wake), |writer| {
            let (jobs, queue) = mpsc::channel();
            thread::spawn(move || writer.serve(&queue));
            Runner::Thread(jobs)
        })
    }

    /// Does the work in a database's transactions, and calls `wake` as [`SaveWorker::start`] does.
    pub fn in_database(open: OpenDatabase, wake: impl Fn() + Send + 'static) -> Self {
        let OpenDatabase { manager, database, draft, .. } = open;
        Self::new(manager, Box::new(wake), |writer| {
            Runner::Database(Transactions::new(writer, database, draft))
        })
    }

    fn new(
        mut manager: SaveManager,
        wake: Box<dyn Fn() + Send>,
        run: impl FnOnce(Writer) -> Runner,
    ) -> Self {
        let status = WriterStatus { notices: manager.take_notices(), ..WriterStatus::default() };
        let (status, written) = (Arc::new(Mutex::new(status)), Arc::new(manager.save().clone()));
        Self {
            save: (*written).clone(),
            changes: 0,
            runner: run(Writer::new(manager, written.clone(), status.clone(), wake)),
            written,
            status,
            on_close: None,
        }
    }

    /// The save, with every change so far.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The save as the store last held it. Only this may leave the device: until a change is written,
    /// it is not settled which installation it is counted under. A new `Arc` means a new content.
    pub fn written(&self) -> &Arc<Save> {
        &self.written
    }

    /// Makes a change, without waiting for the disk.
    pub fn apply(&mut self, change: Change) {
        change.apply_to(&mut self.save);
        self.changes += 1;
        self.submit(Job::Apply(change.into()));
    }

    /// Looks for a finished match's record, and calls `wake` when the search is over.
    pub fn find_match(&self, id: String) -> Lookup {
        let lookup = Lookup::default();
        self.submit(Job::Find(id, lookup.clone()));
        lookup
    }

    /// Takes in what another copy of the game has saved, and returns what the player should know.
    pub fn poll(&mut self) -> Vec<SaveNotice> {
        if let Runner::Database(transactions) = &self.runner {
            transactions.retry_if_due();
        }
        let status = std::mem::take(&mut *lock(&self.status));
        if let Some((save, changes)) = status.save {
            if changes == self.changes && self.save != *save {
                self.save.clone_from(&save);
            }
            if status.is_written && self.written != save {
                self.written = save;
            }
        }
        status.notices
    }

    /// Sets the change to make if the game closes now, in place of the last. A system can close the
    /// game without another frame, as Cmd+Q does, so it has to be known beforehand.
    pub fn set_on_close(&mut self, change: Option<Change>) {
        self.on_close = change;
    }

    /// Waits until every change so far has been written, or has failed to be. A database cannot be
    /// waited for, so one that has not answered yet counts as a failure.
    pub fn flush(&self) -> Result<(), SaveError> {
        let (sender, done) = mpsc::channel();
        self.submit(Job::Flush(sender));
        let answer = match self.runner {
            Runner::Thread(_) => done.recv_timeout(LONGEST_FLUSH).ok(),
            Runner::Database(_) => done.try_recv().ok(),
        };
        answer.unwrap_or(Err(SaveError::NoAnswer))
    }

    fn submit(&self, job: Job) {
        match &self.runner {
            // Sending cannot fail, because the thread runs until this sender is dropped.
            Runner::Thread(jobs) => _ = jobs.send(job),
            Runner::Database(transactions) => transactions.submit(job),
        }
    }
}

impl Drop for SaveWorker {
    fn drop(&mut self) {
        self.on_close.take().into_iter().for_each(|change| self.apply(change));
        if let Err(error) = self.flush() {
            eprintln!("the latest changes were not saved: {error}");
        }
    }
}
