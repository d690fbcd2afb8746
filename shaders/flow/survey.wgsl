// Row flow, first part: describe each changed tile in words that run along rows.
//
// A group is 32 columns. For each row of a group, `runs` has four masks. x and y tell what lies
// between a cell and its left neighbour:
//
//   x y
//   1 1   both are in one run          1 0   the neighbour may flow into the cell
//   0 0   nothing                      0 1   the cell may flow into the neighbour
//
// z and w tell whether the cell may leave its run:
//
//   z w
//   1 0   it may                       0 1   it may if the band below holds it up
//   0 0   it may not                   1 1   it may if the band above holds it down

#import flow/supports
#import gpu/bits
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import gpu/worklists

@resource var<storage, read_write> runs: array<vec4<u32>>;
// Per band and group.
@resource var<storage, read_write> supports: array<Support>;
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
}

fn column_at(x: u32, band: u32) -> Column {
    let cells = load_if(x < tick.width, word_index(x, band));
    return Column(cells, traits_of(cells), select(0u, ~occupied(cells) & rows_inside(band), x < tick.width));
}

fn slumps(column: Column) -> u32 {
    return column.traits.flows & ~column.traits.fluid;
}

fn flowing_gas(column: Column) -> u32 {
    return column.traits.flows & column.traits.fluid & ~column.traits.liquid;
}

// What only the next band can tell of a pair of columns, as bits: the top cell of the right one is a
// liquid with more of itself on top; and, for the left and the right one, the bottom cell is empty with
// nothing below it, which matters only beside a powder; and the bottom cell of the right one is a gas with
// more of itself below. Most columns ask nothing.
fn look_beyond(left: Column, own: Column, x: u32, band: u32) -> u32 {
    let beside_powder = (vec2(left.empty & slumps(own), own.empty & slumps(left)) >> vec2(31u)) * u32(band + 1u < tick.bands);
    var rest = (own.traits.liquid & u32(band > 0u)) | (beside_powder.x << 1u) | (beside_powder.y << 2u);
    rest |= (flowing_gas(own) >> 31u) * select(0u, 8u, band + 1u < tick.bands);
    var found = 0u;
    loop {
        let asked = rest & (0u - rest);
        let word = load_if(asked != 0u, word_index(x - u32(asked == 2u), select(band + 1u, band - 1u, asked == 1u)));
        let same = same_material(shifted_up(own.cells, select(31u, 0u, asked == 1u)), shifted_up(word, select(0u, 31u, asked == 1u)));
        let holds = select(~occupied(word), same, (asked & 9u) != 0u);
        found |= asked * (holds & 1u);
        rest ^= asked;
        if rest == 0u {
            break;
        }
    }
    return found;
}

// `free_below` is 1 if the end's bottom cell has nothing below it.
fn flows_into(run: Column, end: Column, free_below: u32) -> u32 {
    let yields = end.empty | (end.traits.liquid & heavier(run.traits, end.traits));
    let drop = end.empty & ((end.empty >> 1u) | (free_below << 31u));
    let lifts = end.empty | (end.traits.liquid & heavier(end.traits, run.traits));
    return (run.traits.flows & run.traits.liquid & yields) | (flowing_gas(run) & lifts) | (slumps(run) & drop);
}

// Columns become rows by way of bytes. Byte k of entry n is 8 columns of row 8k + n.
alias Bytes = array<vec4<u32>, 8>;

fn add_column(bytes: ptr<function, Bytes>, masks: vec4<u32>, column: u32) {
#for n in range(8)
    bytes[{{ n }}] |= ((masks >> vec4({{ n }}u)) & vec4(0x01010101u)) << vec4(column);
#endfor
}

// `quarters` are the bytes of each eight columns.
fn store_rows(index: u32, quarters: array<Bytes, 4>) {
    var turning = quarters;
    var n = 0u;
    loop {
#for byte in range(4)
        runs[index * 32u + n + {{ 8 * byte }}] = joined_bytes(turning[0][0], turning[1][0], turning[2][0], turning[3][0], vec4({{ 8 * byte }}u));
#endfor
        turning = array(turned(turning[0]), turned(turning[1]), turned(turning[2]), turned(turning[3]));
        n += 1u;
        if n == 8u {
            break;
        }
    }
}

