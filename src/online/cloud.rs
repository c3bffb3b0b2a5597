//! Keeps the save in step with the home server, in the background.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use set3d_client::home::{Home, HomeNews, HomeRequest, HomeService};
use set3d_protocol::LinkCode;
use set3d_session::online::{Problem, ServerAddress};
use set3d_storage::save::{Change, CloudSave, Save};

use super::Network;
use crate::{
    frames::{AppSystems, Frames, is_resuming},
    saving::{Preferences, Progress},
};

pub fn plugin(app: &mut App) {
    app.add_message::<AccountEvent>().add_observer(handle_request).add_systems(Startup, sign_in);
    let running =
        (receive_news, send_changes).chain().distributive_run_if(resource_exists::<Cloud>);
    app.add_systems(Update, running.in_set(AppSystems::Play));
    // Another device may have been played on meanwhile.
    let catch_up = |mut cloud: If<ResMut<Cloud>>| cloud.sync_now();
    app.add_systems(Update, catch_up.run_if(is_resuming).in_set(AppSystems::Input));
}

/// The account on the home server. Without it, the save goes nowhere.
#[derive(Resource)]
pub struct Cloud {
    pub address: ServerAddress,
    /// How the last sync went; `None` while one is under way.
    pub synced: Option<Result<(), Problem>>,
    /// The code for another device, and the real time at which it expires.
    pub link: Option<(LinkCode, Duration)>,
    /// Whether the account is being joined to another, or deleted.
    pub is_changing: bool,
    service: Option<HomeService>,
    /// The progress that the service has, which need not be sent again.
    sent: Option<CloudSave>,
}

/// What came of something that the player asked of their account.
#[derive(Message, Clone, Debug)]
pub enum AccountEvent {
    Joined,
    Deleted,
    Failed(Problem),
}

/// Trigger one to have it done. An [`AccountEvent`] or the [`Cloud`] answers.
#[derive(Event, Clone, Debug)]
pub enum AccountRequest {
    /// Makes a server the home. It is remembered once it has taken the save.
    ChooseHome(ServerAddress),
    /// Syncs even if nothing has changed here, to fetch what other devices have done.
    SyncNow,
    /// Asks for a code with which another device can join this account.
    CreateLink,
    /// Joins the account that this code is for.
    Join(LinkCode),
    /// Leaves the account and its copy of the save on the server.
    StopSyncing,
    /// Deletes this device's account on a server, which need not be the home and is sent no save.
    Delete(ServerAddress),
}

fn sign_in(mut commands: Commands, network: Network, preferences: Res<Preferences>) {
    let home = preferences.online_choices.home.as_ref();
    if let Some(address) = home.and_then(|address| address.parse().ok()) {
        commands.insert_resource(Cloud::open(&network, address, false));
    }
}

fn handle_request(
    request: On<AccountRequest>,
    cloud: Option<ResMut<Cloud>>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
    (network, progress): (Network, Res<Progress>),
) {
    match (request.clone(), cloud) {
        (AccountRequest::ChooseHome(address), _) => {
            commands.insert_resource(Cloud::open(&network, address, true))
        }
        (AccountRequest::Delete(address), Some(mut cloud)) if cloud.address == address => {
            cloud.change(HomeRequest::Delete)
        }
        (AccountRequest::Delete(address), _) => {
            let mut cloud = Cloud::open(&network, address, true);
            cloud.change(HomeRequest::Delete);
            commands.insert_resource(cloud);
        }
        (AccountRequest::StopSyncing, _) => {
            commands.remove_resource::<Cloud>();
            preferences.online_choices.home = None;
        }
        (AccountRequest::SyncNow, Some(mut cloud)) => cloud.sync_now(),
        (AccountRequest::CreateLink, Some(mut cloud)) => cloud.request(HomeRequest::CreateLink),
        (AccountRequest::Join(code), Some(mut cloud)) => {
            cloud.change(HomeRequest::Join(code, CloudSave::of(progress.written()).into()))
        }
        (_, None) => {}
    }
}

impl Cloud {
    fn open(network: &Network, address: ServerAddress, is_new: bool) -> Self {
        let service = network.access().map(|(transport, credentials)| {
            let (for_home, address) = (transport.clone(), address.clone());
            let open = move || Home::new(for_home, address, credentials, is_new);
            HomeService::start(&*transport, open, network.waker.callback())
        });
        Self { address, synced: None, link: None, is_changing: false, service, sent: None }
    }

