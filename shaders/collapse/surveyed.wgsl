// The cells as the phase began. The survey copies them into a texture, one layer after another,
// since few kernels of the phase have four storage bindings to spare for them.

#import gpu/planes
#import gpu/tick
#import records/part
#import records/solid

@resource var surveyed: texture_2d<u32>;

// It lies outside the texture for a layer that the world lacks, or else is blank.
fn surveyed_texel(layer: u32, at: vec2<i32>) -> vec2<u32> {
    let index = word_index(u32(at.x), layer * tick.bands + u32(at.y) / 32u);
    return vec2(index % SURVEYED_WIDTH, index / SURVEYED_WIDTH);
}

// It is blank outside the world.
fn surveyed_planes(layer: u32, at: vec2<i32>) -> vec4<u32> {
    let texel = surveyed_texel(layer, at);
    let is_there = is_inside(at) & (texel.y < textureDimensions(surveyed).y);
    return select(vec4(0u), textureLoad(surveyed, select(vec2(0u), texel, is_there), 0), is_there);
}

// The word that a cell is in.
fn surveyed_word(at: vec2<i32>) -> Word {
    return Word(array(
#for n in range(LAYERS)
        surveyed_planes({{ n }}u, at),
#endfor
    ));
}

fn surveyed_slot(at: vec2<i32>) -> u32 {
    let row = vec4(1u << (u32(at.y) % 32u));
    var cell = 0u;
#for n in range(CELL_LAYERS)
    cell |= bits_of_planes(surveyed_planes({{ n }}u, at) & row, {{ 4 * n }}u);
#endfor
    return slot_of(cell);
}

fn part_of(at: vec2<i32>) -> PartRecord {
    return part_record(surveyed_slot(at));
}

fn heading_of(part: PartRecord) -> vec2<i32> {
    let sense = select(-1, 1, part.edge >= 2u);
    return select(vec2(sense, 0), vec2(0, sense), part.edge % 2u == 1u);
}

fn makes_joints(part: PartRecord) -> bool {
    return part.kind != 0u && part.kind != PART_BELT;
}

fn density_at(at: vec2<i32>) -> i32 {
    return i32(solid_record(surveyed_slot(at)).density);
}

// The sum of the densities in some rows of the word that a cell is in.
fn weight_of_rows(at: vec2<i32>, wanted: u32) -> i32 {
    let cells = surveyed_word(at);
    var weight = 0u;
    var rest = wanted;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        weight += solid_record(slot).density * countOneBits(rows);
        rest ^= rows;
    }
    return i32(weight);
}
