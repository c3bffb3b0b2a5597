//! The save folder's file operations. Each leaves the old content or the new, whenever it is cut off.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use directories::ProjectDirs;
use file_id::FileId;
use rev_buf_reader::RevBufReader;

use super::{SaveError, error::At};
use crate::{FileLock, text::read_at_most};

/// The largest file that is read. A save is some tens of kilobytes.
const MAX_FILE_MIB: u64 = 16;

const DRAFT: &str = "set3d.tmp";

/// The platform's own place for the game's saves.
pub fn default_save_dir() -> Option<PathBuf> {
    ProjectDirs::from("", "", "set3d").map(|dirs| dirs.data_dir().into())
}

#[derive(Debug)]
pub(super) struct Folder(pub PathBuf);

impl Folder {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Keeps other copies of the game out until the lock is dropped, or this process dies.
    pub fn lock(&self) -> Result<FileLock, SaveError> {
        fs::create_dir_all(&self.0).at(&self.0)?;
        let path = self.path("set3d.lock");
        FileLock::wait(&path).at(&path)
    }

    /// A file's content, or `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let path = self.path(name);
        match read_at_most(MAX_FILE_MIB, &path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some).at(&path),
        }
    }

    /// The names of the files that begin and end so, in order.
    pub fn list(&self, prefix: &str, suffix: &str) -> Vec<String> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> =
            names.filter(|it| it.starts_with(prefix) && it.ends_with(suffix)).collect();
        names.sort();
        names
    }

    /// Replaces a file in one step, and returns once that is on the disk.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.write_with_id(name, |_| Ok(bytes.into()))
    }

    /// As [`Folder::write`], with a content made from the [`Folder::file_id`] that the file will have.
    pub fn write_with_id(
        &self,
        name: &str,
        content: impl FnOnce(Option<String>) -> io::Result<Vec<u8>>,
    ) -> Result<(), SaveError> {
        self.write_through(DRAFT, File::options(), name, || content(self.file_id(DRAFT)))
    }

    /// What tells a file from every copy of it, and from every file that had its name before.
    pub fn file_id(&self, name: &str) -> Option<String> {
        let path = self.path(name);
        Some(match file_id::get_file_id(&path).ok()? {
            // An inode's number is used again, and a device's can change at each start.
            FileId::Inode { inode_number, .. } => {
                let created = fs::metadata(&path).and_then(|it| it.created()).ok();
                let created = created.and_then(|it| it.duration_since(UNIX_EPOCH).ok());
                format!("{inode_number:x}-{:x}", created.unwrap_or_default().as_nanos())
            }
            FileId::LowRes { file_index, .. } => format!("{file_index:x}"),
            FileId::HighRes { file_id, .. } => format!("{file_id:x}"),
        })
    }

    /// Replaces a file that only its owner may read. On Windows, the profile folder sees to that.
    pub fn write_private(&self, name: &str, bytes: &[u8]) -> Result<(), SaveError> {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        self.write_through("set3d_private.tmp", options, name, || Ok(bytes.into()))
    }

    fn write_through(
        &self,
        draft: &str,
        mut options: OpenOptions,
        name: &str,
        content: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> Result<(), SaveError> {
        // A fixed name is safe under the lock, and a killed writer leaves no litter to pile up.
        let (draft, path) = (self.path(draft), self.path(name));
        let written =
            options.create(true).truncate(true).write(true).open(&draft).and_then(|mut file| {
                file.write_all(&content()?)?;
                file.sync_all()
            });
        written
            .and_then(|()| fs::rename(&draft, &path))
            .inspect_err(|_| _ = fs::remove_file(&draft))
            .at(&path)?;
        self.sync().at(&self.0)
    }

    /// Adds a line to a file. A line that an earlier crash cut short is left on a line of its own.
    pub fn append_line(&self, name: &str, line: &str) -> Result<(), SaveError> {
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

    /// The first value that `read` makes of a line of a file, going from its last line back.
    pub fn find_from_end<T>(&self, name: &str, read: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        let lines = RevBufReader::new(File::open(self.path(name)).ok()?).split(b'\n');
        lines.map_while(Result::ok).find_map(|line| read(&line))
    }

    pub fn remove(&self, name: &str) -> Result<(), SaveError> {
        match fs::remove_file(self.path(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other.at(&self.path(name)),
        }
    }

    /// Moves a file to `to`. A file already called that gets a number before its last extension.
    pub fn set_aside(&self, name: &str, to: &str) -> Result<PathBuf, SaveError> {
        let target = self.path(to);
        if target.exists() {
            let (stem, extension) = to.rsplit_once('.').unwrap_or((to, ""));
            let mut numbered =
                (1_u32..).map(|number| self.path(&format!("{stem}.{number}.{extension}")));
            rename(&target, &numbered.find(|it| !it.exists()).unwrap_or_default())?;
        }
        rename(&self.path(name), &target)?;
        Ok(target)
    }

    /// Makes a rename durable. Windows cannot open a folder, and journals renames itself.
    fn sync(&self) -> io::Result<()> {
        if cfg!(unix) { File::open(&self.0)?.sync_all() } else { Ok(()) }
    }
}

fn rename(from: &Path, to: &Path) -> Result<(), SaveError> {
    fs::rename(from, to).at(from)
}
