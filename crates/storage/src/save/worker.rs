//! Keeps the disk off the frame's path.

use std::{
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use super::{Change, Save, SaveError, SaveManager, SaveNotice, StoredMatch};

/// How long to wait before trying a failed write again.
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// How long [`SaveWorker::flush`] waits for a disk that does not answer.
const LONGEST_FLUSH: Duration = Duration::from_secs(5);

/// A [`SaveManager`] on a thread of its own. Changes show at once and are written soon after;
/// dropping it waits for them.
#[derive(Debug)]
pub struct SaveWorker {
    save: Save,
    sent: u64,
    written: Arc<Save>,
    requests: Sender<Request>,
    report: Arc<Mutex<Report>>,
    on_close: Option<Change>,
}

#[derive(Debug)]
enum Request {
    Apply(Box<Change>),
    /// Answered once everything before it has been tried.
    Flush(Sender<Result<(), SaveError>>),
    Find(String, Lookup),
}

/// The answer to [`SaveWorker::find_match`], once there is one.
pub type Lookup = Arc<OnceLock<Option<StoredMatch>>>;

#[derive(Debug, Default)]
struct Report {
    /// The save after so many changes.
    save: Option<(Arc<Save>, u64)>,
    /// Whether that is what the disk holds.
    is_written: bool,
    notices: Vec<SaveNotice>,
}

impl SaveWorker {
    /// Starts the thread. It calls `wake` when there is a notice or a newly written save for [`SaveWorker::poll`].
    pub fn start(mut manager: SaveManager, wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = mpsc::channel();
        let report =
            Arc::new(Mutex::new(Report { notices: manager.take_notices(), ..Report::default() }));
        let save = manager.save().clone();
        let worker = Self {
            written: Arc::new(save.clone()),
            save,
            sent: 0,
            requests,
            report: report.clone(),
            on_close: None,
        };
        thread::spawn(move || work(manager, &inbox, &report, wake));
        worker
    }

    /// The save, with every change so far.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The save as the disk last held it. Only this may leave the device: until a change is written,
    /// it is not settled which installation it is counted under. A new `Arc` means a new content.
    pub fn written(&self) -> &Arc<Save> {
        &self.written
    }

    /// Makes a change, without waiting for the disk.
    pub fn apply(&mut self, change: Change) {
        change.apply_to(&mut self.save);
        self.sent += 1;
        // The thread outlives this sender.
        self.requests.send(Request::Apply(change.into())).ok();
    }

    /// Looks for a finished match's record, and calls `wake` when the search is over.
    pub fn find_match(&self, id: String) -> Lookup {
        let lookup = Lookup::default();
        self.requests.send(Request::Find(id, lookup.clone())).ok();
        lookup
    }

    /// Takes in what another copy of the game has saved, and returns what the player should know.
    pub fn poll(&mut self) -> Vec<SaveNotice> {
        let report =
            std::mem::take(&mut *self.report.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((save, applied)) = report.save {
            if applied == self.sent && self.save != *save {
                self.save.clone_from(&save);
            }
            if report.is_written && self.written != save {
                self.written = save;
            }
        }
        report.notices
    }

    /// Sets the change to make if the game closes now, in place of the last. A system can close the
    /// game without another frame, as Cmd+Q does, so it has to be known beforehand.
    pub fn set_on_close(&mut self, change: Option<Change>) {
        self.on_close = change;
    }

    /// Waits until every change so far has been written, or has failed to be.
    pub fn flush(&self) -> Result<(), SaveError> {
        let (sender, done) = mpsc::channel();
        self.requests.send(Request::Flush(sender)).ok();
        done.recv_timeout(LONGEST_FLUSH).unwrap_or(Err(SaveError::NoAnswer))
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

fn work(
    mut manager: SaveManager,
    inbox: &Receiver<Request>,
    report: &Mutex<Report>,
    wake: impl Fn(),
) {
    let (mut applied, mut last) = (0, Arc::new(manager.save().clone()));
    loop {
        let first = match inbox.recv_timeout(if manager.has_pending() {
            RETRY_AFTER
        } else {
            Duration::MAX
        }) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let (mut waiting, was_behind) = (Vec::new(), manager.has_pending());
        for request in first.into_iter().chain(inbox.try_iter()) {
            match request {
                Request::Apply(change) => {
                    manager.apply(*change);
                    applied += 1;
                }
                Request::Flush(sender) => waiting.push(sender),
                Request::Find(id, lookup) => {
                    lookup.get_or_init(|| manager.finished_match(&id));
                    wake();
                }
            }
        }
        let flushed = if manager.has_pending() { manager.flush() } else { Ok(()) };
        let mut report = report.lock().unwrap_or_else(PoisonError::into_inner);
        let has_changed = *last != *manager.save();
        if has_changed {
            last = Arc::new(manager.save().clone());
        }
        (report.save, report.is_written) = (Some((last.clone(), applied)), !manager.has_pending());
        report.notices.extend(manager.take_notices());
        if has_changed || (was_behind && report.is_written) || !report.notices.is_empty() {
            wake();
        }
        waiting.iter().for_each(|sender| _ = sender.send(flushed.clone()));
    }
}
