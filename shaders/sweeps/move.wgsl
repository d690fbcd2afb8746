// A *move* says which way each of the 32 cells of a word goes. It is four masks: the cells that go
// left, right, ahead and behind. A diagonal is in two of them, and a cell that stays in none.

#import gpu/planes

// It is a vector, so that `&` and `|` work on a whole move, and so that it can be sent as `Mail`.
alias Move = vec4<u32>;

fn going_left(way: Move) -> u32 {
    return way.x;
}

fn going_right(way: Move) -> u32 {
    return way.y;
}

fn going_ahead(way: Move) -> u32 {
    return way.z;
}

fn going_behind(way: Move) -> u32 {
    return way.w;
}

fn going_anywhere(way: Move) -> u32 {
    return any_of(way);
}

// Diagonals are among these.
fn going_sideways(way: Move) -> u32 {
    return going_left(way) | going_right(way);
}

fn going_straight_ahead(way: Move) -> u32 {
    return going_ahead(way) & ~going_sideways(way);
}

fn leaving_row(way: Move) -> u32 {
    return going_ahead(way) | going_behind(way);
}

// The move of the cells in `rows` alone.
fn only(way: Move, rows: u32) -> Move {
    return way & Move(rows);
}
