// Shows each enemy the cape that tells what it will do next, and does what beats that.
// It passes for a stone. Beside a lion it passes for a bear, which invites a roar, and beside a
// species that it does not know for a lion, which invites a scratch.

var<private> cape: u32 = CHAR_S;
var<private> saw_stranger: bool;
var<private> next_meal_tires: bool;
var<private> heading: u32;

// Sleepers lose every fight, so it takes the tiring meal only in peace.
fn eat() -> bool {
    if next_meal_tires && saw_stranger { return false; }
    next_meal_tires = !next_meal_tires;
    return true;
}

fn fight(opponent: u32) -> u32 {
    if opponent == CHAR_B || (opponent > CHAR_0 && opponent <= CHAR_9) { return ROAR; }
    if opponent == CHAR_0 { return SCRATCH; }
    if opponent == CHAR_S || cape == CHAR_B { return POUNCE; }
    if opponent == CHAR_L { return SCRATCH; }
    if cape == CHAR_L { return ROAR; }
    return select(SCRATCH, POUNCE, random(2) == 0);
}

fn walk() -> u32 {
    if random(8) == 0 { heading = random(4); }
    let courting = random(2) == 0;
    cape = CHAR_S;
    saw_stranger = false;
    var best = heading;
    var best_worth = 0;
    for (var direction = NORTH; direction <= WEST; direction++) {
        let seen = neighbor(direction);
        var worth = 3;
        if seen == EMPTY {
            worth = 0;
        } else if seen == FOOD {
            worth = 1;
        } else if seen == CHAR_S {
            worth = select(0, 2, courting);
        }
        if worth == 3 && seen != CHAR_B && (seen < CHAR_0 || seen > CHAR_9) {
            cape = select(CHAR_L, CHAR_B, seen == CHAR_L);
        }
        saw_stranger |= worth == 3;
        if worth > best_worth {
            best = direction;
            best_worth = worth;
        }
    }
    return best;
}

fn color() -> u32 { return rgb(64, 156, 255); }

fn glyph() -> u32 { return cape; }
