//! Where the save's files are kept. Everything else in the save works on any [`Store`].

use std::{any::Any, fmt::Debug, path::PathBuf};

use super::SaveError;

/// Who may read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    /// Whoever may read the rest of the player's files.
    Usual,
    /// The player's own account alone.
    OwnerOnly,
}

/// A set of named files. An interrupted write leaves either the old content or the new.
pub trait Store: Debug + Send + Sync {
    /// Keeps other copies of the game out until the returned value is dropped.
    fn lock(&self) -> Result<Box<dyn Any>, SaveError>;

    /// Where the player can find a file.
    fn path(&self, name: &str) -> PathBuf;

    /// The names of all the files, in any order.
    fn names(&self) -> Vec<String>;

    /// A file's content, or `None` if there is no such file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, SaveError>;

    /// An id that differs between a file and every copy of it, if the store has such ids.
    fn file_id(&self, name: &str) -> Option<String>;

    /// Replaces a file in one step. `content` is given the [`Store::file_id`] that it will have.
    fn write(
        &self,
        name: &str,
        readers: Readers,
        content: &dyn Fn(Option<String>) -> Vec<u8>,
    ) -> Result<(), SaveError>;

    /// Adds a line to the end of a file.
    fn append_line(&self, name: &str, line: &str) -> Result<(), SaveError>;

    /// Shows `is_wanted` a file's lines from the last one back, until it returns true.
    fn find_line_from_end(&self, name: &str, is_wanted: &mut dyn FnMut(&[u8]) -> bool);

    /// Gives a file another name.
    fn rename(&self, name: &str, to: &str) -> Result<(), SaveError>;

    /// Removes a file, if there is one.
    fn remove(&self, name: &str) -> Result<(), SaveError>;
}

impl dyn Store {
    /// The sorted names of the files that have this prefix and suffix.
    pub(super) fn list(&self, prefix: &str, suffix: &str) -> Vec<String> {
        let mut names = self.names();
        names.retain(|it| it.starts_with(prefix) && it.ends_with(suffix));
        names.sort();
        names
    }

    /// Renames a file to `to`. A file already called that gets a number before its last extension.
    pub(super) fn set_aside(&self, name: &str, to: &str) -> Result<PathBuf, SaveError> {
        let taken = self.names();
        if taken.iter().any(|it| it == to) {
            let (stem, extension) = to.rsplit_once('.').unwrap_or((to, ""));
            let mut numbered = (1_u32..).map(|number| format!("{stem}.{number}.{extension}"));
            self.rename(to, &numbered.find(|it| !taken.contains(it)).unwrap_or_default())?;
        }
        self.rename(name, to).map(|()| self.path(to))
    }
}
