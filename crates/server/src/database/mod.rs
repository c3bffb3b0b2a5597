//! Everything that outlasts the process, in SQLite. A call returns once its change is on the disk.

mod accounts;
mod leaderboards;
mod storage;

use std::{
    fs::{self, File, TryLockError},
    path::Path,
    sync::Mutex,
};

use rusqlite::{Connection, OptionalExtension, Params};
use set3d_referee::HostError;

use crate::{StartError, lock, tokens::SECRET_BYTES};
pub use accounts::{Account, SignIn};

/// Each step takes the schema from its index to the next version. Released steps never change.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];

pub struct Database {
    connection: Mutex<Connection>,
    /// Keeps a second server out of the folder, whose matches this one would know nothing of.
    _lock: File,
}

impl Database {
    /// Opens or creates the database. Returns it with the secret that signs tokens.
    pub fn open(dir: &Path) -> Result<(Self, [u8; SECRET_BYTES]), StartError> {
        let path = dir.join("set3d-server.sqlite");
        let bad_folder = |error| StartError::Folder(dir.into(), error);
        fs::create_dir_all(dir).map_err(bad_folder)?;
        let folder_lock = private_file(&dir.join("set3d-server.lock")).map_err(bad_folder)?;
        folder_lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StartError::FolderInUse(dir.into()),
            TryLockError::Error(error) => bad_folder(error),
        })?;
        // It holds the secret and every device id. SQLite gives its journal the same permissions.
        private_file(&path).map_err(bad_folder)?;

        let bad_database = |error| StartError::Database(path.clone(), error);
        let mut connection = Connection::open(&path).map_err(bad_database)?;
        let version: u32 = connection
            .pragma_query_value(None, "user_version", |row| row.get(0))
            .map_err(bad_database)?;
        let steps =
            MIGRATIONS.get(version as usize..).ok_or(StartError::NewerDatabase(path.clone()))?;
        let secret = prepare(&mut connection, steps).map_err(bad_database)?;
        Ok((Self { connection: Mutex::new(connection), _lock: folder_lock }, secret))
    }

    fn execute(&self, statement: &str, values: impl Params) -> Result<(), HostError> {
        self.with(|connection| connection.prepare_cached(statement)?.execute(values).map(drop))
    }

    /// The number in a query's one row, if it has a row.
    fn number(&self, query: &str, values: impl Params) -> Result<Option<u32>, HostError> {
        self.with(|connection| {
            connection.prepare_cached(query)?.query_one(values, |row| row.get(0)).optional()
        })
    }

    /// Runs `work` without holding up the other tasks of this thread. A failure is logged here.
    fn with<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, HostError> {
        tokio::task::block_in_place(|| work(&mut lock(&self.connection))).map_err(|error| {
            eprintln!("the database failed: {error}");
            HostError::Failed
        })
    }
}

fn private_file(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)
}

fn prepare(connection: &mut Connection, steps: &[&str]) -> rusqlite::Result<[u8; SECRET_BYTES]> {
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    let transaction = connection.transaction()?;
    steps.iter().try_for_each(|step| transaction.execute_batch(step))?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    // No match outlives its server, and one that was killed has not given its code up.
    transaction.execute("DELETE FROM storage WHERE collection = 'rooms'", [])?;
    let fresh: [u8; SECRET_BYTES] = rand::random();
    transaction.execute("INSERT OR IGNORE INTO secrets VALUES ('tokens', ?1)", [fresh])?;
    let secret =
        transaction
            .query_one("SELECT value FROM secrets WHERE name = 'tokens'", [], |row| row.get(0))?;
    transaction.commit().map(|()| secret)
}
