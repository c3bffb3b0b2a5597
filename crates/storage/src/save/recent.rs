//! The save's lists of recent matches and drills, in the order they were played.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use serde_json::{Value, json};

/// One match or drill. It never changes, so it is kept as the JSON that was written, and is carried
/// whole even if this release cannot read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryEntry<T>(Arc<(Value, Option<T>)>);

impl<T> HistoryEntry<T> {
    /// The parsed entry, if this release can read it.
    pub fn get(&self) -> Option<&T> {
        self.0.1.as_ref()
    }

    /// The entry's sort time: when it ended, or its `order` if a wrong clock would have misplaced it.
    fn order(&self) -> u64 {
        self.0.0["order"].as_u64().or(self.0.0["endedAt"].as_u64()).unwrap_or(0)
    }

    pub(super) fn id(&self) -> Option<&str> {
        self.0.0["id"].as_str()
    }

    /// The installation that counted this entry. Entries from before save version 5 do not record it.
    pub(super) fn counted_by(&self) -> Option<&str> {
        self.0.0["countedBy"].as_str()
    }

    /// What the list is sorted by.
    pub(super) fn rank(&self) -> (u64, Option<&str>) {
        (self.order(), self.id())
    }
}

impl<T: DeserializeOwned> From<Value> for HistoryEntry<T> {
    fn from(mut json: Value) -> Self {
        json.sort_all_objects();
        let read = T::deserialize(&json).ok();
        Self(Arc::new((json, read)))
    }
}

impl<T> Serialize for HistoryEntry<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.0.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for HistoryEntry<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::from)
    }
}

/// Adds an entry after all the others, whatever the clock says, and keeps the last `length`.
pub(super) fn push<T: DeserializeOwned>(
    list: &mut Vec<HistoryEntry<T>>,
    mut json: Value,
    length: usize,
) {
    let after_the_rest = list.iter().map(|it| it.order().saturating_add(1)).max();
    if json["endedAt"].as_u64() < after_the_rest {
        json["order"] = json!(after_the_rest);
    }
    list.push(json.into());
    list.drain(..list.len().saturating_sub(length));
}

/// Takes in another list's entries, each once, and keeps the last `length`.
pub(super) fn merge<T: Clone>(
    list: &mut Vec<HistoryEntry<T>>,
    other: &[HistoryEntry<T>],
    length: usize,
) {
    list.extend_from_slice(other);
    let text = |it: &HistoryEntry<T>| it.0.0.to_string();
    list.sort_by(|a, b| match a.rank().cmp(&b.rank()) {
        tie if tie.is_eq() && a.0.0 != b.0.0 => text(a).cmp(&text(b)),
        order => order,
    });
    list.dedup_by(|a, b| a.0.0 == b.0.0 || (a.id().is_some() && a.id() == b.id()));
    list.drain(..list.len().saturating_sub(length));
}
