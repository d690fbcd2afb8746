// Makes the joints of the cells that have just stopped waiting. The rule is in
// src/systems/collapse/cpu/fitting.rs.

#import collapse/bins
#import collapse/ends
#import collapse/matter
#import collapse/surveyed
#import gpu/edges

fn fitted_rows(at: vec2<i32>) -> u32 {
    return matter_at(at).waiting & holds_at(at, OWNED_PLANE);
}

fn mount_rows(at: vec2<i32>) -> u32 {
    let matter = matter_at(at);
    let inside = select(0u, rows_inside(u32(at.y) / 32u), is_in_grid(at));
    return matter.solid & ~matter.waiting & inside;
}

fn owner_if_any(at: vec2<i32>) -> u32 {
    if has_row(holds_at(at, OWNED_PLANE), at.y) {
        return owner_of(bodies.half, bodies.is_reshaped, at);
    }
    return GROUND;
}

fn angle_at(at: vec2<i32>) -> i32 {
    return body_or_ground(owner_if_any(at)).placed_angle;
}

// `points` are where the first cell is joined, and where the second is.
fn add_joint(first: vec2<i32>, second: vec2<i32>, points: vec4<i32>, size: vec2<i32>, mount: u32) {
    let nth = atomicAdd(&bodies.joint_counts[bodies.joints_half], 1u);
    let angles = vec2(angle_at(first), select(angle_at(second), 0, mount == MOUNTED_IN_PLACE));
    let offsets = array(
        unturned(rotation_by(angles.x), points.xy - first * ONE),
        unturned(rotation_by(angles.y), points.zw - second * ONE),
    );
    if nth < MOST_JOINTS {
        let joint = Joint(array(first, second), offsets, size, angles, mount, 0u, vec2(GROUND));
        bodies.joints[bodies.joints_half][nth] = joint;
    }
}

fn is_seam(at: vec2<i32>, step: vec2<i32>) -> bool {
    return has_row(fitted_rows(at), at.y) && has_row(mount_rows(at + step), at.y + step.y);
}

// The fitted rows of a word that touch a mount across an edge.
fn touching_rows(top: vec2<i32>, edge: u32) -> u32 {
    let other = mount_rows(top + vec2<i32>(step_across(edge)) * vec2(1, 32));
    return fitted_rows(top) & facing(mount_rows(top), other, edge);
}

fn tie_knots(top: vec2<i32>, edge: u32) {
    let step = vec2<i32>(step_across(edge));
    let along = abs(step.yx);
    for (var rest = touching_rows(top, edge); rest != 0u; rest &= rest - 1u) {
        let first = first_of(rest, top);
        if is_seam(first - along, step) {
            continue;
        }
        var width = 1;
        while width < i32(LARGEST_PART) && is_seam(first + along * width, step) {
            width += 1;
        }
        let cell = first + along * (width / 2);
        let point = first * ONE + (along * (width - 1) + step) * (ONE / 2);
        add_joint(cell, cell + step, point.xyxy, vec2(width, 1), MOUNTED_ON);
    }
}

fn has_fitted(low: vec2<i32>, high: vec2<i32>) -> bool {
    var rows = 0u;
    var top = vec2(low.x, low.y & -32);
    while rows == 0u && top.y <= high.y {
        rows = fitted_rows(top) & rows_in(Bounds(low, high), top);
        top = select(vec2(low.x, top.y + 32), top + vec2(1, 0), top.x < high.x);
    }
    return rows != 0u;
}

// It is empty unless the cell is the first of its patch.
fn patch_from(first: vec2<i32>) -> Bounds {
    var low = first;
    var high = first;
    var is_first = true;
    var grows = true;
    while is_first && grows {
        is_first = !has_fitted(vec2(first.x - 1, low.y), vec2(first.x - 1, high.y))
            && !has_fitted(vec2(first.x, low.y - 1), first - vec2(0, 1));
        let has_room = high - low + 1 < vec2(i32(LARGEST_PART));
        if has_room.x && has_fitted(vec2(high.x + 1, low.y), high + vec2(1, 0)) {
            high.x += 1;
        } else if has_room.y && has_fitted(vec2(low.x, high.y + 1), high + vec2(0, 1)) {
            high.y += 1;
        } else if has_room.y && has_fitted(low - vec2(0, 1), vec2(high.x, low.y - 1)) {
            low.y -= 1;
        } else {
            grows = false;
        }
    }
    return Bounds(low, select(low - 1, high, is_first));
}

