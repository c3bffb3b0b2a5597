//! Gamepads: moving the focus, and their buttons.

use std::time::Duration;

use bevy::{math::CompassQuadrant, prelude::*};
use set3d_session::GameCommand;

use super::restart::Restart;
use crate::{
    frames::{AppSystems, Frames},
    navigation::{GoBack, is_playing},
    play::{ActiveReview, PlayerInput, StartMatch},
    theme::Navigate,
};

/// How far a stick has to lean to count as a direction.
const LEAN: f32 = 0.6;

/// A held direction repeats after the first of these, and then at the second.
const REPEAT_AFTER: Duration = Duration::from_millis(380);
const REPEAT_EVERY: Duration = Duration::from_millis(130);

/// Whether a gamepad is connected.
#[derive(Resource, Default)]
pub struct HasGamepad(pub bool);

pub fn plugin(app: &mut App) {
    let count =
        |mut has: ResMut<HasGamepad>, all: Query<(), With<Gamepad>>| has.0 = !all.is_empty();
    app.init_resource::<HasGamepad>().add_systems(Update, count.in_set(AppSystems::Input));
    // Unlike keys, gamepads reach every window.
    let in_front = |window: Single<&Window>| window.focused;
    app.add_systems(
        Update,
        (steer, is_playing.pipe(read_buttons)).chain().run_if(in_front).in_set(AppSystems::Input),
    );
}

fn direction(gamepad: &Gamepad) -> Option<CompassQuadrant> {
    let pad = [
        (GamepadButton::DPadUp, CompassQuadrant::North),
        (GamepadButton::DPadDown, CompassQuadrant::South),
        (GamepadButton::DPadLeft, CompassQuadrant::West),
        (GamepadButton::DPadRight, CompassQuadrant::East),
    ];
    let pressed = pad
        .into_iter()
        .find(|&(button, _)| gamepad.pressed(button) || gamepad.just_pressed(button));
    let leaning =
        Dir2::new(gamepad.left_stick()).ok().filter(|_| gamepad.left_stick().length() > LEAN);
    pressed.map(|(_, side)| side).or(leaning.map(CompassQuadrant::from))
}

fn steer(
    gamepads: Query<&Gamepad>,
    mut held: Local<Option<(CompassQuadrant, Duration)>>,
    mut moves: MessageWriter<Navigate>,
    mut frames: ResMut<Frames>,
    time: Res<Time<Real>>,
) {
    let Some(side) = gamepads.iter().find_map(direction) else {
        *held = None;
        return;
    };
    let now = time.elapsed();
    let next = match *held {
        Some((same, due)) if same == side && due > now => due,
        earlier => {
            moves.write(Navigate::Toward(Dir2::from(side).into()));
            now + if earlier.is_some_and(|(same, _)| same == side) {
                REPEAT_EVERY
            } else {
                REPEAT_AFTER
            }
        }
    };
    *held = Some((side, next));
    frames.wake_in(next - now);
}

fn read_buttons(
    In(playing): In<bool>,
    (gamepads, review): (Query<&Gamepad>, Option<Res<ActiveReview>>),
    restart: Restart,
    mut moves: MessageWriter<Navigate>,
    mut inputs: MessageWriter<PlayerInput>,
    mut commands: Commands,
) {
    for button in gamepads.iter().flat_map(Gamepad::get_just_pressed) {
        let mut command = |command| _ = inputs.write(PlayerInput::Command(command));
        match button {
            GamepadButton::South => _ = moves.write(Navigate::Activate),
            GamepadButton::LeftTrigger => _ = moves.write(Navigate::Tab(-1)),
            GamepadButton::RightTrigger => _ = moves.write(Navigate::Tab(1)),
            GamepadButton::East if playing && review.is_none() => {
                command(GameCommand::ClearSelection)
            }
            GamepadButton::North if playing => command(GameCommand::RequestHint),
            GamepadButton::Select if restart.is_offered() => commands.trigger(StartMatch::Restart),
            GamepadButton::East | GamepadButton::Start => commands.trigger(GoBack),
            _ => {}
        }
    }
}
