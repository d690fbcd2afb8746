// Makes the moves that the walk has decided, in place: in one layer of the cells, or in all four of the
// temperatures. One workgroup goes through the journal of its block, and through the band on either side of
// each that is listed.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/worklists
#import sweeps/block
#import sweeps/lap
#import sweeps/travel

// The particles that have had this tick's move. A stub where nothing exchanges.
@resource var<storage, read_write> moved: array<atomic<u32>>;

// One column of a band whose neighbours may yet add to it.
struct Pending {
    cells: Word,
    arrived: u32,
    vacated: u32,
}

// What comes into a column's three bands.
struct Spread {
    previous: Word,
    here: Word,
    next: Word,
}

// The rows that come into a column from the one that made `made`: going ahead, level, and behind.
fn by_row(rows: u32, made: vec4<u32>) -> vec3<u32> {
    return vec3(made.z, ~(made.z | made.w), made.w) & vec3(rows);
}

fn moved_ahead(word: Word, by: u32) -> Word {
    return shifted_up(shifted_down(word, by * falls()), by - by * falls());
}

fn moved_back(word: Word, by: u32) -> Word {
    return shifted_down(shifted_up(word, by * falls()), by - by * falls());
}

// `rows` are the result of `by_row` for the left neighbour, the column itself and the right one. No two
// particles come into one cell.
fn spread(left: Word, own: Word, right: Word, rows: array<vec3<u32>, 3>) -> Spread {
    let ahead = xor(xor(masked(left, rows[0].x), masked(own, rows[1].x)), masked(right, rows[2].x));
    let level = xor(masked(left, rows[0].y), masked(right, rows[2].y));
    let behind = xor(xor(masked(left, rows[0].z), masked(own, rows[1].z)), masked(right, rows[2].z));
    return Spread(moved_back(ahead, 31u), xor(xor(moved_ahead(ahead, 1u), level), moved_back(behind, 1u)), moved_ahead(behind, 31u));
}

// As `widened`, with the first two mailboxes.
fn widened_words(own: array<Word, LANES>) -> array<Word, LANES + 2u> {
    var wide: array<Word, LANES + 2u>;
#for n in range(LAYERS)
    let layer{{ n }} = widened({{ n % 2 }}u, Own(
#for lane in range(LANES)
        own[{{ lane }}].layers[{{ n }}],
#endfor
    ));
#for lane in range(LANES + 2)
    wide[{{ lane }}].layers[{{ n }}] = layer{{ n }}[{{ lane }}];
#endfor
#endfor
    return wide;
}

// Returns the rows that changed.
fn put_back(column: Pending, index: u32, tracks_moved: bool) -> u32 {
    if (column.arrived | column.vacated) != 0u {
        store(index, column.cells);
    }
#if LAYERS == 1
    if column.arrived != 0u && tracks_moved {
        atomicOr(&moved[index], column.arrived);
    }
#endif
    return column.arrived | column.vacated;
}

@compute @workgroup_size(INVOCATIONS)
fn carry(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let block = list_item(workgroup, 1u, 0u);
    if block == NO_ITEM {
        return;
    }
    enter_block(block, index);
    is_fall = call.falls;
    let is_first_layer = call.is_first_layer != 0u;
    let tracks_moved = {{ "is_first_layer && arrayLength(&moved) >= width * bands" if LAYERS == 1 else "false" }};
    var entry = journal_of(block);
    var listed = journals[entry];
    var step = max(listed.x, 1u) - 1u;
    var moved_before = 0u;

    var pending: array<Pending, LANES>;
    var pending_band = 0u;
    var incoming: array<Pending, LANES>;
    loop {
        let band = band_at(step);
        let is_listed = step == listed.x;
        let moving = select(0u, listed.y, is_listed);
        entry += u32(is_listed);
        listed = journals[entry];
        let nearby = moved_before | moving | select(0u, listed.y, listed.x == step + 1u);
        let touched = nearby | (nearby << 1u) | (nearby >> 1u);
        var own: array<Word, LANES>;
        var made: Own;
#for lane in range(LANES)
        own[{{ lane }}] = load_if(is_among(touched, {{ lane }}, band), index_of({{ lane }}, band));
        made[{{ lane }}] = vec4(0u);
        if is_among(moving, {{ lane }}, band) {
            made[{{ lane }}] = from_quad(moves[index_of({{ lane }}, band)]);
        }
#endfor
        let cells = widened_words(own);
        let all_made = widened(2u, made);
        var changed = 0u;
#for lane in range(LANES)
        {
            let left = all_made[{{ lane }}];
            let right = all_made[{{ lane + 2 }}];
            let gone = any_of(made[{{ lane }}]);
            let rows = array(by_row(left.y, left), by_row(gone & ~(made[{{ lane }}].x | made[{{ lane }}].y), made[{{ lane }}]), by_row(right.x, right));
            let bits = spread(cells[{{ lane }}], own[{{ lane }}], cells[{{ lane + 2 }}], rows);
            let arrivals = spread(filled_with(ALL), filled_with(ALL), filled_with(ALL), rows);
            let done = pending[{{ lane }}];
            changed |= put_back(Pending(xor(done.cells, bits.previous), done.arrived | arrivals.previous.layers[0].x, done.vacated), index_of({{ lane }}, pending_band), tracks_moved);
            pending[{{ lane }}] = Pending(xor(xor(masked(own[{{ lane }}], ~gone), bits.here), incoming[{{ lane }}].cells), arrivals.here.layers[0].x | incoming[{{ lane }}].arrived, gone);
            incoming[{{ lane }}] = Pending(bits.next, arrivals.next.layers[0].x, 0u);
        }
#endfor
#if LAYERS == 1
        wake_around(own_columns().x, own_columns().y, pending_band, select(0u, changed, is_first_layer));
#endif
        pending_band = band;
        if step >= END - 1u {
            break;
        }
        moved_before = moving;
        step = select(max(step + 2u, listed.x) - 1u, step + 1u, is_listed);
    }
}
