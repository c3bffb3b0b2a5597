//! Turns the light on the table down while a menu lies over a match.
//!
//! The materials do it as they draw. A translucent layer over the window would be slower by half.

use bevy::prelude::*;

use super::TableSystems;
use crate::{
    frames::Frames,
    navigation::{Menu, Screen},
};

const LOW: f32 = 0.62;
const CHANGE_A_SECOND: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(Lamp(1.0)).add_systems(Update, adjust.in_set(TableSystems::Pose));
}

/// What the shaders multiply their colours by.
#[derive(Resource, PartialEq)]
pub struct Lamp(pub f32);

fn adjust(
    mut lamp: ResMut<Lamp>,
    mut frames: ResMut<Frames>,
    (screen, menu, time): (Res<State<Screen>>, Res<State<Menu>>, Res<Time>),
) {
    let is_covered = *screen == Screen::Match && !matches!(**menu, Menu::None | Menu::Emotes);
    // It comes back on at once, because a clock may be running.
    let light =
        if is_covered { LOW.max(lamp.0 - CHANGE_A_SECOND * time.delta_secs()) } else { 1.0 };
    lamp.set_if_neq(Lamp(light));
    if is_covered && light > LOW {
        frames.keep_drawing();
    }
}
