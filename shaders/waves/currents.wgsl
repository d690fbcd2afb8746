// One step of shallow water. The same as src/systems/waves/cpu/currents.rs.

#import balls/ledger
#import dice
#import waves/columns

struct Column {
    place: Place,
    wave: Wave,
    depth: i32,
    thickness: i32,
    is_foot: bool,
    // It stands for a wall or for dry ground, and has only walls beside it.
    is_stand_in: bool,
}

fn column_at(place: Place) -> Column {
    let shape = atomicLoad(&moves[column_word(place, SHAPE)]);
    let motion = atomicLoad(&moves[column_word(place, MOTION)]);
    let wave = wave_from(motion, top_row(shape, place.y), life_of(shape));
    let thickness = i32((shape >> THICKNESS_BIT) % 64u);
    return Column(place, wave, depth_of(shape), thickness, (shape & IS_FOOT) != 0u, false);
}

// It is a wall unless it is an end or is mutual.
fn link_of(own: Column, side: i32) -> Link {
    var link = link_from(select(side_at(own.place, side), 0u, own.is_stand_in));
    var is_open = link.kind == END;
    if link.kind == TO {
        let back = link_from(side_at(target_of(link, own.place, side), -side));
        is_open = back.kind == TO && back.high == link.high && back.low + link.low == 256u;
    }
    link.kind = select(WALL, link.kind, is_open);
    return link;
}

fn along(own: Column, link: Link, side: i32) -> Column {
    var next = own;
    next.is_stand_in = true;
    if link.kind == TO {
        next = column_at(target_of(link, own.place, side));
    } else if link.kind == END {
        next.wave.y += fall_of(link) + i32(fall_of(link) > 1);
        next.wave.owed = select(own.wave.owed.yy, own.wave.owed.xx, side < 0);
        next.depth = 0;
    } else {
        next.wave.speed = 0;
    }
    return next;
}

fn beside(own: Column, side: i32) -> Column {
    return along(own, link_of(own, side), side);
}

fn level(column: Column) -> i32 {
    let is_burdened = column.is_foot && column.depth > 0;
    let burden = select(0, column.thickness / i32(STREAM_BURDEN), is_burdened);
    let y = column.wave.y - burden - i32(column.depth == 0);
    return column.wave.owed.x - column.wave.owed.y - y * WHOLE;
}

fn divided(amount: i32, by: i32) -> i32 {
    return (amount + sign(amount) * ((by - 1) / 2)) / by;
}

const COLUMN: i32 = i32(PLACES);

// A weight that falls off evenly, to nothing at so many columns from `place`.
fn tent(at: i32, place: i32, columns: i32) -> i32 {
    return max(columns * COLUMN - abs(at - place), 0);
}

// What a step at a place adds to the slope and to the step that a face feels, and its weight in the
// slope.
fn felt(at: i32, place: i32, down: i32, rows: i32) -> vec3<i32> {
    let most = vec2<i32>(vec2(STEEPEST_SLOPE, HIGHEST_STEP)) * WHOLE;
    let weights = vec2(tent(at, place, i32(SLOPE_REACH)) * rows, tent(at, place, 1));
    return vec3(weights * clamp(vec2(down), -most, most), weights.x);
}

fn weight(column: Column) -> i32 {
    return clamp(column.depth, 1, i32(HEAVIEST_COLUMN));
}

fn sill_of(one: Column, other: Column) -> i32 {
    return min(one.wave.y + one.depth, other.wave.y + other.depth);
}

fn rows_over_sill(one: Column, other: Column) -> i32 {
    return clamp(sill_of(one, other) - min(one.wave.y, other.wave.y), 1, i32(HEAVIEST_COLUMN));
}

struct Upstream {
    speed: i32,
    slope: i32,
    step: i32,
    shallow: i32,
}

fn upstream(left: Column, right: Column) -> Upstream {
    const REACH = i32(SLOPE_REACH);
    let weights = vec2(weight(left), weight(right));
    let own_momentum = dot(weights, vec2(left.wave.speed, right.wave.speed));
    let own_speed = divided(own_momentum, weights.x + weights.y);
    let place = -own_speed / (UNIT_SPEED / COLUMN);
    let own_rows = rows_over_sill(left, right);
    var steps = felt(0, place, level(left) - level(right), own_rows);
    var momentum = 0;
    var mass = 0;
    var column = left;
    for (var side = -1; side <= 1; side += 2) {
        var rows = own_rows;
        // Further out, all weights are 0.
        for (var at = COLUMN; at < REACH * COLUMN + side * place; at += COLUMN) {
            let share = tent(side * (at - COLUMN / 2), place, 2) * weight(column);
            momentum += share * column.wave.speed;
            mass += share;
            let next = beside(column, side);
            rows = min(rows, rows_over_sill(column, next));
            steps += felt(side * at, place, side * (level(column) - level(next)), rows);
            column = next;
        }
        column = right;
    }
    let speed = select(divided(momentum, mass), own_speed, left.wave.speed > right.wave.speed);
    let slope = divided(steps.x, REACH * REACH * COLUMN * own_rows);
    const_assert REACH * REACH == 16;
    let sixteenths = steps.z / (COLUMN * own_rows);
    let shallow = i32(SHALLOW_DEPTH) * sixteenths * sixteenths / 256;
    return Upstream(speed, slope, steps.y / COLUMN, shallow);
}

