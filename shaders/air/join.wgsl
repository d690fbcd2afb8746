// Finds which links are closed, and stops their wind. The others get what their two ends push.
// The rule is `stirred` in src/systems/air/cpu/flowing.rs.

#import air/field
#import air/links
#import air/terrain
#import gpu/worklists

fn join_nodes(tile: u32, invocation: u32) {
    let stack = stack_in(tile, invocation);
    if !has_node(stack) {
        return;
    }
    let own = terrain_of(stack);
    let right = terrain_of(stack + vec2(1, 0));
    let below = vec4(own.yzw, terrain_of(stack + vec2(0, 4)).x);
    let is_clear_across = flagged(own, TO_RIGHT) & flagged(right, TO_LEFT);
    let is_clear_down = flagged(own, TO_BOTTOM) & flagged(below, IS_OPEN);
    links[stack_index(stack)] = packed_links(
        flag_if(is_clear_across, CLEAR_ACROSS)
            | flag_if(is_clear_down, CLEAR_DOWN)
            | flag_if(flagged(own | right, IS_CHOKED), CHOKED_ACROSS)
            | flag_if(flagged(own | below, IS_CHOKED), CHOKED_DOWN)
            | flag_if(flagged(own, IS_STIRRED), WAS_STIRRED),
    );

    let old = unpacked_winds(stored_winds(stack));
    let across = old.across + (pushes_in(own).across + pushes_in(right).across) / 2;
    let down = old.down + (pushes_in(own).down + pushes_in(below).down) / 2;
    let winds = packed_winds(Winds(
        select(vec4(0), capped(across, TOP_WIND), is_clear_across),
        select(vec4(0), capped(down, TOP_WIND), is_clear_down),
    ));
#for n in range(4)
    if has_node(stack + vec2(0, {{ n }})) {
        air[node_index(stack + vec2(0, {{ n }}))].wind = winds[{{ n }}];
    }
#endfor
}
