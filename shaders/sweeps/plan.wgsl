// What the cells of one word will try, from their move lists and the dice. The same as `acts` and
// `nth_try` in src/systems/sweeps/cpu.rs.

#import dice
#import gpu/planes
#import gpu/traits
#import records/first_try
#import records/moves
#import sweeps/move
#import sweeps/travel

struct Plan {
    // The move of each round.
    tries: array<Move, ROUNDS>,
    // The cells that would move, but do not act this tick.
    idle: u32,
    // Those that ignore the corner rule.
    slips: u32,
    // Those that go sideways only with nothing on top.
    coheres: u32,
    // Those that have a move against the sweep.
    may_go_behind: u32,
}

// A random number for each cell, as bit planes with the lowest first.
#for type, bits in [["Nibbles", 4], ["Bytes", 8]]
alias {{ type }} = array<u32, {{ bits }}>;

fn {{ type | lower }}_for(key: u32, x: u32, band: u32, purpose: u32) -> {{ type }} {
    return {{ type }}(
#for bit in range(bits)
        draw(key, x, band, purpose + {{ bit }}),
#endfor
    );
}

// The cells whose number is below `bound`, which may be one more than the highest number.
fn {{ type | lower }}_below(planes: {{ type }}, bound: u32) -> u32 {
    var less = 0u;
#for bit in range(bits)
    less = less_with(less, planes[{{ bit }}], filled_with_bit(bound, {{ bit }}));
#endfor
    return less | filled_with_bit(bound, {{ bits }});
}
#endfor

// One more significant bit of a comparison.
fn less_with(so_far: u32, a: u32, b: u32) -> u32 {
    return (~a & so_far) | ((~a | so_far) & b);
}

struct Coins {
    mirror: u32,
    act: Bytes,
    first_try: Bytes,
    drift: Nibbles,
    // Where the wind blows to the right.
    wind: u32,
}

fn coins_for(key: u32, x: u32, band: u32, wind: u32) -> Coins {
    return Coins(
        draw(key, x, band, MIRROR),
        bytes_for(key, x, band, ACT),
        bytes_for(key, x, band, FIRST_TRY),
        nibbles_for(key, x, band, DRIFT),
        wind,
    );
}

// Each of the eight directions, row by row, takes the bytes from the bound before it up to its own.
fn drawn_move(bytes: Bytes, bounds: FirstTryRecord) -> Move {
#for way in ["up_left", "up", "up_right", "left", "right", "down_left", "down", "down_right"]
    let to_{{ way }} = bytes_below(bytes, bounds.{{ way }});
#endfor
    let left = to_up_left | (to_left & ~to_up_right) | (to_down_left & ~to_right);
    let right = (to_up_right & ~to_up) | (to_right & ~to_left) | (to_down_right & ~to_down);
    let up = to_up_right;
    let down = to_down_right & ~to_right;
    return Move(left, right, select(up, down, falls()), select(down, up, falls()));
}

// Turns those of `drifting` that go against the wind to their other side.
fn steered(way: Move, drifting: u32, wind: u32) -> Move {
    let turning = drifting & ((going_left(way) & wind) | (going_right(way) & ~wind));
    return way ^ Move(turning, turning, 0u, 0u);
}

// The `nth` move of a list, in which each has four bits. The cells of `mirror` take it from
// `mirrored_list`, which differs only sideways.
fn listed_move(list: u32, mirrored_list: u32, nth: u32, mirror: u32) -> Move {
    let plain = planes_filled_with(list, 4u * nth);
    let turned = only(planes_filled_with(list ^ mirrored_list, 4u * nth), mirror);
    return plain ^ Move(going_left(turned), going_right(turned), 0u, 0u);
}

// Adds the cells of one material, which are in `rows`.
fn plan_material(plan: ptr<function, Plan>, slot: u32, rows: u32, coins: Coins, lap: u32) {
    let own = moves_record(slot);
    let members = select(0u, rows, (own.falls == falls()) & (own.speed > lap));
    let acting = members & bytes_below(coins.act, own.activity);
    plan.idle |= members & ~acting;
    plan.slips |= select(0u, members, own.slips);
    plan.coheres |= select(0u, members, own.coheres);
    plan.may_go_behind |= select(0u, members, own.goes_behind);

    let first_try = first_try_record(slot);
    let drifting = nibbles_below(coins.drift, first_try.drift);
    let mirror = (coins.mirror & ~drifting) | (coins.wind & drifting);
    let drawn = steered(drawn_move(coins.first_try, first_try), drifting, coins.wind);
    let listed = listed_move(own.first, own.mirrored_first, 0u, mirror);
    plan.tries[0] |= only(drawn | only(listed, ~going_anywhere(drawn)), acting);
#for round in range(1, ROUNDS)
    {
        let later = listed_move(own.later, own.mirrored_later, {{ round - 1 }}, mirror);
        plan.tries[{{ round }}] |= only(later, acting);
    }
#endfor
}

// Plans for the cells that move in this sweep, and are fast enough to do so in `lap`.
fn plan_moves(cells: Word, coins: Coins, lap: u32) -> Plan {
    var plan: Plan;
    var rest = occupied(cells);
    // It tests at the bottom for lavapipe, as rounds.wgsl explains.
    loop {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        plan_material(&plan, slot, rows, coins, lap);
        rest &= ~rows;
        if rest == 0u {
            break;
        }
    }
    return plan;
}
