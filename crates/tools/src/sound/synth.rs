//! A small synthesizer: struck tones, filtered noise and reverb.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const SAMPLE_RATE: u32 = 44_100;
const RATE: f32 = SAMPLE_RATE as f32;

/// The character of a struck tone.
pub struct Timbre {
    /// Seconds to reach full loudness.
    pub attack: f32,
    /// For each partial: its ratio to the fundamental, its gain, and its decay time in seconds.
    pub partials: &'static [(f32, f32, f32)],
}

pub const MARIMBA: Timbre =
    Timbre { attack: 0.002, partials: &[(1.0, 1.0, 0.11), (4.0, 0.22, 0.03), (9.9, 0.05, 0.01)] };
pub const CHIME: Timbre = Timbre {
    attack: 0.003,
    partials: &[(1.0, 1.0, 0.36), (2.0, 0.3, 0.2), (3.01, 0.12, 0.11), (5.43, 0.04, 0.05)],
};
pub const KNOCK: Timbre =
    Timbre { attack: 0.001, partials: &[(1.0, 1.0, 0.028), (1.6, 0.5, 0.016), (2.7, 0.25, 0.008)] };

/// One channel of sound.
#[derive(Clone, Default)]
pub struct Track(Vec<f32>);

impl Track {
    pub fn samples(&self) -> &[f32] {
        &self.0
    }

    /// Adds a tone at a time in seconds. Notes are MIDI numbers: 60 is middle C.
    pub fn tone(self, at: f32, note: f32, gain: f32, timbre: &Timbre) -> Self {
        let hertz = 440.0 * ((note - 69.0) / 12.0).exp2();
        timbre.partials.iter().fold(self, |track, &(ratio, level, decay)| {
            // After seven decay times a partial is 60 dB down.
            track.mix(at, decay * 7.0, |time| {
                let envelope = (time / timbre.attack).min(1.0) * (-time / decay).exp();
                gain * level * envelope * (TAU * (hertz * ratio * time).fract()).sin()
            })
        })
    }

    /// Adds a swell of noise whose pitch glides between two frequencies, like a card sliding on cloth.
    pub fn rustle(self, at: f32, length: f32, [from, to]: [f32; 2], gain: f32) -> Self {
        let mut rng = Pcg32::seed_from_u64(u64::from((at + from).to_bits()));
        let (mut low, mut band, mut smooth) = (0.0, 0.0, 0.0);
        self.mix(at, length, |time| {
            let share = time / length;
            let tuning = TAU * (from + (to - from) * share) / RATE;
            low += tuning * band;
            band += tuning * (rng.random_range(-1.0..1.0) - low - band);
            smooth += 0.4 * (band - smooth);
            gain * smooth * (share * 4.0).min(1.0) * (1.0 - share).powi(2)
        })
    }

    /// Adds a short, damped reverb. `size` scales its delays, and differs between stereo channels.
    pub fn in_room(mut self, wet: f32, size: f32) -> Self {
        self.0.resize(self.0.len() + (RATE * 0.6) as usize, 0.0);
        let dry = self.0.clone();
        for seconds in [0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0619] {
            let mut echoes = vec![0.0; (seconds * size * RATE) as usize];
            let (length, mut damped) = (echoes.len(), 0.0);
            for (index, (out, input)) in self.0.iter_mut().zip(&dry).enumerate() {
                let echo = &mut echoes[index % length];
                damped += 0.35 * (*echo - damped);
                *out += wet * damped / 6.0;
                *echo = input + damped * 0.66;
            }
        }
        self
    }

    /// Scales the sound so that its loudest sample is `peak`, and drops its silent end.
    pub fn peaking_at(mut self, peak: f32) -> Self {
        let scale = peak / self.0.iter().fold(0.0, |most, it| it.abs().max(most));
        self.0.iter_mut().for_each(|sample| *sample *= scale);
        let last_heard = self.0.iter().rposition(|sample| sample.abs() > 2e-4);
        self.0.truncate(last_heard.unwrap_or(0) + 1);
        self
    }

    /// Makes a loop of this length, and mixes whatever comes after its end into its start.
    pub fn folded(mut self, seconds: f32) -> Self {
        let length = (seconds * RATE) as usize;
        let tail = self.0.split_off(length.min(self.0.len()));
        self.0.resize(length, 0.0);
        self.0.iter_mut().zip(tail).for_each(|(sample, late)| *sample += late);
        self
    }

    fn mix(mut self, at: f32, length: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        let (start, count) = ((at * RATE) as usize, (length * RATE) as usize);
        self.0.resize(self.0.len().max(start + count), 0.0);
        for (index, sample) in self.0[start..start + count].iter_mut().enumerate() {
            *sample += wave(index as f32 / RATE);
        }
        self
    }
}
