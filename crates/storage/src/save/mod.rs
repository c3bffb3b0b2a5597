//! What the game keeps between runs. `docs/saves.md` has the formats.

mod achievements;
mod calendar;
mod change;
mod cloud;
mod credentials;
mod database;
mod document;
mod error;
#[cfg(not(target_family = "wasm"))]
mod folder;
mod history_csv;
mod inks;
mod manager;
mod matches;
mod merge;
mod migration;
mod packed_record;
mod recent;
mod runs;
mod schema;
mod settings;
mod skill;
mod stats;
mod store;
mod summary;
mod unread;
mod wallet;
mod worker;

pub use achievements::Achievement;
pub use calendar::{Calendar, DailyResult};
pub use change::Change;
pub use cloud::{CloudError, CloudSave, ImportError};
pub use credentials::{Credentials, MemorySecrets, Revision, SecretStore};
pub use database::{Contents, Database, Edits, Line, MemoryDatabase, Transaction};
pub use error::{SaveError, SaveNotice};
#[cfg(not(target_family = "wasm"))]
pub use folder::{Folder, default_save_dir};
pub use inks::Ink;
pub use manager::SaveManager;
pub use matches::StoredMatch;
pub use migration::MigrationRunner;
pub use packed_record::PackedRecord;
pub use recent::HistoryEntry;
pub use runs::{AverageOfFive, RunCategory, TopRun, TopRuns};
pub use schema::{CampaignProgress, EquippedCosmetics, Profile, Save};
pub use settings::*;
pub use skill::Skill;
pub use stats::{DrillResult, MatchSightings, Stats, TierRecord, Totals};
pub use store::{Readers, Store};
pub use summary::{LevelResult, MatchSummary, Outcome};
pub use unread::Unread;
pub use worker::{Lookup, OpenDatabase, SaveWorker};

/// The largest file that is read, in mebibytes. A save is some tens of kilobytes.
pub const MAX_FILE_MIB: u64 = 16;

/// Milliseconds since 1970, by this device's clock.
pub fn now_ms() -> u64 {
    web_time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

/// A fresh id for a match or an installation.
pub fn new_id() -> String {
    format!("{:016x}", rand::random::<u64>())
}

/// Locks a mutex even if it is poisoned. No panic here leaves its content half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
