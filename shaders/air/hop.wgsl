// Makes the hops. A workgroup takes a block, which is a tile shifted left and up. Its invocations
// share out the columns as those of a sweep do. A block lies in two bands, so even and odd ones
// take turns. The rule is in src/systems/air/cpu/hopping.rs.
//
// Its loops test at the bottom, since lavapipe runs the body of any other once more than it is
// asked. All invocations leave them together.

#import air/hops
#import gpu/activity
#import gpu/bundle
#import gpu/planes
#import gpu/worklists
#import sweeps/block

@resource var<storage, read> moves: array<Quad>;

const_assert HOP == 2u;

// The 32 rows of a block, from the words of its two bands, and the way back.
fn joined(upper: vec4<u32>, lower: vec4<u32>) -> vec4<u32> {
    return (lower << vec4(tick.hop_shift)) | ((upper >> vec4(1u)) >> vec4(31u - tick.hop_shift));
}

fn in_upper_band(rows: vec4<u32>) -> vec4<u32> {
    return (rows << vec4(1u)) << vec4(31u - tick.hop_shift);
}

fn in_lower_band(rows: vec4<u32>) -> vec4<u32> {
    return rows >> vec4(tick.hop_shift);
}

// A word that was not surveyed is out of any particle's reach, and counts as fixed.
fn hops_in(me: Invocation, band: u32) -> Own {
    let first = tile_of(nearest_column(me, 0u), band);
    let last = tile_of(nearest_column(me, LAST_LANE), band);
    let is_aired = vec2(age(first, AIRED), age(last, AIRED)) == vec2(0u);
    var hops: Own;
#for n in range(LANES)
    hops[{{ n }}] = vec4(0u, 0u, ALL, ALL);
    if is_in_world(me, {{ n }}, band)
        & select(is_aired.y, is_aired.x, tile_of(column_of(me, {{ n }}), band) == first) {
        hops[{{ n }}] = word_hops(from_quad(moves[index_of(me, {{ n }}, band)]));
    }
#endfor
    return hops;
}

// A mask for the particles that go toward the start of an axis, which is left or up, and one for
// those that go toward its end.
struct Ways {
    back: u32,
    forth: u32,
}

fn either(ways: Ways) -> u32 {
    return ways.back | ways.forth;
}

fn vertical_leavers(wanted: Ways, empty: u32, fixed: u32) -> Ways {
    let open = empty & ~((wanted.back >> 2u) & (wanted.forth << 2u));
    var up = wanted.back & ~(fixed << 1u);
    var down = wanted.forth & ~(fixed >> 1u);
    var gone = Ways(up & (open << 2u), down & (open >> 2u));
    // Each takes the unbroken line behind it along.
#for rows in [2, 4, 8, 16]
    gone.back |= up & (gone.back << {{ rows }});
    gone.forth |= down & (gone.forth >> {{ rows }});
    up &= up << {{ rows }};
    down &= down >> {{ rows }};
#endfor
    return gone;
}

fn after_vertical(planes: vec4<u32>, gone: Ways) -> vec4<u32> {
    let risen = (planes & vec4(gone.back)) >> vec4(HOP);
    return (planes & vec4(~either(gone))) | risen | ((planes & vec4(gone.forth)) << vec4(HOP));
}

// What happens to a column. A sideways hop *passes* through the column between its two ends.
struct Traffic {
    vertical: Ways,
    fixed: u32,
    // It is empty after the vertical hops, and is not wanted from both sides.
    open: u32,
    // These are first the particles that want to, and in the end those that do.
    leaving: Ways,
    passing: Ways,
    arriving: Ways,
}

alias AllTraffic = array<Traffic, LANES>;

fn wanted_traffic(hops: vec4<u32>) -> Traffic {
    let empty = hops.x & hops.y;
    let fixed = hops.z & hops.w;
    let wanted = hops & vec4(~(empty | fixed));
    let vertical = vertical_leavers(Ways(wanted.z, wanted.w), empty, fixed);
    let moved = after_vertical(vec4(wanted.xy, ~empty, 0u), vertical);
    return Traffic(vertical, fixed, ~moved.z, Ways(moved.x, moved.y), Ways(), Ways());
}

// Tells each column what wants to pass it, and what wants to arrive.
fn announce(me: Invocation, lanes: ptr<function, AllTraffic>) {
#for known, told in [["leaving", "passing"], ["passing", "arriving"]]
    let {{ known }} = widened(me, {{ loop.index0 }}u, Own(
#for n in range(LANES)
        Mail(lanes[{{ n }}].{{ known }}.back, lanes[{{ n }}].{{ known }}.forth, 0u, 0u),
#endfor
    ));
#for n in range(LANES)
    lanes[{{ n }}].{{ told }} = Ways({{ known }}[{{ n + 2 }}].x, {{ known }}[{{ n }}].y);
#endfor
#endfor
#for n in range(LANES)
    lanes[{{ n }}].open &= ~(lanes[{{ n }}].arriving.back & lanes[{{ n }}].arriving.forth);
#endfor
}

// For one way, the rows in which a particle may pass a column, and those in which it may arrive.
// `next` says the same of the column after it.
fn clearance(traffic: Traffic, leaving: u32, next: vec2<u32>) -> vec2<u32> {
    return vec2(~traffic.fixed & next.y, traffic.open | (leaving & next.x));
}

