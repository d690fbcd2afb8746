// Draws each ball as one triangle: a dot at the wide end, and a trail along the rest.

#import balls/list
#import gpu/planes
#import render/heat
#import render/output
#import render/screen
#import render/view

@resource var<storage, read> balls: array<StoredBall>;

// The first members of `Ledger`.
struct Extent {
    count: u32,
    start: u32,
}

@resource var<storage, read> ledger: Extent;

struct Dot {
    @builtin(position) position: vec4<f32>,
    // In radii, along and across the direction of flight.
    @location(0) place: vec2<f32>,
    @location(1) @interpolate(flat) color: vec3<f32>,
    // Its length, and how opaque it is.
    @location(2) @interpolate(flat) trail: vec2<f32>,
}

@vertex
fn dot_corner(@builtin(vertex_index) vertex: u32) -> Dot {
    let ball = from_stored(balls[ledger.start + vertex / BALL_VERTICES]);
    let one = f32(1u << FRACTION_BITS);
    let from_corner = vec2<f32>(ball.point) - view.corner_cell + vec2<f32>(ball.fraction) / one;
    let centre = from_corner * view.pixels_per_cell;
    let velocity = vec2<f32>(ball.velocity) / one * view.pixels_per_cell;
    let along = select(vec2(1.0, 0.0), normalize(velocity), any(ball.velocity != vec2(0)));

    // A few balls are drawn large, so that they are easy to follow, and a swarm as dust. A splash
    // is only a few, so droplets stay small.
    let slot = slot_of(ball.cell & CELL_BITS);
    let look = look_of(slot);
    let is_droplet = is_liquid(look);
    let points = clamp(5.0 - 0.3 * log2(f32(ledger.count)), 1.0, select(4.0, 1.5, is_droplet));
    // Some droplets are white with air, and all that are about to hit a liquid are foam.
    let is_spray = is_droplet & (view.droplet_ticks > 0.0) & (glow_of(look) == 0.0);
    let ahead = texel_at_pixel(centre + 4.0 * velocity);
    let foams = is_spray & (canvas_at(kept_within(painted(), ahead, vec2(0.5))).a < -0.5);
    let cells = select(0.6, 0.55 + 0.13 * f32(ball.cell & 3u), foams);
    // A smaller dot could fall between four pixels.
    let radius = max(max(points * view.pixels_per_point, cells * view.pixels_per_cell), 0.9);
    let ticks = max(view.trail_ticks, select(0.0, view.droplet_ticks, is_droplet & !foams));
    let trail = select(length(velocity) * ticks / radius, 0.0, ball.wait > 0u);
    let corner = vertex % BALL_VERTICES;
    let at_wide_end = vec2(1.0, 1.74 * (f32(corner) * 2.0 - 1.0));
    let place = select(at_wide_end, vec2(-2.0 - trail, 0.0), corner == 2u);
    let pixel = centre + radius * (place.x * along + place.y * vec2(-along.y, along.x));
    let cold = color_of(slot, f32(ball.cell & 3u) / 3.0);
    let degrees = celsius(f32(extractBits(ball.carried, TEMPERATURE_BIT, 16u) ^ ROOM));
    let aired = select(0.1 + 0.06 * f32((ball.cell & 3u) * (ball.cell & 3u)), 0.85, foams);
    let whiteness = select(0.15, aired, is_spray);
    let color = mix(with_heat(cold, look.radiant, degrees).rgb, vec3(1.0), whiteness);
    let tail = vec2(trail, select(0.5, 1.6, is_spray));
    return Dot(clip_position(pixel / view.viewport.zw), place, for_target(color), tail);
}

@fragment
fn dot_color(dot: Dot) -> @location(0) vec4<f32> {
    let head = clamp((1.0 - length(dot.place)) * 4.0, 0.0, 1.0);
    let fade = clamp(1.0 + dot.place.x / max(dot.trail.x, 0.001), 0.0, 1.0);
    let streak = saturate(dot.trail.y * fade * (1.0 - abs(dot.place.y)));
    let tail = select(0.0, streak, dot.place.x < 0.0);
    return vec4(dot.color, max(head, tail));
}
