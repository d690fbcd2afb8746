// Adds valves and pumps to the inventory of the changed tiles, which is not yet up to date.

#import gpu/activity
#import gpu/neighbours

fn find_passages(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if square_contains(square, PASSES) {
        add_contents(tile, PASSES);
    }
}