// As `to_pair` has it and counted from 1, or 0.
fn frame_over(wheel: u32, hub: Bounds) -> u32 {
    let placed = placement_of(body_at(wheel));
    var at = (hub.low + hub.high) / 2;
    let top = bounds_of(placed, whole(shape_of(wheel))).low.y - i32(MOUNTING_REACH);
    let end = max(top, at.y - i32(LARGEST_PART));
    var is_found = false;
    while !is_found && at.y > end {
        at.y -= 1;
        is_found = is_solid(at) && !has(shape_of(wheel), to_own(placed, at));
    }
    return select(0u, to_pair(at) + 1u, is_found && has_row(holds_at(at, OWNED_PLANE), at.y));
}

// What a patch touches of one thing.
struct Socket {
    // The last cell, as above, and the sum of the ways from all to the middle of the patch.
    cell: u32,
    away: vec2<i32>,
}

// That of the ground, and that of the last other body.
fn sockets_of(area: Bounds, own: u32) -> array<Socket, 2> {
    var ground: Socket;
    var other: Socket;
    var last_id = 0u;
    let words = (area.high.y >> 5u) - (area.low.y >> 5u) + 1;
    for (var nth = 0; nth < 4 * words * (area.high.x - area.low.x + 1); nth += 1) {
        let top = vec2(area.low.x + nth / 4 / words, (area.low.y & -32) + nth / 4 % words * 32);
        let edge = u32(nth) % 4u;
        var rest = touching_rows(top, edge) & rows_in(area, top);
        for (; rest != 0u; rest &= rest - 1u) {
            let at = first_of(rest, top) + vec2<i32>(step_across(edge));
            let id = owner_if_any(at);
            let key = to_pair(at) + 1u;
            let away = area.low + area.high - 2 * at;
            if id == GROUND {
                ground = Socket(max(ground.cell, key), ground.away + away);
            } else if id != own && id == last_id {
                other = Socket(max(other.cell, key), other.away + away);
            } else if id != own && id > last_id {
                other = Socket(key, away);
                last_id = id;
            }
        }
    }
    return array(ground, other);
}

fn mount_patch(first: vec2<i32>, area: Bounds) {
    let own = owner_if_any(first);
    let is_pivot = bodies.fitted == PART_PIVOT;
    let sockets = sockets_of(area, own);
    var mounts = vec2(sockets[0].cell, sockets[1].cell);
    mounts.y = select(mounts.y, 0u, mounts.x != 0u && !is_pivot);
    var mount = MOUNTED_ON;
    if all(mounts == vec2(0u)) {
        let frame = select(0u, frame_over(own, area), is_pivot);
        mounts.x = select(frame, to_pair(first) + 1u, frame == 0u);
        mount = select(MOUNTED_UNDER, MOUNTED_IN_PLACE, frame == 0u);
    }
    let point = (area.low + area.high) * (ONE / 2);
    let size = area.high - area.low + 1;
    for (var nth = 0; nth < 2; nth += 1) {
        let cell = select(mounts.x, mounts.y, nth == 1);
        let away = select(sockets[0].away, sockets[1].away, nth == 1);
        let play = normalized(away) * select(0, 2 + longest(size) / 4, is_pivot);
        if cell != 0u {
            add_joint(first, from_pair(cell - 1u), vec4(point, point + play), size, mount);
        }
    }
}

fn replace_joints(area: Bounds) {
    for (var nth = 0u; nth < bodies.old_joints; nth += 1u) {
        let old = bodies.joints[bodies.joints_half][nth];
        let at = earlier_place(old.ids.x, old.cells[0]);
        let around = grown(area, shortest(old.size) / 2 + i32(REFIT_MARGIN));
        // Its angle takes a search among the bodies, so most are ruled out without that.
        let furthest = 2 * (longest(old.offsets[0]) / ONE + 1);
        if !is_in(grown(around, furthest), at) || part_of(at).kind != bodies.fitted {
            continue;
        }
        let middle = at + rounded(turned(rotation_by(angle_at(at)), old.offsets[0]));
        if is_in(around, middle) {
            bodies.joints[bodies.joints_half][nth].power = REPLACED;
        }
    }
}

fn fit_joints(tile: u32, column: u32) {
    let top = word_of_tile(tile, column);
    let fitted = fitted_rows(top);
    if fitted == 0u {
        return;
    }
    let is_rope = bodies.fitted == PART_ROPE;
    for (var edge = select(4u, 0u, is_rope); edge < 4u; edge += 1u) {
        tie_knots(top, edge);
    }
    let corners = run_starts(fitted) & ~fitted_rows(top - vec2(1, 0));
    for (var rest = select(corners, 0u, is_rope); rest != 0u; rest &= rest - 1u) {
        let area = patch_from(first_of(rest, top));
        if area.low.x <= area.high.x {
            mount_patch(first_of(rest, top), area);
            replace_joints(area);
        }
    }
}
