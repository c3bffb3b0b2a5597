//! What can go wrong with a save, and what the player is told.

use std::path::PathBuf;

/// A file could not be read or written. This is never treated as a damaged save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SaveError {
    #[error("{}: {reason}", path.display())]
    File { path: PathBuf, reason: String },
    #[error("{0}")]
    Database(String),
    #[error("the disk does not answer")]
    NoAnswer,
}

/// Something about the save that the player should know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SaveNotice {
    #[error("the save is damaged: {why}; it is kept as {}", kept_as.display())]
    Damaged { why: String, kept_as: PathBuf },
    #[error("the save has a value that cannot be read, and its default is used: {0}")]
    UnreadableValue(String),
    #[error("the previous good save was restored from {}", .0.display())]
    Restored(PathBuf),
    #[error("the save has version {version}, from a newer release; it is kept as {}", kept_as.display())]
    Newer { version: u64, kept_as: PathBuf },
    #[error("an unfinished match cannot be continued: {why}; it is kept as {}", kept_as.display())]
    UnplayableMatch { why: String, kept_as: PathBuf },
    #[error("progress is not being saved: {0}")]
    NotSaving(SaveError),
}
