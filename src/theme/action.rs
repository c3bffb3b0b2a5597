//! What a control does. An action is a system, so its parameters show what it touches.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{
    ecs::system::{BoxedSystem, RunSystemError},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Clicked>();
}

/// A control has been used, which should be heard.
#[derive(Message)]
pub struct Clicked;

/// A system that a widget holds, and runs on demand.
pub struct Action<I: SystemInput = ()>(Arc<Mutex<BoxedSystem<I, ()>>>);

impl<I: SystemInput> Clone for Action<I> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<I: SystemInput + 'static> Action<I> {
    pub fn new<M>(system: impl IntoSystem<I, (), M>) -> Self {
        Self(Arc::new(Mutex::new(Box::new(IntoSystem::into_system(system)))))
    }

    /// Runs the system and its commands. One with an `If` parameter that is missing is skipped.
    pub fn run(&self, world: &mut World, input: I::Inner<'_>) {
        let mut system = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        system.initialize(world);
        if let Err(RunSystemError::Failed(error)) = system.run(input, world) {
            world.fallback_error_handler()(
                error,
                bevy::ecs::error::ErrorContext::System {
                    name: system.name(),
                    last_run: system.get_last_run(),
                },
            );
        }
    }
}

/// An action that triggers an event, such as a request to the layers below.
pub fn triggers<E>(event: E) -> impl Fn(Commands)
where
    E: for<'a> Event<Trigger<'a>: Default> + Clone,
{
    move |mut commands| commands.trigger(event.clone())
}
