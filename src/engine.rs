//! Bevy's own plugins, set up for a game that has to run well without a GPU.

use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::SingleThreadedExecutor,
    log::{BoxedLayer, Level, LogPlugin, tracing_subscriber::filter::Targets},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport},
        init_gpu_resource,
    },
    window::{ScreenEdge, WindowMode, WindowResizeConstraints},
};

use crate::{launch::MIN_WINDOW_SIDE, platform::DeviceTraits};

pub fn plugins(device: DeviceTraits, window_size: Option<UVec2>) -> PluginGroupBuilder {
    let window = Window {
        name: Some("set3d".into()),
        resolution: window_size.unwrap_or(device.window_size).into(),
        // iOS would take a window's size literally, and leave the rest of the screen black.
        mode: match device.fills_screen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Primary),
            false => WindowMode::Windowed,
        },
        prefers_status_bar_hidden: true,
        // Otherwise iOS holds back touches near the edges, where Pass & Play has its zones.
        preferred_screen_edges_deferring_system_gestures: ScreenEdge::All,
        resize_constraints: WindowResizeConstraints {
            min_width: MIN_WINDOW_SIDE as f32,
            min_height: MIN_WINDOW_SIDE as f32,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        // The game closes the window itself, once its progress is saved.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: Level::WARN, custom_layer: keep_secrets_out, ..default() })
        .set(PbrPlugin {
            use_gpu_instance_buffer_builder: false,
            add_default_deferred_lighting_plugin: false,
            ..default()
        });
    // Pipelining would show each press a frame later, and cost an extra frame at every wake.
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    plugins
}

/// Below warnings, the WebSocket library logs whole requests and messages, tokens included. This
/// holds whatever `RUST_LOG` says.
fn keep_secrets_out(_: &mut App) -> Option<BoxedLayer> {
    Some(Box::new(
        Targets::new().with_default(Level::TRACE).with_target("tungstenite", Level::WARN),
    ))
}

/// Compute shaders that cull and batch pay off from thousands of meshes, and a table has a few
/// hundred. `PbrPlugin`'s switch is only half of turning them off: opaque phases look at this.
pub fn batch_on_cpu(app: &mut App) {
    let turn_off = |mut support: ResMut<GpuPreprocessingSupport>| {
        support.max_supported_mode = GpuPreprocessingMode::None;
    };
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(
            RenderStartup,
            turn_off.after(init_gpu_resource::<GpuPreprocessingSupport>),
        );
    }
}

/// Runs each schedule on one thread. The game's systems are so short that handing them between
/// threads costs more than they do, and a software renderer wants the other cores.
pub fn run_on_one_thread(app: &mut App) {
    for sub_app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in sub_app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
