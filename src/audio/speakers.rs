//! The sound device, and the channels that play on it.
//!
//! `bevy_kira_audio` opens the device once and for good. A phone needs it closed in the background,
//! where Android would keep the stream running, and opened afresh on return, because a call on iOS
//! leaves the old stream silent. So the plugin runs in a small app of its own, which can be dropped.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_kira_audio::prelude::{
    AudioApp, AudioChannel, AudioControl, AudioInstance, AudioPlugin, AudioSource, PlayAudioCommand,
};

use crate::frames::{AppSystems, is_resuming, is_suspending};

pub fn plugin(app: &mut App) {
    app.init_asset::<AudioSource>();
    #[cfg(not(target_family = "wasm"))]
    app.init_asset_loader::<bevy_kira_audio::prelude::OggLoader>();
    app.insert_non_send(Speakers::open());
    let close = |mut speakers: NonSendMut<Speakers>| speakers.0 = None;
    let reopen = |mut speakers: NonSendMut<Speakers>| *speakers = Speakers::open();
    app.add_systems(
        Update,
        (close.run_if(is_suspending), reopen.run_if(is_resuming)).chain().in_set(AppSystems::Input),
    );
    app.add_systems(PostUpdate, carry_out_commands);
}

/// The channel of the music.
#[derive(Resource)]
pub struct MusicChannel;

/// The channel of the sound effects.
#[derive(Resource)]
pub struct EffectsChannel;

/// The channel of the callouts.
#[derive(Resource)]
pub struct VoiceChannel;

/// The sound device, while it is open. It is non-send data.
pub struct Speakers(Option<SoundDevice>);

struct SoundDevice {
    app: App,
    /// The most recently requested sound.
    latest: Option<Handle<AudioInstance>>,
    /// Whether the latest sound has not started. Without a sound device a channel's queue is never
    /// drained, so no more sounds are queued while this is set.
    is_stalled: bool,
}

impl Speakers {
    fn open() -> Self {
        let mut app = App::new();
        app.add_plugins((AssetPlugin::default(), AudioPlugin));
        app.add_audio_channel::<MusicChannel>()
            .add_audio_channel::<EffectsChannel>()
            .add_audio_channel::<VoiceChannel>();
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Self(Some(SoundDevice { app, latest: None, is_stalled: false }))
    }

    /// A channel, unless the device is closed or there is none.
    pub fn channel<C: Resource>(&self) -> Option<&AudioChannel<C>> {
        self.0
            .as_ref()
            .filter(|device| !device.is_stalled)
            .map(|device| device.app.world().resource())
    }

    /// Plays a sound, with whatever `set_up` asks for.
    pub fn play<C: Resource>(
        &mut self,
        sound: &AudioSource,
        set_up: impl FnOnce(&mut PlayAudioCommand),
    ) {
        let Some(device) = self.0.as_mut().filter(|device| !device.is_stalled) else { return };
        // The copy shares its samples with the original.
        let sound = device.app.world_mut().resource_mut::<Assets<AudioSource>>().add(sound.clone());
        let mut command = device.app.world().resource::<AudioChannel<C>>().play(sound);
        set_up(&mut command);
        let instance = command.handle();
        drop(command);
        device.latest = Some(instance);
    }
}

fn carry_out_commands(mut speakers: NonSendMut<Speakers>) {
    let Some(device) = &mut speakers.0 else { return };
    device.app.update();
    let started = device.app.world().resource::<Assets<AudioInstance>>();
    device.is_stalled = device.latest.as_ref().is_some_and(|sound| !started.contains(sound));
}
