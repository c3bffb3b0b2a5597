//! Signing in.

use std::{ops::RangeInclusive, sync::Arc};

use axum::{Json, extract::State};
use serde_json::{Value, json};
use set3d_protocol::nakama::http::{Code, Device, Refresh, Session};
use set3d_referee::HostError;

use super::{
    Failure, Reply, check_room_on_disk,
    request::{Body, ClientAddress, Keyed, Query, Signed, count_request},
};
use crate::{
    Shared,
    database::{SignUp, StoredAccount},
    limits::AddressLimit,
};

fn check_word(what: &str, word: &str, bytes: RangeInclusive<usize>) -> Result<(), Failure> {
    if word.contains(|it: char| it.is_whitespace() || it.is_control()) {
        Err(Failure::invalid(format!("{what} invalid, no spaces or control characters allowed.")))
    } else if !bytes.contains(&word.len()) {
        Err(Failure::invalid(format!(
            "{what} invalid, must be {}-{} bytes.",
            bytes.start(),
            bytes.end()
        )))
    } else {
        Ok(())
    }
}

fn session(shared: &Shared, account: &StoredAccount, created: bool) -> Reply<Session> {
    Ok(Json(shared.tokens.issue(account, created).ok_or(HostError::Failed)?))
}

pub async fn authenticate_device(
    State(shared): State<Arc<Shared>>,
    _: Keyed,
    address: ClientAddress,
    query: Query,
    body: Body,
) -> Reply<Session> {
    address.count(&shared, AddressLimit::Unauthenticated, 1)?;
    let Device { id } = body.json()?;
    check_word("Device ID", &id, 10..=128)?;
    let username = query.parse::<String>("username")?;
    username.iter().try_for_each(|name| check_word("Username", name, 1..=128))?;
    let may_create = query.parse("create")?.unwrap_or(true);
    if let Some(account) = shared.database.account_of(&id)? {
        return session(&shared, &account, false);
    }
    if !may_create {
        return Err(Failure::new(Code::NOT_FOUND, "User account not found."));
    }
    address.count(&shared, AddressLimit::SignUps, 1)?;
    check_room_on_disk(&shared)?;
    match shared.database.sign_up(&id, username.as_deref())? {
        SignUp::Known(account) => session(&shared, &account, false),
        SignUp::Created(account) => {
            tracing::info!(user_id = account.id, address = %address.0, "an account was made");
            session(&shared, &account, true)
        }
        SignUp::UsernameTaken => {
            Err(Failure::new(Code::ALREADY_EXISTS, "Username is already in use."))
        }
    }
}

/// Exchanges a refresh token for a new session. A valid token is rate-limited by account and not by
/// address, so that a flood from the same address cannot sign a player out.
pub async fn refresh(
    State(shared): State<Arc<Shared>>,
    _: Keyed,
    address: ClientAddress,
    body: Body,
) -> Reply<Session> {
    let account = body.json().map(|Refresh { token }| shared.tokens.refresh.verify(&token));
    match &account {
        Ok(Some(account)) => count_request(&shared, account)?,
        _ => address.count(&shared, AddressLimit::Unauthenticated, 1)?,
    }
    let invalid = || Failure::new(Code::UNAUTHENTICATED, "Refresh token invalid or expired.");
    let account = account?.ok_or_else(invalid)?;
    shared.database.has_user(&account.id)?.then_some(()).ok_or_else(invalid)?;
    session(&shared, &account, false)
}

pub async fn show(
    State(shared): State<Arc<Shared>>,
    Signed(StoredAccount { id, username }): Signed,
) -> Reply<Value> {
    let devices: Vec<_> =
        shared.database.devices_of(&id)?.into_iter().map(|id| Device { id }).collect();
    let user = json!({ "id": id, "username": username, "metadata": "{}" });
    Ok(Json(json!({ "user": user, "wallet": "{}", "devices": devices })))
}
