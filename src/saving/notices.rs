//! Problems that the player has to be told of.

use bevy::prelude::*;
use set3d_storage::save::{SaveError, SaveNotice};

/// What the player has not been told yet: the key of each notice, and its technical detail.
#[derive(Resource, Default)]
pub struct Notices(pub Vec<(&'static str, String)>);

impl Notices {
    /// Adds a notice. Its detail also goes to stderr.
    pub fn push(&mut self, key: &'static str, detail: String) {
        eprintln!("{detail}");
        self.0.push((key, detail));
    }

    pub(super) fn push_save_notice(&mut self, notice: SaveNotice) {
        let key = match notice {
            SaveNotice::Damaged { .. } => "notice.damaged",
            SaveNotice::UnreadableValue(_) => "notice.unreadable",
            SaveNotice::Restored(_) => "notice.restored",
            SaveNotice::Newer { .. } => "notice.newer",
            SaveNotice::UnplayableMatch { .. } => "notice.unplayable",
            SaveNotice::NotSaving(SaveError::Database(_)) => "notice.not_saving_in_browser",
            SaveNotice::NotSaving(_) => "notice.not_saving",
        };
        self.push(key, notice.to_string());
    }
}
