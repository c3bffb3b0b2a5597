//! The pause that a room's players share.

use bevy::prelude::*;
use set3d_protocol::ClientMessage;

use super::{is_host, leave, lobby, room, says};
use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, OnBack, Screen, back, opens},
    online::Connection,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::SharedPause, page).on_back(Menu::SharedPause, || {});
    app.add_systems(Update, follow_pause.run_if(in_state(Screen::Match)).in_set(AppSystems::React));
}

fn may_pause(world: &World) -> bool {
    let is_seated = room(world).is_some_and(|room| room.me().is_some());
    lobby(world).is_some_and(|lobby| lobby.options.pause) && (is_seated || is_host(world))
}

pub fn pause_button() -> Widget {
    button("pause.for_all", says(ClientMessage::Pause { paused: true }).pipe(back))
        .shown_if(may_pause)
}

pub fn is_resuming(world: &World) -> bool {
    room(world).and_then(|room| room.round()?.pause()).is_some_and(|(_, is_resuming)| is_resuming)
}

fn follow_pause(connection: Option<Res<Connection>>, mut navigation: ResMut<Navigation>) {
    let pause = connection.and_then(|it| it.room.round()?.pause());
    match (
        pause.is_some_and(|(_, is_resuming)| !is_resuming),
        navigation.is_open(Menu::SharedPause),
    ) {
        (true, false) => navigation.open(Menu::SharedPause),
        (false, true) => navigation.close(Menu::SharedPause),
        _ => {}
    }
}

fn page(form: Res<Form>) -> Widget {
    let by = Words::new(|world, strings| {
        let person = room(world).and_then(|room| room.lobby()?.person(room.round()?.pause()?.0));
        person.map(|it| strings.format("pause.by", &[("name", &it.name)])).unwrap_or_default()
    });
    let resume = primary_button("pause.resume", says(ClientMessage::Pause { paused: false }));
    let body = [
        text(by, Style::BODY.centered()),
        resume.with(AutoFocus).shown_if(may_pause),
        button("results.lobby", opens(Menu::Lobby)),
        button("lobby.leave", leave),
    ];
    dialog(*form, "pause.title", 340.0, body, [])
}
