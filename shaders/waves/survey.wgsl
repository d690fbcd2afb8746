// Finds the columns whose surface is in motion. The same as src/systems/waves/cpu/columns.rs.

#import pressure/cells
#import waves/columns
#import waves/floors

// A mask of a word, and of those above and below it.
alias Tall = vec3<u32>;

// Each row of the results speaks of the row so many below it, or above it.
fn below(mask: Tall, rows: u32) -> u32 {
    return (mask.y >> rows) | (mask.z << (32u - rows));
}

fn above(mask: Tall, rows: u32) -> u32 {
    return (mask.y << rows) | (mask.x >> (32u - rows));
}

struct TallCells {
    wet: Tall,
    empty: Tall,
    fixed: Tall,
    border: Tall,
}

fn tall_cells(x: u32, band: u32) -> TallCells {
    let upper = cells_at(x, band - 1u);
    let own = cells_at(x, band);
    let lower = cells_at(x, band + 1u);
    return TallCells(
#for mask in ["wet", "empty", "fixed", "border"]
        Tall(upper.{{ mask }}, own.{{ mask }}, lower.{{ mask }}),
#endfor
    );
}

// The rows that have a floor so many rows below them.
fn floors_below(cells: TallCells, rows: u32) -> u32 {
    const_assert FLOOR_GRAINS == 3u;
    let wet = below(cells.wet, rows) | below(cells.wet, rows + 1u) | below(cells.wet, rows + 2u);
    return below(cells.fixed, rows) | ~wet;
}

// The thin ones among the leaking cells. Those of the word itself come first, since the others
// matter only if it has any.
fn thin_cells(place: Place, leaks: Tall) -> Tall {
    const QUARTER = STREAM_SPAN / 4u;
    var thin = Tall();
    for (var n = 0u; n < select(3u, 9u, thin.y != 0u) && leaks.y != 0u; n += 1u) {
        let which = (n / 3u + 1u) % 3u;
        let band = place.y + which - 1u;
        let left = place.x - (n % 3u + 1u) * QUARTER;
        let dry = ~(cells_at(left, band).wet | cells_at(left + STREAM_SPAN, band).wet);
        thin |= select(Tall(), Tall(dry), vec3(which) == vec3(0u, 1u, 2u)) & leaks;
    }
    return thin;
}

// The cells from which a stream goes down. That is not known of the word below.
fn stream_tops(thin: Tall) -> Tall {
    const_assert STREAM_LENGTH == 16u;
    var tops = thin;
    for (var rows = 1u; rows < STREAM_LENGTH; rows *= 2u) {
        tops &= (tops >> Tall(rows)) | (Tall(tops.yz, 0u) << Tall(32u - rows));
    }
    return tops;
}

fn bubbles_among(cells: Cells) -> u32 {
    return ~(cells.empty | cells.fixed | cells.falls);
}

// A grain on a bubble counts, since the two can hold each other up for ever.
fn firm_rows(x: u32, band: u32, cells: Cells) -> u32 {
    let grains = cells.falls & ~cells.wet;
    var on_bubbles = bubbles_among(cells) >> 1u;
    if has_row(grains, 31u) {
        on_bubbles |= bubbles_among(cells_at(x, band + 1u)) << 31u;
    }
    return cells.fixed | mask_at(x, band) | (grains & on_bubbles);
}

// The first row from `start` down that is not empty or falling. If it `is_own`, this gives up at
// an empty cell, and the result is then merely past `start`.
fn ground_under(start: vec2<i32>, is_own: bool) -> i32 {
    var ground = start.y;
    var band = u32(start.y) / 32u;
    var rows = ALL << (u32(start.y) % 32u);
    while rows != 0u {
        let cells = cells_at(u32(start.x), band);
        let firm = firm_rows(u32(start.x), band, cells) & rows;
        let empty = cells.empty & rows & (firm - 1u) & ~firm;
        ground = select(ground, i32(band * 32u + firstLeadingBit(empty)) + 1, empty != 0u);
        band += 1u;
        let knows_enough = select(band - u32(ground) / 32u > FIRM_BANDS, empty != 0u, is_own);
        rows = select(ALL, 0u, firm != 0u || knows_enough);
    }
    return ground;
}

// Those of `tops` that are not falling.
fn grounded(place: Place, tops: u32, empty: u32, firm: u32) -> u32 {
    var standing = runs_up_from(firm, ~empty);
    let undecided = runs_up_from(~empty & (1u << 31u), ~empty) & ~standing;
    if (tops & undecided) != 0u {
        let next = vec2(i32(place.x), i32(place.y + 1u) * 32);
        standing |= select(0u, undecided, ground_under(next, true) == next.y);
    }
    return tops & standing;
}

// The wave of the last tick that is nearest to a cell in its column, without its motion.
fn nearest_wave(at: vec2<i32>) -> Wave {
    var nearest = Wave(at.y + i32(SAME_SURFACE) + 1, 0, vec2(0), 0);
#for band in [-1, 0, 1]
    {
        let wave = wave_place(u32(at.x), u32(at.y / 32 + {{ band }}));
        if wave.life > 0 && abs(wave.y - at.y) < abs(nearest.y - at.y) {
            nearest = wave;
        }
    }
#endfor
    return nearest;
}

