//! A network between a client and the server, which a test can slow, cut or encrypt.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use set3d_client::ServerAddress;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::{mpsc, watch},
    time::{Instant, sleep_until},
};
use tokio_rustls::{TlsAcceptor, rustls::ServerConfig};

use crate::host::Host;

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Open,
    /// What the client sends arrives; nothing comes back.
    Deaf,
    /// Nothing arrives either way, and nobody is told.
    Silent,
    /// Connections are closed.
    Cut,
    /// Connections that are open go on, and new ones get no answer.
    Congested,
}

pub type Delay = std::ops::RangeInclusive<Duration>;
pub type Log = Arc<Mutex<Vec<u8>>>;

pub struct Proxy {
    pub address: ServerAddress,
    pub line: watch::Sender<Line>,
    /// All that clients have sent.
    pub sent: Log,
}

impl Proxy {
    /// `delay` is each way.
    pub async fn start(host: &Host, delay: Duration, tls: Option<ServerConfig>) -> Self {
        Self::jittery(host, delay..=delay, tls).await
    }

    /// Each packet is delayed by a random time in the range, but never past a later one.
    pub async fn jittery(host: &Host, delay: Delay, tls: Option<ServerConfig>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a port");
        let (place, (line, state)) = (host.place(), watch::channel(Line::Open));
        let own = listener.local_addr().expect("an address").to_string();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let address = host.address.to_string().replace(&place, &own).replacen("http", scheme, 1);
        let tls = tls.map(|config| TlsAcceptor::from(Arc::new(config)));
        let sent = Log::default();
        let log = sent.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let (place, state, tls, log, delay) =
                    (place.clone(), state.clone(), tls.clone(), log.clone(), delay.clone());
                tokio::spawn(async move {
                    state.clone().wait_for(|&line| line != Line::Congested).await.ok()?;
                    let server = TcpStream::connect(place).await.ok()?;
                    client.set_nodelay(true).and(server.set_nodelay(true)).ok()?;
                    match tls {
                        Some(tls) => {
                            join(tls.accept(client).await.ok()?, server, delay, state, log).await
                        }
                        None => join(client, server, delay, state, log).await,
                    }
                    Some(())
                });
            }
        });
        Self { address: address.parse().expect("an address"), line, sent }
    }
}

/// Carries bytes both ways, as far as the line lets it.
pub async fn join(
    client: impl AsyncRead + AsyncWrite,
    server: impl AsyncRead + AsyncWrite,
    delay: Delay,
    line: watch::Receiver<Line>,
    log: Log,
) {
    let ((from_client, to_client), (from_server, to_server)) =
        (tokio::io::split(client), tokio::io::split(server));
    let mut cut = line.clone();
    tokio::select! {
        biased;
        _ = cut.wait_for(|&line| line == Line::Cut) => {}
        _ = carry(from_client, to_server, &delay, |bytes| {
            log.lock().expect("no panic").extend(bytes);
            *line.borrow() != Line::Silent
        }) => {}
        _ = carry(from_server, to_client, &delay, |_| matches!(*line.borrow(), Line::Open | Line::Congested)) => {}
    }
}

async fn carry(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    delay: &Delay,
    passes: impl Fn(&[u8]) -> bool,
) {
    let (sender, mut on_the_way) = mpsc::unbounded_channel();
    let read = async move {
        let (mut buffer, mut is_whole) = ([0; 4096], true);
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            // A stream never resumes after a gap.
            is_whole &= passes(&buffer[..length]);
            is_whole.then(|| {
                sender.send((
                    Instant::now() + rand::random_range(delay.clone()),
                    buffer[..length].to_vec(),
                ))
            });
        }
        if !is_whole {
            // Nor does its end get through.
            std::future::pending::<()>().await;
        }
    };
    let write = async {
        while let Some((at, bytes)) = on_the_way.recv().await {
            sleep_until(at).await;
            to.write_all(&bytes).await.and(to.flush().await).ok();
        }
    };
    tokio::join!(read, write);
}
