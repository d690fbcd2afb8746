// Copies the joints that still hold to the other half, and gives each its power and its pair. The
// rule is in src/systems/collapse/cpu/joints.rs.

#import collapse/bins
#import collapse/ends
#import collapse/couplings
#import collapse/matter
#import gpu/activity
#if HAS_NETS
#import electricity/parts
#import records/electric

// Whether any of the `wanted` solids of a word would power a consumer that touched it.
fn has_live(top: vec2<i32>, wanted: u32) -> bool {
    let cells = surveyed_word(top);
    let squares = vec2(tick.squares_across, tick.bands);
    var is_found = false;
    var rest = wanted;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let role = electric_record(slot).role;
        let is_source = has_row(role, i32(SOURCE_PLANE));
        let feeds = is_source && !has_row(role, i32(ONLY_CONDUCTORS_PLANE));
        let is_inverted = is_source && has_row(role, i32(INVERTED_PLANE));
        var starts = select(0u, run_starts(rows), feeds || role == 1u << CONDUCTOR_PLANE);
        for (; starts != 0u; starts &= starts - 1u) {
            let cell = vec2<u32>(first_of(starts, top));
            let has_part = label_of(cell, false, squares) != 0u;
            is_found |= (has_part && is_marked(part_at(cell, false, squares))) != is_inverted;
        }
        rest ^= rows;
    }
    return is_found;
}

// Where each of the workgroup's joints looks for power, and a 1 for each that has found some.
var<workgroup> reaches: array<Bounds, SHARING>;
var<workgroup> powers: array<atomic<u32>, SHARING>;

// The whole workgroup must call it.
fn power_in(reach: Bounds, invocation: u32) -> u32 {
    reaches[invocation] = reach;
    atomicStore(&powers[invocation], 0u);
    workgroupBarrier();
    for (var nth = 0u; nth < SHARING; nth += 1u) {
        let area = reaches[nth];
        var top = first_word(area, invocation);
        for (; top.x <= area.high.x; top = next_word(area, top)) {
            if has_live(top, matter_at(top).solid & rows_in(area, top)) {
                atomicStore(&powers[nth], 1u);
            }
        }
    }
    workgroupBarrier();
    return atomicLoad(&powers[invocation]);
}
#else
fn power_in(reach: Bounds, invocation: u32) -> u32 {
    return 0u;
}
#endif

// The new joints count only if there is room for all.
fn joint_count() -> u32 {
    let count = atomicLoad(&bodies.joint_counts[bodies.joints_half]);
    return select(count, bodies.old_joints, count > MOST_JOINTS);
}

fn prod(id: u32) {
    if id != GROUND {
        raise_flags(id, BODY_PRODDED);
        mark(tile_near(body_at(id)), RESTLESS);
    }
}

fn hold_joints(workgroup: u32, invocation: u32) {
    // The workgroups are dealt them like cards, so that few motors share one.
    let nth = workgroup + invocation * (MOST_JOINTS / SHARING);
    var joint = bodies.joints[bodies.joints_half][nth];
    let is_used = nth < joint_count() && joint.power != REPLACED;
    var coupling: Coupling;
    var holds = false;
    var reach = Bounds(vec2(0), vec2(-1));
    if is_used {
        let in_place = joint.mount == MOUNTED_IN_PLACE;
#for end in range(2)
        let at{{ end }} = earlier_place(joint.ids[{{ end }}], joint.cells[{{ end }}]);
        joint.ids[{{ end }}] = owner_of(bodies.half, bodies.is_reshaped, at{{ end }});
#endfor
        joint.ids.y = select(joint.ids.y, GROUND, in_place);
        joint.cells[0] = to_own(placement_of(body_or_ground(joint.ids.x)), at0);
        joint.cells[1] = to_own(placement_of(body_or_ground(joint.ids.y)), at1);
        coupling = coupling_of(joint, part_of(at0));
        let has_ends = joint.ids.x != GROUND && joint.ids.x != joint.ids.y;
        holds = makes_joints(coupling.part) && has_ends && (in_place || is_solid(at1));
        if holds && coupling.part.speed > 0u {
            reach = in_world(reach_for_power(coupling, at1));
        }
    }
    coupling.joint.power = power_in(reach, invocation);
    if !is_used {
        return;
    }

    let has_changed = !holds || coupling.joint.power != joint.power;
#for end in range(2)
    if has_changed || body_or_ground(joint.ids[{{ 1 - end }}]).calm < SETTLED_AFTER {
        prod(joint.ids[{{ end }}]);
    }
#endfor
    if holds {
        let guided = select(0u, BODY_GUIDED, coupling.part.kind == PART_PISTON);
        let own = select(guided, BODY_PIVOTED, coupling.part.kind == PART_PIVOT);
        let of_both = BODY_JOINED | select(0u, BODY_TIED, coupling.part.kind == PART_ROPE);
        raise_flags(joint.ids.x, of_both | own | select(0u, BODY_SWITCHED, has_changed));
        raise_flags(select(joint.ids.y, joint.ids.x, joint.ids.y == GROUND), of_both);
        let half = 1u - bodies.joints_half;
        bodies.joints[half][atomicAdd(&bodies.joint_counts[half], 1u)] = coupling.joint;
        add_pair_for(coupling);
    }
}
