//! Fills the screen when the setting says so.

use bevy::{prelude::*, window::WindowMode};

use crate::{AppSystems, phone::is_phone, saving::Preferences};

pub fn plugin(app: &mut App) {
    let changed = resource_changed::<Preferences>.and_then(not(is_phone));
    app.add_systems(Update, set_mode.run_if(changed).in_set(AppSystems::Refresh));
}

fn set_mode(preferences: Res<Preferences>, window: Single<&mut Window>) {
    let mode = match preferences.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    window.into_inner().map_unchanged(|it| &mut it.mode).set_if_neq(mode);
}
