//! The home server: the one that keeps the cloud save and the account's purchases.

use std::{io, time::Duration};

use http::Method;
use set3d_protocol::{
    CLOUD_SAVE, LinkCode,
    nakama::http::{Code, Storage, StorageObject},
    rpc::{CreateLink, DeleteAccount, LinkCreated, ListGrants, RedeemLink},
};
use set3d_session::online::Problem;
use set3d_storage::save::{CloudError, CloudSave, Credentials, SaveError};
use tokio::{sync::mpsc, time::timeout};

use crate::{Api, Error, ServerAddress, background};

/// How often a write is tried again after another device's has got in first.
const WRITE_TRIES: usize = 5;

const FIRST_RETRY: Duration = Duration::from_secs(5);
const LONGEST_RETRY: Duration = Duration::from_secs(300);

/// This device's account on its home server.
pub struct Home {
    address: ServerAddress,
    credentials: Credentials,
    api: Api,
}

/// Here, the only thing that can be missing is the account.
fn problem(error: Error) -> Problem {
    error.meaning(Code::NOT_FOUND, Problem::AccountGone)
}

fn unkept(error: SaveError) -> Problem {
    Problem::Credentials(error.to_string())
}

impl Home {
    /// Contacts nobody yet. Unless it `is_new`, no account is ever made: one that another device has
    /// deleted must not come back with the next sync.
    pub fn new(
        address: ServerAddress,
        credentials: Credentials,
        is_new: bool,
    ) -> Result<Self, Problem> {
        let api = Api::of(address.clone(), &credentials)?;
        if !is_new {
            api.expect_account();
        }
        Ok(Self { address, credentials, api })
    }

    /// Merges this device's progress into the cloud copy. Returns all that the account now has.
    pub async fn sync(&self, local: &CloudSave) -> Result<CloudSave, Problem> {
        let user_id = self.api.user_id().await.map_err(problem)?;
        // Asked first, so that no save goes to a server that does not run this game.
        let grants = self.api.rpc(&ListGrants {}).await;
        if grants.as_ref().is_err_and(|error| error.code() == Some(Code::NOT_FOUND)) {
            self.api.user_id().await.map_err(problem)?;
        }
        let local = local.clone().with_unlocked(grants?.items);
        self.api.expect_account();

        let name = StorageObject {
            collection: CLOUD_SAVE.0.into(),
            key: CLOUD_SAVE.1.into(),
            ..StorageObject::default()
        };
        let read = Storage {
            object_ids: vec![StorageObject { user_id, ..name.clone() }],
            ..Storage::default()
        };
        for _ in 0..WRITE_TRIES {
            let stored = self.storage(Method::POST, &read).await.map_err(problem)?.objects.pop();
            let remote = stored.as_ref().map(|it| CloudSave::read(&it.value)).transpose().map_err(
                |error| match error {
                    CloudError::Newer => Problem::NewerCloudSave,
                    CloudError::Unreadable => Problem::UnreadableCloudSave,
                },
            )?;
            let merged = remote.iter().fold(local.clone(), CloudSave::merged);
            if remote.as_ref() == Some(&merged) {
                return Ok(merged);
            }
            let version = stored.map_or("*".into(), |it| it.version);
            let write = Storage {
                objects: vec![StorageObject { value: merged.to_json(), version, ..name.clone() }],
                ..Storage::default()
            };
            match self.storage(Method::PUT, &write).await {
                Err(error) if error.code() == Some(Code::INVALID_ARGUMENT) => {}
                written => return written.map(|_| merged).map_err(problem),
            }
        }
        Err(Problem::ServerFailed)
    }

    async fn storage(&self, method: Method, body: &Storage) -> Result<Storage, Error> {
        self.api.call(method, "/v2/storage", Some(body)).await
    }

    /// A code with which another device can join this account.
    pub async fn create_link(&self) -> Result<LinkCreated, Problem> {
        self.api.rpc(&CreateLink {}).await.map_err(problem)
    }

    /// Moves this device to the account that made a code.
    pub async fn join(&mut self, code: LinkCode) -> Result<(), Problem> {
        let device_id = Credentials::new_device_id();
        let redeemed = self.api.rpc(&RedeemLink { code, device_id: device_id.clone() }).await;
        redeemed.map_err(|error| error.meaning(Code::NOT_FOUND, Problem::NoSuchLink))?;
        self.credentials.replace(&self.address.origin(), device_id).map_err(unkept)?;
        *self = Self::new(self.address.clone(), self.credentials.clone(), false)?;
        Ok(())
    }

    /// Deletes the account, with everything that the server holds for it.
    pub async fn delete(&self) -> Result<(), Problem> {
        self.api.rpc(&DeleteAccount {}).await.map_err(problem)?;
        self.credentials.forget(&self.address.origin()).map_err(unkept)
    }
}

/// What the game asks of its [`Home`].
pub enum HomeRequest {
    /// [`Home::sync`]. While the server cannot be reached, the latest of these is tried again.
    Sync(Box<CloudSave>),
    /// [`Home::create_link`].
    CreateLink,
    /// [`Home::join`].
    Join(LinkCode),
    /// [`Home::delete`].
    Delete,
}

/// What came of each kind of [`HomeRequest`].
#[allow(missing_docs, reason = "each answers the request of its name")]
pub enum HomeNews {
    Synced(Result<Box<CloudSave>, Problem>),
    LinkCreated(Result<LinkCreated, Problem>),
    Joined(Result<(), Problem>),
    Deleted(Result<(), Problem>),
}

/// A [`Home`] on a thread of its own, which sleeps when there is nothing to do.
pub struct HomeService {
    requests: mpsc::UnboundedSender<HomeRequest>,
    news: mpsc::UnboundedReceiver<HomeNews>,
}

impl HomeService {
    /// `open` and `wake` are called on the new thread.
    pub fn start(
        open: impl FnOnce() -> Result<Home, Problem> + Send + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let ((requests, inbox), (outlet, news)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let tell = move |news| outlet.send(news).map(|()| wake()).is_ok();
        background::spawn("set3d-home", async move {
            match open() {
                Ok(home) => serve(home, inbox, tell).await,
                Err(problem) => _ = tell(HomeNews::Synced(Err(problem))),
            }
        })?;
        Ok(Self { requests, news })
    }

    /// Never waits.
    pub fn request(&self, request: HomeRequest) {
        // If the thread has gone, its last news says why.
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
    let (mut unsynced, mut wait) = (None, FIRST_RETRY);
    loop {
        let request = match unsynced.is_some() {
            true => timeout(wait, inbox.recv())
                .await
                .unwrap_or_else(|_| unsynced.take().map(HomeRequest::Sync)),
            false => inbox.recv().await,
        };
        // Once the player has stopped syncing, nothing that was still queued is sent.
        let Some(request) = request.filter(|_| !inbox.is_closed()) else { return };
        let news = match request {
            HomeRequest::Sync(local) => {
                let synced = home.sync(&local).await;
                let may_pass = matches!(
                    synced,
                    Err(Problem::Unreachable | Problem::Busy | Problem::ServerFailed)
                );
                unsynced = may_pass.then_some(local);
                wait = if may_pass { (wait * 2).min(LONGEST_RETRY) } else { FIRST_RETRY };
                HomeNews::Synced(synced.map(Box::new))
            }
            HomeRequest::CreateLink => HomeNews::LinkCreated(home.create_link().await),
            HomeRequest::Join(code) => HomeNews::Joined(home.join(code).await),
            HomeRequest::Delete => HomeNews::Deleted(home.delete().await),
        };
        if !tell(news) {
            return;
        }
    }
}
