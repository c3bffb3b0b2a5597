//! One client's WebSocket.

use std::{collections::HashMap, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{
        State,
        ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade},
    },
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures_util::SinkExt;
use set3d_protocol::{
    JoinMetadata, Queue,
    nakama::{
        http::{Refusal, RpcCall},
        socket::{Frame, MAX_INBOUND_BYTES, Presence, SocketError, SocketReply, SocketRequest},
    },
};
use set3d_referee::{Departure, services};
use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, interval_at, timeout},
};

use crate::{
    Shared,
    database::StoredAccount,
    host::{ServerHost, no_such_rpc},
    http::{ClientAddress, Failure, Query, Signed},
    limits::{
        AccountLimit::{Joins, Messages, Requests},
        Peer, too_many,
    },
    matches::MatchHandle,
    new_id,
};

const PING_EVERY: Duration = Duration::from_secs(5);
/// A socket that has been silent this long, pings notwithstanding, is dead.
const SILENCE: Duration = Duration::from_secs(20);
/// A client that is this many messages behind is dropped. It catches up when it joins again.
const MAX_UNSENT: usize = 128;
const MAX_MATCHES: usize = 4;

/// A socket as matches and the matchmaker see it.
pub struct Client {
    pub presence: Presence,
    unsent: mpsc::Sender<Utf8Bytes>,
    overflowed: Notify,
}

impl Client {
    /// Queues a message without blocking. If the queue is full, the client is disconnected.
    pub fn send(&self, text: Utf8Bytes) {
        if self.unsent.try_send(text).is_err() {
            self.overflowed.notify_one();
        }
    }
}

pub fn encode(cid: String, message: Option<SocketReply>) -> Utf8Bytes {
    serde_json::to_string(&Frame { cid, message }).unwrap_or_default().into()
}

pub async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Arc<Peer>>,
    ClientAddress(address): ClientAddress,
    Signed(account): Signed,
    query: Query,
    upgrade: WebSocketUpgrade,
) -> Response {
    if query.get("format").is_some_and(|format| !matches!(format, "" | "json")) {
        return (StatusCode::BAD_REQUEST, "Invalid format parameter").into_response();
    }
    let forwarded = match (address != peer.address).then(|| shared.limits.admit_forwarded(address))
    {
        Some(None) => return Failure::from(too_many()).into_response(),
        counted => counted,
    };
    let upgrade = upgrade.max_message_size(MAX_INBOUND_BYTES).max_frame_size(MAX_INBOUND_BYTES);
    upgrade.read_buffer_size(1024).on_upgrade(async move |socket| {
        let (unsent, outgoing) = mpsc::channel(MAX_UNSENT);
        let presence = Presence {
            user_id: account.id.clone(),
            session_id: new_id(),
            username: account.username.clone(),
        };
        let client = Arc::new(Client { presence, unsent, overflowed: Notify::new() });
        let mut session = SocketSession { shared, account, client, matches: HashMap::new() };
        tracing::debug!(user_id = session.account.id, %address, "a socket opened");
        session.shared.sockets.add(&session.client);
        session.run(socket, outgoing).await;
        session.shared.sockets.remove(&session.client);
        tracing::debug!(user_id = session.account.id, "a socket closed");
        session.end().await;
        drop((peer, forwarded));
    })
}

struct SocketSession {
    shared: Arc<Shared>,
    account: StoredAccount,
    client: Arc<Client>,
    matches: HashMap<String, MatchHandle>,
}

/// Signals that the socket has closed or must be closed.
struct Close;

impl SocketSession {
    async fn run(&mut self, mut socket: WebSocket, mut outgoing: mpsc::Receiver<Utf8Bytes>) {
        let (mut pings, mut heard_at) =
            (interval_at(Instant::now() + PING_EVERY, PING_EVERY), Instant::now());
        let client = self.client.clone();
        loop {
            let step = tokio::select! {
                biased;
                () = client.overflowed.notified() => Err(Close),
                Some(text) = outgoing.recv() => write(&mut socket, Message::Text(text), &mut outgoing).await,
                _ = pings.tick() => match heard_at.elapsed() {
                    silence if silence > SILENCE => Err(Close),
                    silence if silence > PING_EVERY => write(&mut socket, Message::Ping(Default::default()), &mut outgoing).await,
                    _ => Ok(()),
                },
                message = socket.recv() => {
                    heard_at = Instant::now();
                    self.read(message.and_then(Result::ok)).await
                }
            };
            if step.is_err() {
                break;
            }
        }
        // Queued messages are sent before closing, because one of them may give the reason.
        let farewell = async {
            while let Ok(text) = outgoing.try_recv() {
                socket.feed(Message::Text(text)).await?;
            }
            socket.close().await
        };
        timeout(Duration::from_secs(1), farewell).await.ok();
    }

    async fn end(self) {
        self.shared.matchmaker.remove(&self.client, None);
        for handle in self.matches.values() {
            handle.leave(&self.client, Departure::Dropped).await;
        }
    }

