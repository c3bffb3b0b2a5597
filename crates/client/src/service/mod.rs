//! The [`MultiplayerService`]: requests in, news out, and the network in the background.

mod connecting;
mod engagement;
mod lookups;
mod outbox;
mod seat;
mod worker;

use std::{sync::Arc, time::Duration};

use set3d_session::online::{MultiplayerService, News, Problem, Request};
use tokio::sync::{mpsc, oneshot};

use crate::{Api, Transport};
use worker::Worker;

/// How long a quitting game waits for its leave message to reach the server.
const LEAVE_TIMEOUT: Duration = Duration::from_millis(250);

/// How many news items may wait unread. At this limit the worker stops reading the socket.
const MAX_UNREAD: usize = 512;

/// Counts the requests that have left a match or search. News with an earlier epoch is about a
/// match or search that has been left, and is dropped.
type Epoch = u64;

/// The game's end of a connection, whose other end is a task on the [`Transport`].
pub struct NakamaMultiplayerService {
    transport: Arc<dyn Transport>,
    /// The worker's request queue. Dropping this sender ends the task.
    requests: Option<mpsc::UnboundedSender<Request>>,
    news: mpsc::Receiver<(Epoch, News)>,
    epoch: Epoch,
    may_be_in_match: bool,
    /// Closes when the task ends.
    ended: Option<oneshot::Receiver<()>>,
}

impl NakamaMultiplayerService {
    /// Starts connecting. `sign_in`, which may read the credentials, is called in the background, and
    /// so is `wake` whenever there is news.
    pub fn connect(
        transport: Arc<dyn Transport>,
        sign_in: impl FnOnce() -> Result<Api, Problem> + Send + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let ((requests, queue), (news_sender, news)) =
            (mpsc::unbounded_channel(), mpsc::channel(MAX_UNREAD));
        let (is_running, ended) = oneshot::channel();
        let worker = Worker::new(transport.clone(), queue, news_sender, Box::new(wake));
        transport.spawn(Box::pin(async move {
            worker.run(sign_in()).await;
            drop(is_running);
        }));
        Self {
            transport,
            requests: Some(requests),
            news,
            epoch: 0,
            may_be_in_match: false,
            ended: Some(ended),
        }
    }

    /// Waits for news. `None` after [`News::Failed`].
    pub async fn next(&mut self) -> Option<News> {
        loop {
            let sent = self.news.recv().await?;
            if let Some(news) = self.unless_stale(sent) {
                return Some(news);
            }
        }
    }

    fn unless_stale(&self, (epoch, news): (Epoch, News)) -> Option<News> {
        let is_about_a_seat = matches!(
            news,
            News::Match(_) | News::Seated(_) | News::Refused(_) | News::SearchingAgain
        );
        (epoch == self.epoch || !is_about_a_seat).then_some(news)
    }
}

impl MultiplayerService for NakamaMultiplayerService {
    fn request(&mut self, request: Request) {
        if request.moves_on() {
            self.epoch += 1;
            self.may_be_in_match = request != Request::Leave;
        }
        // If the task has ended, its last news says why.
        self.requests.as_ref().map(|requests| requests.send(request));
    }

    fn poll(&mut self) -> Option<News> {
        loop {
            let sent = self.news.try_recv().ok()?;
            if let Some(news) = self.unless_stale(sent) {
                return Some(news);
            }
        }
    }
}

impl Drop for NakamaMultiplayerService {
    fn drop(&mut self) {
        self.requests = None;
        self.news.close();
        if let Some(ended) = self.ended.take().filter(|_| self.may_be_in_match) {
            let transport = self.transport.clone();
            self.transport.wait_for(Box::pin(async move {
                transport.before(transport.now() + LEAVE_TIMEOUT, ended).await;
            }));
        }
    }
}
