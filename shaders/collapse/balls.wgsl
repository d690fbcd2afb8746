// Takes the balls along with the shift that has just been made. The same as
// src/systems/collapse/cpu/balls.rs.

#import balls/cells
#import balls/ledger
#import collapse/moved

fn is_overrun(point: vec2<i32>) -> bool {
    return !has_moved(point) && has_moved(point - AHEAD);
}

struct Exit {
    point: vec2<i32>,
    // In columns. It is ALL if there is no way out.
    distance: u32,
}

fn exit_from(start: vec2<i32>, side: i32) -> Exit {
    var point = start;
    while is_overrun(point) && is_wall(point + AHEAD) {
        point.x += side;
    }
    let exit = point + select(vec2(0), AHEAD, has_moved(point) || has_moved(point - AHEAD));
    return Exit(exit, select(u32(abs(point.x - start.x)), ALL, is_wall(exit)));
}

fn way_round(start: vec2<i32>) -> vec2<i32> {
    var edge = Edge(start - AHEAD, AHEAD, 0);
    var is_behind = false;
    for (var steps = 0u; steps < LONGEST_OUTLINES && !is_behind; steps += 1u) {
        edge = next_edge(edge);
        is_behind = edge.cell.x == start.x && all(edge.outward == -AHEAD);
    }
    if is_behind {
        return edge.cell;
    }
    return far_end(start);
}

fn pushed(start: vec2<i32>) -> vec2<i32> {
    var nearest = Exit(start, ALL);
    for (var side = -1; side <= 1; side += 2) {
        let exit = exit_from(start, side);
        if exit.distance < nearest.distance {
            nearest = exit;
        }
    }
    if nearest.distance == ALL {
        return way_round(start);
    }
    return nearest.point;
}

fn carry_balls(id: u32) {
    if id >= ledger.count {
        return;
    }
    var ball = from_stored(balls[ledger.start + id]);
    if has_moved(ball.point) {
        ball.point += AHEAD;
    } else if has_moved(ball.point - AHEAD) {
        ball.point = pushed(ball.point);
    } else {
        return;
    }
    balls[ledger.start + id] = to_stored(ball);
}
