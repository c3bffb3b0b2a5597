//! Shrinks a new window that is larger than its screen, as one of the usual size is at 200 %.

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor, WindowMode},
};

use crate::{launch::MIN_WINDOW_SIDE, platform::DeviceTraits};

/// How much of the screen's width and height a window may take. The rest is for its title and a taskbar.
const MOST_OF_SCREEN: Vec2 = Vec2::new(1.0, 0.9);

pub fn plugin(app: &mut App) {
    let sizes_itself = |device: Res<DeviceTraits>| !device.fills_screen;
    app.add_systems(Update, fit_to_screen.run_if(sizes_itself));
}

fn fit_to_screen(
    mut is_done: Local<bool>,
    window: Single<(&mut Window, &OnMonitor)>,
    monitors: Query<&Monitor>,
) {
    let (mut window, on) = window.into_inner();
    if let Ok(monitor) = monitors.get(on.0)
        && !std::mem::replace(&mut *is_done, true)
        && window.mode == WindowMode::Windowed
    {
        let room = monitor.physical_size().as_vec2() * MOST_OF_SCREEN / window.scale_factor();
        let scale = (room / window.size()).min_element();
        if scale < 1.0 {
            let size = (window.size() * scale).floor().max(Vec2::splat(MIN_WINDOW_SIDE as f32));
            window.resolution.set(size.x, size.y);
        }
    }
}
