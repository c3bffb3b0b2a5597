//! The parts of a request, each checked and limited as it is taken.

use std::{convert::Infallible, net::IpAddr, str::FromStr, sync::Arc, time::Duration};

use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    http::{header::AUTHORIZATION, request::Parts},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::de::DeserializeOwned;
use set3d_protocol::nakama::http::{Code, MAX_REQUEST_BYTES};

use super::Failure;
use crate::{
    Shared,
    database::StoredAccount,
    limits::{AccountLimit, AddressLimit, Peer, too_many},
};

const BODY_TIMEOUT: Duration = Duration::from_secs(20);

/// The client's address: the connection's peer, or the address that a trusted proxy forwards.
#[derive(Clone, Copy)]
pub struct ClientAddress(pub IpAddr);

impl ClientAddress {
    fn of(parts: &Parts, shared: &Shared) -> Result<Self, Failure> {
        let peer = parts.extensions.get::<Arc<Peer>>().ok_or_else(too_many)?;
        Ok(Self(shared.limits.client(peer, &parts.headers)))
    }

    /// Counts `amount` against the address's allowance, or refuses the request.
    pub fn count(self, shared: &Shared, limit: AddressLimit, amount: usize) -> Result<(), Failure> {
        Ok(shared
            .limits
            .allows_address(limit, self.0, amount)
            .then_some(())
            .ok_or_else(too_many)?)
    }
}

impl FromRequestParts<Arc<Shared>> for ClientAddress {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        Self::of(parts, shared)
    }
}

/// Counts a request against its account, or refuses it.
pub fn count_request(shared: &Shared, account: &StoredAccount) -> Result<(), Failure> {
    let is_allowed = shared.limits.allows_account(AccountLimit::Requests, &account.id);
    Ok(is_allowed.then_some(()).ok_or_else(too_many)?)
}

fn credential<'a>(parts: &'a Parts, scheme: &str) -> Option<&'a str> {
    parts.headers.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix(scheme)
}

/// A request with a valid session token, in its header or, for a socket, its query.
pub struct Signed(pub StoredAccount);

impl FromRequestParts<Arc<Shared>> for Signed {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let invalid = || Failure::new(Code::UNAUTHENTICATED, "Auth token invalid");
        let query = Query::of(parts);
        let in_query = query.get("token").filter(|_| parts.uri.path() == "/ws");
        let token = credential(parts, "Bearer ").or(in_query);
        let Some(account) = token.and_then(|token| shared.tokens.session.verify(token)) else {
            ClientAddress::of(parts, shared)?.count(shared, AddressLimit::Unauthenticated, 1)?;
            return Err(invalid());
        };
        count_request(shared, &account)?;
        shared.database.has_user(&account.id)?.then_some(Self(account)).ok_or_else(invalid)
    }
}

/// A request with the server key. Its handler has to count it against an address or an account.
pub struct Keyed;

impl FromRequestParts<Arc<Shared>> for Keyed {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let sent =
            credential(parts, "Basic ").and_then(|it| STANDARD.decode(it).ok()).unwrap_or_default();
        let has_key = sent.split(|&byte| byte == b':').next() == Some(shared.server_key.as_bytes());
        if has_key {
            return Ok(Self);
        }
        ClientAddress::of(parts, shared)?.count(shared, AddressLimit::Unauthenticated, 1)?;
        Err(Failure::new(Code::UNAUTHENTICATED, "Server key invalid"))
    }
}

/// The query string. A name may come more than once.
pub struct Query(Vec<(String, String)>);

impl Query {
    fn of(parts: &Parts) -> Self {
        Self(
            form_urlencoded::parse(parts.uri.query().unwrap_or("").as_bytes())
                .into_owned()
                .collect(),
        )
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(it, _)| it == name).map(|(_, value)| &**value)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// A value, unless it is missing or empty.
    pub fn parse<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        let value = self.get(name).filter(|value| !value.is_empty()).map(str::parse);
        value.transpose().map_err(|_| Failure::invalid(format!("{name} is invalid")))
    }
}

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(parts))
    }
}

/// The body, as text. As in Nakama, its content type is not looked at.
pub struct Body(pub String);

impl Body {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_str(&self.0).map_err(Failure::invalid)
    }
}

impl<S: Sync> FromRequest<S> for Body {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let read = axum::body::to_bytes(request.into_body(), MAX_REQUEST_BYTES);
        let bytes = tokio::time::timeout(BODY_TIMEOUT, read).await;
        let bytes = bytes.map_err(|_| Failure::invalid("the request body took too long"))?;
        let bytes = bytes.map_err(|_| Failure::invalid("http: request body too large"))?;
        String::from_utf8(bytes.into()).map(Self).map_err(Failure::invalid)
    }
}
