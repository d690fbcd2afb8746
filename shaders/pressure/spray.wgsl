// The transfers that become balls. They are counted tile by tile, and the balls' tally then gives
// each tile its places in the list, as for a blast.

#import balls/ledger
#import dice
#import gpu/bits
#import gpu/planes
#import gpu/scan
#import pressure/transfers

const SCANNED: u32 = BLOCK_WIDTH;

fn is_thrown(transfer: Transfer) -> bool {
    return has_flag(transfer, THROWN) && is_granted(transfer);
}

@compute @workgroup_size(BLOCK_WIDTH)
fn count_spray(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) column: u32,
) {
    let transfer = listed_transfer(workgroup, column);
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
    let head = select(transfer.to.y - transfer.giver.y, splash_head, is_splash(transfer));
    let speed = speed_from(head);
    if is_splash(transfer) {
        let aside = speed / 256u * (SPLASH_SLANT + scatter % SPLASH_SCATTER);
        return vec2(heading() * i32(aside), -i32(speed));
    }
    let along = i32(speed - speed / 1024u * (scatter % JET_SCATTER));
    let slant = i32((scatter >> 8u) % (2u * JET_SCATTER + 1u)) - i32(JET_SCATTER);
    let across = i32(speed / 1024u) * slant;
    if transfer.manner == JET {
        return vec2(select(-along, along, has_flag(transfer, RIGHTWARD)), across);
    }
    // A ball moves before gravity acts, which is worth half a tick of it.
    return vec2(across, tick.gravity / 2 - along);
}

// The id of a transfer's ball, if it `has_ball`. The whole workgroup must call it.
fn new_ball_id(transfer: Transfer, has_ball: bool, column: u32) -> u32 {
    let up_to_here = running_total(vec2(u32(has_ball), 0u), column).x;
    return ledger.tiles[transfer.tile].first + up_to_here - 1u;
}

// The giver's bits in the planes that are bound.
fn given_bits(transfer: Transfer) -> u32 {
    let giver = transfer.giver;
    return cell_at(load(word_index(giver.x, giver.y / 32u)), giver.y % 32u);
}

// At the limit on balls, what would fly just pours.
@compute @workgroup_size(BLOCK_WIDTH)
fn throw_spray(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) column: u32,
) {
    let transfer = listed_transfer(workgroup, column);
    let thrown = is_thrown(transfer);
    let id = new_ball_id(transfer, thrown, column);
    if thrown && id < MAX_BALLS {
        let velocity = spray_velocity(transfer);
        let ball = Ball(vec2<i32>(transfer.to), MIDDLE, velocity, given_bits(transfer), 0u, 0u);
        balls[ledger.start + id] = to_stored(ball);
        set_row_and_flags(transfer.giver, transfer.flags | LAUNCHED);
    }
}

// Gives the new balls the values of one carried field, whose planes these are.
@compute @workgroup_size(BLOCK_WIDTH)
fn give_field_to_spray(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) column: u32,
) {
    let transfer = listed_transfer(workgroup, column);
    let launched = transfer.exists && has_flag(transfer, LAUNCHED);
    let id = new_ball_id(transfer, launched, column);
    if launched {
        add_carried(id, given_bits(transfer) << call.first_bit);
    }
}
