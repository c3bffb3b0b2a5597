//! Runs a [`Home`] in the background.

use std::time::Duration;

use set3d_protocol::{LinkCode, rpc::LinkCreated};
use set3d_session::online::Problem;
use set3d_storage::save::CloudSave;
use tokio::sync::mpsc;

use super::Home;
use crate::Transport;

const FIRST_RETRY: Duration = Duration::from_secs(5);
const LONGEST_RETRY: Duration = Duration::from_secs(300);

/// What the game asks of its [`Home`].
pub enum HomeRequest {
    /// Runs [`Home::sync`]. While the server is unavailable, the latest such request is retried.
    Sync(Box<CloudSave>),
    /// [`Home::create_link`].
    CreateLink,
    /// [`Home::join`].
    Join(LinkCode, Box<CloudSave>),
    /// [`Home::delete`].
    Delete,
}

/// What came of each kind of [`HomeRequest`].
#[allow(missing_docs, reason = "each answers the request of its name")]
pub enum HomeNews {
    Synced(Result<Box<CloudSave>, Problem>),
    LinkCreated(Result<LinkCreated, Problem>),
    Joined(Result<Box<CloudSave>, Problem>),
    Deleted(Result<(), Problem>),
}

/// A [`Home`] in the background, which sleeps when there is nothing to do.
pub struct HomeService {
    requests: mpsc::UnboundedSender<HomeRequest>,
    news: mpsc::UnboundedReceiver<HomeNews>,
}

impl HomeService {
    /// Starts the background task, which calls `open` once and `wake` whenever there is news.
    pub fn start(
        transport: &dyn Transport,
        open: impl FnOnce() -> Result<Home, Problem> + Send + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let ((requests, inbox), (outlet, news)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let tell = move |news| outlet.send(news).map(|()| wake()).is_ok();
        transport.spawn(Box::pin(async move {
            match open() {
                Ok(home) => serve(home, inbox, tell).await,
                Err(problem) => _ = tell(HomeNews::Synced(Err(problem))),
            }
        }));
        Self { requests, news }
    }

    /// Queues a request without blocking.
    pub fn request(&self, request: HomeRequest) {
        // If the task has ended, its last news says why.
        self.requests.send(request).ok();
    }

    /// The oldest news that has not been taken yet.
    pub fn poll(&mut self) -> Option<HomeNews> {
        self.news.try_recv().ok()
    }
}

async fn serve(
    mut home: Home,
    mut inbox: mpsc::UnboundedReceiver<HomeRequest>,
    tell: impl Fn(HomeNews) -> bool,
) {
    let (transport, mut unsynced, mut wait) = (home.api.transport().clone(), None, FIRST_RETRY);
    loop {
        let request = match unsynced.is_some() {
            true => transport
                .before(transport.now() + wait, inbox.recv())
                .await
                .unwrap_or_else(|| unsynced.take().map(HomeRequest::Sync)),
            false => inbox.recv().await,
        };
        // Once the player has stopped syncing, nothing that was still queued is sent.
        let Some(request) = request.filter(|_| !inbox.is_closed()) else { return };
        let news = match request {
            HomeRequest::Sync(local) => {
                let synced = home.sync(&local).await;
                match &synced {
                    Ok(_) => tracing::info!("the cloud save is synced"),
                    Err(problem) => tracing::warn!(%problem, "the cloud save is not synced"),
                }
                let may_pass = matches!(
                    synced,
                    Err(Problem::Unreachable | Problem::Busy | Problem::ServerFailed)
                );
                unsynced = may_pass.then_some(local);
                wait = if may_pass { (wait * 2).min(LONGEST_RETRY) } else { FIRST_RETRY };
                HomeNews::Synced(synced.map(Box::new))
            }
            HomeRequest::CreateLink => HomeNews::LinkCreated(home.create_link().await),
            HomeRequest::Join(code, local) => {
                HomeNews::Joined(home.join(code, &local).await.map(Box::new))
            }
            HomeRequest::Delete => {
                unsynced = None;
                HomeNews::Deleted(home.delete().await)
            }
        };
        if !tell(news) {
            return;
        }
    }
}
