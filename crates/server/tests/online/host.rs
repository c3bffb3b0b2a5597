//! The server under test.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::Value;
use set3d_client::{Api, ServerAddress};
use tempfile::{NamedTempFile, TempDir};
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::{eventually, network};

/// Tests share an outside server, except those that need its matchmaker or its life to themselves.
static OUTSIDE: Semaphore = Semaphore::const_new(EVERYONE as usize);
const EVERYONE: u32 = 1000;

pub struct Host {
    pub address: ServerAddress,
    pub embedded: Option<Embedded>,
    _turn: Option<SemaphorePermit<'static>>,
}

impl Host {
    pub async fn shared() -> Self {
        Self::with_share(1).await
    }

    pub async fn exclusive() -> Self {
        Self::with_share(EVERYONE).await
    }

    async fn with_share(share: u32) -> Self {
        match env::var("SET3D_TEST_SERVER") {
            Ok(address) => {
                let address = address.parse().expect("SET3D_TEST_SERVER is an address");
                Self { address, embedded: None, _turn: OUTSIDE.acquire_many(share).await.ok() }
            }
            Err(_) => Self::embedded(&[]),
        }
    }

    /// `set3d-server`, whatever the environment says.
    pub fn embedded(args: &[&str]) -> Self {
        Self::embedded_in(tempfile::tempdir().expect("a folder"), args)
    }

    /// `set3d-server` on a folder that may have a database in it.
    pub fn embedded_in(dir: TempDir, args: &[&str]) -> Self {
        let server = Embedded::start(dir.into(), "127.0.0.1:0", args);
        Self {
            address: server.url.parse().expect("an address"),
            embedded: Some(server),
            _turn: None,
        }
    }

    /// A server that runs in this process.
    pub fn of(server: &set3d_server::Server) -> Self {
        Self { address: server.address().into(), embedded: None, _turn: None }
    }

    /// Its host and port.
    pub fn place(&self) -> String {
        self.address.origin().split_once("://").expect("a scheme").1.into()
    }

    /// A device that the server has not seen.
    pub fn newcomer(&self) -> Api {
        Api::new(network(), self.address.clone(), new_device_id())
    }

    pub fn can_restart(&self) -> bool {
        self.embedded.is_some() || env::var("SET3D_TEST_RESTART").is_ok()
    }

    /// Kills the server without warning, and waits for it to be back.
    pub async fn restart(&mut self) {
        if let Some(old) = self.embedded.take() {
            let dir = old.dir.clone();
            drop(old);
            self.embedded = Some(Embedded::start(dir, &self.place(), &[]));
        } else {
            let script = env::var("SET3D_TEST_RESTART").expect("a command");
            let run = move || Command::new("sh").args(["-c", &script]).status();
            assert!(
                tokio::task::spawn_blocking(run)
                    .await
                    .expect("no panic")
                    .expect("a shell")
                    .success()
            );
        }
        eventually("the server", async {
            while self.newcomer().get::<Value>("/healthcheck").await.is_err() {
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
        })
        .await;
    }
}

pub fn new_device_id() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// A `set3d-server` process. Dropping it kills it, and fails the test if it has panicked.
pub struct Embedded {
    pub process: Child,
    pub dir: std::sync::Arc<TempDir>,
    url: String,
    log: NamedTempFile,
}

impl Embedded {
    /// All that it has logged, which is everything that it can.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap_or_default()
    }

    fn start(dir: std::sync::Arc<TempDir>, listen: &str, args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_set3d-server"));
        command.args(["--listen", listen, "--data-dir"]).arg(dir.path());
        if !args.contains(&"--token-lifetime") {
            command.args(["--token-lifetime", "3"]);
        }
        let log = NamedTempFile::new().expect("a file");
        command.env("RUST_LOG", "trace").stderr(log.reopen().expect("a file"));
        let mut process = command.args(args).stdout(Stdio::piped()).spawn().expect("it starts");
        let mut line = String::new();
        BufReader::new(process.stdout.take().expect("a pipe")).read_line(&mut line).ok();
        Self { process, dir, log, url: line.trim().trim_start_matches("listening on ").into() }
    }
}

impl Drop for Embedded {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
        // A task that panics takes only its own connection or match with it.
        let log = self.log();
        eprint!("{log}");
        assert!(std::thread::panicking() || !log.contains("panicked"));
    }
}
