//! Keeps a phone's screen on. A player can look at the Board, or wait for a rival, for longer than it
//! would stay on by itself.

use bevy::prelude::*;
use set3d_session::Mode;

use crate::{
    frames::AppSystems,
    navigation::{Menu, Screen},
    online::{Activity, Connection},
    platform::Platform,
    play::Snapshot,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_awake.in_set(AppSystems::Refresh));
}

fn keep_awake(
    mut was_awake: Local<bool>,
    platform: NonSend<Platform>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (snapshot, connection): (Option<Res<Snapshot>>, Option<Res<Connection>>),
) {
    let awake = match snapshot.filter(|_| *screen == Screen::Match) {
        Some(it) if it.result.is_some() || it.mode == Mode::Review => *menu == Menu::Lobby,
        Some(it) => *menu == Menu::None || it.is_online(),
        None => connection.is_some_and(|it| it.activity() != Activity::Idle),
    };
    if std::mem::replace(&mut *was_awake, awake) != awake {
        platform.attention.iter().for_each(|system| system.keep_awake(awake));
    }
}
