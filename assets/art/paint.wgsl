// Matt paint under one lamp. `src/app/scene/paint.rs` describes the finishes.

#import bevy_pbr::{
    mesh_functions::get_world_from_local,
    mesh_view_bindings::{lights, view},
}
#ifdef SHADOWED
#import bevy_pbr::{shadows::fetch_directional_shadow, view_transformations::position_world_to_view}
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> clip_from_inset: mat4x4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var grain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var grain_sampler: sampler;

const PI = 3.14159265;
const INCHES_PER_TILE = 14.0;
// Undoes the textures' average darkness.
const GRAIN_GAIN = 1.6;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
#ifdef VERTEX_NORMALS
    @location(1) normal: vec3<f32>,
#endif
#ifdef GLOW
    @location(2) uv: vec2<f32>,
#endif
    @location(5) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) uv: vec2<f32>,
#ifdef VERTEX_NORMALS
    @location(3) normal: vec3<f32>,
#endif
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world_from_local = get_world_from_local(in.instance);
    let world = world_from_local * vec4(in.position, 1.0);
    var out: Fragment;
    out.world = world.xyz;
    out.colour = in.colour;
#ifdef INSET
    out.clip = clip_from_inset * world;
#else
    out.clip = view.clip_from_world * world;
#endif
#ifdef GLOW
    out.uv = in.uv;
#else
    out.uv = in.position.xz / INCHES_PER_TILE;
#endif
#ifdef VERTEX_NORMALS
    out.normal = (world_from_local * vec4(in.normal, 0.0)).xyz;
#endif
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef GLOW
    let falloff = saturate(1.0 - dot(in.uv, in.uv));
    // Light, unlike smoke, adds more than it hides. It is softer at the edge, and white at heart.
    let heat = saturate(max(in.colour.r, max(in.colour.g, in.colour.b)) - in.colour.a);
    let body = falloff * falloff * mix(1.0, falloff, saturate(heat * 8.0));
    let heart = body * body * body * heat * heat * 0.45;
    return in.colour * body + vec4(vec3(heart), 0.0);
#else

#ifdef VERTEX_NORMALS
    let normal = normalize(in.normal);
#else
    let normal = normalize(cross(dpdy(in.world), dpdx(in.world)));
#endif

#ifdef INSET
    let to_lamp = vec3(-0.36, 0.88, 0.31);
    let to_eye = vec3(0.0, 0.9, 0.436);
    var lamp = vec3(0.8, 0.74, 0.64);
    let room = vec3(0.3);
#else
    let to_lamp = lights.directional_lights[0].direction_to_light;
    let to_eye = normalize(view.world_position - in.world);
    // The lamp hangs over the middle of the table, and its pool fades towards the corners.
    let pool = 1.0 / (1.0 + dot(in.world.xz, in.world.xz) / 3600.0);
    var lamp = lights.directional_lights[0].color.rgb * (view.exposure * pool / PI);
    let room = lights.ambient_color.rgb * view.exposure;
#endif

#ifdef SHADOWED
    let depth = position_world_to_view(in.world).z;
    lamp *= fetch_directional_shadow(0u, vec4(in.world, 1.0), normal, depth, in.clip.xy);
#endif

    // Whatever faces the player is lifted, so that neither army is seen only from its dark side.
    let fill = 0.55 + 0.2 * normal.y + 0.55 * saturate(dot(normal, to_eye));
    let light = lamp * saturate(dot(normal, to_lamp)) + room * fill;

#ifdef GRAINED
    let texel = textureSample(grain, grain_sampler, in.uv).rgb;
    return vec4(in.colour.rgb * texel * GRAIN_GAIN * light, 1.0);
#else
    let glint = pow(saturate(dot(normal, normalize(to_lamp + to_eye))), 14.0) * in.colour.a;
    return vec4(in.colour.rgb * light + lamp * glint * (in.colour.rgb + 0.15), 1.0);
#endif

#endif
}
