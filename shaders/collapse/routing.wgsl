// Hands loads on, for the nodes of one colour. The rule is in src/systems/collapse/cpu/routing.rs.

#import collapse/burdens
#import collapse/flows
#import gpu/activity
#import gpu/edges

// The cells of a node with one hold, as a `Node` has them.
fn cells_with(low: vec2<i32>, plane: u32) -> u32 {
    var cells = 0u;
#for n in range(4)
    let rows{{ n }} = holds_at(low + vec2({{ n }}, 0), plane) >> (u32(low.y) % 32u);
    cells |= (rows{{ n }} & 15u) << {{ 4 * n }}u;
#endfor
    return cells;
}

// The rows of a column that anchor, from `top` down. Outside the world is wall, which does not.
fn anchors_in(top: vec2<i32>, matter: Matter) -> u32 {
    return matter.anchored & rows_in(in_world(Bounds(top, top + 31)), top);
}

// The masks of each column start a row above the node.
fn is_supported(low: vec2<i32>, node: Node) -> bool {
    let beside = vec2(low.x - 1, low.x + LATTICE);
    let left = anchors_in(vec2(beside.x, low.y), matter_from(vec2(beside.x, low.y)));
    let right = anchors_in(vec2(beside.y, low.y), matter_from(vec2(beside.y, low.y)));
    var held = (left & line_of(node.cells, 0u, 0u)) | (right & line_of(node.cells, 0u, 3u));
    var lying = 0u;
    for (var column = 0u; column < LATTICE_SIDE; column += 1u) {
        let top = low + vec2(i32(column), -1);
        let matter = matter_from(top);
        // Those of the column before, this one and the next.
        let cells = vec3((node.cells << 4u) >> (4u * column)) >> vec3(0u, 4u, 8u);
        let own = (cells & vec3(15u)) << vec3(1u);
        let under = vec4(1u, 2u, 3u, 4u);
        let packed = ~any_of(~(vec4(matter.powder) >> under));
        let touched = own.x | own.z | (own.y << 1u) | (own.y >> 1u);
        held |= (touched & anchors_in(top, matter)) | (own.y & packed);
        let heavy = matter.anchored | matter.powder | matter.liquid | holds_from(top, HELD_PLANE);
        lying |= own.y & any_of(vec4(heavy) >> under);
    }
    return select(held, lying, node.is_body) != 0u;
}

// That of some cells of a node, and of what stands on them.
fn own_flow(low: vec2<i32>, cells: u32) -> Flow {
    var loaded = 0u;
    // By column. A load is rare, so all are left for a loop of their own.
    var weights = vec4(0);
    for (var column = 0u; (cells >> (4u * column)) != 0u; column += 1u) {
        let top = low + vec2(i32(column), 0);
        let rows = line_of(cells, 0u, column);
        let above = matter_from(top - vec2(0, 1));
        loaded |= (rows & (above.powder | above.liquid)) << (4u * column);
        weights += only_in(column, weight_of_rows(top, rows << (u32(low.y) % 32u)));
    }
    for (; loaded != 0u; loaded &= loaded - 1u) {
        let nth = firstTrailingBit(loaded);
        weights += only_in(nth / 4u, load_on(low + vec2<i32>(vec2(nth / 4u, nth % 4u)), true));
    }
    weights /= i32(WEIGHT_UNIT);
    return Flow(dot(weights, vec4(1)), dot(weights, 2 * low.x + vec4(1, 3, 5, 7)), 0);
}

fn only_in(column: u32, weight: i32) -> vec4<i32> {
    return select(vec4(0), vec4(weight), vec4(0u, 1u, 2u, 3u) == vec4(column));
}

// Gives a node its route, unless it has none.
fn routed(at: vec2<i32>, alone: Node) -> Node {
    var node = alone;
    var nearest = select(LONGEST_ROUTE, LONGEST_BODY_ROUTE, node.is_body);
#for edge in [0, 2, 3, 1]
    let other{{ edge }} = node_at(at + vec2<i32>(step_across({{ edge }}u)));
    let leads{{ edge }} = other{{ edge }}.route != 0u && other{{ edge }}.distance < nearest;
    if leads{{ edge }} && is_linked_across(node, other{{ edge }}, {{ edge }}u) {
        nearest = other{{ edge }}.distance;
        node.route = {{ edge + 1 }}u;
        node.distance = nearest + 1u;
    }
#endfor
    return node;
}

fn is_linked_across(node: Node, other: Node, edge: u32) -> bool {
    return select(is_linked(node, other, edge % 2u), is_linked(other, node, edge % 2u), edge < 2u);
}

fn flow_given(at: vec2<i32>, node: Node) -> Flow {
    var flow = Flow();
    for (var edge = 0u; edge < 4u; edge += 1u) {
        let beside = at + vec2<i32>(step_across(edge));
        let other = node_at(beside);
        let its = flow_of(beside, other);
        let leads_here = other.route == (edge ^ 2u) + 1u && other.distance == node.distance + 1u;
        let looped = loop_number(min(at, beside), edge % 2u) * select(1, -1, edge < 2u);
        let given = select(select(looped, Flow(), node.route == edge + 1u), its, leads_here);
        flow += select(Flow(), given, is_linked_across(node, other, edge));
        if edge == 1u && other.is_body && other.route == AT_SUPPORT && !node.is_body {
            flow += Flow(1, (2 * at.x + 1) * LATTICE, 0) * its.x;
        }
    }
    return flow;
}

fn route_loads(tile: u32, invocation: u32) {
    let at = node_of_tile(tile, invocation, call.colour);
    if !is_in_lattice(at) {
        return;
    }
    let old = node_words(at);
    let held = cells_with(at * LATTICE, HELD_PLANE);
    let owned = cells_with(at * LATTICE, OWNED_PLANE);
    var node: Node;
    var flow = Flow();
    if (held | owned) != 0u {
        node.cells = select(held, owned, held == 0u);
        node.is_body = held == 0u;
        node.stress = unpacked_node(old).stress;
        node.overloaded = unpacked_node(old).overloaded;
        if is_supported(at * LATTICE, node) {
            node.route = AT_SUPPORT;
        } else {
            node = routed(at, node);
        }
    }
    if node.route != 0u {
        flow = own_flow(at * LATTICE, held | owned) + flow_given(at, node);
        node.circulation = u32(flow.z);
    }
    let index = lattice_index(at);
    let words = select(packed_node(node), vec2(0u), node.is_body && node.route == 0u);
    if words.x != 0u {
        mark(tile, ROUTED);
    }
    if any(words != old) || any(flow.xy != loads[index]) {
        atomicStore(&routes[index][0], words.x);
        atomicStore(&routes[index][1], words.y);
        loads[index] = flow.xy;
        mark(tile, STRAINED);
    }
}
