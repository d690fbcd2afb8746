// The list of bodies. A body's *id* is its position in it. src/systems/collapse/body.rs explains
// what each has, and has the same functions.

#import collapse/placement
#import gpu/tick

struct Body {
    size: vec2<i32>,
    pivot: vec2<i32>,
    at: vec2<i32>,
    centre: vec2<i32>,
    position: vec2<i32>,
    rest_position: vec2<i32>,
    velocity: vec2<i32>,
    mass: Wide,
    placed_angle: i32,
    angle: i32,
    rest_angle: i32,
    spin: i32,
    gyration: i32,
    calm: u32,
    surroundings: u32,
    impact: i32,
    // Each has a column in its low 16 bits, and a row in its high 16.
    grip: u32,
    hand: u32,
}

struct Record {
    body: Body,
    kick: array<atomic<i32>, 3>,
    flags: atomic<u32>,
    // Its blocks follow one another from this one on.
    first_block: u32,
}

// The flags beyond BODY_FLAGS are no part of the world. They only say which kernels have work.
// Powder lies on it, so a change far above it matters. Unlike the others, this outlasts a tick.
const LOADED: u32 = 1u << 16u;
// It is not asleep, or something may wake it.
const SENSED: u32 = 1u << 17u;
const NEAR_LIQUID: u32 = 1u << 18u;
const AWAKE: u32 = 1u << 19u;
const BREAKING: u32 = 1u << 20u;
// It has placements to try.
const MOVING: u32 = 1u << 21u;
const CALLED_OFF: u32 = 1u << 22u;
const NEAR_GROUND: u32 = 1u << 23u;
const NEAR_POWDER: u32 = 1u << 24u;

// What the kernels of one tick find out about a body. Each part is set before it is added to.
struct Work {
    // While it is made: its bounds in its parent's frame, and whether it has gained cells.
    low: array<atomic<i32>, 2>,
    high: array<atomic<i32>, 2>,
    parent: u32,
    has_grown: atomic<u32>,
    // As `sums.wgsl` names them. These and the checksum are blank between ticks.
    sums: array<atomic<u32>, 2u * SUMS>,
    checksum: atomic<u32>,
    // The pairs that it is in.
    shares: atomic<i32>,
    moving_mass: Wide,
    // Velocity and spin, after the solver's latest even round and after its latest odd one. Before
    // that, they are the sums of pressing.wgsl, which `Slot` has no other room for.
    speeds: array<atomic<i32>, 6>,
    impact: atomic<i32>,
    // A bit for each placement that it cannot take, and the angle that it aims for.
    ruled_out: atomic<u32>,
    aim_angle: i32,
    rim_speed: i32,
    grains: atomic<i32>,
}

const SUMS: u32 = 12u;

// One body and one block, which have nothing to do with each other.
struct Slot {
    // When bodies are cut, made or lost, the list is copied from one *half* to the other.
    records: array<Record, 2>,
    work: Work,
    body_of_block: u32,
    // The latest particle that the block has displaced, counted from 1.
    last_displaced: atomic<u32>,
}

// src/systems/collapse/joint.rs explains it. Each cell is in the frame of the body with that id.
struct Joint {
    cells: array<vec2<i32>, 2>,
    offsets: array<vec2<i32>, 2>,
    size: vec2<i32>,
    angles: vec2<i32>,
    mount: u32,
    power: u32,
    ids: vec2<u32>,
}

struct Bodies {
    half: u32,
    count: u32,
    blocks: u32,
    // As they were when the tick began.
    old_half: u32,
    old_blocks: u32,
    has_ground_changed: atomic<u32>,
    is_any_cut: atomic<u32>,
    is_any_loose: atomic<u32>,
    is_any_contested: atomic<u32>,
    has_strays: atomic<u32>,
    is_reshaped: u32,
    pairs: atomic<u32>,
    displaced: atomic<u32>,
    // Whether cells of parts wait, and the kind that is fitted on this tick, if any is.
    parts_wait: u32,
    fitted: u32,
    old_joints: u32,
    // Each tick takes the joints from one half, and leaves them in the other.
    joints_half: u32,
    joint_counts: array<atomic<u32>, 2>,
    joints: array<array<Joint, MOST_JOINTS>, 2>,
    slots: array<Slot>,
}

@resource var<storage, read_write> bodies: Bodies;

// Stands for the id of the *ground*: the solids that are neither anchored nor a body's. Its blocks
// are the world's squares, and are numbered from `tick.room_for_blocks` on.
const GROUND: u32 = ALL;

fn ground_body() -> Body {
    var ground: Body;
    ground.gyration = ONE;
    ground.calm = SETTLED_AFTER;
    return ground;
}

fn body_at(id: u32) -> Body {
    return bodies.slots[id].records[bodies.half].body;
}

fn body_or_ground(id: u32) -> Body {
    var body = ground_body();
    if id != GROUND {
        body = body_at(id);
    }
    return body;
}

