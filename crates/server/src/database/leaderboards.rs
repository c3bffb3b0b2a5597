//! Leaderboard records and their ranks. `2_tallies.sql` has the counts that make a rank quick.

use std::{fmt, str::FromStr};

use rusqlite::{Connection, OptionalExtension, Result, params};
use set3d_protocol::{LadderMetadata, Name, nakama::http::Record};
use set3d_referee::{HostError, Score};

use super::{Database, run};

/// Puts a score on its board, unless that has been deleted. A deleted board has the sign 0.
pub(super) fn post_score(connection: &Connection, score: &Score) -> Result<()> {
    let Score { board, owner, name, score, matches } = score;
    let put = "INSERT INTO records SELECT ?1, id, ?3, ?4, ?4 * sign, ?5 FROM boards WHERE id = ?2 AND sign != 0
               ON CONFLICT DO UPDATE SET name = excluded.name, score = excluded.score, merit = excluded.merit,
               matches = excluded.matches";
    connection.prepare_cached(put)?.execute(params![owner, board, name, score, matches]).map(drop)
}

fn score_in(row: &rusqlite::Row) -> Result<Score> {
    let (board, owner, name, score, matches) = row.try_into()?;
    Ok(Score { board, owner, name, score, matches })
}

impl Database {
    pub fn open_board(&self, board: &str) -> Result<(), HostError> {
        self.execute(
            "INSERT INTO boards VALUES (?1, -1) ON CONFLICT DO UPDATE SET sign = -1",
            [board],
        )
    }

    /// Hides a board at once. [`Database::clear_some_deleted_records`] removes its records.
    pub fn delete_board(&self, board: &str) -> Result<(), HostError> {
        self.execute("UPDATE boards SET sign = 0 WHERE id = ?1", [board])
    }

    /// Removes up to 100 records of deleted boards, and returns whether there may be more.
    pub fn clear_some_deleted_records(&self) -> Result<bool, HostError> {
        let some = "DELETE FROM records WHERE (user_id, board) IN (
                        SELECT user_id, board FROM records
                        WHERE board IN (SELECT id FROM boards WHERE sign = 0) LIMIT 100)";
        self.with(|connection| {
            let found_any = connection.prepare_cached(some)?.execute([])? > 0;
            if !found_any {
                connection.execute("DELETE FROM boards WHERE sign = 0", [])?;
            }
            Ok(found_any)
        })
    }

    pub fn top_scores(&self, board: &str, count: u32) -> Result<Vec<Score>, HostError> {
        let top = "SELECT board, user_id, name, score, matches FROM records WHERE board = ?1
                   ORDER BY merit DESC, user_id DESC LIMIT ?2";
        self.with(|it| {
            it.prepare_cached(top)?.query_map(params![board, count], score_in)?.collect()
        })
    }

    pub fn score_of(&self, board: &str, user_id: &str) -> Result<Option<Score>, HostError> {
        let find = "SELECT board, user_id, name, score, matches FROM records
                    WHERE (user_id, board) = (?1, ?2)";
        self.with(|it| it.prepare_cached(find)?.query_one([user_id, board], score_in).optional())
    }

    pub fn delete_score(&self, board: &str, user_id: &str) -> Result<(), HostError> {
        self.execute("DELETE FROM records WHERE (user_id, board) = (?1, ?2)", [user_id, board])
    }

    /// Removes a board's records some at a time, and pauses so that a running server gets its turns.
    pub fn clear_board(&self, board: &str) -> Result<(), HostError> {
        let some = "DELETE FROM records WHERE board = ?1
                    AND user_id IN (SELECT user_id FROM records WHERE board = ?1 LIMIT 500)";
        while self.with(|connection| connection.prepare_cached(some)?.execute([board]))? > 0 {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        Ok(())
    }

    /// Reads a board as it stands at one moment. `None` if there is no such board.
    pub fn read_board<T>(
        &self,
        id: &str,
        read: impl FnOnce(LeaderboardReader) -> Result<T>,
    ) -> Result<Option<T>, HostError> {
        run(&self.board_reader, |connection| {
            let connection = &connection.transaction()?;
            let find = "SELECT 1 FROM boards WHERE id = ?1 AND sign != 0";
            let exists = connection.prepare_cached(find)?.exists([id])?;
            exists.then(|| read(LeaderboardReader { connection, id })).transpose()
        })
    }
}

/// Where a record is in its board's order. As text, it is the cursor of the page that starts there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankKey {
    merit: i64,
    user_id: String,
}

