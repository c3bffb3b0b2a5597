//! What the client needs of a platform: HTTP, a text socket, a way to run tasks, and a clock.

#[cfg(not(target_family = "wasm"))]
mod native;
mod web_client;

use std::{io, pin::pin, time::Duration};

use futures_util::future::{Either, select};

use crate::{Error, ServerAddress};
#[cfg(not(target_family = "wasm"))]
pub use native::NativeTransport;
pub use web_client::WebClient;

cfg_select! {
    // A browser has one thread, and its futures cannot leave it.
    target_family = "wasm" => {
        /// Work that can be awaited.
        pub type Task<'a, T> = futures_util::future::LocalBoxFuture<'a, T>;
        /// `Send`, on a platform that has threads.
        pub trait MaybeSend {}
        impl<T> MaybeSend for T {}
    }
    _ => {
        /// Work that can be awaited.
        pub type Task<'a, T> = futures_util::future::BoxFuture<'a, T>;
        /// `Send`, on a platform that has threads.
        pub trait MaybeSend: Send {}
        impl<T: Send> MaybeSend for T {}
    }
}

/// The time limit of every operation that waits for a server.
const REPLY_TIMEOUT: Duration = Duration::from_secs(8);

/// The platform's network, tasks and clock. It needs no timeouts, because the client sets its own.
pub trait Transport: Send + Sync {
    /// Sends a request, whose URI is a path, and reads the whole reply. Redirects are not followed,
    /// so that credentials go to this server alone.
    fn http<'a>(
        &'a self,
        server: &'a ServerAddress,
        request: http::Request<String>,
    ) -> Task<'a, Result<http::Response<Vec<u8>>, Error>>;

    /// Opens Nakama's WebSocket with a session token.
    fn socket<'a>(
        &'a self,
        server: &'a ServerAddress,
        token: &'a str,
    ) -> Task<'a, Result<Box<dyn TextSocket>, Error>>;

    /// Runs work in the background, to its end.
    fn spawn(&self, work: Task<'static, ()>);

    /// Returns a task that finishes after `time`.
    fn sleep(&self, time: Duration) -> Task<'static, ()>;

    /// The time on a clock that never jumps.
    fn now(&self) -> Duration;

    /// Blocks until the work has finished, on platforms that allow blocking.
    fn wait_for(&self, _work: Task<'static, ()>) {}
}

/// An open WebSocket that carries text.
pub trait TextSocket: MaybeSend {
    /// Sends a message.
    fn send(&mut self, text: String) -> Task<'_, Result<(), Error>>;

    /// Waits for the next message, and fails once the socket has closed. It is cancellation-safe.
    fn receive(&mut self) -> Task<'_, Result<String, Error>>;
}

impl dyn Transport {
    /// Runs `work` and returns its output, or `None` if [`Transport::now`] reaches `deadline` first.
    pub(crate) async fn before<T>(
        &self,
        deadline: Duration,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        match select(pin!(work), self.sleep(deadline.saturating_sub(self.now()))).await {
            Either::Left((done, _)) => Some(done),
            Either::Right(_) => None,
        }
    }

    /// Gives up on a server that takes too long.
    pub(crate) async fn with_timeout<T>(
        &self,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let done = self.before(self.now() + REPLY_TIMEOUT, work).await;
        done.unwrap_or_else(|| Err(io::Error::from(io::ErrorKind::TimedOut).into()))
    }
}
