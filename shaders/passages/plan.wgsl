// Finds the ends of the runs, and what waits at them. The same as src/cpu/passage.rs.

#import gpu/neighbours
#import passages/runs
#import records/passage

// The cells at the intakes that go by themselves: eagerly, and to a drop.
fn going_alone(intakes: Word, place: vec2<u32>, edge: u32) -> vec2<u32> {
    let traits = traits_of(intakes);
    let source = place - step_across(edge);
    let is_pressed = rows_with(neighbours_across(intakes, source, 1u).cells, LIQUID);
    let sideways = vec2((traits.fluid & ~traits.liquid) | (traits.liquid & is_pressed), traits.liquid);
    return select(sideways, vec2(select(traits.falls, traits.rises, edge == 1u), 0u), edge % 2u == 1u);
}

// Has the tiles planned through whose liquid `pushing` goes. It looks at one word of each, so they may be too many.
fn follow_liquid(place: vec2<u32>, pushing: u32, edge: u32) {
    let stride = step_across(edge) * vec2(BLOCK_WIDTH, 1u);
    let end = vec2(tick.width + BLOCK_WIDTH - 1u, tick.bands);
    var rows = pushing;
    for (var at = place + step_across(edge); rows != 0u && all(at < end); at += stride) {
        let x = min(at.x, tick.width - 1u);
        mark(tile_of(x, at.y), PUSHED);
        let liquid = rows_with(load(at.y * tick.width + x), LIQUID);
        rows &= select(liquid, select(0u, ALL, liquid == ALL), edge % 2u == 1u);
    }
}

fn planned(cells: Word, place: vec2<u32>, passages: u32) -> vec4<u32> {
    let edge = heading();
    let behind = neighbours_across(cells, place, edge ^ 2u);
    let ahead = neighbours_across(cells, place, edge);
    let goes_alone = going_alone(behind.cells, place, edge);
    var starts = vec2(0u);
    var pumps = 0u;
    var rest = passages;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let passage = passage_record(slot);
        let goes = select(vec2(select(0u, ALL, passage.edge == edge), 0u), goes_alone, passage.edge == ANY_HEADING);
        starts |= goes & vec2(rows_in_set(behind.cells, rows, passage.admits));
        pumps |= select(0u, rows, passage.edge == edge);
        rest ^= rows;
    }
    let liquid_ahead = rows_with(ahead.cells, LIQUID);
    follow_liquid(place, pumps & liquid_ahead, edge);
    let ends = ((passages & ~same_material(cells, ahead.cells)) | rows_with(cells, LIQUID)) & ~(liquid_ahead & (pumps | ~passages));
    let open = ends & ahead.inside & ~occupied(ahead.cells);
    // Only sideways does a drop count.
    let under = neighbours_across(ahead.cells, place + step_across(edge), 3u);
    return vec4(starts, ends & (~open | (under.inside & ~occupied(under.cells))), open);
}

@compute @workgroup_size(BLOCK_WIDTH)
fn plan_passages(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = listed_word(workgroup, column);
    if !has_word_at(place.x, place.y) {
        return;
    }
    let cells = load(place.y * tick.width + place.x);
    var plan = vec4(0u);
    // Liquid alone counts only on the second call, which is for the tiles that pumps push through.
    for (var wanted = rows_with(cells, PASSES | (LIQUID * call.follows_liquid)); wanted != 0u; wanted = 0u) {
        plan |= planned(cells, place, rows_with(cells, PASSES));
    }
    moves[padded_index(place.x, place.y)] = to_quad(plan);
}
