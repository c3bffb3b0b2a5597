//! Asks for a frame from outside one.

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

/// Wakes the event loop, from any thread. Without a window it does nothing.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        Self(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()))
    }
}

impl Waker {
    /// Has a frame drawn soon.
    pub fn wake(&self) {
        if let Some(event_loop) = &self.0 {
            // It fails only once the game is closing.
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        }
    }

    /// [`Waker::wake`] as a function, for the crates that know nothing of Bevy.
    pub fn callback(&self) -> impl Fn() + Send + Sync + use<> {
        let waker = self.clone();
        move || waker.wake()
    }
}
