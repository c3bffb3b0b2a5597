//! The music: a slow loop for soft keys, a pad and a bass, in C major like the effects.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::synth::{Timbre, Track};

const BEAT: f32 = 60.0 / 68.0;
const BEATS_A_CHORD: usize = 8;

const KEYS: Timbre = Timbre {
    attack: 0.008,
    partials: &[(1.0, 1.0, 0.9), (2.0, 0.28, 0.5), (3.0, 0.08, 0.25), (4.0, 0.03, 0.12)],
};
const BASS: Timbre = Timbre { attack: 0.03, partials: &[(1.0, 1.0, 1.8), (2.0, 0.3, 1.0)] };
const PAD: Timbre =
    Timbre { attack: 2.5, partials: &[(0.998, 1.0, 2.6), (1.002, 1.0, 2.6), (2.001, 0.2, 2.0)] };

/// A bass note and four notes over it, as MIDI numbers.
type Chord = (u8, [u8; 4]);
const C: Chord = (36, [55, 59, 62, 64]);
const A_MINOR: Chord = (45, [55, 59, 60, 64]);
const F: Chord = (41, [53, 57, 60, 64]);
const G: Chord = (43, [55, 60, 62, 65]);
const E_MINOR: Chord = (40, [55, 59, 62, 67]);
const D_MINOR: Chord = (38, [53, 57, 60, 64]);

/// Each chord with its melody, as pairs of a beat and a note. The opening chords have little or
/// none, which gives the loop a rest.
const SCORE: [(Chord, &[(f32, u8)]); 12] = [
    (C, &[]),
    (A_MINOR, &[]),
    (F, &[]),
    (G, &[(6.0, 72), (7.0, 74)]),
    (C, &[(0.0, 76), (3.0, 79), (4.0, 74)]),
    (A_MINOR, &[(0.0, 72), (2.5, 71), (3.0, 72), (4.0, 76)]),
    (F, &[(0.0, 81), (3.0, 79), (4.0, 76), (6.0, 72)]),
    (G, &[(0.0, 74), (6.0, 76), (7.0, 77)]),
    (E_MINOR, &[(0.0, 79), (3.0, 83), (4.0, 79), (6.0, 74)]),
    (A_MINOR, &[(0.0, 76), (3.0, 72), (4.0, 69)]),
    (D_MINOR, &[(0.0, 77), (2.5, 76), (3.0, 74), (4.0, 72), (6.0, 69)]),
    (G, &[(0.0, 74), (4.0, 72)]),
];

/// The broken chord under the tune: beats into the chord, and which of its notes.
const ARPEGGIO: [(f32, usize); 9] =
    [(0.0, 0), (0.5, 2), (1.5, 3), (2.5, 1), (3.0, 2), (4.0, 0), (4.5, 1), (5.5, 3), (6.5, 2)];

/// The left and right channels. What rings on past the end is folded onto the start, so the loop
/// has no seam.
pub fn stereo_loop() -> [Track; 2] {
    let length = (SCORE.len() * BEATS_A_CHORD) as f32 * BEAT;
    [-1.0, 1.0].map(|side| channel(side).in_room(1.1, 1.9 + side * 0.13).folded(length))
}

fn channel(side: f32) -> Track {
    // Both channels use the same seed, so that their notes have the same timing and strength.
    let mut rng = Pcg32::seed_from_u64(3);
    let mut track = Track::default();
    for (index, &((bass, notes), tune)) in SCORE.iter().enumerate() {
        let at = |beat: f32| ((index * BEATS_A_CHORD) as f32 + beat) * BEAT;
        track = track.tone(at(0.0), bass.into(), 0.075, &BASS).tone(
            at(4.0),
            f32::from(bass + 7),
            0.04,
            &BASS,
        );
        for note in notes {
            track = track.tone(at(0.0), f32::from(note) + side * 0.03, 0.022, &PAD);
        }
        let arpeggio = ARPEGGIO.iter().map(|&(beat, note)| (beat, notes[note], 0.045));
        for (beat, note, gain) in
            arpeggio.chain(tune.iter().map(|&(beat, note)| (beat, note, 0.07)))
        {
            // Low notes are panned left, as on a piano, and each note's timing and strength vary a little.
            let pan = 1.0 + side * (f32::from(note) - 64.0) / 45.0;
            let (late, touch) = (rng.random_range(0.0..0.018), rng.random_range(0.75..1.0));
            track = track.tone(at(beat) + late, note.into(), gain * pan * touch, &KEYS);
        }
    }
    track
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::synth::SAMPLE_RATE;

    #[test]
    fn the_loop_is_over_a_minute_unclipped_and_as_smooth_at_its_seam_as_anywhere() {
        for channel in stereo_loop() {
            let samples = channel.samples();
            assert!(samples.len() > 60 * SAMPLE_RATE as usize);
            assert!(samples.iter().all(|sample| sample.abs() < 0.7));
            let bend = |it: &[f32]| (it[0] - 2.0 * it[1] + it[2]).abs();
            let sharpest = samples.windows(3).map(bend).fold(0.0, f32::max);
            let seam = [&samples[samples.len() - 2..], &samples[..2]].concat();
            assert!(seam.windows(3).all(|it| bend(it) <= sharpest) && sharpest < 0.02);
        }
    }
}
