//! Plays sound effects.

use bevy::prelude::*;

use super::{
    clips::{ClipPlayer, clips, preload},
    speakers::EffectsChannel,
};
use crate::{frames::AppSystems, theme::Clicked};

pub fn plugin(app: &mut App) {
    preload(app, Sound::ALL.iter().map(|sound| sound.path));
    app.add_message::<Sound>().add_systems(Update, play.in_set(AppSystems::Refresh));
}

/// A sound effect to play now.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    path: &'static str,
    semitones: f64,
}

clips! {
    Sound:
    BUTTON = "button",
    CASCADE = "cascade",
    DEAL = "deal",
    DESELECT = "deselect",
    HINT = "hint",
    LAND = "land",
    LOSE = "lose",
    RIVAL_SET = "rival_set",
    SELECT = "select",
    SET = "set",
    TICK = "tick",
    WIN = "win",
    WRONG = "wrong",
}

impl Sound {
    const fn new(path: &'static str) -> Self {
        Self { path, semitones: 0.0 }
    }

    /// The sound so many steps up a pentatonic scale, which stays in tune with everything else.
    pub fn raised(self, steps: usize) -> Self {
        const SCALE: [f64; 6] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0];
        Self { semitones: SCALE[steps.min(SCALE.len() - 1)], ..self }
    }

    /// The sound a little higher or lower, so that no two cards sound alike.
    pub fn varied(self) -> Self {
        Self { semitones: rand::random_range(-2.0..2.0), ..self }
    }
}

fn play(
    mut sounds: MessageReader<Sound>,
    mut clicks: MessageReader<Clicked>,
    mut player: ClipPlayer,
) {
    let clicks = clicks.read().map(|_| &Sound::BUTTON);
    clicks
        .chain(sounds.read())
        .for_each(|sound| player.play::<EffectsChannel>(sound.path, sound.semitones));
}
