// Makes balls of the cells that blasts throw.

#import blasts/waves
#import dice
#import gpu/scan

const SCANNED: u32 = BLOCK_WIDTH;

fn debris_velocity(point: vec2<i32>, wave: Wave, full_speed: u32, rebounds: bool, drawn: u32) -> vec2<i32> {
    let jitter = vec2<i32>(vec2(drawn, drawn >> 4u) % 16u) * 2 - 15;
    let lift = wave.blast.lift;
    var aim = 32 * (point - wave.centre) - vec2(0, i32(lift * wave.reach)) + jitter;
    aim.y = select(aim.y, -abs(aim.y), rebounds);
    let legs = vec2<u32>(abs(aim));
    let speed = full_speed * (128u + (drawn >> 8u) % 129u);
    return sign(aim) * vec2<i32>(speed * 256u / (max(legs.x, legs.y) + min(legs.x, legs.y) * 3u / 8u) * legs);
}

// As far as there is room. Only the cells that found some stay in the plan.
@compute @workgroup_size(BLOCK_WIDTH)
fn throw_debris(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(workgroup, column);
    let key = tick.key;
    let start = ledger.start;
    let thrown = select(0u, moves[plan_at(place, THROWN)], place.is_inside);
    let before = running_total(vec2(countOneBits(thrown), 0u), column).x - countOneBits(thrown);
    if thrown == 0u {
        return;
    }
    let word = load(word_index(place.x, place.band));
    let lower = load_if(place.band + 1u < tick.bands, word_index(place.x, place.band + 1u));
    let free = vec2(~occupied(word) & rows_inside(place.band), ~occupied(lower) & rows_inside(place.band + 1u));
    let first = ledger.tiles[place.tile].first + before;
    var unreached = thrown;
    var launched = 0u;
    for (var sources = ledger.tiles[place.tile].throwers; sources != 0u && unreached != 0u; sources &= sources - 1u) {
        let wave = wave_of(first_source(place, sources));
        let for_range = square_root(u32(abs(tick.gravity)) / 256u * wave.blast.range, 1u << 15u);
        let full_speed = clamp(for_range, wave.blast.speed, MAX_BLAST_SPEED * 256u);
        let reached = rows_hit(place, wave, wave.reach) & unreached;
        unreached ^= reached;
        for (var rows = reached; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            let id = first + countOneBits(thrown & ~(ALL << row));
            let point = vec2<i32>(vec2(place.x, place.band * 32u + row));
            let rebounds = (joined_rows(vec4(free.x), vec4(free.y), row).x & ((2u << THICK_GROUND) - 2u)) == 0u;
            let velocity = debris_velocity(point, wave, full_speed, rebounds, scramble(draw(key, place.x, u32(point.y), THROW)));
            if id < MAX_BALLS {
                balls[start + id] = to_stored(Ball(point, MIDDLE, velocity, cell_at(word, row), 0u, 0u));
                launched |= 1u << row;
            }
        }
    }
    moves[plan_at(place, THROWN)] = launched;
}

// Gives the new balls the values of one carried field, whose planes these are.
@compute @workgroup_size(BLOCK_WIDTH)
fn give_field_to_debris(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(workgroup, column);
    let launched = select(0u, moves[plan_at(place, THROWN)], place.is_inside);
    var id = ledger.tiles[place.tile].first + running_total(vec2(countOneBits(launched), 0u), column).x - countOneBits(launched);
    let field = load_if(launched != 0u, word_index(place.x, place.band));
    for (var rows = launched; rows != 0u; rows &= rows - 1u) {
        add_carried(id, first_cell(field, rows) << call.first_bit);
        id += 1u;
    }
}
