//! A place for the save that answers later, such as a browser's IndexedDB.
//!
//! The save's logic is synchronous, so each transaction hands it a [`Draft`] of the files, and
//! commits what it has changed. Transactions take turns, as holders of a folder's lock do.

use std::{
    any::Any,
    collections::BTreeMap,
    fmt::Debug,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use serde::{Deserialize, Serialize};

use super::{Readers, SaveError, Store, lock};

/// Named text files and logs, which change only in transactions.
pub trait Database: Debug + Send + Sync {
    /// Runs a transaction once every earlier one has ended, also those of other copies of the game.
    fn transact(&self, transaction: Transaction);
}

/// One reading and writing of a [`Database`].
pub struct Transaction {
    /// Only the log lines that contain one of these are needed, since a log grows without limit.
    pub wanted: Vec<String>,
    /// Works out the edits. It is not called if the database cannot be read.
    pub work: Box<dyn FnOnce(Contents) -> Edits + Send>,
    /// Is told whether the edits are stored. After a failure, none of them is.
    pub done: Box<dyn FnOnce(Result<(), SaveError>) + Send>,
}

/// A line of a log: the log's name, and the text.
pub type Line = (String, String);

/// What a transaction reads.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Contents {
    /// The text of every file, by name.
    pub files: BTreeMap<String, String>,
    /// The wanted lines, oldest first.
    pub lines: Vec<Line>,
}

/// What a transaction writes.
#[derive(Debug, Default, Serialize)]
pub struct Edits {
    /// The new text of each changed file, or `None` to remove it.
    pub files: BTreeMap<String, Option<String>>,
    /// The lines to append.
    pub lines: Vec<Line>,
}

impl Contents {
    /// Makes the edits.
    pub fn apply(&mut self, edits: Edits) {
        for (name, text) in edits.files {
            match text {
                Some(text) => self.files.insert(name, text),
                None => self.files.remove(&name),
            };
        }
        self.lines.extend(edits.lines);
    }
}

/// The [`Store`] of one transaction at a time: its contents, and the edits made to them so far.
#[derive(Debug, Default)]
pub(super) struct Draft(Mutex<(Contents, Edits)>);

impl Draft {
    /// Runs `work` on these contents, and returns its output and its edits.
    pub fn edit<T>(&self, contents: Contents, work: impl FnOnce() -> T) -> (T, Edits) {
        *lock(&self.0) = (contents, Edits::default());
        (work(), std::mem::take(&mut *lock(&self.0)).1)
    }

    fn text(&self, name: &str) -> Option<String> {
        let (contents, edits) = &*lock(&self.0);
        edits.files.get(name).cloned().unwrap_or_else(|| contents.files.get(name).cloned())
    }

    fn set(&self, name: &str, text: Option<String>) -> Result<(), SaveError> {
        lock(&self.0).1.files.insert(name.into(), text);
        Ok(())
    }
}

impl Store for Draft {
    /// The transaction already keeps others out.
    fn lock(&self) -> Result<Box<dyn Any>, SaveError> {
        Ok(Box::new(()))
    }

    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn names(&self) -> Vec<String> {
        let (contents, edits) = &*lock(&self.0);
        let unchanged = contents.files.keys().filter(|&name| !edits.files.contains_key(name));
        let written = edits.files.iter().filter_map(|(name, text)| text.as_ref().and(Some(name)));
        unchanged.chain(written).cloned().collect()
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, SaveError> {
        Ok(self.text(name).map(String::into_bytes))
    }

    fn file_id(&self, _: &str) -> Option<String> {
        None
    }

    fn write(
        &self,
        name: &str,
        _: Readers,
        content: &dyn Fn(Option<String>) -> Vec<u8>,
    ) -> Result<(), SaveError> {
        self.set(name, Some(String::from_utf8_lossy(&content(None)).into()))
    }

    fn append_line(&self, name: &str, line: &str) -> Result<(), SaveError> {
        lock(&self.0).1.lines.push((name.into(), line.into()));
        Ok(())
    }

    fn find_line_from_end(&self, name: &str, is_wanted: &mut dyn FnMut(&[u8]) -> bool) {
        let (contents, edits) = &*lock(&self.0);
        let mut lines = contents.lines.iter().chain(&edits.lines).rev();
        lines.any(|(log, line)| log == name && is_wanted(line.as_bytes()));
    }

    fn rename(&self, name: &str, to: &str) -> Result<(), SaveError> {
        self.set(to, self.text(name)).and_then(|()| self.remove(name))
    }

    fn remove(&self, name: &str) -> Result<(), SaveError> {
        self.set(name, None)
    }
}

/// A [`Database`] in memory, which answers at once. Its clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct MemoryDatabase(pub Arc<Mutex<Contents>>);

impl Database for MemoryDatabase {
    fn transact(&self, Transaction { wanted, work, done }: Transaction) {
        let mut contents = lock(&self.0).clone();
        contents.lines.retain(|(_, line)| wanted.iter().any(|it| line.contains(it)));
        let edits = work(contents);
        lock(&self.0).apply(edits);
        done(Ok(()));
    }
}
