//! The music loop.

use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::prelude::{AudioControl, AudioSource};

use super::{
    decibels,
    speakers::{MusicChannel, Speakers},
};
use crate::{
    frames::{AppSystems, Frames, is_resuming},
    navigation::Screen,
    platform::Platform,
    saving::Preferences,
};

const PATH: &str = "audio/music.ogg";
const FADE_IN: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    // It takes longer to decode than everything else together, so the first screen does not wait.
    app.add_systems(OnExit(Screen::Loading), load);
    app.add_systems(
        Update,
        (start_again.run_if(is_resuming), follow_volume, start_when_loaded)
            .chain()
            .run_if(resource_exists::<Music>)
            .in_set(AppSystems::Refresh),
    );
}

#[derive(Resource)]
struct Music {
    source: Handle<AudioSource>,
    /// Whether it has been started on the sound device as that is open now.
    is_started: bool,
    /// The volume that the device has been given.
    volume: Option<f64>,
}

fn load(mut commands: Commands, server: Res<AssetServer>, platform: NonSend<Platform>) {
    commands.insert_resource(Music {
        source: platform
            .fetch_sound
            .map_or_else(|| server.load(PATH), |fetch| fetch(&server, PATH)),
        is_started: false,
        volume: None,
    });
}

fn start_again(mut music: ResMut<Music>) {
    (music.is_started, music.volume) = (false, None);
}

fn start_when_loaded(
    mut music: ResMut<Music>,
    mut speakers: NonSendMut<Speakers>,
    mut frames: ResMut<Frames>,
    (sources, server): (Res<Assets<AudioSource>>, Res<AssetServer>),
    platform: NonSend<Platform>,
) {
    match sources.get(&music.source) {
        _ if music.is_started => {}
        Some(source) => {
            music.is_started = true;
            // The player's own music comes before the game's.
            if !platform.attention.as_ref().is_some_and(|it| it.is_playing_music()) {
                speakers.play::<MusicChannel>(source, |it| _ = it.looped().linear_fade_in(FADE_IN));
            }
        }
        // A sound starts only during a frame, and a still menu has none.
        None if platform.fetch_sound.is_none() && !server.load_state(&music.source).is_failed() => {
            frames.wake_in(Duration::from_millis(250))
        }
        None => {}
    }
}

fn follow_volume(
    mut music: ResMut<Music>,
    speakers: NonSend<Speakers>,
    preferences: Res<Preferences>,
) {
    if let Some(channel) = speakers.channel::<MusicChannel>()
        && music.volume.replace(preferences.music_volume) != Some(preferences.music_volume)
    {
        channel.set_volume(decibels(preferences.music_volume));
    }
}
