// Draws one part of a card, chosen by the flag FACE, BACK, EDGE, SHADOW or HALO.
//
// Colours are square roots of linear light, and are squared on the way out. Shapes are signed
// distances in the card's own plane, turned into coverage by the size of a pixel there, so every
// outline is smooth without multisampling.

import bevy_pbr::render::{mesh_functions, view_transformations::position_world_to_clip};

const HALF_SIZE = vec2(0.75, 0.5);
const CORNER_RADIUS = 0.09;
const THICKNESS = 0.05;

// The light on a card that recedes. Its inks keep their hues.
const DIMMED = 0.6;

const CELL_SIZE = vec2(0.52, 0.88);
const REACH = 0.06;
const SYMBOL_PITCH = 0.425;

struct Style {
    inks: array<vec4f, 3>,
    back: array<vec4f, 2>,
    paper: vec4f,
    table: vec4f,
    symbol_scale: f32,
    stripe_period: f32,
    shape_assist: u32,
    back_pattern: u32,
    light: f32,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> style: Style;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var symbols: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var symbols_sampler: sampler;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(2) uv: vec2f,
}

// Whatever is the same across a card is worked out once a vertex instead of once a pixel.
struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    // The part's own colour, and the card's opacity.
    @location(1) @interpolate(flat) color: vec4f,
    // FACE: the number, shape, colour and shading, each 0 to 2. EDGE: whether this is the side.
    // SHADOW: the blur. HALO: whether it is dashed, has the focus ring, and has only corners.
    @location(2) @interpolate(flat) detail: vec4f,
    @location(3) @interpolate(flat) light: f32,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world_from_local = mesh_functions::get_world_from_local(in.instance);
    let tag = mesh_functions::get_tag(in.instance);
    let bytes = vec4(tag, tag >> 8u, tag >> 16u, tag >> 24u) & vec4(255u);

    var out: Fragment;
    out.point = in.position.xz;
    out.color = vec4(style.paper.rgb, f32(bytes.x) / 255.0);
    out.light = style.light * select(1.0, DIMMED, bytes.w == 1u);
    var world = (world_from_local * vec4(in.position, 1.0)).xyz;

    @if(FACE) {
        let digits = vec4(bytes.y) / vec4(27u, 9u, 3u, 1u) % 3u;
        out.color = vec4(style.inks[digits.z].rgb, out.color.a);
        out.detail = vec4f(digits);
    }
    @if(EDGE) {
        out.detail.x = in.uv.x;
    }
    @if(HALO) {
        out.color = vec4(vec3f(bytes.yzw) / 255.0 * style.light, out.color.a);
        out.detail = vec4(f32(bytes.x & 1u), f32((bytes.x >> 2u) & 1u), f32((bytes.x >> 1u) & 1u), 0.0);
    }
    @if(SHADOW) {
        // The card is flattened onto what is under it. The higher it is, the softer its shadow.
        let center = world_from_local[3].y;
        let scale = length(world_from_local[0].xyz);
        let underside = center - 0.53 * THICKNESS * length(world_from_local[1].xyz);
        let ground = select(0.001, max(underside, 0.001), bytes.y == 1u);
        let height = (center - ground) / scale;
        let blur = min(0.055 + height * 0.3, 0.3);
        out.point += sign(out.point) * blur;
        out.detail.x = blur;
        out.color.a *= select(0.75, 0.5, bytes.y == 1u) / (1.0 + height * 0.5);
        world = (world_from_local * vec4(out.point.x, 0.0, out.point.y, 1.0)).xyz;
        world += vec3(0.1, 0.0, 0.26) * (0.1 + min(height, 1.2)) * scale;
        world.y = ground;
    }

    out.clip = position_world_to_clip(world);
    return out;
}

fn rounded_box(point: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let corner = abs(point) - half_size + radius;
    return length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - radius;
}

// How much of a pixel is on the negative side of a distance.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

