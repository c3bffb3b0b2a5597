//! Wakes the game for a gamepad. Bevy polls gamepads only during a frame, so a second listener has
//! to ask for one.

use std::{thread, time::Duration};

use bevy::{prelude::*, winit::EventLoopProxyWrapper};

use crate::platform::Waker;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Startup,
        wake_on_gamepad_events.run_if(resource_exists::<EventLoopProxyWrapper>),
    );
}

fn wake_on_gamepad_events(waker: Res<Waker>) {
    let wake = waker.callback();
    thread::spawn(move || {
        // Bevy's own listener reports it if gamepads are unavailable.
        let Ok(mut gilrs) = gilrs::GilrsBuilder::new().with_force_feedback(false).build() else {
            return;
        };
        loop {
            if gilrs.next_event_blocking(None).is_some() {
                wake();
                // Bevy's listener may get the event a little later than this one.
                thread::sleep(Duration::from_millis(20));
                while gilrs.next_event().is_some() {}
                wake();
            }
        }
    });
}
