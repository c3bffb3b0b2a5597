//! The referee's [`Host`], on the database and the list of matches.

use std::sync::Arc;

use set3d_protocol::{
    nakama::http::{Code, Refusal},
    rpc::Receipt,
};
use set3d_referee::{
    Host, HostError, Key, Score, Stored, Storefront, Terms, Validation, Write,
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

    fn write(&mut self, writes: &[Write]) -> Result<String, HostError> {
        self.0.database.write(writes)
    }

    fn delete(&mut self, key: &Key) -> Result<(), HostError> {
        self.0.database.delete(key)
    }

    fn post_score(&mut self, score: &Score) -> Result<(), HostError> {
        self.0.database.post_score(score)
    }

    fn open_board(&mut self, board: &str) -> Result<(), HostError> {
        self.0.database.open_board(board)
    }

    fn delete_board(&mut self, board: &str) -> Result<(), HostError> {
        self.0.database.delete_board(board)
    }

    fn link_device(&mut self, user_id: &str, device_id: &str) -> Result<(), HostError> {
        self.0.database.link_device(user_id, device_id)
    }

    fn delete_user(&mut self, user_id: &str) -> Result<(), HostError> {
        self.0.database.delete_user(user_id)
    }

    /// Asking the stores is Nakama's work.
    fn storefront(&mut self) -> Option<Storefront> {
        None
    }

    fn validate_receipt(&mut self, _: &str, _: &Receipt) -> Result<Option<Validation>, HostError> {
        Ok(None)
    }

    fn create_match(&mut self, terms: &Terms) -> Result<String, HostError> {
        matches::start(self.0.clone(), terms.clone())
    }

    fn match_exists(&mut self, match_id: &str) -> bool {
        self.0.matches.get(match_id).is_some()
    }
}
