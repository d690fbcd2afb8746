// Eats everything, scratches everyone, and zigzags to the north-west.

var<private> grizzly: bool;
var<private> went_north: bool;

fn born() { grizzly = random(2) == 1; }

fn eat() -> bool { return true; }

fn fight(opponent: u32) -> u32 { return SCRATCH; }

fn walk() -> u32 {
    went_north = !went_north;
    return select(WEST, NORTH, went_north);
}

// Brown, or snow.
fn color() -> u32 { return select(rgb(255, 250, 250), rgb(165, 42, 42), grizzly); }

fn glyph() -> u32 { return CHAR_B; }
