// Adds to each link what the nodes at its ends push, and stops the wind on those that are closed.
// The rule is `stirred` in src/systems/air/cpu/flowing.rs.

#import air/field
#import air/terrain
#import gpu/worklists

fn join_nodes(tile: u32, invocation: u32) {
    let stack = stack_in(tile, invocation);
    if !has_node(stack) {
        return;
    }
    let ends = ends_of(stack);
    let own = pushes_in(ends.own);
    let old = unpacked_winds(stored_winds(stack));
    let across = old.across + (own.across + pushes_in(ends.right).across) / 2;
    let down = old.down + (own.down + pushes_in(ends.below).down) / 2;
    let winds = packed_winds(Winds(
        select(vec4(0), capped(across, TOP_WIND), is_clear_across(ends)),
        select(vec4(0), capped(down, TOP_WIND), is_clear_down(ends)),
    ));
#for n in range(4)
    if has_node(stack + vec2(0, {{ n }})) {
        air[node_index(stack + vec2(0, {{ n }}))].wind = winds[{{ n }}];
    }
#endfor
}
