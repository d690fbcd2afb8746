// What follows the moves: timers run down, and babies and food draw their cells.

#import critters/cells
#import critters/ledger
#import dice

@resource var<storage, read_write> roll: array<u32>;

fn enrol(cell: u32) {
    roll[atomicAdd(&ledger.roll_length, 1u)] = cell;
}

fn give_life(cell: u32, status: u32) {
    sense(cell, roll_dice(cell, FOR_BIRTH), UNSEEN);
    ask_born((status & SPECIES_BITS) - 1u);
    settle(cell, status);
}

// Takes over an arena from the host.
@compute @workgroup_size(GROUP_SIZE)
fn populate(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let cell = item_of(invocation);
    if cell >= arena.cells {
        return;
    }
    let site = sites[cell];
    if has(site, SPECIES_BITS) && site.look == 0u {
        give_life(cell, site.status);
    }
    if has(site, READY) {
        enrol(cell);
    }
}

fn has_critter(cell: u32) -> bool {
    return cell < arena.cells && (sites[cell].status & SPECIES_BITS) != 0u;
}

// Finds the critters among a few cells first, since most cells have none.
@compute @workgroup_size(GROUP_SIZE)
fn age(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let first = item_of(invocation) * CELLS_AGED_TOGETHER;
    var occupied = 0u;
#for n in range(CELLS_AGED_TOGETHER)
    occupied |= u32(has_critter(first + {{ n }})) << {{ n }};
#endfor
    for (; occupied != 0u; occupied &= occupied - 1u) {
        let cell = first + firstTrailingBit(occupied);
        var status = sites[cell].status;
        status -= min(status & SLEEP_BITS, ONE_SLEEP) + min(status & MATING_BITS, ONE_MATING);
        if (status & (PARENT | MATING_BITS)) == PARENT {
            status &= ~PARENT;
            atomicAdd(&ledger.tallies[(status & SPECIES_BITS) - 1u].due, 1u);
        }
        if (status & (SLEEP_BITS | MATING_BITS)) == 0u {
            status |= READY;
            enrol(cell);
        }
        sites[cell].status = status;
    }
}

// The layer of an invocation is a species, or food after the last.
fn drawn_cell(invocation: vec3<u32>) -> u32 {
    return scramble(roll_dice(invocation.z, FOR_BIRTHPLACE) ^ item_of(invocation)) % arena.cells;
}

fn has_ticket(invocation: vec3<u32>) -> bool {
    return item_of(invocation) < ledger.tallies[invocation.z].tickets;
}

// Earlier species come first, and food last.
fn claim_of(kind: u32) -> u32 {
    return SPECIES + 1u - kind;
}

@compute @workgroup_size(GROUP_SIZE)
fn claim(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let cell = drawn_cell(invocation);
    let obstacles = SPECIES_BITS | select(0u, HAS_FOOD, invocation.z == SPECIES);
    if has_ticket(invocation) && !has(sites[cell], obstacles) {
        atomicMax(&marks[cell], claim_of(invocation.z));
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn deliver(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let cell = drawn_cell(invocation);
    let kind = invocation.z;
    if !has_ticket(invocation) || atomicLoad(&marks[cell]) != claim_of(kind) {
        return;
    }
    // Of several equal claims any one will do: they would all bring the same.
    if atomicExchange(&marks[cell], 0u) == 0u {
        return;
    }
    atomicSub(&ledger.tallies[kind].due, 1u);
    if kind == SPECIES {
        sites[cell].status = HAS_FOOD;
    } else {
        atomicAdd(&ledger.tallies[kind].alive, 1u);
        give_life(cell, sites[cell].status | READY | (kind + 1u));
        enrol(cell);
    }
}
