//! The referee's [`Host`], on the database and the list of matches.

use std::{sync::Arc, time::Duration};

use set3d_protocol::{
    Queue,
    nakama::{
        http::{Code, Refusal},
        socket::{Notification, SocketReply},
    },
    rpc::{Census, Receipt},
    social::{Listing, Notice},
};
use set3d_referee::{
    Host, HostError, Key, ObjectStore, Stored, Storefront, Terms, Validation, Write,
    services::{self, Caller},
};

use crate::{Shared, database::StoredAccount, matches, socket::encode};

#[derive(Clone)]
pub struct ServerHost(pub Arc<Shared>);

impl ServerHost {
    /// Runs one of the referee's RPCs. `None` if there is none with this id.
    pub fn rpc(
        &mut self,
        account: &StoredAccount,
        id: &str,
        payload: &str,
    ) -> Option<Result<String, Refusal>> {
        let (id, caller) = (id.to_lowercase(), self.caller(account));
        let reply = services::rpc(self, &caller, &id, payload)?;
        // Only the outcome is logged, because payloads, replies and refusals can hold codes and device ids.
        let refused_with = reply.as_ref().err().map(|refusal| refusal.code.0);
        tracing::debug!(user_id = account.id, id, refused_with, "an RPC");
        Some(reply)
    }

    pub fn caller(&self, account: &StoredAccount) -> Caller {
        Caller { user_id: account.id.clone(), now: self.0.clock.wall_ms() }
    }
}

/// Removes the records of deleted leaderboards a few at a time, so that no match waits long for the database.
pub async fn clear_deleted_boards(shared: Arc<Shared>) {
    while shared.database.clear_some_deleted_records() == Ok(true) {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

pub fn no_such_rpc() -> Refusal {
    Refusal::new(Code::NOT_FOUND, "RPC function not found")
}

impl ObjectStore for ServerHost {
    fn read(&mut self, key: &Key) -> Result<Option<Stored>, HostError> {
        self.0.database.read(key)
    }

    fn write(&mut self, writes: &[Write]) -> Result<String, HostError> {
        self.0.database.write(writes)
    }

    fn delete(&mut self, key: &Key) -> Result<(), HostError> {
        self.0.database.delete(key)
    }
}

impl Host for ServerHost {
    fn random(&mut self) -> u64 {
        rand::random()
    }

    fn deal_seed(&mut self) -> u64 {
        self.0.deal_seed.unwrap_or_else(rand::random)
    }

    fn open_board(&mut self, board: &str) -> Result<(), HostError> {
        self.0.database.open_board(board)
    }

    fn delete_board(&mut self, board: &str) -> Result<(), HostError> {
        self.0.database.delete_board(board)?;
        tokio::spawn(clear_deleted_boards(self.0.clone()));
        Ok(())
    }

    fn link_device(&mut self, user_id: &str, device_id: &str) -> Result<(), HostError> {
        self.0.database.link_device(user_id, device_id)
    }

    fn delete_user(&mut self, user_id: &str) -> Result<(), HostError> {
        self.0
            .database
            .delete_user(user_id)
            .inspect(|()| tracing::info!(user_id, "an account was deleted"))
    }

    /// Always `None`: only the Nakama host can validate receipts.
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

    fn census(&mut self) -> Census {
        let [quick, ranked] = [Queue::Quick, Queue::Ranked].map(|it| self.0.matchmaker.count(it));
        Census { online: self.0.sockets.count(), quick, ranked }
    }

    fn listings(&mut self, of_rooms: bool, limit: usize) -> Vec<Listing> {
        self.0.matches.listings(of_rooms, limit)
    }

    fn who_is_online(&mut self, user_ids: &[&str]) -> Vec<String> {
        let online = user_ids.iter().filter(|it| !self.0.sockets.of_user(it).is_empty());
        online.map(|&it| it.into()).collect()
    }

    fn notify(&mut self, user_id: &str, notice: &Notice) {
        let notifications =
            vec![Notification { content: serde_json::to_string(notice).unwrap_or_default() }];
        let text = encode(String::new(), Some(SocketReply::Notifications { notifications }));
        self.0.sockets.of_user(user_id).iter().for_each(|client| client.send(text.clone()));
    }

    fn is_on_lan(&mut self) -> bool {
        self.0.is_on_lan
    }
}