    async fn read(&mut self, message: Option<Message>) -> Result<(), Close> {
        let frame = match message.ok_or(Close)? {
            Message::Text(text) => {
                Some(serde_json::from_str::<Frame<SocketRequest>>(&text).map_err(|_| Close)?)
            }
            Message::Ping(_) | Message::Pong(_) => None,
            Message::Binary(_) | Message::Close(_) => return Err(Close),
        };
        let (limits, user_id) = (&self.shared.limits, &self.account.id);
        let is_still_there = || self.shared.database.has_user(user_id) == Ok(true);
        let allows = |limit| limits.allows_account(limit, user_id);
        let mut is_too_soon = false;
        let allowed = match frame.as_ref().and_then(|frame| frame.message.as_ref()) {
            Some(SocketRequest::MatchDataSend(_)) => allows(Messages),
            Some(SocketRequest::MatchJoin { .. }) => allows(Joins) && is_still_there(),
            // Over the limit these get an error, as on Nakama. Only a flood closes the socket.
            Some(SocketRequest::MatchmakerAdd { .. } | SocketRequest::Rpc(_)) => {
                is_too_soon = !allows(Requests);
                if is_too_soon { allows(Messages) } else { is_still_there() }
            }
            _ => allows(Requests),
        };
        let Some(Frame { cid, message }) = allowed.then_some(frame).ok_or(Close)? else {
            return Ok(());
        };
        let Some(request) = message else {
            let unknown =
                SocketError::new(SocketError::UNRECOGNIZED_PAYLOAD, "Unrecognized message.");
            self.client.send(encode(cid, Some(SocketReply::Error(unknown))));
            return Err(Close);
        };
        let is_data = matches!(request, SocketRequest::MatchDataSend(_));
        let reply =
            if is_too_soon { Err(exception(too_many())) } else { self.answer(request).await };
        let reply = reply.unwrap_or_else(|error| Some(SocketReply::Error(error)));
        if !is_data {
            self.client.send(encode(cid, reply));
        }
        Ok(())
    }

    async fn answer(&mut self, request: SocketRequest) -> Result<Option<SocketReply>, SocketError> {
        let mut host = ServerHost(self.shared.clone());

        Ok(match request {
            SocketRequest::MatchDataSend(data) => {
                if let Some(handle) = self.matches.get(&data.match_id) {
                    handle
                        .deliver(
                            &self.client,
                            self.shared.clock.steady_ms(),
                            data.op_code,
                            data.data,
                        )
                        .await;
                }
                None
            }
            SocketRequest::MatchJoin { match_id, metadata } => {
                Some(self.join(match_id, metadata.unwrap_or_default()).await?)
            }
            SocketRequest::MatchLeave { match_id } => {
                if let Some(handle) = self.matches.remove(&match_id) {
                    handle.leave(&self.client, Departure::Left).await;
                }
                None
            }
            SocketRequest::MatchmakerAdd { string_properties } => {
                let queue = string_properties.get(Queue::PROPERTY).map_or("", String::as_str);
                let is_fresh = string_properties.get(Queue::FRESH).is_some_and(|it| it == "true");
                let caller = host.caller(&self.account);
                let ticket =
                    services::ticket(&mut host, &caller, queue, is_fresh).map_err(exception)?;
                Some(SocketReply::MatchmakerTicket {
                    ticket: crate::matchmaker::add(host, &self.client, ticket)?,
                })
            }
            SocketRequest::MatchmakerRemove { ticket } => {
                let removed = self.shared.matchmaker.remove(&self.client, Some(&ticket));
                removed.then_some(None).ok_or(SocketError::new(
                    SocketError::BAD_INPUT,
                    "Matchmaker ticket not found",
                ))?
            }
            SocketRequest::Rpc(RpcCall { id, payload }) => {
                let missing =
                    || SocketError::new(SocketError::RUNTIME_FUNCTION_NOT_FOUND, no_such_rpc());
                let payload = host
                    .rpc(&self.account, &id, &payload)
                    .ok_or_else(missing)?
                    .map_err(exception)?;
                Some(SocketReply::Rpc(RpcCall { id, payload }))
            }
            SocketRequest::Ping {} => Some(SocketReply::Pong {}),
        })
    }

    async fn join(
        &mut self,
        match_id: String,
        metadata: JoinMetadata,
    ) -> Result<SocketReply, SocketError> {
        if !match_id.contains('.') {
            return Err(SocketError::new(SocketError::BAD_INPUT, "Invalid match ID"));
        }
        self.matches.retain(|_, handle| handle.is_running());
        if self.matches.len() >= MAX_MATCHES && !self.matches.contains_key(&match_id) {
            return Err(SocketError::new(
                SocketError::MATCH_JOIN_REJECTED,
                "leave another match first",
            ));
        }
        let not_found = || SocketError::new(SocketError::MATCH_NOT_FOUND, "Match not found");
        let handle = self.shared.matches.get(&match_id).ok_or_else(not_found)?;
        let others = handle.join(&self.client, metadata).await.ok_or_else(not_found)?;
        let presences = others
            .map_err(|refusal| SocketError::new(SocketError::MATCH_JOIN_REJECTED, refusal))?;
        self.matches.insert(match_id.clone(), handle);
        let own = self.client.presence.clone();
        Ok(SocketReply::Match {
            match_id,
            authoritative: true,
            size: presences.len(),
            presences,
            own,
        })
    }
}

fn exception(refusal: Refusal) -> SocketError {
    SocketError::new(SocketError::RUNTIME_FUNCTION_EXCEPTION, refusal)
}

/// Writes a message and whatever else is waiting, as one packet.
async fn write(
    socket: &mut WebSocket,
    first: Message,
    rest: &mut mpsc::Receiver<Utf8Bytes>,
) -> Result<(), Close> {
    let all = async {
        socket.feed(first).await?;
        while let Ok(text) = rest.try_recv() {
            socket.feed(Message::Text(text)).await?;
        }
        socket.flush().await
    };
    timeout(SILENCE, all).await.ok().and_then(Result::ok).ok_or(Close)
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_client_is_dropped_when_it_is_more_than_128_messages_behind() {
        let (unsent, _unread) = mpsc::channel(MAX_UNSENT);
        let client = Client { presence: Presence::default(), unsent, overflowed: Notify::new() };
        let is_dropped = || client.overflowed.notified().now_or_never().is_some();
        (0..128).for_each(|_| client.send("{}".into()));
        assert!(!is_dropped());
        client.send("{}".into());
        assert!(is_dropped());
    }
}
