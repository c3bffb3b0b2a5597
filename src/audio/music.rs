//! The music loop.

use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::prelude::{AudioApp, AudioChannel, AudioControl, AudioSource};

use super::decibels;
use crate::{
    AppSystems,
    frames::Frames,
    lifecycle::{is_resuming, is_suspending},
    phone::Handset,
    saving::Preferences,
    screens::Screen,
};

const FADE_IN: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    app.add_audio_channel::<Music>();
    app.add_systems(
        Update,
        set_volume.run_if(resource_changed::<Preferences>).in_set(AppSystems::Refresh),
    );
    // It takes longer to decode than everything else together, so the first screen does not wait.
    app.add_systems(OnExit(Screen::Loading), (start, play_unless_theirs_is).chain());
    let pause = |channel: Res<AudioChannel<Music>>| _ = channel.pause();
    app.add_systems(
        Update,
        (pause.run_if(is_suspending), play_unless_theirs_is.run_if(is_resuming))
            .chain()
            .in_set(AppSystems::Refresh),
    );
    app.add_systems(
        Update,
        wait_for_it.run_if(resource_exists::<Decoding>).in_set(AppSystems::Refresh),
    );
}

#[derive(Resource)]
pub struct Music;

#[derive(Resource)]
struct Decoding(Handle<AudioSource>);

fn start(mut commands: Commands, server: Res<AssetServer>, channel: Res<AudioChannel<Music>>) {
    let music = server.load("audio/music.ogg");
    channel.play(music.clone()).looped().linear_fade_in(FADE_IN);
    commands.insert_resource(Decoding(music));
}

/// The player's own music comes before the game's.
fn play_unless_theirs_is(channel: Res<AudioChannel<Music>>, handset: Option<NonSend<Handset>>) {
    if handset.is_some_and(|handset| handset.is_playing_music()) {
        channel.pause();
    } else {
        channel.resume();
    }
}

/// Kira starts a sound only during a frame, and a still menu has none.
fn wait_for_it(
    mut commands: Commands,
    mut frames: ResMut<Frames>,
    music: Res<Decoding>,
    server: Res<AssetServer>,
) {
    if server.load_state(&music.0).is_loading() {
        frames.wake_in(Duration::from_millis(250));
    } else {
        frames.follow_up();
        commands.remove_resource::<Decoding>();
    }
}

fn set_volume(
    mut applied: Local<Option<f64>>,
    preferences: Res<Preferences>,
    channel: Res<AudioChannel<Music>>,
) {
    if applied.replace(preferences.music_volume) != Some(preferences.music_volume) {
        channel.set_volume(decibels(preferences.music_volume));
    }
}
