// Makes the moves that the walk has decided, in place: in one layer of the cells, or in all layers
// of a carried field. One workgroup goes through the journal of its block, and through the band on
// either side of each that is listed.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/worklists
#import sweeps/block
#import sweeps/journal
#import sweeps/move
#import sweeps/travel

// The particles that have had this tick's move. A stub where nothing exchanges.
@resource var<storage, read_write> moved: array<atomic<u32>>;

// Some particles of one column. `cells` is blank outside `rows`.
struct Particles {
    cells: Word,
    rows: u32,
}

// The two must have no row in common.
fn joined(a: Particles, b: Particles) -> Particles {
    return Particles(xor(a.cells, b.cells), a.rows | b.rows);
}

#for shift in ["advance", "retreat"]
fn {{ shift }}_particles(particles: Particles, by: u32) -> Particles {
    let cells = Word(array(
#for n in range(LAYERS)
        {{ shift }}_planes(particles.cells.layers[{{ n }}], by),
#endfor
    ));
    return Particles(cells, {{ shift }}(particles.rows, by));
}
#endfor

// One column of a band, before its moves.
struct Column {
    cells: Word,
    made: Move,
}

fn particles_in(column: Column, rows: u32) -> Particles {
    return Particles(masked(column.cells, rows), rows);
}

// What the moves of one band bring into a column, by the band that it lands in.
struct Arrivals {
    previous: Particles,
    here: Particles,
    next: Particles,
}

// No two particles come into one cell.
fn arrivals_in(left: Column, own: Column, right: Column) -> Arrivals {
    let from_left = going_right(left.made);
    let from_right = going_left(right.made);
    let from_itself = ~going_sideways(own.made);
#for way in ["ahead", "behind"]
    var {{ way }} = particles_in(own, from_itself & going_{{ way }}(own.made));
    {{ way }} = joined({{ way }}, particles_in(left, from_left & going_{{ way }}(left.made)));
    {{ way }} = joined({{ way }}, particles_in(right, from_right & going_{{ way }}(right.made)));
#endfor
    let level = joined(
        particles_in(left, from_left & ~leaving_row(left.made)),
        particles_in(right, from_right & ~leaving_row(right.made)),
    );
    let here = joined(joined(advance_particles(ahead, 1u), level), retreat_particles(behind, 1u));
    return Arrivals(retreat_particles(ahead, 31u), here, advance_particles(behind, 31u));
}

// A column of a band that is not yet stored, since the next band may add to it.
struct Pending {
    cells: Word,
    arrived: u32,
    vacated: u32,
}

alias PendingBand = array<Pending, LANES>;

fn after_leaving(column: Column) -> Pending {
    let gone = going_anywhere(column.made);
    return Pending(masked(column.cells, ~gone), 0u, gone);
}

fn with_particles(column: Pending, particles: Particles) -> Pending {
    let cells = xor(column.cells, particles.cells);
    return Pending(cells, column.arrived | particles.rows, column.vacated);
}

// A band's columns, and the one on either side, in the order of a `Wide`. Only the cells of
// `touched` and the moves of `moving` are read. Both are as in an `Entry`.
fn columns_in(me: Invocation, band: u32, touched: u32, moving: u32) -> array<Column, LANES + 2u> {
    var cells: array<Word, LANES>;
    var made: Own;
#for lane in range(LANES)
    {
        let index = index_of(me, {{ lane }}, band);
        cells[{{ lane }}] = load_if(is_among(me, {{ lane }}, band, touched), index);
        made[{{ lane }}] = Move();
        if is_among(me, {{ lane }}, band, moving) {
            made[{{ lane }}] = from_quad(moves[index]);
        }
    }
#endfor
    // The layers use the first two mailboxes by turns.
#for n in range(LAYERS)
    let layer{{ n }} = widened(me, {{ n % 2 }}u, Own(
#for lane in range(LANES)
        cells[{{ lane }}].layers[{{ n }}],
#endfor
    ));
#endfor
    let all_made = widened(me, 2u, made);
    var columns: array<Column, LANES + 2u>;
#for column in range(LANES + 2)
#for n in range(LAYERS)
    columns[{{ column }}].cells.layers[{{ n }}] = layer{{ n }}[{{ column }}];
#endfor
    columns[{{ column }}].made = all_made[{{ column }}];
#endfor
    return columns;
}

// Returns the rows that changed.
fn store_column(index: u32, column: Pending) -> u32 {
    let changed = column.arrived | column.vacated;
    if changed != 0u {
        store(index, column.cells);
    }
#if LAYERS == 1
    let is_tracked = arrayLength(&moved) >= tick.width * tick.bands;
    if (call.is_first_layer != 0u) & is_tracked & (column.arrived != 0u) {
        atomicOr(&moved[index], column.arrived);
    }
#endif
    return changed;
}

fn store_band(me: Invocation, band: u32, columns: PendingBand) {
    var changed = 0u;
#for lane in range(LANES)
    changed |= store_column(index_of(me, {{ lane }}, band), columns[{{ lane }}]);
#endfor
#if LAYERS == 1
    if (call.is_first_layer != 0u) & (changed != 0u) {
        wake_around(nearest_column(me, 0u), nearest_column(me, LAST_LANE), band, changed);
    }
#endif
}

@compute @workgroup_size(INVOCATIONS)
fn carry(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) index: u32,
) {
    let block = list_item(workgroup, 1u, 0u);
    if block == NO_ITEM {
        return;
    }
    let me = invocation_in(block, index);
    // The first entry that has not been carried yet.
    var position = journal_of(block);
    var entry = entry_at(position);

    // The band that was visited last: its moving columns, its cells, and what it sends to the next.
    var pending_band = 0u;
    var moving_before = 0u;
    var pending: PendingBand;
    var incoming: array<Particles, LANES>;

    var step = max(entry.step, 1u) - 1u;
    while step + 1u < END {
        let is_listed = step == entry.step;
        let moving = select(0u, entry.columns, is_listed);
        position += u32(is_listed);
        entry = entry_at(position);
        let moving_next = select(0u, entry.columns, entry.step == step + 1u);
        let nearby = moving_before | moving | moving_next;
        let touched = nearby | (nearby << 1u) | (nearby >> 1u);

        let columns = columns_in(me, band_at(step), touched, moving);
        var finished: PendingBand;
#for lane in range(LANES)
        {
            let own = columns[{{ lane + 1 }}];
            let arrivals = arrivals_in(columns[{{ lane }}], own, columns[{{ lane + 2 }}]);
            finished[{{ lane }}] = with_particles(pending[{{ lane }}], arrivals.previous);
            let here = joined(arrivals.here, incoming[{{ lane }}]);
            pending[{{ lane }}] = with_particles(after_leaving(own), here);
            incoming[{{ lane }}] = arrivals.next;
        }
#endfor
        store_band(me, pending_band, finished);
        pending_band = band_at(step);
        moving_before = moving;
        // After a band without moves, skip to the one before the next entry.
        step = select(max(step + 1u, entry.step - 1u), step + 1u, is_listed);
    }
    store_band(me, pending_band, pending);
}
