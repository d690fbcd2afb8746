// Finding the moving bodies that pass over a cell.

#import collapse/bins
#import collapse/moves

fn before_first_passing(at: vec2<i32>) -> Near {
    return before_first_near(bodies.is_reshaped, grown(Bounds(at, at), 2 * i32(BIN_MARGIN)));
}

// Whether a block is the first of its body to pass over a cell.
fn passes(item: u32, at: vec2<i32>) -> bool {
    if !has_flag(body_of(item), MOVING) {
        return false;
    }
    let block = block_in(bodies.half, item);
    let own = move_of(block.id);
    return own.is_made && is_in(block.own, first_over(own, at));
}

fn is_passed_by_other(id: u32, at: vec2<i32>) -> bool {
    var is_found = false;
    var near = before_first_passing(at);
    while !is_found && next_near(&near) {
        is_found = body_of(near.block) != id && passes(near.block, at);
    }
    return is_found;
}
