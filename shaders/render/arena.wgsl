// Draws the arena: tiles with glyphs close up, colours from afar.

struct Sight {
    // The cell coordinates at the target's top left.
    corner: vec2<f32>,
    size: vec2<f32>,
    pixels_per_cell: f32,
    glyph_level: f32,
}

@resource var<uniform> sight: Sight;
@resource var<storage, read> components: array<vec2<u32>>;
@resource var glyphs: texture_2d<f32>;
@resource var smoothly: sampler;

const SURROUND = vec3(0.027, 0.031, 0.043);
const GROUND = vec3(0.085, 0.115, 0.105);
const FOOD_COLOR = vec3(0.42, 0.8, 0.36);

@vertex
fn whole_viewport(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

fn body_at(place: vec2<f32>) -> vec2<u32> {
    let cell = vec2<u32>(clamp(place, vec2(0.0), sight.size - 0.5));
    return components[cell.y * u32(sight.size.x) + cell.x];
}

// Black is lifted to grey, or the default colour could not be seen.
fn coat_of(body: vec2<u32>) -> vec3<f32> {
    let coat = unpack4x8unorm(body.y).bgr;
    return coat + max(0.0, 0.33 - max(coat.r, max(coat.g, coat.b)));
}

fn framed(place: vec2<f32>, color: vec3<f32>) -> vec4<f32> {
    return vec4(select(SURROUND, color, all(place >= vec2(0.0)) && all(place < sight.size)), 1.0);
}

// Critters weigh more than ground, so that a sparse arena still shows who lives where.
fn weighted_color(place: vec2<f32>) -> vec4<f32> {
    let body = body_at(place);
    let ground = mix(GROUND, FOOD_COLOR, select(0.0, 0.25, (body.x & HAS_FOOD) != 0u));
    return select(vec4(ground, 1.0), 4.0 * vec4(coat_of(body), 1.0), (body.x & SPECIES_BITS) != 0u);
}

@fragment
fn from_afar(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let place = sight.corner + pixel.xy / sight.pixels_per_cell;
    var sum = vec4(0.0);
#for down in range(TAPS)
#for across in range(TAPS)
    sum += weighted_color(place + ((vec2<f32>({{ across }}, {{ down }}) + 0.5) / f32(TAPS) - 0.5) / sight.pixels_per_cell);
#endfor
#endfor
    return framed(place, sum.rgb / sum.a);
}

@fragment
fn close_up(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let place = sight.corner + pixel.xy / sight.pixels_per_cell;
    let body = body_at(place);
    let within = fract(place);
    let checker = f32((u32(place.x) + u32(place.y)) % 2u);
    let crumb = saturate((0.13 - length(within - 0.5)) * sight.pixels_per_cell + 0.5);
    let ground = mix(GROUND + 0.008 * checker, FOOD_COLOR, select(0.0, crumb, (body.x & HAS_FOOD) != 0u));

    let is_asleep = (body.x & SLEEP_BITS) != 0u;
    let slot = select(select(body.y >> 24u, SLEEP_SLOT, is_asleep), MATING_SLOT, (body.x & MATING_BITS) != 0u);
    let spot = (vec2(f32(slot % SLOTS_ACROSS), f32(slot / SLOTS_ACROSS)) + within) / vec2(f32(SLOTS_ACROSS), f32(SLOTS_DOWN));
    let ink = saturate(1.5 * textureSampleLevel(glyphs, smoothly, spot, sight.glyph_level).r);
    let coat = mix(coat_of(body), GROUND, select(0.0, 0.45, is_asleep));
    let is_light = dot(coat, vec3(0.3, 0.59, 0.11)) > 0.5;
    let tile = saturate((0.2 - length(max(abs(within - 0.5) - 0.28, vec2(0.0)))) * sight.pixels_per_cell + 0.5);
    let critter = mix(coat, vec3(select(1.0, 0.0, is_light)), ink);
    return framed(place, mix(ground, critter, select(0.0, tile, (body.x & SPECIES_BITS) != 0u)));
}
