// Looks at the circuits of changed tiles. Only a square whose shape is new has its nets found anew.

#import electricity/wiring
#import gpu/activity
#import gpu/components/mask
#import gpu/neighbours
#import gpu/planes
#import gpu/traits
#import records/electric

// What the table says of the cells of a word.
struct WordWiring {
    // In the place of the slots. Cells that touch are joined if they have the same.
    families: Word,
    role_planes: vec4<u32>,
    // Whether any of the cells does.
    senses: bool,
    switches: bool,
    reheats: bool,
    period: u32,
}

// Clocks of this period turn on or off on every tick, so it stands for any that differ.
const SHORTEST_PERIOD: u32 = 2u;

fn common_period(one: u32, other: u32) -> u32 {
    let agree = one == other || min(one, other) == 0u;
    return select(SHORTEST_PERIOD, max(one, other), agree);
}

// It is blank outside the world.
fn wiring_at(x: u32, band: u32) -> WordWiring {
    let cells = load_if(x < tick.width, word_index(x, band));
    var found: WordWiring;
    var rest = occupied(cells);
    loop {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let record = electric_record(slot);
        let family = filled_with(record.family << SHADE_BITS);
        found.families = xor(found.families, masked(family, rows));
        found.role_planes |= planes_filled_with(record.role, 0u) & vec4(rows);
        found.senses |= record.senses;
        found.switches |= record.switches;
        found.reheats |= record.reheats;
        found.period = common_period(found.period, record.period);
        rest ^= rows;
        if rest == 0u {
            break;
        }
    }
    return found;
}

// The rows of a word that are joined to the cell on their left, and to the one above.
struct Joins {
    leftward: u32,
    upward: u32,
}

// Those of the top row lead out of the square, and are left to `top_ports`.
fn joins_of(own: WordWiring, left: WordWiring) -> Joins {
    let present = any_of(own.role_planes);
    return Joins(
        present & same_material(own.families, left.families),
        present & same_material(own.families, shifted_down(own.families, 1u)),
    );
}

// Stores the shape of a word. Returns the rows in which it is new.
fn keep_shape(index: u32, role_planes: vec4<u32>, joins: Joins) -> u32 {
    let old_roles = from_quad(roles[index]);
    roles[index] = to_quad(role_planes);
    let leftward = atomicExchange(&components[index], joins.leftward);
    let upward = atomicExchange(&components[note_word(index, UPWARD_JOINS_NOTE)], joins.upward);
    return any_of(old_roles ^ role_planes) | (leftward ^ joins.leftward) | (upward ^ joins.upward);
}

// `links` are the cells of an edge that are joined across it, and `along` those that are joined to
// the one before them. A run of links that have one piece on each side needs only its first port.
fn ports_among(links: u32, along: u32, crossings: u32) -> u32 {
    let plain = links & ~crossings;
    return links & ~(plain & (plain << 1u) & along);
}

// `columns` have a part in their top row.
fn top_ports(square: Square, columns: u32, along: u32) -> u32 {
    if square.band == 0u {
        return 0u;
    }
    var links = 0u;
    var crossings = 0u;
    for (var rest = columns; rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        let index = word_index(square.x + column, square.band);
        let own = electric_record(first_slot(load(index), 1u));
        let upper = electric_record(first_slot(load(index - tick.width), 1u << 31u));
        links |= u32(own.family == upper.family) << column;
        crossings |= u32(own.role == CROSSING || upper.role == CROSSING) << column;
    }
    return ports_among(links, along, crossings);
}

struct SquareWiring {
    summary: array<u32, SUMMARY_WORDS>,
    has_parts: bool,
    has_new_shape: bool,
}

// Stores the shapes of a square's words, and sums them up.
fn survey_square(square: Square) -> SquareWiring {
    var found: SquareWiring;
    var top_parts = 0u;
    var top_joins = 0u;
    var left = wiring_at(square.x - 1u, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let own = wiring_at(square.x + column, square.band);
        let joins = joins_of(own, left);
        let present = any_of(own.role_planes);
        let new_rows = keep_shape(square.index * 32u + column, own.role_planes, joins);
        found.has_new_shape |= new_rows != 0u;
        found.has_parts |= present != 0u;
        top_parts |= (present & 1u) << column;
        top_joins |= (joins.leftward & 1u) << column;

        let own_roles = roles_from(own.role_planes);
        found.summary[SOURCE_COLUMNS] |= u32(own_roles.sources != 0u) << column;
        found.summary[CONSUMER_COLUMNS] |= u32(own_roles.consumers != 0u) << column;
        found.summary[FEELING_COLUMNS] |= u32(own_roles.feels_warmth != 0u) << column;
        found.summary[SENSING_COLUMNS] |= u32(own.senses) << column;
        found.summary[SWITCHING_COLUMNS] |= u32(own.switches) << column;
        found.summary[REHEATING_COLUMNS] |= u32(own.reheats) << column;
        found.summary[PERIOD] = common_period(found.summary[PERIOD], own.period);
        if column == 0u {
            let crossings = own_roles.crossings | roles_from(left.role_planes).crossings;
            found.summary[LEFT_PORTS] = ports_among(joins.leftward, joins.upward, crossings);
        }
        left = own;
    }
    found.summary[TOP_PORTS] = top_ports(square, top_parts, top_joins);
    return found;
}

fn survey_wiring(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    let half = invocation % 2u;
    let had_parts = has_bit_at(occupancy_of(square.tile), half);
    if !had_parts && !square_contains(square, ELECTRIC) {
        return;
    }

    var found = survey_square(square);
    let has_new_left_ports = found.summary[LEFT_PORTS] != summary(square, LEFT_PORTS);
    let has_new_top_ports = found.summary[TOP_PORTS] != summary(square, TOP_PORTS);
    // This also clears the word NETLIST, so that the square is traced.
    for (var word = 0u; word < SUMMARY_WORDS; word += 1u) {
        set_summary(square, word, found.summary[word]);
    }
    let sensors = found.summary[SENSING_COLUMNS] | found.summary[FEELING_COLUMNS];
    if (sensors | found.summary[SWITCHING_COLUMNS]) != 0u {
        mark(square.tile, SWITCHED);
    }
    if found.has_new_shape || has_new_left_ports || has_new_top_ports {
        note_change(square, select(0u, TAKES_PART, found.has_parts));
        mark(square.tile, REWIRED);
    }
    // The neighbours' labels name these ports too.
    if has_new_left_ports && half == 0u {
        mark(tile_beside(square.tile, LEFT_EDGE), REWIRED);
    }
    if has_new_top_ports {
        mark(tile_beside(square.tile, TOP_EDGE), REWIRED);
    }
}