    fn request(&mut self, request: HomeRequest) {
        match &self.service {
            Some(service) => service.request(request),
            None => _ = self.synced.get_or_insert(Err(Problem::Unreachable)),
        }
    }

    fn change(&mut self, request: HomeRequest) {
        self.is_changing = self.service.is_some();
        self.request(request);
    }

    fn sync_now(&mut self) {
        self.sent = None;
    }
}

fn send_changes(mut cloud: ResMut<Cloud>, progress: Res<Progress>, mut seen: Local<Arc<Save>>) {
    let is_seen =
        Arc::ptr_eq(&std::mem::replace(&mut *seen, progress.written().clone()), progress.written());
    if cloud.is_changing || (is_seen && cloud.sent.is_some()) {
        return;
    }
    let local = CloudSave::of(progress.written());
    if cloud.sent.as_ref() != Some(&local) {
        cloud.sent = Some(local.clone());
        if cloud.service.is_some() {
            cloud.synced = None;
        }
        cloud.request(HomeRequest::Sync(local.into()));
    }
}

/// Whether a problem means that this device has no way into its account any more.
fn ends_syncing(problem: &Problem) -> bool {
    matches!(problem, Problem::AccountGone | Problem::SignInMissing)
}

fn receive_news(
    mut cloud: ResMut<Cloud>,
    mut progress: ResMut<Progress>,
    mut preferences: ResMut<Preferences>,
    mut events: MessageWriter<AccountEvent>,
    mut commands: Commands,
    (mut frames, time): (ResMut<Frames>, Res<Time<Real>>),
) {
    while let Some(news) = cloud.service.as_mut().and_then(HomeService::poll) {
        frames.follow_up();
        let is_failed_deletion = matches!(news, HomeNews::Deleted(Err(_)));
        if matches!(news, HomeNews::Joined(_) | HomeNews::Deleted(_)) {
            cloud.is_changing = false;
            cloud.sync_now();
        }
        let event = match news {
            HomeNews::Synced(Ok(merged)) => {
                cloud.sent = cloud.sent.take().map(|sent| sent.merged(&merged));
                cloud.synced = Some(Ok(()));
                progress.apply(Change::Merged(merged));
                let home = Some(cloud.address.to_string());
                preferences
                    .reborrow()
                    .map_unchanged(|it| &mut it.online_choices.home)
                    .set_if_neq(home);
                continue;
            }
            HomeNews::Synced(Err(problem)) if !ends_syncing(&problem) => {
                // With its credentials unreadable the service has ended, and will answer nothing else.
                cloud.service.take_if(|_| matches!(problem, Problem::Credentials(_)));
                cloud.is_changing = cloud.is_changing && cloud.service.is_some();
                cloud.synced = Some(Err(problem));
                continue;
            }
            HomeNews::LinkCreated(Ok(link)) => {
                cloud.link = Some((
                    link.code,
                    time.elapsed() + Duration::from_millis(link.expires_in_ms.into()),
                ));
                continue;
            }
            HomeNews::Joined(Ok(merged)) => {
                cloud.link = None;
                progress.apply(Change::Merged(merged));
                AccountEvent::Joined
            }
            HomeNews::Deleted(Ok(())) => AccountEvent::Deleted,
            HomeNews::Synced(Err(problem))
            | HomeNews::LinkCreated(Err(problem))
            | HomeNews::Joined(Err(problem))
            | HomeNews::Deleted(Err(problem)) => AccountEvent::Failed(problem),
        };
        let is_gone = match &event {
            AccountEvent::Joined => false,
            AccountEvent::Deleted => true,
            AccountEvent::Failed(problem) => ends_syncing(problem),
        };
        if is_gone || (is_failed_deletion && preferences.online_choices.home.is_none()) {
            cloud.service = None;
            commands.trigger(AccountRequest::StopSyncing);
        }
        events.write(event);
    }
    cloud.link.take_if(|(_, expires_at)| *expires_at <= time.elapsed());
    cloud.link.iter().for_each(|(_, expires_at)| frames.wake_in(*expires_at - time.elapsed()));
}
