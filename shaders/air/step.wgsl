// Half a tick of the air's flow. The first goes from `air` to `moves`, and the last one back. The
// rule is `step` in src/systems/air/cpu/flowing.rs.

#import air/links
#import air/stacks
#import gpu/quad
#import gpu/worklists
#if IS_LAST
#import gpu/activity
#endif

// A `StoredNode` in one load, as gpu/quad.wgsl explains.
#if WIDE_LOADS
alias WholeNode = u64;

fn node_words(node: WholeNode) -> vec2<u32> {
    return halves(node);
}

fn whole_node(wind: u32, pressure: i32) -> WholeNode {
    return u64(wind) | (u64(u32(pressure)) << 32u);
}
#else
alias WholeNode = vec2<u32>;

fn node_words(node: WholeNode) -> vec2<u32> {
    return node;
}

fn whole_node(wind: u32, pressure: i32) -> WholeNode {
    return vec2(wind, u32(pressure));
}
#endif

@resource var<storage, read_write> air: array<WholeNode>;
@resource var<storage, read_write> moves: array<WholeNode>;

fn node_before(node: vec2<i32>) -> vec2<u32> {
    if !has_node(node) {
        return vec2(0u);
    }
    return node_words({{ "moves" if IS_LAST else "air" }}[node_index(node)]);
}

struct Stack {
    winds: vec4<u32>,
    pressures: vec4<i32>,
}

fn stack_before(stack: vec2<i32>) -> Stack {
#for n in range(4)
    let node{{ n }} = node_before(stack + vec2(0, {{ n }}));
#endfor
    let pressures = vec4<i32>(vec4(node0.y, node1.y, node2.y, node3.y));
    return Stack(vec4(node0.x, node1.x, node2.x, node3.x), pressures);
}

fn inflow(own: Winds, left: Winds, above: Winds) -> vec4<i32> {
    return left.across + above.down - own.across - own.down;
}

fn felt(pressures: vec4<i32>, inflows: vec4<i32>) -> vec4<i32> {
    return pressures + inflows + inflows / 4;
}

fn carried(wind: vec4<i32>, gap: vec4<i32>) -> vec4<i32> {
    const CROSSING_WIND = i32(2u * NODE_SIDE * WIND_STEPS);
    let flow = capped(wind, TOP_CARRYING_WIND);
    return (flow + abs(flow) / 8 + flow * flow / CROSSING_WIND) * gap / (2 * CROSSING_WIND);
}

// A link's speed, and those of the four that lie round it.
struct Links {
    own: vec4<i32>,
    behind: vec4<i32>,
    ahead: vec4<i32>,
    before: vec4<i32>,
    after: vec4<i32>,
}

// `entering` and `leaving` are the sums of the two links that cross on either side of it.
fn brought(links: Links, entering: vec4<i32>, leaving: vec4<i32>) -> vec4<i32> {
    return carried((links.behind + links.own) / 2, links.behind - links.own)
        + carried(-(links.ahead + links.own) / 2, links.ahead - links.own)
        + carried(entering / 2, links.before - links.own)
        + carried(-leaving / 2, links.after - links.own);
}

// `asked` are the flags that say whether these links are clear, and whether they are choked.
fn new_speed(kept: vec4<i32>, fall: vec4<i32>, flags: vec4<u32>, asked: vec2<u32>) -> vec4<i32> {
    let speed = select(kept + fall / 4, fall / i32(SEEPING_SHARE), flagged(flags, asked.y));
    let slowed = capped(speed - speed / i32(DRAG_SHARE) - sign(speed), TOP_WIND);
    return select(vec4(0), slowed, flagged(flags, asked.x));
}

