//! Keeps two processes out of one folder.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
};

// On Android, the standard library's locks answer "unsupported".
#[cfg(target_os = "android")]
use rustix::fs::{FlockOperation, flock};

/// An exclusive lock on a file. It is held until this is dropped, or the process dies.
#[derive(Debug)]
pub struct FileLock(File);

impl FileLock {
    /// Takes the lock, waiting for as long as another has it. The file is made if it is missing.
    pub fn wait(path: &Path) -> io::Result<Self> {
        let lock = Self::open(path)?;
        cfg_select! {
            target_os = "android" => flock(&lock.0, FlockOperation::LockExclusive)?,
            _ => lock.0.lock()?,
        }
        Ok(lock)
    }

    /// Takes the lock, unless another has it.
    pub fn try_take(path: &Path) -> Result<Self, TryLockError> {
        let lock = Self::open(path).map_err(TryLockError::Error)?;
        cfg_select! {
            target_os = "android" => {
                flock(&lock.0, FlockOperation::NonBlockingLockExclusive).map_err(|error| match error {
                    rustix::io::Errno::WOULDBLOCK => TryLockError::WouldBlock,
                    other => TryLockError::Error(other.into()),
                })?
            }
            _ => lock.0.try_lock()?,
        }
        Ok(lock)
    }

    /// Opens the file for reading and writing, because Windows cannot lock an append-only file.
    fn open(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.create(true).truncate(false).read(true).write(true).open(path).map(Self)
    }
}