// Lines across `along`, taking this share of each period. Too fine to see, they become a tint
// rather than a shimmer.
fn stripes(along: f32, period: f32, share: f32, pixel: f32) -> f32 {
    let to_line = abs(fract(along / period + 0.5) - 0.5) * period;
    let sharp = inside(to_line - period * share / 2.0, pixel);
    return mix(sharp, share, saturate(pixel / period * 6.0 - 2.0));
}

// A dot, a cross or a triangle, one for each ink.
fn assist_mark(point: vec2f, ink: f32) -> f32 {
    let arms = abs(point);
    let plus = max(max(arms.x, arms.y) - 0.072, min(arms.x, arms.y) - 0.021);
    let triangle = max(arms.x * 0.866 - point.y * 0.5, point.y) - 0.043;
    return select(select(triangle, plus, ink < 1.5), length(point) - 0.06, ink < 0.5);
}

fn face(in: Fragment, pixel: f32) -> vec3f {
    let point = in.point / style.symbol_scale;
    let first = -0.5 * in.detail.x * SYMBOL_PITCH;
    let nearest = clamp(round((point.x - first) / SYMBOL_PITCH), 0.0, in.detail.x);
    let in_cell = vec2(point.x - first - nearest * SYMBOL_PITCH, point.y) / CELL_SIZE;
    let uv = vec2(in_cell.x + 0.5, (clamp(in_cell.y, -0.49, 0.49) + 0.5 + in.detail.y) / 3.0);
    let distance = (textureSampleLevel(symbols, symbols_sampler, uv, 0.0).r * 2.0 - 1.0) * REACH;

    let soft = min(pixel / style.symbol_scale, REACH);
    let stroke = clamp(pixel * 0.75, 0.0135, 0.024);
    let striped = stripes(in.point.y, style.stripe_period, 0.36, fwidth(in.point.y));
    let fill = select(select(0.0, striped, in.detail.w < 1.5), 1.0, in.detail.w < 0.5);
    var ink = inside(distance - stroke, soft) - inside(distance + stroke, soft) * (1.0 - fill);

    if style.shape_assist == 1u {
        let corner = vec2(0.62, 0.372) * select(-1.0, 1.0, in.point.x > 0.0);
        ink = max(ink, inside(assist_mark(in.point - corner, in.detail.z), pixel));
    }
    return mix(style.paper.rgb, in.color.rgb, ink);
}

// The patterns of `BackPattern`, in its order.
fn back_pattern(point: vec2f, pixel: f32) -> f32 {
    let radius = length(point);
    switch style.back_pattern {
        case 1u: {
            return stripes(point.x + sin(point.y * 22.0) * 0.03, 0.11, 0.3, pixel * 1.15) * 0.75;
        }
        case 2u: {
            return stripes(atan2(point.y, point.x), 6.2832 / 22.0, 0.45, pixel / max(radius, 0.01)) * 0.7;
        }
        case 3u: {
            // Each row of arcs is offset from the last by half an arc.
            let row = floor(point.x / 0.085);
            let across = (fract(point.y / 0.17 + row * 0.5) - 0.5) * 0.17;
            let to_center = length(vec2(point.x - row * 0.085, across));
            return 0.8 * inside(abs(to_center - 0.078) - 0.007, pixel);
        }
        case 4u: {
            return stripes(abs(point.x) - abs(point.y), 0.13, 0.2, pixel * 1.41) * 0.9;
        }
        case 5u: {
            let cell = vec2(point.x + point.y, point.x - point.y) / 0.17;
            let size = 0.016 + 0.032 * fract((floor(cell.x) + floor(cell.y)) * 0.5);
            return 0.85 * inside(length(fract(cell) - 0.5) * 0.12 - size, pixel);
        }
        case 6u: {
            let bands = stripes(point.x, 0.25, 0.4, pixel) + stripes(point.y, 0.25, 0.4, pixel);
            let threads = max(stripes(point.x + 0.125, 0.25, 0.04, pixel), stripes(point.y + 0.125, 0.25, 0.04, pixel));
            return max(bands * 0.27, threads * 0.85);
        }
        default: {
            let slanted = vec2(point.x + point.y * 1.6, point.x - point.y * 1.6);
            return 0.5 * max(stripes(slanted.x, 0.2, 0.09, pixel * 1.89), stripes(slanted.y, 0.2, 0.09, pixel * 1.89));
        }
    }
}

