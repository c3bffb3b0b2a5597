//! The table top and its rim.

mod patterns;

use std::{convert::Infallible, f32::consts::FRAC_PI_2};

use bevy::{
    camera::visibility::NoFrustumCulling,
    ecs::system::SystemParam,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::*,
    shader::{Shader, ShaderRef},
};
use set3d_storage::data::{TableLook, TablePattern};

use super::{
    TableLayout, TableSystems,
    card::{MeshBuilder, rounded_outline, shader_color},
    lamp::Lamp,
    view::{View, above},
};
use crate::{
    appearance::Appearance,
    assets::Preloaded,
    display::Quality,
    frames::Frames,
    theme::{Form, palette::hex},
};

const SHADER: &str = "shaders/surface.wesl";

const ROOM: Color = hex(0x07090A);

pub fn plugin(app: &mut App) {
    Preloaded::load::<Shader>(app.world_mut(), SHADER);
    app.add_plugins(MaterialPlugin::<SurfaceMaterial>::default()).insert_resource(ClearColor(ROOM));
    app.add_systems(Startup, spawn_surface);
    let changed = resource_changed::<TableLayout>.or_else(resource_changed::<Quality>);
    app.add_systems(Update, (fit_surface.run_if(changed), apply_skin).in_set(TableSystems::Draw));
}

/// The material of the felt or of the rim.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(SurfaceKey)]
pub struct SurfaceMaterial {
    /// The felt in the light and at the edge, the wood, and the room.
    #[uniform(0)]
    colors: [Vec4; 4],
    /// Tiles of grain to a unit of table.
    #[uniform(0)]
    grain_scale: f32,
    #[uniform(0)]
    stretch: f32,
    #[uniform(0)]
    contrast: f32,
    #[uniform(0)]
    light: f32,
    /// The skin's tile of light and shade.
    #[texture(1)]
    #[sampler(2)]
    pub grain: Handle<Image>,
    key: SurfaceKey,
}

/// What selects a variant of the shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SurfaceKey {
    rim: bool,
    high_quality: bool,
}

impl From<&SurfaceMaterial> for SurfaceKey {
    fn from(material: &SurfaceMaterial) -> Self {
        material.key
    }
}

impl Material for SurfaceMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        // The felt uses `Mask` only to be drawn after the opaque cards, so that the depth test
        // skips every pixel of it that is under a card.
        if self.key.rim { AlphaMode::Blend } else { AlphaMode::Mask(0.0) }
    }

    fn depth_bias(&self) -> f32 {
        // Sorts the rim before the cards' blended parts.
        -3000.0
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let SurfaceKey { rim, high_quality } = key.bind_group_data;
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(rim.then(|| "RIM".into()));
            fragment.shader_defs.extend(high_quality.then(|| "HIGH_QUALITY".into()));
        }
        Ok(())
    }
}

fn spawn_surface(mut commands: Commands, mut materials: ResMut<Assets<SurfaceMaterial>>) {
    for (name, rim) in [("Felt", false), ("Rim", true)] {
        let material = materials
            .add(SurfaceMaterial { key: SurfaceKey { rim, high_quality: false }, ..default() });
        commands.spawn((
            Name::new(name),
            Mesh3d::default(),
            MeshMaterial3d(material),
            NoFrustumCulling,
        ));
    }
}

/// Applies the table skin. The old one stays until the new one's tile is ready.
fn apply_skin(
    mut materials: ResMut<Assets<SurfaceMaterial>>,
    mut tiles: Tiles,
    mut applied: Local<Option<(TableLook, f32)>>,
    (appearance, lamp): (Res<Appearance>, Res<Lamp>),
) {
    let look = &appearance.table;
    if applied.as_ref().is_some_and(|it| (&it.0, it.1) == (look, lamp.0)) {
        return;
    }
    let [Some(felt), Some(wood)] = [look.pattern, TablePattern::Fibres].map(|it| tiles.get(it))
    else {
        return;
    };
    *applied = Some((look.clone(), lamp.0));
    for (_, material) in materials.iter_mut() {
        let (pattern, grain) =
            if material.key.rim { (TablePattern::Fibres, &wood) } else { (look.pattern, &felt) };
        material.colors =
            [hex(look.lit.0), hex(look.shaded.0), hex(look.rim.0), ROOM].map(shader_color);
        (material.grain, material.stretch) = (grain.clone(), patterns::stretch(pattern));
        (material.contrast, material.light) = (look.contrast, lamp.0);
    }
}

