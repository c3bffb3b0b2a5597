//! This device's sign-in ids for each server. They are kept out of the save, which is synced and copied.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{SaveError, document, lock};

/// Works out a file's new content from its old one. `None` leaves it as it is.
pub type Revision<'a> = &'a mut dyn FnMut(Option<Vec<u8>>) -> Option<Vec<u8>>;

/// One small file that only the player can read, and that is stored before a change returns.
pub trait SecretStore: Debug + Send + Sync {
    /// Where the player can find it.
    fn location(&self) -> PathBuf;

    /// Reads it and writes it, with other copies of the game kept out.
    fn revise(&self, revision: Revision) -> Result<(), SaveError>;
}

/// A [`SecretStore`] that lasts as long as the game runs.
#[derive(Default)]
pub struct MemorySecrets(Mutex<Option<Vec<u8>>>);

impl Debug for MemorySecrets {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("MemorySecrets")
    }
}

impl SecretStore for MemorySecrets {
    fn location(&self) -> PathBuf {
        "memory".into()
    }

    fn revise(&self, revision: Revision) -> Result<(), SaveError> {
        let mut content = lock(&self.0);
        *content = revision(content.clone()).or(content.take());
        Ok(())
    }
}

/// The content of the credentials file. It has no `Debug`, so that no id reaches a log.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Secrets {
    device_ids: BTreeMap<String, String>,
    /// For each server that has been the home, the account that was given the save.
    #[serde(default)]
    homes: BTreeMap<String, String>,
    /// Whatever a later release has added.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

/// The credentials in a store. Each server gets a device id made for it alone, so none
/// learns anything that would sign in to another.
#[derive(Clone, Debug)]
pub struct Credentials(Arc<dyn SecretStore>);

impl Credentials {
    /// Wraps a store without reading it.
    pub fn new(store: Arc<dyn SecretStore>) -> Self {
        Self(store)
    }

    /// An id that nobody can guess.
    pub fn new_device_id() -> String {
        format!("{:032x}", rand::random::<u128>())
    }

    /// The device id for a server. A new one is on the disk before it is returned.
    pub fn device_id(&self, server: &str) -> Result<String, SaveError> {
        self.change(|it| {
            it.device_ids.entry(server.into()).or_insert_with(Self::new_device_id).clone()
        })
    }

    /// The id of the account on a server that has been given the save.
    pub fn home_account(&self, server: &str) -> Result<Option<String>, SaveError> {
        self.change(|it| it.homes.get(server).cloned())
    }

    /// Stores which account on a server has the save and, if given, a new device id for that server.
    pub fn set_home_account(
        &self,
        server: &str,
        user_id: String,
        device_id: Option<String>,
    ) -> Result<(), SaveError> {
        self.change(|it| {
            it.homes.insert(server.into(), user_id);
            it.device_ids.extend(device_id.map(|id| (server.into(), id)));
        })
    }

    /// Forgets all about a server.
    pub fn forget(&self, server: &str) -> Result<(), SaveError> {
        self.change(|it| _ = (it.device_ids.remove(server), it.homes.remove(server)))
    }

    /// A damaged file is an error, because starting afresh would lose every account in it.
    fn change<T>(&self, change: impl FnOnce(&mut Secrets) -> T) -> Result<T, SaveError> {
        let (mut change, mut result) = (Some(change), None);
        self.0.revise(&mut |bytes| {
            let before = bytes.map_or(Some(Secrets::default()), |bytes| parse(&bytes))?;
            let mut content = before.clone();
            result = Some(change.take()?(&mut content));
            (content != before).then(|| document::seal(json!(content)))
        })?;
        let damaged = "damaged; restore it from a backup, or delete it to start new accounts";
        result.ok_or_else(|| SaveError::File { path: self.0.location(), reason: damaged.into() })
    }
}

/// The parser's error is discarded, because it could quote an id.
fn parse(bytes: &[u8]) -> Option<Secrets> {
    serde_json::from_value(document::open(bytes).ok()?.members.into()).ok()
}