// The pattern inside a frame, with a diamond in the middle.
fn back(point: vec2f, pixel: f32) -> vec3f {
    let panel = rounded_box(point, HALF_SIZE - 0.055, 0.05);
    let medallion = (abs(point.x) + abs(point.y) * 1.6 - 0.3) / 1.89;
    var line = back_pattern(point, pixel) * inside(max(panel + 0.05, 0.02 - medallion), pixel);
    line = max(line, inside(min(abs(panel + 0.05), abs(medallion - 0.02)) - 0.006, pixel));
    line = max(line, inside(medallion + 0.06, pixel));
    return mix(style.paper.rgb, mix(style.back[0].rgb, style.back[1].rgb, line), inside(panel, pixel));
}

// A solid part cannot blend, so it fades by taking the table's colour.
fn solid(in: Fragment, color: vec3f, coverage: f32) -> vec4f {
    let faded = mix(style.table.rgb, color, in.color.a) * in.light;
    return vec4(faded * faded, coverage);
}

fn edge(in: Fragment, pixel: f32) -> vec4f {
    let outline = rounded_box(in.point, HALF_SIZE, CORNER_RADIUS);
    let coverage = inside(outline, min(pixel, 0.024));
    let bevel = 1.0 - 0.13 * inside(-0.008 - outline, pixel);
    let shade = select(vec3(bevel), vec3(0.74, 0.72, 0.67), in.detail.x > 0.5);
    return solid(in, in.color.rgb * shade, coverage * coverage);
}

fn shadow(in: Fragment) -> vec4f {
    let blur = in.detail.x;
    let soft = rounded_box(in.point, HALF_SIZE, CORNER_RADIUS + blur * 0.6);
    return vec4(0.0, 0.0, 0.0, in.color.a * (1.0 - smoothstep(-blur, blur, soft)));
}

fn halo(in: Fragment, pixel: f32) -> vec4f {
    let outline = rounded_box(in.point, HALF_SIZE, CORNER_RADIUS);
    let width = max(0.016, pixel * 1.1) * (1.0 + 0.6 * in.detail.z);
    var line = inside(abs(outline - width * (1.0 + 1.4 * in.detail.x)) - width - pixel * 0.5, pixel);
    let along = select(in.point.x, in.point.y, abs(in.point.x) - abs(in.point.y) > 0.25);
    line *= mix(1.0, stripes(along, 0.2, 0.62, pixel), in.detail.x);
    let glow = 0.22 * pow(saturate(1.0 - outline / 0.13), 2.0) * step(0.0, outline);
    let to_corner = HALF_SIZE - abs(in.point);
    let kept = mix(1.0, inside(max(to_corner.x, to_corner.y) - 0.24, pixel), in.detail.z);
    let lit = max(line, glow) * kept * step(0.01, in.color.g);
    let ring = in.detail.y * inside(abs(outline - width * 2.0 - 0.032) - max(0.011, pixel), pixel);
    return vec4(mix(in.color.rgb * in.color.rgb, vec3(1.0), ring / max(max(ring, lit), 0.001)), in.color.a * max(lit, ring));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let across = dpdx(in.point);
    let down = dpdy(in.point);
    let pixel = sqrt(0.5 * (dot(across, across) + dot(down, down))) + 1e-6;

    @if(FACE)
    return solid(in, face(in, pixel), 1.0);
    @elif(BACK)
    return solid(in, back(in.point, pixel), 1.0);
    @elif(EDGE)
    return edge(in, pixel);
    @elif(SHADOW)
    return shadow(in);
    @else
    return halo(in, pixel);
}
