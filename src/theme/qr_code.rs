//! A QR code.

use bevy::{asset::RenderAssetUsages, image::ImageSampler, prelude::*, render::render_resource::*};
use qrcodegen::{QrCode, QrCodeEcc};

use super::{palette, widget::Widget};

/// The blank border that a scanner needs, in modules.
const QUIET_ZONE: i32 = 4;

/// A code of this text, as large as fits in `room` with a whole number of units to each module.
pub fn qr_code(text: &str, room: f32) -> Widget {
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Low) else { return Widget::default() };
    let modules = -QUIET_ZONE..code.size() + QUIET_ZONE;
    let side = modules.len() as u32;
    let colors = [palette::PAPER, palette::DARK_TEXT].map(|it| it.to_srgba().to_u8_array());
    let pixels = modules.clone().flat_map(|y| modules.clone().map(move |x| (x, y)));
    let mut image = Image::new(
        Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pixels.flat_map(|(x, y)| colors[usize::from(code.get_module(x, y))]).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::nearest();
    let size = (room / side as f32).floor().max(2.0) * side as f32;
    let square = Widget::default().width(size).height(size);
    square.node(|node| node.border_radius = BorderRadius::all(px(8))).then(|entity| {
        let image = entity.world_scope(|world| world.add_asset(image));
        entity.insert(ImageNode::new(image));
    })
}
