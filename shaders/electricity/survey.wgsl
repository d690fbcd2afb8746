// Looks at the circuits of changed tiles. Only a square whose shape is new has its nets found again.

#import electricity/wiring
#import gpu/activity
#import gpu/components/mask
#import gpu/neighbours
#import gpu/planes
#import gpu/traits
#import records/electric

struct Sorted {
    // In the place of the slots. Cells that touch are joined if they have the same.
    families: Word,
    roles: vec4<u32>,
    // 1 if any of its cells does.
    senses: u32,
    switches: u32,
    reheats: u32,
    period: u32,
}

fn common_period(one: u32, other: u32) -> u32 {
    return select(2u, max(one, other), one == other || min(one, other) == 0u);
}

fn sorted(cells: Word) -> Sorted {
    var found: Sorted;
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let record = electric_record(slot);
        found.families = xor(found.families, masked(filled_with(record.family << SHADE_BITS), rows));
        found.roles |= planes_filled_with(record.role, 0u) & vec4(rows);
        found.senses |= u32(record.senses);
        found.switches |= u32(record.switches);
        found.reheats |= u32(record.reheats);
        found.period = common_period(found.period, record.period);
        rest ^= rows;
    }
    return found;
}

fn joined(own: Sorted, others: Word) -> u32 {
    return same_material(own.families, others) & any_of(own.roles);
}

// `along` are the cells of the edge that are joined to the one before them.
fn ports_among(links: u32, along: u32, crossings: u32) -> u32 {
    let plain = links & ~crossings;
    return links & ~(plain & (plain << 1u) & along);
}

// `columns` have a part in their top row.
fn top_ports(square: Square, columns: u32, along: u32) -> u32 {
    var links = 0u;
    var crossings = 0u;
    for (var rest = select(0u, columns, square.band > 0u); rest != 0u; rest &= rest - 1u) {
        let index = square.band * tick.width + square.x + firstTrailingBit(rest);
        let own = electric_record(first_slot(load(index), 1u));
        let upper = electric_record(first_slot(load(index - tick.width), 1u << 31u));
        links |= select(0u, rest & (0u - rest), own.family == upper.family);
        crossings |= select(0u, rest & (0u - rest), own.role == CROSSING || upper.role == CROSSING);
    }
    return ports_among(links, along, crossings);
}

@compute @workgroup_size(2u * TILE_BATCH)
fn survey_wiring(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    let takes_part = square.is_inside && (((occupancy_of(square.tile) >> (invocation % 2u)) & 1u) != 0u || square_contains(square, ELECTRIC));
    var words: array<u32, NETLIST + 1u>;
    var left: Sorted;
    var differences = 0u;
    var present = 0u;
    var top_row = vec2(0u);
    // It starts in the square on the left.
    for (var n = select(33u, 0u, takes_part); n <= 32u; n += 1u) {
        let x = square.x + n - 1u;
        let own = sorted(load_if(x < tick.width, square.band * tick.width + x));
        if n > 0u {
            let column = n - 1u;
            let index = square.index * 32u + column;
            let joins = vec2(joined(own, left.families), joined(own, shifted_down(own.families, 1u)));
            differences |= any_of(from_quad(roles[index]) ^ own.roles);
            differences |= atomicExchange(&components[index], joins.x) ^ joins.x;
            differences |= atomicExchange(&components[note_word(index, 0u)], joins.y) ^ joins.y;
            roles[index] = to_quad(own.roles);

            let kinds = decoded(own.roles);
            present |= any_of(own.roles);
            top_row |= (vec2(any_of(own.roles), joins.x) & vec2(1u)) << vec2(column);
            words[SOURCE_COLUMNS] |= u32(kinds.sources != 0u) << column;
            words[LOAD_COLUMNS] |= u32(kinds.loads != 0u) << column;
            words[FEELING_COLUMNS] |= u32(kinds.feels_warmth != 0u) << column;
            words[SENSING_COLUMNS] |= own.senses << column;
            words[SWITCHING_COLUMNS] |= own.switches << column;
            words[REHEATING_COLUMNS] |= own.reheats << column;
            words[LEFT_PORTS] |= select(0u, ports_among(joins.x, joins.y, kinds.crossings | decoded(left.roles).crossings), column == 0u);
            words[PERIOD] = common_period(words[PERIOD], own.period);
        }
        left = own;
    }
    words[TOP_PORTS] = top_ports(square, top_row.x, top_row.y);
    if !takes_part {
        return;
    }

    let new_ports = vec2(summary(square, LEFT_PORTS), summary(square, TOP_PORTS)) != vec2(words[LEFT_PORTS], words[TOP_PORTS]);
    for (var word = 0u; word <= NETLIST; word += 1u) {
        atomicStore(&components[summary_word(square.index, word)], words[word]);
    }
    if (words[SENSING_COLUMNS] | words[FEELING_COLUMNS] | words[SWITCHING_COLUMNS]) != 0u {
        mark(square.tile, SWITCHED);
    }
    if differences != 0u || any(new_ports) {
        note_change(square, TAKES_PART * u32(present != 0u));
        mark(square.tile, REWIRED);
        mark(select(square.tile, tile_beside(square.tile, 0u), new_ports.x && invocation % 2u == 0u), REWIRED);
        mark(select(square.tile, tile_beside(square.tile, 1u), new_ports.y), REWIRED);
    }
}
