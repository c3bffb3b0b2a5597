//! HTTP and WebSockets on reqwest, which uses hyper on a desktop or phone and the page's own
//! `fetch` and `WebSocket` in a browser.

use std::io;

use futures_util::{SinkExt, StreamExt};
use reqwest_websocket::{Message, Upgrade, WebSocket};

#[cfg(not(target_family = "wasm"))]
use super::native::{known_cause, socket_limits};
use super::{Task, TextSocket};
use crate::{Error, ServerAddress};

const MAX_REPLY_BYTES: usize = 1 << 20;

/// The half of a [`Transport`](super::Transport) that is the same on every platform.
#[derive(Clone, Default)]
pub struct WebClient(pub reqwest::Client);

impl WebClient {
    /// [`Transport::http`](super::Transport::http).
    pub async fn http(
        &self,
        server: &ServerAddress,
        request: http::Request<String>,
    ) -> Result<http::Response<Vec<u8>>, Error> {
        let (head, body) = request.into_parts();
        let request = self.0.request(head.method, format!("{}{}", server.origin(), head.uri));
        let response = request.headers(head.headers).body(body).send().await.map_err(failure)?;
        let mut reply = http::Response::new(Vec::new());
        *reply.status_mut() = response.status();
        let mut chunks = response.bytes_stream();
        while let Some(chunk) = chunks.next().await {
            reply.body_mut().extend(chunk.map_err(failure)?);
            if reply.body().len() > MAX_REPLY_BYTES {
                return Err(Error::UnexpectedReply);
            }
        }
        Ok(reply)
    }

    /// [`Transport::socket`](super::Transport::socket).
    pub async fn socket(
        &self,
        server: &ServerAddress,
        token: &str,
    ) -> Result<Box<dyn TextSocket>, Error> {
        let url = format!("{}/ws?format=json", server.origin().replacen("http", "ws", 1));
        let request = cfg_select! {
            // A browser cannot set a WebSocket's headers, so the token goes in the URL.
            target_family = "wasm" => self.0.get(format!("{url}&token={token}")).upgrade(),
            // The token goes in a header, because proxies log URLs.
            _ => self.0.get(url).bearer_auth(token).upgrade().web_socket_config(socket_limits()),
        };
        let response = request.send().await.map_err(failure)?;
        Ok(Box::new(response.into_websocket().await.map_err(failure)?))
    }
}

impl TextSocket for WebSocket {
    fn send(&mut self, text: String) -> Task<'_, Result<(), Error>> {
        Box::pin(async { SinkExt::send(self, Message::Text(text)).await.map_err(failure) })
    }

    fn receive(&mut self) -> Task<'_, Result<String, Error>> {
        Box::pin(async {
            loop {
                match self.next().await.transpose().map_err(failure)? {
                    Some(Message::Text(text)) => return Ok(text),
                    None | Some(Message::Close { .. }) => {
                        return Err(io::Error::from(io::ErrorKind::ConnectionReset).into());
                    }
                    Some(_) => {}
                }
            }
        })
    }
}

/// Converts an error. Only its innermost cause is kept: the others name the URL, which can hold a token.
fn failure(error: impl std::error::Error + 'static) -> Error {
    let causes = || std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    #[cfg(not(target_family = "wasm"))]
    if let Some(known) = causes().find_map(known_cause) {
        return known;
    }
    io::Error::other(causes().skip(1).last().map(ToString::to_string).unwrap_or_default()).into()
}
