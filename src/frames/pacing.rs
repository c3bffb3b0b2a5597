//! Draws only when there is something new, so that a still screen costs nothing.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, PipelineDescriptor},
    },
    time::TimeReceiver,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

use crate::platform::{Platform, Waker};

/// Frames drawn after a change, for what follows from it: a state switch, then a layout, then
/// whatever reads that layout.
const FOLLOW_UP_FRAMES: u8 = 3;

/// The longest step of an animation, and the first step after a sleep.
const LONGEST_STEP: Duration = Duration::from_millis(100);
const FIRST_STEP: Duration = Duration::from_millis(16);

pub fn plugin(app: &mut App) {
    // Bevy's wait is only a backstop. It stays fixed, because changing it forces a frame.
    let mode = UpdateMode::reactive_low_power(Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });

    // With this, a frame's time would be when the last one ended: stale by a whole sleep.
    app.world_mut().remove_resource::<TimeReceiver>();

    let pipelines = Pipelines::default();
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.insert_resource(pipelines.clone());
        render_app.add_systems(Render, note_pipelines.in_set(RenderSystems::Cleanup));
    }
    app.insert_resource(pipelines).init_resource::<Frames>();
    app.add_systems(First, follow_up_input).add_systems(Last, schedule_next_frame);
}

/// Where systems ask for frames. Requests last for one frame, so ask again in each.
#[derive(Resource, Default)]
pub struct Frames {
    owed: u8,
    wake_in: Option<Duration>,
}

impl Frames {
    /// Something is moving: draw the next frame too.
    pub fn keep_drawing(&mut self) {
        self.owed = self.owed.max(1);
    }

    /// Something changed whose effects take a few frames to show.
    pub fn follow_up(&mut self) {
        self.owed = FOLLOW_UP_FRAMES;
    }

    /// Nothing moves until this much time has passed.
    pub fn wake_in(&mut self, wait: Duration) {
        self.wake_in = Some(self.wake_in.map_or(wait, |sooner| sooner.min(wait)));
    }

    /// Whether another frame has been asked for.
    pub fn is_busy(&self) -> bool {
        self.owed > 0
    }
}

/// Whether the renderer is still compiling shaders. Things that need them are not drawn meanwhile.
#[derive(Resource, Clone, Default)]
pub struct Pipelines(Arc<AtomicBool>);

impl Pipelines {
    pub fn are_compiling(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Compute pipelines do not count. The game uses none, and on WebGL one of Bevy's waits for ever.
fn note_pipelines(cache: Res<PipelineCache>, pipelines: Res<Pipelines>) {
    let are_compiling =
        cache.waiting_pipelines().filter_map(|id| cache.pipelines().nth(id)).any(|waiting| {
            matches!(waiting.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_))
        });
    pipelines.0.store(are_compiling, Ordering::Relaxed);
}

fn follow_up_input(mut events: MessageReader<WindowEvent>, mut frames: ResMut<Frames>) {
    let is_motion = |event: &WindowEvent| {
        matches!(event, WindowEvent::CursorMoved(_) | WindowEvent::MouseMotion(_))
    };
    if events.read().filter(|event| !is_motion(event)).count() > 0 {
        frames.follow_up();
    }
}

fn schedule_next_frame(
    mut frames: ResMut<Frames>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut time: ResMut<Time<Virtual>>,
    real_time: Res<Time<Real>>,
    pipelines: Res<Pipelines>,
    platform: NonSend<Platform>,
    waker: Res<Waker>,
) {
    if pipelines.are_compiling() {
        frames.follow_up();
    }
    // The event loop would honour the last frame's request a second time.
    redraws.clear();
    if frames.is_busy() {
        redraws.write(RequestRedraw);
    }
    time.set_max_delta(if frames.is_busy() { LONGEST_STEP } else { FIRST_STEP });
    frames.owed = frames.owed.saturating_sub(1);

    let wake_at = frames.wake_in.take().zip(real_time.last_update()).map(|(wait, now)| now + wait);
    platform.alarm.set(wake_at, &waker);
}
