//! The online screens, and the way between them as the server's news comes in.

mod account;
mod codes;
mod daily;
mod emotes;
mod hub;
mod leaderboard;
mod lobby;
mod problem;
mod rematch;
mod search;
mod servers;

use bevy::prelude::*;
use set3d_client::ServerAddress;
use set3d_protocol::{Lobby, Queue};
use set3d_session::online::{Problem, Request, Room};

use super::{Menu, Screen, chosen_name, close, is_open, open, profile, show, tell};
use crate::{
    AppSystems,
    online::{self, Activity, Connection, Hosting, Link, OnlineEvent, Purpose},
    play,
};
pub use account::sync_state;
pub use daily::{open_daily, start_daily};
pub use emotes::{emote_button, emote_key};
pub use rematch::{rematch_buttons, rematch_lines};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        emotes::plugin,
        hub::plugin,
        account::plugin,
        daily::plugin,
        leaderboard::plugin,
        lobby::plugin,
        search::plugin,
        servers::plugin,
    ));
    app.add_systems(Update, follow_events.after(online::listen).in_set(AppSystems::Input));
    app.add_systems(PostUpdate, let_go.run_if(resource_exists::<Connection>));
}

/// The server to go online on without asking: the one that this game hosts, the command line's, or
/// the last that the player chose.
fn usual_server(world: &World) -> Option<ServerAddress> {
    let hosted = world.get_resource::<Hosting>().map(Hosting::own_address);
    hosted.or_else(|| servers::known_servers(world).into_iter().next())
}

/// What the main menu's Online does. Others will see the player's name, so it asks for one.
pub fn go_online(world: &mut World) {
    match usual_server(world) {
        Some(address) => enter(world, address),
        None => open(world, Menu::Servers),
    }
    if chosen_name(world).is_none() {
        profile::rename(world);
    }
}

/// What `--mode online` does.
pub fn start_quick_match(world: &mut World) {
    show(world, Screen::Title);
    let Some(address) = usual_server(world) else { return open(world, Menu::Servers) };
    enter(world, address);
    search::start(world, Queue::Quick);
}

/// Connects, and shows the screen that a server was wanted for.
fn enter(world: &mut World, address: ServerAddress) {
    let purpose = if is_open(world, Menu::Daily) { Purpose::Daily } else { Purpose::Matches };
    online::connect(world, address, purpose);
    close(world, Menu::Servers);
    open(world, hub_of(purpose));
}

fn hub_of(purpose: Purpose) -> Menu {
    match purpose {
        Purpose::Matches => Menu::Online,
        Purpose::Daily => Menu::Daily,
    }
}

/// Leaves the table, the lobby or the search.
pub fn to_hub(world: &mut World) {
    match **world.resource::<State<Screen>>() {
        Screen::Title if !play::is_at_online_table(world) => {
            [Menu::Search, Menu::Lobby].into_iter().for_each(|menu| close(world, menu))
        }
        _ => show(world, Screen::Title),
    }
    if let Some(mut connection) = world.get_resource_mut::<Connection>() {
        connection.leave();
        let hub = hub_of(connection.purpose);
        open(world, hub);
    }
}

fn enter_room(world: &mut World, request: Request) {
    online::begin(world, request);
    open(world, Menu::Lobby);
}

/// The connection. A page outlasts it by a frame, so every reader has to do without.
fn connection(world: &World) -> Option<&Connection> {
    world.get_resource()
}

fn room(world: &World) -> Option<&Room> {
    Some(&connection(world)?.room)
}

fn lobby(world: &World) -> Option<&Lobby> {
    room(world)?.lobby()
}

pub fn is_reconnecting(world: &World) -> bool {
    connection(world).is_some_and(|it| it.link == Link::Reconnecting)
}

fn follow_events(mut events: MessageReader<OnlineEvent>, mut commands: Commands) {
    for event in events.read().cloned() {
        commands.queue(move |world: &mut World| match event {
            OnlineEvent::Dealt => play::start_online(world),
            OnlineEvent::Gathered => swap(world, Menu::Search, Menu::Lobby),
            OnlineEvent::SearchingAgain => swap(world, Menu::Lobby, Menu::Search),
            OnlineEvent::Ended(problem) => end(world, problem),
            OnlineEvent::Emoted(..) => {}
        });
    }
}

fn swap(world: &mut World, from: Menu, to: Menu) {
    if is_open(world, from) {
        close(world, from);
        open(world, to);
    }
}

fn end(world: &mut World, problem: Problem) {
    // The results stay up, and say that there can be no rematch.
    let has_result = room(world).and_then(Room::round).is_some_and(|round| round.is_over());
    if !has_result || is_open(world, Menu::Lobby) {
        to_hub(world);
        let is_daily = is_open(world, Menu::Daily);
        tell(world, if is_daily { "daily.title" } else { "menu.online" }, problem::words(&problem));
    }
}

/// However the player has got away from a search, a match or the online screens, the server is told.
fn let_go(world: &mut World) {
    if play::is_at_online_table(world) {
        return;
    }
    let &Connection { purpose, activity, .. } = world.resource();
    let is_waiting =
        [Menu::Search, Menu::Lobby, Menu::Daily].into_iter().any(|menu| is_open(world, menu));
    if !is_open(world, hub_of(purpose)) {
        online::hang_up(world);
    } else if !is_waiting && activity != Activity::Idle {
        world.resource_mut::<Connection>().leave();
    }
}
