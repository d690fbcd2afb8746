// Hands a mask along a line of squares, both ways at once. The SHARING invocations of an item each
// take a *leg* of the line. They sum their legs up, learn what comes in, and then go through them.

// What some squares do to the mask, in x going forward and in y going back.
struct Relay {
    // The bits that they set by themselves, and those that they let through.
    setting: vec2<u32>,
    passing: vec2<u32>,
}

const NO_RELAY = Relay(vec2(0u), vec2(ALL));

fn handed_on(relay: Relay, incoming: vec2<u32>) -> vec2<u32> {
    return relay.setting | (relay.passing & incoming);
}

// `next` is what the mask comes to after `so_far`, on each of its two ways.
fn followed_by(so_far: Relay, next: Relay) -> Relay {
    return Relay(handed_on(next, so_far.setting), so_far.passing & next.passing);
}

// The steps of a line that an invocation takes. Going back, they count from the other end.
struct Leg {
    start: u32,
    end: u32,
}

fn leg_of(invocation: u32, length: u32) -> Leg {
    let each = (length + SHARING - 1u) / SHARING;
    let start = min(invocation % SHARING * each, length);
    return Leg(start, min(start + each, length));
}

var<workgroup> legs: array<Relay, BATCH * SHARING>;

// What comes into an invocation's leg, if `at_ends` comes into the line. The whole workgroup must
// call it.
fn coming_into(leg: Leg, own: Relay, invocation: u32, at_ends: u32) -> vec2<u32> {
    legs[invocation] = own;
    workgroupBarrier();
    var incoming = vec2(at_ends);
    let end = select(0u, invocation, leg.start < leg.end);
    for (var other = invocation - invocation % SHARING; other < end; other += 1u) {
        incoming = handed_on(legs[other], incoming);
    }
    return incoming;
}
