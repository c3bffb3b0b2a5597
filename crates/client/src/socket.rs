//! The WebSocket.

use std::{collections::VecDeque, io, time::Duration};

use futures_util::{SinkExt, StreamExt};
use set3d_protocol::{
    JoinMetadata, OP_CODE, Queue, ServerMessage,
    nakama::socket::{Frame, MatchData, Reply, Request},
};
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{self, Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::{
    Error, ServerAddress,
    api::json,
    transport::{self, Stream, promptly},
};

/// A server that has been silent this long is pinged, and after twice as long given up. That leaves
/// most of the time for which a seat is held.
const QUIET: Duration = Duration::from_secs(3);

/// How much may come unasked while replies are waited for. A message counts as 1 KiB at least.
const MAX_BACKLOG_BYTES: usize = 2 << 20;
const LEAST_BYTES: usize = 1 << 10;

/// Pongs pile up here if a server pings and does not read.
const MAX_UNSENT_BYTES: usize = 256 << 10;

/// An open socket. After an error other than [`Error::Socket`] it is of no more use.
pub struct Socket {
    stream: WebSocketStream<Box<dyn Stream>>,
    last_cid: u64,
    /// Each with the bytes that it counts as.
    backlog: VecDeque<(Reply, usize)>,
    quiet_until: Instant,
    is_pinged: bool,
}

impl From<tungstenite::Error> for Error {
    fn from(error: tungstenite::Error) -> Self {
        match error {
            tungstenite::Error::Http(response) => Self::of_status(response.status()),
            tungstenite::Error::Capacity(_) | tungstenite::Error::HttpFormat(_) => Self::Foreign,
            other => io::Error::other(other).into(),
        }
    }
}

impl Socket {
    /// Opens one with a session token. The token goes in a header, which proxies do not log.
    pub async fn connect(address: &ServerAddress, token: &str) -> Result<Self, Error> {
        let mut request =
            format!("ws://{}/ws?format=json", address.authority()).into_client_request()?;
        let authorization = format!("Bearer {token}").parse().map_err(|_| Error::Foreign)?;
        request.headers_mut().insert(http::header::AUTHORIZATION, authorization);
        let limit = Some(ServerMessage::MAX_BYTES * 2);
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .max_write_buffer_size(MAX_UNSENT_BYTES)
            .max_message_size(limit)
            .max_frame_size(limit);
        let open = async {
            Ok(client_async_with_config(request, transport::connect(address).await?, Some(config))
                .await?)
        };
        let (stream, _) = promptly(open).await?;
        Ok(Self {
            stream,
            last_cid: 0,
            backlog: VecDeque::new(),
            quiet_until: Instant::now() + QUIET,
            is_pinged: false,
        })
    }

    /// Joins a match. Its first messages may already be waiting in [`Socket::next`].
    pub async fn join(&mut self, match_id: &str, metadata: JoinMetadata) -> Result<(), Error> {
        match self
            .request(Request::MatchJoin { match_id: match_id.into(), metadata: Some(metadata) })
            .await?
        {
            Some(Reply::Match { authoritative: true, .. }) => Ok(()),
            _ => Err(Error::Foreign),
        }
    }

    /// Leaves a match on purpose.
    pub async fn leave(&mut self, match_id: &str) -> Result<(), Error> {
        self.request(Request::MatchLeave { match_id: match_id.into() }).await?;
        self.backlog
            .retain(|(it, _)| !matches!(it, Reply::MatchData(data) if data.match_id == match_id));
        Ok(())
    }

    /// Enters a queue, and returns the ticket. The server decides everything else about it.
    pub async fn search(&mut self, queue: Queue) -> Result<String, Error> {
        let string_properties = [(Queue::PROPERTY.into(), queue.as_str().into())].into();
        match self.request(Request::MatchmakerAdd { string_properties }).await? {
            Some(Reply::MatchmakerTicket { ticket }) => Ok(ticket),
            _ => Err(Error::Foreign),
        }
    }

    /// Takes a ticket back. Returns false if it has just been matched.
    pub async fn withdraw(&mut self, ticket: String) -> Result<bool, Error> {
        match self.request(Request::MatchmakerRemove { ticket }).await {
            Err(Error::Socket(_)) => Ok(false),
            result => result.map(|_| true),
        }
    }

    /// Sends match data, to which Nakama itself makes no reply.
    pub async fn send_data(&mut self, match_id: &str, data: Vec<u8>) -> Result<(), Error> {
        let data = MatchData { match_id: match_id.into(), op_code: OP_CODE, data };
        self.send(String::new(), Request::MatchDataSend(data)).await
    }

    /// Sends any request and waits for its reply, which may be empty.
    pub async fn request(&mut self, request: Request) -> Result<Option<Reply>, Error> {
        self.last_cid += 1;
        let cid = self.last_cid.to_string();
        self.send(cid.clone(), request).await?;
        promptly(async {
            while self.backlog.iter().map(|(_, bytes)| bytes).sum::<usize>() < MAX_BACKLOG_BYTES {
                match self.read().await? {
                    (Frame { cid: of, message: Some(Reply::Error(error)) }, _) if of == cid => {
                        return Err(Error::Socket(error));
                    }
                    (frame, _) if frame.cid == cid => return Ok(frame.message),
                    (frame, bytes) => {
                        self.backlog.extend(frame.message.zip(Some(bytes.max(LEAST_BYTES))))
                    }
                }
            }
            Err(Error::Foreign)
        })
        .await
    }

    /// The next message that came unasked. It loses nothing if it is cancelled.
    pub async fn next(&mut self) -> Result<Reply, Error> {
        if let Some((message, _)) = self.backlog.pop_front() {
            return Ok(message);
        }
        loop {
            if let Some(message) = self.read().await?.0.message {
                return Ok(message);
            }
        }
    }

    async fn send(&mut self, cid: String, request: Request) -> Result<(), Error> {
        let text = json(&Frame { cid, message: Some(request) });
        promptly(async { Ok(self.stream.send(Message::text(text)).await?) }).await
    }

    /// The next frame, and its length.
    async fn read(&mut self) -> Result<(Frame<Reply>, usize), Error> {
        loop {
            let heard = timeout_at(self.quiet_until, self.stream.next()).await;
            self.quiet_until = Instant::now() + QUIET;
            let was_pinged = std::mem::replace(&mut self.is_pinged, heard.is_err());
            match heard.map(Option::transpose) {
                Err(silence) if was_pinged => return Err(io::Error::from(silence).into()),
                Err(_) => {
                    promptly(async {
                        Ok(self.stream.send(Message::Ping(Default::default())).await?)
                    })
                    .await?
                }
                Ok(message) => match message? {
                    Some(Message::Text(text)) => {
                        let frame = serde_json::from_str(&text).map_err(|_| Error::Foreign)?;
                        return Ok((frame, text.len()));
                    }
                    None | Some(Message::Close(_)) => {
                        return Err(io::Error::from(io::ErrorKind::ConnectionReset).into());
                    }
                    Some(_) => {}
                },
            }
        }
    }
}
