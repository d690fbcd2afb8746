// The sums over a body's cells that its forces come from. `weigh` and `Burden` in
// src/systems/collapse/cpu explain them.

#import collapse/bodies

const SUM_OF_MASS: u32 = 0u;
const SUM_OF_MOMENT_X: u32 = 1u;
const SUM_OF_MOMENT_Y: u32 = 2u;
const SUM_OF_INERTIA: u32 = 3u;
const SUM_OF_POWDER_LOAD: u32 = 4u;
const SUM_OF_LIQUID_LOAD: u32 = 5u;
const SUM_OF_LIFT: u32 = 6u;
const SUM_OF_TURNING: u32 = 7u;
const SUM_OF_INSTABILITY: u32 = 8u;
const SUM_OF_LIFT_STEP: u32 = 9u;
const SUM_OF_TURNING_STEP: u32 = 10u;
const SUM_OF_UNFILLED: u32 = 11u;
const_assert SUM_OF_UNFILLED + 1u == SUMS;

fn is_weighing_due(id: u32) -> bool {
    let is_time = tick.count % WEIGHING_PERIOD == 0u;
    return may_sleep(body_at(id)) || has_flag(id, BODY_UNWEIGHED) || is_time;
}

fn add_to_sum(id: u32, sum: u32, part: Wide) {
    if any(part != Wide()) {
        let low = atomicAdd(&bodies.slots[id].work.sums[2u * sum], part.x);
        atomicAdd(&bodies.slots[id].work.sums[2u * sum + 1u], plus(Wide(low, 0u), part).y);
    }
}

// Leaves it blank for the next tick.
fn take_sum(id: u32, sum: u32) -> Wide {
    let low = atomicExchange(&bodies.slots[id].work.sums[2u * sum], 0u);
    return Wide(low, atomicExchange(&bodies.slots[id].work.sums[2u * sum + 1u], 0u));
}
