//! The latest deal whose end a player has missed. It is kept as JSON and never parsed whole, because
//! each deserialized type enlarges the compiled referee.

use serde::Deserialize;
use serde_json::value::RawValue;
use set3d_protocol::{
    DealId,
    recovery::{MissedDeal, SeenDeal},
};

use crate::{HostError, Key, ObjectStore, Write, stored::read_raw};

fn key(user_id: &str) -> Key {
    Key::of_user("players", "missed", user_id)
}

pub(crate) fn keep(
    host: &mut impl ObjectStore,
    user_id: &str,
    deal: &MissedDeal,
) -> Result<(), HostError> {
    host.write(&[Write::over(key(user_id), deal)]).map(drop)
}

pub(crate) fn read(
    host: &mut impl ObjectStore,
    user_id: &str,
) -> Result<Option<Box<RawValue>>, HostError> {
    read_raw(host, &key(user_id))
}

/// Forgets the stored deal if it is this one.
pub(crate) fn forget(
    host: &mut impl ObjectStore,
    user_id: &str,
    deal_id: DealId,
) -> Result<(), HostError> {
    #[derive(Deserialize)]
    struct Head {
        start: SeenDeal,
    }
    let stored = host.read(&key(user_id))?;
    match stored.and_then(|it| serde_json::from_slice::<Head>(it.value.as_bytes()).ok()) {
        Some(head) if head.start.deal_id == deal_id => host.delete(&key(user_id)),
        _ => Ok(()),
    }
}
