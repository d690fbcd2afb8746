// Makes balls of the cells that blasts throw.

#import blasts/waves
#import dice
#import gpu/scan

const SCANNED: u32 = BLOCK_WIDTH;

// The speed of a wave's fastest debris, in BLAST_SPEED_STEPS to a cell a tick. Strong gravity
// raises it, so that the debris still has its range.
fn full_speed_of(wave: Wave) -> u32 {
    let square = u32(abs(tick.gravity)) / BLAST_SPEED_STEPS * wave.blast.range;
    let for_range = square_root(square, 1u << 15u);
    return clamp(for_range, wave.blast.speed, MAX_BLAST_SPEED * BLAST_SPEED_STEPS);
}

// What is random about a throw.
struct Scatter {
    // Odd, and less than half a cell either way, in BLAST_AIM_STEPS to a cell.
    jitter: vec2<i32>,
    // From half to all of the full speed, in 256ths.
    share: u32,
}

// Each axis takes four bits of `drawn`, and the share takes the rest.
fn scatter_of(drawn: u32) -> Scatter {
    let jitter = vec2<i32>(vec2(drawn, drawn >> 4u) % 16u) * 2 - 15;
    return Scatter(jitter, 128u + (drawn >> 8u) % 129u);
}

// Away from a point below the centre. The same as `Wave::velocity` in src/systems/blasts/cpu.rs.
fn debris_velocity(
    point: vec2<i32>,
    wave: Wave,
    full_speed: u32,
    rebounds: bool,
    scatter: Scatter,
) -> vec2<i32> {
    let lift = vec2(0, i32(wave.blast.lift * wave.reach));
    var aim = i32(BLAST_AIM_STEPS) * (point - wave.centre) - lift + scatter.jitter;
    if rebounds {
        aim.y = -abs(aim.y);
    }
    let legs = vec2<u32>(abs(aim));
    let rough_length = max(legs.x, legs.y) + min(legs.x, legs.y) * 3u / 8u;
    let speed = full_speed * scatter.share;
    return sign(aim) * vec2<i32>(speed * 256u / rough_length * legs);
}

fn free_rows(word: Word, band: u32) -> u32 {
    return ~occupied(word) & rows_inside(band);
}

// Whether none of the THICK_GROUND cells under `row` is free. They may reach into the next word.
fn is_on_thick_ground(row: u32, free: u32, free_below: u32) -> bool {
    let under = joined_rows(vec4(free), vec4(free_below), row).x >> 1u;
    return under % (1u << THICK_GROUND) == 0u;
}

// The id of the ball for the first of `rows`. A tile's balls go column by column, from the top.
// Every invocation of the workgroup must call this.
fn first_ball(place: Place, column: u32, rows: u32) -> u32 {
    let count = countOneBits(rows);
    let before = running_total(vec2(count, 0u), column).x - count;
    if rows == 0u {
        return 0u;
    }
    return ledger.tiles[place.tile].first + before;
}

// Throws as many cells as the list has room for. Only those stay in the plan.
fn throw_debris(tile: u32, column: u32) {
    let place = place_of(tile, column);
    let thrown = planned_rows(place, THROWN);
    let first = first_ball(place, column, thrown);
    if thrown == 0u {
        return;
    }
    let word = load(word_index(place.x, place.band));
    let below = load_if(place.band + 1u < tick.bands, word_index(place.x, place.band + 1u));
    let free = free_rows(word, place.band);
    let free_below = free_rows(below, place.band + 1u);
    let start = ledger.start;
    var sources = ledger.tiles[place.tile].throwers;
    var unreached = thrown;
    var launched = 0u;
    while sources != 0u && unreached != 0u {
        let wave = wave_of(first_source(place, sources));
        let full_speed = full_speed_of(wave);
        let reached = rows_hit(place, wave, wave.reach) & unreached;
        for (var rows = reached; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            let id = first + countOneBits(thrown & ~(ALL << row));
            let point = vec2<i32>(point_at(place, row));
            // What is driven into thick ground rebounds, or a crater would keep its debris.
            let rebounds = is_on_thick_ground(row, free, free_below);
            let scatter = scatter_of(scramble(draw_at(place, row, THROW)));
            let velocity = debris_velocity(point, wave, full_speed, rebounds, scatter);
            if id < MAX_BALLS {
                let ball = Ball(point, MIDDLE, velocity, cell_at(word, row), 0u, 0u);
                balls[start + id] = to_stored(ball);
                launched |= 1u << row;
            }
        }
        unreached ^= reached;
        sources &= sources - 1u;
    }
    moves[plan_at(place, THROWN)] = launched;
    moves[plan_at(place, FIRST_BALL)] = first;
}