impl RankKey {
    /// A place that sorts above every record.
    pub const TOP: Self = Self { merit: 1 << 40, user_id: String::new() };
}

impl fmt::Display for RankKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}_{}", self.merit, self.user_id)
    }
}

impl FromStr for RankKey {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (merit, user_id) = text.split_once('_').ok_or(())?;
        Ok(Self { merit: merit.parse().map_err(drop)?, user_id: user_id.into() })
    }
}

/// A leaderboard that is being read.
#[derive(Clone, Copy)]
pub struct LeaderboardReader<'a> {
    connection: &'a Connection,
    id: &'a str,
}

impl LeaderboardReader<'_> {
    /// How many records it has.
    pub fn size(self) -> Result<u32> {
        let sum = "SELECT coalesce(sum(count), 0) FROM tallies WHERE (board, level) = (?1, 0)";
        self.connection.prepare_cached(sum)?.query_one([self.id], |row| row.get(0))
    }

    /// Where a user's record is, if the user has one.
    pub fn place_of(self, user_id: &str) -> Result<Option<RankKey>> {
        let find = "SELECT merit FROM records WHERE (user_id, board) = (?1, ?2)";
        let place =
            |row: &rusqlite::Row| Ok(RankKey { merit: row.get(0)?, user_id: user_id.into() });
        self.connection.prepare_cached(find)?.query_one([user_id, self.id], place).optional()
    }

    /// How many records are above a place.
    pub fn count_above(self, place: &RankKey) -> Result<u32> {
        let sum = "SELECT coalesce(sum(count), 0) FROM (
            SELECT count FROM tallies WHERE (board, level) = (?1, 0) AND bucket > ?2 >> 16
            UNION ALL SELECT count FROM tallies
                WHERE (board, level) = (?1, 1) AND bucket > ?2 >> 8 AND bucket <= (?2 >> 8 | 255)
            UNION ALL SELECT count FROM tallies
                WHERE (board, level) = (?1, 2) AND bucket > ?2 AND bucket <= (?2 | 255)
            UNION ALL SELECT count FROM tallies
                WHERE (board, level, bucket) = (?1, 3, ?2) AND id_prefix > substr(?3, 1, 2)
            UNION ALL SELECT count(*) FROM records
                WHERE (board, merit) = (?1, ?2) AND user_id > ?3 AND user_id < substr(?3, 1, 2) || char(0x10FFFF)
                AND substr(user_id, 1, 2) = substr(?3, 1, 2))";
        let values = params![self.id, place.merit, place.user_id];
        self.connection.prepare_cached(sum)?.query_one(values, |row| row.get(0))
    }

    /// The place of the record that is `steps` above `place`, or [`RankKey::TOP`] if there is none.
    pub fn above(self, place: RankKey, steps: u32) -> Result<RankKey> {
        let find =
            "SELECT merit, user_id FROM records WHERE board = ?1 AND (merit, user_id) >= (?2, ?3)
                    ORDER BY merit, user_id LIMIT 1 OFFSET ?4";
        let values = params![self.id, place.merit, place.user_id, steps];
        let found = |row: &rusqlite::Row| Ok(RankKey { merit: row.get(0)?, user_id: row.get(1)? });
        Ok(self
            .connection
            .prepare_cached(find)?
            .query_one(values, found)
            .optional()?
            .unwrap_or(RankKey::TOP))
    }

    /// Up to `limit` records from a place down, and the place of the one after them.
    pub fn page(self, from: &RankKey, limit: u32) -> Result<(Vec<Record>, Option<RankKey>)> {
        let page = "SELECT user_id, name, score, merit, matches FROM records
                    WHERE board = ?1 AND (merit, user_id) <= (?2, ?3)
                    ORDER BY merit DESC, user_id DESC LIMIT ?4";
        let (above, mut records) = (u64::from(self.count_above(from)?), Vec::new());
        let mut statement = self.connection.prepare_cached(page)?;
        let mut rows = statement.query(params![self.id, from.merit, from.user_id, limit + 1])?;
        while let Some(row) = rows.next()? {
            let (user_id, name, score, merit, matches): (_, String, _, _, Option<u32>) =
                row.try_into()?;
            if records.len() == limit as usize {
                return Ok((records, Some(RankKey { merit, user_id })));
            }
            let metadata =
                matches.map(|matches| serde_json::to_string(&LadderMetadata { matches }));
            records.push(Record {
                metadata: metadata.and_then(Result::ok).unwrap_or_default(),
                leaderboard_id: self.id.into(),
                owner_id: user_id,
                username: Name::new(&name),
                score,
                rank: above + records.len() as u64 + 1,
            });
        }
        Ok((records, None))
    }
}

