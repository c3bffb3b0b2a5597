//! The part of the save that is synced between devices.

use serde_json::json;

use super::{MigrationRunner, Save, Settings, document, migration::Unusable};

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
        json.remove(document::FILE_ID);
        json.insert("settings".into(), json!({}));
        // A cloud copy need not have a version. One without is read as version 1.
        json.entry("version").or_insert(1.into());
        match MigrationRunner::default().read(json) {
            Ok((save, _)) => Ok(Self::of(&save)),
            Err(Unusable::Newer(_)) => Err(CloudError::Newer),
            Err(Unusable::Damaged(_)) => Err(CloudError::Unreadable),
        }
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
