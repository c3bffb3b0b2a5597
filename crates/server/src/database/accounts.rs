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
