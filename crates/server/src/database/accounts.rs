//! Users and their devices.

use rand::distr::{Alphabetic, SampleString};
use rusqlite::{Connection, OptionalExtension};
use set3d_referee::HostError;

use super::Database;
use crate::new_id;

#[derive(Clone, Debug)]
pub struct StoredAccount {
    pub id: String,
    pub username: String,
}

/// What came of asking for a new account.
pub enum SignUp {
    /// Another request made the device's account first.
    Known(StoredAccount),
    Created(StoredAccount),
    UsernameTaken,
}

impl Database {
    /// Whether an account exists. A valid token does not prove it, since the account may have been deleted.
    pub fn has_user(&self, user_id: &str) -> Result<bool, HostError> {
        Ok(self.number("SELECT 1 FROM users WHERE id = ?1", [user_id])?.is_some())
    }

    pub fn devices_of(&self, user_id: &str) -> Result<Vec<String>, HostError> {
        let query = "SELECT id FROM devices WHERE user_id = ?1";
        self.with(|connection| {
            connection.prepare_cached(query)?.query_map([user_id], |row| row.get(0))?.collect()
        })
    }

    pub fn link_device(&self, user_id: &str, device_id: &str) -> Result<(), HostError> {
        self.execute("INSERT INTO devices VALUES (?1, ?2)", [device_id, user_id])
    }

    /// Deletes a user. Their rows are overwritten, and the checkpoint clears older copies from the journal.
    pub fn delete_user(&self, user_id: &str) -> Result<(), HostError> {
        self.execute("DELETE FROM users WHERE id = ?1", [user_id])?;
        self.number("PRAGMA wal_checkpoint(TRUNCATE)", []).map(drop)
    }

    pub fn account_of(&self, device_id: &str) -> Result<Option<StoredAccount>, HostError> {
        self.with(|connection| account_of(connection, device_id))
    }

    /// Makes an account for a device.
    pub fn sign_up(&self, device_id: &str, username: Option<&str>) -> Result<SignUp, HostError> {
        self.with(|connection| match account_of(connection, device_id)? {
            Some(account) => Ok(SignUp::Known(account)),
            None => {
                let random = || Alphabetic.sample_string(&mut rand::rng(), 10);
                let account = StoredAccount {
                    id: new_id(),
                    username: username.map_or_else(random, String::from),
                };
                let transaction = connection.transaction()?;
                let add_user = "INSERT OR IGNORE INTO users VALUES (?1, ?2)";
                if transaction
                    .prepare_cached(add_user)?
                    .execute([&account.id, &account.username])?
                    == 0
                {
                    return Ok(SignUp::UsernameTaken);
                }
                transaction
                    .prepare_cached("INSERT INTO devices VALUES (?1, ?2)")?
                    .execute([device_id, &account.id])?;
                transaction.commit().map(|()| SignUp::Created(account))
            }
        })
    }
}

fn account_of(connection: &Connection, device_id: &str) -> rusqlite::Result<Option<StoredAccount>> {
    let query = "SELECT users.id, username FROM devices JOIN users ON users.id = user_id WHERE devices.id = ?1";
    let account =
        |row: &rusqlite::Row| Ok(StoredAccount { id: row.get(0)?, username: row.get(1)? });
    connection.prepare_cached(query)?.query_one([device_id], account).optional()
}
