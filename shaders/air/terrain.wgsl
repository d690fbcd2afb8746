// What the survey found in each node's square. It is the same as `Square` in
// src/systems/air/cpu/squares.rs, and is true only in and near the tiles that are AIRED.

#import air/stacks

// Eight flags, and then the push across and down, with 12 bits each.
@resource var<storage, read_write> terrain: array<u32>;

const IS_OPEN: u32 = 1u;
const TO_LEFT: u32 = 1u << 1u;
const TO_RIGHT: u32 = 1u << 2u;
const TO_BOTTOM: u32 = 1u << 3u;
const IS_CHOKED: u32 = 1u << 4u;
// There was wind at the node, or a material has stirred it.
const IS_STIRRED: u32 = 1u << 5u;
// Some cell can burst, or has a trigger.
const HAS_WALL: u32 = 1u << 6u;
const HAS_TRIGGER: u32 = 1u << 7u;

// Outside the world all is closed.
fn terrain_at(node: vec2<i32>) -> u32 {
    if !has_node(node) {
        return 0u;
    }
    return terrain[node_index(node)];
}

fn terrain_of(stack: vec2<i32>) -> vec4<u32> {
    return vec4(
#for n in range(4)
        terrain_at(stack + vec2(0, {{ n }})),
#endfor
    );
}

fn flagged(words: vec4<u32>, flag: u32) -> vec4<bool> {
    return (words & vec4(flag)) != vec4(0u);
}

fn flag_if(is_set: vec4<bool>, flag: u32) -> vec4<u32> {
    return select(vec4(0u), vec4(flag), is_set);
}

fn packed_pushes(pushes: Winds) -> vec4<u32> {
    let across = vec4<u32>(pushes.across) << vec4(20u);
    return (across >> vec4(12u)) | (vec4<u32>(pushes.down) << vec4(20u));
}

fn pushes_in(words: vec4<u32>) -> Winds {
    return Winds(vec4<i32>(words << vec4(12u)) >> vec4(20u), vec4<i32>(words) >> vec4(20u));
}

// The terrain at both ends of a stack's links.
struct Ends {
    own: vec4<u32>,
    right: vec4<u32>,
    below: vec4<u32>,
}

fn ends_of(stack: vec2<i32>) -> Ends {
    let own = terrain_of(stack);
    return Ends(own, terrain_of(stack + vec2(1, 0)), vec4(own.yzw, terrain_at(stack + vec2(0, 4))));
}

fn is_clear_across(ends: Ends) -> vec4<bool> {
    return flagged(ends.own, TO_RIGHT) & flagged(ends.right, TO_LEFT);
}

fn is_clear_down(ends: Ends) -> vec4<bool> {
    return flagged(ends.own, TO_BOTTOM) & flagged(ends.below, IS_OPEN);
}
