//! Pausing. The match stands still under any menu, unless it is online.

use bevy::{
    prelude::*,
    window::{AppLifecycle, WindowFocused},
};
use set3d_protocol::MatchKind;
use set3d_session::{GameCommand, Mode};

use super::{online, training};
use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, OnBack, Screen, back, opens, show_title},
    play::{LeaveReview, OWNER, PlayerInput, Snapshot, Stalled, StartMatch},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Pause, page).on_back(Menu::None, step_back_from_the_table);
    let menu_changed = state_changed::<Menu>.and_then(in_state(Screen::Match));
    app.add_systems(
        Update,
        (follow_menu.run_if(menu_changed), pause_when_away).chain().in_set(AppSystems::Input),
    );
}

/// With no menu open, Back pauses, brings the results back, or leaves the tutorial or a review.
fn step_back_from_the_table(
    snapshot: Option<Res<Snapshot>>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let Some(snapshot) = snapshot else { return };
    match snapshot.mode {
        Mode::Tutorial => navigation.show(Screen::Title),
        Mode::Review => commands.trigger(LeaveReview),
        _ if snapshot.result.is_some() => navigation.open(Menu::Results),
        _ => navigation.open(Menu::Pause),
    }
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
    mut navigation: ResMut<Navigation>,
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
        navigation.open(Menu::Pause);
    }
}

fn page(form: Res<Form>, snapshot: Res<Snapshot>) -> Widget {
    let body = [
        primary_button("pause.resume", back).with(AutoFocus),
        button("ui.settings", opens(Menu::Settings)),
        button("menu.rules", opens(Menu::Rules)),
    ];
    let (title, ways_out) = match snapshot.mode {
        Mode::Online(_) => ("pause.online_title", online_ways_out()),
        Mode::Training => ("pause.title", vec![button("lobby.leave", training::leave)]),
        _ => {
            let give_up = if snapshot.is_shared() || snapshot.mode == Mode::ZEN {
                "pause.end"
            } else {
                "pause.concede"
            };
            let restart = snapshot
                .can_restart()
                .then(|| button("hud.restart", triggers(StartMatch::Restart)));
            let leave = [button(give_up, concede), button("pause.leave", show_title)];
            ("pause.title", restart.into_iter().chain(leave).collect())
        }
    };
    dialog(*form, title, 340.0, body.into_iter().chain(ways_out), [])
}

fn online_ways_out() -> Vec<Widget> {
    let has_a_stake =
        |snapshot: &Snapshot| !snapshot.is_watched() && !snapshot.player(OWNER).conceded;
    let can_concede = move |world: &World| {
        let snapshot = world.resource::<Snapshot>();
        has_a_stake(snapshot) && snapshot.result.is_none() && !online::is_reconnecting(world)
    };
    let leave = Words::new(move |world, strings| {
        let snapshot = world.resource::<Snapshot>();
        let is_a_loss = has_a_stake(snapshot) && !snapshot.mode.is_daily();
        strings.get(if is_a_loss { "pause.concede_and_leave" } else { "lobby.leave" }).into()
    });
    let is_in_a_room =
        |world: &World| world.resource::<Snapshot>().mode == Mode::Online(MatchKind::Room);
    vec![
        online::pause_button(),
        button("results.lobby", opens(Menu::Lobby)).shown_if(is_in_a_room),
        button("pause.concede_online", concede).shown_if(can_concede),
        button(leave, online::leave),
    ]
}

fn concede(mut inputs: MessageWriter<PlayerInput>, mut navigation: ResMut<Navigation>) {
    inputs.write(PlayerInput::Command(GameCommand::Concede));
    navigation.pop();
}
