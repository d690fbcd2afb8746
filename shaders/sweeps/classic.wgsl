// The sweep for a world of nothing but sand, rock and bubbles, or their like. One workgroup walks the
// awake bands of its block from the leading edge, and moves the one layer in place.
//
// A row depends on how the row ahead of it ended, so a band starts from a guess at that and repeats
// until the guess comes true. Row n is right after n + 1 repeats. The guess already lets columns
// follow their leavers, so free fall and rest need just one.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import sweeps/awake
#import sweeps/block
#import sweeps/travel

alias Masks = array<u32, LANES>;

// Where in a `Wide` the column lies that a grain tries first and second: left, then right, as it falls.
const FIRST: u32 = 2u - 2u * DOWNWARD;
const SECOND: u32 = 2u - FIRST;

fn falls() -> u32 {
    return DOWNWARD;
}

fn is_awake(tile: u32) -> bool {
    return age(tile, CHANGED) <= SWEEP_PATIENCE;
}

fn fetch_column(lane: u32, band: u32) -> vec4<u32> {
    var cells = vec4(0u);
    if is_in_world(lane, band) {
        cells = from_quad(planes0[index_of(lane, band)]);
    }
    return cells;
}

fn fetch(step: u32) -> Own {
    return Own(
#for lane in range(LANES)
        fetch_column({{ lane }}, band_at(step)),
#endfor
    );
}

fn put_back(cells: Own, changed: Masks, step: u32) {
    var rows = 0u;
#for lane in range(LANES)
    if changed[{{ lane }}] != 0u {
        planes0[index_of({{ lane }}, band_at(step))] = to_quad(cells[{{ lane }}]);
    }
    rows |= changed[{{ lane }}];
#endfor
    wake_around(own_columns().x, own_columns().y, band_at(step), rows);
}

fn blocked(cells: Own, step: u32) -> Masks {
    let outside = ~rows_inside(band_at(step));
    return Masks(
#for lane in range(LANES)
        select(ALL, cells[{{ lane }}].z | cells[{{ lane }}].w | outside, first_column + {{ lane }} < width),
#endfor
    );
}

fn movers_of(cells: vec4<u32>, moving: vec4<u32>) -> u32 {
    return (moving.y & cells.z & ~cells.w) | (moving.z & ~cells.z & cells.w) | (moving.w & cells.z & cells.w);
}

// A column's part in the slides. x: its grains that still wait. y: the rows in which a slide can pass
// through it. z and w: the rows in which one has, as a first and as a second try.
fn before_slides(start: u32, movers: u32, ahead: u32) -> vec4<u32> {
    return vec4(movers & ahead, ~start & ~ahead, 0u, 0u);
}

fn after_slide(own: vec4<u32>, toward: vec4<u32>, away: vec4<u32>) -> vec4<u32> {
    return vec4(own.x & ~toward.y, own.y & ~away.x, own.w, own.y & away.x);
}

// Plays a band, given how the previous one is occupied. Each column's result has its grains that leave,
// those that go straight, and the slides through it. Returns STILL or MOVED.
fn settle(moves: ptr<function, Own>, start: Masks, movers: Masks, previous: Masks) -> u32 {
    var ending: Masks;
#for lane in range(LANES)
    ending[{{ lane }}] = after_following(start[{{ lane }}], movers[{{ lane }}], 0u, previous[{{ lane }}]);
#endfor
    var verdict: u32;
    loop {
        var slides: Own;
        var wrong = 0u;
        var gone = 0u;
#for lane in range(LANES)
        slides[{{ lane }}] = before_slides(start[{{ lane }}], movers[{{ lane }}], row_ahead(ending[{{ lane }}], previous[{{ lane }}]));
#endfor
        let first = widened(0u, slides);
#for lane in range(LANES)
        slides[{{ lane }}] = after_slide(first[{{ lane + 1 }}], first[{{ lane }} + FIRST], first[{{ lane }} + SECOND]);
#endfor
        let second = widened(1u, slides);
#for lane in range(LANES)
        {
            let end = after_slide(second[{{ lane + 1 }}], second[{{ lane }} + SECOND], second[{{ lane }} + FIRST]);
            let held_up = first[{{ lane + 1 }}].x;
            moves[{{ lane }}] = vec4(movers[{{ lane }}] & ~end.x, movers[{{ lane }}] & ~held_up, end.zw);
            let ended = after_following(start[{{ lane }}] & ~(held_up & ~end.x), movers[{{ lane }}], 0u, previous[{{ lane }}]);
            wrong |= ended ^ ending[{{ lane }}];
            gone |= moves[{{ lane }}].x;
            ending[{{ lane }}] = ended;
        }
#endfor
        verdict = vote(select(select(STILL, MOVED, gone != 0u), REPEAT, wrong != 0u));
        if verdict != REPEAT {
            break;
        }
    }
    return verdict;
}

// Walks from the first of `awake` for as long as bands are awake or disturbed. Returns the steps that
// are left, and whether the next 32 begin disturbed.
fn walk(first_step: u32, awake: u32) -> vec2<u32> {
    // Whether each of the four slots moves in this sweep, as all ones or all zeros.
    let moving = planes_filled_with(call.moving_slots, 0u);
    var n = firstTrailingBit(awake);
    var previous = fetch(first_step + n - 1u);
    var changed: Masks;
    var here = fetch(first_step + n);
    var verdict: u32;
    loop {
        let step = first_step + n;
        // Not used until the next round, so that hardware need not wait for it.
        let next = fetch(step + 1u);
        var movers: Masks;
#for lane in range(LANES)
        movers[{{ lane }}] = movers_of(here[{{ lane }}], moving);
#endfor
        var moves: Own;
        verdict = settle(&moves, blocked(here, step), movers, blocked(previous, step - 1u));

        let cells = widened(2u, here);
        var changed_here: Masks;
#for lane in range(LANES)
        {
            let own = moves[{{ lane }}];
            let lifted = (here[{{ lane }}] & own.yyyy) | (cells[{{ lane }} + SECOND] & own.zzzz) | (cells[{{ lane }} + FIRST] & own.wwww);
            previous[{{ lane }}] |= retreat_planes(lifted, 31u);
            changed[{{ lane }}] |= retreat(own.y | own.z | own.w, 31u);
            here[{{ lane }}] = (here[{{ lane }}] & ~own.xxxx) | advance_planes(lifted, 1u);
            changed_here[{{ lane }}] = own.x | advance(own.y | own.z | own.w, 1u);
        }
#endfor
        put_back(previous, changed, step - 1u);
        previous = here;
        changed = changed_here;
        here = next;
        n += 1u;
        if n == 32u || (verdict == STILL && ((awake >> n) & 1u) == 0u) {
            break;
        }
    }
    put_back(previous, changed, first_step + n - 1u);
    return select(vec2(awake & (ALL << n), 0u), vec2(0u, verdict), n == 32u);
}

@compute @workgroup_size(INVOCATIONS)
fn classic_sweep(@builtin(workgroup_id) block: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    enter_block(block.x, index);
    var left = vec2(0u);
    for (var first_step = 0u; first_step < band_count(); first_step += 32u) {
        left = vec2(pooled(share_of_awake(block.x, first_step)) | left.y, 0u);
        while left.x != 0u {
            left = walk(first_step, left.x);
        }
    }
}
