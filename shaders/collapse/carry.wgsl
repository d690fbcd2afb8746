// Moves the cells of one bundle. All moves are first gathered as a difference, so that none sees
// another's result.

#import collapse/displaced
#import collapse/moves
#import gpu/activity
#import gpu/bundle
#import gpu/planes
#import gpu/worklists

// What to XOR the bundle with. It is laid out as that is, and is blank between ticks.
@resource var<storage, read_write> difference: array<array<atomic<u32>, 4>>;

fn layer_count() -> u32 {
    return countOneBits(call.layers);
}

fn planes_at(layer: u32, at: vec2<i32>) -> vec4<u32> {
    return load(layer * tick.layer_words + index_at(at)).layers[0];
}

fn add_difference(layer: u32, at: vec2<i32>, planes: vec4<u32>) {
#for n in range(4)
    if planes[{{ n }}] != 0u {
        atomicXor(&difference[layer * tick.layer_words + index_at(at)][{{ n }}], planes[{{ n }}]);
    }
#endfor
}

fn mark_shifted(at: vec2<i32>) {
    mark(tile_holding(at), SHIFTED);
}

// What comes to `rows` of a word. Without a turn, it all comes from one column.
fn arriving(own: Move, layer: u32, top: vec2<i32>, rows: u32) -> vec4<u32> {
    let origin = top + own.start.at - own.end.at;
    let is_shift = own.start.angle == own.end.angle;
    let lower = planes_at(layer, origin + vec2(0, 32));
    let column = joined_rows(planes_at(layer, origin), lower, u32(origin.y) % 32u);
    var planes = column & vec4(select(0u, rows, is_shift));
    for (var rest = select(rows, 0u, is_shift); rest != 0u; rest &= rest - 1u) {
        let source = to_world(own.start, to_own(own.end, first_of(rest, top)));
        let bits = (planes_at(layer, source) >> vec4(u32(source.y) % 32u)) & vec4(1u);
        planes |= bits << vec4(firstTrailingBit(rest));
    }
    return planes;
}

fn lift_particle(at: vec2<i32>, to: u32) {
    for (var layer = 0u; layer < layer_count(); layer += 1u) {
        let planes = planes_at(layer, at) & vec4(bit_of(at));
        add_difference(layer, at, planes);
        if to != NOWHERE {
            let arrived = select(vec4(0u), vec4(bit_of(from_pair(to))), planes != vec4(0u));
            add_difference(layer, from_pair(to), arrived);
            mark_shifted(from_pair(to));
        }
    }
}

fn lift_block(item: u32, invocation: u32) {
    if item == NO_ITEM {
        return;
    }
    let block = block_in(bodies.half, item);
    let own = move_of(block.id);
    let is_body = block.id != GROUND;
    if !own.is_made || (is_body && has_flag(block.id, CALLED_OFF)) {
        return;
    }
    let start = bounds_of(own.start, block.own);
    let end = bounds_of(own.end, block.own);
    let area = both(start, end);
    let lane = invocation % SHARING;
    for (var top = first_word(area, lane); top.x <= area.high.x; top = next_word(area, top)) {
        let left = placed_rows(own.shape, block.own, own.start, top, rows_in(start, top));
        let taken = placed_rows(own.shape, block.own, own.end, top, rows_in(end, top));
        if (left | taken) == 0u {
            continue;
        }
        for (var layer = 0u; layer < layer_count(); layer += 1u) {
            let leaving = planes_at(layer, top) & vec4(left);
            add_difference(layer, top, leaving ^ arriving(own, layer, top, taken));
        }
        if is_body && has_first_layer() {
            atomicXor(&holds0[index_at(top)][OWNED_PLANE], left ^ taken);
        }
        mark_shifted(top);
    }
    // Each invocation goes down the block's list, and takes its share.
    var link = select(0u, atomicLoad(&bodies.slots[item].last_displaced), is_body);
    while link != 0u {
        var taken = 0u;
        for (var nth = 0u; nth < SHARING && link != 0u; nth += 1u) {
            taken = select(taken, link, nth == lane);
            link = moves[link - 1u].earlier;
        }
        if taken != 0u {
            lift_particle(from_pair(moves[taken - 1u].at), moves[taken - 1u].to);
        }
    }
}

// A workgroup takes a tile. It also withdraws the claims.
fn apply_difference(tile: u32, column: u32) {
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    if x >= tick.width {
        return;
    }
    var changed = atomicLoad(&holds0[word_index(x, band)][CLAIMED_PLANE]);
    if has_first_layer() {
        atomicStore(&holds0[word_index(x, band)][CLAIMED_PLANE], 0u);
        atomicStore(&holds0[word_index(x, band)][CONTESTED_PLANE], 0u);
    }
    var carried_rows = 0u;
    for (var rest = call.layers; rest != 0u; rest &= rest - 1u) {
        let index = start_of_first(rest) + word_index(x, band);
        let planes = vec4(
#for n in range(4)
            atomicLoad(&difference[index][{{ n }}]),
#endfor
        );
        if any_of(planes) != 0u {
            store(index, xor(load(index), Word(array(planes))));
#for n in range(4)
            atomicStore(&difference[index][{{ n }}], 0u);
#endfor
            changed |= any_of(planes);
            carried_rows |= select(0u, any_of(planes), nibble_of_first(rest).is_carried);
        }
    }
    wake_around(x, x, band, changed);
    if carried_rows != 0u {
        note_fields(tile);
    }
}
