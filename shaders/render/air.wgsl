// The air view. It colours empty cells by their pressure, and then draws the wind as streaks.

#import dice
#import gpu/planes
#import render/nodes
#import render/output
#import render/overlay
#import render/scale

// A streak goes for so many steps before it starts afresh, and is so many long.
const STREAK_STEPS: i32 = 8;
const STREAK_LENGTH: f32 = 2.0;
// The points that a step takes in a wind of one cell a tick.
const STEP_POINTS: f32 = 7.0;

// `place` is in cells.
fn air_at(place: vec2<f32>) -> vec3<f32> {
    let in_nodes = (place - vec2(f32(NODE_COLUMN), 0.0) - 0.5) / f32(NODE_SIDE);
    let node = vec2<i32>(floor(in_nodes));
    let share = fract(in_nodes);
    let upper = mix(air_of(node), air_of(node + vec2(1, 0)), share.x);
    return mix(upper, mix(air_of(node + vec2(0, 1)), air_of(node + 1), share.x), share.y);
}

// A link lies half way to the next node.
fn wind_at(place: vec2<f32>) -> vec2<f32> {
    let half = f32(NODE_SIDE) / 2.0;
    return vec2(air_at(place - vec2(half, 0.0)).x, air_at(place - vec2(0.0, half)).y);
}

fn is_empty(place: vec2<f32>) -> bool {
    let cell = vec2<u32>(place);
    let is_inside = all(place >= vec2(0.0)) && all(cell < vec2(view.width, view.height));
    let word = load_if(is_inside, cell.y / 32u * view.width + cell.x);
    return is_inside && ((occupied(word) >> (cell.y % 32u)) & 1u) == 0u;
}

@fragment
fn pressure_color(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let place = place_at(position.xy);
    return vec4(for_target(on_scale(air_at(place).z)), f32(is_empty(place)));
}

struct Streak {
    @builtin(position) position: vec4<f32>,
    @location(0) opacity: f32,
}

// Streaks that shrank with a small picture would be too thin to see.
fn streak_scale() -> f32 {
    return max(view.pixels_per_point, 1.0);
}

// Each square of the viewport has one, which follows the wind from a random place in it.
@vertex
fn streak_corner(@builtin(vertex_index) vertex: u32) -> Streak {
    let spacing = f32(STREAK_SPACING) * streak_scale();
    let across = u32(ceil(view.viewport.z / spacing));
    let nth = vertex / 3u;
    let time = view.streak_time + unpack2x16unorm(scramble(nth)).x;
    let jitter = unpack2x16unorm(scramble(nth ^ scramble(u32(time) + 1u)));
    let start = (vec2(f32(nth % across), f32(nth / across)) + jitter) * spacing;

    let head_age = fract(time) * (f32(STREAK_STEPS) - STREAK_LENGTH) + STREAK_LENGTH;
    var head = start;
    var tail = start;
    for (var step = 0; step < STREAK_STEPS; step += 1) {
        let wind = wind_at(place_at(head + view.viewport.xy));
        // A breeze is shown faster than it is, and a storm slower.
        let way = wind * inverseSqrt(length(wind) + 0.05) * STEP_POINTS * streak_scale();
        head += way * saturate(head_age - f32(step));
        tail += way * saturate(head_age - STREAK_LENGTH - f32(step));
    }
    let reach = length(head - tail) / streak_scale();
    let aside = (head - tail).yx * vec2(-0.9, 0.9) / max(reach, 0.01);
    let corner = vertex % 3u;
    let pixel = select(head + select(aside, -aside, corner == 1u), tail, corner == 2u);
    let fading = saturate(5.0 * min(fract(time), 1.0 - fract(time)));
    let opacity = 0.85 * fading * saturate(reach / 4.0 - 0.25) * select(1.0, 0.2, corner == 2u);
    return Streak(clip_position(pixel / view.viewport.zw), opacity);
}

@fragment
fn streak_color(streak: Streak) -> @location(0) vec4<f32> {
    let is_shown = is_empty(place_at(streak.position.xy));
    return vec4(for_target(vec3(0.9, 0.95, 1.0)), streak.opacity * f32(is_shown));
}
