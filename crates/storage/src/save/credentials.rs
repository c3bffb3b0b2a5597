//! This device's sign-in ids for each server. They are kept out of the save, which is synced and copied.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Readers, SaveError, Store, document};

const FILE: &str = "set3d_credentials.json";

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
pub struct Credentials(Arc<dyn Store>);

impl Credentials {
    /// Wraps a store without reading it.
    pub fn new(store: Arc<dyn Store>) -> Self {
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

    fn change<T>(&self, change: impl FnOnce(&mut Secrets) -> T) -> Result<T, SaveError> {
        let _lock = self.0.lock()?;
        let before = read(&*self.0)?;
        let mut content = before.clone();
        let result = change(&mut content);
        if content != before {
            self.0.write(FILE, Readers::OwnerOnly, &|_| document::seal(json!(content)))?;
        }
        Ok(result)
    }
}

/// Reads the file. A damaged one is an error, because starting afresh would lose every account in it.
fn read(store: &dyn Store) -> Result<Secrets, SaveError> {
    let Some(bytes) = store.read(FILE)? else { return Ok(Secrets::default()) };
    // The parser's error is discarded, because it could quote an id.
    let content =
        document::open(&bytes).ok().and_then(|it| serde_json::from_value(it.members.into()).ok());
    let damaged = "damaged; restore it from a backup, or delete it to start new accounts";
    content.ok_or_else(|| SaveError::File { path: store.path(FILE), reason: damaged.into() })
}
