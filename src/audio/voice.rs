//! Spoken callouts.

use bevy::prelude::*;

use super::{
    clips::{ClipPlayer, clips, preload},
    speakers::VoiceChannel,
};
use crate::{frames::AppSystems, saving::Preferences};

pub fn plugin(app: &mut App) {
    preload(app, Callout::ALL.iter().map(|callout| callout.path));
    app.add_message::<Callout>().add_systems(Update, speak.in_set(AppSystems::Refresh));
}

/// Something for the voice to say.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Callout {
    path: &'static str,
}

clips! {
    Callout:
    SET = "voice/set",
    THREE_IN_A_ROW = "voice/three_in_a_row",
    FIVE_IN_A_ROW = "voice/five_in_a_row",
    NOT_A_SET = "voice/not_a_set",
    MORE_CARDS = "voice/more_cards",
    TEN_SECONDS = "voice/ten_seconds",
    TIME_UP = "voice/time_up",
    YOU_WIN = "voice/you_win",
    DRAW = "voice/draw",
    GOOD_GAME = "voice/good_game",
    CLEARED = "voice/cleared",
}

impl Callout {
    const fn new(path: &'static str) -> Self {
        Self { path }
    }
}

/// There is one voice, so the newest callout cuts off any other.
fn speak(
    mut callouts: MessageReader<Callout>,
    mut player: ClipPlayer,
    preferences: Res<Preferences>,
) {
    if let Some(callout) = callouts.read().last().filter(|_| preferences.voice_callouts) {
        player.stop::<VoiceChannel>();
        player.play::<VoiceChannel>(callout.path, 0.0);
    }
}
