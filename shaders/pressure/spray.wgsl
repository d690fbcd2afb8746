// The transfers that become balls. The tally gives each tile's their places in the list, as for a blast.

#import balls/ledger
#import dice
#import gpu/bits
#import gpu/planes
#import gpu/scan
#import pressure/transfers

const SCANNED: u32 = BLOCK_WIDTH;

fn is_thrown(transfer: Transfer) -> bool {
    return (transfer.flags & THROWN) != 0u && is_granted(transfer);
}

@compute @workgroup_size(BLOCK_WIDTH)
fn count_spray(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let transfer = listed_transfer(workgroup, column);
    if is_thrown(transfer) {
        atomicAdd(&ledger.tiles[transfer.tile].thrown, 1u);
        atomicStore(&ledger.throwing, tick.now);
    }
}

// The same as `velocity` in src/cpu/pressure/transfers.rs.
fn spray_velocity(transfer: Transfer) -> vec2<i32> {
    let scatter = scramble(draw(tick.key, transfer.giver.x, transfer.giver.y, ACCEPT)) >> 1u;
    let head = select(transfer.to.y - transfer.giver.y, 2u + (scatter >> 8u) % (SPLASH_HEAD - 1u), is_splash(transfer));
    let speed = min(square_root(2u * u32(tick.gravity), 1u << 15u) * square_root(head << 16u, 1u << 15u), MAX_SPEED / 16u) * 16u;
    if is_splash(transfer) {
        return vec2(heading() * i32(speed / 256u * (48u + scatter % 128u)), -i32(speed));
    }
    let along = i32(speed - speed / 1024u * (scatter % 32u));
    let across = i32(speed / 1024u) * (i32((scatter >> 8u) % 65u) - 32);
    let level = vec2(select(-along, along, (transfer.flags & RIGHTWARD) != 0u), across);
    return select(vec2(across, tick.gravity / 2 - along), level, manner_of(transfer.bid) == JET);
}

@compute @workgroup_size(BLOCK_WIDTH)
fn throw_spray(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let transfer = listed_transfer(workgroup, column);
    let thrown = is_thrown(transfer);
    let id = ledger.tiles[transfer.tile].first + running_total(vec2(u32(thrown), 0u), column).x - 1u;
    if thrown && id < MAX_BALLS {
        let cell = cell_at(load(word_index(transfer.giver.x, transfer.giver.y / 32u)), transfer.giver.y % 32u);
        balls[ledger.start + id] = to_stored(Ball(vec2<i32>(transfer.to), MIDDLE, spray_velocity(transfer), cell, 0u, 0u));
        atomicStore(&moves[transfer.index + 1u], transfer.flags | LAUNCHED);
    }
}

// Gives the new balls the values of one carried field, whose planes these are.
@compute @workgroup_size(BLOCK_WIDTH)
fn give_field_to_spray(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let transfer = listed_transfer(workgroup, column);
    let launched = transfer.bid != 0u && (transfer.flags & LAUNCHED) != 0u;
    let id = ledger.tiles[transfer.tile].first + running_total(vec2(u32(launched), 0u), column).x - 1u;
    if launched {
        let field = load(word_index(transfer.giver.x, transfer.giver.y / 32u));
        add_carried(id, cell_at(field, transfer.giver.y % 32u) << call.first_bit);
    }
}
