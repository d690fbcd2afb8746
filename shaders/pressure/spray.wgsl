// The transfers that become balls. They are counted tile by tile, and the balls' tally then gives
// each tile its places in the list, as for a blast.

#import balls/ledger
#import dice
#import gpu/bits
#import pressure/transfers

fn is_thrown(transfer: Transfer) -> bool {
    return has_flag(transfer, THROWN) && is_granted(transfer);
}

fn count_spray(tile: u32, column: u32) {
    let transfer = transfer_in(tile, column);
    if is_thrown(transfer) {
        atomicAdd(&ledger.tiles[transfer.tile].thrown, 1u);
        atomicStore(&ledger.throwing, tick.now);
    }
}

// √(2gh), in steps that need only 32-bit words.
fn speed_from(head: u32) -> u32 {
    const TOP_BIT = 1u << 15u;
    let product = square_root(2u * u32(tick.gravity), TOP_BIT) * square_root(head << 16u, TOP_BIT);
    return min(product, MAX_SPEED / 16u) * 16u;
}

// Scatter only ever slows a jet, so none rises above its head. The same as `velocity` in
// src/systems/pressure/cpu/transfers.rs.
fn spray_velocity(transfer: Transfer) -> vec2<i32> {
    let scatter = scramble(draw(tick.key, transfer.giver.x, transfer.giver.y, ACCEPT)) >> 1u;
    let splash_head = 2u + (scatter >> 8u) % (SPLASH_HEAD - 1u);
    let head = select(head_of(transfer), splash_head, is_splash(transfer));
    let speed = speed_from(head);
    if is_splash(transfer) {
        let aside = speed / 256u * (SPLASH_SLANT + scatter % SPLASH_SCATTER);
        return vec2(heading() * i32(aside), -i32(speed));
    }
    let along = i32(speed - speed / 1024u * (scatter % JET_SCATTER));
    let slant = i32((scatter >> 8u) % (2u * JET_SCATTER + 1u)) - i32(JET_SCATTER);
    let across = i32(speed / 1024u) * slant;
    if transfer.manner == JET {
        return vec2(select(-along, along, has_flag(transfer, FORWARD)), across);
    }
    if has_flag(transfer, FORWARD) {
        // More scatter keeps it from falling in ranks, and it must outrun its column.
        return vec2(across, max(1 << FRACTION_BITS, i32(speed) - 8 * (i32(speed) - along)));
    }
    // A ball moves before gravity acts, which is worth half a tick of it.
    return vec2(across, tick.gravity / 2 - along);
}

// A bit for each column of the tile whose transfer is thrown.
var<workgroup> thrown_columns: array<atomic<u32>, BLOCK_WIDTH / 32u>;

// The id of a transfer's ball, if it `is_thrown`. The whole workgroup must call it.
fn new_ball_id(transfer: Transfer, column: u32) -> u32 {
    const_assert BLOCK_WIDTH == 64u;
    if column < 2u {
        atomicStore(&thrown_columns[column], 0u);
    }
    workgroupBarrier();
    if is_thrown(transfer) {
        atomicOr(&thrown_columns[column / 32u], 1u << (column % 32u));
    }
    workgroupBarrier();
    let before = (1u << (column % 32u)) - 1u;
    let earlier = select(vec2(before, 0u), vec2(ALL, before), column >= 32u);
    let thrown = vec2(atomicLoad(&thrown_columns[0]), atomicLoad(&thrown_columns[1]));
    return ledger.tiles[transfer.tile].first + dot(countOneBits(thrown & earlier), vec2(1u));
}
