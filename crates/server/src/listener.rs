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

use crate::{Endpoint, https::Tls, limits::Peer};

/// How long a request's head may take, and how long an idle connection is kept.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 16 << 10;

/// How long a write may stall because the client is not reading.
const WRITE_TIMEOUT: Duration = Duration::from_secs(20);
/// How much the kernel keeps for a client that is not reading. By default it grows to megabytes.
const MAX_UNSENT_BYTES: u32 = 64 << 10;

/// The pause after a failed `accept`, which is nearly always a lack of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

pub fn start(
    listener: std::net::TcpListener,
    endpoint: Endpoint,
    tls: Option<Tls>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    tokio::spawn(async move {
        loop {
            match listener.accept().await {
                Ok((stream, from)) => {
                    stream.set_nodelay(true).ok();
                    limit_unsent(SockRef::from(&stream)).ok();
                    match tls.clone() {
                        Some(tls) => endpoint.accept_after(tls.accept(stream), from.ip()),
                        None => endpoint.accept(stream, from.ip()),
                    }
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

fn limit_unsent(socket: SockRef) -> io::Result<()> {
    cfg_select! {
        // This leaves out what is on its way, so it does not slow a distant player's download.
        target_os = "linux" => socket.set_tcp_notsent_lowat(MAX_UNSENT_BYTES),
        _ => socket.set_send_buffer_size(MAX_UNSENT_BYTES as usize),
    }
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
