//! Short sounds that play once.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use bevy_kira_audio::prelude::{AudioControl, AudioSource};

use super::{decibels, speakers::Speakers};
use crate::{assets::Preloaded, platform::Platform, saving::Preferences};

/// Lowers every clip. A Set plays a note, a chime, a card and the voice at once, which would clip.
const HEADROOM: f64 = 0.8;

/// Every clip, by its path.
#[derive(Resource, Default)]
struct Clips(HashMap<&'static str, Handle<AudioSource>>);

/// Loads clips before the first screen, unless they have to be fetched.
pub fn preload(app: &mut App, paths: impl IntoIterator<Item = &'static str>) {
    for path in paths {
        let clip = match app.world().non_send::<Platform>().fetch_sound {
            Some(fetch) => fetch(app.world().resource(), path),
            None => Preloaded::load(app.world_mut(), path),
        };
        app.world_mut().get_resource_or_init::<Clips>().0.insert(path, clip);
    }
}

/// Plays clips at the volume that the player has set.
#[derive(SystemParam)]
pub struct ClipPlayer<'w> {
    speakers: NonSendMut<'w, Speakers>,
    clips: Res<'w, Clips>,
    sources: Res<'w, Assets<AudioSource>>,
    preferences: Res<'w, Preferences>,
}

impl ClipPlayer<'_> {
    pub fn play<C: Resource>(&mut self, path: &str, semitones: f64) {
        let Some(clip) = self.sources.get(&self.clips.0[path]) else { return };
        let volume = decibels(self.preferences.sfx_volume * HEADROOM);
        self.speakers.play::<C>(clip, |sound| {
            sound.with_volume(volume).with_playback_rate((semitones / 12.0).exp2());
        });
    }

    pub fn stop<C: Resource>(&self) {
        self.speakers.channel::<C>().into_iter().for_each(|it| _ = it.stop());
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
