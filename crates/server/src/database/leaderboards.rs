//! Leaderboard records and their ranks.

use rusqlite::{OptionalExtension, params};
use set3d_protocol::{Name, nakama::http::Record};
use set3d_referee::{HostError, Score};

use super::Database;

impl Database {
    pub fn post_score(&self, Score { board, owner, name, score }: &Score) -> Result<(), HostError> {
        let put = "INSERT OR REPLACE INTO records VALUES (?1, ?2, ?3, ?4, ?4)";
        self.with(|connection| {
            connection.prepare_cached(put)?.execute(params![owner, board, name, score]).map(drop)
        })
    }

    /// How many records a board has.
    pub fn count_records(&self, board: &str) -> Result<u32, HostError> {
        let count = "SELECT count(*) FROM records WHERE board = ?1";
        self.with(|connection| {
            connection.prepare_cached(count)?.query_one([board], |row| row.get(0))
        })
    }

    /// Up to `limit` records, after the best `skip`.
    pub fn records(&self, board: &str, skip: u32, limit: u32) -> Result<Vec<Record>, HostError> {
        let page = "SELECT user_id, name, score FROM records WHERE board = ?1
                    ORDER BY merit DESC, user_id DESC LIMIT ?2 OFFSET ?3";
        self.with(|connection| {
            let mut rank = u64::from(skip);
            let mut statement = connection.prepare_cached(page)?;
            let records = statement.query_map(params![board, limit, skip], |row| {
                rank += 1;
                let (owner_id, name, score): (_, String, _) = row.try_into()?;
                Ok(Record {
                    leaderboard_id: board.into(),
                    owner_id,
                    username: Name::new(&name),
                    score,
                    rank,
                })
            });
            records?.collect()
        })
    }

    /// How many records are better than a user's, if the user has one.
    pub fn records_above(&self, board: &str, user_id: &str) -> Result<Option<u32>, HostError> {
        let count = "SELECT (SELECT count(*) FROM records AS other
                             WHERE other.board = own.board AND (other.merit, other.user_id) > (own.merit, own.user_id))
                     FROM records AS own WHERE (user_id, board) = (?1, ?2)";
        self.with(|connection| {
            connection
                .prepare_cached(count)?
                .query_one([user_id, board], |row| row.get(0))
                .optional()
        })
    }
}
