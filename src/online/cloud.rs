//! Keeps the save in step with the home server, in the background.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use set3d_client::{
    ServerAddress,
    home::{Home, HomeNews, HomeRequest, HomeService},
};
use set3d_protocol::LinkCode;
use set3d_session::online::Problem;
use set3d_storage::save::{Change, CloudSave, Save};

use super::{credentials, may_contact};
use crate::{
    AppSystems,
    frames::{self, Frames},
    saving::{Preferences, Progress},
};

pub fn plugin(app: &mut App) {
    app.add_message::<AccountEvent>().add_systems(Startup, sign_in);
    let running = (listen, send_changes).chain().distributive_run_if(resource_exists::<Cloud>);
    app.add_systems(Update, running.in_set(AppSystems::Play));
}

/// The account on the home server. Without it, the save goes nowhere.
#[derive(Resource)]
pub struct Cloud {
    pub address: ServerAddress,
    /// How the last sync went; `None` while one is under way.
    pub synced: Option<Result<(), Problem>>,
    /// The code for another device, and the real time at which it expires.
    pub link: Option<(LinkCode, Duration)>,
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

fn sign_in(world: &mut World) {
    let home = world.resource::<Preferences>().online_choices.home.as_ref();
    if let Some(address) = home.and_then(|address| address.parse().ok()) {
        start(world, address, false);
    }
}

/// Makes a server the home. It is remembered once it has taken the save.
pub fn choose_home(world: &mut World, address: ServerAddress) {
    start(world, address, true);
}

fn start(world: &mut World, address: ServerAddress, is_new: bool) {
    let (home, credentials) = (address.clone(), credentials(world));
    let open = move || Home::new(home, credentials, is_new);
    let service = may_contact(world, &address)
        .then(|| HomeService::start(open, frames::waker(world)).ok())
        .flatten();
    world.insert_resource(Cloud { address, synced: None, link: None, service, sent: None });
}

/// The account and its copy of the save stay on the server.
pub fn stop_syncing(world: &mut World) {
    world.remove_resource::<Cloud>();
    world.resource_mut::<Preferences>().online_choices.home = None;
}

impl Cloud {
    pub fn request(&mut self, request: HomeRequest) {
        match &self.service {
            Some(service) => service.request(request),
            None => self.synced = Some(Err(Problem::Unreachable)),
        }
    }

    /// Syncs even if nothing has changed here, to fetch what other devices have done.
    pub fn sync_now(&mut self) {
        self.sent = None;
    }
}

fn send_changes(mut cloud: ResMut<Cloud>, progress: Res<Progress>, mut seen: Local<Arc<Save>>) {
    let is_seen =
        Arc::ptr_eq(&std::mem::replace(&mut *seen, progress.written().clone()), progress.written());
    if is_seen && cloud.sent.is_some() {
        return;
    }
    let local = CloudSave::of(progress.written());
    if cloud.sent.as_ref() != Some(&local) {
        (cloud.sent, cloud.synced) = (Some(local.clone()), None);
        cloud.request(HomeRequest::Sync(local.into()));
    }
}

fn listen(
    mut cloud: ResMut<Cloud>,
    mut progress: ResMut<Progress>,
    mut preferences: ResMut<Preferences>,
    mut events: MessageWriter<AccountEvent>,
    mut commands: Commands,
    (mut frames, time): (ResMut<Frames>, Res<Time<Real>>),
) {
    while let Some(news) = cloud.service.as_mut().and_then(HomeService::poll) {
        frames.follow_up();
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
            HomeNews::Synced(Err(problem)) if problem != Problem::AccountGone => {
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
            HomeNews::Joined(Ok(())) => {
                cloud.link = None;
                cloud.sync_now();
                AccountEvent::Joined
            }
            HomeNews::Deleted(Ok(())) => AccountEvent::Deleted,
            HomeNews::Synced(Err(problem))
            | HomeNews::LinkCreated(Err(problem))
            | HomeNews::Joined(Err(problem))
            | HomeNews::Deleted(Err(problem)) => AccountEvent::Failed(problem),
        };
        if matches!(event, AccountEvent::Deleted | AccountEvent::Failed(Problem::AccountGone)) {
            cloud.service = None;
            commands.queue(stop_syncing);
        }
        events.write(event);
    }
    cloud.link.take_if(|(_, expires_at)| *expires_at <= time.elapsed());
    cloud.link.iter().for_each(|(_, expires_at)| frames.wake_in(*expires_at - time.elapsed()));
}
