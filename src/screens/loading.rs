//! Holds the first screen back until it can be drawn whole.

use bevy::prelude::*;

use super::{Menu, Screen, campaign::current_level, online, open, show};
use crate::{
    AppSystems,
    assets::Preloaded,
    frames::{Frames, Pipelines},
    launch::{Mode, Options},
    play,
    saving::{Preferences, Progress, Unfinished},
    table::CardWarmUp,
    theme::prelude::*,
};

/// A pipeline is asked for in the frame after its mesh appears, so calm has to last to be believed.
const CALM_FRAMES: u8 = 3;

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

fn page(_: &World) -> Widget {
    screen(column([text("ui.loading", Style::CAPTION.size(16.0))]).centered())
}

fn finish_when_ready(
    mut calm: Local<u8>,
    mut commands: Commands,
    mut frames: ResMut<Frames>,
    (preloaded, server, pipelines): (Res<Preloaded>, Res<AssetServer>, Res<Pipelines>),
) {
    frames.keep_drawing();
    *calm = if preloaded.is_done(&server) && !pipelines.are_compiling() { *calm + 1 } else { 0 };
    if *calm == CALM_FRAMES {
        commands.queue(first_screen);
    }
}

fn first_screen(world: &mut World) {
    let options = world.resource::<Options>();
    let choices = options.choices(&world.resource::<Preferences>().match_choices);
    match (options.mode, current_level(world).map(|level| level.number)) {
        (Some(Mode::Solo | Mode::Ai), _) => play::start_chosen(world, &choices),
        (Some(Mode::Pass), _) => play::start_pass_and_play(world, &options.pass_choices()),
        (Some(Mode::Daily), _) => online::start_daily(world),
        (Some(Mode::Online), _) => online::start_quick_match(world),
        (Some(Mode::Campaign), Some(level)) => play::start_level(world, level),
        _ => {
            world.resource_mut::<Preferences>().match_choices = choices;
            show(world, Screen::Title);
            let has_played = world.resource::<Progress>().save().stats.games_played > 0
                || world.resource::<Unfinished>().offered().is_some();
            if !world.resource::<Preferences>().welcomed && !has_played {
                open(world, Menu::Welcome);
            }
        }
    }
}
