// A *stack* is four nodes, one under the other, and is named by the first. Its vectors have a
// component for each. A tile has two rows of 16 stacks.

#import air/nodes

const STACKS_ACROSS: u32 = BLOCK_WIDTH / NODE_SIDE;

fn stack_in(tile: u32, nth: u32) -> vec2<i32> {
    let x = tile % tick.strips * STACKS_ACROSS + nth % STACKS_ACROSS;
    return vec2(i32(x), i32(tile / tick.strips * 8u + nth / STACKS_ACROSS * 4u));
}

// The stacks fill whole bands.
fn has_stack(stack: vec2<i32>) -> bool {
    return all(vec2<u32>(stack) < vec2(node_count().x, tick.bands * 8u));
}

fn stack_index(stack: vec2<i32>) -> u32 {
    return u32(stack.y) / 4u * node_count().x + u32(stack.x);
}

struct Winds {
    across: vec4<i32>,
    down: vec4<i32>,
}

fn unpacked_winds(winds: vec4<u32>) -> Winds {
    return Winds(vec4<i32>(winds << vec4(16u)) >> vec4(16u), vec4<i32>(winds) >> vec4(16u));
}

fn packed_winds(winds: Winds) -> vec4<u32> {
    return (vec4<u32>(winds.across) & vec4(0xffffu)) | (vec4<u32>(winds.down) << vec4(16u));
}

fn capped(values: vec4<i32>, most: u32) -> vec4<i32> {
    return clamp(values, vec4(-i32(most)), vec4(i32(most)));
}

fn flagged(words: vec4<u32>, flag: u32) -> vec4<bool> {
    return (words & vec4(flag)) != vec4(0u);
}

fn flag_if(is_set: vec4<bool>, flag: u32) -> vec4<u32> {
    return select(vec4(0u), vec4(flag), is_set);
}
