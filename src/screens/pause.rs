//! Pausing. The match stands still under any menu, unless it is online.

use bevy::{
    prelude::*,
    window::{AppLifecycle, WindowFocused},
};
use set3d_session::{GameCommand, Mode};

use super::{Menu, Screen, back, online, open, show, training};
use crate::{
    AppSystems,
    play::{OWNER, PlayerInput, Snapshot, Stalled},
    saving::count_as_left,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Pause, page);
    let menu_changed = state_changed::<Menu>.and_then(in_state(Screen::Match));
    app.add_systems(
        Update,
        (follow_menu.run_if(menu_changed), pause_when_away).chain().in_set(AppSystems::Input),
    );
}

fn follow_menu(menu: Res<State<Menu>>, mut inputs: MessageWriter<PlayerInput>) {
    inputs.write(PlayerInput::Command(if *menu == Menu::None {
        GameCommand::Resume
    } else {
        GameCommand::Pause
    }));
}

fn pause_when_away(
    mut focus: MessageReader<WindowFocused>,
    mut lifecycle: MessageReader<AppLifecycle>,
    mut stalls: MessageReader<Stalled>,
    mut inputs: MessageWriter<PlayerInput>,
    mut commands: Commands,
    (screen, menu, snapshot): (Res<State<Screen>>, Res<State<Menu>>, Option<Res<Snapshot>>),
) {
    let unfocused = focus.read().last().is_some_and(|it| !it.focused);
    let suspended = lifecycle.read().last() == Some(&AppLifecycle::Suspended);
    let stalled = stalls.read().count() > 0;
    if (*screen == Screen::Match && *menu == Menu::None)
        && (unfocused || suspended || stalled)
        && snapshot.is_some_and(|it| {
            it.result.is_none()
                && !matches!(it.mode, Mode::Tutorial | Mode::Review | Mode::Online(_))
        })
    {
        // A suspended app gets no next frame, so the clocks cannot wait for the menu to open.
        inputs.write(PlayerInput::Command(GameCommand::Pause));
        commands.queue(|world: &mut World| open(world, Menu::Pause));
    }
}

fn page(world: &World) -> Widget {
    let concede = |world: &mut World| {
        world.write_message(PlayerInput::Command(GameCommand::Concede));
        back(world);
    };
    let snapshot = world.resource::<Snapshot>();
    let body = [
        primary_button("pause.resume", back).with(AutoFocus),
        button("ui.settings", |world| open(world, Menu::Settings)),
        button("menu.rules", |world| open(world, Menu::Rules)),
    ];
    let (title, ways_out) = if snapshot.is_online() {
        let can_concede = |world: &World| {
            let snapshot = world.resource::<Snapshot>();
            let is_playing = !snapshot.is_watched() && !snapshot.player(OWNER).conceded;
            is_playing && snapshot.result.is_none() && !online::is_reconnecting(world)
        };
        let leave = button(
            Words::new(|world, strings| {
                let snapshot = world.resource::<Snapshot>();
                let costs = !snapshot.is_watched()
                    && !snapshot.player(OWNER).conceded
                    && !snapshot.mode.is_daily();
                strings.get(if costs { "pause.concede_and_leave" } else { "lobby.leave" }).into()
            }),
            |world| {
                count_as_left(world);
                online::to_hub(world);
            },
        );
        (
            "pause.online_title",
            vec![button("pause.concede_online", concede).shown_if(can_concede), leave],
        )
    } else if snapshot.mode == Mode::Training {
        ("pause.title", vec![button("lobby.leave", training::leave)])
    } else {
        let concede =
            button(if snapshot.is_shared() { "pause.end" } else { "pause.concede" }, concede);
        ("pause.title", vec![concede, button("pause.leave", |world| show(world, Screen::Title))])
    };
    dialog(*world.resource(), title, 340.0, body.into_iter().chain(ways_out), [])
}
