//! Stored objects, with Nakama's conditional writes.

use rusqlite::{Connection, OptionalExtension};
use set3d_referee::{HostError, Key, Stored, Write};

use super::{Database, leaderboards::post_score};

const SERVER_USER: &str = "00000000-0000-0000-0000-000000000000";

fn columns(key: &Key) -> [&str; 3] {
    [key.owner.as_deref().unwrap_or(SERVER_USER), key.collection, &key.key]
}

fn read(connection: &Connection, key: &Key) -> rusqlite::Result<Option<Stored>> {
    let query =
        "SELECT value, version FROM storage WHERE (user_id, collection, key) = (?1, ?2, ?3)";
    let stored = |row: &rusqlite::Row| Ok(Stored { value: row.get(0)?, version: row.get(1)? });
    connection.prepare_cached(query)?.query_one(columns(key), stored).optional()
}

impl Database {
    pub fn read(&self, key: &Key) -> Result<Option<Stored>, HostError> {
        self.with(|connection| read(connection, key))
    }

    /// Writes all of these or none, and returns their new version.
    pub fn write(&self, writes: &[Write]) -> Result<String, HostError> {
        let version = format!("{:032x}", rand::random::<u128>());
        self.with(|connection| {
            let transaction = connection.transaction()?;
            for write in writes {
                let present = read(&transaction, &write.key)?.map(|stored| stored.version);
                if write.version != Write::ANY
                    && write.version != present.as_deref().unwrap_or(Write::ABSENT)
                {
                    return Ok(Err(HostError::Conflict));
                }
                let [user_id, collection, key] = columns(&write.key);
                let put = "INSERT OR REPLACE INTO storage VALUES (?1, ?2, ?3, ?4, ?5)";
                transaction.prepare_cached(put)?.execute([
                    user_id,
                    collection,
                    key,
                    &write.value,
                    &version,
                ])?;
                write.score.iter().try_for_each(|score| post_score(&transaction, score))?;
            }
            transaction.commit().map(Ok)
        })??;
        Ok(version)
    }

    pub fn delete(&self, key: &Key) -> Result<(), HostError> {
        let delete = "DELETE FROM storage WHERE (user_id, collection, key) = (?1, ?2, ?3)";
        self.execute(delete, columns(key))
    }
}

#[cfg(test)]
mod tests {
    use set3d_referee::Score;

    use super::*;

    #[test]
    fn a_result_and_its_score_are_stored_together_or_not_at_all() {
        let dir = tempfile::tempdir().unwrap();
        let (database, _) = Database::open(dir.path(), 1).unwrap();
        let key = Key { collection: "ratings", key: "ranked".into(), owner: None };
        for (owner, is_stored) in [("nobody", false), (SERVER_USER, true)] {
            let score = Score {
                board: "ranked".into(),
                owner: owner.into(),
                name: "Ana".into(),
                score: 7,
                matches: None,
            };
            let write = Write {
                key: key.clone(),
                value: "{}".into(),
                version: String::new(),
                score: Some(score),
            };
            assert_eq!(database.write(&[write]).is_ok(), is_stored);
            assert_eq!(database.read(&key).unwrap().is_some(), is_stored);
            assert_eq!(database.read_board("ranked", |it| it.size()), Ok(Some(is_stored.into())));
        }
    }
}
