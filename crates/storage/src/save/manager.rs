//! The one reader and writer of the save.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Change, MigrationRunner, Readers, Save, SaveError, SaveNotice, Settings, Store, StoredMatch,
    document::{self, Document, FILE_ID},
    matches,
    migration::Unusable,
};

const SAVE: &str = "set3d_save.json";
const PREVIOUS: &str = "set3d_save.json.prev";
const DAMAGED: &str = "set3d_save.json.bak";
/// A save from a newer release is kept as `set3d_save.v<version>.json`.
const NEWER_PREFIX: &str = "set3d_save.v";

/// How many unreadable values the player is told of.
const MAX_FAULTS_TOLD: usize = 5;

/// Loads, repairs and writes the save. A change is kept in memory until it is on the disk.
#[derive(Debug)]
pub struct SaveManager {
    store: Arc<dyn Store>,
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

/// What a [`SaveManager`] had yet to write at some moment.
#[derive(Default)]
pub(super) struct Checkpoint {
    pending: Vec<Change>,
    failing: bool,
}

/// What a save file turned out to hold.
enum SaveFile {
    Missing,
    Good { save: Box<Save>, bytes: Vec<u8>, faults: Vec<String> },
    Newer(u64),
    Damaged(String),
}

impl SaveManager {
    /// Opens the save in a store, recovering and migrating it as needed. This never fails: what
    /// went wrong is in [`SaveManager::take_notices`].
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self::with_migrations(store, MigrationRunner::default())
    }

