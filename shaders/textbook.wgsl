// The textbook rule, and the benchmark's baseline: one word a cell, one invocation a 2×2 block,
// in place. Only cells that change are written.

#import gpu/tick

// The low MOTION_BITS say how a cell moves; the rest is carried along.
@resource var<storage, read_write> cells: array<u32>;

// A block's cells are a vector: the left and the right of one row, and then of the other.
fn upside_down(block: vec4<u32>) -> vec4<u32> {
    return block.zwxy;
}

fn is_of_kind(row: vec2<u32>, kind: u32) -> vec2<bool> {
    return (row & vec2((1u << MOTION_BITS) - 1u)) == vec2(kind);
}

// Moves `kind` from the first row of the block to the second: straight, or else diagonally.
fn shift(block: vec4<u32>, kind: u32) -> vec4<u32> {
    var near = block.xy;
    var far = block.zw;
    let straight = is_of_kind(near, kind) & (far == vec2(0u));
    far = select(far, near, straight);
    near = select(near, vec2(0u), straight);
    let diagonal = is_of_kind(near, kind) & ((near.yx | far.yx) == vec2(0u));
    return vec4(select(near, vec2(0u), diagonal), select(far, near.yx, diagonal.yx));
}

fn cell_or_wall(at: u32, inside: bool) -> u32 {
    var cell = FIXED;
    if inside {
        cell = cells[at];
    }
    return cell;
}

fn update(at: u32, before: u32, after: u32) {
    if after != before {
        cells[at] = after;
    }
}

@compute @workgroup_size(64, 2)
fn textbook(@builtin(global_invocation_id) id: vec3<u32>) {
    // The textbook's checkerboard has two positions, and `shift_y` alternates between them.
    let corner = id.xy * 2u - tick.shift_y;
    let xs = corner.x + vec4(0u, 1u, 0u, 1u);
    let ys = corner.y + vec4(0u, 0u, 1u, 1u);
    let inside = (xs < vec4(tick.width)) & (ys < vec4(tick.height));
    let at = select(vec4(0u), ys * tick.width + xs, inside);
    let before = vec4(
#for n in range(4)
        cell_or_wall(at[{{ n }}], inside[{{ n }}]),
#endfor
    );
    let risen = upside_down(shift(upside_down(before), RISING));
    let after = shift(risen, FALLING);
#for n in range(4)
    update(at[{{ n }}], before[{{ n }}], after[{{ n }}]);
#endfor
}
