//! The one reader and writer of the save.

use std::path::PathBuf;

use serde_json::Value;

use super::{
    Change, MigrationRunner, Save, SaveError, SaveNotice, Settings, StoredMatch,
    document::{self, Document, FILE_ID},
    folder::Folder,
    matches,
    migration::Unusable,
};

const SAVE: &str = "set3d_save.json";
const PREVIOUS: &str = "set3d_save.json.prev";
const DAMAGED: &str = "set3d_save.json.bak";
/// A save from a newer release waits under this, then its version, then `.json`.
const NEWER_PREFIX: &str = "set3d_save.v";

/// How many unreadable values the player is told of.
const MAX_FAULTS_TOLD: usize = 5;

/// Loads, repairs and writes the save. A change is kept in memory until it is on the disk.
#[derive(Debug)]
pub struct SaveManager {
    folder: Folder,
    migrations: MigrationRunner,
    /// The file as last seen, with the pending changes applied.
    save: Save,
    pending: Vec<Change>,
    notices: Vec<SaveNotice>,
    /// Whether the last attempt failed, so that the player has been told already.
    failing: bool,
    /// The values of a hand-edited save that the player has been told cannot be read.
    faults_told: Vec<String>,
}

/// What a save file turned out to hold.
enum Content {
    Missing,
    Good { save: Box<Save>, bytes: Vec<u8>, faults: Vec<String> },
    Newer(u64),
    Damaged(String),
}

impl SaveManager {
    /// Opens the save in a folder, recovering and migrating it as needed. This never fails: what
    /// went wrong is in [`SaveManager::take_notices`].
    pub fn open(dir: impl Into<PathBuf>) -> Self {
        Self::open_with(dir, MigrationRunner::default())
    }

    /// Opens it as a release with these migrations would.
    pub fn open_with(dir: impl Into<PathBuf>, migrations: MigrationRunner) -> Self {
        let mut manager = Self {
            folder: Folder(dir.into()),
            migrations,
            save: Save::default(),
            pending: Vec::new(),
            notices: Vec::new(),
            failing: false,
            faults_told: Vec::new(),
        };
        if manager.flush().is_err() {
            // A folder that cannot be written to may still be read.
            let good = [SAVE, PREVIOUS].into_iter().find_map(|name| manager.read_good(name));
            manager.save = good.unwrap_or_default();
        }
        manager
    }

    /// The save, with every change so far.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The matches that can be continued, oldest first.
    pub fn unfinished_matches(&mut self) -> Vec<StoredMatch> {
        let _lock = self.folder.lock();
        let mut found = matches::unfinished(&self.folder, &mut self.notices);
        // One that a crash left behind after it was counted. If it cannot go now, it will next time.
        for counted in found.extract_if(.., |stored| self.save.stats.has_match(&stored.id)) {
            matches::forget_unfinished(&self.folder, &counted.id).ok();
        }
        found
    }

    /// The record of a finished match. There is none of one that was played on another device.
    pub fn finished_match(&self, id: &str) -> Option<StoredMatch> {
        let unwritten = self.pending.iter().find_map(|change| match change {
            Change::Finished(_, stored) if stored.id == id => Some(stored.clone()),
            _ => None,
        });
        unwritten.or_else(|| matches::logged(&self.folder, id))
    }

    /// Makes a change in memory. [`SaveManager::flush`] writes it.
    pub fn apply(&mut self, change: Change) {
        change.apply_to(&mut self.save);
        // In the earlier one's place, so that what was to follow it still does.
        match self.pending.iter_mut().find(|earlier| change.replaces(earlier)) {
            Some(earlier) => *earlier = change,
            None => self.pending.push(change),
        }
    }

    /// Whether any change is not on the disk yet.
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Writes the pending changes. After a failure they stay pending, and the files stay whole.
    pub fn flush(&mut self) -> Result<(), SaveError> {
        let result = self.write_pending();
        if let (Err(error), false) = (&result, self.failing) {
            self.notices.push(SaveNotice::NotSaving(error.clone()));
        }
        self.failing = result.is_err();
        result
    }

    /// What the player has not been told yet.
    pub fn take_notices(&mut self) -> Vec<SaveNotice> {
        std::mem::take(&mut self.notices)
    }

    fn write_pending(&mut self) -> Result<(), SaveError> {
        let _lock = self.folder.lock()?;
        // A match in progress is stored every second, and has no need of the save.
        if self.pending.is_empty()
            || self.pending.iter().any(|it| !matches!(it, Change::Unfinished(_)))
        {
            self.update_save()?;
        }
        while let Some(change) = self.pending.first() {
            match change {
                Change::Unfinished(stored) => matches::keep_unfinished(&self.folder, stored)?,
                Change::Abandoned(id) => matches::forget_unfinished(&self.folder, id)?,
                Change::Finished(_, stored) | Change::Logged(stored) => {
                    matches::log(&self.folder, stored)?;
                    matches::forget_unfinished(&self.folder, &stored.id)?;
                }
                _ => {}
            }
            self.pending.remove(0);
        }
        Ok(())
    }

