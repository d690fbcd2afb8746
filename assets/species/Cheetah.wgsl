// Dashes about, and shows how hungry it is.

var<private> hunger: u32;
var<private> heading: u32;
var<private> steps_left: u32;

fn born() { hunger = random(10); }

fn eat() -> bool {
    if hunger == 0 { return false; }
    hunger -= 1;
    return true;
}

fn fight(opponent: u32) -> u32 { return select(POUNCE, SCRATCH, hunger > 0); }

fn walk() -> u32 {
    if steps_left == 0 {
        heading = random(4);
        steps_left = 3;
    }
    steps_left -= 1;
    return heading;
}

fn color() -> u32 { return rgb(255, 0, 0); }

fn glyph() -> u32 { return CHAR_0 + hunger; }
