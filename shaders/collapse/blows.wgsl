// What a hard solid breaks when it runs into a weaker one. The rule is in
// src/systems/collapse/cpu/blows.rs.

#import collapse/breaking
#import collapse/touches

fn heft_of(first: Body, second: Body) -> i32 {
    let is_ground = all(second.mass == Wide());
    let width = select(min(first.gyration, second.gyration), first.gyration, is_ground);
    let share = select(quotient(second.mass, plus(second.mass, first.mass), 16), ONE, is_ground);
    return min(times(quotient(first.mass, wide(width), i32(HEFT_BITS)), share), 256 * ONE);
}

// The share of their speed that a blow leaves, or 0 if it breaks nothing. It takes two slots.
fn speed_kept(hitter: u32, victim: u32, punch: i32) -> i32 {
    let weaker = solid_record(victim);
    let breaks = (weaker.bending > 0u) & (u32(punch / ONE) >= weaker.strength)
        & (solid_record(hitter).strength > weaker.strength);
    return select(0, ONE - ratio(i32(weaker.strength) * ONE, punch) / 2, breaks);
}

fn break_from(victim: vec2<i32>, slot: u32, velocity: vec2<i32>, kept: i32) {
    let ticks = 1 + i32(kept >= ONE * 3 / 4) + i32(kept >= ONE * 7 / 8);
    let end = victim + within(rounded(velocity * ticks), i32(DEEPEST_BLOW));
    let area = in_world(grown(Bounds(min(victim, end), max(victim, end)), 1));
    // It is in one word of each column, or in two.
    for (var nth = 0; nth < 2 * (area.high.x - area.low.x + 1); nth += 1) {
        let top = vec2(area.low.x + nth / 2, select(area.low.y, area.high.y, (nth & 1) == 1) & -32);
        break_rows(top, rows_of(surveyed_word(top), slot) & rows_in(area, top));
    }
}

// For each pair of the workgroup, the most speed that any of its blows leaves, or 0.
var<workgroup> speeds_kept: array<atomic<i32>, BATCH>;

// What it takes to know what two touching cells do to each other.
struct Clash {
    first: Placement,
    second: Placement,
    are_pivoted: vec2<bool>,
    is_first_hit: bool,
    heft: i32,
}

fn clash_of(ids: vec2<u32>) -> Clash {
    let a = body_at(ids.x);
    let b = body_or_ground(ids.y);
    let flags = vec2(flags_of(ids.x), select(flags_of(ids.y), 0u, ids.y == GROUND));
    let are_pivoted = (flags & vec2(BODY_PIVOTED)) != vec2(0u);
    let is_first_hit = longest(a.velocity) < longest(b.velocity);
    return Clash(placement_of(a), placement_of(b), are_pivoted, is_first_hit, heft_of(a, b));
}

// Breaks what a touch does. It is false if that is at a pivot, and so counts for nothing.
fn strike(meeting: Meeting, clash: Clash, nth: u32, own: vec2<i32>, touch: Touch) -> bool {
    let cells = vec4(to_world(clash.first, own), to_world(clash.second, touch.cell));
    let slots = vec2(surveyed_slot(cells.xy), surveyed_slot(cells.zw));
    let kinds = vec2(part_record(slots.x).kind, part_record(slots.y).kind);
    if any(clash.are_pivoted & (kinds == vec2(PART_PIVOT))) {
        return false;
    }
    let is_square = touch.gap < -ONE / 2;
    let closing = select(-dot(touch.velocity, touch.side), longest(touch.velocity), is_square);
    let speed = min(closing, 2 * i32(TOP_SPEED));
    let punch = times(times(speed, speed), clash.heft);
    let parties = select(slots, slots.yx, clash.is_first_hit);
    let kept = speed_kept(parties.x, parties.y, punch);
    if (kept != 0) & !touch.is_powder & (touch.gap < 0) & (speed >= i32(SLOWEST_BLOW)) {
        atomicMax(&speeds_kept[nth], kept);
        let velocity = turned(meeting.second.rotation, touch.velocity);
        let victim = select(cells.zw, cells.xy, clash.is_first_hit);
        break_from(victim, parties.y, select(velocity, -velocity, clash.is_first_hit), kept);
    }
    return true;
}
