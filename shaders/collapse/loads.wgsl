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

// What the way up a column leaves in `moves` for the way down.
struct Found {
    // The borne cells, and the powder on them.
    members: u32,
    // As heaps.wgsl describes them.
    propped_or_wet: u32,
    waterline: u32,
    // The powder that lies on nothing supported.
    unsupported: u32,
}

fn store_found(index: u32, found: Found) {
    atomicStore(&moves[4u * index], found.members);
    atomicStore(&moves[4u * index + 1u], found.propped_or_wet);
    atomicStore(&moves[4u * index + 2u], found.waterline);
    atomicStore(&moves[4u * index + 3u], found.unsupported);
}

fn found_at(index: u32) -> Found {
    return Found(
#for word in range(4)
        atomicLoad(&moves[4u * index + {{ word }}]),
#endfor
    );
}

fn go_up(x: u32) {
    var lower_bases = 1u;
    var lower_props = 0u;
    var lower_members = 0u;
    var lower_resting = 1u;
    var lower_wet = 0u;
    for (var band = tick.bands - 1u; band < tick.bands; band -= 1u) {
        let own = solids_at(x, band);
        let borne = loose_at(x, band).borne;
        let props = runs_on(own.powder, supported(own), lower_bases);
        let members = borne | runs_on(own.powder, borne, lower_members);
        let stacks = own.solid | own.powder | own.liquid;
        let resting = runs_up_from(supported(own) | (stacks & (lower_resting << 31u)), stacks);
        let wet = own.liquid & resting;
        let propped = borne & on_top_of(props, lower_props);
        let waterline = ~stacks & on_top_of(wet, lower_wet);
        let found = Found(members, propped | wet, waterline, own.powder & ~props);
        store_found(padded_index(x, band), found);
        lower_bases = supported(own) | props;
        lower_props = props;
        lower_members = members;
        lower_resting = resting;
        lower_wet = wet;
    }
}

// Adds the powder under the members, and finds those with no room above them.
fn go_down(x: u32) {
    var upper_members = 0u;
    var upper_obstacles = ALL;
    for (var band = 0u; band < tick.bands; band += 1u) {
        let index = padded_index(x, band);
        let own = solids_at(x, band);
        let found = found_at(index);
        let under = found.unsupported & right_under(found.members, upper_members);
        let members = found.members | runs_from(under, found.unsupported);
        let obstacles = (own.solid | own.powder) & ~members;
        let capped = members & right_under(obstacles, upper_obstacles);
        let free = loose_at(x, band).free;
        let masks = array(members, found.propped_or_wet, capped | found.waterline, free);
        let old = heaps[index];
        heaps[index] = masks;
        // One material may have become another.
        var changed = select(0u, members, age(tile_of(x, band), CHANGED) <= 1u);
#for mask in ["MEMBERS", "PROPPED_OR_WET", "CAPPED_OR_WATERLINE"]
        changed |= old[{{ mask }}] ^ masks[{{ mask }}];
#endfor
        mark_around(HEAPED, x, x, band, changed);
        upper_members = members;
        upper_obstacles = obstacles;
    }
}

// An invocation takes a whole column.
fn find_loads(x: u32) {
    let strip = x / BLOCK_WIDTH;
    let is_reborne = atomicLoad(&spans[strip_word(strip, REBORNE)]) == tick.now;
    let is_due = is_reborne || (has_borne_near(strip) && span_of(strip, CHANGES).y > 0u);
    if is_due && x < tick.width {
        go_up(x);
        go_down(x);
    }
}

fn mask_heaps(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    var mask: SquareMask;
    var present = 0u;
    for (var column = 0u; column < 32u; column += 1u) {
        let members = heap_mask(square.x + column, square.band, MEMBERS);
        mask[column] = members;
        present |= members;
    }
    set_mask(square, &mask, present != 0u);
}

// A heap's highest and lowest cells are on its rim.
fn span_heaps(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if square.is_inside {
        extend_span(square.x / BLOCK_WIDTH, FALLERS, square.band);
        extend_span(square.x / BLOCK_WIDTH, RISERS, square.band);
    }
    if square.is_inside && atomicLoad(&components[square_word(square.index, SQUARE_NOTE)]) != 0u {
        mark(square.tile, HEAPED);
        mark(square.tile, RESTLESS);
    }
}
