// The arena's counters, and the single threads that move a turn from phase to phase.
//
// The host cannot know how many rounds a turn needs. It repeats a fixed sequence of calls, and
// each of these conductors gives the call after it work only when its phase has come.

#import dice

struct Arena {
    size: vec2<u32>,
    cells: u32,
    // The turn to stop at.
    goal: u32,
    // The dice key, before the turn is mixed in.
    seed_key: u32,
}

struct Tally {
    alive: atomic<u32>,
    eaten: atomic<u32>,
    kills: atomic<u32>,
    due: atomic<u32>,
    // How many of those due draw a cell this turn.
    tickets: u32,
    overran: atomic<u32>,
}

// The one critter that a spectator follows.
struct Watch {
    // Its cell plus one, or 0 if it is dead or there is none.
    place: atomic<u32>,
    defeat: u32,
    defeat_turn: u32,
}

struct Ledger {
    turn: u32,
    phase: u32,
    key: u32,
    food_credit: u32,
    // The cells of the critters that are ready, in any order.
    roll_length: atomic<u32>,
    // The stretch of the queue that acts in this round, and where the next round's ends.
    round_start: u32,
    round_end: u32,
    queue_length: atomic<u32>,
    rounds: u32,
    most_rounds: u32,
    watch: Watch,
    // One for each species, and a last whose `due` is food.
    tallies: array<Tally>,
}

@resource var<uniform> arena: Arena;
@resource var<storage, read_write> ledger: Ledger;
@resource var<storage, read_write> next_call: vec3<u32>;

const BETWEEN_TURNS = 0u;
const MOVING = 1u;
const AGEING = 2u;
const GROUPS_ACROSS = 4096u;

fn call_for(items: u32, layers: u32) {
    let groups = (items + GROUP_SIZE - 1u) / GROUP_SIZE;
    let rows = (groups + GROUPS_ACROSS - 1u) / GROUPS_ACROSS;
    next_call = vec3(min(groups, GROUPS_ACROSS), rows, layers);
}

fn item_of(invocation: vec3<u32>) -> u32 {
    return invocation.y * GROUPS_ACROSS * GROUP_SIZE + invocation.x;
}

@compute @workgroup_size(1)
fn open_game() {
    ledger.key = scramble(arena.seed_key ^ ledger.turn);
    call_for(arena.cells, 1u);
}

@compute @workgroup_size(1)
fn open_turn() {
    call_for(0u, 1u);
    if ledger.phase == BETWEEN_TURNS && ledger.turn != arena.goal {
        ledger.phase = MOVING;
        ledger.key = scramble(arena.seed_key ^ ledger.turn);
        ledger.round_end = 0u;
        ledger.rounds = 0u;
        atomicStore(&ledger.queue_length, 0u);
        call_for(atomicLoad(&ledger.roll_length), 1u);
    }
}

// Outside the moves the queue is used up, so the round is empty.
@compute @workgroup_size(1)
fn open_round() {
    ledger.round_start = ledger.round_end;
    ledger.round_end = atomicLoad(&ledger.queue_length);
    ledger.rounds += u32(ledger.round_end > ledger.round_start);
    ledger.most_rounds = max(ledger.most_rounds, ledger.rounds);
    call_for(ledger.round_end - ledger.round_start, 1u);
}

@compute @workgroup_size(1)
fn open_ageing() {
    call_for(0u, 1u);
    if ledger.phase == MOVING && ledger.round_end == atomicLoad(&ledger.queue_length) {
        ledger.phase = AGEING;
        atomicStore(&ledger.roll_length, 0u);
        call_for((arena.cells + CELLS_AGED_TOGETHER - 1u) / CELLS_AGED_TOGETHER, 1u);
    }
}

@compute @workgroup_size(1)
fn open_births() {
    call_for(0u, 1u);
    if ledger.phase != AGEING {
        return;
    }
    let credit = ledger.food_credit + arena.cells;
    ledger.food_credit = credit % CELL_TURNS_PER_FOOD;
    atomicAdd(&ledger.tallies[SPECIES].due, credit / CELL_TURNS_PER_FOOD);
    var free = arena.cells;
    for (var species = 0u; species < SPECIES; species++) {
        free -= atomicLoad(&ledger.tallies[species].alive);
    }
    var most = 0u;
    for (var kind = 0u; kind <= SPECIES; kind++) {
        let due = min(atomicLoad(&ledger.tallies[kind].due), free);
        atomicStore(&ledger.tallies[kind].due, due);
        ledger.tallies[kind].tickets = due;
        most = max(most, due);
    }
    call_for(most, SPECIES + 1u);
    ledger.phase = BETWEEN_TURNS;
    ledger.turn += 1u;
}