fn inherited(top: vec2<i32>) -> Wave {
    var wave = Wave(top.y, 0, vec2(0), 0);
    var is_settled = false;
    // Its own column comes first, and then one to the left and one to the right by turns. None can
    // give more life than a wave that has just been disturbed.
    let most_life = i32(WAVE_LIFE) - 1;
    for (var n = 0; n <= 2 * i32(WAVE_REACH) && !(is_settled && wave.life == most_life); n += 1) {
        let side = select(1, -1, n % 2 == 1);
        let x = top.x + side * ((n + 1) / 2);
        let near = nearest_wave(vec2(x, top.y));
        wave.life = max(wave.life, near.life - 1);
        if near.life > 0 && !is_settled {
            let old = wave_from(atomicLoad(&waves[motion_word(u32(x), u32(near.y) / 32u)]), 0, 0);
            wave.speed += select(0, old.speed, n == 0 || old.speed * side < 0);
            wave.owed = select(vec2(0), old.owed, n == 0);
            is_settled = n == 0;
        }
        is_settled |= side > 0 && wave.speed != 0;
    }
    return wave;
}

fn end_beside(top: vec2<i32>, side: i32, depth: i32) -> Link {
    let next = top + vec2(side, 0);
    if (cells_from(next.x, next.y - 1).wet & 3u) == 3u {
        return Link();
    }
    let gap = ground_under(next, false) - top.y;
    let beside = depth_under(top, gap);
    if beside + i32(LEDGE_DROP) >= gap {
        return end_link(false, min(gap, beside + 1));
    }
    // Only the rows above what is falling there are open. That will have left one more.
    let open = 1 + drop_from(next, depth);
    return end_link(true, select(depth + 1, open, open < depth));
}

struct Tops {
    all: u32,
    disturbed: u32,
}

fn tops_in(place: Place, own: TallCells) -> Tops {
    let x = place.x;
    let confined = Tall(mask_at(x, place.y - 1u), mask_at(x, place.y), mask_at(x, place.y + 1u));
    let leaks = own.wet & ~own.border & ~confined;
    let thin = thin_cells(place, leaks);
    let streams = stream_tops(thin);
    let feet = above(streams, STREAM_LENGTH - STREAM_FOOT) & ~below(thin, STREAM_FOOT);
    let open = own.wet.y & above(own.empty, 1u) & ~above(own.fixed, 2u) & ~streams.y;

    let on_lake = below(confined, 2u) | ~(below(own.wet, 2u) | floors_below(own, 2u));
    var disturbed = leaks.y & below(leaks, 1u) & ~on_lake;
    let is_clear = above(own.empty, 1u) & above(own.empty | own.wet, 2u);
    // The walls of liquid on its left and its right, and the wet cells beside its opening.
    var walls = vec2(0u);
    var banks = vec2(0u);
    for (var side = -1; side <= 1 && (open | feet) != 0u; side += 2) {
        let next = tall_cells(place.x + u32(side), place.y);
        let wall = next.wet.y & above(next.wet, 1u) & above(next.wet, 2u) & above(next.wet, 3u);
        walls = vec2(walls.y, wall);
        banks = vec2(banks.y, above(next.wet, 1u));
        let by_ground = floors_below(own, 1u) | floors_below(next, 2u);
        disturbed |= by_ground & next.empty.y & below(next.empty, 1u);
    }
    // A slit is left to its lake.
    disturbed |= is_clear & ((walls.x & ~banks.y) | (walls.y & ~banks.x));
    // Far off it may be decided whether a top stands or falls.
    if ((open | feet) & disturbed) != 0u {
        mark(tile_of(place.x, place.y), ROLLING);
    }
    let firm = firm_rows(x, place.y, cells_at(x, place.y));
    let all = grounded(place, open | feet, own.empty.y, firm);
    return Tops(all, all & disturbed);
}

fn survey_surfaces(tile: u32, column: u32) {
    let place = place_in_tile(tile, column);
    if !has_word_at(place.x, place.y) {
        return;
    }
    let own = tall_cells(place.x, place.y);
    let tops = tops_in(place, own);
    let choice = select(tops.all, tops.disturbed, tops.disturbed != 0u);
    var shape = 0u;
    if choice != 0u {
        let row = nth_set_bit(choice, tick.count / SURFACE_TURN % countOneBits(choice));
        let top = vec2(i32(place.x), i32(place.y * 32u + row));
        let wave = inherited(top);
        let life = select(u32(wave.life), WAVE_LIFE, tops.disturbed != 0u);
        if life > 0u {
            let depth = depth_under(top, i32(DEEPEST_COLUMN));
            let foot = select(IS_FOOT, 0u, has_row(above(own.empty, 1u), row));
            shape = row | (u32(depth) << DEPTH_BIT) | (life << LIFE_BIT) | foot;
            atomicStore(&moves[column_word(place, MOTION)], packed_motion(wave));
            for (var side = -1; side <= 1; side += 2) {
                let link = end_beside(top, side, depth);
                atomicStore(&moves[side_index(place, side)], packed_link(link));
                shape |= select(0u, has_end_bit(side), link.kind == END);
            }
        }
    }
    atomicStore(&moves[column_word(place, SHAPE)], shape);
    let old_motion = atomicLoad(&waves[motion_word(place.x, place.y)]);
    if (shape | old_motion | atomicLoad(&waves[place_word(place.x, place.y)])) != 0u {
        mark(tile, WAVY);
    }
}