fn stepped(stack: vec2<i32>, own_stack: Stack, flags: vec4<u32>) -> Stack {
    let left_stack = stack_before(stack - vec2(1, 0));
    let right_stack = stack_before(stack + vec2(1, 0));
    let next = node_before(stack + vec2(0, 4));
    let own = unpacked_winds(own_stack.winds);
    let left = unpacked_winds(left_stack.winds);
    let right = unpacked_winds(right_stack.winds);
    let above = unpacked_winds(vec4(node_before(stack - vec2(0, 1)).x, own_stack.winds.xyz));
    let below = unpacked_winds(vec4(own_stack.winds.yzw, next.x));
    let above_right =
        unpacked_winds(vec4(node_before(stack + vec2(1, -1)).x, right_stack.winds.xyz));
    let below_left = unpacked_winds(vec4(left_stack.winds.yzw, node_before(stack + vec2(-1, 4)).x));

    let inflows = inflow(own, left, above);
    let here = felt(own_stack.pressures, inflows);
    let on_right = felt(right_stack.pressures, inflow(right, own, above_right));
    let under = felt(vec4(own_stack.pressures.yzw, i32(next.y)), inflow(below, below_left, own));

    let across = own.across + brought(
        Links(own.across, left.across, right.across, above.across, below.across),
        above.down + above_right.down,
        own.down + right.down,
    );
    let down = own.down + brought(
        Links(own.down, above.down, below.down, left.down, right.down),
        left.across + below_left.across,
        own.across + below.across,
    );
    let winds = Winds(
        new_speed(across, here - on_right, flags, vec2(CLEAR_ACROSS, CHOKED_ACROSS)),
        new_speed(down, here - under, flags, vec2(CLEAR_DOWN, CHOKED_DOWN)),
    );
    return Stack(packed_winds(winds), capped(own_stack.pressures + inflows, TOP_PRESSURE));
}

#if IS_LAST
fn is_aired(node: vec2<i32>) -> bool {
    return !has_node(node) || age(tile_of_node(node), AIRED) == 0u;
}

// A stack at the rim of what is AIRED has read what the first step did not write. It lies so far
// from any change that it stays as it is.
fn is_at_rim(stack: vec2<i32>) -> bool {
    let beyond = select(vec2(1, 4), vec2(-1), vec2(stack.x % 2, stack.y % 8) == vec2(0));
    let corner = stack + beyond;
    return !(is_aired(vec2(corner.x, stack.y)) & is_aired(vec2(stack.x, corner.y))
        & is_aired(corner));
}

fn keep_marks(tile: u32, stack: vec2<i32>, was_restless: bool, after: Stack) {
    if was_restless || any(after.winds != vec4(0u)) {
        mark(tile, GUSTY);
    }
    // The node at the far end of a link feels its wind too.
    let winds = unpacked_winds(after.winds);
    if u32(stack.x + 1) % STACKS_ACROSS == 0u && any(winds.across != vec4(0)) {
        mark(tile + 1u, GUSTY);
    }
    if stack.y % 8 != 0 && winds.down.w != 0 {
        mark(tile + tick.strips, GUSTY);
    }
    if any(after.pressures != vec4(0)) {
        mark(tile, PRESSED);
    }
}
#endif

fn step_air(tile: u32, invocation: u32) {
    let stack = stack_in(tile, invocation);
    if tile == NO_ITEM {
        return;
    }
#if IS_LAST
    mark(tile, STEPPED);
#endif
    if !has_node(stack) {
        return;
    }
    let flags = unpacked_links(links[stack_index(stack)]);
    let before = stack_before(stack);
    var after = stepped(stack, before, flags);
#if IS_LAST
    if is_at_rim(stack) {
        after = before;
    }
    let was_restless = any(flagged(flags, WAS_STIRRED) | (before.winds != vec4(0u)));
    keep_marks(tile, stack, was_restless, after);
#endif
#for n in range(4)
    if has_node(stack + vec2(0, {{ n }})) {
        let node = whole_node(after.winds[{{ n }}], after.pressures[{{ n }}]);
        {{ "air" if IS_LAST else "moves" }}[node_index(stack + vec2(0, {{ n }}))] = node;
    }
#endfor
}
