//! The way to the Daily Challenge: which server to ask, when to ask again, and starting the run.

mod page;

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::daily::{Day, Report};
use set3d_session::{
    DailyGame,
    online::{DailyStandings, ServerAddress},
};
use set3d_storage::save::now_ms;

use super::connection;
use crate::{
    frames::{AppSystems, Frames},
    navigation::{Menu, Navigation},
    online::{Cloud, Connection, OnlineRequest, Purpose, Servers},
    play::StartMatch,
    saving::{Preferences, Progress},
    screens::profile,
    theme::prelude::*,
};
pub use page::verdict;

const MINUTE: Duration = Duration::from_secs(60);

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Daily, page::page).init_resource::<ShowsYesterday>();
    app.add_systems(OnEnter(Menu::Daily), fetch);
    app.add_systems(OnExit(Menu::Daily), |mut commands: Commands| {
        commands.remove_resource::<StartsAtOnce>()
    });
    app.add_systems(Update, keep_time.run_if(in_state(Menu::Daily)).in_set(AppSystems::React));
}

#[derive(Resource, Default)]
struct ShowsYesterday(bool);

/// The game was launched to play the Daily Challenge, and waits to hear whether there is a run to play.
#[derive(Resource)]
struct StartsAtOnce;

/// The server to ask. The home comes before the last one played on, because the streak belongs to an account.
fn daily_server(
    servers: &Servers,
    cloud: Option<&Cloud>,
    preferences: &Preferences,
) -> Option<ServerAddress> {
    let home = cloud.map(|cloud| cloud.address.clone());
    servers.given.clone().or(home).or_else(|| servers.known(preferences).into_iter().next())
}

/// Opens the page, and asks a server about today's run if one is known.
pub fn open_daily(
    (servers, cloud, preferences, progress): (
        Res<Servers>,
        Option<Res<Cloud>>,
        Res<Preferences>,
        Res<Progress>,
    ),
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    navigation.open(Menu::Daily);
    if let Some(address) = daily_server(&servers, cloud.as_deref(), &preferences) {
        commands.trigger(OnlineRequest::Connect(address, Purpose::Daily));
        if progress.chosen_name().is_none() {
            commands.run_system_cached(profile::rename);
        }
    }
}

/// Plays today's run without asking.
pub fn start_daily(
    (servers, cloud, preferences): (Res<Servers>, Option<Res<Cloud>>, Res<Preferences>),
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let Some(address) = daily_server(&servers, cloud.as_deref(), &preferences) else {
        return commands.trigger(StartMatch::Today(DailyGame::Run));
    };
    commands.trigger(OnlineRequest::Connect(address, Purpose::Daily));
    commands.insert_resource(StartsAtOnce);
    navigation.open(Menu::Daily);
}

fn fetch(mut shows_yesterday: ResMut<ShowsYesterday>, mut commands: Commands) {
    shows_yesterday.0 = false;
    commands.trigger(OnlineRequest::FetchDaily);
}

/// The standings, and the real time at which they came.
fn dated_standings(connection: Option<&Connection>) -> Option<(&DailyStandings, Duration)> {
    let (standings, came_at) = connection?.daily.as_ref()?;
    Some((standings.as_deref().ok()?, *came_at))
}

fn standings(world: &World) -> Option<&DailyStandings> {
    dated_standings(connection(world)).map(|(standings, _)| standings)
}

fn report(world: &World) -> Option<Report> {
    standings(world).map(|it| it.report)
}

/// The time until the next day's deal: by the server's clock if that is known, else by this device's.
fn until_next(connection: Option<&Connection>, time: &Time<Real>) -> Duration {
    let Some((standings, came_at)) = dated_standings(connection) else {
        return Duration::from_millis(Day::left_ms(now_ms()).into());
    };
    (came_at + Duration::from_millis(standings.report.next_in_ms.into()))
        .saturating_sub(time.elapsed())
}

fn keep_time(
    (connection, time): (Option<Res<Connection>>, Res<Time<Real>>),
    starts_at_once: Option<Res<StartsAtOnce>>,
    mut frames: ResMut<Frames>,
    mut commands: Commands,
) {
    let left = until_next(connection.as_deref(), &time);
    let to_next_minute = Duration::from_millis((left.as_millis() % MINUTE.as_millis()) as u64);
    frames.wake_in(to_next_minute.max(Duration::from_secs(1)));
    let Some((_, came_at)) = dated_standings(connection.as_deref()) else { return };
    // A server that keeps saying that the day is over must not be asked on every frame.
    if left.is_zero() && time.elapsed() > came_at + Duration::from_secs(1) {
        commands.run_system_cached(fetch);
    } else if starts_at_once.is_some() {
        commands.remove_resource::<StartsAtOnce>();
        commands.run_system_cached(start);
    }
}

fn start(connection: Option<Res<Connection>>, mut commands: Commands) {
    if let Some(day) =
        dated_standings(connection.as_deref()).and_then(|(it, _)| it.report.playable())
    {
        commands.trigger(OnlineRequest::PlayDaily(day));
    }
}
