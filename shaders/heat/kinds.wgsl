// Sorts the cells of a pair by what heat does to them, a material at a time.

#import dice
#import gpu/tick
#import heat/blocks
#import heat/thresholds
#import reactions/masks
#import reactions/pair
#import records/heat

// A bit for each meeting of two cells.
struct Meetings {
    // Those of a column, at the rows of the transposed pair.
    down: u32,
    across: u32,
}

// A random number for each meeting, as bit planes from the lowest on.
alias Coins = array<Meetings, CONDUCTIVITY_BITS>;

fn coins_for(place: Place) -> Coins {
    return Coins(
#for bit in range(CONDUCTIVITY_BITS)
        Meetings(
            draw(tick.key, place.x, place.band, CONDUCT_DOWN + {{ bit }}),
            draw(tick.key, place.x, place.band, CONDUCT_ACROSS + {{ bit }}),
        ),
#endfor
    );
}

// One more significant bit of the comparison `a < b`.
fn less_with(so_far: u32, a: u32, b: u32) -> u32 {
    return (~a & so_far) | ((~a | so_far) & b);
}

// Adds the meetings that `cells` turn down: those whose number is not under their conductivity.
fn with_refusals(refused: Meetings, coins: Coins, cells: PairMask, conductivity: u32) -> Meetings {
    var under: Meetings;
#for bit in range(CONDUCTIVITY_BITS)
    let plane{{ bit }} = filled_with_bit(conductivity, {{ bit }});
    under.down = less_with(under.down, coins[{{ bit }}].down, plane{{ bit }});
    under.across = less_with(under.across, coins[{{ bit }}].across, plane{{ bit }});
#endfor
    // The best conductivity has one bit more than any number.
    let is_best = filled_with_bit(conductivity, CONDUCTIVITY_BITS);
    return Meetings(
        refused.down | (in_either(transposed(cells)) & ~(under.down | is_best)),
        refused.across | (in_either(cells) & ~(under.across | is_best)),
    );
}

// What decides how two cells meet.
struct Conduction {
    empty: PairMask,
    // The cells outside the world are among them.
    insulates: PairMask,
    keeps_temperature: PairMask,
}

fn transposed_conduction(it: Conduction) -> Conduction {
    let keeps_temperature = transposed(it.keeps_temperature);
    return Conduction(transposed(it.empty), transposed(it.insulates), keeps_temperature);
}

struct Kinds {
    conduction: Conduction,
    convects: PairMask,
    is_gas: PairMask,
    has_changes: PairMask,
    // Past a rising threshold that has no latent heat, such as an ignition point.
    goes_off: PairMask,
    // The meetings that either cell turns down, so that each has the worse conductor's chance.
    refused: Meetings,
}

fn kinds_of(place: Place, cells: Pair, steps: Pair) -> Kinds {
    let inside = cells_in_world(place);
    let coins = coins_for(place);
    var rest = particles_in(cells);
    var kinds: Kinds;
    kinds.conduction = Conduction(inside & ~rest, ~inside, NO_CELLS);
    kinds.refused = with_refusals(Meetings(), coins, kinds.conduction.empty, AIR_CONDUCTIVITY);
    loop {
        let slot = first_slot_in(cells, rest);
        let own = cells_of(cells, slot) & rest;
        let record = heat_record(slot);
        kinds.conduction.insulates |= select(NO_CELLS, own, record.conductivity == 0u);
        kinds.conduction.keeps_temperature |= select(NO_CELLS, own, record.keeps_temperature);
        kinds.convects |= select(NO_CELLS, own, record.convects);
        kinds.is_gas |= select(NO_CELLS, own, record.is_gas);
        kinds.has_changes |= select(NO_CELLS, own, record.has_changes);
        let past = own & warmer_than(steps, record.above);
        kinds.goes_off |= select(NO_CELLS, past, record.latent_heat_above == 0u);
        kinds.refused = with_refusals(kinds.refused, coins, own, record.conductivity);
        rest ^= own;
        if is_none(rest) {
            break;
        }
    }
    return kinds;
}
