//! Holds the first screen back until it can be drawn whole.

use bevy::prelude::*;
use set3d_session::DailyGame;

use super::{campaign::current_level, online};
use crate::{
    assets::Preloaded,
    data::Data,
    frames::{AppSystems, Frames, Pipelines},
    launch::Intent,
    navigation::{Menu, Navigation, Screen},
    online::recover_seat,
    play::{StartMatch, match_to_continue},
    saving::{Preferences, Progress, Unfinished},
    table::CardWarmUp,
    theme::prelude::*,
};

/// For how many frames nothing may be loading. A mesh asks for its pipeline a frame after it appears.
const READY_FRAMES: u8 = 3;

pub fn plugin(app: &mut App) {
    app.add_page(Screen::Loading, page);
    app.add_systems(OnEnter(Screen::Loading), |mut commands: Commands| {
        commands.spawn((CardWarmUp, DespawnOnExit(Screen::Loading)));
    });
    app.add_systems(
        Update,
        finish_when_ready.run_if(in_state(Screen::Loading)).in_set(AppSystems::React),
    );
}

fn page() -> Widget {
    screen(column([text("ui.loading", Style::CAPTION.size(16.0))]).centered())
}

fn finish_when_ready(
    mut ready_for: Local<u8>,
    mut commands: Commands,
    mut frames: ResMut<Frames>,
    (preloaded, server, pipelines): (Res<Preloaded>, Res<AssetServer>, Res<Pipelines>),
) {
    frames.keep_drawing();
    *ready_for =
        if preloaded.is_done(&server) && !pipelines.are_compiling() { *ready_for + 1 } else { 0 };
    if *ready_for == READY_FRAMES {
        commands.run_system_cached(follow_intent);
    }
}

fn pause(mut navigation: ResMut<Navigation>) {
    navigation.open(Menu::Pause);
}

fn follow_intent(
    intent: Res<Intent>,
    mut commands: Commands,
    mut navigation: ResMut<Navigation>,
    mut preferences: ResMut<Preferences>,
    (progress, unfinished, data): (Res<Progress>, Res<Unfinished>, Res<Data>),
) {
    navigation.show(Screen::Title);
    match intent.clone() {
        Intent::Match(choices) => commands.trigger(StartMatch::Chosen(choices)),
        Intent::PassAndPlay(choices) => commands.trigger(StartMatch::PassAndPlay(choices)),
        Intent::Daily => commands.run_system_cached(online::start_daily),
        Intent::DailyPuzzle => commands.trigger(StartMatch::Today(DailyGame::Puzzle)),
        Intent::Solo(mode) => commands.trigger(StartMatch::Solo(mode)),
        Intent::QuickMatch => commands.run_system_cached(online::start_quick_match),
        Intent::Join(invitation) => {
            commands.run_system_cached_with(online::accept_invitation, invitation)
        }
        Intent::Race(run) => commands.trigger(StartMatch::Race(run)),
        Intent::Continue => {
            if preferences.online_choices.seat.is_some() {
                commands.run_system_cached(recover_seat);
            } else if let Some(stored) = match_to_continue(&unfinished) {
                commands.trigger(StartMatch::Continue(stored.record.clone()));
                commands.run_system_cached(pause);
            }
        }
        Intent::Campaign => {
            if let Some(level) = current_level(&progress, &data) {
                commands.trigger(StartMatch::Level(level.number));
            }
        }
        Intent::Menu(changes) => {
            commands.run_system_cached(recover_seat);
            preferences.match_choices = changes.applied_to(preferences.match_choices.clone());
            let has_played = progress.save().stats.games_played > 0 || !unfinished.0.is_empty();
            if !preferences.welcomed && !has_played && preferences.online_choices.seat.is_none() {
                navigation.open(Menu::Welcome);
            }
        }
    }
}
