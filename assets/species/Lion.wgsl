// Patrols a square, and gets hungry from fighting.

var<private> hungry: bool;
var<private> steps: u32;

fn eat() -> bool {
    let eats = hungry;
    hungry = false;
    return eats;
}

fn fight(opponent: u32) -> u32 {
    hungry = true;
    return select(POUNCE, ROAR, opponent == CHAR_B);
}

fn walk() -> u32 {
    let side = steps / 5;
    steps = (steps + 1) % 20;
    return vec4(SOUTH, WEST, NORTH, EAST)[side];
}

// Goldenrod3.
fn color() -> u32 { return rgb(205, 155, 29); }

fn glyph() -> u32 { return CHAR_L; }