fn turned(bytes: Bytes) -> Bytes {
    return Bytes(bytes[1], bytes[2], bytes[3], bytes[4], bytes[5], bytes[6], bytes[7], bytes[0]);
}

fn joined_bytes(a: vec4<u32>, b: vec4<u32>, c: vec4<u32>, d: vec4<u32>, shift: vec4<u32>) -> vec4<u32> {
    let low = vec4(0xffu);
    return ((a >> shift) & low) | (((b >> shift) & low) << vec4(8u)) | (((c >> shift) & low) << vec4(16u)) | ((d >> shift) << vec4(24u));
}

@compute @workgroup_size(2u * TILE_BATCH)
fn survey(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let tile = list_item(workgroup, TILE_BATCH, invocation / 2u);
    let band = tile / tick.strips;
    let group = tile % tick.strips * 2u + invocation % 2u;
    if band >= tick.bands || group >= groups() {
        return;
    }

    var quarters: array<Bytes, 4>;
    var support: Support;
    var ends = 0u;
    // The column before the group comes first, only to be a neighbour.
    var left: Column;
    var offset = ALL;
    loop {
        var bytes = Bytes();
        loop {
            let x = group * 32u + offset;
            let own = column_at(x, band);
            let counts = select(ALL, 0u, offset == ALL);
            let joined = own.traits.flows & same_material(own.cells, left.cells);
            let beyond = look_beyond(left, own, x, band);
            let between = vec2(joined | flows_into(left, own, (beyond >> 2u) & 1u), joined | flows_into(own, left, (beyond >> 1u) & 1u));

            let covered = same_material(own.cells, shifted_down(own.cells, 1u)) | (beyond & 1u);
            let willing = own.traits.flows & (~own.traits.fluid | (own.traits.liquid & covered)) & counts;
            let buoyed = flowing_gas(own) & ((covered >> 1u) | ((beyond >> 3u) << 31u)) & counts;
            let solid = ~own.empty & counts;
            let fixed = solid & ~own.traits.loose;
            let rising = own.traits.rises;
            // What is held within the band, and what is if the next band holds it: from below, and from above.
            let held = vec2(runs_up_from(fixed, solid), runs_from((fixed << 1u) & rising, rising) | fixed);
            let open = vec2(runs_up_from(solid & (1u << 31u), solid) & ~held.x, runs_from(rising & 1u, rising) & counts);

            let leaving = vec2((willing & held.x) | (buoyed & held.y), willing & open.x) | vec2(buoyed & open.y);
            add_column(&bytes, vec4(between, leaving), offset % 8u);
            support.holding |= vec2(held.x & 1u, (held.y & counts) >> 31u) << vec2(offset);
            support.passing |= vec2(open.x & 1u, open.y >> 31u) << vec2(offset);
            support.has_runs |= between.x | between.y | willing | buoyed;
            ends |= between.x ^ between.y;
            left = own;
            offset += 1u;
            if offset % 8u == 0u && offset != 0u {
                break;
            }
        }
        quarters = array(quarters[1], quarters[2], quarters[3], bytes);
        if offset == 32u {
            break;
        }
    }

    let index = band * groups() + group;
    if (support.has_runs | supports[index].has_runs) != 0u {
        store_rows(index, quarters);
    }
    supports[index] = support;
    let outlet = band * segments() + group / 32u;
    if ends != 0u {
        atomicOr(&outlets[outlet], 1u << (group % 32u));
    } else {
        atomicAnd(&outlets[outlet], ~(1u << (group % 32u)));
    }
    atomicStore(&outlets[tick.bands * segments() + group], tick.now);
}

// Carries support up from the floor and down from the roof, 32 columns at a time.
@compute @workgroup_size(32)
fn carry_support(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= groups() || atomicLoad(&outlets[tick.bands * segments() + id.x]) != tick.now {
        return;
    }
    var held = vec2(ALL);
    for (var band = tick.bands; band > 0u; band -= 1u) {
        let at = vec2(band - 1u, tick.bands - band) * groups() + id.x;
        supports[at.x].held.x = held.x;
        supports[at.y].held.y = held.y;
        held = vec2(supports[at.x].holding.x, supports[at.y].holding.y) | (vec2(supports[at.x].passing.x, supports[at.y].passing.y) & held);
    }
}
