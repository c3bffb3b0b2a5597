//! The [`MultiplayerService`]: requests in, news out, and the network on another thread.

mod connecting;
mod lookups;
mod outbox;
mod worker;

use std::{
    sync::{Mutex, PoisonError, mpsc::Receiver},
    time::Duration,
};

use set3d_session::online::{MultiplayerService, News, Problem, Request};
use set3d_storage::save::Credentials;
use tokio::sync::mpsc;

use crate::{Api, ServerAddress, background};
use worker::Worker;

/// How long a game that is quitting waits to have said that it has left its match.
const FAREWELL: Duration = Duration::from_millis(250);

/// How much news may wait. Beyond it the socket is not read, and the server deals with that.
const MAX_UNREAD: usize = 512;

/// How many times a request has left one match or search for another.
type Epoch = u64;

/// The two channels to a worker, for callers that have an async runtime of their own.
pub struct Link {
    requests: mpsc::UnboundedSender<Request>,
    news: mpsc::Receiver<(Epoch, News)>,
    epoch: Epoch,
}

impl Link {
    /// Returns the link and the work behind it, which runs until the link is dropped or fails. It
    /// calls `wake` whenever there is news.
    pub fn open(
        api: impl FnOnce() -> Result<Api, Problem> + Send,
        wake: impl Fn() + Send + Sync,
    ) -> (Self, impl Future<Output = ()> + Send) {
        let ((requests, inbox), (outlet, news)) =
            (mpsc::unbounded_channel(), mpsc::channel(MAX_UNREAD));
        let work = async move { Worker::new(inbox, outlet, wake).run(api()).await };
        (Self { requests, news, epoch: 0 }, work)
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
        (epoch == self.epoch
            || !matches!(news, News::Match(_) | News::Refused(_) | News::SearchingAgain))
        .then_some(news)
    }
}

impl MultiplayerService for Link {
    fn request(&mut self, request: Request) {
        self.epoch += Epoch::from(request.moves_on());
        // If the worker has gone, its last news says why.
        self.requests.send(request).ok();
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

/// A [`Link`] whose work has a thread to itself.
pub struct NakamaMultiplayerService {
    link: Option<Link>,
    may_be_in_match: bool,
    /// Closes when the thread ends.
    ended: Mutex<Receiver<()>>,
}

impl NakamaMultiplayerService {
    /// Starts connecting. The credentials are read, and `wake` is called, on the new thread.
    pub fn connect(
        address: ServerAddress,
        credentials: Credentials,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> std::io::Result<Self> {
        let (link, work) = Link::open(move || Api::of(address, &credentials), wake);
        let (running, ended) = std::sync::mpsc::channel();
        background::spawn("set3d-online", async move {
            work.await;
            drop(running);
        })?;
        Ok(Self { link: Some(link), may_be_in_match: false, ended: Mutex::new(ended) })
    }
}

impl MultiplayerService for NakamaMultiplayerService {
    fn request(&mut self, request: Request) {
        if request.moves_on() {
            self.may_be_in_match = request != Request::Leave;
        }
        self.link.iter_mut().for_each(|link| link.request(request.clone()));
    }

    fn poll(&mut self) -> Option<News> {
        self.link.as_mut()?.poll()
    }
}

impl Drop for NakamaMultiplayerService {
    fn drop(&mut self) {
        self.link = None;
        if self.may_be_in_match {
            self.ended
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner)
                .recv_timeout(FAREWELL)
                .ok();
        }
    }
}
