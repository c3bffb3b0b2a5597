//! What signs this device in to each server. It is kept apart from the save, which travels.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{SaveError, document, error::At, folder::Folder};

const FILE: &str = "set3d_credentials.json";

/// It has no `Debug`, so that no id reaches a log.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content {
    device_ids: BTreeMap<String, String>,
}

/// The credentials in a save folder. Each server gets a device id made for it alone, so none
/// learns anything that would sign in to another.
#[derive(Clone, Debug)]
pub struct Credentials(PathBuf);

impl Credentials {
    /// Reads nothing yet.
    pub fn in_folder(dir: PathBuf) -> Self {
        Self(dir)
    }

    /// The device id for a server. A new one is on the disk before it is returned.
    pub fn device_id(&self, server: &str) -> Result<String, SaveError> {
        let folder = Folder(self.0.clone());
        let _lock = folder.lock()?;
        let mut content = read(&folder)?;
        if let Some(id) = content.device_ids.get(server) {
            return Ok(id.clone());
        }
        let id = format!("{:032x}", rand::random::<u128>());
        content.device_ids.insert(server.into(), id.clone());
        folder.write_private(FILE, &document::seal(&content).at(&folder.path(FILE))?)?;
        Ok(id)
    }
}

/// A damaged file is an error rather than a fresh start, which would lose every account in it.
fn read(folder: &Folder) -> Result<Content, SaveError> {
    let Some(bytes) = folder.read(FILE)? else { return Ok(Content::default()) };
    // The parser's own message could quote an id.
    let content = document::open(&bytes).ok().and_then(|it| serde_json::from_value(it.into()).ok());
    let damaged = "damaged; restore it from a backup, or delete it to start new accounts";
    content.ok_or_else(|| std::io::Error::other(damaged)).at(&folder.path(FILE))
}