fn swept(left: Column, right: Column, speed: i32) -> i32 {
    let sill = sill_of(left, right);
    var column = right;
    if speed > 0 {
        column = left;
    }
    var sum = 0;
    for (var rest = abs(speed); rest > 0; rest -= UNIT_SPEED) {
        sum += min(rest, UNIT_SPEED) * clamp(sill - column.wave.y, 0, column.depth);
        column = beside(column, -sign(speed));
    }
    return sign(speed) * divided(sum, UNIT_SPEED / WHOLE);
}

struct Face {
    speed: i32,
    amount: i32,
    cells: i32,
    owed: i32,
}

fn face(left: Column, right: Column) -> Face {
    const FLUID_PARTS = i32(THICKEST) + 1;
    let up = upstream(left, right);
    let depth = max(max(left.depth, right.depth), 1);
    let gives_way = clamp(abs(up.slope) - WHOLE / 2, 0, WHOLE) * i32(GIVING_WAY) / WHOLE;
    let thickness = max(max(left.thickness, right.thickness) - gives_way, 0);
    let runniness = FLUID_PARTS - thickness;
    let gravity = i32(WAVE_GRAVITY) * min(runniness, 8) / 8;
    let push = gravity * up.slope * up.shallow / max(depth, up.shallow);
    let drag = WHOLE * up.speed / i32(WAVE_DECAY)
        + up.speed / (UNIT_SPEED / WHOLE) * abs(up.speed) / (i32(SMOOTH_BED) * depth)
        + up.speed * thickness * thickness / 32;
    let rounding = i32(draw(tick.key, 0u, u32(left.wave.y + right.wave.y), SWELL) % 256u);
    let change = (push - drag + rounding) >> 8u;
    let speed = clamp(up.speed + change, -i32(TOP_CURRENT), i32(TOP_CURRENT));

    let amount = swept(left, right, speed) + up.step * runniness / (i32(SLUMP) * FLUID_PARTS);
    let due = amount + (left.wave.owed.y + right.wave.owed.x) / 2;
    let cells = divided(due, WHOLE);
    return Face(speed, amount, cells, clamp(due - cells * WHOLE, 1 - WHOLE / 2, WHOLE / 2 - 1));
}

// Leaves the cells that cross each side, and counts those that are spilled.
fn stepped(own: Column) -> Wave {
    var wave = Wave(own.wave.y, i32(tick.key % 2u), vec2(0), own.wave.life);
    for (var side = -1; side <= 1; side += 2) {
        let link = link_of(own, side);
        if link.kind == WALL {
            continue;
        }
        var left = own;
        var right = along(own, link, side);
        if side < 0 {
            left = right;
            right = own;
        }
        let flow = face(left, right);
        wave.speed += flow.speed;
        wave.owed += select(vec2(0, flow.owed), vec2(flow.owed, 0), side < 0);
        wave.life = select(wave.life, i32(WAVE_LIFE), abs(flow.amount) > i32(LIVELY_FLOW));
        let spilled = clamp(side * flow.cells, 0, i32(MOST_SPILLED));
        let cells = select(flow.cells, side * spilled, link.kind == END);
        atomicOr(&moves[side_index(own.place, side)], u32(cells) % (1u << CROSSING_BITS));
        if link.kind == END && spilled > 0 {
            atomicAdd(&ledger.tiles[tile_of(own.place.x, own.place.y)].thrown, u32(spilled));
            atomicStore(&ledger.throwing, tick.now);
        }
    }
    wave.speed >>= 1u;
    return wave;
}

fn step_currents(tile: u32, column: u32) {
    let place = place_in_tile(tile, column);
    if !is_wavy(place) {
        return;
    }
    var wave = Wave();
    if shape_at(place) != 0u {
        wave = stepped(column_at(place));
        keep_rolling(vec2(i32(place.x), wave.y));
    }
    atomicStore(&waves[motion_word(place.x, place.y)], packed_motion(wave));
    atomicStore(&waves[place_word(place.x, place.y)], packed_place(wave.y, wave.life));
}
