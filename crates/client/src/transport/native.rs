//! The transport of desktops and phones, on Tokio and rustls.

use std::{
    io,
    sync::{Arc, LazyLock, mpsc},
    time::Duration,
};

use reqwest_websocket::HandshakeError;
use rustls::{ClientConfig, RootCertStore};
use set3d_protocol::ServerMessage;
use tokio::{
    runtime::{self, Handle, Runtime},
    time::Instant,
};
use tungstenite::protocol::WebSocketConfig;

use super::{Task, TextSocket, Transport, WebClient};
use crate::{Error, ServerAddress};

/// Limits the write buffer, where pongs would pile up if a server pinged and never read.
const MAX_UNSENT_BYTES: usize = 256 << 10;

/// The HTTP client. It is built at the first request, off the main thread, because loading
/// certificates is slow.
static CLIENT: LazyLock<Option<WebClient>> = LazyLock::new(|| {
    // Trusts the system's root certificates and Mozilla's, because phones do not expose theirs as files.
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "its successor adds post-quantum keys, and a long build of C")]
    let provider = rustls::crypto::ring::default_provider();
    let tls =
        ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let builder = reqwest::Client::builder()
        .tls_backend_preconfigured(tls.ok()?.with_root_certificates(roots).with_no_client_auth())
        .redirect(reqwest::redirect::Policy::none())
        .no_proxy()
        // Requests are seconds apart at the least, so a pool would mostly hold dead connections.
        .pool_max_idle_per_host(0);
    builder.build().ok().map(WebClient)
});

fn client() -> Result<&'static WebClient, Error> {
    CLIENT.as_ref().ok_or_else(|| io::Error::other("TLS cannot be set up").into())
}

/// The [`Transport`] that uses real sockets, on a Tokio runtime.
pub struct NativeTransport {
    handle: Handle,
    own_runtime: Option<Runtime>,
    started: Instant,
}

impl NativeTransport {
    /// Starts threads of its own. There are two, so that the cloud save's work delays no Claim.
    pub fn start() -> io::Result<Arc<dyn Transport>> {
        let mut builder = runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(2).thread_name("set3d-online").enable_all().build()?;
        Ok(Self::on(runtime.handle().clone(), Some(runtime)))
    }

    /// Uses the Tokio runtime that the caller is in.
    pub fn in_this_runtime() -> Arc<dyn Transport> {
        Self::on(Handle::current(), None)
    }

    fn on(handle: Handle, own_runtime: Option<Runtime>) -> Arc<dyn Transport> {
        Arc::new(Self { handle, own_runtime, started: Instant::now() })
    }
}

impl Drop for NativeTransport {
    fn drop(&mut self) {
        self.own_runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Transport for NativeTransport {
    fn http<'a>(
        &'a self,
        server: &'a ServerAddress,
        request: http::Request<String>,
    ) -> Task<'a, Result<http::Response<Vec<u8>>, Error>> {
        Box::pin(async { client()?.http(server, request).await })
    }

    fn socket<'a>(
        &'a self,
        server: &'a ServerAddress,
        token: &'a str,
    ) -> Task<'a, Result<Box<dyn TextSocket>, Error>> {
        Box::pin(async { client()?.socket(server, token).await })
    }

    fn spawn(&self, work: Task<'static, ()>) {
        self.handle.spawn(work);
    }

    fn sleep(&self, time: Duration) -> Task<'static, ()> {
        Box::pin(tokio::time::sleep(time))
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Blocks only if the runtime is its own. On a shared one, blocking could stall the work itself.
    fn wait_for(&self, work: Task<'static, ()>) {
        if self.own_runtime.is_some() {
            let (is_running, ended) = mpsc::channel::<()>();
            self.handle.spawn(async move {
                work.await;
                drop(is_running);
            });
            ended.recv().ok();
        }
    }
}

pub(super) fn socket_limits() -> WebSocketConfig {
    let limit = Some(ServerMessage::MAX_BYTES * 2);
    WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_write_buffer_size(MAX_UNSENT_BYTES)
        .max_message_size(limit)
        .max_frame_size(limit)
}

/// Classifies the cause of a failure. `None` if it is an ordinary connection failure.
pub(super) fn known_cause(cause: &(dyn std::error::Error + 'static)) -> Option<Error> {
    if let Some(inner) = cause.downcast_ref().and_then(io::Error::get_ref) {
        return known_cause(inner);
    }
    if let Some(handshake) = cause.downcast_ref() {
        return Some(match handshake {
            HandshakeError::UnexpectedStatusCode(status) => Error::of_status(*status),
            _ => Error::UnexpectedReply,
        });
    }
    if let Some(rustls::Error::InvalidCertificate(_)) = cause.downcast_ref() {
        return Some(Error::Certificate);
    }
    let is_too_long = matches!(cause.downcast_ref(), Some(tungstenite::Error::Capacity(_)));
    (is_too_long || cause.downcast_ref().is_some_and(hyper::Error::is_parse))
        .then_some(Error::UnexpectedReply)
}