/// The patterns' tiles. Each is made in the background when first needed, which takes several frames.
#[derive(SystemParam)]
struct Tiles<'w, 's> {
    asked_for: Local<'s, HashMap<TablePattern, Handle<Image>>>,
    server: Res<'w, AssetServer>,
    preloaded: ResMut<'w, Preloaded>,
    frames: ResMut<'w, Frames>,
}

impl Tiles<'_, '_> {
    fn get(&mut self, pattern: TablePattern) -> Option<Handle<Image>> {
        let tile = self.asked_for.entry(pattern).or_insert_with(|| {
            self.preloaded.wait_for(
                self.server.add_async(async move { Ok::<_, Infallible>(patterns::tile(pattern)) }),
            )
        });
        self.frames.keep_drawing();
        self.server.is_loaded(&*tile).then(|| tile.clone())
    }
}

/// Keeps the table's edge at the edge of the window, wherever the camera goes.
fn fit_surface(
    mut parts: Query<(&mut Mesh3d, &mut Transform, &MeshMaterial3d<SurfaceMaterial>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SurfaceMaterial>>,
    mut built_for: Local<Option<(View, Quality)>>,
    (layout, form, quality): (Res<TableLayout>, Res<Form>, Res<Quality>),
) {
    let (view, unit) = (layout.view, layout.view.unit());
    let rebuild = built_for.replace((unit, *quality)) != Some((unit, *quality));
    for (mut mesh, mut transform, material) in &mut parts {
        *transform = Transform::from_translation(above(view.focus, 0.0))
            .with_scale(Vec3::splat(view.distance));
        if rebuild && let Some(mut material) = materials.get_mut(material) {
            let (bounds, rim_width) = felt_bounds(unit, *form);
            mesh.0 = meshes.add(if material.key.rim {
                rim(bounds, rim_width)
            } else {
                felt(bounds.inflate(rim_width / 2.0))
            });
            material.key.high_quality = *quality == Quality::High;
            // About a texel to a pixel with twelve cards in view, so the grain needs no mipmaps.
            material.grain_scale = unit.pixels_per_unit() / 16.0 / patterns::TILE_SIZE as f32;
        }
    }
}

/// The felt's extent in a unit view, and the width of the rim. A tall window has no room for the
/// sides, so they fall outside it.
fn felt_bounds(unit: View, form: Form) -> (Rect, f32) {
    let (side, end) = match form {
        Form::Wide => (0.034, 0.02),
        Form::Short => (0.02, 0.008),
        Form::Tall => (-0.16, 0.008),
    };
    let inset = Vec2::new(side, end) * unit.viewport.y;
    let (far, near) = (unit.to_table(inset), unit.to_table(unit.viewport - inset));
    (Rect::new(far.x, far.y, -far.x, near.y), 0.022)
}

/// One quad, whose UVs run from -1 to 1 across the pool of light.
fn felt(bounds: Rect) -> Mesh {
    let mut mesh = MeshBuilder::default();
    mesh.quad(bounds.size());
    mesh.build().translated_by(above(bounds.center(), 0.0))
}

/// A rounded rail. Its `v` is -1 to 0 across its shadow on the felt, 0 to 1 over the wood, and
/// more beyond it; its `u` runs round the table.
fn rim(bounds: Rect, width: f32) -> Mesh {
    let rail = (0..=8).map(|step| {
        let angle = step as f32 / 4.0 * FRAC_PI_2;
        ((1.0 - angle.cos()) / 2.0, angle.sin() * 0.3, Vec2::new(-angle.cos(), angle.sin()))
    });
    let profile: Vec<_> =
        [(-1.0, 0.0, Vec2::Y)].into_iter().chain(rail).chain([(2.5, 0.0, Vec2::Y)]).collect();
    let outline = rounded_outline(bounds.half_size(), width * 2.6, 10);

    let mut mesh = MeshBuilder::default();
    let rings = profile.iter().map(|&(across, height, facing)| {
        let vertex = |&(point, outward): &(Vec2, Vec2)| {
            let position =
                above(bounds.center() + point + outward * across * width, (height + 0.01) * width);
            (
                position,
                above(outward * facing.x, facing.y),
                Vec2::new(point.x.abs() + point.y, across),
            )
        };
        outline.iter().map(vertex).collect()
    });
    for pair in rings.collect::<Vec<Vec<_>>>().windows(2) {
        mesh.band(&pair[0], &pair[1]);
    }
    mesh.build()
}
