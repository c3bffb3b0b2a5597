//! The cards' material. It is unlit, and a small fraction of the cost of Bevy's standard one.

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::*,
    shader::{Shader, ShaderRef},
};
use set3d_storage::{
    data::SymbolsLook,
    save::{CardSize, Settings},
};

use super::{CardPart, symbols};
use crate::{
    appearance::Appearance,
    assets::Preloaded,
    saving::Preferences,
    table::{TableLayout, TableSystems, lamp::Lamp},
    theme::palette::{PAPER, hex},
};

const SHADER: &str = "shaders/card.wesl";

/// The distance between stripes as a share of a card's width, and its minimum in pixels, below
/// which the stripes would blur into a tint.
const STRIPE_PERIOD: f32 = 0.06;
const LEAST_STRIPE_PIXELS: f32 = 4.4;

pub fn plugin(app: &mut App) {
    Preloaded::load::<Shader>(app.world_mut(), SHADER);
    app.add_plugins(MaterialPlugin::<CardMaterial>::default());
    let changed = resource_changed::<Preferences>
        .or_else(resource_changed::<TableLayout>)
        .or_else(resource_changed::<Lamp>)
        .or_else(resource_changed::<Appearance>);
    app.add_systems(
        Update,
        (restyle.run_if(changed), bake_symbols.run_if(resource_changed::<Appearance>))
            .in_set(TableSystems::Draw),
    );
}

/// A colour as the shaders take it: the square root of linear light. Mixing there and squaring
/// gives exact colours at both ends, and thin lines that keep their weight in between.
pub fn shader_color(color: Color) -> Vec4 {
    color.to_linear().to_vec4().map(f32::sqrt)
}

/// The material of one [`CardPart`].
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(CardPart)]
pub struct CardMaterial {
    part: CardPart,
    #[uniform(0)]
    style: CardStyle,
    #[texture(1)]
    #[sampler(2)]
    symbols: Handle<Image>,
}

/// `Style` in `card.wesl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
struct CardStyle {
    inks: [Vec4; 3],
    back: [Vec4; 2],
    paper: Vec4,
    table: Vec4,
    symbol_scale: f32,
    stripe_period: f32,
    shape_assist: u32,
    back_pattern: u32,
    light: f32,
}

impl CardStyle {
    fn new(settings: &Settings, appearance: &Appearance, pixels_per_unit: f32, light: f32) -> Self {
        let size = if settings.card_size == CardSize::Large { 1.08 } else { 1.0 };
        Self {
            inks: settings.inks().map(|ink| shader_color(hex(ink.rgb()))),
            back: [appearance.back.ground, appearance.back.line].map(|it| shader_color(hex(it.0))),
            paper: shader_color(PAPER),
            table: shader_color(hex(appearance.table.lit.0)),
            symbol_scale: size * if settings.shape_assist { 0.88 } else { 1.0 },
            stripe_period: STRIPE_PERIOD.max(LEAST_STRIPE_PIXELS / pixels_per_unit),
            shape_assist: settings.shape_assist.into(),
            back_pattern: appearance.back.pattern as u32,
            light,
        }
    }
}

impl CardMaterial {
    pub(super) fn new(part: CardPart) -> Self {
        Self { part, style: default(), symbols: default() }
    }
}

impl From<&CardMaterial> for CardPart {
    fn from(material: &CardMaterial) -> Self {
        material.part
    }
}

impl Material for CardMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.part {
            CardPart::Face | CardPart::Back => AlphaMode::Opaque,
            CardPart::Edge | CardPart::Shadow | CardPart::Halo => AlphaMode::Blend,
        }
    }

    /// Sorts all shadows before all edges before all halos, which also makes each kind one batch.
    fn depth_bias(&self) -> f32 {
        match self.part {
            CardPart::Shadow => -2000.0,
            CardPart::Edge => -1000.0,
            _ => 0.0,
        }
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
        let part = key.bind_group_data;
        let name = format!("{part:?}").to_uppercase();
        descriptor.vertex.shader_defs.push(name.clone().into());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push(name.into());
        }
        if part == CardPart::Shadow {
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}

fn restyle(
    mut materials: ResMut<Assets<CardMaterial>>,
    mut applied: Local<CardStyle>,
    (appearance, lamp): (Res<Appearance>, Res<Lamp>),
    (preferences, layout, window): (Res<Preferences>, Res<TableLayout>, Single<&Window>),
) {
    let foreshortening = layout.goal.tilt.cos();
    let style = CardStyle::new(
        &preferences,
        &appearance,
        layout.goal.pixels_per_unit() * window.scale_factor() * foreshortening,
        lamp.0,
    );
    if std::mem::replace(&mut *applied, style) != style {
        materials.iter_mut().for_each(|(_, material)| material.style = style);
    }
}

fn bake_symbols(
    mut materials: ResMut<Assets<CardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut baked: Local<Option<SymbolsLook>>,
    appearance: Res<Appearance>,
) {
    if baked.replace(appearance.symbols.clone()).as_ref() != Some(&appearance.symbols) {
        let atlas = images.add(symbols::atlas(&appearance.symbols));
        materials.iter_mut().for_each(|(_, material)| material.symbols = atlas.clone());
    }
}
