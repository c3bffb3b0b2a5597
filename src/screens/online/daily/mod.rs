//! The way to the Daily Challenge: which server to ask, when to ask again, and starting the run.

mod page;

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::daily::{Day, Report};
use set3d_session::online::{DailyStandings, Request};
use set3d_storage::save::now_ms;

use super::{connection, servers::known_servers};
use crate::{
    AppSystems,
    frames::Frames,
    launch::Options,
    online::{self, Cloud, Connection, Purpose},
    play,
    screens::{Menu, Screen, chosen_name, open, profile, show},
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

/// `--mode daily` is waiting for the server to say whether there is a run to play.
#[derive(Resource)]
struct StartsAtOnce;

/// The home server comes first, because the streak belongs to an account.
fn connect(world: &mut World) -> bool {
    let home = world.get_resource::<Cloud>().map(|cloud| cloud.address.clone());
    let address = world
        .resource::<Options>()
        .server
        .clone()
        .or(home)
        .or_else(|| known_servers(world).into_iter().next());
    address.map(|address| online::connect(world, address, Purpose::Daily)).is_some()
}

/// What the main menu's Daily does.
pub fn open_daily(world: &mut World) {
    open(world, Menu::Daily);
    if connect(world) && chosen_name(world).is_none() {
        profile::rename(world);
    }
}

/// What `--mode daily` does.
pub fn start_daily(world: &mut World) {
    if !connect(world) {
        return play::start_unranked_daily(world);
    }
    show(world, Screen::Title);
    open(world, Menu::Daily);
    world.insert_resource(StartsAtOnce);
}

pub fn fetch(world: &mut World) {
    world.insert_resource(ShowsYesterday(false));
    if let Some(mut connection) = world.get_resource_mut::<Connection>() {
        connection.fetch_daily();
    }
}

fn standings(world: &World) -> Option<&DailyStandings> {
    connection(world)?.daily.as_ref()?.0.as_deref().ok()
}

fn report(world: &World) -> Option<Report> {
    standings(world).map(|it| it.report)
}

/// By the server's clock if it has told it, and otherwise by this device's.
fn until_next(world: &World) -> Duration {
    let told = report(world).zip(connection(world).and_then(|it| it.daily.as_ref()));
    let Some((report, (_, told_at))) = told else {
        return Duration::from_millis(Day::left_ms(now_ms()).into());
    };
    (*told_at + Duration::from_millis(report.next_in_ms.into()))
        .saturating_sub(world.resource::<Time<Real>>().elapsed())
}

fn keep_time(world: &mut World) {
    let left = until_next(world);
    if left.is_zero() {
        // A server that says so again must not be asked on every frame.
        let told_at =
            connection(world).and_then(|it| it.daily.as_ref()).map_or(Duration::ZERO, |it| it.1);
        if world.resource::<Time<Real>>().elapsed() > told_at + Duration::from_secs(1) {
            fetch(world);
        }
    }
    let to_next_minute = Duration::from_millis((left.as_millis() % MINUTE.as_millis()) as u64);
    world.resource_mut::<Frames>().wake_in(to_next_minute.max(Duration::from_secs(1)));
    if report(world).is_some() && world.remove_resource::<StartsAtOnce>().is_some() {
        start(world);
    }
}

fn start(world: &mut World) {
    if let Some(day) = report(world).and_then(|report| report.playable()) {
        online::begin(world, Request::PlayDaily(day));
    }
}
