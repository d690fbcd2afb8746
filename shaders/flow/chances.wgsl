// Row flow, second part: draws each open end's chance. It leaves, for each row of a group, its open ends
// and those that flow this tick. An end at which a liquid with weight meets empty space is left to the surge.

#import dice
#import flow/runs
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import records/flow

@resource var<storage, read_write> moves: array<vec4<u32>>;

@compute @workgroup_size(32)
fn draw_chances(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) row: u32) {
    let segment = enter_segment(workgroup, row);
    let key = tick.key;
    let start = word_index(0u, y / 32u);
    var groups = segment.groups;
    while groups != 0u {
        let group = segment.first_group + firstTrailingBit(groups);
        var ends = open_ends(edges_in(group));
        var flowing = 0u;
        for (var rest = ends; rest != 0u; rest &= rest - 1u) {
            let edge = group * 32u + firstTrailingBit(rest);
            let front = flow_record(slot_of(cell_at(load(start + edge - u32(flows_right)), y % 32u)));
            let presses = front.has_weight;
            ends ^= (u32(presses) & ~(occupied(load_if(presses, start + end_at(edge))) >> (y % 32u))) << (edge % 32u);
            flowing |= u32(succeeds(draw(key, end_at(edge), y, FLOW_CHANCE), front.chance)) << (edge % 32u);
        }
        moves[row_index(group)] = vec4(ends, flowing & ends, 0u, 0u);
        groups &= groups - 1u;
    }
}
