//! The parts of a save that this release cannot read: members and names from a later release, and
//! mistakes made by hand. They are kept beside the rest and written back in their places.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Save;

/// The names that lead from the top of the save to a member.
type Path = Vec<String>;

/// What a save holds that this release cannot read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unread(BTreeMap<Path, Kept>);

#[derive(Clone, Debug, PartialEq)]
struct Kept {
    value: Value,
    /// The default that is used in its place; `None` for an unknown member. Once that has been
    /// changed, the change is written and the unread value is dropped.
    stand_in: Option<Value>,
}

/// A value that is not of the kind that belongs in its place.
struct Fault {
    path: Path,
    value: Value,
    reason: String,
}

impl Save {
    /// Reads all that can be read of a save of the current version. It also returns a sentence on
    /// each value that could not be.
    pub(super) fn from_json(json: &Value) -> serde_json::Result<(Self, Vec<String>)> {
        let mut faults = Vec::new();
        let readable = readable_part(json, &mut Path::new(), &mut faults).unwrap_or_default();
        let mut save = Self::deserialize(&readable)?;
        let known = json!(save);
        note_unknown_members(&readable, &known, &mut Path::new(), &mut save.unread);
        let sentences = faults.into_iter().map(|Fault { path, value, reason }| {
            let sentence = format!("{}: {reason}", path.join("."));
            let stand_in = path.iter().try_fold(&known, |json, name| json.get(name)).cloned();
            save.unread.0.insert(path, Kept { value, stand_in });
            sentence
        });
        let sentences = sentences.collect();
        Ok((save, sentences))
    }

    /// The whole save, with what this release cannot read in its places.
    pub fn to_json(&self) -> Value {
        let mut json = json!(self);
        for (path, Kept { value, stand_in }) in &self.unread.0 {
            let Some((name, parents)) = path.split_last() else { continue };
            let parent = parents.iter().try_fold(&mut json, |json, name| json.get_mut(name));
            let Some(parent) = parent.and_then(Value::as_object_mut) else { continue };
            match parent.get_mut(name) {
                Some(known) if stand_in.is_none() => unite(known, value, |known, _| known),
                Some(known) if stand_in.as_ref() != Some(known) => {}
                _ => _ = parent.insert(name.clone(), value.clone()),
            }
        }
        json
    }

    /// Forgets the unread values that have been replaced, so that equal files give equal saves.
    pub(super) fn drop_replaced_values(&mut self) {
        if !self.unread.0.is_empty()
            && let Ok((tidy, _)) = Self::from_json(&self.to_json())
        {
            *self = tidy;
        }
    }
}

impl Unread {
    /// Forgets what is in a section of the save.
    pub(super) fn clear(&mut self, section: &str) {
        self.0.retain(|path, _| path[0] != section);
    }

    /// Merges another save's unread values, except its settings. Where both have one, the other's (the
    /// cloud's) wins, unless it is a counter, a best time, or in a section for which `is_newer_here` holds.
    pub(super) fn merge(&mut self, other: &Self, is_newer_here: impl Fn(&str) -> bool) {
        for (path, theirs) in other.0.iter().filter(|(path, _)| path[0] != "settings") {
            let pick: Pick = match (&*path[0], path.get(1).map(String::as_str)) {
                ("stats", Some("installations")) => {
                    |a, b| if a.as_u64() > b.as_u64() { a } else { b }
                }
                ("stats", Some("variantClearMs")) => {
                    |a, b| if a.as_u64() < b.as_u64() { a } else { b }
                }
                (section, _) if is_newer_here(section) => |mine, _| mine,
                _ => |_, theirs| theirs,
            };
            let mine = self.0.entry(path.clone()).or_insert_with(|| theirs.clone());
            unite(&mut mine.value, &theirs.value, pick);
        }
    }
}

type Pick = for<'a> fn(&'a Value, &'a Value) -> &'a Value;

/// Gives `mine` the members of both. Where both have a value, `pick` chooses.
fn unite(mine: &mut Value, theirs: &Value, pick: Pick) {
    let (Value::Object(members), Value::Object(others)) = (&mut *mine, theirs) else {
        *mine = pick(mine, theirs).clone();
        return;
    };
    for (name, other) in others {
        unite(members.entry(name).or_insert_with(|| other.clone()), other, pick);
    }
}

/// Whether a save could have this value at this place. Every member of a save has a default, so a
/// value can be tried alone.
fn check(path: &[String], value: Value) -> serde_json::Result<()> {
    let nest = |inner, name: &String| Map::from_iter([(name.clone(), inner)]).into();
    Save::deserialize(path.iter().rev().fold(value, nest)).map(drop)
}

/// `value` without what cannot be read in it, or `None` if it cannot be read at all.
fn readable_part(value: &Value, path: &mut Path, faults: &mut Vec<Fault>) -> Option<Value> {
    let Err(error) = check(path, value.clone()) else { return Some(value.clone()) };
    let reason = error.to_string();
    match value {
        Value::Object(members) if check(path, json!({})).is_ok() => {
            let readable = members.iter().filter_map(|(name, member)| {
                path.push(name.clone());
                let readable = readable_part(member, path, faults);
                path.pop().zip(readable)
            });
            Some(Value::Object(readable.collect()))
        }
        Value::Array(items) if check(path, json!([])).is_ok() => {
            faults.push(Fault { path: path.clone(), value: value.clone(), reason });
            Some(items.iter().filter(|item| check(path, json!([item])).is_ok()).cloned().collect())
        }
        _ => {
            faults.push(Fault { path: path.clone(), value: value.clone(), reason });
            None
        }
    }
}

/// Adds to `unread` the members of `read` that are missing from `known`, its re-serialized form.
fn note_unknown_members(read: &Value, known: &Value, path: &mut Path, unread: &mut Unread) {
    for (name, value) in read.as_object().into_iter().flatten() {
        path.push(name.clone());
        match known.get(name) {
            Some(known) => note_unknown_members(value, known, path, unread),
            None => {
                _ = unread.0.insert(path.clone(), Kept { value: value.clone(), stand_in: None })
            }
        }
        path.pop();
    }
}