// A particle goes if the line that it is in ends at an open cell. That news travels up the line,
// through all lanes of an invocation in each round.
fn settle(me: Invocation, lanes: ptr<function, AllTraffic>) {
    // The clearance going back, and then that going forth.
    var clear: Wide;
    loop {
        let before = Mail(clear[0].xy, clear[LANES + 1u].zw);
        var back = before.xy;
        var forth = before.zw;
#for n in range(LANES)
#set opposite = LANES - 1 - n
        back = clearance(lanes[{{ n }}], lanes[{{ n }}].leaving.back, back);
        forth = clearance(lanes[{{ opposite }}], lanes[{{ opposite }}].leaving.forth, forth);
        let back{{ n }} = back;
        let forth{{ opposite }} = forth;
#endfor
        clear = widened(me, 2u, Own(
#for n in range(LANES)
            Mail(back{{ n }}, forth{{ n }}),
#endfor
        ));
        if !is_true_for_any(me, any(before != Mail(clear[0].xy, clear[LANES + 1u].zw))) {
            break;
        }
    }
#for n in range(LANES)
    lanes[{{ n }}] =
        cleared(lanes[{{ n }}], clear[{{ n }}], clear[{{ n + 1 }}], clear[{{ n + 2 }}]);
#endfor
}

fn cleared(wanted: Traffic, left: Mail, own: Mail, right: Mail) -> Traffic {
    var made = wanted;
    made.leaving = Ways(wanted.leaving.back & left.x, wanted.leaving.forth & right.z);
    made.passing = Ways(wanted.passing.back & own.x, wanted.passing.forth & own.z);
    made.arriving = Ways(wanted.arriving.back & right.x, wanted.arriving.forth & left.z);
    return made;
}

// The rows that a particle leaves or comes to.
fn touched_by(traffic: Traffic) -> vec4<u32> {
    let vertical = traffic.vertical;
    let reached = (vertical.back >> HOP) | (vertical.forth << HOP);
    return vec4(either(vertical) | reached | either(traffic.leaving) | either(traffic.arriving));
}

fn taken(ways: Ways, left: Mail, right: Mail) -> Mail {
    return (left & vec4(ways.forth)) | (right & vec4(ways.back));
}

// The words of a column that its traffic touches. The others are blank.
struct Words {
    upper: vec4<u32>,
    lower: vec4<u32>,
}

// `index` is that of the lower one.
fn words_at(index: u32, traffic: Traffic) -> Words {
    let touched = touched_by(traffic);
    let upper = load_if(in_upper_band(touched).x != 0u, index - tick.width);
    return Words(upper.layers[0], load_if(in_lower_band(touched).x != 0u, index).layers[0]);
}

fn change_words(index: u32, words: Words, after: vec4<u32>) {
    let difference = joined(words.upper, words.lower) ^ after;
    if any_of(in_upper_band(difference)) != 0u {
        store(index - tick.width, Word(array(words.upper ^ in_upper_band(difference))));
    }
    if any_of(in_lower_band(difference)) != 0u {
        store(index, Word(array(words.lower ^ in_lower_band(difference))));
    }
}

// `first` is the lower word of the first lane.
fn move_layer(me: Invocation, lanes: AllTraffic, first: u32) {
#for n in range(LANES)
    let words{{ n }} = words_at(first + {{ n }}u, lanes[{{ n }}]);
#endfor
    let own = widened(me, 0u, Own(
#for n in range(LANES)
        after_vertical(joined(words{{ n }}.upper, words{{ n }}.lower), lanes[{{ n }}].vertical),
#endfor
    ));
    let passing = widened(me, 1u, Own(
#for n in range(LANES)
        taken(lanes[{{ n }}].passing, own[{{ n }}], own[{{ n + 2 }}]),
#endfor
    ));
#for n in range(LANES)
    {
        let staying = own[{{ n + 1 }}] & vec4(~either(lanes[{{ n }}].leaving));
        let arrived = taken(lanes[{{ n }}].arriving, passing[{{ n }}], passing[{{ n + 2 }}]);
        change_words(first + {{ n }}u, words{{ n }}, staying | arrived);
    }
#endfor
}

// `band` is the block's lower one.
fn hop_in_block(me: Invocation, band: u32) {
    let upper = hops_in(me, band - 1u);
    let lower = hops_in(me, band);
    var lanes: AllTraffic;
    var wanted = 0u;
#for n in range(LANES)
    lanes[{{ n }}] = wanted_traffic(joined(upper[{{ n }}], lower[{{ n }}]));
    wanted |= touched_by(lanes[{{ n }}]).x;
#endfor
    if !is_true_for_any(me, wanted != 0u) {
        return;
    }
    announce(me, &lanes);
    settle(me, &lanes);
    var rest = call.layers;
    loop {
        move_layer(me, lanes, start_of_first(rest) + index_of(me, 0u, band));
        rest &= rest - 1u;
        if rest == 0u {
            break;
        }
    }
    var touched = vec4(0u);
#for n in range(LANES)
    touched |= touched_by(lanes[{{ n }}]);
#endfor
    let ends = vec2(nearest_column(me, 0u), nearest_column(me, LAST_LANE));
    wake_around(ends.x, ends.y, band - 1u, in_upper_band(touched).x);
    wake_around(ends.x, ends.y, band, in_lower_band(touched).x);
}

// The shift leaves a part of the last tiles over, so those also take the blocks beyond them.
fn hop(tile: u32, index: u32) {
    let own = surroundings(tile);
    let is_due = tile != NO_ITEM && own.at.y % 2u == call.parity;
    if !is_due {
        return;
    }
    let blocks = 1u + vec2<u32>(own.at == own.last);
    var nth = 0u;
    loop {
        let block = own.at + vec2(nth / blocks.y, nth % blocks.y);
        hop_in_block(invocation_in(block.x, index), block.y);
        nth += 1u;
        if nth >= blocks.x * blocks.y {
            break;
        }
    }
}
