// The rounds of src/systems/collapse/cpu/solver.rs.
//
// A body has two copies of its speeds. A round reads one, and brings the other up to date: each
// pair adds to that what it changed in this round and in the one before.

#import collapse/pairs
#import gpu/worklists

fn speeds_of(id: u32, copy: u32) -> vec3<i32> {
    if id == GROUND {
        return vec3(0);
    }
    return vec3(
#for n in range(3)
        atomicLoad(&bodies.slots[id].work.speeds[3u * copy + {{ n }}u]),
#endfor
    );
}

fn times_each(vector: vec3<i32>, by: i32) -> vec3<i32> {
    return vec3(scaled(vector.xy, by), times(vector.z, by));
}

// Works out what depends on the number of pairs that each body is in.
fn share_masses(pair: u32, ids: vec2<u32>, used: u32) {
    let first = atomicLoad(&bodies.slots[ids.x].work.shares);
    let second = select(atomicLoad(&bodies.slots[ids.y].work.shares), 1, ids.y == GROUND);
    let part = share_of_first(ids);
    let own = product(part, first);
    var yielding = quotient(own, plus(own, product(ONE - part, second)), 16);
    if ids.y != GROUND && has_flag(ids.x, BODY_TIED) && has_flag(ids.y, BODY_TIED) {
        yielding = clamp(yielding, ONE / 4, ONE * 3 / 4);
    }
    moves[pair].most = min(ratio(moves[pair].most * min(first, 1024), yielding), i32(HARDEST_PULL));
    moves[pair].yielding = yielding;
    moves[pair].parts = vec2(ratio(1, first), ratio(1, second));
    moves[pair].changes = array<array<i32, 3>, 2>();
    for (var rest = used; rest != 0u; rest &= rest - 1u) {
        let contact = moves[pair].contacts[firstTrailingBit(rest)];
        let straight = select(ONE, ONE / 64, all(contact.normal == vec2(0)));
        let gives = straight + vec2(
            give_of(contact.first_levers.x, contact.second_levers.x, yielding),
            give_of(contact.first_levers.y, contact.second_levers.y, yielding),
        );
        let hardness = vec2(ratio(ONE, gives.x), ratio(ONE, gives.y));
        moves[pair].contacts[firstTrailingBit(rest)].hardness = hardness;
    }
}

fn give_of(first: i32, second: i32, yielding: i32) -> i32 {
    return times(yielding, times(first, first)) + times(ONE - yielding, times(second, second));
}

// The impulse along its normal that a contact can give, of those nearest to `wanted`, and the most
// that it can then give across that.
fn allowed_push(pair: u32, nth: u32, wanted: i32) -> vec2<i32> {
    let kind = moves[pair].kind;
    let most = select(i32(HARDEST_PULL), moves[pair].most, nth == 0u);
    let held = clamp(wanted, select(-most, 0, kind == PAIR_TIED && nth != 0u), most);
    let push = max(wanted, 0);
    return select(vec2(held, 0), vec2(push, times(i32(FRICTION), push)), kind == PAIR_TOUCHING);
}

struct Speeds {
    first: vec3<i32>,
    second: vec3<i32>,
}

fn speed_along(speeds: Speeds, axis: vec2<i32>, levers: vec2<i32>) -> i32 {
    let first = inner(speeds.first.xy, axis) + times(speeds.first.z, levers.x);
    return first - inner(speeds.second.xy, axis) - times(speeds.second.z, levers.y);
}

fn pushed(speeds: Speeds, axis: vec2<i32>, levers: vec2<i32>, by: i32, yielding: i32) -> Speeds {
    return Speeds(
        speeds.first + times_each(vec3(axis, levers.x), times(by, yielding)),
        speeds.second - times_each(vec3(axis, levers.y), times(by, ONE - yielding)),
    );
}

