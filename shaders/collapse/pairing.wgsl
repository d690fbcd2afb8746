// Lists the blocks that each block of a waking body may touch within this tick.

#import collapse/bins
#import collapse/matter
#import collapse/pairs
#import gpu/activity

fn reach_of(speed: i32) -> i32 {
    return min(3 + speed / ONE, 2 * i32(BIN_MARGIN));
}

fn add_pair(first: u32, second: u32) {
    let pair = atomicAdd(&bodies.pairs, 1u);
    if pair < tick.room_for_pairs {
        moves[pair].blocks = vec2(first, second);
        moves[pair].kind = PAIR_TOUCHING;
    }
}

fn is_near_ground(area: Bounds) -> bool {
    var is_likely = (atomicLoad(&bodies.has_strays) | bodies.parts_wait) != 0u;
    let bins = bins_of(area);
    for (var band = bins.low.y; band <= bins.high.y; band += 1) {
        for (var strip = bins.low.x / 2; strip <= bins.high.x / 2; strip += 1) {
            is_likely |= age(u32(band) * tick.strips + u32(strip), GROUNDED) != tick.now;
        }
    }
    let end = last_column_if(area, is_likely);
    var rows = u32(!is_inside(area.low) || !is_inside(area.high));
    for (var top = first_word(area, 0u); top.x <= end; top = next_word(area, top)) {
        let matter = matter_at(top);
        rows |= (matter.solid | matter.powder) & ~holds_at(top, OWNED_PLANE) & rows_in(area, top);
    }
    return rows != 0u;
}

// An invocation takes a block. It also marks the tiles in which the block may break.
fn pair_block(item: u32) {
    if item >= tick.room_for_blocks {
        return;
    }
    let block = block_in(bodies.half, item);
    let placed = bounds_of(block.placed, block.own);
    let bins = bins_of(placed);
    for (var n = select(9, 0, has_flag(block.id, BREAKING)); n < 9; n += 1) {
        let square = vec2<u32>(min(bins.low + vec2(n % 3, n / 3), bins.high));
        mark(tile_of(square.x * 32u, square.y), LANDED);
    }
    let body = body_at(block.id);
    if !is_awake(body) {
        return;
    }
    let own_rim_speed = bodies.slots[block.id].work.rim_speed;
    var near = before_first_near(bodies.is_reshaped, grown(placed, i32(BIN_MARGIN)));
    while next_near(&near) {
        let id = body_of(near.block);
        let other = body_at(id);
        let gaps = max(placed.low - near.placed.high, near.placed.low - placed.high);
        let rim_speed = select(0, bodies.slots[id].work.rim_speed, is_awake(other));
        let speed = longest(body.velocity - other.velocity) + own_rim_speed + rim_speed;
        if (block.id < id || !is_awake(other)) && max(gaps.x, gaps.y) <= reach_of(speed) {
            add_pair(item, near.block);
        }
    }
    if is_near_ground(grown(placed, reach_of(longest(body.velocity) + own_rim_speed))) {
        add_pair(item, GROUND);
    }
}
