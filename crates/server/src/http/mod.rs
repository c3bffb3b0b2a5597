//! The HTTP API, and the site beside it.

mod accounts;
mod leaderboards;
mod request;
pub mod site;
mod storage;

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::{Path, State},
    http::{
        StatusCode,
        header::{AUTHORIZATION, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
    routing::{get, post, put},
};
use serde_json::json;
use set3d_protocol::nakama::http::{Code, Refusal, RpcCall};
use set3d_referee::HostError;
use tower_http::cors::{Any, CorsLayer};

use crate::{
    Shared,
    host::{ServerHost, no_such_rpc},
    socket,
};
use request::Body;
pub use request::{ClientAddress, Query, Signed};

pub fn routes(shared: Arc<Shared>, site: Router) -> Router {
    // A page from any site may call the API, as it may Nakama's. No cookie carries a sign-in.
    let any_site = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods(Any)
        .allow_headers([AUTHORIZATION, CONTENT_TYPE])
        .max_age(Duration::from_secs(7200));
    Router::new()
        .route("/healthcheck", get(async || Json(json!({}))))
        .route("/v2/account", get(accounts::show).put(forbidden).delete(forbidden))
        .route("/v2/account/authenticate/device", post(accounts::authenticate_device))
        .route("/v2/account/session/refresh", post(accounts::refresh))
        .route(
            "/v2/leaderboard/{board}",
            get(leaderboards::list).post(leaderboards::refuse).delete(leaderboards::refuse),
        )
        .route("/v2/leaderboard/{board}/owner/{owner}", get(leaderboards::around))
        .route("/v2/storage", post(storage::read).put(storage::write))
        .route("/v2/storage/delete", put(forbidden))
        .route("/v2/match", get(forbidden))
        .route("/v2/rpc/{id}", get(rpc).post(rpc))
        .route("/ws", get(socket::upgrade))
        .fallback(async || Failure::new(Code::NOT_FOUND, "Not Found"))
        .method_not_allowed_fallback(async || {
            Failure::new(Code::UNIMPLEMENTED, "Method Not Allowed")
        })
        .layer(any_site)
        .with_state(shared)
        .merge(site)
}

/// A [`Refusal`] as a response.
pub struct Failure(Refusal);

type Reply<T> = Result<Json<T>, Failure>;

impl Failure {
    fn new(code: Code, message: impl ToString) -> Self {
        Self(Refusal::new(code, message))
    }

    fn invalid(message: impl ToString) -> Self {
        Self::new(Code::INVALID_ARGUMENT, message)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.code.http_status()).unwrap_or_default();
        (status, Json(self.0)).into_response()
    }
}

/// Refuses what would make the database larger, once it has reached the operator's limit. Matches,
/// ratings and Daily runs go on, since each account has only some tens of kilobytes of those.
fn check_room_on_disk(shared: &Shared) -> Result<(), Failure> {
    if !shared.database.is_full()? {
        return Ok(());
    }
    if shared.limits.may_warn() {
        tracing::warn!(
            "the database has reached --max-disk: no account is made, and no cloud save grows"
        );
    }
    Err(HostError::Full.into())
}

async fn forbidden(_: Signed) -> Failure {
    Failure::new(Code::PERMISSION_DENIED, "this server does not offer that")
}

/// The payload is JSON inside a JSON string, both ways, unless the query has `unwrap`.
async fn rpc(
    State(shared): State<Arc<Shared>>,
    Signed(account): Signed,
    Path(id): Path<String>,
    query: Query,
    body: Body,
) -> Result<Response, Failure> {
    let is_bare = query.get("unwrap").is_some();
    let payload = if is_bare || body.0.is_empty() { body.0 } else { body.json()? };
    let payload = ServerHost(shared).rpc(&account, &id, &payload).ok_or_else(no_such_rpc)??;
    Ok(if is_bare {
        ([("content-type", "application/json")], payload).into_response()
    } else {
        Json(RpcCall { payload, ..RpcCall::default() }).into_response()
    })
}
