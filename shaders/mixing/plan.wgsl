// Finds each line's trade. The same as src/systems/mixing/cpu.rs.

#import dice
#import gpu/slots
#import mixing/lines
#import records/mixing

// Two places in a line.
alias Trade = vec2<u32>;

fn lot(cell: vec2<i32>) -> u32 {
    let at = vec2<u32>(cell);
    return scramble(at.x | (at.y << 16u)) / MIXING_LINE * MIXING_LINE + (at.x + at.y) % MIXING_LINE;
}

// The lowest and the highest lot of some cells. The low bits of a lot give its place.
alias Lots = vec2<u32>;
const NO_LOTS: Lots = Lots(ALL, 0u);

fn with_lot(lots: Lots, own: u32) -> Lots {
    return Lots(min(lots.x, own), max(lots.y, own));
}

// The cells of a run so far, parted into those of an extreme weight and the others.
struct Parting {
    // A density and an id.
    weight: vec2<u32>,
    extreme: Lots,
    others: Lots,
}

fn is_lighter(a: vec2<u32>, b: vec2<u32>) -> bool {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

fn parted(so_far: Parting, weight: vec2<u32>, own: u32, is_beyond: bool) -> Parting {
    if is_beyond {
        let lowest = min(so_far.others.x, so_far.extreme.x);
        return Parting(weight, Lots(own), Lots(lowest, max(so_far.others.y, so_far.extreme.y)));
    }
    if all(weight == so_far.weight) {
        return Parting(weight, with_lot(so_far.extreme, own), so_far.others);
    }
    return Parting(so_far.weight, so_far.extreme, with_lot(so_far.others, own));
}

fn stirred(line: Line, light: Parting, heavy: Parting) -> Trade {
    var lots = vec2(light.extreme.y, light.others.x);
    if lots.x <= lots.y {
        lots = vec2(heavy.others.y, heavy.extreme.x);
    }
    let places = (lots - u32(line.start.x + line.start.y)) % MIXING_LINE;
    return select(Trade(), places, lots.x > lots.y);
}

// It goes from the line's end to its start, and one past that to close the last run.
fn trade_of(line: Line, length: i32) -> Trade {
    const NO_PARTING = Parting(vec2(0u), NO_LOTS, NO_LOTS);
    var sifting = Trade();
    var stirring = Trade();
    var light = NO_PARTING;
    var heavy = NO_PARTING;
    var before = MixingRecord();
    // The underside of the raft that it is in, and the density of the liquid there.
    var raft = vec2(0u);
    var is_afloat = false;
    for (var nth = length - 1; nth >= -min(length, 1); nth -= 1) {
        let cell = line.start + line.step * nth;
        let own = mixing_record(slot_at(select(cell, vec2(-1), nth < 0)));
        let is_new_run = own.solvent != before.solvent;
        if is_new_run && before.solvent != 0u && stirring.x == stirring.y {
            stirring = stirred(line, light, heavy);
        }
        if is_new_run {
            light = NO_PARTING;
            heavy = NO_PARTING;
        }
        let weight = vec2(own.density, own.id);
        light = parted(light, weight, lot(cell), is_new_run || is_lighter(weight, light.weight));
        heavy = parted(heavy, weight, lot(cell), is_new_run || is_lighter(heavy.weight, weight));

        if before.has_weight && own.makes_rafts && own.settling_density <= before.settling_density {
            raft = vec2(u32(nth), before.settling_density);
            is_afloat = line.step.y != 0;
        }
        is_afloat &= own.is_powder;
        if is_afloat && own.settling_density > raft.y && sifting.x == sifting.y {
            sifting = Trade(raft.x, u32(nth));
        }
        before = own;
    }
    return select(stirring, sifting, sifting.x != sifting.y);
}

// Whether its lines may have a trade to make. They begin in the tiles to its left and above it.
fn is_due(tile: u32) -> bool {
    let around = surroundings(tile);
    let left = age(tile_around(around, 3u), CHANGED);
    let above = age(tile_around(around, 1u), CHANGED);
    return min(min(left, above), min(age(tile, CHANGED), age(tile, UNMIXED))) <= MIXING_PATIENCE;
}

fn plan_trades(tile: u32, invocation: u32) {
    let line = line_of(tile, invocation);
    if !line.exists {
        return;
    }
    let trade = trade_of(line, select(0, i32(MIXING_LINE), is_due(tile)));
    if trade.x != trade.y {
        mark(tile, UNMIXED);
    }
    let spot = vec2<u32>(select(line.origin.yx, line.origin, line.step.y != 0));
    let is_lucky = draw(tick.key, spot.x, spot.y, MIX) % MIXING_ODDS == 0u;
    moves[trade_word(tile, invocation)] = select(0u, trade.x | (trade.y << 5u), is_lucky);
}
