// Row flow, first part: describe each changed tile in words that run along rows.
//
// A group is 32 columns. For each row of a group, `runs` has four masks. x and y tell what lies
// between a cell and its left neighbour:
//
//   x y
//   1 1   both are in one run          1 0   the neighbour may flow into the cell
//   0 0   nothing                      0 1   the cell may flow into the neighbour
//
// z is the cells that may leave their run, and w those that may if the band below holds them up.

#import gpu/passes/worklists
#import gpu/planes
#import gpu/tick
#import gpu/traits

@resource var<storage, read_write> runs: array<vec4<u32>>;
// Per band and group, by column. x: the top cell is supported. y: it is if the band below holds it
// up. z: `runs` is not blank here. w: the band below does hold it up.
@resource var<storage, read_write> supports: array<vec4<u32>>;
// Per band, one bit for each group with an open end. Then, per group, when it was last surveyed.
@resource var<storage, read_write> outlets: array<atomic<u32>>;

fn groups() -> u32 {
    return (tick.width + 31u) / 32u;
}

fn segments() -> u32 {
    return (groups() + 31u) / 32u;
}

struct Column {
    cells: Word,
    traits: Traits,
    empty: u32,
    // Empty, and so is the cell below.
    drop: u32,
}

fn column_at(x: u32, band: u32) -> Column {
    let cells = load_if(x < tick.width, word_index(x, band));
    let empty = select(0u, ~occupied(cells) & rows_inside(band), x < tick.width);
    let looks_below = (empty >> 31u) != 0u && band + 1u < tick.bands;
    let below = select(0u, ~occupied(load_if(looks_below, word_index(x, band + 1u))), looks_below);
    return Column(cells, traits_of(cells), empty, empty & ((empty >> 1u) | (below << 31u)));
}

fn flows_into(run: Column, end: Column) -> u32 {
    let yields = end.empty | (end.traits.liquid & heavier(run.traits, end.traits));
    return run.traits.flows & ((run.traits.liquid & yields) | (~run.traits.liquid & end.drop));
}

// The cells of `solid` that stand on one of `bases` with no gap between.
fn stacked_on(bases: u32, solid: u32) -> u32 {
    var reached = bases;
    var unbroken = solid;
#for rows in [1, 2, 4, 8, 16]
    reached |= unbroken & (reached >> {{ rows }});
    unbroken &= unbroken >> {{ rows }};
#endfor
    return reached;
}

// Columns become rows by way of bytes. Byte k of entry n is 8 columns of row 8k + n.
alias Bytes = array<vec4<u32>, 8>;
alias Rows = array<vec4<u32>, 32>;

fn add_column(bytes: ptr<function, Bytes>, masks: vec4<u32>, column: u32) {
#for n in range(8)
    bytes[{{ n }}] |= ((masks >> vec4({{ n }}u)) & vec4(0x01010101u)) << vec4(column);
#endfor
}

fn add_eight_columns(rows: ptr<function, Rows>, bytes: Bytes, first_column: u32) {
#for row in range(32)
    rows[{{ row }}] |= byte_of(bytes[{{ row % 8 }}], {{ row // 8 }}) << vec4(first_column);
#endfor
}

fn byte_of(words: vec4<u32>, byte: u32) -> vec4<u32> {
    return (words >> vec4(8u * byte)) & vec4(0xffu);
}

fn store_rows(index: u32, rows: Rows) {
#for row in range(32)
    runs[index * 32u + {{ row }}] = rows[{{ row }}];
#endfor
}

@compute @workgroup_size(2u * CHANGED_TILES)
fn survey(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let tile = list_item(CHANGED_LIST, workgroup, CHANGED_TILES, invocation / 2u);
    let band = tile / tick.strips;
    let group = tile % tick.strips * 2u + invocation % 2u;
    if band >= tick.bands || group >= groups() {
        return;
    }

    var rows: Rows;
    var support_bits = vec4(0u);
    var ends = 0u;
    var left = column_at(group * 32u - 1u, band);
    var offset = 0u;
    loop {
        var bytes = Bytes();
        loop {
            let x = group * 32u + offset;
            let own = column_at(x, band);
            let joined = own.traits.flows & same_material(own.cells, left.cells);
            let between = vec2(joined | flows_into(left, own), joined | flows_into(own, left));

            let band_above = load_if((own.traits.liquid & 1u) != 0u && band > 0u, word_index(x, band - 1u));
            let above = xor(shifted_down(own.cells, 1u), shifted_up(band_above, 31u));
            let willing = own.traits.flows & (~own.traits.liquid | same_material(own.cells, above));
            let solid = ~own.empty;
            let supported = stacked_on(solid & ~own.traits.loose, solid);
            let hanging = stacked_on(solid & (1u << 31u), solid);

            add_column(&bytes, vec4(between, willing & supported, willing & hanging), offset % 8u);
            support_bits |= vec4((supported & 1u) << offset, (hanging & 1u) << offset, between.x | between.y | willing, 0u);
            ends |= between.x ^ between.y;
            left = own;
            offset += 1u;
            if offset % 8u == 0u {
                break;
            }
        }
        add_eight_columns(&rows, bytes, offset - 8u);
        if offset == 32u {
            break;
        }
    }

    let index = band * groups() + group;
    if (support_bits.z | supports[index].z) != 0u {
        store_rows(index, rows);
    }
    supports[index] = support_bits;
    let outlet = band * segments() + group / 32u;
    if ends != 0u {
        atomicOr(&outlets[outlet], 1u << (group % 32u));
    } else {
        atomicAnd(&outlets[outlet], ~(1u << (group % 32u)));
    }
    atomicStore(&outlets[tick.bands * segments() + group], tick.now);
}

// Carries support up from the floor, 32 columns at a time.
@compute @workgroup_size(32)
fn support(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= groups() || atomicLoad(&outlets[tick.bands * segments() + id.x]) != tick.now {
        return;
    }
    var held = ALL;
    for (var band = tick.bands; band > 0u; band -= 1u) {
        let index = (band - 1u) * groups() + id.x;
        supports[index].w = held;
        held = supports[index].x | (supports[index].y & held);
    }
}
