// Decides the exchanges by density. The same as `exchange_in` in src/systems/reactions/cpu/mod.rs.

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import reactions/pair
#import reactions/swaps

@resource var<storage, read> moved: array<u32>;
@resource var<storage, read_write> moves: array<vec4<u32>>;

// The traits of each corner, at the upper row of its block.
struct Corners {
    a: Traits,
    b: Traits,
    c: Traits,
    d: Traits,
}

fn corners_of(pair: Pair) -> Corners {
    let left = traits_of(pair.left);
    let right = traits_of(pair.right);
    return Corners(left, right, traits_below(left, 1u), traits_below(right, 1u));
}

// The swaps that would put the denser cell below. A diagonal one needs one of the other two corners
// to be fluid or empty.
fn unstable(pair: Pair, at: Corners) -> Swaps {
    let left_yields = at.a.fluid | ~occupied(pair.left);
    let right_yields = at.b.fluid | ~occupied(pair.right);
    return Swaps(
        UPPER & sinks(at.a, at.c),
        UPPER & sinks(at.b, at.d),
        UPPER & sinks(at.a, at.d) & (right_yields | (left_yields >> 1u)),
        UPPER & sinks(at.b, at.c) & (left_yields | (right_yields >> 1u)),
    );
}

// The cells that a sweep has moved on this tick. Only the words that matter to `blocks` are read.
fn moved_in(place: Place, blocks: u32) -> PairMask {
    var cells = NO_CELLS;
    for (var rest = words_with(PairMask(blocks | (blocks << 1u))); rest != 0u; rest &= rest - 1u) {
        let word = pair_word(place, firstTrailingBit(rest));
        if word.is_inside {
            let by = alignment_of(word);
            cells |= column_of(word) & PairMask((moved[word.index] << by.down) >> by.up);
        }
    }
    return cells;
}

// Those of `swaps` that move none of `cells`.
fn sparing(swaps: Swaps, cells: PairMask) -> Swaps {
    let a = cells.x;
    let b = cells.y;
    let c = a >> 1u;
    let d = b >> 1u;
    return common_swaps(swaps, Swaps(~(a | c), ~(b | d), ~(a | d), ~(b | c)));
}

// Two coins for each block, at its upper row.
struct TwoCoins {
    first: u32,
    second: u32,
}

// They are those of the block's lower cell in column `x`.
fn two_coins(x: u32, band: u32, purpose: u32) -> TwoCoins {
    let up = 1u - tick.shift_y;
    let first = draw(tick.key, x, band, purpose);
    let second = draw(tick.key, x, band, purpose + 1u);
    return TwoCoins(first >> up, second >> up);
}

// The bits of `a` where `rows` are set, and those of `b` elsewhere.
fn either_by(rows: u32, a: u32, b: u32) -> u32 {
    return (a & rows) | (b & ~rows);
}

// The swaps that the draws allow. A block draws as a whole, but where a liquid with weight takes
// part, the upper cell draws for itself.
fn willing(place: Place, at: Corners) -> Swaps {
    let block = two_coins(place.x, place.band, EXCHANGE);
    let a = two_coins(place.x - 1u, place.band, DRAG);
    let b = two_coins(place.x, place.band, DRAG);
    let straight = block.first;
    let aside = block.first | block.second;
    return Swaps(
        either_by(at.a.presses | at.c.presses, a.first & a.second, straight),
        either_by(at.b.presses | at.d.presses, b.first & b.second, straight),
        either_by(at.a.presses | at.d.presses, ~(a.first | a.second), aside),
        either_by(at.b.presses | at.c.presses, ~(b.first | b.second), aside),
    );
}

// A block swaps diagonally only if it does not swap straight.
fn chosen(possible: Swaps, allowed: Swaps) -> Swaps {
    let swaps = common_swaps(possible, allowed);
    let straight = swaps.ac | swaps.bd;
    return Swaps(swaps.ac, swaps.bd, swaps.ad & ~straight, swaps.bc & ~straight);
}

fn plan_exchanges(tile: u32, index: u32) {
    let place = place_of(tile, index);
    let pair = fetch(place);
    let corners = corners_of(pair);
    let wanted = unstable(pair, corners);
    let possible = sparing(wanted, moved_in(place, blocks_with_any(wanted)));
    let swaps = chosen(possible, willing(place, corners));
    if can_exchange(place) {
        moves[swaps_index(place)] = packed_swaps(swaps);
    }
    if blocks_with_any(possible) != 0u {
        mark(place.tile, EXCHANGE_RESTLESS);
    }
    if blocks_with_any(swaps) != 0u {
        mark(place.tile, EXCHANGING);
    }
    // The first nine invocations each ask one of the tiles around.
    let nth = index % PAIRS_IN_TILE;
    if tile != NO_ITEM && nth < 9u && may_contain(tile_around(surroundings(tile), nth), LADEN) {
        mark(tile, EXCHANGING_LADEN);
    }
}
