// Draws the arena: squares with glyphs close up, colours from afar.

struct Sight {
    // The cell coordinates at the target's top left.
    corner: vec2<f32>,
    size: vec2<f32>,
    pixels_per_cell: f32,
    glyph_level: f32,
}

@resource var<uniform> sight: Sight;
// As `Site` in src/critters/site.rs.
@resource var<storage, read> sites: array<vec2<u32>>;
@resource var glyphs: texture_2d<f32>;
@resource var smoothly: sampler;

const SURROUND = vec3(0.027, 0.031, 0.043);
const GROUND = vec3(0.085, 0.115, 0.105);
const FOOD_COLOR = vec3(0.42, 0.8, 0.36);

@vertex
fn whole_viewport(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

struct Cell {
    status: u32,
    // Glyph, red, green and blue, from the top byte down.
    look: u32,
}

fn has(cell: Cell, bits: u32) -> bool {
    return (cell.status & bits) != 0u;
}

fn cell_at(place: vec2<f32>) -> Cell {
    let at = vec2<u32>(clamp(place, vec2(0.0), sight.size - 0.5));
    let words = sites[at.y * u32(sight.size.x) + at.x];
    return Cell(words.x, words.y);
}

// Black is lifted to grey, or the default colour could not be seen.
fn coat_of(cell: Cell) -> vec3<f32> {
    let coat = unpack4x8unorm(cell.look).bgr;
    return coat + max(0.0, 0.33 - max(coat.r, max(coat.g, coat.b)));
}

fn framed(place: vec2<f32>, color: vec3<f32>) -> vec4<f32> {
    return vec4(select(SURROUND, color, all(place >= vec2(0.0)) && all(place < sight.size)), 1.0);
}

// Critters weigh more than ground, so that a sparse arena still shows who lives where.
fn weighted_color(place: vec2<f32>) -> vec4<f32> {
    let cell = cell_at(place);
    let ground = mix(GROUND, FOOD_COLOR, select(0.0, 0.25, has(cell, HAS_FOOD)));
    return select(vec4(ground, 1.0), 4.0 * vec4(coat_of(cell), 1.0), has(cell, SPECIES_BITS));
}

// From a pixel's centre to one of its TAPS by TAPS samples, in cells.
fn tap_offset(tap: vec2<f32>) -> vec2<f32> {
    return ((tap + 0.5) / f32(TAPS) - 0.5) / sight.pixels_per_cell;
}

@fragment
fn from_afar(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let place = sight.corner + pixel.xy / sight.pixels_per_cell;
    var sum = vec4(0.0);
#for down in range(TAPS)
#for across in range(TAPS)
    sum += weighted_color(place + tap_offset(vec2<f32>({{ across }}, {{ down }})));
#endfor
#endfor
    return framed(place, sum.rgb / sum.a);
}

// How much of a pixel a shape covers, if its centre is `inset` cells inside the outline.
fn coverage(inset: f32) -> f32 {
    return saturate(inset * sight.pixels_per_cell + 0.5);
}

// `within` is the place in the cell, from 0 to 1.
fn ink_of(cell: Cell, within: vec2<f32>) -> f32 {
    let unless_mating = select(cell.look >> 24u, SLEEP_SLOT, has(cell, SLEEP_BITS));
    let slot = select(unless_mating, MATING_SLOT, has(cell, MATING_BITS));
    let corner = vec2(f32(slot % SLOTS_ACROSS), f32(slot / SLOTS_ACROSS));
    let spot = (corner + within) / vec2(f32(SLOTS_ACROSS), f32(SLOTS_DOWN));
    return saturate(1.5 * textureSampleLevel(glyphs, smoothly, spot, sight.glyph_level).r);
}

@fragment
fn close_up(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let place = sight.corner + pixel.xy / sight.pixels_per_cell;
    let cell = cell_at(place);
    let within = fract(place);
    let checker = f32((u32(place.x) + u32(place.y)) % 2u);
    let crumb = select(0.0, coverage(0.13 - length(within - 0.5)), has(cell, HAS_FOOD));
    let ground = mix(GROUND + 0.008 * checker, FOOD_COLOR, crumb);

    let coat = mix(coat_of(cell), GROUND, select(0.0, 0.45, has(cell, SLEEP_BITS)));
    let is_light = dot(coat, vec3(0.3, 0.59, 0.11)) > 0.5;
    let critter = mix(coat, vec3(select(1.0, 0.0, is_light)), ink_of(cell, within));
    let rounded_square = coverage(0.2 - length(max(abs(within - 0.5) - 0.28, vec2(0.0))));
    let share = select(0.0, rounded_square, has(cell, SPECIES_BITS));
    return framed(place, mix(ground, critter, share));
}
