// Judges the sections that start in a tile. The rule is in src/systems/collapse/cpu/snapping.rs.

#import collapse/bins
#import collapse/breaking
#import collapse/flows

fn flow_after(at: vec2<i32>, axis: u32) -> Flow {
    let node = node_at(at);
    let next = node_at(at + axis_step(axis));
    let of_next = flow_of(at + axis_step(axis), next);
    let back = -select(loop_number(at, axis), of_next, next.route == axis + 1u);
    let flow = select(back, flow_of(at, node), node.route == axis + 3u);
    return select(Flow(), flow, is_linked(node, next, axis));
}

// The nodes of the section that starts at a node, or 0 if none does that can snap.
fn section_length(first: vec2<i32>, own: Node, axis: u32) -> i32 {
    let step = axis_step(axis);
    var node = own;
    var length = 0;
    var is_sound = !is_linked(node_at(first - step), own, axis) && !(axis == 0u && own.is_body);
    var goes_on = true;
    while is_sound && goes_on {
        length += 1;
        is_sound = node.route != 0u && node.route < AT_SUPPORT && length <= i32(LONGEST_SECTION);
        let next = node_at(first + step * length);
        goes_on = is_linked(node, next, axis);
        node = next;
    }
    return select(0, length, is_sound);
}

// The cells of one of a section's lines, as 64 bits.
fn line_cells(first: vec2<i32>, length: i32, axis: u32, line: u32) -> vec2<u32> {
    var cells = vec2(0u);
    for (var n = 0; n < length; n += 1) {
        let own = line_of(node_at(first + axis_step(axis) * n).cells, 1u - axis, line);
        cells |= select(vec2(own, 0u), vec2(0u, own), n >= 8) << vec2(u32(n) % 8u * 4u);
    }
    return cells;
}

fn first_place(cells: vec2<u32>) -> i32 {
    return i32(select(firstTrailingBit(cells.x), 32u + firstTrailingBit(cells.y), cells.x == 0u));
}

fn but_first(cells: vec2<u32>) -> vec2<u32> {
    return cells & (cells - vec2(1u, u32(cells.x == 0u)));
}

fn modulus_of(cells: vec2<u32>) -> i32 {
    // Of 1, the places, and their squares.
    var sums = vec3(0);
    var last = first_place(cells);
    for (var rest = cells; any(rest != vec2(0u)); rest = but_first(rest)) {
        last = first_place(rest);
        sums += vec3(1, last, last * last);
    }
    let spread = 12 * (sums.x * sums.z - sums.y * sums.y) / max(sums.x, 1);
    return (spread + sums.x) / (last - first_place(cells) + 1);
}

struct Verdict {
    stress: u32,
    // The weakest line, from where it starts.
    start: vec2<i32>,
    cells: vec2<u32>,
    distance: u32,
}

fn verdict_on(first: vec2<i32>, own: Node, axis: u32) -> Verdict {
    let length = section_length(first, own, axis);
    let across = 1u - axis;
    var verdict = Verdict(0u, vec2(0), vec2(0u), ALL);
    var before = Flow();
    var after = Flow();
    for (var n = 0; n < length; n += 1) {
        let at = first + axis_step(axis) * n;
        before += flow_after(at - axis_step(across), across);
        after += flow_after(at, across);
        verdict.distance = min(verdict.distance, node_at(at).distance);
    }
    if sign(before.x) * sign(after.x) != 1 {
        return verdict;
    }
    let load = select(after, before, before.x > 0);
    var modulus = 1 << 30;
    for (var line = 0u; line < LATTICE_SIDE; line += 1u) {
        let cells = line_cells(first, length, axis, line);
        let its = modulus_of(cells);
        if its < modulus {
            modulus = its;
            verdict.cells = cells;
            verdict.start = first * LATTICE + axis_step(across) * i32(line);
        }
    }

    // Of 1, the limits, and the middles in half cells.
    var sums = vec3(0u);
    var can_snap = modulus > 0;
    for (var rest = verdict.cells; any(rest != vec2(0u)); rest = but_first(rest)) {
        let at = verdict.start + axis_step(axis) * first_place(rest);
        let limit = solid_record(surveyed_slot(at)).bending;
        let holds = holds_at(at, select(HELD_PLANE, OWNED_PLANE, own.is_body));
        can_snap &= limit > 0u && has_row(holds, at.y);
        sums += vec3(1u, limit, 2u * u32(at.x) + 1u);
    }
    let count = max(sums.x, 1u);
    let moment = load.y - load.x * i32((sums.z + count / 2u) / count);
    let is_sole = (load.z & 0xffff) == 0 && !own.is_body;
    let severity = select(axis, select(4u, 16u, axis == 0u && load.x > 0), is_sole);
    let bending = u32(abs(moment)) / u32(max(modulus, 1)) / 8u * 3u / 8u * severity;
    let demand = bending + u32(abs(load.x)) / count / 16u;
    let stress = min(quotient(Wide(demand, 0u), Wide(sums.y / count, 0u), 5), 32);
    verdict.stress = select(0u, u32(stress), can_snap);
    return verdict;
}

fn snap(verdict: Verdict, axis: u32) {
    let first = verdict.start + axis_step(axis) * first_place(verdict.cells);
    let id = owner_of(bodies.half, bodies.is_reshaped, first);
    let moves = id != GROUND && body_at(id).calm < SETTLED_AFTER;
    for (var rest = verdict.cells; !moves && any(rest != vec2(0u)); rest = but_first(rest)) {
        let at = verdict.start + axis_step(axis) * first_place(rest);
        break_rows(at, bit_of(at));
    }
}

fn judge_sections(tile: u32, invocation: u32) {
    let at = node_of_tile(tile, invocation, tick.count % 2u);
    var node = node_at(at);
    if node.cells == 0u {
        return;
    }
    var verdict = verdict_on(at, node, 0u);
    let of_column = verdict_on(at, node, 1u);
    node.stress = min(vec2(verdict.stress, of_column.stress), vec2(FULL_STRESS));
    let axis = u32(of_column.stress > FULL_STRESS);
    if axis == 1u {
        verdict = of_column;
    }
    let is_overloaded = verdict.stress > FULL_STRESS;
    node.overloaded = select(0u, min(node.overloaded + 2u, LONGEST_WAIT), is_overloaded);
    atomicStore(&routes[lattice_index(at)][0], packed_node(node).x);
    if is_overloaded {
        mark(tile, STRAINED);
        if node.overloaded >= min(SHORTEST_WAIT + verdict.distance, LONGEST_WAIT) {
            snap(verdict, axis);
        }
    }
}
