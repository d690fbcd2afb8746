// Finds room for each displaced particle. The rule is in src/systems/collapse/cpu/displacing.rs.

#import collapse/displaced
#import collapse/passing
#import dice
#import gpu/activity
#import gpu/worklists

const UP: vec2<i32> = vec2(0, -1);

fn is_open(at: vec2<i32>) -> bool {
    let is_empty = has_row(empty_rows(at) & ~holds_at(at, CLAIMED_PLANE), at.y);
    return is_empty && !has_row(stray_rows(at + UP), at.y - 1);
}

// Whether the body takes away what is in a cell, and leaves it empty.
fn is_cleared(own: Move, at: vec2<i32>) -> bool {
    if covers(own, at) {
        return false;
    }
    var is_swept = false;
    if has_row(matter_at(at).loose & holds_at(at, CLAIMED_PLANE), at.y) {
        let over = first_over(own, at);
        is_swept = over.x >= 0 && is_in(area_of(own, block_at(own.shape, over)), at);
    }
    return is_swept || was_at(own, at);
}

fn can_enter(own: Move, at: vec2<i32>) -> bool {
    return is_open(at) && first_over(own, at).x < 0;
}

fn is_beyond(own: Move, at: vec2<i32>) -> bool {
    return !is_in(whole(own.shape), to_own(own.start, at));
}

fn is_barred(own: Move, start: vec2<i32>, end: vec2<i32>) -> bool {
    var is_found = false;
    var way = way_between(start, end);
    while goes_on(way) && !is_found {
        way = stepped(way);
        is_found = is_solid(way.at) && !was_at(own, way.at);
    }
    return is_found;
}

struct Push {
    spot: vec2<i32>,
    is_outside: bool,
    // How far it came, if it found no spot.
    end: vec2<i32>,
}

fn push_ahead(own: Move, start: vec2<i32>) -> Push {
    var at = start;
    var spot = NO_CELL;
    var steps_beyond = u32(is_beyond(own, at));
    var is_stopped = false;
    for (var step = 0u; step < LONGEST_CHAIN && !is_stopped; step += 1u) {
        let next = carried(own, at);
        is_stopped = steps_beyond > LONGEST_PUSH || is_barred(own, at, next);
        if !is_stopped {
            is_stopped = !stays(next);
            spot = select(NO_CELL, next, is_stopped && (is_open(next) || is_cleared(own, next)));
        }
        if !is_stopped {
            steps_beyond += u32(is_beyond(own, next));
            at = next;
        }
    }
    return Push(spot, steps_beyond > 0u, at);
}

// Whether a cell has liquid, or else gas.
fn is_like(at: vec2<i32>, is_wet: bool) -> bool {
    let matter = matter_at(at);
    let gas = matter.loose & ~(matter.liquid | matter.powder | matter.flame);
    return has_row(select(gas, matter.liquid, is_wet), at.y);
}

fn close_in(own: Move, start: vec2<i32>) -> vec2<i32> {
    var at = start;
    let is_wet = is_liquid(start);
    var left = NO_CELL;
    var is_clear = false;
    for (var step = 0u; step < LONGEST_CHAIN && !is_clear; step += 1u) {
        left = select(select(NO_CELL, left, is_like(at, is_wet)), at, is_cleared(own, at));
        at = to_world(own.start, to_own(own.end, at));
        is_clear = is_beyond(own, at);
    }
    return select(NO_CELL, left, is_clear && is_like(at, is_wet));
}

fn escape(own: Move, start: vec2<i32>, hand: i32) -> vec2<i32> {
    var at = start;
    var turns = 0;
    var is_out = false;
    for (var step = 0u; step < LONGEST_ESCAPE && !is_out && turns <= 12; step += 1u) {
        let first = max(turns - 1, 0);
        // With no way open, it gives up.
        turns = 99;
#for nth in [3, 2, 1, 0]
        if !is_solid(at + quartered(UP, hand * (first + {{ nth }}))) {
            turns = first + {{ nth }};
        }
#endfor
        at += quartered(UP, hand * turns);
        is_out = turns != 99 && can_enter(own, at);
    }
    return select(NO_CELL, at, is_out);
}

