//! TLS, with a certificate that the server gets and renews by itself through ACME.

use std::{
    io,
    net::{SocketAddr, TcpListener},
    path::Path,
    str::FromStr,
    sync::Arc,
    time::Duration,
};

use axum::{Router, http::Uri, response::Redirect};
use futures_util::StreamExt;
use tokio::{net::TcpStream, time::timeout};
use tokio_rustls_acme::{
    AcmeAcceptor, AcmeConfig,
    caches::DirCache,
    tokio_rustls::{
        rustls::{self, ClientConfig, RootCertStore, ServerConfig, pki_types::DnsName},
        server::TlsStream,
    },
};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// A host name that a certificate can be issued for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain(String);

impl FromStr for Domain {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().trim_end_matches('.').to_ascii_lowercase();
        match DnsName::try_from(&*name) {
            Ok(_) => Ok(Self(name)),
            Err(_) => Err("give a host name alone, such as play.example.com"),
        }
    }
}

/// How to get a certificate.
#[derive(Clone, Debug)]
pub struct Acme {
    /// The name that players reach the server by.
    pub domain: Domain,
    /// The URL of the certificate authority's directory.
    pub directory: String,
    /// Where the authority can write to the operator.
    pub email: Option<String>,
}

impl Acme {
    /// The directory of Let's Encrypt.
    pub const LETS_ENCRYPT: &str = tokio_rustls_acme::acme::LETS_ENCRYPT_PRODUCTION_DIRECTORY;

    /// The server's URL, when it listens on this port.
    pub fn url(&self, port: u16) -> String {
        match port {
            443 => format!("https://{}", self.domain.0),
            _ => format!("https://{}:{port}", self.domain.0),
        }
    }

    /// Plain HTTP's port on the same interface, if the server is on the usual port and that is free.
    pub(crate) fn plain_listener(listen: SocketAddr) -> Option<TcpListener> {
        (listen.port() == 443).then(|| TcpListener::bind((listen.ip(), 80)).ok())?
    }

    /// Routes that send every request to the same path over HTTPS.
    pub(crate) fn redirects(&self, port: u16) -> Router {
        let url = self.url(port);
        Router::new().fallback(async move |uri: Uri| {
            let path = uri.path_and_query().map(|it| it.as_str()).filter(|it| it.starts_with('/'));
            Redirect::permanent(&format!("{url}{}", path.unwrap_or("/")))
        })
    }
}

/// The server's end of TLS.
#[derive(Clone)]
pub struct Tls {
    acceptor: AcmeAcceptor,
    config: Arc<ServerConfig>,
}

impl Tls {
    /// Starts keeping a certificate, which is stored under `data_dir`.
    pub fn start(acme: &Acme, data_dir: &Path) -> Result<Self, rustls::Error> {
        #[allow(deprecated, reason = "its successor adds post-quantum keys, and a long build of C")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        // The system's roots let in an authority of the operator's own.
        let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        let to_authority = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_no_client_auth();
        let mut orders =
            AcmeConfig::new_with_client_tls_config([&acme.domain.0], to_authority.into())
                .directory(&acme.directory)
                .contact(acme.email.iter().map(|address| format!("mailto:{address}")))
                .cache(DirCache::new(data_dir.join("certificates")))
                .state();
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(orders.resolver());
        let tls = Self { acceptor: orders.acceptor(), config: config.into() };
        tokio::spawn(async move {
            while let Some(event) = orders.next().await {
                match event {
                    Ok(event) => tracing::info!(?event, "the certificate"),
                    Err(error) => tracing::warn!(%error, "cannot get a certificate yet"),
                }
            }
        });
        Ok(tls)
    }

    /// Shakes hands with a client. `None` if that fails, or if it was the authority's challenge.
    pub async fn accept(self, stream: TcpStream) -> Option<TlsStream<TcpStream>> {
        let handshake = async {
            match self.acceptor.accept(stream).await? {
                Some(started) => started.into_stream(self.config).await.map(Some),
                None => io::Result::Ok(None),
            }
        };
        timeout(HANDSHAKE_TIMEOUT, handshake).await.ok()?.ok()?
    }
}
