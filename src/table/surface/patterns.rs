//! The textures of the table skins. Each is one tile of light and shade, so all cost the same to draw.

use std::f32::consts::{PI, TAU};

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::*,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use set3d_storage::data::TablePattern;

/// The side of a tile, in texels.
pub const TILE_SIZE: usize = 512;

/// How many times larger than the felt's a pattern's texels are drawn. Broad patterns are
/// stretched, so that their repeats are far apart.
pub fn stretch(pattern: TablePattern) -> f32 {
    match pattern {
        TablePattern::Veins => 2.2,
        TablePattern::Planks | TablePattern::Stars => 1.4,
        _ => 1.0,
    }
}

pub fn tile(pattern: TablePattern) -> Image {
    let mut rng = Pcg32::seed_from_u64(81);
    let noise =
        Noise((0..Noise::SIDE * Noise::SIDE).map(|_| rng.random_range(-1.0..1.0)).collect());
    let place = |index: usize| {
        (Vec2::new((index % TILE_SIZE) as f32, (index / TILE_SIZE) as f32) + 0.5) / TILE_SIZE as f32
    };
    let mut shades: Vec<f32> = (0..TILE_SIZE * TILE_SIZE)
        .map(|it| shade(pattern, place(it), &noise, rng.random_range(-1.0..1.0)))
        .collect();
    match pattern {
        TablePattern::Fibres => scatter_fibres(&mut shades, &mut rng),
        TablePattern::Stars => scatter_stars(&mut shades, &mut rng),
        _ => {}
    }
    let mut image = Image::new(
        Extent3d { width: TILE_SIZE as u32, height: TILE_SIZE as u32, depth_or_array_layers: 1 },
        TextureDimension::D2,
        shades.into_iter().map(|shade| (127.5 + shade * 127.5) as u8).collect(),
        TextureFormat::R8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// Smooth random values that repeat with the tile.
struct Noise(Vec<f32>);

impl Noise {
    const SIDE: usize = 256;

    /// The noise at a point, from -1 to 1, with `across` by `down` cells in the tile.
    fn at(&self, point: Vec2, across: usize, down: usize) -> f32 {
        let point = point.rem_euclid(Vec2::ONE) * Vec2::new(across as f32, down as f32);
        let (column, row) = (point.x as usize, point.y as usize);
        let ease = point.fract().map(|it| it * it * (3.0 - 2.0 * it));
        let value = |x, y| self.0[(row + y) % down * Self::SIDE + (column + x) % across];
        value(0, 0).lerp(value(1, 0), ease.x).lerp(value(0, 1).lerp(value(1, 1), ease.x), ease.y)
    }

    fn clouds(&self, point: Vec2, bumps: usize) -> f32 {
        (0..4)
            .map(|octave| self.at(point, bumps << octave, bumps << octave) / (1 << octave) as f32)
            .sum::<f32>()
            / 1.5
    }
}

/// A pattern's brightness at a point, from -1 to 1. `speck` is a fresh random number in that range.
fn shade(pattern: TablePattern, point: Vec2, noise: &Noise, speck: f32) -> f32 {
    // 1 on a whole number, falling to 0 at `width` from it.
    let line = |along: f32, width: f32| (1.0 - (along - along.round()).abs() / width).max(0.0);
    match pattern {
        TablePattern::Fibres => speck * 0.25,
        TablePattern::Planks => {
            let plank = (point.y * 5.0).floor();
            let shifted = point + Vec2::new(plank * 0.37, 0.0);
            let rings =
                (point.y * 46.0 + noise.at(shifted, 2, 10) * 1.6 + noise.at(shifted, 5, 20) * 0.4)
                    * TAU;
            let grain = rings.sin() * 0.1 + noise.at(shifted, 8, 256) * 0.16;
            grain + (plank * 2.3).sin() * 0.12 + speck * 0.04
                - line(point.y * 5.0, 0.016) * 0.9
                - line(shifted.x, 0.003) * 0.6
        }
        TablePattern::Quilting => {
            let (rising, falling) = ((point.x + point.y) * 5.0, (point.x - point.y) * 5.0);
            let cushion = ((rising * PI).sin() * (falling * PI).sin()).abs().powf(0.35);
            cushion * 0.6 - 0.45 + speck * 0.1
        }
        TablePattern::Veins => {
            let vein = |along: f32| (1.0 - (along * PI).sin().abs()).powi(9);
            let (broad, fine) = (noise.clouds(point, 3), noise.clouds(point.yx(), 6));
            vein((point.x + point.y) * 2.0 + broad * 1.1) * (0.45 + fine * 0.4)
                + vein(point.x * 3.0 - point.y * 2.0 + fine * 1.3) * 0.16
                + broad * 0.14
        }
        TablePattern::Weave => {
            let column = (point.x * 16.0).floor();
            let straw =
                ((point.y * 96.0 + column * 0.5) * TAU).sin() * 0.2 + noise.at(point, 2, 96) * 0.2;
            straw + (point.x * 16.0 * PI).sin().abs().sqrt() * 0.5 - 0.38 + speck * 0.05
        }
        TablePattern::Stars => noise.clouds(point, 3) * 0.16 + speck * 0.025,
    }
}

fn add(shades: &mut [f32], texel: Vec2, shade: f32) {
    let texel = texel.floor().as_ivec2().rem_euclid(IVec2::splat(TILE_SIZE as i32));
    shades[texel.y as usize * TILE_SIZE + texel.x as usize] += shade;
}

/// Short curled fibres, some catching the light and some in shade.
fn scatter_fibres(shades: &mut [f32], rng: &mut Pcg32) {
    for _ in 0..36_000 {
        let mut at = Vec2::new(rng.random(), rng.random()) * TILE_SIZE as f32;
        let (mut heading, curl) = (
            Vec2::from_angle(rng.random_range(0.0..TAU)),
            Vec2::from_angle(rng.random_range(-0.2..0.2)),
        );
        let shade = rng.random_range(-0.2..0.2);
        for _ in 0..rng.random_range(4..14) {
            add(shades, at, shade);
            at += heading;
            heading = curl.rotate(heading);
        }
    }
}

fn scatter_stars(shades: &mut [f32], rng: &mut Pcg32) {
    for _ in 0..420 {
        let center = (Vec2::new(rng.random(), rng.random()) * TILE_SIZE as f32).floor();
        let radius = 0.5 + rng.random::<f32>().powi(6) * 1.4;
        for offset in (0..81).map(|it| IVec2::new(it % 9 - 4, it / 9 - 4).as_vec2()) {
            add(
                shades,
                center + offset,
                (0.2 + radius * 0.7) * (-offset.length_squared() / (radius * radius)).exp(),
            );
        }
    }
}
