// Draws the felt or, with the flag RIM, the wooden rail and its shadow.
//
// Colours are square roots of linear light, and are squared on the way out. The light is painted
// on: the felt covers most of the screen, so without HIGH_QUALITY it is one sample and a gradient.

import bevy_pbr::render::forward_io::VertexOutput;

struct Surface {
    lit: vec4f,
    shaded: vec4f,
    wood: vec4f,
    room: vec4f,
    grain_scale: f32,
    stretch: f32,
    contrast: f32,
    light: f32,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> surface: Surface;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var grain_texture: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var grain_sampler: sampler;

// From -0.5 to 0.5.
fn grain(uv: vec2f) -> f32 {
    return textureSampleLevel(grain_texture, grain_sampler, uv, 0.0).r - 0.5;
}

fn felt(in: VertexOutput) -> vec4f {
    let uv = in.world_position.xz * (surface.grain_scale / surface.stretch);
    let height = grain(uv);
    var shade = height;
    // The texture is lit from the far side, which gives it relief.
    @if(HIGH_QUALITY)
    shade += (height - grain(uv - vec2(0.0, 0.002))) * 0.3;
    // Its highest points catch the light, as stars and veins do.
    let glint = max(height - 0.2, 0.0) * surface.contrast * surface.contrast;
    let pool = saturate(1.0 - 0.56 * dot(in.uv, in.uv));
    let color = mix(surface.shaded.rgb, surface.lit.rgb, pool * pool) * (1.0 + shade * surface.contrast) + glint * 0.7;
    return vec4(color * color * (surface.light * surface.light), 1.0);
}

fn rim(in: VertexOutput) -> vec4f {
    let across = in.uv.y;
    let pixel = fwidth(across);
    let normal = normalize(in.world_normal);

    // The felt's fibres, stretched a long way, make wood grain.
    let figure = grain(vec2(in.uv.x * 0.05, across * 0.04 + in.uv.x * 0.025)) * 1.1;
    let light = 0.3 + 0.62 * normal.y * normal.y;
    let shine = saturate(1.0 - abs(across - 0.3) * 5.0);
    var color = surface.wood.rgb * (light + figure * light) + 0.05 * shine * shine;
    @if(HIGH_QUALITY)
    color += 0.09 * pow(shine, 6.0) * (1.0 + 3.0 * figure);
    color = mix(color, surface.room.rgb, smoothstep(0.8, 1.0, across)) * surface.light;

    let on_wood = saturate(0.5 + across / pixel);
    let shadow = 0.8 * pow(saturate(1.0 + across), 3.0);
    return vec4(color * color * on_wood, max(on_wood, shadow));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    @if(RIM)
    return rim(in);
    @else
    return felt(in);
}
