//! The HTTP API, signed in as one device.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
};
use http::{Method, header};
use serde::{Serialize, de::DeserializeOwned};
use set3d_protocol::{
    LadderMetadata,
    nakama::http::{Claims, Code, Device, Record, RecordList, Refresh, Refusal, Session},
    rpc::Rpc,
};
use set3d_session::online::{Leaderboard, Place, Problem};
use set3d_storage::save::Credentials;
use tokio::sync::Mutex;

use crate::{Error, ServerAddress, Socket, Transport};

const LONGEST_TOKEN_LIFE: Duration = Duration::from_secs(86_400);

/// How many leaderboard places are fetched around the player's own, including that one.
const AROUND: usize = 5;

/// One device on one server. It signs in and refreshes its token as needed; clones share the token.
#[derive(Clone)]
pub struct Api(Arc<Inner>);

struct Inner {
    transport: Arc<dyn Transport>,
    address: ServerAddress,
    device_id: String,
    /// The id of the only account that this device may sign in to, once it is known.
    expected: OnceLock<String>,
    signed_in: Mutex<Option<SignedIn>>,
}

#[derive(Clone)]
struct SignedIn {
    session: Session,
    user_id: String,
    lifetime: Duration,
    /// When to refresh the token, by the transport's clock, which need not agree with the server's.
    stale_at: Duration,
}

impl SignedIn {
    /// Reads a session's token. Nakama's refreshed tokens keep the first one's issue time, which
    /// overstates their lifetime, so it is capped at `longest`, the previous token's lifetime.
    fn new(session: Session, longest: Duration, now: Duration) -> Option<Self> {
        let payload = URL_SAFE_NO_PAD.decode(session.token.split('.').nth(1)?).ok()?;
        let Claims { uid, exp, iat, .. } = serde_json::from_slice(&payload).ok()?;
        let lifetime = Duration::from_secs(exp.saturating_sub(iat)).min(longest);
        // The user id is put into URLs, so only hex digits and dashes are accepted.
        let user_id = uid.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-').then_some(uid)?;
        Some(Self { session, user_id, lifetime, stale_at: now + lifetime * 3 / 4 })
    }
}

impl Api {
    /// Creates the client without contacting the server.
    pub fn new(transport: Arc<dyn Transport>, address: ServerAddress, device_id: String) -> Self {
        Self(Arc::new(Inner {
            transport,
            address,
            device_id,
            expected: OnceLock::new(),
            signed_in: Mutex::default(),
        }))
    }

    /// Creates the client with the device id that the credentials hold for this server.
    pub fn of(
        transport: Arc<dyn Transport>,
        address: ServerAddress,
        credentials: &Credentials,
    ) -> Result<Self, Problem> {
        let device_id = credentials
            .device_id(&address.origin())
            .map_err(|error| Problem::Credentials(error.to_string()))?;
        Ok(Self::new(transport, address, device_id))
    }

    /// The transport that carries its requests.
    pub fn transport(&self) -> &Arc<dyn Transport> {
        &self.0.transport
    }

    /// The server's scheme, host and port.
    pub fn origin(&self) -> String {
        self.0.address.origin()
    }

    /// Restricts sign-in to this account. No account is created afterwards, and signing in to
    /// another fails with `NOT_FOUND`.
    pub fn expect_account(&self, user_id: String) {
        self.0.expected.get_or_init(|| user_id);
    }

    /// Whether [`Api::expect_account`] has been called.
    pub fn expects_account(&self) -> bool {
        self.0.expected.get().is_some()
    }

    /// The id of the device's account.
    pub async fn user_id(&self) -> Result<String, Error> {
        Ok(self.sign_in(None).await?.user_id)
    }

    /// A session token that is fresh now.
    pub async fn token(&self) -> Result<String, Error> {
        Ok(self.sign_in(None).await?.session.token)
    }

    /// Calls one of the game's RPCs.
    pub async fn rpc<R: Rpc>(&self, request: &R) -> Result<R::Reply, Error> {
        self.call(Method::POST, &format!("/v2/rpc/{}?unwrap", R::ID), Some(request)).await
    }

    /// The best `limit` records of a leaderboard, the account's own and those round it. A board
    /// that nobody has played for yet is empty.
    pub async fn leaderboard(&self, board: &str, limit: usize) -> Result<Leaderboard, Error> {
        let user_id = self.user_id().await?;
        let path = format!("/v2/leaderboard/{board}?limit={limit}&owner_ids={user_id}");
        let mut list = match self.get(&path).await {
            Err(error) if error.code() == Some(Code::NOT_FOUND) => RecordList::default(),
            list => list?,
        };
        let place = |Record { rank, owner_id, username: name, score, metadata, .. }| Place {
            rank,
            owner_id,
            name,
            score,
            matches: serde_json::from_str(&metadata).ok().map(|it: LadderMetadata| it.matches),
        };
        let top = list.records.into_iter().take(limit).map(place).collect();
        let (own, mut around) = (list.owner_records.pop().map(place), Vec::new());
        if own.as_ref().is_some_and(|own| own.rank > limit.saturating_sub(AROUND / 2) as u64) {
            let near: RecordList = self
                .get(&format!("/v2/leaderboard/{board}/owner/{user_id}?limit={AROUND}"))
                .await?;
            let after_top = near.records.into_iter().filter(|it| it.rank > limit as u64);
            around.extend(after_top.take(AROUND).map(place));
        }
        Ok(Leaderboard { top, own, around })
    }