fn solve_contact(pair: u32, nth: u32, before: Speeds, yielding: i32) -> Speeds {
    let contact = moves[pair].contacts[nth];
    let along = vec2(contact.first_levers.x, contact.second_levers.x);
    let lacking = contact.goals.x - speed_along(before, contact.normal, along);
    let allowed = allowed_push(pair, nth, contact.impulses.x + times(lacking, contact.hardness.x));
    let push = allowed.x;
    let parted = pushed(before, contact.normal, along, push - contact.impulses.x, yielding);

    let across = vec2(contact.first_levers.y, contact.second_levers.y);
    let sliding = speed_along(parted, perp(contact.normal), across) - contact.goals.y;
    let grip = allowed.y;
    let rub = clamp(contact.impulses.y - times(sliding, contact.hardness.y), -grip, grip);
    moves[pair].contacts[nth].impulses = vec2(push, rub);
    return pushed(parted, perp(contact.normal), across, rub - contact.impulses.y, yielding);
}

// Takes the impulses further the way that they are going.
fn run_ahead(pair: u32, nth: u32, before: Speeds, yielding: i32, momentum: i32) -> Speeds {
    let contact = moves[pair].contacts[nth];
    let wanted = contact.impulses + scaled(contact.impulses - contact.solved, momentum);
    let allowed = allowed_push(pair, nth, wanted.x);
    let ahead = vec2(allowed.x, clamp(wanted.y, -allowed.y, allowed.y));
    moves[pair].contacts[nth].solved = contact.impulses;
    moves[pair].contacts[nth].impulses = ahead;
    let change = ahead - contact.impulses;
    let along = vec2(contact.first_levers.x, contact.second_levers.x);
    let across = vec2(contact.first_levers.y, contact.second_levers.y);
    let parted = pushed(before, contact.normal, along, change.x, yielding);
    return pushed(parted, perp(contact.normal), across, change.y, yielding);
}

fn solve_pair(pair: u32, round: u32) {
    let used = moves[pair].used;
    if used == 0u {
        return;
    }
    let ids = moves[pair].ids;
    if round == 0u {
        share_masses(pair, ids, used);
    }
    let yielding = moves[pair].yielding;
    let start = Speeds(speeds_of(ids.x, 1u - round % 2u), speeds_of(ids.y, 1u - round % 2u));
    var speeds = start;
    for (var sweep = 0u; sweep < SOLVER_PASSES; sweep += 1u) {
        var rest = used;
        while rest != 0u {
            let nth = select(firstTrailingBit(rest), firstLeadingBit(rest), sweep % 2u == 1u);
            speeds = solve_contact(pair, nth, speeds, yielding);
            rest ^= 1u << nth;
        }
    }
    let momentum = select(i32(round) * ONE / i32(round + 2u), 0, round + 1u == SOLVER_ROUNDS);
    for (var rest = used; rest != 0u; rest &= rest - 1u) {
        speeds = run_ahead(pair, firstTrailingBit(rest), speeds, yielding, momentum);
    }
    add_change(pair, 0u, round, speeds.first - start.first);
    if ids.y != GROUND {
        add_change(pair, 1u, round, speeds.second - start.second);
    }
}

fn add_change(pair: u32, side: u32, round: u32, alone: vec3<i32>) {
    let id = moves[pair].ids[side];
    let change = times_each(alone, moves[pair].parts[side]);
    let first = round % 2u * 3u;
#for n in range(3)
    let due{{ n }} = moves[pair].changes[side][{{ n }}] + change[{{ n }}];
    atomicAdd(&bodies.slots[id].work.speeds[first + {{ n }}u], due{{ n }});
    moves[pair].changes[side][{{ n }}] = change[{{ n }}];
#endfor
}

// In a large world, each round is a call.
fn solve_round(pair: u32) {
    if pair != NO_ITEM {
        solve_pair(pair, call.round);
    }
}

var<workgroup> pair_count: u32;

// In a small one, a single workgroup does them all.
fn solve_all_rounds(item: u32, invocation: u32) {
    if invocation == 0u {
        let pairs = atomicLoad(&bodies.pairs);
        pair_count = select(0u, pairs, pairs <= tick.room_for_pairs);
    }
    let count = workgroupUniformLoad(&pair_count);
    for (var round = select(0u, SOLVER_ROUNDS, count == 0u); round < SOLVER_ROUNDS; round += 1u) {
        for (var pair = invocation; pair < count; pair += SHARING) {
            solve_pair(pair, round);
        }
        storageBarrier();
    }
}
