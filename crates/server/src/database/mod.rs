//! Everything that outlasts the process, in SQLite. A call returns once its change is on the disk.

mod accounts;
mod leaderboards;
mod storage;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    sync::Mutex,
};

use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, TransactionBehavior};
use set3d_referee::HostError;
use set3d_storage::FileLock;
use tokio::runtime::{Handle, RuntimeFlavor};

use crate::{StartError, lock, tokens::SECRET_BYTES};
pub use accounts::{SignUp, StoredAccount};
pub use leaderboards::{LeaderboardReader, RankKey};

/// Each step takes the schema from its index to the next version. Released steps never change.
static MIGRATIONS: [&str; 3] =
    [include_str!("1_schema.sql"), include_str!("2_tallies.sql"), include_str!("3_matches.sql")];

const FILE_NAME: &str = "set3d-server.sqlite";

pub struct Database {
    connection: Mutex<Connection>,
    /// Leaderboards are read through a connection of their own, which no match ever waits for.
    board_reader: Mutex<Connection>,
    max_bytes: u64,
    /// Keeps a second server out of the folder, because the two would not know of each other's matches.
    _lock: Option<FileLock>,
}

impl Database {
    /// Opens or creates the database. Returns it with the secret that signs tokens.
    pub fn open(dir: &Path, max_mib: u64) -> Result<(Self, [u8; SECRET_BYTES]), StartError> {
        let path = dir.join(FILE_NAME);
        let bad_folder = |error| StartError::Folder(dir.into(), error);
        fs::create_dir_all(dir).map_err(bad_folder)?;
        let folder_lock =
            FileLock::try_take(&dir.join("set3d-server.lock")).map_err(|error| match error {
                TryLockError::WouldBlock => StartError::FolderInUse(dir.into()),
                TryLockError::Error(error) => bad_folder(error),
            })?;
        // The file holds the token secret and every device id. SQLite gives its journal the same
        // permissions.
        private_file().create(true).open(&path).map_err(bad_folder)?;

        let bad_database = |error| StartError::Database(path.clone(), error);
        let (mut connection, steps) = connect(&path)?;
        let secret = prepare(&mut connection, steps).map_err(bad_database)?;
        if !steps.is_empty() {
            let to = MIGRATIONS.len();
            tracing::info!(from = to - steps.len(), to, "the database was migrated");
        }
        Ok((Self::new(connection, &path, max_mib, Some(folder_lock))?, secret))
    }

    /// Opens a database that a server may be using, and changes nothing in it.
    pub fn attach(dir: &Path) -> Result<Self, StartError> {
        let path = dir.join(FILE_NAME);
        if !path.try_exists().map_err(|error| StartError::Folder(dir.into(), error))? {
            return Err(StartError::NoDatabase(path));
        }
        match connect(&path)? {
            (connection, []) => Self::new(connection, &path, u64::MAX, None),
            _ => Err(StartError::OlderDatabase(path)),
        }
    }

    fn new(
        connection: Connection,
        path: &Path,
        max_mib: u64,
        folder_lock: Option<FileLock>,
    ) -> Result<Self, StartError> {
        let read_only = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let board_reader = Connection::open_with_flags(path, read_only)
            .map_err(|error| StartError::Database(path.into(), error))?;
        Ok(Self {
            connection: Mutex::new(connection),
            board_reader: Mutex::new(board_reader),
            max_bytes: max_mib.saturating_mul(1 << 20),
            _lock: folder_lock,
        })
    }

    /// Writes a consistent copy to a new file, which only its owner can read. A failed copy is removed.
    pub fn back_up(&self, file: &Path) -> io::Result<()> {
        let copy = private_file().create_new(true).open(file)?;
        // An absolute path cannot be taken for one of SQLite's URIs.
        let name = std::path::absolute(file)?.into_os_string().into_encoded_bytes();
        let copied = lock(&self.connection).execute("VACUUM INTO CAST(?1 AS TEXT)", [name]);
        let synced = copied.map_err(io::Error::other).and_then(|_| copy.sync_all());
        synced.inspect_err(|_| _ = fs::remove_file(file))
    }

    /// Whether what it holds has reached the operator's limit.
    pub fn is_full(&self) -> Result<bool, HostError> {
        let in_use = "SELECT (page_count - freelist_count) * page_size / 1024
                      FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        Ok(u64::from(self.number(in_use, [])?.unwrap_or(0)) * 1024 >= self.max_bytes)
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

    fn with<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, HostError> {
        run(&self.connection, work)
    }
}

/// Runs `work`, while other threads take over the tasks of this one. A failure is logged here.
fn run<T>(
    connection: &Mutex<Connection>,
    work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
) -> Result<T, HostError> {
    let work = || work(&mut lock(connection));
    let result = match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    };
    result.map_err(|error| {
        tracing::error!(%error, "the database failed");
        HostError::Failed
    })
}

fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).clone()
}

/// Returns the connection, and the migrations that the database has yet to go through.
fn connect(path: &Path) -> Result<(Connection, &'static [&'static str]), StartError> {
    let bad_database = |error| StartError::Database(path.into(), error);
    let mut connection = Connection::open(path).map_err(bad_database)?;
    let version: u32 = connection
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .map_err(bad_database)?;
    let steps = MIGRATIONS.get(version as usize..).ok_or(StartError::NewerDatabase(path.into()))?;
    // The operator's commands write too. A transaction that began by reading would fail at once
    // after one of those, where this kind waits its turn.
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
        PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608; PRAGMA secure_delete = ON;";
    connection.execute_batch(settings).map_err(bad_database)?;
    Ok((connection, steps))
}

fn prepare(connection: &mut Connection, steps: &[&str]) -> rusqlite::Result<[u8; SECRET_BYTES]> {
    let transaction = connection.transaction()?;
    steps.iter().try_for_each(|step| transaction.execute_batch(step))?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    // Matches end with the process, so any stored code but a tournament's is left over from a killed server.
    let stale = "DELETE FROM storage WHERE collection = 'rooms' AND value -> 'tournament' IS NULL";
    transaction.execute(stale, [])?;
    let fresh: [u8; SECRET_BYTES] = rand::random();
    transaction.execute("INSERT OR IGNORE INTO secrets VALUES ('tokens', ?1)", [fresh])?;
    let secret =
        transaction
            .query_one("SELECT value FROM secrets WHERE name = 'tokens'", [], |row| row.get(0))?;
    transaction.commit().map(|()| secret)
}
