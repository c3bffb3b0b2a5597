//! What the player's hands feel, through a phone or a gamepad.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};
use set3d_session::MatchEvent;

use crate::{
    frames::AppSystems,
    navigation::Screen,
    platform::{Haptic, Platform},
    play::{Happened, Snapshot},
    saving::Preferences,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, vibrate.run_if(in_state(Screen::Match)).in_set(AppSystems::React));
}

fn haptic_of(event: MatchEvent, snapshot: &Snapshot) -> Option<Haptic> {
    let here = |player| snapshot.is_here(player);
    Some(match event {
        MatchEvent::CardSelected { player, .. } if here(player) => Haptic::Pick,
        MatchEvent::SetClaimed { player, .. } if here(player) => Haptic::Set,
        MatchEvent::InvalidClaim { player, .. } if snapshot.is_own_mistake(player) => Haptic::Wrong,
        MatchEvent::MatchEnded => Haptic::End,
        _ => return None,
    })
}

fn rumble(haptic: Haptic, gamepad: Entity) -> GamepadRumbleRequest {
    let (strong_motor, weak_motor, millis) = match haptic {
        Haptic::Pick => (0.0, 0.25, 35),
        Haptic::Set => (0.15, 0.7, 130),
        Haptic::Wrong => (0.7, 0.0, 220),
        Haptic::End => (0.4, 0.6, 400),
    };
    GamepadRumbleRequest::Add {
        duration: Duration::from_millis(millis),
        intensity: GamepadRumbleIntensity { strong_motor, weak_motor },
        gamepad,
    }
}

fn vibrate(
    mut happened: MessageReader<Happened>,
    mut rumbles: MessageWriter<GamepadRumbleRequest>,
    gamepads: Query<Entity, With<Gamepad>>,
    platform: NonSend<Platform>,
    (snapshot, preferences): (Res<Snapshot>, Res<Preferences>),
) {
    // A phone plays one at a time, and the last card of a Claim brings two.
    let heaviest = happened.read().filter_map(|event| haptic_of(event.0, &snapshot)).max();
    if let Some(haptic) = heaviest.filter(|_| preferences.haptics) {
        rumbles.write_batch(gamepads.iter().map(|gamepad| rumble(haptic, gamepad)));
        platform.haptics.iter().for_each(|device| device.vibrate(haptic));
    }
}
