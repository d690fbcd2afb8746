// A *stack* is four nodes, one under the other, and is named by the first. Its vectors have a
// component for each. A tile has two rows of 16 stacks.

#import air/nodes

const STACKS_ACROSS: u32 = BLOCK_WIDTH / NODE_SIDE;

fn stack_in(tile: u32, nth: u32) -> vec2<i32> {
    let x = tile % tick.strips * STACKS_ACROSS + nth % STACKS_ACROSS;
    return vec2(i32(x), i32(tile / tick.strips * 8u + nth / STACKS_ACROSS * 4u));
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
