//! Whom an account follows, and whom it has blocked.

use serde::{Deserialize, Serialize};
use set3d_protocol::social::Person;

use crate::{HostError, Key, ObjectStore, stored::Versioned};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ContactLists {
    pub followed: Vec<Person>,
    pub blocked: Vec<Person>,
}

impl ContactLists {
    pub fn entry(host: &mut impl ObjectStore, user_id: &str) -> Result<Versioned<Self>, HostError> {
        Versioned::read(host, Key::of_user("players", "contacts", user_id))
    }

    pub fn of(host: &mut impl ObjectStore, user_id: &str) -> Result<Self, HostError> {
        Ok(Self::entry(host, user_id)?.value.unwrap_or_default())
    }

    pub fn blocks(&self, user_id: &str) -> bool {
        self.blocked.iter().any(|it| it.user_id == user_id)
    }

    /// Whether the user is in either list.
    pub fn has(&self, user_id: &str) -> bool {
        self.blocks(user_id) || self.followed.iter().any(|it| it.user_id == user_id)
    }
}
