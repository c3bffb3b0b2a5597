//! Cloud saves: the one object that a client can read and write, and only its own.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde_json::{Map, Value};
use set3d_protocol::{
    CLOUD_SAVE,
    nakama::http::{Storage, StorageObject},
};
use set3d_referee::{HostError, Key, Stored, Write, services::check_client_write};

use super::{
    Failure, Reply, check_room_on_disk,
    request::{Body, ClientAddress, Signed},
};
use crate::{Shared, limits::AddressLimit};

fn key_of(user_id: &str) -> Key {
    Key { collection: CLOUD_SAVE.0, key: CLOUD_SAVE.1.into(), owner: Some(user_id.into()) }
}

/// Returns the caller's cloud save. As in Nakama, other objects are left out without an error.
pub async fn read(
    State(shared): State<Arc<Shared>>,
    Signed(account): Signed,
    body: Body,
) -> Reply<Storage> {
    let is_own_save =
        |id: &StorageObject| (&*id.collection, &*id.key) == CLOUD_SAVE && id.user_id == account.id;
    let mut objects = Vec::new();
    if let Some(id) = body.json::<Storage>()?.object_ids.into_iter().find(is_own_save)
        && let Some(Stored { value, version }) = shared.database.read(&key_of(&account.id))?
    {
        objects.push(StorageObject {
            value,
            version,
            permission_read: 1,
            permission_write: 1,
            ..id
        });
    }
    Ok(Json(Storage { objects, ..Storage::default() }))
}

pub async fn write(
    State(shared): State<Arc<Shared>>,
    Signed(account): Signed,
    address: ClientAddress,
    body: Body,
) -> Reply<Storage> {
    let (mut acks, mut writes) = (body.json::<Storage>()?.objects, Vec::new());
    for object in &mut acks {
        check_client_write(&object.collection, &object.key)?;
        serde_json::from_str::<Map<String, Value>>(&object.value)
            .map_err(|_| Failure::invalid("Value must be a JSON object."))?;
        writes.push(Write {
            key: key_of(&account.id),
            value: std::mem::take(&mut object.value),
            version: object.version.clone(),
            score: None,
        });
    }
    let present = shared.database.read(&key_of(&account.id))?.map_or(0, |it| it.value.len());
    let growth = writes.last().map_or(0, |it| it.value.len().saturating_sub(present));
    if growth > 0 {
        check_room_on_disk(&shared)?;
        address.count(&shared, AddressLimit::SavedKib, growth.div_ceil(1024))?;
    }
    let version = shared.database.write(&writes).map_err(|error| match error {
        HostError::Conflict => Failure::invalid("Storage write rejected - version check failed."),
        other => other.into(),
    })?;
    for ack in &mut acks {
        (ack.version, ack.user_id) = (version.clone(), account.id.clone());
    }
    Ok(Json(Storage { acks, ..Storage::default() }))
}