fn spread(own: Move, start: vec2<i32>, drawn: u32) -> vec2<i32> {
    let width = min(2u * u32(longest(own.shape.size)), WIDEST_SPREAD);
    var side = vec2(select(1, -1, start.x < to_world(own.start, own.shape.size / 2).x), 0);
    var spot = start;
    var at = start;
    // The steps to the side that are left, or -1 once it has stopped.
    var columns = i32(drawn % width);
    for (var step = 0u; step < LONGEST_CHAIN && columns >= 0; step += 1u) {
        if can_enter(own, at) {
            spot = at;
            let falls = can_enter(own, at - UP);
            at += select(side, -UP, falls);
            columns -= i32(!falls);
        } else if stays(at) {
            at += UP;
        } else {
            at = spot;
            side = -side;
        }
    }
    return spot;
}

fn spot_for(id: u32, at: vec2<i32>) -> vec2<i32> {
    let own = move_of(id);
    let ahead = push_ahead(own, at);
    var behind = NO_CELL;
    if ahead.is_outside && !is_powder(at) && (ahead.spot.x < 0 || is_open(ahead.spot)) {
        behind = close_in(own, at);
    }
    var spot = select(behind, ahead.spot, behind.x < 0 || has_flag(id, BODY_REFUSED));
    if spot.x >= 0 {
        return spot;
    }
    let drawn = draw(tick.key, u32(at.x), u32(at.y), DISPLACE);
    for (var nth = 0u; nth < 2u && spot.x < 0; nth += 1u) {
        spot = escape(own, ahead.end, select(-1, 1, drawn % 2u == nth));
    }
    if spot.x < 0 {
        return behind;
    }
    return spread(own, spot, drawn >> 1u);
}

// Whether a cell has loose matter that no body displaces.
fn stays(at: vec2<i32>) -> bool {
    return has_row(matter_at(at).loose & ~holds_at(at, CLAIMED_PLANE), at.y);
}

fn next_in_pile(start: vec2<i32>) -> vec2<i32> {
    var found = NO_CELL;
    for (var nth = 0; nth < 2 && found.x < 0; nth += 1) {
        let way = select(UP, vec2(1, 0), nth == 1);
        var at = start + way;
        var steps = 1u;
        while steps < LONGEST_CHAIN && stays(at) {
            at += way;
            steps += 1u;
        }
        found = select(NO_CELL, at, is_open(at));
    }
    return found;
}

// The place of a cell in the table, which it gets if it has none.
fn wish_for(at: vec2<i32>) -> u32 {
    let places = 2u * atomicLoad(&bodies.displaced);
    var place = scramble(key_of(at)) % places;
    var found = 0u;
    while found != key_of(at) {
        // It can fail for no reason, and is then tried again.
        let cell = &moves[place / 2u].wishes[place % 2u].cell;
        let tried = atomicCompareExchangeWeak(cell, 0u, key_of(at));
        found = select(tried.old_value, key_of(at), tried.exchanged);
        place = select((place + 1u) % places, place, found == 0u || found == key_of(at));
    }
    return place;
}

// Of two that want a cell, the later goes on to the next. Whichever invocation finds that out
// takes it there, so the pile comes out the same in any order.
fn seek_room(nth: u32) {
    if nth == NO_ITEM {
        return;
    }
    let start = from_pair(moves[nth].at);
    var at = NO_CELL;
    if !is_flame(start) {
        at = spot_for(moves[nth].body, start);
    }
    if at.x >= 0 && is_passed_by_other(moves[nth].body, at) {
        at = NO_CELL;
    }
    moves[nth].to = to_pair(at);
    var taker = select(key_of(start), ALL, at.x < 0);
    while taker != ALL {
        let place = wish_for(at);
        taker = max(taker, atomicMin(&moves[place / 2u].wishes[place % 2u].taker, taker));
        if taker != ALL {
            at = next_in_pile(at);
            taker = select(taker, ALL, at.x < 0);
        }
    }
}

// Each particle finds its place in the pile, or else calls off its body's move.
fn take_room(nth: u32) {
    if nth == NO_ITEM || is_flame(from_pair(moves[nth].at)) {
        return;
    }
    var at = from_pair(moves[nth].to);
    var is_taken = false;
    while at.x >= 0 && !is_taken {
        let place = wish_for(at);
        let taker = atomicLoad(&moves[place / 2u].wishes[place % 2u].taker);
        is_taken = taker == key_of(from_pair(moves[nth].at));
        if !is_taken {
            at = next_in_pile(at);
        }
    }
    moves[nth].to = to_pair(at);
    if is_taken {
        atomicOr(&holds0[index_at(at)][CONTESTED_PLANE], bit_of(at));
        mark(tile_holding(at), SHIFTED);
    } else {
        raise_flags(moves[nth].body, CALLED_OFF);
    }
}
