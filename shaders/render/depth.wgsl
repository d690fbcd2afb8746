// How deep in a liquid each place lies, and where it foams. That comes from the planes, since the
// surface may be out of sight.

#import gpu/planes
#import render/screen
#import render/view

// A `Surface` for each column of the lighting, and each stretch of `rows_per_surface`: as it was
// found, and after `level_surface`.
@resource var surfaces: texture_2d<f32>;
@resource var levelled: texture_2d<f32>;
// As in waves/field.wgsl. It is a blank stub in a world with no waves.
@resource var<storage, read> waves: array<vec2<u32>>;

// The cells from which light comes in sideways, and the most that foam is deep.
const SIDE_LIGHT = 96.0;
const FOAM_DEPTH = 9.0;

struct Surface {
    // In cells, at the bottom of the stretch.
    depth: f32,
    // How many cells of liquid the band there has, or -1 if it is open air.
    cells: f32,
    // The speed of the wave at the top, in cells a tick. Once levelled, the foam from 0 to 1.
    motion: f32,
    // The depth before it was levelled.
    own_depth: f32,
}

fn surface_texel(surface: Surface) -> vec4<f32> {
    return vec4(surface.depth, surface.cells, surface.motion, surface.own_depth);
}

fn surface_at(source: texture_2d<f32>, at: vec2<i32>) -> Surface {
    let last = vec2<i32>(textureDimensions(source)) - 1;
    let texel = textureLoad(source, clamp(at, vec2(0), last), 0);
    return Surface(texel.x, texel.y, texel.z, texel.w);
}

fn rows_per_surface() -> u32 {
    return max(lighting_cells(), 32u);
}

fn wave_speed(x: u32, band: u32) -> f32 {
    let wave = waves[min(band * view.width + x, arrayLength(&waves) - 1u)];
    return select(0.0, f32(i32(wave.x << 16u) >> 16u) / f32(CELL_A_TICK), wave.y >> 16u != 0u);
}

struct Kinds {
    liquids: u32,
    // The rows that can be a roof: no gas, and nothing that glows.
    roofs: u32,
}

fn kinds_in(word: Word) -> Kinds {
    var kinds = Kinds(0u, 0u);
    var rest = occupied(word);
    while rest != 0u {
        let slot = first_slot(word, rest);
        let same = rows_of(word, slot);
        let look = look_of(slot);
        kinds.liquids |= select(0u, same, is_liquid(look));
        kinds.roofs |= select(0u, same, look.radiant > 0.0);
        rest &= ~same;
    }
    return kinds;
}

// The rows that are empty a little to the left and to the right. Liquid there is a stream.
fn exposed_rows(x: u32, band: u32) -> u32 {
    const ASIDE = 8u;
    let left = load(band * view.width + max(x, ASIDE) - ASIDE);
    let right = load(band * view.width + min(x + ASIDE, view.width - 1u));
    return ~(occupied(left) | occupied(right));
}

// Goes up from the lowest liquid of a band to open air, and so past fish, bubbles and ledges. A
// roof that lies on the liquid counts as depth, or the water under an overhang would look like a
// surface. A stream counts as air, or it would darken as it falls and cast a shadow on its pool.
@fragment
fn find_surface(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<u32>(position.xy);
    let bottom = first_lit_cell().y + (at.y + 1u) * rows_per_surface();
    let lowest = (min(bottom, view.height) - 1u) / 32u;
    let last_column = view.width - 1u;
    let stride = lighting_cells() / 2u;
    var x = first_lit_cell().x + at.x * lighting_cells() + stride / 2u;
    var band = lowest;
    var may_retry = true;
    var is_covered = false;
    var depth = 0u;
    var cells = 0u;
    var bands_left = min(lowest + 1u, view.deepest / 32u + 2u);
    while bands_left > 0u {
        let word = load(band * (last_column + 1u) + min(x, last_column));
        var kinds = kinds_in(word);
        let stream = kinds.liquids & exposed_rows(min(x, last_column), band);
        let filled = occupied(word) & ~stream;
        kinds.liquids &= ~stream;
        kinds.roofs &= ~stream;
        let from_lowest_liquid = 0xffffffffu >> min(countLeadingZeros(kinds.liquids), 31u);
        let searched = select(0xffffffffu, from_lowest_liquid, band == lowest);
        let air = ~(filled | (filled << 1u)) & searched & ~1u;
        let from_lowest_air = select(0xffffffffu, 0xffffffffu << firstLeadingBit(air), air != 0u);
        let under_air = kinds.liquids & from_lowest_air;
        let gaps = ~kinds.roofs & ~under_air & (under_air - 1u);
        is_covered |= under_air != 0u;
        depth = select(depth, bottom - band * 32u - 32u + countLeadingZeros(gaps), is_covered);
        is_covered &= gaps == 0u;
        cells = select(cells, countOneBits(under_air), band == lowest);
        // A wall may have a pipe beside it.
        let retries = may_retry && depth == 0u && occupied(word) != 0u;
        may_retry = false;
        if retries {
            x += stride;
        } else {
            band -= 1u;
            bands_left = select(bands_left - 1u, 0u, air != 0u || depth == 0u);
        }
    }
    let top_band = (bottom - min(depth, bottom)) / 32u;
    let speed = wave_speed(min(x, last_column), top_band);
    // A few drops of rain are no liquid to be deep in.
    let amount = select(f32(max(cells, 3u) - 3u), -1.0, (cells == 0u) & is_open_air(at));
    return surface_texel(Surface(f32(depth), amount, speed, f32(depth)));
}

