// What the survey means for the bodies.

#import collapse/bins
#import collapse/matter
#import gpu/activity
#import gpu/worklists

fn begin_collapse(item: u32, invocation: u32) {
    for (var bin = invocation; bin < 2u * bin_count(); bin += SHARING) {
        atomicStore(&shapes[first_bin_word() + bin], 0u);
    }
    if invocation == 0u {
        bodies.old_half = bodies.half;
        bodies.old_blocks = bodies.blocks;
        bodies.is_reshaped = 0u;
        // There may be room for strays by now.
        let had_strays = atomicExchange(&bodies.has_strays, 0u);
        let has_changed = u32(age(0u, GROUND_CHANGED) == 0u);
        atomicStore(&bodies.has_ground_changed, has_changed | had_strays | bodies.parts_wait);
        let awaited = atomicExchange(&activity[tile_word(0u, AWAITED)], 0u);
        bodies.parts_wait = u32(awaited > TOO_EARLY);
        bodies.fitted = select(0u, firstLeadingBit(awaited | 1u), (awaited & TOO_EARLY) == 0u);
        atomicStore(&bodies.joint_counts[bodies.joints_half], 0u);
        bodies.joints_half ^= 1u;
        bodies.old_joints = atomicLoad(&bodies.joint_counts[bodies.joints_half]);
#for word in ["is_any_cut", "is_any_loose", "is_any_contested", "pairs", "displaced"]
        atomicStore(&bodies.{{ word }}, 0u);
#endfor
    }
}

// Takes the cells that are no longer a body's out of one column of its block.
fn drop_lost_cells(block: Block, top: vec2<i32>) {
    let rows = word_at(block.shape, top);
    var lost = 0u;
    for (var rest = rows; rest != 0u; rest &= rest - 1u) {
        let at = to_world(block.placed, first_of(rest, top));
        lost |= select(rest & (0u - rest), 0u, has_row(holds_at(at, OWNED_PLANE), at.y));
    }
    if lost != 0u {
        atomicStore(&shapes[word_of(block.shape, top)], rows ^ lost);
        raise_flags(block.id, BODY_CUT);
        atomicStore(&bodies.is_any_cut, 1u);
    }
}

// Bins a block, and looks at the marks of the tiles around it.
fn check_block(item: u32, invocation: u32) {
    if item == NO_ITEM {
        return;
    }
    let lane = invocation % SHARING;
    let block = block_in(bodies.half, item);
    let placed = bounds_of(block.placed, block.own);
    put_in_bins(0u, item, placed, lane);

    let body = body_at(block.id);
    let is_restless = has_flag(block.id, BODY_UNWEIGHED | BODY_PRODDED | BODY_GRIPPED | LOADED);
    let was_hit = body.impact != 0 || any(kick_of(block.id) != vec3(0));
    var flags = select(0u, SENSED, is_awake(body) || is_restless || was_hit);
    var is_eroded = false;
    let bins = bins_of(grown(placed, i32(WAKING_MARGIN)));
    for (var band = bins.low.y; band <= bins.high.y; band += 1) {
        for (var strip = bins.low.x / 2; strip <= bins.high.x / 2; strip += 1) {
            let tile = u32(band) * tick.strips + u32(strip);
            flags |= select(0u, SENSED, min(age(tile, CHANGED), age(tile, REVISIT)) <= 1u);
            flags |= select(0u, SENSED, min(age(tile, AIRED), age(tile, NODES_EDITED)) <= 1u);
            flags |= select(0u, NEAR_LIQUID, age(tile, SOAKED) != tick.now);
            flags |= select(0u, NEAR_POWDER, age(tile, DUSTED) != tick.now);
            is_eroded |= age(tile, ERODED) == 0u;
        }
    }
    if lane == 0u {
        raise_flags(block.id, flags);
        if has_flag(block.id, BODY_CUT) {
            atomicStore(&bodies.is_any_cut, 1u);
        }
    }
    for (var column = select(32u, lane, is_eroded); column < 32u; column += SHARING) {
        drop_lost_cells(block, block.own.low + vec2(i32(column), 0));
    }
}
