// A surface throws a droplet when something comes down beside it. The same as
// src/systems/pressure/cpu/splash.rs.

#import pressure/cells
#import pressure/manners

// Whether the first row of `cells` starts a drop, a stream or a burden, above a surface that is
// SPLASH_REACH rows further down. None of the three can be at rest, so splashing ends.
fn has_splash_cause(cells: Cells) -> bool {
    const ABOVE_SURFACE = (1u << SPLASH_REACH) - 1u;
    let is_drop = has_row(cells.falls, 0u) && has_row(cells.empty, 1u);
    let is_stream = (cells.wet & ABOVE_SURFACE) == ABOVE_SURFACE;
    let all_fall = (cells.falls & ABOVE_SURFACE) == ABOVE_SURFACE;
    return is_drop || is_stream || (all_fall && has_row(cells.burdened, SPLASH_REACH));
}

// Whether the surface at `top` has a cause beside it, liquid all the way there, and room above.
fn is_hit(top: vec2<i32>) -> bool {
    let cause = splash_cause(top);
    let beside = cells_from(cause.x, cause.y);
    var hit = has_splash_cause(beside) && has_row(beside.wet, SPLASH_REACH);
    for (var away = i32(SPLASH_REACH) - 1; hit && away >= 0; away -= 1) {
        let cells = cells_from(top.x - away * heading(), cause.y);
        let has_room = has_row(cells.empty, SPLASH_REACH - SPLASH_RISE);
        hit = has_row(cells.wet, SPLASH_REACH) && (away > 0 || has_room);
    }
    return hit;
}
