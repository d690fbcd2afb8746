// Makes the moves that the walk has decided, in one layer and in place. One workgroup goes through
// the journal of its block, and through the band on either side of each that is listed.

#import gpu/activity
#import gpu/passes/sweep/block
#import gpu/passes/sweep/lap
#import gpu/passes/sweep/travel
#import gpu/passes/worklists
#import gpu/planes
#import gpu/tick

// The particles that have had this tick's move. A stub where nothing exchanges.
@resource var<storage, read_write> moved: array<atomic<u32>>;

// One column of a band whose neighbours may yet add to it.
struct Pending {
    cells: vec4<u32>,
    arrived: u32,
    vacated: u32,
}

// What comes into a column's three bands.
struct Spread {
    previous: vec4<u32>,
    here: vec4<u32>,
    next: vec4<u32>,
}

// The rows that come into a column from the one that made `made`: going ahead, level, and behind.
fn by_row(rows: u32, made: vec4<u32>) -> vec3<u32> {
    return vec3(made.z, ~(made.z | made.w), made.w) & vec3(rows);
}

// `rows` are the result of `by_row` for the left neighbour, the column itself and the right one.
fn spread(left: vec4<u32>, own: vec4<u32>, right: vec4<u32>, rows: array<vec3<u32>, 3>) -> Spread {
    let ahead = (left & rows[0].xxxx) | (own & rows[1].xxxx) | (right & rows[2].xxxx);
    let level = (left & rows[0].yyyy) | (right & rows[2].yyyy);
    let behind = (left & rows[0].zzzz) | (own & rows[1].zzzz) | (right & rows[2].zzzz);
    return Spread(retreat_planes(ahead, 31u), advance_planes(ahead, 1u) | level | retreat_planes(behind, 1u), advance_planes(behind, 31u));
}

// Returns the rows that changed.
fn put_back(column: Pending, index: u32, tracks_moved: bool) -> u32 {
    if (column.arrived | column.vacated) != 0u {
        planes0[index] = to_quad(column.cells);
    }
    if column.arrived != 0u && tracks_moved {
        atomicOr(&moved[index], column.arrived);
    }
    return column.arrived | column.vacated;
}

@compute @workgroup_size(INVOCATIONS)
fn carry(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let block = list_item(BLOCK_LIST, workgroup, 1u, 0u);
    enter_block(block, index);
    is_fall = turn.falls;
    let is_first_layer = turn.layer == 0u;
    let tracks_moved = is_first_layer && arrayLength(&moved) >= width * bands;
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
        var own: Own;
        var made: Own;
#for lane in range(LANES)
        own[{{ lane }}] = load_if(is_among(touched, {{ lane }}, band), index_of({{ lane }}, band)).layers[0];
        made[{{ lane }}] = vec4(0u);
        if is_among(moving, {{ lane }}, band) {
            made[{{ lane }}] = from_quad(moves[index_of({{ lane }}, band)]);
        }
#endfor
        let cells = widened(0u, own);
        let all_made = widened(1u, made);
        var changed = 0u;
#for lane in range(LANES)
        {
            let left = all_made[{{ lane }}];
            let right = all_made[{{ lane + 2 }}];
            let gone = any_of(made[{{ lane }}]);
            let rows = array(by_row(left.y, left), by_row(gone & ~(made[{{ lane }}].x | made[{{ lane }}].y), made[{{ lane }}]), by_row(right.x, right));
            let bits = spread(cells[{{ lane }}], own[{{ lane }}], cells[{{ lane + 2 }}], rows);
            let arrivals = spread(vec4(ALL), vec4(ALL), vec4(ALL), rows);
            let done = pending[{{ lane }}];
            changed |= put_back(Pending(done.cells | bits.previous, done.arrived | arrivals.previous.x, done.vacated), index_of({{ lane }}, pending_band), tracks_moved);
            pending[{{ lane }}] = Pending((own[{{ lane }}] & ~vec4(gone)) | bits.here | incoming[{{ lane }}].cells, arrivals.here.x | incoming[{{ lane }}].arrived, gone);
            incoming[{{ lane }}] = Pending(bits.next, arrivals.next.x, 0u);
        }
#endfor
        wake_around(own_columns().x, own_columns().y, pending_band, select(0u, changed, is_first_layer));
        pending_band = band;
        if step >= END - 1u {
            break;
        }
        moved_before = moving;
        step = select(max(step + 2u, listed.x) - 1u, step + 1u, is_listed);
    }
}
