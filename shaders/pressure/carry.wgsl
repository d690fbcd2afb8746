// Makes the transfers. No two share a cell.

#import gpu/activity
#import gpu/particles
#import pressure/spray
#import pressure/transfers

fn make_transfers(tile: u32, column: u32) {
    let transfer = transfer_in(tile, column);
#if SPRAYING
    let id = new_ball_id(transfer, column);
#endif
    if !is_granted(transfer) {
        return;
    }
    let contents = contents_of(tile);
    let particle = particle_at(transfer.giver, (contents & LADEN) != 0u);
    toggle_and_wake(transfer.giver, particle);
#if SPRAYING
    // At the limit on balls, what would fly just pours.
    if has_flag(transfer, THROWN) && id < MAX_BALLS {
        let velocity = spray_velocity(transfer);
        let ball = Ball(vec2<i32>(transfer.to), MIDDLE, velocity, particle.x, 0u, particle.y);
        throw_ball(id, ball, has_first_layer());
        return;
    }
#endif
    toggle_and_wake(transfer.to, particle);
    add_contents(tile_at(transfer.to), contents);
}
