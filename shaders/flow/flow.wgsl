// Row flow, last part: serves the open ends, in one layer.
//
// It decides from the survey alone, which nothing here changes, so every layer makes the same swaps.
// No two runs share a cell, and the swaps are atomic because rows share words.

#import dice
#import flow/givers
#import flow/runs
#import gpu/activity
#import gpu/shared_layer
#import gpu/tick

// As described in chances.wgsl.
@resource var<storage, read_write> moves: array<vec4<u32>>;

fn share_inventory(one: u32, other: u32) {
    let both = atomicLoad(&activity[tile_word(one, CONTENTS)]) | atomicLoad(&activity[tile_word(other, CONTENTS)]);
    atomicOr(&activity[tile_word(one, CONTENTS)], both);
    atomicOr(&activity[tile_word(other, CONTENTS)], both);
}

// The run at `edge` has `count` givers in `span`.
fn serve(edge: u32, span: vec2<u32>, count: u32) {
    let end = end_at(edge);
    let band = y / 32u;
    let giver = nth_giver(span, draw(tick.key, end, y, FLOW_PICK) % count);

    let row = y % 32u;
    let difference = bits_at(word_index(giver, band), row) ^ bits_at(word_index(end, band), row);
    toggle(word_index(giver, band), row, difference);
    toggle(word_index(end, band), row, difference);
    if call.is_first_layer != 0u {
        wake_around(giver, giver, band, 1u << row);
        wake_around(end, end, band, 1u << row);
        if giver / BLOCK_WIDTH != end / BLOCK_WIDTH {
            share_inventory(tile_of(giver, band), tile_of(end, band));
        }
    }
}

@compute @workgroup_size(32)
fn flow(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) row: u32) {
    let segment = enter_segment(workgroup, row);
    var groups = segment.groups;
    var group = 0u;
    // Those that are left in the group, and those that flow.
    var ends = vec2(0u);
    while ends.x != 0u || groups != 0u {
        // Most ends have nothing to give. Rows advance to one that has, so that they are served together.
        var edge = 0u;
        var span = vec2(0u);
        var count = 0u;
        while count == 0u && (ends.x != 0u || groups != 0u) {
            while ends.x == 0u && groups != 0u {
                group = segment.first_group + firstTrailingBit(groups);
                groups &= groups - 1u;
                ends = moves[row_index(group)].xy;
                ends.x = select(ends.y, ends.x, call.is_first_layer != 0u);
            }
            if ends.x != 0u {
                let bit = ends.x & (0u - ends.x);
                ends.x ^= bit;
                edge = group * 32u + firstTrailingBit(bit);
                span = run_at(edge);
                count = count_givers(span);
                if count != 0u && (ends.y & bit) == 0u {
                    mark(tile_of(end_at(edge), y / 32u), RESTLESS);
                    count = 0u;
                }
                // The other layers need not ask again.
                if count == 0u && (ends.y & bit) != 0u {
                    ends.y ^= bit;
                    moves[row_index(group)].y = ends.y;
                }
            }
        }
        if count != 0u {
            serve(edge, span, count);
        }
    }
}
