//! A thread for network work.

use std::{io, thread};

/// Runs `work` to its end on a new thread with a runtime of its own.
pub fn spawn(name: &str, work: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    thread::Builder::new().name(name.into()).spawn(move || runtime.block_on(work)).map(drop)
}
