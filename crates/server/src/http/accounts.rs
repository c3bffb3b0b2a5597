//! Signing in.

use std::{ops::RangeInclusive, sync::Arc};

use axum::{Json, extract::State};
use serde_json::{Value, json};
use set3d_protocol::nakama::http::{Code, Device, Refresh, Session};
use set3d_referee::HostError;

use super::{
    Failure, Reply,
    request::{Body, Keyed, Query, Signed},
};
use crate::{
    Shared,
    database::{Account, SignIn},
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

fn session(shared: &Shared, account: &Account, created: bool) -> Reply<Session> {
    Ok(Json(shared.tokens.issue(account, created).ok_or(HostError::Failed)?))
}

pub async fn authenticate_device(
    State(shared): State<Arc<Shared>>,
    _: Keyed,
    query: Query,
    body: Body,
) -> Reply<Session> {
    let Device { id } = body.json()?;
    check_word("Device ID", &id, 10..=128)?;
    let username = query.parse::<String>("username")?;
    username.iter().try_for_each(|name| check_word("Username", name, 1..=128))?;
    match shared.database.sign_in(
        &id,
        query.parse("create")?.unwrap_or(true),
        username.as_deref(),
    )? {
        SignIn::Known(account) => session(&shared, &account, false),
        SignIn::Created(account) => session(&shared, &account, true),
        SignIn::Unknown => Err(Failure::new(Code::NOT_FOUND, "User account not found.")),
        SignIn::UsernameTaken => {
            Err(Failure::new(Code::ALREADY_EXISTS, "Username is already in use."))
        }
    }
}

pub async fn refresh(State(shared): State<Arc<Shared>>, _: Keyed, body: Body) -> Reply<Session> {
    let Refresh { token } = body.json()?;
    let invalid = || Failure::new(Code::UNAUTHENTICATED, "Refresh token invalid or expired.");
    let account = shared.tokens.refresh.verify(&token).ok_or_else(invalid)?;
    shared.database.has_user(&account.id)?.then_some(()).ok_or_else(invalid)?;
    session(&shared, &account, false)
}

pub async fn show(
    State(shared): State<Arc<Shared>>,
    Signed(Account { id, username }): Signed,
) -> Reply<Value> {
    let devices: Vec<_> =
        shared.database.devices_of(&id)?.into_iter().map(|id| Device { id }).collect();
    let user = json!({ "id": id, "username": username, "metadata": "{}" });
    Ok(Json(json!({ "user": user, "wallet": "{}", "devices": devices })))
}
