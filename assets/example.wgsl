// Every behaviour is optional. Besides WGSL there are neighbor(direction), position(),
// world_size(), random(choices) and rgb(red, green, blue).

// Each critter remembers its own.
var<private> heading: u32;

fn born() { heading = random(4); }

fn eat() -> bool { return true; }

// NORTH, EAST, SOUTH, WEST or STAY.
fn walk() -> u32 {
    for (var way = NORTH; way <= WEST; way++) {
        if neighbor(way) == FOOD { return way; }
    }
    return heading;
}

// ROAR beats SCRATCH, which beats POUNCE, which beats ROAR.
fn fight(opponent: u32) -> u32 {
    return select(ROAR, POUNCE, opponent == CHAR_L);
}

fn color() -> u32 { return rgb(120, 220, 255); }

fn glyph() -> u32 { return CHAR_G; }
