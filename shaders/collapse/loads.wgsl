// Finds the members of heaps, and what bears them.

#import collapse/heaps
#import collapse/masks
#import collapse/spans
#import gpu/activity
#import gpu/components/mask

// The runs of `rows` that lie on one of `base`. `lower` has both for the next word down.
fn runs_on(rows: u32, base: u32, lower: u32) -> u32 {
    return runs_up_from(rows & on_top_of(base, lower), rows);
}

// Goes up the whole column, and then down it. In between, `moves` holds what the way up has found.
@compute @workgroup_size(BLOCK_WIDTH)
fn find_loads(@builtin(global_invocation_id) id: vec3<u32>) {
    let x = id.x;
    let strip = x / BLOCK_WIDTH;
    let is_due = atomicLoad(&spans[strip_word(strip, REBORNE)]) == tick.now || (has_borne_near(strip) && span_of(strip, CHANGES).y > 0u);
    let count = select(0u, tick.bands, is_due && x < tick.width);

    var lower_held = 1u;
    var lower_props = 0u;
    var lower_members = 0u;
    var lower_supported = 1u;
    var lower_wet = 0u;
    for (var band = count - 1u; band < count; band -= 1u) {
        let own = solids_at(x, band);
        let borne = loose_at(x, band).borne;
        let props = runs_on(own.powder, held(own), lower_held);
        let members = borne | runs_on(own.powder, borne, lower_members);
        let stacks = own.solid | own.powder | own.liquid;
        let supported = runs_up_from(held(own) | (stacks & (lower_supported << 31u)), stacks);
        let wet = own.liquid & supported;
        let found = array(members, (borne & on_top_of(props, lower_props)) | wet, ~stacks & on_top_of(wet, lower_wet), own.powder & ~props);
#for word in range(4)
        atomicStore(&moves[padded_index(x, band) * 4u + {{ word }}], found[{{ word }}]);
#endfor
        lower_held = held(own) | props;
        lower_props = props;
        lower_members = members;
        lower_supported = supported;
        lower_wet = wet;
    }

    var upper_members = 0u;
    var upper_obstacles = ALL;
    for (var band = 0u; band < count; band += 1u) {
        let index = padded_index(x, band);
        let own = solids_at(x, band);
        let unheld = atomicLoad(&moves[index * 4u + 3u]);
        var members = atomicLoad(&moves[index * 4u]);
        members |= runs_from(unheld & right_under(members, upper_members), unheld);
        let obstacles = (own.solid | own.powder) & ~members;
        let capped = members & right_under(obstacles, upper_obstacles);
        let masks = array(members, atomicLoad(&moves[index * 4u + 1u]), capped | atomicLoad(&moves[index * 4u + 2u]), loose_at(x, band).free);
        let old = heaps[index];
        heaps[index] = masks;
        // One material may have become another.
        let touched = select(0u, members, age(tile_of(x, band), CHANGED) <= 1u);
        mark_around(HEAPED, x, x, band, touched | (old[0] ^ masks[0]) | (old[1] ^ masks[1]) | (old[2] ^ masks[2]));
        upper_members = members;
        upper_obstacles = obstacles;
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn mask_heaps(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    var present = 0u;
    for (var column = 0u; column < 32u; column += 1u) {
        new_mask[column] = heap_mask(square.x + column, square.band, MEMBERS);
        present |= new_mask[column];
    }
    if square.is_inside {
        set_mask(square, present != 0u);
    }
}

// A heap's highest and lowest cells are on its rim.
@compute @workgroup_size(2u * TILE_BATCH)
fn span_heaps(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    if square.is_inside {
        extend_span(square.x / BLOCK_WIDTH, FALLERS, square.band);
        extend_span(square.x / BLOCK_WIDTH, RISERS, square.band);
    }
    if square.is_inside && atomicLoad(&components[square_word(square.index, SQUARE_NOTE)]) != 0u {
        mark(square.tile, HEAPED);
        mark(square.tile, RESTLESS);
    }
}
