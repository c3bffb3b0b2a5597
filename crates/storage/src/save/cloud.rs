//! The part of the save that is synced between devices.

use serde_json::{Map, Value, json};

use super::{MAX_FILE_MIB, MigrationRunner, Save, Settings, document, migration::Unusable};

/// A save without its per-device parts, in a canonical order, so that equal progress compares equal.
#[derive(Clone, Debug, PartialEq)]
pub struct CloudSave(Save);

/// Why a cloud copy cannot be merged. It is then left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloudError {
    /// A newer release wrote it.
    Newer,
    /// It is not a save.
    Unreadable,
}

/// Why a file cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ImportError {
    #[error("it is larger than the limit of {MAX_FILE_MIB} MiB")]
    TooLarge,
    #[error("it is from a newer release")]
    Newer,
    #[error("{0}")]
    NotASave(String),
}

impl CloudSave {
    /// The progress in a save.
    pub fn of(save: &Save) -> Self {
        let mut bare =
            Save { settings: Settings::default(), installation_id: String::new(), ..save.clone() };
        bare.unread.clear("settings");
        bare.unread.clear("installationId");
        bare.merge(&bare.clone());
        Self(bare)
    }

    /// Reads a cloud copy of any version up to this release's, however it has been reformatted.
    pub fn read(text: &str) -> Result<Self, CloudError> {
        let mut json = document::open(text.as_bytes()).map_err(|_| CloudError::Unreadable)?.members;
        // A cloud copy need not have a version. One without is read as version 1.
        json.entry("version").or_insert(1.into());
        Self::of_members(json).map_err(|unusable| match unusable {
            Unusable::Newer(_) => CloudError::Newer,
            Unusable::Damaged(_) => CloudError::Unreadable,
        })
    }

    /// Reads the progress in an exported file, or in a save folder's own `set3d_save.json`.
    pub fn import(file: &[u8]) -> Result<Self, ImportError> {
        if file.len() as u64 > MAX_FILE_MIB << 20 {
            return Err(ImportError::TooLarge);
        }
        let json = document::open(file).map_err(ImportError::NotASave)?.members;
        Self::of_members(json).map_err(|unusable| match unusable {
            Unusable::Newer(_) => ImportError::Newer,
            Unusable::Damaged(why) => ImportError::NotASave(why),
        })
    }

    /// The file for [`CloudSave::import`]. It is a whole save, with the default settings.
    pub fn export(&self) -> Vec<u8> {
        document::seal(self.0.to_json())
    }

    fn of_members(mut json: Map<String, Value>) -> Result<Self, Unusable> {
        json.remove(document::FILE_ID);
        json.insert("settings".into(), json!({}));
        MigrationRunner::default().read(json).map(|(save, _)| Self::of(&save))
    }

    /// Serializes the cloud copy.
    pub fn to_json(&self) -> String {
        let mut json = self.0.to_json();
        if let Some(sections) = json.as_object_mut() {
            sections.retain(|name, _| name != "settings" && name != "installationId");
        }
        json.to_string()
    }

    /// Returns the combined progress of both copies.
    pub fn merged(mut self, other: &Self) -> Self {
        self.0.merge(&other.0);
        self
    }

    /// Returns this copy with these cosmetics unlocked.
    pub fn with_unlocked(mut self, ids: impl IntoIterator<Item = String>) -> Self {
        self.0.unlocked_cosmetics.extend(ids);
        Self::of(&self.0)
    }

    pub(super) fn merge_into(&self, save: &mut Save) {
        save.merge(&self.0);
    }
}
