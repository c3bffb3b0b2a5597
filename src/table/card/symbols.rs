//! The symbols: vector outlines, baked into a texture of distances to them.
//!
//! A distance field stays sharp at any size, and gives the shader the fill and the stroke from a
//! single sample.

use bevy::{asset::RenderAssetUsages, image::ImageSampler, prelude::*, render::render_resource::*};
use kurbo::{Affine, BezPath};
use set3d_storage::data::SymbolsLook;

/// The piece of card that one symbol's cell covers, and the farthest distance that it records.
/// `card.wesl` has the same figures.
const CELL_SIZE: Vec2 = Vec2::new(0.52, 0.88);
const REACH: f32 = 0.06;
const CELL_TEXELS: UVec2 = UVec2::new(156, 264);

/// How far a curve's polygon may stray from it: a fifth of a pixel on a 4K screen.
const TOLERANCE: f64 = 0.0003;

/// An SVG path in hundredths of a card's width, as straight edges. One that does not parse has none.
fn edges(svg: &str) -> Vec<Segment2d> {
    let outline = Affine::scale(0.01) * BezPath::from_svg(svg).unwrap_or_default();
    let mut points = Vec::new();
    kurbo::flatten(outline, TOLERANCE, |element| {
        points.extend(element.end_point().map(|it| Vec2::new(it.x as f32, it.y as f32)));
    });
    let next = points.iter().cycle().skip(1);
    points
        .iter()
        .zip(next)
        .filter(|(from, to)| from != to)
        .map(|(&from, &to)| Segment2d::new(from, to))
        .collect()
}

/// One row of a cell: the distance to the outline, negative inside, as bytes from `-REACH` to `REACH`.
fn row(edges: &[Segment2d], y: f32) -> impl Iterator<Item = u8> + use<> {
    let heights = |edge: &Segment2d| {
        (edge.point1().y.min(edge.point2().y), edge.point1().y.max(edge.point2().y))
    };
    let near: Vec<_> = edges
        .iter()
        .filter(|it| heights(it).0 - REACH < y && y < heights(it).1 + REACH)
        .copied()
        .collect();
    let crossings: Vec<_> = (near.iter())
        .filter(|edge| heights(edge).0 <= y && y < heights(edge).1)
        .map(|edge| y.remap(edge.point1().y, edge.point2().y, edge.point1().x, edge.point2().x))
        .collect();
    (0..CELL_TEXELS.x).map(move |column| {
        let point =
            Vec2::new(((column as f32 + 0.5) / CELL_TEXELS.x as f32 - 0.5) * CELL_SIZE.x, y);
        let distance =
            near.iter().map(|edge| edge.closest_point(point).distance(point)).fold(REACH, f32::min);
        let inside = crossings.iter().filter(|&&x| x < point.x).count() % 2 == 1;
        (127.5 + if inside { -127.5 } else { 127.5 } * distance / REACH).round() as u8
    })
}

/// A pack's three cells, one above another.
pub fn atlas(pack: &SymbolsLook) -> Image {
    let cell = |edges: Vec<Segment2d>| {
        let heights = (0..CELL_TEXELS.y)
            .map(|it| ((it as f32 + 0.5) / CELL_TEXELS.y as f32 - 0.5) * CELL_SIZE.y);
        heights.flat_map(move |y| row(&edges, y))
    };
    let mut image = Image::new(
        Extent3d { width: CELL_TEXELS.x, height: CELL_TEXELS.y * 3, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pack.symbols.iter().flat_map(|symbol| cell(edges(&symbol.outline))).collect(),
        TextureFormat::R8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.sampler = ImageSampler::linear();
    image
}

#[cfg(test)]
mod tests {
    use set3d_storage::data::{CosmeticKind, GameData};

    use super::*;

    #[test]
    fn every_packs_symbols_fit_their_cells_have_room_for_stripes_and_look_unalike() {
        let (width, height) = (CELL_TEXELS.x as usize, CELL_TEXELS.y as usize);
        let catalogue = GameData::load(None).0.catalogue;
        for pack in catalogue.all().iter().filter(|item| item.kind == CosmeticKind::SymbolPack) {
            let texels = atlas(&catalogue.symbols(&pack.id)).data.unwrap();
            let cells: Vec<_> = texels.chunks(width * height).collect();
            for (index, cell) in cells.iter().enumerate() {
                let sides = cell.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
                let mut border = sides.chain(&cell[..width]).chain(&cell[cell.len() - width..]);
                assert!(border.all(|&distance| distance == u8::MAX), "{} {index}", pack.id);

                // Shading shows only where a row is wider than the thickest stroke.
                let roomy_rows =
                    cell.chunks(width).filter(|row| row.iter().any(|&distance| distance < 40));
                assert!(roomy_rows.count() > height / 2, "{} {index}", pack.id);

                let pairs =
                    || cell.iter().zip(cells[(index + 1) % 3]).map(|(&a, &b)| (a < 128, b < 128));
                let overlap = pairs().filter(|(a, b)| a & b).count() as f32
                    / pairs().filter(|(a, b)| a | b).count() as f32;
                // No pair may be more alike than the classic squiggle and oval.
                assert!(overlap < 0.73, "{} {index}: {overlap}", pack.id);
            }
        }
    }
}
