// Each lamp casts rays over the canvas, to find its walls. Then it adds its light to `beams`, as
// far as they went.

#import render/lamps
#import render/screen
#import render/view

// As `size_lamp` gives them.
@resource var lamp_sizes: texture_2d<f32>;
// Where a ray's light starts to fade, and where it is gone, in canvas texels.
@resource var rays: texture_2d<f32>;

const RAYS = vec2(RAYS_ACROSS, RAYS_DOWN);
const TURN = 6.2831853;
// The cells to which light goes into a thick wall, so that its face is lit.
const SKIN = 14.0;
// Each cell of a blast gives the light of so many others.
const BLAST_LIGHT = vec3(40.0, 27.0, 12.0);

fn lamp_of_vertex(vertex: u32) -> vec2<u32> {
    return vec2(vertex / 6u % view.lamps.x, vertex / 6u / view.lamps.x);
}

fn texels_per_cell() -> f32 {
    return 1.0 / f32(1u << view.level);
}

// A lamp that reaches less far uses fewer rows of its rectangle. `reach` is in cells.
fn ray_count(reach: f32) -> u32 {
    return RAYS.x * min(u32(ceil(reach / 12.0)), RAYS.y);
}

struct Fan {
    @builtin(position) position: vec4<f32>,
    // The lamp on the canvas, its reach and SKIN, all in texels.
    @location(0) @interpolate(flat) lamp: vec4<f32>,
    @location(1) @interpolate(flat) area: vec4<f32>,
    // A canvas texel as a share of the canvas, and one of the lighting in canvas texels.
    @location(2) @interpolate(flat) sizes: vec3<f32>,
    @location(3) @interpolate(flat) count: u32,
}

// A square in which nothing glows has no rays.
@vertex
fn rays_corner(@builtin(vertex_index) vertex: u32) -> Fan {
    let lamp = lamp_of_vertex(vertex);
    let reach = textureLoad(lamp_sizes, lamp, 0).x;
    let corner = lamp * RAYS + rectangle_corner(vertex) * vec2(RAYS.x, ray_count(reach) / RAYS.x);
    let place = square_of(lamp) + textureLoad(lamp_places, lamp, 0).xy;
    return Fan(
        clip_position(vec2<f32>(corner) / view.rays_size),
        vec4(place, vec2(reach, SKIN) * texels_per_cell()),
        painted(),
        vec3(1.0 / vec2<f32>(view.canvas_size), f32(view.lighting_step)),
        ray_count(reach),
    );
}

// It looks at 2×2 texels at a time, in steps that miss no wall, however it slants.
@fragment
fn cast_ray(fan: Fan) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(fan.position.xy) % RAYS;
    let angle = (f32(texel.y * RAYS.x + texel.x) / f32(fan.count) - 0.5) * TURN;
    let way = vec2(cos(angle), sin(angle));
    var end = fan.lamp.z;
    var front = 2.0 * end;
    let stride = 2.0 / (abs(way.x) + abs(way.y));
    var along = 2.0;
    while along < end {
        let at = kept_within(fan.area, fan.lamp.xy + way * along, vec2(1.0));
        let walls = walls_at(at * fan.sizes.xy);
        front = select(front, min(front, along), walls > 0.0);
        // Light never comes out at the back of a wall.
        end = select(min(end, front + fan.lamp.w), along, (along > front) & (walls == 0.0));
        along += stride;
    }
    // The lighting is blurred by a texel of its own, so it has to stop so much short of the back.
    let depth = end - front;
    let short = fan.sizes.z * saturate(2.0 - 2.0 * depth / fan.lamp.w);
    let gone = select(end - 0.75 * short, front + 1.0, depth < 0.0);
    return vec4(min(front, gone - 0.5 * fan.sizes.z), gone, 0.0, 0.0);
}

struct Beam {
    @builtin(position) position: vec4<f32>,
    // From the lamp, in canvas texels.
    @location(0) @interpolate(linear) offset: vec2<f32>,
    // Alpha is the heat of its fireball.
    @location(1) @interpolate(flat) light: vec4<f32>,
    // In canvas texels: the radii of its light, its fireball and its own cells.
    @location(2) @interpolate(flat) radii: vec3<f32>,
    // The texel of its first ray, and how many it has.
    @location(3) @interpolate(flat) rays: vec3<u32>,
}

@vertex
fn beam_corner(@builtin(vertex_index) vertex: u32) -> Beam {
    let lamp = lamp_of_vertex(vertex);
    let size = textureLoad(lamp_sizes, lamp, 0);
    let place = textureLoad(lamp_places, lamp, 0);
    let light = textureLoad(lamps, lamp, 0);
    let scale = texels_per_cell();
    // A small lamp by itself counts for more than its cells, so that it is worth building.
    let is_lone = 1.0 - smoothstep(0.1, 0.4, size.w);
    let boost = 1.0 + 6.0 * is_lone / (1.0 + brightest(light.rgb) / 15.0);
    // A flash goes by how dense the blast still is, and so is over well before its fireball.
    let density = saturate(light.a * scale * scale / (7.0 * place.z * place.z + 1.0));
    let flash = BLAST_LIGHT * light.a * density * density;
    let offset = (vec2<f32>(rectangle_corner(vertex)) * 2.0 - 1.0) * size.x * scale;
    let core = 1.5 * place.z + max(0.6 * f32(view.lighting_step), 4.0 * scale);
    return Beam(
        clip_position(on_lighting(square_of(lamp) + place.xy + offset) / view.lighting_size),
        offset,
        vec4((light.rgb * boost + flash) * scale, size.z),
        vec3(size.xy * scale, core),
        vec3(lamp * RAYS, ray_count(size.x)),
    );
}

fn ray_of(beam: Beam, n: u32) -> vec2<f32> {
    let ray = select(n, n - beam.rays.z, n >= beam.rays.z);
    return textureLoad(rays, beam.rays.xy + vec2(ray % RAYS.x, ray / RAYS.x), 0).xy;
}

fn share_left(ray: vec2<f32>, away: f32) -> f32 {
    let share = saturate((ray.y - away) / (ray.y - ray.x));
    return share * share;
}

@fragment
fn shine(beam: Beam) -> @location(0) vec4<f32> {
    let away = length(beam.offset);
    let turns = saturate(atan2(beam.offset.y, beam.offset.x + 0.0001) / TURN + 0.5);
    let among = turns * f32(beam.rays.z);
    let one = ray_of(beam, u32(among));
    let next = ray_of(beam, u32(among) + 1u);
    // Two rays that end near each other have met the same wall. Between any others is a penumbra.
    let on_wall = share_left(mix(one, next, fract(among)), away);
    let at_edge = mix(share_left(one, away), share_left(next, away), fract(among));
    let is_edge = saturate(f32(beam.rays.z) / 16.0 * abs(one.x - next.x) / (away + 4.0) - 1.0);
    let seen = mix(on_wall, at_edge, is_edge);
    let window = saturate(1.0 - away / beam.radii.x);
    let falloff = 0.02 * window * window / length(vec2(away, beam.radii.z));
    let fireball = saturate(1.0 - away / beam.radii.y);
    return seen * beam.light * vec4(vec3(falloff), fireball);
}
