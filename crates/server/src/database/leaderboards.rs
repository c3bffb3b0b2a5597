//! Leaderboard records and their ranks.

use rusqlite::params;
use set3d_protocol::{Name, nakama::http::Record};
use set3d_referee::{HostError, Score};

use super::Database;

impl Database {
    pub fn post_score(&self, Score { board, owner, name, score }: &Score) -> Result<(), HostError> {
        let put = "INSERT OR REPLACE INTO records VALUES (?1, ?2, ?3, ?4, ?4 * (SELECT sign FROM boards WHERE id = ?2))";
        self.execute(put, params![owner, board, name, score])
    }

    pub fn open_board(&self, board: &str) -> Result<(), HostError> {
        self.execute("INSERT OR IGNORE INTO boards VALUES (?1, -1)", [board])
    }

    pub fn delete_board(&self, board: &str) -> Result<(), HostError> {
        self.execute("DELETE FROM boards WHERE id = ?1", [board])
    }

    /// How many records a board has, if it exists.
    pub fn count_records(&self, board: &str) -> Result<Option<u32>, HostError> {
        self.number(
            "SELECT (SELECT count(*) FROM records WHERE board = id) FROM boards WHERE id = ?1",
            [board],
        )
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
        self.number(count, [user_id, board])
    }
}
