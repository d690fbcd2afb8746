// How deep in a liquid each place lies. It comes from the planes, since the surface may be out of
// sight.

#import gpu/planes
#import render/view

// A `Surface` for each column of the lighting, and each stretch of `rows_per_surface`.
@resource var surfaces: texture_2d<f32>;

struct Surface {
    // In cells, at the bottom of the stretch.
    depth: f32,
    // How many cells of liquid the band there has.
    cells: f32,
}

fn surface_texel(surface: Surface) -> vec4<f32> {
    return vec4(surface.depth, surface.cells, 0.0, 0.0);
}

fn surface_at(at: vec2<i32>) -> Surface {
    let last = vec2<i32>(textureDimensions(surfaces)) - 1;
    let texel = textureLoad(surfaces, clamp(at, vec2(0), last), 0);
    return Surface(texel.x, texel.y);
}

fn lighting_cells() -> u32 {
    return view.lighting_step << view.level;
}

fn rows_per_surface() -> u32 {
    return max(lighting_cells(), 32u);
}

fn first_lit_cell() -> vec2<u32> {
    return vec2<u32>(round(view.lighting_corner - view.bounds.xy)) << vec2(view.level);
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
    // A few drops of rain are no liquid to be deep in.
    return surface_texel(Surface(f32(depth), f32(max(cells, 3u) - 3u)));
}

// From 0 to 1. Columns count by how much liquid they have, or a lake would be pale along its
// shores.
fn depth_at(texel: vec2<u32>) -> f32 {
    let y = texel.y * lighting_cells() + lighting_cells() / 2u;
    let row = y >> firstTrailingBit(rows_per_surface());
    let above_bottom = f32((row + 1u) * rows_per_surface() - y);
    let rows = f32(rows_per_surface());
    let scale = 1.0 / f32(view.deepest);
    var sum = 0.0;
    var weights = 0.0;
    for (var tap = 0; tap < 6; tap += 1) {
        let offset = vec2((tap >> 1u) - 1, -(tap & 1));
        let found = surface_at(vec2<i32>(vec2(texel.x, row)) + offset);
        let depth = saturate((found.depth - above_bottom - f32(offset.y) * rows) * scale);
        // The row above only stands in at a lake's floor.
        let nearness = select(1.0, 2.0, offset.x == 0) * select(1.0, 0.002, offset.y != 0);
        // Shallow columns count for more, or a wide stream would cast a shadow.
        let weight = found.cells * found.cells * nearness / (depth + 0.15);
        sum += weight * depth;
        weights += weight;
    }
    let depth = sum / max(weights, 0.0001);
    return depth * (2.0 - depth);
}