    /// Opens the WebSocket.
    pub async fn socket(&self) -> Result<Socket, Error> {
        self.with_token(|token| async move {
            Socket::connect(self.0.transport.clone(), &self.0.address, &token).await
        })
        .await
    }

    /// Sends a signed-in `GET` request and parses the JSON reply.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        self.call(Method::GET, path, None::<&()>).await
    }

    /// Sends a signed-in request with an optional JSON body, and parses the JSON reply.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Option<&impl Serialize>,
    ) -> Result<T, Error> {
        let body = body.map(json).unwrap_or_default();
        self.with_token(|token| {
            self.exchange(method.clone(), path, format!("Bearer {token}"), body.clone())
        })
        .await
    }

    /// Runs `attempt` with a token, and once more with a new one if the server rejects the first.
    async fn with_token<T, F>(&self, attempt: impl Fn(String) -> F) -> Result<T, Error>
    where
        F: Future<Output = Result<T, Error>>,
    {
        let token = self.token().await?;
        match attempt(token.clone()).await {
            Err(error) if error.code() == Some(Code::UNAUTHENTICATED) => {
                attempt(self.sign_in(Some(&token)).await?.session.token).await
            }
            result => result,
        }
    }

    async fn sign_in(&self, refused: Option<&str>) -> Result<SignedIn, Error> {
        let mut slot = self.0.signed_in.lock().await;
        let is_good = |it: &&SignedIn| {
            self.0.transport.now() < it.stale_at && Some(&*it.session.token) != refused
        };
        if let Some(signed_in) = slot.as_ref().filter(is_good) {
            return Ok(signed_in.clone());
        }
        let key = format!("Basic {}", STANDARD.encode(format!("{}:", self.0.address.key())));
        let sign_up = format!("/v2/account/authenticate/device?create={}", !self.expects_account());
        let post = |path, body| self.exchange(Method::POST, path, key.clone(), body);
        let refreshed = match slot.take() {
            Some(old) => {
                let refresh = Refresh { token: old.session.refresh_token };
                Some((post("/v2/account/session/refresh", json(&refresh)).await, old.lifetime))
            }
            None => None,
        };
        let (session, longest) = match refreshed {
            None | Some((Err(Error::Refused(_)), _)) => {
                let device = Device { id: self.0.device_id.clone() };
                (post(&sign_up, json(&device)).await?, LONGEST_TOKEN_LIFE)
            }
            Some((session, lifetime)) => (session?, lifetime),
        };
        let signed_in = SignedIn::new(session, longest, self.0.transport.now())
            .ok_or(Error::UnexpectedReply)?;
        if self.0.expected.get().is_some_and(|expected| *expected != signed_in.user_id) {
            return Err(Error::Refused(Refusal::new(
                Code::NOT_FOUND,
                "the device has another account now",
            )));
        }
        Ok(slot.insert(signed_in).clone())
    }

    async fn exchange<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        authorization: String,
        body: String,
    ) -> Result<T, Error> {
        let request = http::Request::builder()
            .method(method)
            .uri(path)
            .header(header::AUTHORIZATION, authorization)
            .header(header::CONTENT_TYPE, "application/json")
            .body(body)
            .map_err(|_| Error::UnexpectedReply)?;
        let Inner { transport, address, .. } = &*self.0;
        let reply = transport.with_timeout(transport.http(address, request)).await?;
        tracing::debug!(path, status = reply.status().as_u16(), "an HTTP reply");
        if reply.status().is_success() {
            serde_json::from_slice(reply.body()).map_err(|_| Error::UnexpectedReply)
        } else {
            Err(serde_json::from_slice(reply.body())
                .map_or(Error::of_status(reply.status()), Error::Refused))
        }
    }
}

/// Serializes a value to JSON, which cannot fail for any of the protocol's types.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refreshed_token_lasts_no_longer_than_the_first() {
        let until = |exp: u64| {
            let claims =
                serde_json::json!({ "tid": "", "uid": "a1", "usn": "", "iat": 1000, "exp": exp });
            let token = format!("h.{}.s", URL_SAFE_NO_PAD.encode(claims.to_string()));
            Session { token, created: false, refresh_token: String::new() }
        };
        let first = SignedIn::new(until(1060), LONGEST_TOKEN_LIFE, Duration::ZERO).unwrap();
        let refreshed = SignedIn::new(until(4600), first.lifetime, Duration::ZERO).unwrap();
        assert_eq!([first.lifetime, refreshed.lifetime], [Duration::from_secs(60); 2]);
    }
}
