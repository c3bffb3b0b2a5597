//! The WebSocket.

use std::{collections::VecDeque, io, sync::Arc, time::Duration};

use set3d_protocol::{
    JoinMetadata, OP_CODE, Queue,
    nakama::{
        http::RpcCall,
        socket::{Frame, MatchData, SocketReply, SocketRequest},
    },
    rpc::{Census, Rpc, TakeCensus},
};

use crate::{Error, ServerAddress, Transport, api::json, transport::TextSocket};

/// How long the server may be silent before it is pinged. After twice as long the socket fails,
/// which leaves most of the seat's hold time for reconnecting.
const QUIET: Duration = Duration::from_secs(3);

/// The limit on unsolicited messages buffered while a reply is awaited. Each counts as 1 KiB or more.
const MAX_BACKLOG_BYTES: usize = 2 << 20;
const LEAST_BYTES: usize = 1 << 10;

/// An open socket. It cannot be used after any error other than [`Error::Socket`].
pub struct Socket {
    transport: Arc<dyn Transport>,
    stream: Box<dyn TextSocket>,
    last_cid: u64,
    /// The buffered unsolicited messages, each with the size that counts toward the limit.
    backlog: VecDeque<(SocketReply, usize)>,
    quiet_until: Duration,
    is_pinged: bool,
}

impl Socket {
    /// Opens a socket with a session token.
    pub async fn connect(
        transport: Arc<dyn Transport>,
        address: &ServerAddress,
        token: &str,
    ) -> Result<Self, Error> {
        let stream = transport.with_timeout(transport.socket(address, token)).await?;
        let quiet_until = transport.now() + QUIET;
        Ok(Self {
            transport,
            stream,
            last_cid: 0,
            backlog: VecDeque::new(),
            quiet_until,
            is_pinged: false,
        })
    }

    /// Joins a match. Its first messages may already be waiting in [`Socket::next`].
    pub async fn join(&mut self, match_id: &str, metadata: JoinMetadata) -> Result<(), Error> {
        match self
            .request(SocketRequest::MatchJoin {
                match_id: match_id.into(),
                metadata: Some(metadata),
            })
            .await?
        {
            Some(SocketReply::Match { authoritative: true, .. }) => Ok(()),
            _ => Err(Error::UnexpectedReply),
        }
    }

    /// Leaves a match on purpose.
    pub async fn leave(&mut self, match_id: &str) -> Result<(), Error> {
        self.request(SocketRequest::MatchLeave { match_id: match_id.into() }).await?;
        self.backlog.retain(
            |(it, _)| !matches!(it, SocketReply::MatchData(data) if data.match_id == match_id),
        );
        Ok(())
    }

    /// Enters a queue, and returns the ticket. A Ranked search widens unless it is fresh.
    pub async fn search(&mut self, queue: Queue, is_fresh: bool) -> Result<String, Error> {
        let string_properties = [
            (Queue::PROPERTY.into(), queue.as_str().into()),
            (Queue::FRESH.into(), is_fresh.to_string()),
        ]
        .into();
        match self.request(SocketRequest::MatchmakerAdd { string_properties }).await? {
            Some(SocketReply::MatchmakerTicket { ticket }) => Ok(ticket),
            _ => Err(Error::UnexpectedReply),
        }
    }

    /// Takes a ticket back. Returns false if it has just been matched.
    pub async fn withdraw(&mut self, ticket: String) -> Result<bool, Error> {
        match self.request(SocketRequest::MatchmakerRemove { ticket }).await {
            Err(Error::Socket(_)) => Ok(false),
            result => result.map(|_| true),
        }
    }

    /// Asks how many are here.
    pub async fn census(&mut self) -> Result<Census, Error> {
        let call = RpcCall { id: TakeCensus::ID.into(), payload: json(&TakeCensus {}) };
        match self.request(SocketRequest::Rpc(call)).await? {
            Some(SocketReply::Rpc(reply)) => {
                serde_json::from_str(&reply.payload).map_err(|_| Error::UnexpectedReply)
            }
            _ => Err(Error::UnexpectedReply),
        }
    }

    /// Sends match data, to which Nakama itself makes no reply.
    pub async fn send_data(&mut self, match_id: &str, data: Vec<u8>) -> Result<(), Error> {
        let data = MatchData { match_id: match_id.into(), op_code: OP_CODE, data };
        self.send(String::new(), SocketRequest::MatchDataSend(data)).await
    }

    /// Sends any request and waits for its reply, which may be empty.
    pub async fn request(&mut self, request: SocketRequest) -> Result<Option<SocketReply>, Error> {
        self.last_cid += 1;
        let cid = self.last_cid.to_string();
        self.send(cid.clone(), request).await?;
        self.transport
            .clone()
            .with_timeout(async {
                while self.backlog.iter().map(|(_, bytes)| bytes).sum::<usize>() < MAX_BACKLOG_BYTES
                {
                    match self.read().await? {
                        (Frame { cid: of, message: Some(SocketReply::Error(error)) }, _)
                            if of == cid =>
                        {
                            return Err(Error::Socket(error));
                        }
                        (frame, _) if frame.cid == cid => return Ok(frame.message),
                        (frame, bytes) => {
                            self.backlog.extend(frame.message.zip(Some(bytes.max(LEAST_BYTES))))
                        }
                    }
                }
                Err(Error::UnexpectedReply)
            })
            .await
    }

    /// Waits for the next message that is not a reply to a request. It is cancellation-safe.
    pub async fn next(&mut self) -> Result<SocketReply, Error> {
        if let Some((message, _)) = self.backlog.pop_front() {
            return Ok(message);
        }
        loop {
            if let Some(message) = self.read().await?.0.message {
                return Ok(message);
            }
        }
    }

    async fn send(&mut self, cid: String, request: SocketRequest) -> Result<(), Error> {
        let text = json(&Frame { cid, message: Some(request) });
        self.transport.with_timeout(self.stream.send(text)).await
    }

    /// The next frame other than the answer to this socket's own ping, and its length.
    async fn read(&mut self) -> Result<(Frame<SocketReply>, usize), Error> {
        loop {
            let heard = self.transport.before(self.quiet_until, self.stream.receive()).await;
            self.quiet_until = self.transport.now() + QUIET;
            let was_pinged = std::mem::replace(&mut self.is_pinged, heard.is_none());
            match heard.transpose()? {
                None if was_pinged => return Err(io::Error::from(io::ErrorKind::TimedOut).into()),
                // A browser cannot send the WebSocket's own kind of ping.
                None => self.send(String::new(), SocketRequest::Ping {}).await?,
                Some(text) => {
                    match serde_json::from_str(&text).map_err(|_| Error::UnexpectedReply)? {
                        Frame { cid, message: Some(SocketReply::Pong {}) } if cid.is_empty() => {}
                        frame => return Ok((frame, text.len())),
                    }
                }
            }
        }
    }
}
