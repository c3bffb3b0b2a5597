//! A store that keeps its files in memory.

use std::{
    any::Any,
    collections::BTreeMap,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{Readers, SaveError, Store};

/// An in-memory [`Store`]. No other process can share it, so [`Store::lock`] does nothing.
#[derive(Debug, Default)]
pub struct MemoryStore(Mutex<BTreeMap<String, Vec<u8>>>);

impl MemoryStore {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn lock(&self) -> Result<Box<dyn Any>, SaveError> {
        Ok(Box::new(()))
    }

    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn names(&self) -> Vec<String> {
        self.files().keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, SaveError> {
        Ok(self.files().get(name).cloned())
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
        self.files().insert(name.into(), content(None));
        Ok(())
    }

    fn append_line(&self, name: &str, line: &str) -> Result<(), SaveError> {
        self.files().entry(name.into()).or_default().extend(line.bytes().chain(*b"\n"));
        Ok(())
    }

    fn find_line_from_end(&self, name: &str, is_wanted: &mut dyn FnMut(&[u8]) -> bool) {
        self.files().get(name).map(|file| file.rsplit(|&byte| byte == b'\n').any(is_wanted));
    }

    fn rename(&self, name: &str, to: &str) -> Result<(), SaveError> {
        let mut files = self.files();
        let content = files.remove(name);
        files.extend(content.map(|content| (to.into(), content)));
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), SaveError> {
        self.files().remove(name);
        Ok(())
    }
}
