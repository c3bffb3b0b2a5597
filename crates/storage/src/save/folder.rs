//! A store in a folder on a disk.

use std::{
    any::Any,
    fs::{self, File},
    io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::UNIX_EPOCH,
};

use directories::ProjectDirs;
use file_id::FileId;
use rev_buf_reader::RevBufReader;

use super::{
    Credentials, MAX_FILE_MIB, Readers, Revision, SaveError, SaveManager, SecretStore, Store,
};
use crate::{FileLock, text::read_at_most};

const CREDENTIALS: &str = "set3d_credentials.json";

/// The platform's own place for the game's saves.
pub fn default_save_dir() -> Option<PathBuf> {
    ProjectDirs::from("", "", "set3d").map(|dirs| dirs.data_dir().into())
}

/// The files of a folder, which is made when it is first locked. A call returns once its change is
/// on the disk.
#[derive(Debug)]
pub struct Folder(pub PathBuf);

impl SaveManager {
    /// Opens the save in a folder.
    pub fn open(dir: impl Into<PathBuf>) -> Self {
        Self::new(Arc::new(Folder(dir.into())))
    }
}

impl Credentials {
    /// The credentials in a folder.
    pub fn in_folder(dir: PathBuf) -> Self {
        Self::new(Arc::new(Folder(dir)))
    }
}

impl SecretStore for Folder {
    fn location(&self) -> PathBuf {
        self.path(CREDENTIALS)
    }

    fn revise(&self, revision: Revision) -> Result<(), SaveError> {
        let _lock = self.lock()?;
        match revision(self.read(CREDENTIALS)?) {
            Some(content) => self.write(CREDENTIALS, Readers::OwnerOnly, &|_| content.clone()),
            None => Ok(()),
        }
    }
}

impl Store for Folder {
    fn lock(&self) -> Result<Box<dyn Any>, SaveError> {
        fs::create_dir_all(&self.0).at(&self.0)?;
        let path = self.path("set3d.lock");
        Ok(Box::new(FileLock::wait(&path).at(&path)?))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let path = self.path(name);
        match read_at_most(MAX_FILE_MIB, &path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some).at(&path),
        }
    }

    fn file_id(&self, name: &str) -> Option<String> {
        let path = self.path(name);
        Some(match file_id::get_file_id(&path).ok()? {
            // Inode numbers are reused and device numbers can change at boot, so this adds the
            // creation time.
            FileId::Inode { inode_number, .. } => {
                let created = fs::metadata(&path).and_then(|it| it.created()).ok();
                let created = created.and_then(|it| it.duration_since(UNIX_EPOCH).ok());
                format!("{inode_number:x}-{:x}", created.unwrap_or_default().as_nanos())
            }
            FileId::LowRes { file_index, .. } => format!("{file_index:x}"),
            FileId::HighRes { file_id, .. } => format!("{file_id:x}"),
        })
    }

    fn write(
        &self,
        name: &str,
        readers: Readers,
        content: &dyn Fn(Option<String>) -> Vec<u8>,
    ) -> Result<(), SaveError> {
        let mut options = File::options();
        // Fixed names are safe under the lock, and leave nothing to pile up after a crash.
        let draft_name = match readers {
            Readers::Usual => "set3d.tmp",
            // On Windows, the profile folder keeps other accounts out.
            Readers::OwnerOnly => {
                #[cfg(unix)]
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
                "set3d_private.tmp"
            }
        };
        let (draft, path) = (self.path(draft_name), self.path(name));
        let written =
            options.create(true).truncate(true).write(true).open(&draft).and_then(|mut file| {
                file.write_all(&content(self.file_id(draft_name)))?;
                file.sync_all()
            });
        written
            .and_then(|()| fs::rename(&draft, &path))
            .inspect_err(|_| _ = fs::remove_file(&draft))
            .at(&path)?;
        // This makes the rename durable. Windows cannot open a folder, and journals renames itself.
        if cfg!(unix) {
            File::open(&self.0).and_then(|it| it.sync_all()).at(&self.0)
        } else {
            Ok(())
        }
    }

    /// Appends a line. If a crash cut the previous line short, a line break is added first.
    fn append_line(&self, name: &str, line: &str) -> Result<(), SaveError> {
        let path = self.path(name);
        let append = || {
            let mut file = File::options().create(true).read(true).append(true).open(&path)?;
            let mut last = *b"\n";
            if file.metadata()?.len() > 0 {
                file.seek(SeekFrom::End(-1))?;
                file.read_exact(&mut last)?;
            }
            file.write_all(
                format!("{}{line}\n", if &last == b"\n" { "" } else { "\n" }).as_bytes(),
            )?;
            file.sync_all()
        };
        append().at(&path)
    }

    fn find_line_from_end(&self, name: &str, is_wanted: &mut dyn FnMut(&[u8]) -> bool) {
        if let Ok(file) = File::open(self.path(name)) {
            RevBufReader::new(file).split(b'\n').map_while(Result::ok).any(|line| is_wanted(&line));
        }
    }

    fn rename(&self, name: &str, to: &str) -> Result<(), SaveError> {
        fs::rename(self.path(name), self.path(to)).at(&self.path(name))
    }

    fn remove(&self, name: &str) -> Result<(), SaveError> {
        match fs::remove_file(self.path(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other.at(&self.path(name)),
        }
    }
}

/// Names the file in an I/O error.
trait At<T> {
    fn at(self, path: &Path) -> Result<T, SaveError>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, SaveError> {
        self.map_err(|error| SaveError::File { path: path.into(), reason: error.to_string() })
    }
}