#[cfg(test)]
mod tests {
    use std::{
        cmp::Reverse,
        collections::BTreeMap,
        sync::{
            Arc,
            atomic::{AtomicU32, Ordering::Relaxed},
        },
    };

    use rand::{RngExt, SeedableRng, seq::IndexedRandom};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::lock;

    const BOARD: &str = "daily_1";

    /// A database with an empty board and the given number of users.
    fn with_users(count: usize, rng: &mut Pcg32) -> (tempfile::TempDir, Database, Vec<String>) {
        let dir = tempfile::tempdir().unwrap();
        let (database, _) = Database::open(dir.path(), 100).unwrap();
        let users: Vec<_> = (0..count).map(|_| format!("{:016x}", rng.random::<u64>())).collect();
        lock(&database.connection).execute_batch("PRAGMA synchronous = OFF; BEGIN").unwrap();
        users
            .iter()
            .for_each(|id| database.execute("INSERT INTO users VALUES (?1, ?1)", [id]).unwrap());
        database.execute("COMMIT", []).and(database.open_board(BOARD)).unwrap();
        (dir, database, users)
    }

    fn post(database: &Database, user: &str, score: u32) {
        let score = Score {
            board: BOARD.into(),
            owner: user.into(),
            name: "Ana".into(),
            score,
            matches: None,
        };
        database.with(|connection| post_score(connection, &score)).unwrap();
    }

    #[test]
    fn ranks_agree_with_sorting_through_ties_changes_and_deletions() {
        let mut rng = Pcg32::seed_from_u64(1);
        let (_dir, database, users) = with_users(600, &mut rng);
        let mut scores = BTreeMap::new();
        for _ in 0..2000 {
            let (user, most) =
                (users.choose(&mut rng).unwrap(), [2, 600, 400_000].choose(&mut rng).unwrap());
            scores.insert(user.clone(), rng.random_range(0..*most));
            post(&database, user, scores[user]);
        }
        for user in &users[..20] {
            scores.remove(user);
            database.delete_user(user).unwrap();
        }
        let mut sorted = Vec::from_iter(scores);
        sorted.sort_by_key(|(user, score)| (*score, Reverse(user.clone())));
        let check = |board: LeaderboardReader| {
            assert_eq!(board.size()? as usize, sorted.len());
            let mut from = Some(RankKey::TOP);
            for (above, (user, _)) in (0..).zip(&sorted) {
                assert_eq!(board.count_above(&board.place_of(user)?.unwrap())?, above);
                let (page, next) = board.page(&from.unwrap().to_string().parse().unwrap(), 1)?;
                assert_eq!((&page[0].owner_id, page[0].rank), (user, u64::from(above) + 1));
                from = next;
            }
            Ok(from)
        };
        assert_eq!(database.read_board(BOARD, check), Ok(Some(None)));

        database.delete_board(BOARD).unwrap();
        assert_eq!(database.read_board(BOARD, |board| board.size()), Ok(None));
        while database.clear_some_deleted_records().unwrap() {}
        let left = "SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM tallies)";
        assert_eq!(database.number(left, []), Ok(Some(0)));
    }

    /// Counts SQLite's steps and not the time. Walking the board would take several for each record.
    #[test]
    fn the_last_place_is_found_without_walking_the_board_or_waiting_for_a_write() {
        let mut rng = Pcg32::seed_from_u64(2);
        let (_dir, database, users) = with_users(20_000, &mut rng);
        database.execute("BEGIN", []).unwrap();
        users.iter().for_each(|user| post(&database, user, rng.random_range(0..3)));
        post(&database, &users[0], 2);
        database.execute("COMMIT", []).unwrap();

        let _writing = lock(&database.connection);
        let steps = Arc::new(AtomicU32::new(0));
        let counter = steps.clone();
        let count = move || counter.fetch_add(1, Relaxed) == u32::MAX;
        lock(&database.board_reader).progress_handler(1, Some(count)).unwrap();
        let rank = database.read_board(BOARD, |board| {
            let place = board.above(board.place_of(&users[0])?.unwrap(), 2)?;
            Ok(board.page(&place, 5)?.0[2].rank)
        });
        assert!(rank.unwrap() > Some(13_000));
        assert!(steps.load(Relaxed) < 5000, "{steps:?}");
    }
}
