//! Bevy's own plugins, set up for a game that has to run well without a GPU.

use bevy::{
    a11y::AccessibilityPlugin,
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    camera::CameraPlugin,
    clipboard::ClipboardPlugin,
    core_pipeline::CorePipelinePlugin,
    diagnostic::FrameCountPlugin,
    ecs::schedule::SingleThreadedExecutor,
    gilrs::GilrsPlugin,
    image::TextureAtlasPlugin,
    input::InputPlugin,
    input_focus::{InputDispatchPlugin, InputFocusPlugin},
    light::LightPlugin,
    log::{BoxedLayer, Level, LogPlugin, tracing_subscriber::filter::Targets},
    mesh::MeshPlugin,
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin, RenderStartup,
        batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport},
        init_gpu_resource,
    },
    sprite_render::{SpriteAssetEvents, extract_sprite_events},
    state::app::StatesPlugin,
    text::TextPlugin,
    time::TimePlugin,
    ui::UiPlugin,
    ui_render::UiRenderPlugin,
    ui_widgets::{ButtonPlugin, ScrollAreaPlugin, ScrollbarPlugin, SliderPlugin, TextInputPlugin},
    window::{ScreenEdge, WindowMode, WindowResizeConstraints},
    winit::WinitPlugin,
};

use crate::{launch::MIN_WINDOW_SIDE, platform::DeviceTraits};

struct EnginePlugins;

impl PluginGroup for EnginePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
    }
}

/// Only the plugins that the game uses, since each adds to a browser's download whether it is used
/// or not. Pipelined rendering is left out too: it would show each press a frame later.
pub fn plugins(device: DeviceTraits, window_size: Option<UVec2>) -> PluginGroupBuilder {
    let plugins = EnginePlugins.build().add(PanicHandlerPlugin);
    #[cfg(any(unix, windows))]
    let plugins = plugins.add(bevy::app::TerminalCtrlCHandlerPlugin);
    plugins
        .add(LogPlugin { level: Level::WARN, custom_layer: keep_secrets_out, ..default() })
        .add(TaskPoolPlugin::default())
        .add(FrameCountPlugin)
        .add(TimePlugin)
        .add(TransformPlugin)
        .add(InputPlugin)
        .add(InputFocusPlugin)
        .add(InputDispatchPlugin)
        // The game closes the window itself, once its progress is saved.
        .add(WindowPlugin {
            primary_window: Some(window(device, window_size)),
            close_when_requested: false,
            ..default()
        })
        .add(AccessibilityPlugin)
        .add(AssetPlugin::default())
        .add(WinitPlugin::default())
        .add(RenderPlugin::default())
        .add(ImagePlugin::default())
        .add(MeshPlugin)
        .add(CameraPlugin)
        .add(LightPlugin)
        .add(CorePipelinePlugin)
        .add(TextureAtlasPlugin)
        .add(ClipboardPlugin)
        .add(TextPlugin)
        .add(UiPlugin)
        .add(UiRenderPlugin)
        .add(follow_image_changes)
        .add(PbrPlugin {
            use_gpu_instance_buffer_builder: false,
            add_default_deferred_lighting_plugin: false,
            ..default()
        })
        .add(GilrsPlugin)
        .add(StatesPlugin)
        .add(ButtonPlugin)
        .add(ScrollAreaPlugin)
        .add(ScrollbarPlugin)
        .add(SliderPlugin)
        .add(TextInputPlugin)
        .add_group(DefaultPickingPlugins)
}

fn window(device: DeviceTraits, size: Option<UVec2>) -> Window {
    Window {
        name: Some("set3d".into()),
        resolution: size.unwrap_or(device.window_size).into(),
        // iOS would take a window's size literally, and leave the rest of the screen black.
        mode: match device.fills_screen && cfg!(not(target_family = "wasm")) {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Primary),
            false => WindowMode::Windowed,
        },
        // In a browser, the page's style sheet sizes this element.
        canvas: Some("#table".into()),
        prefers_status_bar_hidden: true,
        // Otherwise iOS holds back touches near the edges, where Pass & Play has its zones.
        preferred_screen_edges_deferring_system_gestures: ScreenEdge::All,
        resize_constraints: WindowResizeConstraints {
            min_width: MIN_WINDOW_SIDE as f32,
            min_height: MIN_WINDOW_SIDE as f32,
            ..default()
        },
        ..default()
    }
}

/// The one part of Bevy's sprite renderer that its UI renderer needs.
fn follow_image_changes(app: &mut App) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.init_resource::<SpriteAssetEvents>();
        render_app.add_systems(ExtractSchedule, extract_sprite_events);
    }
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
