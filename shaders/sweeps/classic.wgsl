// The sweep for a world of nothing but sand, rock and bubbles, or their like. One workgroup walks
// the awake bands of its block from the leading edge, and moves the one layer in place.
//
// A row depends on how the row ahead of it ended, so a band starts from a guess at that and repeats
// until the guess comes true. Row n is right after n + 1 repeats. The guess already lets columns
// follow their leavers, so free fall and rest need just one.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import sweeps/block
#import sweeps/travel

// A mask of rows for each lane.
alias Masks = array<u32, LANES>;

// A grain that falls tries left first, and one that rises tries right.
const TRIES_LEFT_FIRST: bool = DOWNWARD != 0u;

fn falls() -> bool {
    return DOWNWARD != 0u;
}

fn is_awake(tile: u32) -> bool {
    return age(tile, CHANGED) <= SWEEP_PATIENCE;
}

// A bit for each of the 32 steps from `first_step` that this invocation finds awake. The
// invocations share the steps out, so the result is for `pooled`.
fn share_of_awake(me: Invocation, block: u32, first_step: u32) -> u32 {
    let strips = strips_of(block);
    var steps = 0u;
    for (var n = me.index; n < 32u; n += INVOCATIONS) {
        let band = band_at(first_step + n);
        let tiles = min(band, tick.bands - 1u) * tick.strips + strips;
        steps |= u32((band < tick.bands) & (is_awake(tiles[0]) | is_awake(tiles[1]))) << n;
    }
    return steps;
}

fn as_word(layer: vec4<u32>) -> Word {
    return Word(array<vec4<u32>, LAYERS>(layer));
}

fn load_band(me: Invocation, band: u32) -> Own {
    return Own(
#for lane in range(LANES)
        load_if(is_in_world(me, {{ lane }}, band), index_of(me, {{ lane }}, band)).layers[0],
#endfor
    );
}

fn store_band(me: Invocation, band: u32, cells: Own, changed: Masks) {
    var rows = 0u;
#for lane in range(LANES)
    if changed[{{ lane }}] != 0u {
        planes0[index_of(me, {{ lane }}, band)] = to_quad(cells[{{ lane }}]);
    }
    rows |= changed[{{ lane }}];
#endfor
    wake_around(nearest_column(me, 0u), nearest_column(me, LAST_LANE), band, rows);
}

fn blocked_rows(me: Invocation, band: u32, cells: Own) -> Masks {
    return Masks(
#for lane in range(LANES)
        blocked(me, {{ lane }}, band, occupied(as_word(cells[{{ lane }}]))),
#endfor
    );
}

// The cells whose slot has its bit in `moving_slots`. One layer has three slots besides the empty.
fn movers_of(layer: vec4<u32>, moving_slots: u32) -> u32 {
    var rows = 0u;
#for slot in [1, 2, 3]
    rows |= rows_of(as_word(layer), {{ slot }}) & filled_with_bit(moving_slots, {{ slot }});
#endfor
    return rows;
}

// A column's part in the diagonal moves. All masks are at the row that a grain starts from.
struct Slide {
    // Its grains that cannot go straight, and have not slid yet.
    waiting: u32,
    // The rows from which a grain can slide into it: the corner cell and the target are both free.
    open: u32,
    // Those from which one did so in the latest try.
    entered: u32,
}

alias Slides = array<Slide, LANES>;

fn slide_mail(slide: Slide) -> Mail {
    return Mail(slide.waiting, slide.open, 0u, 0u);
}

fn slide_from(mail: Mail) -> Slide {
    return Slide(mail.x, mail.y, 0u);
}

// Lets every waiting grain try one side.
fn after_sliding(me: Invocation, mailbox: u32, before: Slides, goes_left: bool) -> Slides {
    let wide = widened(me, mailbox, Own(
#for lane in range(LANES)
        slide_mail(before[{{ lane }}]),
#endfor
    ));
    var after: Slides;
#for lane in range(LANES)
    {
        let own = before[{{ lane }}];
        let goal = slide_from(select(wide[{{ lane + 2 }}], wide[{{ lane }}], goes_left));
        let source = slide_from(select(wide[{{ lane }}], wide[{{ lane + 2 }}], goes_left));
        let entered = own.open & source.waiting;
        after[{{ lane }}] = Slide(own.waiting & ~goal.open, own.open & ~entered, entered);
    }
#endfor
    return after;
}

// What happens in a column, by the row that a grain starts from.
struct Traffic {
    // Its own grains that move.
    leaving: u32,
    // The grains that land in it, by the column that they come from.
    from_left: u32,
    from_itself: u32,
    from_right: u32,
}

alias BandTraffic = array<Traffic, LANES>;

