//! Fills the screen when the setting says so.

use bevy::{prelude::*, window::WindowMode};

use crate::{frames::AppSystems, platform::DeviceTraits, saving::Preferences};

pub fn plugin(app: &mut App) {
    let has_own_window = |device: Res<DeviceTraits>| device.has_own_window;
    let changed = resource_changed::<Preferences>.and_then(has_own_window);
    app.add_systems(Update, set_mode.run_if(changed).in_set(AppSystems::Refresh));
}

fn set_mode(preferences: Res<Preferences>, window: Single<&mut Window>) {
    let mode = match preferences.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    window.into_inner().map_unchanged(|it| &mut it.mode).set_if_neq(mode);
}
