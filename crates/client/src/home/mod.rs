//! The home server: the one that keeps the cloud save and the account's purchases.

mod service;

use std::sync::Arc;

use http::Method;
use set3d_protocol::{
    CLOUD_SAVE, LinkCode,
    nakama::http::{Account, Code, MAX_REQUEST_BYTES, Storage, StorageObject},
    rpc::{CreateLink, DeleteAccount, LinkCreated, ListGrants, RedeemLink},
};
use set3d_session::online::Problem;
use set3d_storage::save::{CloudError, CloudSave, Credentials, SaveError};

use crate::{Api, Error, ServerAddress, Transport, api::json};
pub use service::{HomeNews, HomeRequest, HomeService};

/// How many times a write is tried when it conflicts with another device's.
const WRITE_TRIES: usize = 5;

/// This device's account on its home server.
pub struct Home {
    address: ServerAddress,
    credentials: Credentials,
    api: Api,
}

/// Converts an error. In this module's requests, `NOT_FOUND` means that the account is gone.
fn problem(error: Error) -> Problem {
    error.meaning(Code::NOT_FOUND, Problem::AccountGone)
}

fn credentials_problem(error: SaveError) -> Problem {
    Problem::Credentials(error.to_string())
}

impl Home {
    /// Opens the account without contacting the server. Unless `is_new`, it accepts only the account
    /// that first received the save, so that no other account or server at this address gets it.
    pub fn new(
        transport: Arc<dyn Transport>,
        address: ServerAddress,
        credentials: Credentials,
        is_new: bool,
    ) -> Result<Self, Problem> {
        let account = credentials.home_account(&address.origin()).map_err(credentials_problem)?;
        let expected = if is_new { None } else { Some(account.ok_or(Problem::SignInMissing)?) };
        let api = Api::of(transport, address.clone(), &credentials)?;
        expected.into_iter().for_each(|user_id| api.expect_account(user_id));
        Ok(Self { address, credentials, api })
    }

    /// Fetches the account. Nakama's tokens can outlive their account, so this detects a deletion.
    async fn account(&self) -> Result<Account, Problem> {
        self.api.get("/v2/account").await.map_err(problem)
    }

    /// Merges this device's progress into the cloud copy. Returns all that the account now has.
    pub async fn sync(&self, local: &CloudSave) -> Result<CloudSave, Problem> {
        self.account().await?;
        // This RPC comes first, so that no save is sent to a server that does not run this game.
        let local = local.clone().with_unlocked(self.api.rpc(&ListGrants {}).await?.items);
        let user_id = self.api.user_id().await.map_err(problem)?;
        if !self.api.expects_account() {
            self.credentials
                .set_home_account(&self.address.origin(), user_id.clone(), None)
                .map_err(credentials_problem)?;
            self.api.expect_account(user_id.clone());
        }

        let name = StorageObject {
            collection: CLOUD_SAVE.0.into(),
            key: CLOUD_SAVE.1.into(),
            ..StorageObject::default()
        };
        let read = Storage {
            object_ids: vec![StorageObject { user_id, ..name.clone() }],
            ..Storage::default()
        };
        for _ in 0..WRITE_TRIES {
            let stored = self.storage(Method::POST, &read).await.map_err(problem)?.objects.pop();
            let remote = stored.as_ref().map(|it| CloudSave::read(&it.value)).transpose().map_err(
                |error| match error {
                    CloudError::Newer => Problem::NewerCloudSave,
                    CloudError::Unreadable => Problem::UnreadableCloudSave,
                },
            )?;
            let merged = remote.iter().fold(local.clone(), CloudSave::merged);
            let version = stored.map_or("*".into(), |it| it.version);
            let write = Storage {
                objects: vec![StorageObject { value: merged.to_json(), version, ..name.clone() }],
                ..Storage::default()
            };
            // A server refuses an oversized save with the code of a conflict, so the size is checked
            // here. Merging it into the local save would also make that too large ever to sync.
            if json(&write).len() > MAX_REQUEST_BYTES {
                return Err(Problem::OversizedCloudSave);
            }
            if remote.as_ref() == Some(&merged) {
                return Ok(merged);
            }
            match self.storage(Method::PUT, &write).await {
                Err(error) if error.code() == Some(Code::INVALID_ARGUMENT) => {}
                written => return written.map(|_| merged).map_err(problem),
            }
        }
        Err(Problem::ServerFailed)
    }

    async fn storage(&self, method: Method, body: &Storage) -> Result<Storage, Error> {
        self.api.call(method, "/v2/storage", Some(body)).await
    }

    /// A code with which another device can join this account.
    pub async fn create_link(&self) -> Result<LinkCreated, Problem> {
        self.api.rpc(&CreateLink {}).await.map_err(problem)
    }

    /// Moves this device to the account that made a code, with all the progress of its old one.
    /// An old account that no device can reach any more is then deleted.
    pub async fn join(&mut self, code: LinkCode, local: &CloudSave) -> Result<CloudSave, Problem> {
        let (carried, is_all_carried) = match self.sync(local).await {
            Ok(merged) => (merged, true),
            Err(
                Problem::NewerCloudSave
                | Problem::UnreadableCloudSave
                | Problem::OversizedCloudSave,
            ) => (local.clone(), false),
            Err(problem) => return Err(problem),
        };
        let device_id = Credentials::new_device_id();
        let redeemed = self.api.rpc(&RedeemLink { code, device_id: device_id.clone() }).await;
        let joined =
            redeemed.map_err(|error| error.meaning(Code::NOT_FOUND, Problem::NoSuchLink))?;
        self.credentials
            .set_home_account(&self.address.origin(), joined.user_id, Some(device_id))
            .map_err(credentials_problem)?;
        let new = Self::new(
            self.api.transport().clone(),
            self.address.clone(),
            self.credentials.clone(),
            false,
        )?;
        let old = std::mem::replace(self, new);

        // The device has joined even if this sync fails, and the next sync tries again.
        let Ok(merged) = self.sync(&carried).await else { return Ok(carried) };
        if is_all_carried && old.account().await.is_ok_and(|account| account.devices.len() == 1) {
            old.api.rpc(&DeleteAccount {}).await.ok();
        }
        Ok(merged)
    }

    /// Deletes the account, with everything that the server holds for it.
    pub async fn delete(&self) -> Result<(), Problem> {
        self.api.rpc(&DeleteAccount {}).await.map_err(problem)?;
        self.credentials.forget(&self.address.origin()).map_err(credentials_problem)
    }
}