// Whether the top and the bottom of a stretch are free of walls, as far as the next columns.
fn is_open_air(at: vec2<u32>) -> bool {
    let area = painted();
    let size = vec2(f32(view.lighting_step), f32(rows_per_surface() >> view.level));
    var walls = 0.0;
    for (var tap = 0; tap < 18; tap += 1) {
        let aside = vec2(2.0 * f32(tap / 2 - 4), 0.0);
        let texel = (vec2<f32>(at) + vec2(0.25, 0.1 + 0.8 * f32(tap % 2))) * size + aside;
        let place = kept_within(area, view.lighting_corner + texel, vec2(1.0));
        walls += walls_at(place / vec2<f32>(view.canvas_size));
    }
    return walls == 0.0;
}

// Light also comes in sideways, from open air and from shallower columns. So liquid that falls into
// a pool casts no shadow. Foam is where the surface runs into itself, or is fast and steep.
@fragment
fn level_surface(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<i32>(position.xy);
    let own = surface_at(surfaces, at);
    let cells = f32(lighting_cells());
    let stride = max(i32(8.0 / cells), 1);
    let steps = select(0, i32(SIDE_LIGHT / max(cells, 8.0)), own.cells > 0.0);
    var depth = own.depth;
    var is_joined = vec2(true);
    for (var step = 1; step < steps; step += 1) {
        let left = surface_at(surfaces, at - vec2(step * stride, 0));
        let right = surface_at(surfaces, at + vec2(step * stride, 0));
        let amounts = vec2(left.cells, right.cells);
        let far = f32(step) / f32(steps);
        let allowed = mix(vec2(left.depth, right.depth), vec2(own.depth), far * far * far);
        let depths = select(vec2(depth), allowed, is_joined & (amounts != vec2(0.0)));
        is_joined &= amounts > vec2(0.0);
        depth = min(depth, min(depths.x, depths.y));
    }
    let left = surface_at(surfaces, at - vec2(stride, 0));
    let right = surface_at(surfaces, at + vec2(stride, 0));
    let has_liquid = vec2(left.depth, right.depth) > vec2(0.0);
    let speeds = select(vec2(own.motion), vec2(left.motion, right.motion), has_liquid);
    let steps_down = own.depth - vec2(left.depth, right.depth);
    let steepness = max(abs(steps_down.x), abs(steps_down.y)) / max(cells, 8.0);
    let foam = 1.2 * (speeds.x - speeds.y) + 2.5 * abs(own.motion) * min(steepness + 0.1, 0.7);
    return surface_texel(Surface(depth, own.cells, saturate(foam - 0.15), own.depth));
}

// From 0 to 1, or down to -1 in foam. Columns count by how much liquid they have, or a lake would
// be pale along its shores.
fn depth_at(texel: vec2<u32>) -> f32 {
    let y = texel.y * lighting_cells() + lighting_cells() / 2u;
    let row = y >> firstTrailingBit(rows_per_surface());
    let above_bottom = f32((row + 1u) * rows_per_surface() - y);
    let rows = f32(rows_per_surface());
    let cells = f32(lighting_cells());
    let scale = 1.0 / f32(view.deepest);
    var sum = 0.0;
    var weights = 0.0;
    var foam = 0.0;
    for (var aside = -1; aside <= 1; aside += 1) {
        let own = surface_at(levelled, vec2<i32>(vec2(texel.x, row)) + vec2(aside, 0));
        let above = surface_at(levelled, vec2<i32>(vec2(texel.x, row)) + vec2(aside, -1));
        // How far this place is under the top of each, and what levelling took off.
        let under = vec2(own.own_depth, above.own_depth + rows) - above_bottom;
        let taken = vec2(own.own_depth - own.depth, above.own_depth - above.depth);
        let blend = select(0.0, above_bottom / rows, (above.cells > 0.0) & (own.own_depth > rows));
        let depths = saturate((under - vec2(mix(taken.x, taken.y, blend), taken.y)) * scale);
        // The row above only stands in at a lake's floor, and above the lower of two lakes.
        let amounts = max(vec2(own.cells, above.cells), vec2(0.0));
        let nearness = select(1.0, 2.0, aside == 0);
        let weight = amounts * amounts * nearness * vec2(f32(under.x > -0.75 * cells), 0.002);
        sum += dot(weight, depths);
        weights += weight.x + weight.y;
        let thickness = saturate(1.0 - max(under, -0.5 * under) / (FOAM_DEPTH + cells / 2.0));
        let foams = vec2(own.motion, above.motion) * thickness * select(0.6, 1.0, aside == 0);
        foam = max(foam, max(foams.x, foams.y));
    }
    let depth = sum / max(weights, 0.0001);
    return mix(depth * (2.0 - depth), -foam, saturate(4.0 * foam));
}
