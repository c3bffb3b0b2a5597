//! Accepts connections, and drops those that are too many or too slow.

use std::{io, sync::Arc, time::Duration};

use axum::Router;
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
};
use tokio_io_timeout::TimeoutWriter;

use crate::{Endpoint, limits::Peer};

/// How long a request's head may take, and how long an idle connection is kept.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 16 << 10;

/// How long a write may stall because the client is not reading.
const WRITE_TIMEOUT: Duration = Duration::from_secs(20);
/// The size of the kernel's send buffer for each client, which by default grows to megabytes.
const SEND_BUFFER_BYTES: usize = 64 << 10;

/// The pause after a failed `accept`, which is nearly always a lack of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

pub fn start(listener: std::net::TcpListener, endpoint: Endpoint) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    tokio::spawn(async move {
        loop {
            match listener.accept().await {
                Ok((stream, from)) => {
                    stream.set_nodelay(true).ok();
                    SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES).ok();
                    endpoint.accept(stream, from.ip());
                }
                Err(error) => {
                    if endpoint.shared.limits.may_warn() {
                        tracing::warn!(%error, "cannot accept a connection");
                    }
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    });
    Ok(())
}

/// Answers the requests on one connection, until it closes or becomes a WebSocket.
pub async fn serve(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    peer: Peer,
    routes: Router,
) {
    let (address, peer, routes) = (peer.address, Arc::new(peer), TowerToHyperService::new(routes));
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(WRITE_TIMEOUT));
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT).max_buf_size(MAX_HEAD_BYTES);
    let connection = builder.serve_connection(TokioIo::new(Box::pin(stream)), service);
    if let Err(error) = connection.with_upgrades().await {
        tracing::debug!(%address, %error, "a connection was dropped");
    }
}

#[cfg(test)]
mod tests {
    use tokio::{io::AsyncWriteExt, time::timeout};

    use super::*;
    use crate::Config;

    #[tokio::test(start_paused = true)]
    async fn a_client_that_asks_and_never_reads_is_dropped() {
        let dir = tempfile::tempdir().unwrap();
        let endpoint =
            Endpoint::open(&Config::new(([127, 0, 0, 1], 0).into(), dir.path().into())).unwrap();
        let (mut client, server) = tokio::io::duplex(1024);
        endpoint.accept(server, [192, 0, 2, 1].into());
        let flood = async {
            while client.write_all(b"GET /healthcheck HTTP/1.1\r\nHost: a\r\n\r\n").await.is_ok() {}
        };
        assert!(timeout(WRITE_TIMEOUT * 2, flood).await.is_ok());
    }
}
