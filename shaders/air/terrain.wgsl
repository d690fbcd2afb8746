// What the survey found in each node's square. It is the same as `Square` in
// src/systems/air/cpu/squares.rs, and is true only in and near the tiles that are AIRED.

#import air/stacks
#import gpu/quad

// A word for each node of a stack: seven flags, seven bits of bracing, and then the push across and
// down, with nine bits each.
@resource var<storage, read_write> terrain: array<Quad>;

const IS_OPEN: u32 = 1u;
const TO_LEFT: u32 = 1u << 1u;
const TO_RIGHT: u32 = 1u << 2u;
const TO_BOTTOM: u32 = 1u << 3u;
const IS_CHOKED: u32 = 1u << 4u;
// There was wind at the node, or a material has stirred it.
const IS_STIRRED: u32 = 1u << 5u;
const HAS_TRIGGER: u32 = 1u << 6u;
const BRACING_SHIFT: u32 = 7u;

// Outside the world all is closed.
fn terrain_of(stack: vec2<i32>) -> vec4<u32> {
    if !has_stack(stack) {
        return vec4(0u);
    }
    return from_quad(terrain[stack_index(stack)]);
}

fn terrain_at(node: vec2<i32>) -> u32 {
    let words = terrain_of(node & vec2(-1, -4));
    let pair = select(words.xy, words.zw, (node.y & 2) != 0);
    return select(pair.x, pair.y, (node.y & 1) != 0);
}

fn bracing_in(words: vec4<u32>) -> vec4<u32> {
    return (words >> vec4(BRACING_SHIFT)) & vec4(127u);
}

// In the top nine bits.
fn packed_push(push: vec4<i32>) -> vec4<u32> {
    let steps = (push + sign(push) * i32(PUSH_STEP / 2u)) / i32(PUSH_STEP);
    return vec4<u32>(capped(steps, TOP_PUSH)) << vec4(23u);
}

fn unpacked_push(words: vec4<u32>) -> vec4<i32> {
    return (vec4<i32>(words) >> vec4(23u)) * i32(PUSH_STEP);
}

fn packed_pushes(pushes: Winds) -> vec4<u32> {
    return (packed_push(pushes.across) >> vec4(9u)) | packed_push(pushes.down);
}

fn pushes_in(words: vec4<u32>) -> Winds {
    return Winds(unpacked_push(words << vec4(9u)), unpacked_push(words));
}
