//! What the player's hands feel, through a phone or a gamepad.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};
use set3d_session::MatchEvent;

use crate::{
    AppSystems,
    phone::Handset,
    play::{Happened, Snapshot},
    saving::Preferences,
    screens::Screen,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, vibrate.run_if(in_state(Screen::Match)).in_set(AppSystems::React));
}

/// Something to feel, from the lightest to the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haptic {
    /// A card was picked.
    Pick,
    /// A Set was taken.
    Set,
    /// A Claim was wrong.
    Wrong,
    /// The match is over.
    End,
}

impl Haptic {
    fn of(event: MatchEvent, snapshot: &Snapshot) -> Option<Self> {
        let here = |player| snapshot.is_here(player);
        Some(match event {
            MatchEvent::CardSelected { player, .. } if here(player) => Self::Pick,
            MatchEvent::SetClaimed { player, .. } if here(player) => Self::Set,
            MatchEvent::InvalidClaim { player, .. } if here(player) => Self::Wrong,
            MatchEvent::MatchEnded => Self::End,
            _ => return None,
        })
    }

    fn rumble(self, gamepad: Entity) -> GamepadRumbleRequest {
        let (strong_motor, weak_motor, millis) = match self {
            Self::Pick => (0.0, 0.25, 35),
            Self::Set => (0.15, 0.7, 130),
            Self::Wrong => (0.7, 0.0, 220),
            Self::End => (0.4, 0.6, 400),
        };
        GamepadRumbleRequest::Add {
            duration: Duration::from_millis(millis),
            intensity: GamepadRumbleIntensity { strong_motor, weak_motor },
            gamepad,
        }
    }
}

fn vibrate(
    mut happened: MessageReader<Happened>,
    mut rumbles: MessageWriter<GamepadRumbleRequest>,
    gamepads: Query<Entity, With<Gamepad>>,
    handset: Option<NonSend<Handset>>,
    (snapshot, preferences): (Res<Snapshot>, Res<Preferences>),
) {
    // A phone plays one at a time, and the last card of a Claim brings two.
    let heaviest = happened.read().filter_map(|event| Haptic::of(event.0, &snapshot)).max();
    if let Some(haptic) = heaviest.filter(|_| preferences.haptics) {
        rumbles.write_batch(gamepads.iter().map(|gamepad| haptic.rumble(gamepad)));
        handset.iter().for_each(|handset| handset.vibrate(haptic));
    }
}
