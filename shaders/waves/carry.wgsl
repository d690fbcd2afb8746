// Moves the cells of waves. Each column fetches those that it gains or spills, and no two fetch the
// same. The same as src/systems/waves/cpu/moves.rs.

#import gpu/particles
#import gpu/scan
#import waves/columns
#import waves/floors
#import waves/spills

const SCANNED: u32 = SHARING;

// The cells that cross one side of a column, going one `way`.
fn crossing(place: Place, side: i32, way: i32) -> i32 {
    return max(way * crossing_from(side_at(place, side)), 0);
}

// What a column gains from the left, or if that is below 0, loses to the right.
fn rightward_gain(place: Place) -> i32 {
    return crossing(place, -1, 1) - crossing(place, 1, 1);
}

// The cells that a column can give, up to `wanted`. None is in the stock of two.
fn stock_of(top: vec2<i32>, shape: u32, wanted: i32) -> i32 {
    var stock = run_length(top, 1, min(wanted, select(i32(MOST_RISE), 1, (shape & IS_FOOT) != 0u)));
    for (var band = u32(top.y) / 32u + 1u; i32(band * 32u) < top.y + stock; band += 1u) {
        let lower = shape_at(Place(u32(top.x), band));
        stock = select(stock, min(stock, top_row(lower, band) - top.y), lower != 0u);
    }
    return stock;
}

// Where the search for givers has got to. It only goes upstream, as it goes down the stack.
struct Giver {
    place: Place,
    arriving: i32,
    // The row of the lowest cell of its part of the stack, and the first that it cannot give.
    first: i32,
    stop: i32,
}

fn giver_of(nth: i32, start: Place, way: i32) -> Giver {
    var place = start;
    var side = side_at(place, -way);
    while way * crossing_from(side) > nth {
        place = target_of(link_from(side), place, -way);
        side = side_at(place, -way);
    }
    let shape = atomicLoad(&moves[column_word(place, SHAPE)]);
    let top = vec2(i32(place.x), top_row(shape, place.y));
    // What goes left lies under what goes right.
    let over = select(0, max(-rightward_gain(place), 0), way < 0);
    let arriving = max(way * crossing_from(side), 0);
    let stock = stock_of(top, shape, over + nth - arriving + 1);
    return Giver(place, arriving, top.y + over, top.y + stock);
}

// Takes a cell out of the world.
fn taken(at: vec2<u32>) -> Particle {
    let particle = particle_at(at, may_contain(tile_at(at), LADEN));
    toggle_and_wake(at, particle);
    return particle;
}

// `first_ball` is the id of the first that it spills.
fn carry_one_way(top: vec2<i32>, shape: u32, way: i32, first_ball: u32) {
    let place = place_of(top);
    let link = link_from(side_at(place, way));
    let leaving = crossing(place, way, way);
    // What comes from the right lies on top of what comes from the left.
    let under = select(0, max(rightward_gain(place), 0), way < 0);
    let wanted = crossing(place, -way, way) - leaving;
    let room = run_length(top - vec2(0, 1), -1, min(wanted + under, i32(MOST_RISE)));
    let gain = max(min(wanted, room - under), 0);
    var to = vec2<u32>(top - vec2(0, 1 + under));
    var giver = Giver(place, i32(MAX_SIDE), 0, 0);
    for (var nth = leaving + gain - 1; nth >= select(leaving, 0, link.kind == END); nth -= 1) {
        if giver.arriving > nth {
            giver = giver_of(nth, giver.place, way);
        }
        let cell = vec2(giver.place.x, u32(giver.first + nth - giver.arriving));
        let is_spilled = nth < leaving;
        let id = first_ball + u32(nth);
        // At the limit on balls, nothing spills.
        let has_room = !is_spilled || id < MAX_BALLS;
        let is_given = has_room && i32(cell.y) < giver.stop;
        var particle = Particle();
        if is_given {
            particle = taken(cell);
        }
        if is_spilled && has_room {
            var ball = spilled_ball(Spill(top, shape, link, way, leaving), nth);
            ball.cell |= particle.x | select(RISING, 0u, is_given);
            ball.carried = particle.y;
            throw_ball(id, ball, has_first_layer());
        } else if is_given {
            toggle_and_wake(to, particle);
            add_contents(tile_at(to), contents_of(tile_at(cell)));
            to -= vec2(0u, 1u);
        }
    }
}

fn spilled_by(place: Place, side: i32) -> u32 {
    return u32(select(0, crossing(place, side, side), link_from(side_at(place, side)).kind == END));
}

// Starts a wave on the top at rest that a column faces across a lid, if there is one.
fn disturb_beyond(top: vec2<i32>, side: i32) {
    let link = link_from(side_at(place_of(top), side));
    if link.kind == RESTING {
        let other = top + vec2(side * i32(link.high), i32(link.low) - i32(LID_ROWS_ABOVE));
        let word = place_word(u32(other.x), u32(other.y) / 32u);
        atomicMax(&waves[word], packed_place(other.y, i32(WAVE_LIFE)));
        keep_rolling(other);
    }
}

fn carry_waves(tile: u32, column: u32) {
    let place = place_in_tile(tile, column);
    let shape = shape_at(place);
    var spilled = vec2(0u);
    if shape != 0u {
        spilled = vec2(spilled_by(place, -1), spilled_by(place, 1));
    }
    let before = running_total(spilled, column) - spilled;
    if shape == 0u {
        return;
    }
    let top = vec2(i32(place.x), top_row(shape, place.y));
    let first_ball = ledger.tiles[tile].first + before.x + before.y;
    for (var way = -1; way <= 1; way += 2) {
        carry_one_way(top, shape, way, first_ball + select(0u, spilled.x, way > 0));
        disturb_beyond(top, way);
    }
}
