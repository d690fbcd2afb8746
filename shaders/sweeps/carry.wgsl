// Makes the moves that the walk has decided, in place. A workgroup goes through the bands of its
// stretch that have moves, and through the band on either side of each.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import sweeps/arrivals
#import sweeps/block
#import sweeps/journal
#import sweeps/move
#import sweeps/stretches
#import sweeps/travel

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
    let cells = Word(array({{ shift }}_planes(particles.cells.layers[0], by)));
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
// `touched` and the moves of `moving` are read. Both are as in MOVING_COLUMNS.
fn columns_in(
    me: Invocation,
    stretch: Stretch,
    band: u32,
    touched: u32,
    moving: u32,
) -> array<Column, LANES + 2u> {
    var cells: Own;
    var made: Own;
#for lane in range(LANES)
    {
        let index = index_of(me, {{ lane }}, band);
        let is_touched = is_among(me, {{ lane }}, band, touched);
        cells[{{ lane }}] = load_if(is_touched, layer_start(stretch) + index).layers[0];
        made[{{ lane }}] = Move();
        if is_among(me, {{ lane }}, band, moving) {
            made[{{ lane }}] = from_quad(moves[index]);
        }
    }
#endfor
    let all_cells = widened(me, 0u, cells);
    let all_made = widened(me, 1u, made);
    return array(
#for column in range(LANES + 2)
        Column(Word(array<vec4<u32>, 1>(all_cells[{{ column }}])), all_made[{{ column }}]),
#endfor
    );
}

// Returns the rows that changed.
fn store_column(stretch: Stretch, index: u32, column: Pending) -> u32 {
    let changed = column.arrived | column.vacated;
    if changed != 0u {
        store(layer_start(stretch) + index, column.cells);
    }
    note_moved(stretch, index, column.arrived);
    return changed;
}

fn store_band(me: Invocation, stretch: Stretch, band: u32, columns: PendingBand) {
    var changed = 0u;
#for lane in range(LANES)
    changed |= store_column(stretch, index_of(me, {{ lane }}, band), columns[{{ lane }}]);
#endfor
    if is_first_layer(stretch) & (changed != 0u) {
        wake_around(nearest_column(me, 0u), nearest_column(me, LAST_LANE), band, changed);
    }
}

// There is one at most.
fn as_emigrant(particles: Particles) -> u32 {
    return select(0u, PRESENT | first_cell(particles.cells, particles.rows), particles.rows != 0u);
}

// Those of the stretch's step `n`, which has none unless it is among `steps`.
fn moving_columns(stretch: Stretch, steps: u32, n: u32) -> u32 {
    let columns = journals[columns_word(stretch.block, stretch.first_step + n % STRETCH_BANDS)];
    return select(0u, columns, ((steps >> n) & 1u) != 0u);
}

fn carry(item: u32, index: u32) {
    if item == NO_ITEM {
        return;
    }
    let stretch = stretch_of(item);
    let me = invocation_in(stretch.block, index);
    let steps = steps_to_carry(stretch);

    // The band that was visited last: its moving columns, its cells, and what it sends to the next.
    var pending_band = 0u;
    var moving_before = 0u;
    var pending: PendingBand;
    var incoming: array<Particles, LANES>;
    var leaving_first: array<u32, LANES>;

    let visited = extractBits(steps | (steps << 1u) | (steps >> 1u), 0u, STRETCH_BANDS);
    var moving = moving_columns(stretch, steps, 0u);
    for (var rest = visited; rest != 0u; rest &= rest - 1u) {
        let n = firstTrailingBit(rest);
        let band = band_at(stretch.first_step + n);
        let moving_next = moving_columns(stretch, steps, n + 1u);
        let nearby = moving_before | moving | moving_next;
        let touched = nearby | (nearby << 1u) | (nearby >> 1u);

        let columns = columns_in(me, stretch, band, touched, moving);
        var finished: PendingBand;
#for lane in range(LANES)
        {
            let own = columns[{{ lane + 1 }}];
            let arrivals = arrivals_in(columns[{{ lane }}], own, columns[{{ lane + 2 }}]);
            leaving_first[{{ lane }}] |= select(0u, as_emigrant(arrivals.previous), n == 0u);
            finished[{{ lane }}] = with_particles(pending[{{ lane }}], arrivals.previous);
            let here = joined(arrivals.here, incoming[{{ lane }}]);
            pending[{{ lane }}] = with_particles(after_leaving(own), here);
            incoming[{{ lane }}] = arrivals.next;
        }
#endfor
        if n > 0u {
            store_band(me, stretch, pending_band, finished);
        }
        pending_band = band;
        moving_before = moving;
        moving = moving_next;
    }
    store_band(me, stretch, pending_band, pending);
#for lane in range(LANES)
    let both{{ lane }} = vec2(leaving_first[{{ lane }}], as_emigrant(incoming[{{ lane }}]));
    set_emigrants(item, index * LANES + {{ lane }}, both{{ lane }});
#endfor
}