    /// Opens it as a release with these migrations would.
    pub fn with_migrations(store: Arc<dyn Store>, migrations: MigrationRunner) -> Self {
        let mut manager = Self {
            store,
            migrations,
            save: Save::default(),
            pending: Vec::new(),
            notices: Vec::new(),
            failing: false,
            faults_told: Vec::new(),
        };
        if manager.flush().is_err() {
            // A store that cannot be written to may still be read.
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
        let _lock = self.store.lock();
        let mut found = matches::unfinished(&*self.store, &mut self.notices);
        // A crash can leave a counted match's file behind. A failed removal is tried again next time.
        for counted in found.extract_if(.., |stored| self.save.stats.has_match(&stored.id)) {
            matches::forget_unfinished(&*self.store, &counted.id).ok();
        }
        found
    }

    /// The record of a finished match. Of those that were played on other devices, only the latest have one.
    pub fn finished_match(&self, id: &str) -> Option<StoredMatch> {
        let unwritten = self.pending.iter().find_map(|change| match change {
            Change::Finished(_, stored) if stored.id == id => Some(stored.clone()),
            _ => None,
        });
        unwritten
            .or_else(|| matches::logged(&*self.store, id))
            .or_else(|| self.save.stats.record_of(id))
    }

    /// Makes a change in memory. [`SaveManager::flush`] writes it.
    pub fn apply(&mut self, change: Change) {
        change.apply_to(&mut self.save);
        // A replacement keeps the earlier change's position, so that the order of writes is preserved.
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
        self.note_failure(result.clone().err());
        result
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { pending: self.pending.clone(), failing: self.failing }
    }

    /// Takes back the writes since a checkpoint, which the store has lost to this error.
    pub(super) fn roll_back(&mut self, to: Checkpoint, error: SaveError) {
        (self.pending, self.failing) = (to.pending, to.failing);
        self.note_failure(Some(error));
    }

    /// Tells the player of the first failure in a row.
    fn note_failure(&mut self, error: Option<SaveError>) {
        let was_failing = std::mem::replace(&mut self.failing, error.is_some());
        self.notices.extend(error.filter(|_| !was_failing).map(SaveNotice::NotSaving));
    }

    /// What the player has not been told yet.
    pub fn take_notices(&mut self) -> Vec<SaveNotice> {
        std::mem::take(&mut self.notices)
    }

    fn write_pending(&mut self) -> Result<(), SaveError> {
        let _lock = self.store.lock()?;
        // A match in progress is stored every second, so that alone does not load and rewrite the save.
        if self.pending.is_empty()
            || self.pending.iter().any(|it| !matches!(it, Change::Unfinished(_)))
        {
            self.update_save()?;
        }
        while let Some(change) = self.pending.first() {
            match change {
                Change::Unfinished(stored) => matches::keep_unfinished(&*self.store, stored)?,
                Change::Abandoned(id) => matches::forget_unfinished(&*self.store, id)?,
                Change::Finished(_, stored) | Change::Logged(stored) => {
                    matches::log(&*self.store, stored)?;
                    matches::forget_unfinished(&*self.store, &stored.id)?;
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
        let waiting = self.store.list(NEWER_PREFIX, ".json").into_iter();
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
                self.store.write(PREVIOUS, Readers::Usual, &|_| old_bytes.clone())?;
            }
            self.write(SAVE, &save)?;
        }
        if !returned.is_empty() {
            // The merged files are removed below, so this keeps a second copy of their progress.
            self.write(PREVIOUS, &save)?;
        }
        self.save = save;
        returned.iter().try_for_each(|(_, name)| self.store.remove(name))
    }

    /// The save on the disk and its bytes, after any repair.
    fn load(&mut self) -> Result<(Save, Option<Vec<u8>>), SaveError> {
        let fresh = Save { version: self.migrations.current_version(), ..Save::default() };
        match self.read(SAVE)? {
            SaveFile::Good { save, bytes, faults } => {
                if faults != self.faults_told {
                    self.notices.extend(faults.iter().cloned().map(SaveNotice::UnreadableValue));
                    self.faults_told = faults;
                }
                return Ok((*save, Some(bytes)));
            }
            SaveFile::Missing => {}
            SaveFile::Newer(version) => {
                // The previous save is the newer release's backup, so this release must not restore it.
                self.store.remove(PREVIOUS)?;
                self.keep_newer(SAVE, version)?;
            }
            SaveFile::Damaged(why) => {
                let kept_as = self.store.set_aside(SAVE, DAMAGED)?;
                self.notices.push(SaveNotice::Damaged { why, kept_as });
            }
        }
        match self.read(PREVIOUS)? {
            SaveFile::Good { mut save, .. } => {
                // The lost save may have synced higher counts under its installation id, so a new
                // id is used.
                save.leave_installation();
                self.write(SAVE, &save)?;
                self.notices.push(SaveNotice::Restored(self.store.path(PREVIOUS)));
                return Ok((*save, None));
            }
            SaveFile::Newer(version) => self.keep_newer(PREVIOUS, version)?,
            SaveFile::Damaged(_) => {
                _ = self.store.set_aside(PREVIOUS, &format!("{PREVIOUS}.bak"))?
            }
            SaveFile::Missing => {}
        }
        Ok((fresh, None))
    }

    fn keep_newer(&mut self, name: &str, version: u64) -> Result<(), SaveError> {
        let kept_as = self.store.set_aside(name, &format!("{NEWER_PREFIX}{version}.json"))?;
        self.notices.push(SaveNotice::Newer { version, kept_as });
        Ok(())
    }

    fn write(&self, name: &str, save: &Save) -> Result<(), SaveError> {
        self.store.write(name, Readers::Usual, &|file_id| {
            let mut json = save.to_json();
            json[FILE_ID] = file_id.into();
            document::seal(json)
        })
    }

    fn read_good(&self, name: &str) -> Option<Save> {
        match self.read(name) {
            Ok(SaveFile::Good { save, .. }) => Some(*save),
            _ => None,
        }
    }

    fn read(&self, name: &str) -> Result<SaveFile, SaveError> {
        let Some(bytes) = self.store.read(name)? else { return Ok(SaveFile::Missing) };
        let Document { mut members, is_sealed } = match document::open(&bytes) {
            Ok(document) => document,
            Err(why) => return Ok(SaveFile::Damaged(why)),
        };
        let written_to = members.remove(FILE_ID);
        Ok(match self.migrations.read(members) {
            Ok((mut save, mut faults)) => {
                if written_to.as_ref().and_then(Value::as_str)
                    != self.store.file_id(name).as_deref()
                {
                    save.leave_installation();
                }
                // With a valid checksum, unreadable values come from a later release and are not reported.
                faults.truncate(if is_sealed { 0 } else { MAX_FAULTS_TOLD });
                SaveFile::Good { save: save.into(), bytes, faults }
            }
            Err(Unusable::Newer(version)) => SaveFile::Newer(version),
            Err(Unusable::Damaged(why)) => SaveFile::Damaged(why),
        })
    }
}
