//! The page of a match between its deals: who is in it and, in a room, its code, rules and standings.

mod member;
mod options;
mod people;
mod rules;
mod standings;

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, LobbyPhase, MatchKind};
use set3d_session::online::Room;

use super::{
    chat::latest_remarks,
    invitation::invitation_panel,
    is_host, is_reconnecting, leave, lobby,
    rematch::{readiness, ready_button},
    room, says_with,
};
use crate::{
    navigation::{Menu, Navigation, Screen, back, opens},
    online::{Activity, Connection, OnlineRequest},
    theme::prelude::*,
};
pub use member::shows_member;
pub use options::option_toggle;
pub use people::you;
pub use rules::{chosen_terms, rules_in_words};
pub use standings::{champion, standings_row};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Lobby, page).add_page(Menu::RoomRules, rules::page);
    app.add_page(Menu::RoomOptions, options::page).add_page(Menu::Member, member::page);
}

fn is_room(world: &World) -> bool {
    lobby(world).is_some_and(|lobby| lobby.kind == MatchKind::Room)
}

fn is_seated(world: &World) -> bool {
    room(world).and_then(Room::me).is_some()
}

fn is_in_play(world: &World) -> bool {
    lobby(world).is_some_and(|lobby| lobby.phase == LobbyPhase::Playing)
}

/// Tells a spectator that they are one, and when they will play.
pub fn watching(world: &World, strings: &LocalizationService) -> String {
    match room(world).and_then(Room::seats_to_wait_for) {
        None => strings.get("lobby.you_watch").into(),
        Some(0) => strings.get("lobby.you_play_next").into(),
        Some(place) => strings.format("lobby.you_wait", &[("place", &place)]),
    }
}

fn page(form: Res<Form>, online: Option<Res<Connection>>, navigation: Res<Navigation>) -> Widget {
    let form = *form;
    let title = Words::new(|world, strings| {
        let key = match lobby(world) {
            _ if room(world).and_then(Room::countdown_sec).is_some() => {
                return readiness(world, strings);
            }
            None => "lobby.joining",
            Some(it) if it.options.locked => "lobby.title_locked",
            Some(it) if it.options.listed => "lobby.title_listed",
            Some(it) if it.kind == MatchKind::Room => "lobby.title",
            Some(it) if it.players.len() < 2 => "lobby.awaited",
            Some(_) => "lobby.found",
        };
        strings.get(key).into()
    });
    let status = Words::new(|world, strings| match room(world).and_then(Room::seats_to_wait_for) {
        _ if is_reconnecting(world) => strings.get("online.reconnecting").into(),
        Some(_) => watching(world, strings),
        None => readiness(world, strings),
    });
    let status =
        text(status, Style::LABEL.size(14.0).color(palette::GOLD).centered()).bind(|world| {
            let is_in_title = room(world).and_then(Room::countdown_sec).is_some();
            if is_in_title { Visibility::Hidden } else { Visibility::Inherited }
        });
    let invitation = column([invitation_panel(form), latest_remarks(2)]).shown_if(is_room);
    let options =
        link("options.title", Words::verbatim(""), opens(Menu::RoomOptions)).shown_if(is_host);
    let (terms, standings) = (room_terms().shown_if(is_room), standings::standings());
    let sides = match form {
        Form::Wide => side_by_side([
            invitation.children([options, terms]),
            column([start_now_button(), people::people()]),
            column([standings, standings::placeholder()]).shown_if(is_room),
        ]),
        Form::Tall | Form::Short => side_by_side([
            invitation.children([options, standings]),
            column([start_now_button(), people::people(), terms]),
        ]),
    };
    let body = [status.with(Role::Status), sides];
    let can_say_ready = |world: &World| is_room(world) && is_seated(world) && !is_in_play(world);
    let buttons = [
        if navigation.screen() == Screen::Match {
            button("ui.back", back)
        } else {
            button("lobby.leave", leave)
        },
        button("emote.say", opens(Menu::Chat)).shown_if(|world| is_room(world) || is_seated(world)),
        ready_button("lobby.ready").shown_if(can_say_ready).marked_if(AutoFocus, can_say_ready),
    ];
    let is_matched =
        online.is_some_and(|it| matches!(it.activity(), Activity::Matched(_) | Activity::InMatch));
    // A room's sheet keeps its height as friends arrive, so that Ready does not move under a finger.
    let (width, height) = match form {
        _ if is_matched => (440.0, auto()),
        Form::Tall => (440.0, px(820)),
        Form::Short => (800.0, px(560)),
        Form::Wide => (1160.0, px(660)),
    };
    let sheet = sheet(form, title, body, buttons).node(|node| node.height = height);
    over_all(column([sheet.at_most_wide(width, 1.0)]).centered())
}

/// For a host, while a deal is waiting only for those who are not ready.
pub fn start_now_button() -> Widget {
    let can_start = |world: &World| {
        let Some((room, lobby)) = room(world).zip(lobby(world)) else { return false };
        let others = lobby.players.iter().filter(|it| it.member_id != room.own_id());
        let (ready, idle): (Vec<_>, Vec<_>) = others.partition(|it| it.ready && it.connected);
        let has_a_person = is_seated(world) || ready.iter().any(|it| it.identity.ai.is_none());
        let is_enough = has_a_person && ready.len() + usize::from(is_seated(world)) >= 2;
        is_room(world)
            && room.is_host()
            && lobby.phase == LobbyPhase::Waiting
            && is_enough
            && !idle.is_empty()
    };
    let start = |connection: If<Res<Connection>>, mut commands: Commands| {
        let ready = connection.room.me().map(|_| ClientMessage::Ready { ready: true });
        for message in ready.into_iter().chain([ClientMessage::StartNow {}]) {
            commands.trigger(OnlineRequest::Say(message));
        }
    };
    button("lobby.start_now", start).shown_if(can_start)
}

fn room_terms() -> Widget {
    let summary = Words::new(|world, strings| {
        let Some(lobby) = lobby(world) else { return String::new() };
        let options = options::in_words(&lobby.options, strings);
        Vec::from_iter([rules_in_words(&lobby.rules, strings)].into_iter().chain(options))
            .join(" · ")
    });
    let preset = Words::new(|world, strings| {
        lobby(world).map(|it| rules::preset_in_words(it, strings)).unwrap_or_default()
    });
    let prefers_watching = |world: &World| {
        !is_seated(world) && room(world).and_then(Room::seats_to_wait_for).is_none()
    };
    let watch = toggle(
        "lobby.watch",
        None,
        prefers_watching,
        says_with(|spectate| ClientMessage::Spectate { spectate }),
    );
    column([
        link("menu.rules", preset, rules::change_rules)
            .enabled_if(|world| is_host(world) && !is_in_play(world)),
        text(summary, Style::CAPTION.centered()),
        watch.enabled_if(|world| !is_seated(world) || !is_in_play(world)),
    ])
    .gap(6.0)
}
