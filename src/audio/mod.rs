//! Effects, voice and music, each on its own channel. Systems ask for an effect with a [`Sound`] message.

mod clips;
mod cues;
mod effects;
mod music;
mod speakers;
mod voice;

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;

pub use effects::Sound;
#[cfg(all(test, target_os = "linux"))]
pub use speakers::{MusicChannel, Speakers};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        speakers::plugin,
        effects::plugin,
        voice::plugin,
        music::plugin,
        cues::plugin,
    ));
}

/// A slider's 0 to 1 as Kira's decibels. Squaring the amplitude makes the travel sound even.
fn decibels(volume: f64) -> Decibels {
    Decibels((40.0 * volume.clamp(0.0, 1.0).log10() as f32).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_runs_from_silence_to_the_sound_as_recorded() {
        assert_eq!((decibels(0.0), decibels(1.0)), (Decibels::SILENCE, Decibels::IDENTITY));
        assert!((decibels(0.5).as_amplitude() - 0.25).abs() < 1e-4);
        assert_eq!((decibels(-3.0), decibels(7.0)), (decibels(0.0), decibels(1.0)));
    }
}
