//! Icons and other small drawings. Each is an SVG path, drawn afresh at its exact size in pixels.

use bevy::{
    asset::RenderAssetUsages, prelude::*, render::render_resource::*, window::PrimaryWindow,
};
use swash::zeno::{self, Cap, Fill, Join, Mask, Stroke};

use super::widget::Widget;

/// Lines on a canvas of 24 by 24.
#[derive(Clone, Copy)]
pub struct Icon(pub &'static str);

impl Icon {
    pub const BOLT: Self = Self("M13.5 2.5 L5 13.5 H11.5 L10.5 21.5 L19 10.5 H12.5 Z");
    pub const CALENDAR: Self =
        Self("M4 5.5 H20 V20.5 H4 Z M4 10.5 H20 M8.5 3 V7 M15.5 3 V7 M8 15 H10");
    pub const CARDS: Self = Self(
        "M10.5 3 L21.5 5.5 L18.5 21 L7.5 18.5 Z M5.5 6.5 L2.5 7.5 L4 15 M15 9 L16 12.3 L14 15 L13 11.7 Z",
    );
    pub const DOOR: Self = Self("M13 3.5 H19.5 V20.5 H13 M3.5 12 H14 M10 8 L14 12 L10 16");
    pub const FLAG: Self = Self("M5.5 21 V3.5 M5.5 4.5 H19.5 L16.5 9 L19.5 13.5 H5.5");
    pub const GLOBE: Self =
        Self("M3 12 A9 9 0 0 0 21 12 A9 9 0 0 0 3 12 H21 M12 3 C7 8 7 16 12 21 C17 16 17 8 12 3");
    pub const HOUSE: Self = Self("M4 10.5 L12 3.5 L20 10.5 V20.5 H4 Z M10 20.5 V14.5 H14 V20.5");
    pub const PEOPLE: Self = Self(
        "M5.5 8 A3.5 3.5 0 0 0 12.5 8 A3.5 3.5 0 0 0 5.5 8 M2.5 20 C2.5 13 15.5 13 15.5 20 M16 4.8 C19.5 5.5 19.5 10.5 16 11.2 M18.5 15 C20.5 16 21.5 17.5 21.5 20",
    );
    pub const PLUS: Self = Self("M3 12 A9 9 0 0 0 21 12 A9 9 0 0 0 3 12 M12 8 V16 M8 12 H16");
    pub const LEAF: Self =
        Self("M5 19 C4 10 10 4.5 20 4 C20 14 15 20 7.5 18.5 M3.5 21 C7 15 10 12 14.5 9.5");
    pub const RESTART: Self = Self("M4.5 12 A7.5 7.5 0 1 0 7.2 6.2 L4 9 M4 4 V9 H9");
    pub const SLIDERS: Self = Self("M3.5 7 H20.5 M3.5 17 H20.5 M9 3.5 V10.5 M15 13.5 V20.5");
    pub const STOPWATCH: Self = Self(
        "M4 13.5 A8 8 0 0 0 20 13.5 A8 8 0 0 0 4 13.5 M12 13.5 L15 10.5 M9.5 2 H14.5 M12 2 V5.5",
    );
    pub const TARGET: Self = Self(
        "M3 12 A9 9 0 0 0 21 12 A9 9 0 0 0 3 12 M7.5 12 A4.5 4.5 0 0 0 16.5 12 A4.5 4.5 0 0 0 7.5 12 M11.9 12 H12.1",
    );
    pub const TROPHY: Self = Self(
        "M7 3.5 H17 V9 C17 16 7 16 7 9 Z M7 5.5 H3 C3 9 4.5 10.5 7 11 M17 5.5 H21 C21 9 19.5 10.5 17 11 M12 14.5 V20.5 M8 20.5 H16",
    );
}

pub fn icon(Icon(path): Icon, size: f32, color: Color) -> Widget {
    let mut pen = Stroke::new(1.8);
    pen.cap(Cap::Round).join(Join::Round);
    drawing(path.into(), pen.into(), Rect::new(0.0, 0.0, 24.0, 24.0), size, color)
}

/// A card's symbol, filled in, from its outline in a symbol pack.
pub fn symbol(outline: String, height: f32, color: Color) -> Widget {
    drawing(outline, Fill::NonZero.into(), Rect::new(-20.0, -40.0, 20.0, 40.0), height, color)
}

/// A line through points, which are given in its own logical pixels.
pub(super) fn polyline(points: &[Vec2], size: Vec2, color: Color) -> Widget {
    let mut pen = Stroke::new(2.0);
    pen.cap(Cap::Round).join(Join::Round);
    let steps = Vec::from_iter(points.iter().map(|point| format!("{} {}", point.x, point.y)));
    let canvas = Rect::from_corners(Vec2::ZERO, size).inflate(2.0);
    drawing(format!("M{}", steps.join(" L")), pen.into(), canvas, size.y, color)
}

fn drawing(
    path: String,
    style: zeno::Style<'static>,
    canvas: Rect,
    height: f32,
    color: Color,
) -> Widget {
    #[derive(Component, PartialEq)]
    struct DrawnAt(UVec2);

    let size = canvas.size() * height / canvas.height();
    Widget::default().width(size.x).height(size.y).with(Pickable::IGNORE).on_refresh(
        move |world, entity| {
            let mut windows = world.query_filtered::<&Window, With<PrimaryWindow>>();
            let density = windows.single(world).map_or(1.0, Window::scale_factor);
            let pixels =
                (size * density * world.resource::<UiScale>().0).round().max(Vec2::ONE).as_uvec2();
            if world.get(entity) != Some(&DrawnAt(pixels)) {
                let image = world.add_asset(rasterize(&path, style, canvas, pixels));
                world
                    .entity_mut(entity)
                    .insert((DrawnAt(pixels), ImageNode::new(image).with_color(color)));
            }
        },
    )
}

/// White, to be tinted.
fn rasterize(path: &str, style: zeno::Style, canvas: Rect, pixels: UVec2) -> Image {
    let scale = pixels.as_vec2() / canvas.size();
    let fit =
        zeno::Transform::translation(-canvas.min.x, -canvas.min.y).then_scale(scale.x, scale.y);
    let (coverage, _) =
        Mask::new(path).style(style).transform(Some(fit)).size(pixels.x, pixels.y).render();
    Image::new(
        Extent3d { width: pixels.x, height: pixels.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        // Blending is in linear light, which would thicken a light line on a dark ground.
        coverage
            .into_iter()
            .flat_map(|it| [255, 255, 255, (u32::from(it).pow(2) / 255) as u8])
            .collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
