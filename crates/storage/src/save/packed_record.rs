//! The latest match records, packed into the save so that they reach the player's other devices.

use base64::{Engine, prelude::BASE64_STANDARD};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Stats, StoredMatch, recent};

/// The longest packed record that is kept, in bytes. A usual one has about 1,000.
const MAX_PACKED_BYTES: usize = 3000;

/// The longest record that is unpacked, in bytes.
const MAX_RECORD_BYTES: usize = 256 << 10;

const DEFLATE_LEVEL: u8 = 6;

/// A finished match's record, as deflated JSON in Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PackedRecord {
    id: String,
    ended_at: u64,
    record: String,
}

impl Stats {
    /// How many records `records` keeps.
    pub const RECORDS_KEPT: usize = 20;

    /// The record of one of the latest matches, on whichever device it was played.
    pub fn record_of(&self, id: &str) -> Option<StoredMatch> {
        let packed = self.records.iter().find(|it| it.id() == Some(id))?.get()?;
        let bytes = BASE64_STANDARD.decode(&packed.record).ok()?;
        let json = decompress_to_vec_with_limit(&bytes, MAX_RECORD_BYTES).ok()?;
        let record = serde_json::from_slice(&json).ok()?;
        Some(StoredMatch { id: id.into(), stored_at: packed.ended_at, record })
    }

    pub(super) fn add_record(&mut self, stored: &StoredMatch) {
        let json = json!(stored.record).to_string();
        let record = BASE64_STANDARD.encode(compress_to_vec(json.as_bytes(), DEFLATE_LEVEL));
        if record.len() <= MAX_PACKED_BYTES {
            let packed = PackedRecord { id: stored.id.clone(), ended_at: stored.stored_at, record };
            recent::push(&mut self.records, json!(packed), Self::RECORDS_KEPT);
        }
    }
}
