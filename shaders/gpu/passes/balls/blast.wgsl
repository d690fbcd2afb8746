// Blasts, one invocation a tile. The same as src/cpu/blast.rs.

#import dice
#import gpu/activity
#import gpu/balls/ledger
#import gpu/planes
#import gpu/tick
#import gpu/traits

// The tile's first column, the column after its last, and its band.
fn extent(tile: u32) -> vec3<u32> {
    let band = tile / tick.strips;
    let left = tile % tick.strips * BLOCK_WIDTH;
    return vec3(left, select(left, min(left + BLOCK_WIDTH, tick.width), band < tick.bands), band);
}

@compute @workgroup_size(32)
fn find_epicentres(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = id.x;
    if tile >= tick.tiles || (age(tile, CHANGED) > 1u && ledger.tiles[tile].slot == 0u) {
        return;
    }
    let area = extent(tile);
    var best = TileBlast();
    var lowest = ALL;
    for (var x = area.x; x < area.y; x += 1u) {
        let word = load(word_index(x, area.z));
        for (var rows = traits_of(word).blasts; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            let y = area.z * 32u + row;
            let drawn = draw(tick.key, x, y, EPICENTRE);
            if drawn <= lowest {
                lowest = drawn;
                best = TileBlast(x | (y << 16u), slot_of(cell_at(word, row)), 0u);
            }
        }
    }
    ledger.tiles[tile] = best;
    if best.slot != 0u {
        atomicStore(&ledger.blasting, tick.now);
    }
}

// An epicentre's column, row, radius squared (-1 if there is none) and slot.
fn epicentre_near(tile: u32, n: u32) -> vec4<i32> {
    let strip = tile % tick.strips + n % 3u - 1u;
    let band = tile / tick.strips + n / 3u - 1u;
    if strip >= tick.strips || band >= tick.bands {
        return vec4(0, 0, -1, 0);
    }
    let at = ledger.tiles[band * tick.strips + strip].epicentre;
    let slot = ledger.tiles[band * tick.strips + strip].slot;
    let radius = i32(numbers[slot].blast_radius);
    return vec4(i32(at & 0xffffu), i32(at >> 16u), select(radius * radius, -1, slot == 0u), i32(slot));
}

// Those of a tile and the eight around it.
alias Epicentres = array<vec4<i32>, 9>;

fn epicentres_near(tile: u32) -> Epicentres {
    return Epicentres(
#for n in range(9)
        epicentre_near(tile, {{ n }}),
#endfor
    );
}

fn any_epicentre(near: Epicentres) -> bool {
    var slots = 0;
#for n in range(9)
    slots |= near[{{ n }}].w;
#endfor
    return slots != 0;
}

fn or_if_in_reach(found: vec4<i32>, epicentre: vec4<i32>, point: vec2<i32>) -> vec4<i32> {
    let away = point - epicentre.xy;
    return select(found, epicentre, found.w == 0 && dot(away, away) <= epicentre.z);
}

fn first_in_reach(near: Epicentres, point: vec2<i32>) -> vec4<i32> {
    var found = vec4(0);
#for n in range(9)
    found = or_if_in_reach(found, near[{{ n }}], point);
#endfor
    return found;
}

fn debris_velocity(away: vec2<i32>, blast: Numbers, drawn: u32) -> vec2<i32> {
    let jitter = vec2<i32>(vec2(drawn, drawn >> 4u) % 16u) * 2 - 15;
    let aim = 32 * away - vec2(0, 44 * i32(blast.blast_radius)) + jitter;
    let legs = vec2<u32>(abs(aim));
    let speed = blast.blast_speed * (128u + (drawn >> 8u) % 129u);
    return sign(aim) * vec2<i32>(speed * 256u / (max(legs.x, legs.y) + min(legs.x, legs.y) * 3u / 8u) * legs);
}

// Counts the cells that a tile throws. With `launch`, also makes them balls, from `first` on.
fn throw_cells(tile: u32, launch: bool, first: u32) -> u32 {
    let near = epicentres_near(tile);
    let any_near = any_epicentre(near);
    let area = extent(tile);
    var count = 0u;
    for (var x = area.x; x < area.y && any_near; x += 1u) {
        let word = load(word_index(x, area.z));
        var thrown = 0u;
        for (var rows = traits_of(word).throwable; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            let point = vec2<i32>(vec2(x, area.z * 32u + row));
            let source = first_in_reach(near, point);
            let drawn = draw(tick.key, x, u32(point.y), THROW);
            if source.w != 0 && !launch {
                mark(tile, LOCAL_RESTLESS);
            }
            if source.w != 0 && succeeds(drawn, numbers[source.w].blast_chance) {
                if launch && first + count < MAX_BALLS {
                    let velocity = debris_velocity(point - source.xy, numbers[source.w], scramble(drawn));
                    balls[ledger.start + first + count] = Ball(point, MIDDLE, velocity, cell_at(word, row), 0u);
                    thrown |= 1u << row;
                }
                count += 1u;
            }
        }
        if thrown != 0u {
            store(word_index(x, area.z), masked(word, ~thrown));
            wake_around(x, x, area.z, thrown);
        }
    }
    return count;
}

@compute @workgroup_size(32)
fn count_debris(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < tick.tiles && atomicLoad(&ledger.blasting) == tick.now {
        ledger.tiles[id.x].thrown = throw_cells(id.x, false, 0u);
    }
}

@compute @workgroup_size(32)
fn throw_debris(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < tick.tiles && atomicLoad(&ledger.blasting) == tick.now {
        throw_cells(id.x, true, ledger.tiles[id.x].thrown);
    }
}
