//! Users and their devices.

use rand::distr::{Alphabetic, SampleString};
use rusqlite::{Connection, OptionalExtension};
use set3d_referee::HostError;

use super::Database;
use crate::new_id;

#[derive(Clone, Debug)]
pub struct Account {
    pub id: String,
    pub username: String,
}

/// What came of a device signing in.
pub enum SignIn {
    Known(Account),
    Created(Account),
    Unknown,
    UsernameTaken,
}

impl Database {
    /// A token can outlast its account.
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

    /// Deleted rows are overwritten, and the checkpoint clears the journal of older copies.
    pub fn delete_user(&self, user_id: &str) -> Result<(), HostError> {
        self.execute("DELETE FROM users WHERE id = ?1", [user_id])?;
        self.number("PRAGMA wal_checkpoint(TRUNCATE)", []).map(drop)
    }

    /// Finds a device's account or, with `create`, makes one.
    pub fn sign_in(
        &self,
        device_id: &str,
        create: bool,
        username: Option<&str>,
    ) -> Result<SignIn, HostError> {
        self.with(|connection| match account_of(connection, device_id)? {
            Some(account) => Ok(SignIn::Known(account)),
            None if !create => Ok(SignIn::Unknown),
            None => {
                let random = || Alphabetic.sample_string(&mut rand::rng(), 10);
                let account =
                    Account { id: new_id(), username: username.map_or_else(random, String::from) };
                let transaction = connection.transaction()?;
                let add_user = "INSERT OR IGNORE INTO users VALUES (?1, ?2)";
                if transaction
                    .prepare_cached(add_user)?
                    .execute([&account.id, &account.username])?
                    == 0
                {
                    return Ok(SignIn::UsernameTaken);
                }
                transaction
                    .prepare_cached("INSERT INTO devices VALUES (?1, ?2)")?
                    .execute([device_id, &account.id])?;
                transaction.commit().map(|()| SignIn::Created(account))
            }
        })
    }
}

fn account_of(connection: &Connection, device_id: &str) -> rusqlite::Result<Option<Account>> {
    let query = "SELECT users.id, username FROM devices JOIN users ON users.id = user_id WHERE devices.id = ?1";
    let account = |row: &rusqlite::Row| Ok(Account { id: row.get(0)?, username: row.get(1)? });
    connection.prepare_cached(query)?.query_one([device_id], account).optional()
}
