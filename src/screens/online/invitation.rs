//! Invitations to rooms: showing one, and following one.

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, RoomCode};
use set3d_session::online::Invitation;
use set3d_storage::save::{Change, now_ms};

use super::{codes::code_cell, connection, enter, room};
use crate::{
    data::Data,
    navigation::{Menu, Navigation},
    online::{Connection, OnlineRequest, Servers},
    platform::Platform,
    saving::{Preferences, Progress},
    screens::{
        clipboard::link_buttons,
        message::tell,
        text_entry::{Prompt, ask, read_name},
    },
    theme::{Action, prelude::*},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LastCode>().add_systems(OnExit(Menu::Tournament), remember_code);
}

/// The code that was typed last, so that one wrong letter does not mean typing all five again, or
/// that of the last tournament, so that leaving it by accident can be undone.
#[derive(Resource, Default)]
pub struct LastCode(String);

fn remember_code(connection: If<Res<Connection>>, mut last: ResMut<LastCode>) {
    connection.room.code().into_iter().for_each(|code| last.0 = code.to_string());
}

pub fn room_link(world: &World) -> Option<String> {
    world.resource::<Servers>().room_link(connection(world)?)
}

/// The room's code, and its link as text, as a QR code and on buttons that pass it on.
pub fn invitation_panel(form: Form) -> Widget {
    rebuilt_on(room_link, move |world| {
        let Some(link) = room_link(world) else { return Widget::default() };
        let code = code_cell("lobby.code", |world| Some(room(world)?.code()?.to_string()));
        let buttons = row(link_buttons(world.non_send::<Platform>(), &link).map(Widget::grow));
        let picture = qr_code(&link, if form == Form::Wide { 165.0 } else { 135.0 });
        let servers = world.resource::<Servers>();
        let is_own = connection(world).is_some_and(|it| servers.is_own(&it.address));
        let lacks_site = is_own && servers.hosted().is_some_and(|it| !it.has_site());
        let shown = Words::verbatim(&link);
        column([
            row([picture.labelled("invitation.qr_code"), column([code, buttons]).gap(6.0).grow()]),
            text(shown, Style::CAPTION.centered()),
        ])
        .children(lacks_site.then(|| text("invitation.no_site", Style::CAPTION.centered())))
        .gap(6.0)
    })
}

/// Asks for a room's code or its link, and joins it.
pub fn ask_invitation(last: Res<LastCode>, mut commands: Commands) {
    let keypad = RoomCode::alphabet().collect();
    let empty = Prompt::new("lobby.code", "online.code_advice", Invitation::MAX_CHARS, keypad);
    let remember = |In(invitation): In<Invitation>, mut last: ResMut<LastCode>| {
        last.0 = invitation.code.to_string();
        invitation
    };
    let prompt = Prompt { text: last.0.clone(), ..empty };
    ask(&mut commands, prompt, |text| text.parse().ok(), remember.pipe(join));
}

/// Joins the room. A player without a name gives one first, and can say Ready with the same press.
pub fn accept_invitation(
    In(invitation): In<Invitation>,
    (progress, data): (Res<Progress>, Res<Data>),
    mut commands: Commands,
) {
    if progress.chosen_name().is_some() {
        return commands.run_system_cached_with(join, invitation);
    }
    let advice = data.strings.format("invitation.advice", &[("code", &invitation.code)]);
    let ready = triggers(OnlineRequest::Say(ClientMessage::Ready { ready: true }));
    let prompt = Prompt {
        title: "invitation.title",
        advice: Words::verbatim(advice),
        next_step: Some(("lobby.ready", Action::new(ready))),
        ..Prompt::for_name(&data, String::new())
    };
    let keep_name = move |In(name): In<String>, mut progress: ResMut<Progress>| {
        progress.apply(Change::Name(name, now_ms()));
        invitation.clone()
    };
    ask(&mut commands, prompt, read_name, keep_name.pipe(join));
}

fn join(
    In(Invitation { server, code }): In<Invitation>,
    (servers, preferences): (Res<Servers>, Res<Preferences>),
    connection: Option<Res<Connection>>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let present = connection.filter(|_| navigation.is_open(Menu::Online));
    let present = present.map(|it| it.address.clone());
    let Some(server) = server.or(present.clone()).or_else(|| servers.usual(&preferences)) else {
        return tell(&mut commands, "menu.online", "invitation.no_server");
    };
    navigation.close(Menu::Servers);
    if present.as_ref() != Some(&server) {
        // The Daily Challenge can be what the player was choosing a server for.
        navigation.close(Menu::Daily);
        enter(server, &mut navigation, &mut commands);
    }
    commands.trigger(OnlineRequest::JoinRoom(code));
}
