// Finds the ends of the runs, and what waits at them. The rule is in src/systems/passages/cpu.rs.

#import gpu/neighbours
#import passages/runs
#import records/passage

// The rows whose intake has a cell that would go toward `edge` by itself.
fn going_alone(intakes: Word, place: vec2<u32>, edge: u32) -> RunStarts {
    let traits = traits_of(intakes);
    if is_up_or_down(edge) {
        return RunStarts(select(traits.falls, traits.rises, edge == HEADING_UP), 0u);
    }
    // A liquid goes sideways only where that lowers something: the liquid above it, or itself.
    let above = neighbours_across(intakes, place - step_across(edge), HEADING_UP);
    let pressed = traits.liquid & rows_with(above.cells, LIQUID);
    let gases = traits.fluid & ~traits.liquid;
    return RunStarts(gases | pressed, traits.liquid);
}

// Marks the tiles through whose liquid the pumps in `pushing` may push, so that they are planned
// too. It looks at one word of each tile, and so may mark more than it needs to.
fn follow_liquid(place: vec2<u32>, pushing: u32, edge: u32) {
    let stride = step_across(edge) * vec2(BLOCK_WIDTH, 1u);
    let end = vec2(tick.width + BLOCK_WIDTH - 1u, tick.bands);
    var rows = pushing;
    for (var at = place + step_across(edge); rows != 0u && all(at < end); at += stride) {
        let x = min(at.x, tick.width - 1u);
        mark(tile_of(x, at.y), PUSHED);
        let liquid = rows_with(load(word_index(x, at.y)), LIQUID);
        // Up or down, a push gets past a word only if that is all liquid.
        let is_stopped = is_up_or_down(edge) && liquid != ALL;
        rows &= select(liquid, 0u, is_stopped);
    }
}

// The starts and ends in one word, for the round toward `edge`.
fn planned(cells: Word, place: vec2<u32>, edge: u32) -> RunPlan {
    let passages = rows_with(cells, PASSES);
    let intakes = neighbours_across(cells, place, edge ^ 2u).cells;
    let alone = going_alone(intakes, place, edge);
    var plan: RunPlan;
    // Those that drive this way.
    var pumps = 0u;
    var rest = passages;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let passage = passage_record(slot);
        let admitted = rows_in_set(intakes, rows, passage.admits);
        if passage.edge == ANY_HEADING {
            plan.starts.eager |= admitted & alone.eager;
            plan.starts.to_drop |= admitted & alone.to_drop;
        } else if passage.edge == edge {
            plan.starts.eager |= admitted;
            pumps |= rows;
        }
        rest ^= rows;
    }

    let ahead = neighbours_across(cells, place, edge);
    let liquid_ahead = rows_with(ahead.cells, LIQUID);
    follow_liquid(place, pumps & liquid_ahead, edge);
    let last_of_passage = passages & ~same_material(cells, ahead.cells);
    let pushing_on = liquid_ahead & (pumps | ~passages);
    plan.ends.rows = (last_of_passage | rows_with(cells, LIQUID)) & ~pushing_on;
    plan.ends.open = plan.ends.rows & ahead.inside & ~occupied(ahead.cells);
    // This is right only for a sideways run, and no other asks for a drop.
    let under = neighbours_across(ahead.cells, place + step_across(edge), HEADING_DOWN);
    plan.ends.over_drop = plan.ends.open & under.inside & ~occupied(under.cells);
    return plan;
}

fn plan_passages(tile: u32, column: u32) {
    let place = word_in_tile(tile, column);
    if !has_word_at(place.x, place.y) {
        return;
    }
    let cells = load(word_index(place.x, place.y));
    // Liquid alone counts only on the second call, which is for the tiles that pumps push through.
    let wanted = PASSES | select(0u, LIQUID, call.follows_liquid != 0u);
    var plan: RunPlan;
    if rows_with(cells, wanted) != 0u {
        plan = planned(cells, place, heading());
    }
    store_run_plan(place, plan);
}
