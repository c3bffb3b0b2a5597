//! Match records beside the save: a file for each unfinished one, and a log of the finished.

use serde::{Deserialize, Serialize};
use serde_json::json;
use set3d_session::{GameSession, MatchRecord};

use super::{
    Readers, SaveError, SaveNotice, Store,
    document::{self, Document},
    now_ms,
};

const LOG: &str = "set3d_matches.jsonl";
const UNFINISHED_PREFIX: &str = "set3d_unfinished_";

/// A match record with an identity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredMatch {
    /// Letters and digits that no other match has.
    pub id: String,
    /// When it was stored, in milliseconds since 1970.
    pub stored_at: u64,
    /// The match.
    pub record: MatchRecord,
}

fn file_name(id: &str) -> String {
    // An id can come from a file, and must not be able to name a path.
    format!("{UNFINISHED_PREFIX}{}.json", id.replace(|it: char| !it.is_ascii_alphanumeric(), ""))
}

pub(super) fn keep_unfinished(
    store: &(dyn Store + 'static),
    stored: &StoredMatch,
) -> Result<(), SaveError> {
    store.write(&file_name(&stored.id), Readers::Usual, &|_| document::seal(json!(stored)))
}

pub(super) fn forget_unfinished(store: &(dyn Store + 'static), id: &str) -> Result<(), SaveError> {
    store.remove(&file_name(id))
}

pub(super) fn log(store: &(dyn Store + 'static), stored: &StoredMatch) -> Result<(), SaveError> {
    store.append_line(LOG, &json!(stored).to_string())
}

/// Finds a finished match by searching the log from its end, so older matches take longer.
pub(super) fn logged(store: &(dyn Store + 'static), id: &str) -> Option<StoredMatch> {
    let mut found = None;
    store.find_line_from_end(LOG, &mut |line| {
        let line = str::from_utf8(line).ok().filter(|line| line.contains(id));
        let stored =
            line.and_then(|line| serde_json::from_str(line.trim_start_matches('\u{feff}')).ok());
        found = stored.filter(|it: &StoredMatch| it.id == id);
        found.is_some()
    });
    found
}

/// The unfinished matches that can be continued, oldest first. Damaged ones are set aside, and
/// those of a newer release are left for it.
pub(super) fn unfinished(
    store: &(dyn Store + 'static),
    notices: &mut Vec<SaveNotice>,
) -> Vec<StoredMatch> {
    let mut found = Vec::new();
    for name in store.list(UNFINISHED_PREFIX, ".json") {
        let Ok(Some(bytes)) = store.read(&name) else { continue };
        match playable(&bytes) {
            Ok(stored) => found.extend(stored.filter(|it| file_name(&it.id) == name)),
            Err(why) => {
                let kept_as =
                    store.set_aside(&name, &format!("{name}.bak")).unwrap_or(store.path(&name));
                notices.push(SaveNotice::UnplayableMatch { why, kept_as });
            }
        }
    }
    // A match that a wrong clock dated in the future sorts first, so that it is not taken as the latest.
    let now = now_ms();
    found.sort_by_key(|stored| Some(stored.stored_at).filter(|&at| at <= now));
    found
}

fn playable(bytes: &[u8]) -> Result<Option<StoredMatch>, String> {
    let Document { members, is_sealed } = document::open(bytes)?;
    let json = serde_json::Value::from(members);
    if json["record"]["version"].as_u64() > Some(MatchRecord::VERSION.into()) {
        return Ok(None);
    }
    let stored: StoredMatch = match serde_json::from_value(json) {
        Ok(stored) => stored,
        // Its checksum is right, so it has a variant or a mode that only a later release knows.
        Err(_) if is_sealed => return Ok(None),
        Err(error) => return Err(error.to_string()),
    };
    GameSession::replay(&stored.record).map_err(|error| error.to_string())?;
    Ok(Some(stored))
}
