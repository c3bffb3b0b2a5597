//! Typed objects in a host's storage.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::{HostError, Key, ObjectStore, Score, Write};

/// An object as it was read, ready to be written back if nothing else has changed it meanwhile.
#[derive(Debug)]
pub(crate) struct Versioned<T> {
    key: Key,
    version: String,
    pub value: Option<T>,
}

impl Key {
    pub(crate) fn of_user(collection: &'static str, key: &str, user_id: &str) -> Self {
        Self { collection, key: key.into(), owner: Some(user_id.into()) }
    }

    pub(crate) fn of_server(collection: &'static str, key: impl ToString) -> Self {
        Self { collection, key: key.to_string(), owner: None }
    }
}

impl<T: Serialize + DeserializeOwned> Versioned<T> {
    /// Reads an object. One that cannot be parsed is an error, so that it is never overwritten.
    pub fn read(host: &mut impl ObjectStore, key: Key) -> Result<Self, HostError> {
        let Some(stored) = host.read(&key)? else { return Ok(Self::absent(key)) };
        let value =
            serde_json::from_slice(stored.value.as_bytes()).map_err(|_| HostError::Failed)?;
        Ok(Self { key, version: stored.version, value: Some(value) })
    }

    /// Changes an object, which starts as the default.
    pub fn update(
        host: &mut impl ObjectStore,
        key: &Key,
        change: &dyn Fn(&mut T),
    ) -> Result<(), HostError>
    where
        T: Default,
    {
        retrying(|| {
            let mut entry = Self::read(host, key.clone())?;
            let mut value = entry.value.take().unwrap_or_default();
            change(&mut value);
            entry.store(host, &value)
        })
    }

    /// An entry for an object that does not exist yet. Writing it fails if the object does exist.
    pub fn absent(key: Key) -> Self {
        Self { key, version: Write::ABSENT.into(), value: None }
    }

    pub fn replaced_by(self, value: &T) -> Write {
        Write { key: self.key, value: to_json(value), version: self.version, score: None }
    }

    /// Stores a value, and keeps its new version for the next write.
    pub fn store(&mut self, host: &mut impl ObjectStore, value: &T) -> Result<(), HostError> {
        self.store_with_score(host, value, None)
    }

    /// Stores a value and a leaderboard's score in one step.
    pub fn store_with_score(
        &mut self,
        host: &mut impl ObjectStore,
        value: &T,
        score: Option<Score>,
    ) -> Result<(), HostError> {
        let (key, version) = (self.key.clone(), self.version.clone());
        let write = Write { key, value: to_json(value), version, score };
        host.write(&[write]).map(|version| self.version = version)
    }
}

impl Write {
    /// Stores a value in place of whatever is there.
    pub(crate) fn over(key: Key, value: &impl Serialize) -> Self {
        Self { key, value: to_json(value), version: Self::ANY.into(), score: None }
    }
}

/// Reads an object as JSON, to pass it on unparsed.
pub(crate) fn read_raw(
    host: &mut impl ObjectStore,
    key: &Key,
) -> Result<Option<Box<RawValue>>, HostError> {
    Ok(host.read(key)?.and_then(|it| serde_json::from_slice(it.value.as_bytes()).ok()))
}

/// Serializes a value to JSON. That cannot fail for the referee's types, whose map keys are strings.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Runs a read and a conditional write up to four times, for as long as the write conflicts.
pub(crate) fn retrying<T>(
    mut attempt: impl FnMut() -> Result<T, HostError>,
) -> Result<T, HostError> {
    let mut results = std::iter::repeat_with(&mut attempt).take(4);
    results.find(|it| !matches!(it, Err(HostError::Conflict))).unwrap_or(Err(HostError::Conflict))
}
