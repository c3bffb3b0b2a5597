//! Finds each data file: in the data folder if it is there, otherwise in the program.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{DataError, error::Mistake, json::Field};
use crate::text::read_at_most;

/// The largest data file that is read.
const MAX_FILE_MIB: u64 = 1;

/// A file of `data/`, as it was when the program was built.
pub(super) struct BuiltIn {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

macro_rules! built_in {
    ($name:literal) => {
        $crate::data::source::BuiltIn {
            name: $name,
            bytes: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/", $name)),
        }
    };
}
pub(super) use built_in;

/// The data folder, and the mistakes found so far.
pub(super) struct Source {
    files: Vec<PathBuf>,
    faults: Vec<DataError>,
}

impl Source {
    pub fn open(dir: Option<&Path>) -> Self {
        let mut source = Self { files: Vec::new(), faults: Vec::new() };
        if let Some(dir) = dir {
            let listing =
                fs::read_dir(dir).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
            source.files = source.note(dir, listing.map_err(unreadable)).unwrap_or_default();
            source.files.sort();
        }
        source
    }

    /// The names of the folder's files, in lower case.
    pub fn file_names(&self) -> Vec<String> {
        self.files.iter().map(|path| lower_case_name(path)).collect()
    }

    /// Reads the folder's copy of a file, or the built-in one if that is missing or faulty.
    pub fn load<T>(
        &mut self,
        file: &BuiltIn,
        read: impl Fn(&Field) -> Result<T, Mistake>,
    ) -> Option<T> {
        self.load_from_folder(file.name, &read).or_else(|| self.load_built_in(file, &read))
    }

    pub fn load_from_folder<T>(
        &mut self,
        name: &str,
        read: impl Fn(&Field) -> Result<T, Mistake>,
    ) -> Option<T> {
        let path = self.files.iter().find(|path| lower_case_name(path) == name)?.clone();
        let result = read_at_most(MAX_FILE_MIB, &path)
            .map_err(unreadable)
            .and_then(|bytes| Field::read_file(&bytes, read));
        self.note(&path, result)
    }

    /// Reads the built-in copy of a file. It can be faulty too, since a build embeds whatever
    /// `data/` holds.
    pub fn load_built_in<T>(
        &mut self,
        file: &BuiltIn,
        read: impl Fn(&Field) -> Result<T, Mistake>,
    ) -> Option<T> {
        self.note(Path::new(file.name), Field::read_file(file.bytes, read))
    }

    pub fn into_faults(self) -> Vec<DataError> {
        self.faults
    }

    fn note<T>(&mut self, file: &Path, result: Result<T, Mistake>) -> Option<T> {
        let note = |mistake| {
            let same =
                |it: &DataError| it.mistake == mistake && it.file.file_name() == file.file_name();
            if !self.faults.iter().any(same) {
                self.faults.push(DataError { file: file.into(), mistake });
            }
        };
        result.map_err(note).ok()
    }
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn unreadable(error: io::Error) -> Mistake {
    let verb = if error.kind() == io::ErrorKind::FileTooLarge { "is" } else { "cannot be read:" };
    Mistake::new("", format!("{verb} {error}"))
}
