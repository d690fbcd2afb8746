// What a joint asks of the solver. It is `Coupling` in src/systems/collapse/cpu/joints.rs.

#import collapse/pairs
#import collapse/surveyed

// A joint with its ends as they are on this tick.
struct Coupling {
    joint: Joint,
    part: PartRecord,
    // From each body's centre to where it has the joint, and where in the world that is.
    arms: array<vec2<i32>, 2>,
    points: array<vec2<i32>, 2>,
}

fn coupling_of(joint: Joint, part: PartRecord) -> Coupling {
    var coupling = Coupling(joint, part, array<vec2<i32>, 2>(), array<vec2<i32>, 2>());
#for end in range(2)
    let body{{ end }} = body_or_ground(joint.ids[{{ end }}]);
    let own{{ end }} = joint.cells[{{ end }}] * ONE + joint.offsets[{{ end }}]
        - body{{ end }}.centre;
    coupling.arms[{{ end }}] = turned(rotation_by(body{{ end }}.angle), own{{ end }});
    coupling.points[{{ end }}] = body{{ end }}.position + coupling.arms[{{ end }}];
#endfor
    return coupling;
}

// `mount` is where in the world its second cell is.
fn reach_for_power(coupling: Coupling, mount: vec2<i32>) -> Bounds {
    let own = coupling.joint.cells[0] + rounded(coupling.joint.offsets[0]);
    let furthest = max(own, body_or_ground(coupling.joint.ids.x).size - 1 - own);
    let of_piston = longest(coupling.joint.size) / 2;
    let half = select(max(furthest.x, furthest.y), of_piston, coupling.part.kind == PART_PISTON);
    let middle = rounded(coupling.points[1]);
    let square = grown(Bounds(middle, middle), min(half, i32(LARGEST_PART) / 2) + i32(POWER_REACH));
    let is_hung = coupling.joint.mount == MOUNTED_UNDER;
    let over_frame = select(middle, mount - vec2(0, i32(THICKEST_FRAME)), is_hung);
    return both(square, Bounds(over_frame, over_frame));
}

fn turning_radius(ids: vec2<u32>) -> i32 {
    let own = body_at(ids.x).gyration;
    return select(min(own, body_or_ground(ids.y).gyration), own, ids.y == GROUND);
}

// That the first end move along an axis at a speed. With no axis, that it turn at that.
struct Demand {
    axis: vec2<i32>,
    speed: i32,
}

fn contact_for(coupling: Coupling, demand: Demand, is_swapped: bool) -> Contact {
    let a = body_at(coupling.joint.ids.x);
    let b = body_or_ground(coupling.joint.ids.y);
    let radius = turning_radius(coupling.joint.ids);
    let second = lever_of(b, coupling.points[0] - b.position, demand.axis);
    var levers = vec2(lever_of(a, coupling.arms[0], demand.axis), second);
    var contact: Contact;
    contact.goals.x = demand.speed;
    if all(demand.axis == vec2(0)) {
        let shares = vec2(ratio(radius, a.gyration), ratio(radius, b.gyration));
        levers = select(vec2(0), shares, vec2(can_turn(a), can_turn(b)));
        contact.goals.x = clamp(times(demand.speed, radius), -i32(TOP_SPEED), i32(TOP_SPEED));
    }
    levers = select(levers, -levers.yx, is_swapped);
    contact.normal = select(demand.axis, -demand.axis, is_swapped);
    contact.first_levers.x = levers.x;
    contact.second_levers.x = levers.y;
    return contact;
}

fn direction_of(vector: vec2<i32>) -> vec2<i32> {
    return select(normalized(vector), vec2(0, ONE), all(vector == vec2(0)));
}

fn closing(apart: vec2<i32>, axis: vec2<i32>) -> Demand {
    return Demand(axis, clamp(inner(apart, axis) / 2, -ONE / 2, ONE / 2));
}

// A rope has only the first two.
fn demands_of(coupling: Coupling) -> array<Demand, 3> {
    let joint = coupling.joint;
    let apart = within(coupling.points[1] - coupling.points[0], 2 * i32(LARGEST_PART) * ONE);
    let heading = heading_of(coupling.part);
    let speed = i32(coupling.part.speed);
    if coupling.part.kind == PART_ROPE {
        let axis = direction_of(apart);
        let excess = inner(apart, axis) - (joint.size.x + 2) * (ONE / 4);
        return array(Demand(), Demand(axis, min(min(excess, excess / 8), ONE / 8)), Demand());
    }
    let a = body_at(joint.ids.x);
    let b = body_or_ground(joint.ids.y);
    if coupling.part.kind == PART_PISTON {
        let tilt = b.angle - joint.angles.y;
        let axis = turned(rotation_by(tilt), heading * ONE);
        let stroke = dot(joint.size, abs(heading)) * i32(joint.power) * ONE;
        let drive = Demand(axis, clamp((stroke + inner(apart, axis)) / 2, -speed, speed));
        let twist = in_radians(tilt - a.angle + joint.angles.x);
        return array(drive, closing(apart, perp(axis)), Demand(vec2(0), twist / 4));
    }
    let is_heavier = is_negative(minus(b.mass, a.mass));
    let is_frame = joint.mount == MOUNTED_ON && joint.ids.y != GROUND && is_heavier;
    let drive = Demand(vec2(0), heading.x * select(1, -1, is_frame) * speed * i32(joint.power));
    let axis = direction_of(coupling.arms[0]);
    return array(drive, closing(apart, axis), closing(apart, perp(axis)));
}

fn most_gain(coupling: Coupling, mass: Wide) -> i32 {
    let force = product(i32(coupling.part.force), coupling.joint.size.x * coupling.joint.size.y);
    let gain = quotient(force, mass, i32(firstLeadingBit(BODY_GRAVITY)));
    let of_motor = min(ratio(gain, turning_radius(coupling.joint.ids)), ONE);
    let of_pivot = select(i32(PIVOT_FRICTION), of_motor, coupling.joint.power == 1u);
    let of_part = select(of_pivot, min(gain, ONE), coupling.part.kind == PART_PISTON);
    return select(of_part, i32(ROPE_FRICTION), coupling.part.kind == PART_ROPE);
}

fn awake_or_ground(id: u32) -> u32 {
    return select(GROUND, id, id != GROUND && is_awake(body_at(id)));
}

fn add_pair_for(coupling: Coupling) {
    let awake = vec2(awake_or_ground(coupling.joint.ids.x), awake_or_ground(coupling.joint.ids.y));
    let is_swapped = awake.x == GROUND;
    let ids = select(awake, awake.yx, is_swapped);
    if ids.x == GROUND {
        return;
    }
    let pair = atomicAdd(&bodies.pairs, 1u);
    if pair >= tick.room_for_pairs {
        return;
    }
    let is_rope = coupling.part.kind == PART_ROPE;
    moves[pair].ids = ids;
    moves[pair].kind = select(PAIR_JOINED, PAIR_TIED, is_rope);
    moves[pair].used = select(7u, 3u, is_rope);
    moves[pair].most = most_gain(coupling, bodies.slots[ids.x].work.moving_mass);
    let demands = demands_of(coupling);
#for n in range(3)
    moves[pair].contacts[{{ n }}] = contact_for(coupling, demands[{{ n }}], is_swapped);
#endfor
}
