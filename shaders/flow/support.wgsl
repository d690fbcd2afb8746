// Carries support up from the floor and down from the roof, in each group that has been surveyed.

#import flow/layout
#import gpu/relay
#import gpu/tick

// As layout.wgsl describes them.
@resource var<storage, read_write> supports: array<Support>;
@resource var<storage, read> outlets: array<u32>;

// The group's place in the band that lies `step` from the roof, and in that `step` from the floor.
fn supports_at(group: u32, step: u32) -> vec2<u32> {
    return vec2(support_index(group, step), support_index(group, tick.bands - 1u - step));
}

fn relay_of(at: vec2<u32>) -> Relay {
    let firm = vec2(supports[at.x].from_above.firm, supports[at.y].from_below.firm);
    return Relay(firm, vec2(supports[at.x].from_above.passing, supports[at.y].from_below.passing));
}

fn carry_support(group: u32, invocation: u32) {
    let is_new = group < groups_across() && outlets[surveyed_word(group)] == tick.now;
    let leg = leg_of(invocation, select(0u, tick.bands, is_new));
    var own = NO_RELAY;
    for (var step = leg.start; step < leg.end; step += 1u) {
        own = followed_by(own, relay_of(supports_at(group, step)));
    }
    var backed = coming_into(leg, own, invocation, ALL);
    for (var step = leg.start; step < leg.end; step += 1u) {
        let at = supports_at(group, step);
        supports[at.x].from_above.backed = backed.x;
        supports[at.y].from_below.backed = backed.y;
        backed = handed_on(relay_of(at), backed);
    }
}
