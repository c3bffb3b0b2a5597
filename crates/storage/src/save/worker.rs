//! Writes the save in the background where the platform has threads, so that no frame waits for it.

use std::{
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use web_time::Instant;

use super::{Change, Save, SaveError, SaveManager, SaveNotice, StoredMatch};

/// How long to wait before trying a failed write again.
const RETRY_AFTER: Duration = Duration::from_secs(5);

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
    Caller(Box<Mutex<Writer>>),
}

enum Job {
    Apply(Box<Change>),
    /// Asks for a reply once every earlier job has been attempted.
    Flush(Sender<Result<(), SaveError>>),
    Find(String, Lookup),
}

/// The answer to [`SaveWorker::find_match`], once there is one.
pub type Lookup = Arc<OnceLock<Option<StoredMatch>>>;

/// What the [`Writer`] has to tell since the last [`SaveWorker::poll`].
#[derive(Default)]
struct WriterStatus {
    /// The writer's save, and how many changes it includes.
    save: Option<(Arc<Save>, u64)>,
    /// Whether `save` has been written to the store.
    is_written: bool,
    notices: Vec<SaveNotice>,
}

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

    /// Creates a worker that writes within each call, for a platform without threads. Its store
    /// should be fast enough not to delay a frame.
    pub fn without_thread(manager: SaveManager, wake: impl Fn() + Send + 'static) -> Self {
        Self::new(manager, Box::new(wake), |writer| Runner::Caller(Mutex::new(writer).into()))
    }

    fn new(
        mut manager: SaveManager,
        wake: Box<dyn Fn() + Send>,
        run: fn(Writer) -> Runner,
    ) -> Self {
        let status = WriterStatus { notices: manager.take_notices(), ..WriterStatus::default() };
        let (status, written) = (Arc::new(Mutex::new(status)), Arc::new(manager.save().clone()));
        let writer = Writer {
            manager,
            changes: 0,
            last_told: written.clone(),
            retry_at: None,
            status: status.clone(),
            wake,
        };
        Self {
            save: (*written).clone(),
            changes: 0,
            written,
            runner: run(writer),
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
        if let Runner::Caller(writer) = &self.runner
            && let mut writer = lock(writer)
            && writer.retry_at.is_some_and(|at| at <= Instant::now())
        {
            writer.work([]);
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

    /// Waits until every change so far has been written, or has failed to be.
    pub fn flush(&self) -> Result<(), SaveError> {
        let (sender, done) = mpsc::channel();
        self.submit(Job::Flush(sender));
        // Without a thread the answer is there already, and a browser has no clock to wait by.
        done.try_recv()
            .or_else(|_| done.recv_timeout(LONGEST_FLUSH))
            .unwrap_or(Err(SaveError::NoAnswer))
    }

    fn submit(&self, job: Job) {
        match &self.runner {
            // Sending cannot fail, because the thread runs until this sender is dropped.
            Runner::Thread(jobs) => _ = jobs.send(job),
            Runner::Caller(writer) => lock(writer).work([job]),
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

/// The side of a [`SaveWorker`] that touches the store.
struct Writer {
    manager: SaveManager,
    /// How many changes it has been given.
    changes: u64,
    last_told: Arc<Save>,
    /// When to try a failed write again.
    retry_at: Option<Instant>,
    status: Arc<Mutex<WriterStatus>>,
    wake: Box<dyn Fn() + Send>,
}

impl Writer {
    fn serve(mut self, queue: &Receiver<Job>) {
        loop {
            let wait = self.retry_at.map_or(Duration::MAX, |at| at - Instant::now());
            match queue.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => self.work(first.into_iter().chain(queue.try_iter())),
            }
        }
    }

    /// Does these jobs, writes once for all of them, and reports.
    fn work(&mut self, jobs: impl IntoIterator<Item = Job>) {
        let (mut flushes, was_behind) = (Vec::new(), self.manager.has_pending());
        for job in jobs {
            match job {
                Job::Apply(change) => {
                    self.manager.apply(*change);
                    self.changes += 1;
                }
                Job::Flush(sender) => flushes.push(sender),
                Job::Find(id, lookup) => {
                    lookup.get_or_init(|| self.manager.finished_match(&id));
                    (self.wake)();
                }
            }
        }
        let flushed = if self.manager.has_pending() { self.manager.flush() } else { Ok(()) };
        self.retry_at = flushed.is_err().then(|| Instant::now() + RETRY_AFTER);

        let has_changed = *self.last_told != *self.manager.save();
        if has_changed {
            self.last_told = Arc::new(self.manager.save().clone());
        }
        let mut status = lock(&self.status);
        (status.save, status.is_written) =
            (Some((self.last_told.clone(), self.changes)), flushed.is_ok());
        status.notices.extend(self.manager.take_notices());
        if has_changed || (was_behind && status.is_written) || !status.notices.is_empty() {
            (self.wake)();
        }
        flushes.iter().for_each(|sender| _ = sender.send(flushed.clone()));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
