// Reactions and decay. A cell has three *turns*: with the cell above or below it, with the one
// beside it, and decay. A cell that has changed takes no further part, so whether a rule comes up
// on a turn depends only on how the block began. That allows three steps:
//
// 1. draws.wgsl makes the draws of all turns, a material at a time.
// 2. turns.wgsl plays in order the few blocks in which a rule has come up.
// 3. products.wgsl finds what each turn that is taken makes of its cells.
//
// Without HOT, all is at room temperature and stays so. Without ASKING, no rule has a condition.

#import gpu/activity
#import reactions/changes
#import reactions/draws
#import reactions/pair
#import reactions/products
#import reactions/rules
#import reactions/turns

fn react(tile: u32, index: u32) {
    let place = place_of(tile, index);
    var blocks = fetch_blocks(place);
    let draws = draw_all(blocks);
    let changed = make_products(&blocks, taken_turns(place, draws.fired));
    put(place, blocks.cells, changed.cells);
#if HOT
    put_steps(place, blocks.steps, changed.steps);
#endif
    if !is_none(draws.restless) {
        mark(place.tile, REACTION_RESTLESS);
    }
}
