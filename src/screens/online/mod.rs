//! The online screens, and the way between them as the server's news comes in.

mod account;
mod calling;
mod challenge;
mod chat;
mod codes;
mod daily;
mod directory;
mod emotes;
mod hub;
mod invitation;
mod leaderboard;
mod lobby;
mod player;
mod players;
mod problem;
mod rating;
mod recovery;
mod rematch;
mod search;
mod servers;
mod shared_pause;
mod tournament;

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, CloseReason, Lobby, MatchKind, Queue, social::Contacts};
use set3d_session::online::{Problem, Room, ServerAddress};

use super::{message::tell, profile};
use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, OnBack, Screen},
    online::{Activity, Connection, OnlineEvent, OnlineRequest, Purpose, Servers},
    saving::{Preferences, Progress},
};
pub use account::sync_state;
pub use chat::remark_words;
pub use daily::{open_daily, start_daily};
pub use emotes::{emote_button, emote_key};
pub use invitation::accept_invitation;
pub use lobby::{watching, you};
pub use rematch::{rematch_buttons, rematch_lines};
pub use shared_pause::{is_resuming, pause_button};

/// The pages that are open because of what the player is doing.
const WAITING_PAGES: [Menu; 3] = [Menu::Search, Menu::Lobby, Menu::Tournament];

pub fn plugin(app: &mut App) {
    app.add_plugins((
        emotes::plugin,
        hub::plugin,
        invitation::plugin,
        account::plugin,
        calling::plugin,
        daily::plugin,
        leaderboard::plugin,
        lobby::plugin,
        recovery::plugin,
        search::plugin,
        servers::plugin,
    ));
    app.add_plugins((
        challenge::plugin,
        chat::plugin,
        directory::plugin,
        player::plugin,
        players::plugin,
        shared_pause::plugin,
        tournament::plugin,
    ));
    app.on_back(Menu::Online, hang_up).on_back(Menu::Daily, hang_up);
    for menu in WAITING_PAGES {
        app.on_back(menu, stop_waiting);
    }
    app.add_systems(Update, (follow_events, show_activity).chain().in_set(AppSystems::Navigate));
}

/// What the main menu's Online does. Others will see the player's name, so it asks for one.
pub fn go_online(progress: Res<Progress>, mut commands: Commands) {
    commands.run_system_cached(enter_usual_server);
    if progress.chosen_name().is_none() {
        commands.run_system_cached(profile::rename);
    }
}

pub fn start_quick_match(mut commands: Commands) {
    commands.run_system_cached(enter_usual_server);
    commands.trigger(OnlineRequest::Search(Queue::Quick));
}

fn enter_usual_server(
    (servers, preferences): (Res<Servers>, Res<Preferences>),
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    match servers.usual(&preferences) {
        Some(address) => enter(address, &mut navigation, &mut commands),
        None => navigation.open(Menu::Servers),
    }
}

/// Connects, and shows the screen that a server was wanted for.
fn enter(address: ServerAddress, navigation: &mut Navigation, commands: &mut Commands) {
    let purpose = if navigation.is_open(Menu::Daily) { Purpose::Daily } else { Purpose::Matches };
    commands.trigger(OnlineRequest::Connect(address, purpose));
    navigation.close(Menu::Servers);
    navigation.open(hub_of(purpose));
}

fn hub_of(purpose: Purpose) -> Menu {
    match purpose {
        Purpose::Matches | Purpose::Recovery => Menu::Online,
        Purpose::Daily => Menu::Daily,
    }
}

fn hang_up(mut navigation: ResMut<Navigation>, mut commands: Commands) {
    commands.trigger(OnlineRequest::HangUp);
    navigation.pop();
}

/// Backing out of a search or a lobby leaves it. A lobby that was opened from the results only closes.
fn stop_waiting(mut navigation: ResMut<Navigation>, mut commands: Commands) {
    if navigation.screen() == Screen::Title {
        commands.trigger(OnlineRequest::Leave);
    }
    navigation.pop();
}

/// Leaves the table, the lobby or the search, for the page from which it was begun.
pub fn leave(
    connection: Option<Res<Connection>>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    commands.trigger(OnlineRequest::Leave);
    match navigation.screen() {
        Screen::Title => WAITING_PAGES.into_iter().for_each(|menu| navigation.close(menu)),
        _ => navigation.show(Screen::Title),
    }
    connection.iter().for_each(|connection| navigation.open(hub_of(connection.purpose)));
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

fn is_host(world: &World) -> bool {
    room(world).is_some_and(Room::is_host)
}

fn contacts(world: &World) -> Option<&Contacts> {
    connection(world)?.social.contacts.as_ref()
}

/// An action that says this in the match.
fn says(message: ClientMessage) -> impl Fn(Commands) {
    move |mut commands| commands.trigger(OnlineRequest::Say(message.clone()))
}

/// An action that says in the match what `message` makes of a control's new value.
fn says_with<T: 'static>(message: impl Fn(T) -> ClientMessage) -> impl Fn(In<T>, Commands) {
    move |In(value), mut commands| commands.trigger(OnlineRequest::Say(message(value)))
}

pub fn is_reconnecting(world: &World) -> bool {
    connection(world).is_some_and(Connection::is_cut_off)
}

/// Away from the table, the page of the search, the lobby or the tournament is open for as long as that lasts.
fn show_activity(connection: Option<Res<Connection>>, mut navigation: ResMut<Navigation>) {
    if navigation.screen() != Screen::Title {
        return;
    }
    let wanted = connection.and_then(|connection| match connection.activity() {
        Activity::Searching(_) => Some(Menu::Search),
        Activity::InRoom if connection.room.kind() == Some(MatchKind::Tournament) => {
            Some(Menu::Tournament)
        }
        Activity::Matched(_) | Activity::InRoom | Activity::InMatch => Some(Menu::Lobby),
        Activity::Idle | Activity::InDailyRun => None,
    });
    for menu in WAITING_PAGES.into_iter().filter(|&menu| Some(menu) != wanted) {
        navigation.close(menu);
    }
    if let Some(menu) = wanted.filter(|&menu| !navigation.is_open(menu)) {
        navigation.open(menu);
    }
}

/// Says why a match or a search has ended, when the player did not end it.
fn follow_events(
    mut events: MessageReader<OnlineEvent>,
    mut commands: Commands,
    mut navigation: ResMut<Navigation>,
    connection: Option<Res<Connection>>,
) {
    for event in events.read() {
        if *event == OnlineEvent::Voided {
            navigation.show(Screen::Title);
        }
        let (OnlineEvent::Ended(problem), Some(connection)) = (event, &connection) else {
            continue;
        };
        // Results stay up, and say that there can be no rematch.
        if WAITING_PAGES.into_iter().any(|menu| navigation.is_open(menu))
            || *problem == Problem::Closed(CloseReason::Removed)
            || !connection.room.round().is_some_and(|it| it.is_over())
        {
            commands.run_system_cached(leave);
            let title =
                if connection.purpose == Purpose::Daily { "daily.title" } else { "menu.online" };
            // A held seat is offered in a dialog of its own.
            if *problem != Problem::SeatHeld {
                tell(&mut commands, title, problem::words(problem));
            }
        }
    }
}
