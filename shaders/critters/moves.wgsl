// The moves of a turn, in the order of the CPU reference.
//
// A critter touches only its own cell and the four next to it, so only critters within two steps
// of each other need to keep their order. Each counts the earlier ones that near, and joins the
// queue when the last of them has acted.

#import critters/births
#import critters/cells
#import critters/ledger
#import dice

@resource var<storage, read_write> queue: array<u32>;

// During the moves, the low four bits of a cell's mark count the critters that it waits for. Then
// comes a bit for each `nearby` cell whose critter waits for it.
const WAITS_BITS = 15u;
const FIRST_FOLLOWER = 4u;

// The 12 cells within two steps.
fn nearby(index: u32) -> vec2<i32> {
    let quarter = index % 3u;
    let offset = vec2(select(1, 2, quarter == 1u), i32(quarter == 2u));
    let turned = select(offset, vec2(-offset.y, offset.x), (index / 3u) % 2u == 1u);
    return select(turned, -turned, index >= 6u);
}

fn step_of(direction: u32) -> vec2<i32> {
    let across = i32(direction == EAST) - i32(direction == WEST);
    let down = i32(direction == SOUTH) - i32(direction == NORTH);
    return vec2(across, down);
}

fn enqueue(cell: u32) {
    queue[atomicAdd(&ledger.queue_length, 1u)] = cell;
}

@compute @workgroup_size(GROUP_SIZE)
fn plan(@builtin(global_invocation_id) invocation: vec3<u32>) {
    if item_of(invocation) >= atomicLoad(&ledger.roll_length) {
        return;
    }
    let cell = roll[item_of(invocation)];
    let position = position_of(cell);
    let order = stream(ledger.key, FOR_ORDER);
    let rank = scramble(order ^ cell);
    var mark = 0u;
    for (var n = 0u; n < 12u; n += 1u) {
        let other = cell_at(position, nearby(n));
        if (sites[other].status & READY) != 0u && other != cell {
            mark += select(1u << (FIRST_FOLLOWER + n), 1u, scramble(order ^ other) < rank);
        }
    }
    atomicStore(&marks[cell], mark);
    if (mark & WAITS_BITS) == 0u {
        enqueue(cell);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn play_round(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let place = ledger.round_start + item_of(invocation);
    if place >= ledger.round_end {
        return;
    }
    let cell = queue[place];
    // It may have been killed or courted since the turn began.
    if has(sites[cell], READY) {
        act(cell);
    }
    let position = position_of(cell);
    let followers = atomicExchange(&marks[cell], 0u) >> FIRST_FOLLOWER;
    for (var rest = followers; rest != 0u; rest &= rest - 1u) {
        let follower = cell_at(position, nearby(firstTrailingBit(rest)));
        if (atomicSub(&marks[follower], 1u) & WAITS_BITS) == 1u {
            enqueue(follower);
        }
    }
}

fn act(origin: u32) {
    let me = sites[origin];
    let species = species_of(me);
    let position = position_of(origin);
    var seen = 0u;
    for (var direction = 0u; direction < 4u; direction += 1u) {
        seen |= glyph_of(sites[cell_at(position, step_of(direction))]) << (8u * direction);
    }
    recall(origin);
    sense(origin, roll_dice(origin, FOR_WALK), seen);
    let goal = cell_at(position, step_of(ask_walk(species)));
    let other = sites[goal];
    var status = me.status & ~READY;

    let is_kin = species_of(other) == species;
    if is_kin && goal != origin && !has(other, MATING_BITS) {
        let mating = (MATING_TURNS + 1u) * ONE_MATING;
        status |= mating | PARENT;
        sites[goal].status = (other.status & ~READY) | mating;
    }
    var place = origin;
    if !is_kin {
        sites[origin] = Site(status & HAS_FOOD, 0u);
        if has(other, SPECIES_BITS) {
            let victory = fight(origin, species, goal, other);
            if victory == 0u {
                return;
            }
            status = (status & ~FIGHT_BITS) | victory;
        }
        if is_watched(origin) {
            atomicStore(&ledger.watch.place, goal + 1u);
        }
        place = goal;
        status = (status & ~HAS_FOOD) | (other.status & HAS_FOOD);
        if has(other, HAS_FOOD) {
            sense(goal, roll_dice(origin, FOR_MEAL), UNSEEN);
            if ask_eat(species) != 0u {
                atomicAdd(&ledger.tallies[species].eaten, 1u);
                status ^= HAS_FOOD | NEXT_MEAL_TIRES;
                status |= select(0u, (SLEEP_TURNS + 1u) * ONE_SLEEP, has(me, NEXT_MEAL_TIRES));
            }
        }
    }
    settle(place, status);
}

// As `fight_record` in src/critters/site.rs.
fn fight_record(opponent: u32, own: u32, other: u32) -> u32 {
    return (own | (other << 2u) | ((opponent + 1u) << 4u)) << FIGHT_SHIFT;
}

fn is_watched(cell: u32) -> bool {
    return atomicLoad(&ledger.watch.place) == cell + 1u;
}

// Gives the attacker's record of the fight if it wins, and else 0. The attacker is the critter last
// asked, and is so again afterwards.
fn fight(origin: u32, species: u32, goal: u32, defender: Site) -> u32 {
    var wins = true;
    var attack = UNASKED_ATTACK;
    var defence = UNASKED_DEFENCE;
    if !has(defender, SLEEP_BITS) {
        let glyph = glyph_in(asked.look);
        sense(origin, roll_dice(origin, FOR_ATTACK), UNSEEN);
        attack = min(ask_fight(species, glyph_of(defender)), FORFEIT);
        let attacker = asked;
        asked.overran = false;
        recall(goal);
        sense(goal, roll_dice(origin, FOR_DEFENCE), UNSEEN);
        defence = min(ask_fight(species_of(defender), glyph), FORFEIT);
        // If it loses, the attacker takes its cell.
        settle(goal, (defender.status & ~FIGHT_BITS) | fight_record(species, defence, attack));
        asked = attacker;
        let beats = attack != FORFEIT && (defence == FORFEIT || defence == (attack + 1u) % 3u);
        wins = select(beats, roll_dice(origin, FOR_TIE) % 2u == 1u, attack == defence);
    }
    atomicAdd(&ledger.tallies[select(species_of(defender), species, wins)].kills, 1u);
    atomicSub(&ledger.tallies[select(species, species_of(defender), wins)].alive, 1u);
    let record = fight_record(species_of(defender), attack, defence);
    if is_watched(select(origin, goal, wins)) {
        atomicStore(&ledger.watch.place, 0u);
        ledger.watch.defeat = select(record, fight_record(species, defence, attack), wins);
        ledger.watch.defeat_turn = ledger.turn;
    }
    return select(0u, record, wins);
}
