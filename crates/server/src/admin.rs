//! The operator's commands. They work on the database beside a running server, which keeps nothing
//! about an account in memory.

use std::{io, path::Path};

use set3d_protocol::{LADDER, nakama::http::Refusal};
use set3d_referee::{
    HostError, Key, ObjectStore, Score, Stored, Write,
    admin::{self, AdminHost, Command},
};

use crate::{StartError, clock, database::Database};

/// A server's database, opened by its operator.
pub struct Admin(Database);

impl Admin {
    /// Opens the database in a server's folder, whether or not that server is running.
    pub fn open(data_dir: &Path) -> Result<Self, StartError> {
        Database::attach(data_dir).map(Self)
    }

    /// Carries a command out, and returns what to print, line by line.
    pub fn run(&mut self, command: Command) -> Result<Vec<String>, Refusal> {
        admin::run(self, clock::system_time(), command)
    }

    /// Copies the database as it stands to a new file.
    pub fn back_up(&self, file: &Path) -> io::Result<()> {
        self.0.back_up(file)
    }
}

impl ObjectStore for Admin {
    fn read(&mut self, key: &Key) -> Result<Option<Stored>, HostError> {
        self.0.read(key)
    }

    fn write(&mut self, writes: &[Write]) -> Result<String, HostError> {
        self.0.write(writes)
    }

    fn delete(&mut self, key: &Key) -> Result<(), HostError> {
        self.0.delete(key)
    }
}

impl AdminHost for Admin {
    fn has_user(&mut self, user_id: &str) -> Result<bool, HostError> {
        self.0.has_user(user_id)
    }

    fn top_scores(&mut self, board: &str, count: u32) -> Result<Vec<Score>, HostError> {
        self.0.top_scores(board, count)
    }

    fn score_of(&mut self, board: &str, user_id: &str) -> Result<Option<Score>, HostError> {
        self.0.score_of(board, user_id)
    }

    fn delete_score(&mut self, board: &str, user_id: &str) -> Result<(), HostError> {
        self.0.delete_score(board, user_id)
    }

    fn clear_ladder(&mut self) -> Result<(), HostError> {
        self.0.clear_board(LADDER)
    }
}
