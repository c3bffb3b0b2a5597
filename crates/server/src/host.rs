//! The referee's [`Host`], on the database and the list of matches.

use std::sync::Arc;

use set3d_protocol::nakama::http::{Code, Refusal};
use set3d_referee::{
    Host, HostError, Key, Score, Stored, Terms, Write,
    services::{self, Caller},
};

use crate::{Shared, database::Account, matches, now_ms};

#[derive(Clone)]
pub struct ServerHost(pub Arc<Shared>);

impl ServerHost {
    /// Runs one of the referee's RPCs. `None` if there is none with this id.
    pub fn rpc(
        &mut self,
        account: &Account,
        id: &str,
        payload: &str,
    ) -> Option<Result<String, Refusal>> {
        services::rpc(self, &caller(account), &id.to_lowercase(), payload)
    }
}

pub fn caller(account: &Account) -> Caller {
    Caller { user_id: account.id.clone(), now: now_ms() }
}

pub fn no_such_rpc() -> Refusal {
    Refusal::new(Code::NOT_FOUND, "RPC function not found")
}

impl Host for ServerHost {
    fn random(&mut self) -> u64 {
        rand::random()
    }

    fn read(&mut self, key: &Key) -> Result<Option<Stored>, HostError> {
        self.0.database.read(key)
    }

    fn write(&mut self, writes: &[Write]) -> Result<(), HostError> {
        self.0.database.write(writes).map(drop)
    }

    fn delete(&mut self, key: &Key) -> Result<(), HostError> {
        self.0.database.delete(key)
    }

    fn post_score(&mut self, score: &Score) -> Result<(), HostError> {
        self.0.database.post_score(score)
    }

    fn create_match(&mut self, terms: &Terms) -> Result<String, HostError> {
        matches::start(self.0.clone(), terms.clone())
    }

    fn match_exists(&mut self, match_id: &str) -> bool {
        self.0.matches.get(match_id).is_some()
    }
}
