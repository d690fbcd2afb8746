// What stands on a solid cell. The rule is `load_on` in src/systems/collapse/cpu/survey.rs.

#import collapse/matter
#import collapse/surveyed

fn is_submerged(cell: vec2<i32>) -> bool {
    const_assert DEEPEST_UNDERSIDE == 32u;
    let under = matter_from(cell + vec2(0, 1));
    return (under.liquid & ~under.solid & (under.solid + 1u)) != 0u;
}

fn load_on(cell: vec2<i32>, with_liquid: bool) -> i32 {
    let wet = select(0u, ALL, with_liquid && !is_submerged(cell));
    var weight = 0;
    var at = cell - vec2(0, 1);
    var goes_on = true;
    while goes_on {
        // The column from `at` up, as far as its word goes.
        let top = vec2(at.x, at.y & -32);
        let allowed = rows_in(Bounds(cell - vec2(0, i32(DEEPEST_LOAD)), at), top);
        let matter = matter_at(at);
        let weighing = (matter.powder | (matter.liquid & wet)) & allowed;
        let rows = runs_up_from(bit_of(at) & weighing, weighing);
        goes_on = (rows & 1u) != 0u;
        weight += weight_of_rows(top, rows);
        at.y = top.y - 1;
    }
    return weight;
}