// `start` and `previous` are the blocked rows of this band and of the previous one. Returns whether
// anything in the block moves.
fn settle(
    me: Invocation,
    traffic: ptr<function, BandTraffic>,
    start: Masks,
    movers: Masks,
    previous: Masks,
) -> bool {
    // The guess: the rows that are blocked once their own grains have moved.
    var ending: Masks;
#for n in range(LANES)
    ending[{{ n }}] = after_following(start[{{ n }}], movers[{{ n }}], 0u, previous[{{ n }}]);
#endfor
    var verdict: Verdict;
    // Not a `while`, whose body lavapipe would run once more. That makes a tick a tenth slower.
    loop {
        var before: Slides;
#for lane in range(LANES)
        {
            let ahead = row_ahead(ending[{{ lane }}], previous[{{ lane }}]);
            before[{{ lane }}] = Slide(movers[{{ lane }}] & ahead, ~start[{{ lane }}] & ~ahead, 0u);
        }
#endfor
        let first = after_sliding(me, 0u, before, TRIES_LEFT_FIRST);
        let second = after_sliding(me, 1u, first, !TRIES_LEFT_FIRST);
        var wrong = 0u;
        var gone = 0u;
#for lane in range(LANES)
        {
            let straight = movers[{{ lane }}] & ~before[{{ lane }}].waiting;
            let sliding = before[{{ lane }}].waiting & ~second[{{ lane }}].waiting;
            let first_in = first[{{ lane }}].entered;
            let second_in = second[{{ lane }}].entered;
            let from_left = select(first_in, second_in, TRIES_LEFT_FIRST);
            let from_right = select(second_in, first_in, TRIES_LEFT_FIRST);
            traffic[{{ lane }}] = Traffic(straight | sliding, from_left, straight, from_right);
            gone |= straight | sliding;

            let standing = start[{{ lane }}] & ~sliding;
            let better = after_following(standing, movers[{{ lane }}], 0u, previous[{{ lane }}]);
            wrong |= better ^ ending[{{ lane }}];
            ending[{{ lane }}] = better;
        }
#endfor
        verdict = verdict_of(me, wrong, gone);
        if !verdict.is_wrong {
            break;
        }
    }
    return verdict.has_moved;
}

// A band that is not yet stored, since grains of the next band may land in it.
struct Pending {
    cells: Own,
    changed: Masks,
}

// Moves the grains of `cells`, some of which land in the `previous` band.
fn after_moving(
    me: Invocation,
    cells: Own,
    traffic: BandTraffic,
    previous: ptr<function, Pending>,
) -> Pending {
    let wide = widened(me, 2u, cells);
    var here: Pending;
#for lane in range(LANES)
    {
        let own = traffic[{{ lane }}];
        let rows = own.from_left | own.from_itself | own.from_right;
        let landing = (wide[{{ lane }}] & vec4(own.from_left))
            | (wide[{{ lane + 1 }}] & vec4(own.from_itself))
            | (wide[{{ lane + 2 }}] & vec4(own.from_right));
        let staying = cells[{{ lane }}] & vec4(~own.leaving);
        previous.cells[{{ lane }}] |= retreat_planes(landing, 31u);
        previous.changed[{{ lane }}] |= retreat(rows, 31u);
        here.cells[{{ lane }}] = staying | advance_planes(landing, 1u);
        here.changed[{{ lane }}] = own.leaving | advance(rows, 1u);
    }
#endfor
    return here;
}

// What is still to be walked.
struct Remaining {
    // A bit for each of the present 32 steps.
    awake: u32,
    // The last of them had moves, so the next must be walked even if it is asleep.
    is_disturbed: bool,
}

// Walks from the first of `awake` for as long as bands are awake, or come after one with moves.
fn walk(me: Invocation, first_step: u32, awake: u32) -> Remaining {
    let moving_slots = call.moving_slots;
    var n = firstTrailingBit(awake);
    var previous = Pending(load_band(me, band_at(first_step + n - 1u)), Masks());
    var cells = load_band(me, band_at(first_step + n));
    var has_moved = false;
    while n < 32u && (has_moved || ((awake >> n) & 1u) != 0u) {
        let step = first_step + n;
        // It is loaded a step early, so that hardware need not wait for it.
        let next = load_band(me, band_at(step + 1u));
        let movers = Masks(
#for lane in range(LANES)
            movers_of(cells[{{ lane }}], moving_slots),
#endfor
        );
        let start = blocked_rows(me, band_at(step), cells);
        let ahead = blocked_rows(me, band_at(step - 1u), previous.cells);
        var traffic: BandTraffic;
        has_moved = settle(me, &traffic, start, movers, ahead);

        let here = after_moving(me, cells, traffic, &previous);
        store_band(me, band_at(step - 1u), previous.cells, previous.changed);
        previous = here;
        cells = next;
        n += 1u;
    }
    store_band(me, band_at(first_step + n - 1u), previous.cells, previous.changed);
    return Remaining(select(awake & (ALL << n), 0u, n == 32u), has_moved);
}

fn classic_sweep(block: u32, index: u32) {
    let me = invocation_in(block, index);
    var remaining = Remaining(0u, false);
    for (var first_step = 0u; first_step < band_count(); first_step += 32u) {
        let awake = pooled(me, share_of_awake(me, block, first_step));
        remaining = Remaining(awake | u32(remaining.is_disturbed), false);
        while remaining.awake != 0u {
            remaining = walk(me, first_step, remaining.awake);
        }
    }
}
