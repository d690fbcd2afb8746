// What the cells of one word will try, from their move lists and the dice. The same as `acts` and
// `nth_try` of the CPU reference.
//
// A *move* is four masks: the cells that go left, right, ahead and behind. A diagonal is in two.

#import dice
#import gpu/planes
#import gpu/traits
#import records/first_try
#import records/moves
#import sweeps/travel

struct Plan {
    // The move of each round.
    tries: array<vec4<u32>, ROUNDS>,
    // Would move, but does not act this tick.
    idle: u32,
    // Ignores the corner rule.
    slips: u32,
    // Goes sideways only with nothing on top.
    coheres: u32,
    // Has a move against the sweep.
    going_behind: u32,
}

// One random byte for each cell, as bit planes.
alias Bytes = array<u32, 8>;

struct Coins {
    mirror: u32,
    act: Bytes,
    first_try: Bytes,
    drift: vec4<u32>,
    // Where the wind blows to the right.
    wind: u32,
}

fn bytes_for(key: u32, x: u32, band: u32, purpose: u32) -> Bytes {
    return Bytes(
#for bit in range(8)
        draw(key, x, band, purpose + {{ bit }}),
#endfor
    );
}

fn coins_for(key: u32, x: u32, band: u32, wind: u32) -> Coins {
    let drift = vec4(draw(key, x, band, DRIFT), draw(key, x, band, DRIFT + 1u), draw(key, x, band, DRIFT + 2u), draw(key, x, band, DRIFT + 3u));
    return Coins(draw(key, x, band, MIRROR), bytes_for(key, x, band, ACT), bytes_for(key, x, band, FIRST_TRY), drift, wind);
}

// The cells whose four coins make a number below `sixteenths`.
fn drifting(coins: vec4<u32>, sixteenths: u32) -> u32 {
    var less = 0u;
#for bit in range(4)
    less = (~coins[{{ bit }}] & less) | ((~coins[{{ bit }}] | less) & filled_with_bit(sixteenths, {{ bit }}));
#endfor
    return less | filled_with_bit(sixteenths, 4u);
}

// The cells whose byte is below `bound`, which is at most 256.
fn below(bytes: Bytes, bound: u32) -> u32 {
    var less = 0u;
#for bit in range(8)
    less = (~bytes[{{ bit }}] & less) | ((~bytes[{{ bit }}] | less) & filled_with_bit(bound, {{ bit }}));
#endfor
    return less | filled_with_bit(bound, 8u);
}

// Each of the eight steps, row by row, takes the bytes from the bound before it up to its own.
fn drawn_move(bytes: Bytes, bounds: FirstTryRecord) -> vec4<u32> {
#for step in ["up_left", "up", "up_right", "left", "right", "down_left", "down", "down_right"]
    let to{{ loop.index0 }} = below(bytes, bounds.{{ step }});
#endfor
    let left = to0 | (to3 & ~to2) | (to5 & ~to4);
    let right = (to2 & ~to1) | (to4 & ~to3) | (to7 & ~to6);
    let up_and_down = vec2(to2, to7 & ~to4);
    return vec4(vec2(left, right), select(up_and_down, up_and_down.yx, falls() != 0u));
}

// `faces` are the plain and the mirrored list, which differ only sideways, and `rows` the cells that
// take each.
fn listed_move(faces: vec2<u32>, first_bit: u32, rows: vec2<u32>) -> vec4<u32> {
    let bits = vec4(1u, 2u, 4u, 8u) << vec4(first_bit);
    let plain = select(vec4(rows.xx, vec2(rows.x | rows.y)), vec4(0u), (faces.xxxx & bits) == vec4(0u));
    return plain | vec4(select(rows.yy, vec2(0u), (faces.yy & bits.xy) == vec2(0u)), 0u, 0u);
}

// Plans for the cells that move in this sweep, and are fast enough to do so in `lap`.
fn plan_moves(cells: Word, coins: Coins, lap: u32) -> Plan {
    var plan: Plan;
    var rest = occupied(cells);
    loop {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let moves = moves_record(slot);
        let members = select(0u, rows, moves.falls == (falls() != 0u) && moves.speed > lap);
        let acting = members & below(coins.act, moves.activity);
        plan.idle |= members & ~acting;
        plan.slips |= select(0u, members, moves.slips);
        plan.coheres |= select(0u, members, moves.coheres);
        plan.going_behind |= select(0u, members, moves.goes_behind);

        let first_try = first_try_record(slot);
        let drifts = drifting(coins.drift, first_try.drift);
        let unsteered = drawn_move(coins.first_try, first_try) & vec4(acting);
        let turns = drifts & ((unsteered.x & coins.wind) | (unsteered.y & ~coins.wind));
        let drawn = unsteered ^ vec4(turns, turns, 0u, 0u);
        let mirror = (coins.mirror & ~drifts) | (coins.wind & drifts);
        let faces = vec2(~mirror, mirror) & vec2(acting);
        plan.tries[0] |= drawn | listed_move(vec2(moves.first, moves.mirrored_first), 0u, faces & ~vec2(any_of(drawn)));
#for round in range(1, ROUNDS)
        plan.tries[{{ round }}] |= listed_move(vec2(moves.later, moves.mirrored_later), {{ 4 * round - 4 }}, faces);
#endfor
        rest &= ~rows;
        if rest == 0u {
            break;
        }
    }
    return plan;
}