    /// Reads the file, applies the pending changes to it, and writes it back if it changed.
    fn update_save(&mut self) -> Result<(), SaveError> {
        let (on_disk, old_bytes) = self.load()?;
        let mut save = on_disk.clone();
        let waiting = self.folder.list(NEWER_PREFIX, ".json").into_iter();
        let waiting = waiting.filter(|name| {
            name[NEWER_PREFIX.len()..].trim_matches(|it: char| it.is_ascii_digit() || it == '.')
                == "json"
        });
        let returned: Vec<_> =
            waiting.filter_map(|name| Some((self.read_good(&name)?, name))).collect();
        for (newer, _) in &returned {
            save.merge(newer);
            save.settings = newer.settings.with_changes(&Settings::default(), &save.settings);
        }
        self.pending.iter().for_each(|change| change.apply_to(&mut save));
        save.drop_replaced_values();

        if save != on_disk {
            if let Some(old_bytes) = old_bytes {
                self.folder.write(PREVIOUS, &old_bytes)?;
            }
            self.write(SAVE, &save)?;
        }
        if !returned.is_empty() {
            // Or their progress would be in one file alone once they are removed.
            self.write(PREVIOUS, &save)?;
        }
        self.save = save;
        returned.iter().try_for_each(|(_, name)| self.folder.remove(name))
    }

    /// The save on the disk and its bytes, after any repair.
    fn load(&mut self) -> Result<(Save, Option<Vec<u8>>), SaveError> {
        let fresh = Save { version: self.migrations.current_version(), ..Save::default() };
        match self.read(SAVE)? {
            Content::Good { save, bytes, faults } => {
                if faults != self.faults_told {
                    self.notices.extend(faults.iter().cloned().map(SaveNotice::UnreadableValue));
                    self.faults_told = faults;
                }
                return Ok((*save, Some(bytes)));
            }
            Content::Missing => {}
            Content::Newer(version) => {
                // The previous save is that release's past, and must not be restored as this one's.
                self.folder.remove(PREVIOUS)?;
                self.keep_newer(SAVE, version)?;
            }
            Content::Damaged(why) => {
                let kept_as = self.folder.set_aside(SAVE, DAMAGED)?;
                self.notices.push(SaveNotice::Damaged { why, kept_as });
            }
        }
        match self.read(PREVIOUS)? {
            Content::Good { mut save, .. } => {
                // The lost save may have counted further under the old id, and been copied elsewhere.
                save.leave_installation();
                self.write(SAVE, &save)?;
                self.notices.push(SaveNotice::Restored(self.folder.path(PREVIOUS)));
                return Ok((*save, None));
            }
            Content::Newer(version) => self.keep_newer(PREVIOUS, version)?,
            Content::Damaged(_) => {
                _ = self.folder.set_aside(PREVIOUS, &format!("{PREVIOUS}.bak"))?
            }
            Content::Missing => {}
        }
        Ok((fresh, None))
    }

    fn keep_newer(&mut self, name: &str, version: u64) -> Result<(), SaveError> {
        let kept_as = self.folder.set_aside(name, &format!("{NEWER_PREFIX}{version}.json"))?;
        self.notices.push(SaveNotice::Newer { version, kept_as });
        Ok(())
    }

    fn write(&self, name: &str, save: &Save) -> Result<(), SaveError> {
        let mut json = save.to_json();
        self.folder.write_with_id(name, |file_id| {
            json[FILE_ID] = file_id.into();
            Ok(document::seal(&json)?)
        })
    }

    fn read_good(&self, name: &str) -> Option<Save> {
        match self.read(name) {
            Ok(Content::Good { save, .. }) => Some(*save),
            _ => None,
        }
    }

    fn read(&self, name: &str) -> Result<Content, SaveError> {
        let Some(bytes) = self.folder.read(name)? else { return Ok(Content::Missing) };
        let Document { mut members, is_sealed } = match document::open(&bytes) {
            Ok(document) => document,
            Err(why) => return Ok(Content::Damaged(why)),
        };
        let written_to = members.remove(FILE_ID);
        Ok(match self.migrations.read(members) {
            Ok((mut save, mut faults)) => {
                if written_to.as_ref().and_then(Value::as_str)
                    != self.folder.file_id(name).as_deref()
                {
                    save.leave_installation();
                }
                // What a later release wrote is no mistake, and nothing for the player to mend.
                faults.truncate(if is_sealed { 0 } else { MAX_FAULTS_TOLD });
                Content::Good { save: save.into(), bytes, faults }
            }
            Err(Unusable::Newer(version)) => Content::Newer(version),
            Err(Unusable::Damaged(why)) => Content::Damaged(why),
        })
    }
}
