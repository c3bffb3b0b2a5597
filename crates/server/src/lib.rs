//! The embedded host of the referee: one process and one file, speaking the part of Nakama's API
//! that the game uses. `docs/server.md` says how to run it.

mod admin;
mod beacon;
mod clock;
mod database;
mod host;
mod http;
mod https;
pub mod lan;
mod limits;
mod listener;
mod matches;
mod matchmaker;
mod presence;
mod proxies;
mod socket;
mod tokens;

use std::{
    io,
    net::{IpAddr, SocketAddr, TcpListener},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use set3d_protocol::{DEFAULT_SERVER_KEY, Name};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    runtime::{self, Runtime},
};

pub use admin::Admin;
use clock::Clock;
pub use clock::WallClock;
use database::Database;
pub use http::site::bundled_site;
use https::Tls;
pub use https::{Acme, Domain};
use limits::Limits;
use matches::Matches;
use matchmaker::Matchmaker;
use presence::OpenSockets;
pub use proxies::ProxyNetwork;
use tokens::Tokens;

/// How long a stopping server lets its last messages leave.
const FAREWELL: Duration = Duration::from_millis(150);

/// How to run a server.
#[derive(Clone, Debug)]
pub struct Config {
    /// Where to listen. Port 0 takes any that is free.
    pub listen: SocketAddr,
    /// The folder of the database.
    pub data_dir: PathBuf,
    /// What clients must send to sign in.
    pub server_key: String,
    /// How long a session token lasts.
    pub token_lifetime: Duration,
    /// The name to announce to games on the LAN; `None` turns announcing off.
    pub announce_as: Option<Name>,
    /// The reverse proxies whose `X-Forwarded-For` header is trusted.
    pub trusted_proxies: Vec<ProxyNetwork>,
    /// The database's size, in mebibytes, from which no account is made and no cloud save grows.
    pub max_disk_mib: u64,
    /// The folder of the site to serve to browsers.
    pub web_dir: Option<PathBuf>,
    /// With this, the server speaks HTTPS.
    pub acme: Option<Acme>,
    /// The wall clock, which decides the date. Tests pass one that they can set.
    pub wall_clock: WallClock,
    /// For tests: the seed of every deal, in place of a random one.
    pub deal_seed: Option<u64>,
}

impl Config {
    /// The default size limit, which holds about 25,000 cloud saves with a full history.
    pub const DEFAULT_MAX_DISK_MIB: u64 = 2048;

