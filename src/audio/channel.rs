//! One-shot clips on a channel of their own.

use std::marker::PhantomData;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_kira_audio::prelude::{
    AudioApp, AudioChannel, AudioControl, AudioInstance, AudioSource, PlaybackState,
};

use super::decibels;
use crate::{AppSystems, assets::Preloaded, lifecycle::is_suspending};

/// A Set sounds a note, a chime, a card and the voice at once, which at full volume would clip.
const HEADROOM: f64 = 0.8;

/// The clips of the Kira channel named by `T`.
#[derive(Resource)]
pub struct Clips<T: Resource> {
    by_path: HashMap<&'static str, Handle<AudioSource>>,
    last: Option<Handle<AudioInstance>>,
    channel: PhantomData<T>,
}

impl<T: Resource> Clips<T> {
    /// Adds the channel to an app, and loads its clips.
    pub fn add_to(app: &mut App, paths: impl IntoIterator<Item = &'static str>) {
        let by_path =
            paths.into_iter().map(|path| (path, Preloaded::load(app.world_mut(), path))).collect();
        app.insert_resource(Self { by_path, last: None, channel: PhantomData })
            .add_audio_channel::<T>();
        let stop = |channel: Res<AudioChannel<T>>| _ = channel.stop();
        app.add_systems(Update, stop.run_if(is_suspending).after(AppSystems::Refresh));
    }

    /// Whether an earlier frame's clip has yet to start. With no sound device nothing ever leaves
    /// the channel's queue, which would then grow for ever.
    pub fn is_stalled(&self, channel: &AudioChannel<T>) -> bool {
        self.last.as_ref().is_some_and(|it| channel.state(it) == PlaybackState::Queued)
    }

    pub fn play(&mut self, channel: &AudioChannel<T>, path: &str, volume: f64, semitones: f64) {
        let mut command = channel.play(self.by_path[path].clone());
        self.last = Some(
            command
                .with_volume(decibels(volume * HEADROOM))
                .with_playback_rate((semitones / 12.0).exp2())
                .handle(),
        );
    }
}

/// Gives a type a constant for each file under `audio/`, made by its `new`, and the list of `ALL`.
macro_rules! clips {
    ($kind:ident: $($name:ident = $file:literal),+ $(,)?) => {
        impl $kind {
            $(pub const $name: Self = Self::new(concat!("audio/", $file, ".ogg"));)+
            const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}
pub(super) use clips;