fn set_body(id: u32, body: Body) {
    bodies.slots[id].records[bodies.half].body = body;
}

fn body_of(block: u32) -> u32 {
    return select(GROUND, bodies.slots[block].body_of_block, block < tick.room_for_blocks);
}

// For a kernel that takes each body once, by its first block. It is GROUND for any other item.
fn body_starting_at(item: u32) -> u32 {
    let id = body_of(item);
    return select(GROUND, id, bodies.slots[id].records[bodies.half].first_block == item);
}

fn flags_of(id: u32) -> u32 {
    return atomicLoad(&bodies.slots[id].records[bodies.half].flags);
}

fn has_flag(id: u32, flags: u32) -> bool {
    return (flags_of(id) & flags) != 0u;
}

fn raise_flags(id: u32, flags: u32) {
    atomicOr(&bodies.slots[id].records[bodies.half].flags, flags);
}

// For the one invocation that has the body.
fn set_flags(id: u32, flags: u32) {
    atomicStore(&bodies.slots[id].records[bodies.half].flags, flags);
}

fn with_flag(flags: u32, flag: u32, is_on: bool) -> u32 {
    return (flags & ~flag) | select(0u, flag, is_on);
}

fn kick_of(id: u32) -> vec3<i32> {
    return vec3(
#for n in range(3)
        atomicLoad(&bodies.slots[id].records[bodies.half].kick[{{ n }}]),
#endfor
    );
}

fn add_kick(id: u32, kick: vec3<i32>) {
#for n in range(3)
    atomicAdd(&bodies.slots[id].records[bodies.half].kick[{{ n }}], kick[{{ n }}]);
#endfor
}

fn from_pair(pair: u32) -> vec2<i32> {
    return vec2(i32(pair << 16u), i32(pair)) >> vec2(16u);
}

fn to_pair(cell: vec2<i32>) -> u32 {
    return (u32(cell.x) & 0xffffu) | (u32(cell.y) << 16u);
}

fn is_awake(body: Body) -> bool {
    return body.calm < ASLEEP_AFTER;
}

// Whether it can be asleep when this tick ends.
fn may_sleep(body: Body) -> bool {
    return body.calm + 1u >= ASLEEP_AFTER;
}

fn placement_of(body: Body) -> Placement {
    return placement(body.pivot, body.at, body.placed_angle);
}

fn can_turn(body: Body) -> bool {
    return u32(longest(body.size)) - SHORTEST_TURNING <= LONGEST_TURNING - SHORTEST_TURNING;
}

fn radius_of(body: Body) -> i32 {
    let furthest = max(body.centre, (body.size - 1) * ONE - body.centre);
    let corner = min(furthest, vec2(2 * i32(LONGEST_TURNING) * ONE));
    return max(longest(corner) + shortest(corner) / 2, ONE);
}

fn arc(body: Body, start: i32, end: i32) -> i32 {
    return times(abs(in_radians(end - start)), radius_of(body));
}

fn turning_speed(body: Body) -> i32 {
    return ratio(body.spin, body.gyration);
}

fn lever_of(body: Body, arm: vec2<i32>, axis: vec2<i32>) -> i32 {
    let lever = clamp(ratio(inner(perp(arm), axis), body.gyration), -8 * ONE, 8 * ONE);
    return select(0, lever, can_turn(body));
}

fn arm_of(body: Body, cell: vec2<i32>) -> vec2<i32> {
    return turned(rotation_by(body.angle), cell * ONE - body.centre);
}

// What `State::push` adds to its kick.
fn kick_from(body: Body, cell: vec2<i32>, gain: vec2<i32>) -> vec3<i32> {
    let allowed = within(gain, 2 * i32(TOP_SPEED));
    return vec3(allowed, lever_of(body, arm_of(body, cell), allowed));
}

fn limited(fast: Body) -> Body {
    var body = fast;
    body.velocity = within(body.velocity, i32(TOP_SPEED));
    let at_rim = times(i32(TOP_RIM_SPEED), ratio(body.gyration, radius_of(body)));
    let most = select(0, min(at_rim, body.gyration / 2), can_turn(body));
    body.spin = clamp(body.spin, -most, most);
    return body;
}

fn tile_holding(cell: vec2<i32>) -> u32 {
    return u32(cell.y) / 32u * tick.strips + u32(cell.x) / BLOCK_WIDTH;
}

// One in which to say that the world is not at rest.
fn tile_near(body: Body) -> u32 {
    return tile_holding(clamp(body.at, vec2(0), vec2<i32>(vec2(tick.width, tick.height)) - 1));
}

// Where the shape of a child starts in its parent's frame.
fn low_corner_of(child: u32) -> vec2<i32> {
    let x = atomicLoad(&bodies.slots[child].work.low[0]);
    return vec2(x, atomicLoad(&bodies.slots[child].work.low[1]));
}