    /// The defaults, which are Nakama's where it has one.
    pub fn new(listen: SocketAddr, data_dir: PathBuf) -> Self {
        Self {
            listen,
            data_dir,
            server_key: DEFAULT_SERVER_KEY.into(),
            token_lifetime: Duration::from_secs(60),
            announce_as: None,
            trusted_proxies: Vec::new(),
            max_disk_mib: Self::DEFAULT_MAX_DISK_MIB,
            web_dir: None,
            acme: None,
            wall_clock: clock::system_time,
            deal_seed: None,
        }
    }
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, #[source] io::Error),
    #[error("cannot use the folder {0}: {1}")]
    Folder(PathBuf, #[source] io::Error),
    #[error("another server is using the folder {0}")]
    FolderInUse(PathBuf),
    #[error("cannot open the database {0}: {1}")]
    Database(PathBuf, #[source] rusqlite::Error),
    #[error("the database {0} was written by a newer release")]
    NewerDatabase(PathBuf),
    #[error("there is no database at {0}; name the server's folder with --data-dir")]
    NoDatabase(PathBuf),
    #[error("the database {0} is an older release's; start this release's server on it first")]
    OlderDatabase(PathBuf),
    #[error("{0} has no index.html; build the site with packaging/web, which puts it in dist/web")]
    NoSite(PathBuf),
    #[error("cannot set up TLS: {0}")]
    Tls(String),
    #[error("cannot start the server's threads: {0}")]
    Threads(#[source] io::Error),
}

/// What every task of a server shares.
struct Shared {
    server_key: String,
    clock: Clock,
    deal_seed: Option<u64>,
    database: Database,
    tokens: Tokens,
    limits: Limits,
    matches: Matches,
    matchmaker: Matchmaker,
    sockets: OpenSockets,
    is_on_lan: bool,
}

impl Shared {
    fn open(config: &Config) -> Result<Arc<Self>, StartError> {
        let clock = Clock::new(config.wall_clock);
        let (database, secret) = Database::open(&config.data_dir, config.max_disk_mib)?;
        Ok(Arc::new(Self {
            server_key: config.server_key.clone(),
            clock,
            database,
            tokens: Tokens::new(&secret, config.token_lifetime, clock),
            limits: Limits::new(clock, config.trusted_proxies.clone()),
            matches: Matches::default(),
            matchmaker: Matchmaker::default(),
            sockets: OpenSockets::default(),
            deal_seed: config.deal_seed,
            is_on_lan: config.announce_as.is_some(),
        }))
    }
}

/// A server with neither a port nor threads: it answers the connections that it is handed, on the
/// caller's Tokio runtime. Tests join a client to it in memory.
#[derive(Clone)]
pub struct Endpoint {
    shared: Arc<Shared>,
    routes: axum::Router,
}

impl Endpoint {
    /// Opens the database.
    pub fn open(config: &Config) -> Result<Self, StartError> {
        if let Some(dir) = config.web_dir.clone().filter(|dir| !http::site::is_site(dir)) {
            return Err(StartError::NoSite(dir));
        }
        let site = http::site::routes(config.web_dir.clone(), config.acme.is_some());
        let shared = Shared::open(config)?;
        Ok(Self { routes: http::routes(shared.clone(), site), shared })
    }

    /// Answers a connection from this address in the background, unless there are too many.
    pub fn accept(&self, stream: impl AsyncRead + AsyncWrite + Send + 'static, from: IpAddr) {
        self.accept_after(async { Some(stream) }, from);
    }

    /// As [`Endpoint::accept`]. The connection counts toward the limits during its handshake too.
    fn accept_after<S: AsyncRead + AsyncWrite + Send + 'static>(
        &self,
        handshake: impl Future<Output = Option<S>> + Send + 'static,
        from: IpAddr,
    ) {
        let Some(peer) = self.shared.limits.admit(from.to_canonical()) else { return };
        let routes = self.routes.clone();
        tokio::spawn(async move {
            if let Some(stream) = handshake.await {
                listener::serve(stream, peer, routes).await;
            }
        });
    }
}

/// A running server, on threads of its own. Dropping it voids the matches in play and stops it.
pub struct Server {
    address: SocketAddr,
    is_announced: bool,
    shared: Arc<Shared>,
    runtime: Option<Runtime>,
}

impl Server {
    /// Opens the database and starts listening.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let cannot_listen = |error| StartError::Listen(config.listen, error);
        let listener = TcpListener::bind(config.listen).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let endpoint = Endpoint::open(&config)?;
        let shared = endpoint.shared.clone();

        let mut builder = runtime::Builder::new_multi_thread();
        let runtime = builder
            .thread_name("set3d-server")
            .enable_all()
            .build()
            .map_err(StartError::Threads)?;
        let _inside = runtime.enter();
        let tls = config.acme.as_ref().map(|acme| Tls::start(acme, &config.data_dir)).transpose();
        let tls = tls.map_err(|error| StartError::Tls(error.to_string()))?;
        listener::start(listener, endpoint, tls).map_err(cannot_listen)?;
        if let Some(acme) = &config.acme
            && let Some(plain) = Acme::plain_listener(address)
        {
            let redirects =
                Endpoint { shared: shared.clone(), routes: acme.redirects(address.port()) };
            listener::start(plain, redirects, None).map_err(cannot_listen)?;
        }
        tokio::spawn(host::clear_deleted_boards(shared.clone()));
        tracing::info!(%address, folder = ?config.data_dir, "started");
        let is_announced =
            config.announce_as.is_some_and(|name| beacon::start(address, name).is_ok());
        Ok(Self { address, is_announced, shared, runtime: Some(runtime) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Whether it answers games that look for hosts on the LAN.
    pub fn is_announced(&self) -> bool {
        self.is_announced
    }

    /// Blocks until the process is asked to stop.
    pub fn run_until_signalled(&self) -> io::Result<()> {
        self.runtime.iter().try_for_each(|runtime| runtime.block_on(stop_signal()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let matches_voided = self.shared.matches.stop_all();
        tracing::info!(matches_voided, "stopping");
        if matches_voided > 0 {
            std::thread::sleep(FAREWELL);
        }
        self.runtime.take().into_iter().for_each(|it| it.shutdown_timeout(Duration::from_secs(2)));
    }
}

#[cfg(unix)]
async fn stop_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupt = tokio::signal::ctrl_c() => interrupt,
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}

/// An id that nobody can guess, in the form that Nakama's have.
fn new_id() -> String {
    uuid::Builder::from_random_bytes(rand::random()).into_uuid().to_string()
}

/// Locks a mutex even if it is poisoned. No panic here leaves shared state half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
