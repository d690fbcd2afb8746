// The start of the phase: what is in the tiles that have changed.

#import collapse/matter
#import collapse/surveyed
#import gpu/activity
#import gpu/traits
#if HAS_PARTS
#import collapse/waiting
#endif

@resource var new_surveyed: texture_storage_2d<rgba32uint, write>;

// The planes of `sorted` for a material.
fn planes_for(traits: u32) -> vec4<bool> {
    let is_flame = (traits & (FLASH | FLAME)) != 0u;
    let is_solid = (traits & LOOSE) == 0u;
    let is_heavy = (traits & (ANCHORED | LIQUID | POWDER)) != 0u;
    let is_light = (traits & (LOOSE | LIQUID)) == LOOSE;
    return select(vec4(is_solid, is_heavy, is_light, false), vec4(vec3(false), true), is_flame);
}

fn survey_matter(tile: u32, column: u32) {
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    if x >= tick.width || band >= tick.bands {
        return;
    }
    let index = word_index(x, band);
    let cells = load(index);
    var planes = vec4(vec2(~rows_inside(band)), 0u, 0u);
    let top = vec2(i32(x), i32(band * 32u));
    var waiting = 0u;
    var belts = 0u;
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        planes |= select(vec4(0u), vec4(rows), planes_for(trait_bits(slot)));
#if HAS_PARTS
        if makes_joints(part_record(slot)) {
            waiting |= waiting_rows(top, slot, rows);
        }
        belts |= select(0u, rows, part_record(slot).kind == PART_BELT);
#endif
        rest ^= rows;
    }
    planes[FLAME_PLANE] |= waiting | belts;
#for n in range(LAYERS)
    if surveyed_texel({{ n }}u, top).y < textureDimensions(new_surveyed).y {
        textureStore(new_surveyed, surveyed_texel({{ n }}u, top), cells.layers[{{ n }}]);
    }
#endfor
    let was_anchored = matter_at(top).anchored;
    let anchored = planes[SOLID_PLANE] & planes[HEAVY_PLANE];
    let movable = planes[SOLID_PLANE] & ~anchored;
    let was_held = holds_at(top, HELD_PLANE);
    let was_owned = holds_at(top, OWNED_PLANE);
    let owned = was_owned & movable & ~waiting;
    let holds = vec4(was_held & movable & ~waiting, owned, 0u, 0u);
    sorted[index] = to_quad(planes);
#for n in range(4)
    atomicStore(&holds0[index][{{ n }}], holds[{{ n }}]);
#endfor
    if (movable & ~owned) != was_held || anchored != was_anchored || age(tile, REVISIT) == 0u {
        mark(0u, GROUND_CHANGED);
    }
    if waiting != 0u {
        mark(0u, GROUND_CHANGED);
        mark(tile, AWAITING);
    }
    if movable != 0u {
        mark(tile, BUILT);
    }
    mark_around(BUILT, x, x, band, select(0u, 1u, belts != 0u));
    if owned != was_owned {
        mark(tile, ERODED);
    }
    let heavy = planes[HEAVY_PLANE] & ~planes[SOLID_PLANE];
    if (heavy & ~planes[LIGHT_PLANE]) != 0u {
        mark(tile, SOAKED);
    }
    if (heavy & planes[LIGHT_PLANE]) != 0u {
        mark(tile, DUSTED);
    }
    if ((heavy & planes[LIGHT_PLANE]) | ((anchored | was_held) & rows_inside(band))) != 0u {
        mark(tile, GROUNDED);
    }
}
