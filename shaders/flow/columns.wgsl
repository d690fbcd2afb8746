// What row flow asks of a word of the grid, and of two that lie side by side. A mask here has a bit
// for each row. The same as `is_open_end` and `may_leave` in src/systems/flow/cpu.rs.

#import gpu/bits
#import gpu/planes
#import gpu/tick
#import gpu/traits

const TOP_ROW: u32 = 1u;
const BOTTOM_ROW: u32 = 1u << 31u;

struct Column {
    cells: Word,
    traits: Traits,
    empty: u32,
}

// Outside the world, it is neither empty nor anything else.
fn column_at(x: u32, band: u32) -> Column {
    let cells = load_if(x < tick.width, word_index(x, band));
    let empty = select(0u, ~occupied(cells) & rows_inside(band), x < tick.width);
    return Column(cells, traits_of(cells), empty);
}

fn flowing_powder(column: Column) -> u32 {
    return column.traits.flows & ~column.traits.fluid;
}

fn flowing_gas(column: Column) -> u32 {
    return column.traits.flows & column.traits.fluid & ~column.traits.liquid;
}

// What only the bands above and below can tell about a column and its left neighbour.
struct Beyond {
    // TOP_ROW if that cell is a liquid with more of itself on top.
    covered_liquid: u32,
    // BOTTOM_ROW if that cell is a gas with more of itself below.
    buoyed_gas: u32,
    // BOTTOM_ROW if that cell is empty, has nothing below it, and is beside a powder.
    own_drop: u32,
    left_drop: u32,
}

// Most columns need no word from there.
fn look_beyond(left: Column, own: Column, x: u32, band: u32) -> Beyond {
    let top = select(0u, TOP_ROW, band > 0u);
    let bottom = select(0u, BOTTOM_ROW, band + 1u < tick.bands);
    let liquid = own.traits.liquid & top;
    let gas = flowing_gas(own) & bottom;
    let own_gap = own.empty & flowing_powder(left) & bottom;
    let left_gap = left.empty & flowing_powder(own) & bottom;

    let upper = shifted_up(load_if(liquid != 0u, word_index(x, band - 1u)), 31u);
    // Only one of the three can ask: the own bottom cell is a gas, or empty, or a powder.
    let lower_index = word_index(select(x, x - 1u, left_gap != 0u), band + 1u);
    let lower = shifted_down(load_if((gas | own_gap | left_gap) != 0u, lower_index), 31u);
    return Beyond(
        liquid & same_material(own.cells, upper),
        gas & same_material(own.cells, lower),
        own_gap & ~occupied(lower),
        left_gap & ~occupied(lower),
    );
}

// The rows in which a cell of `run` may flow into `end`. `bottom_drop` is from `Beyond`.
fn flows_into(run: Column, end: Column, bottom_drop: u32) -> u32 {
    let takes_liquid = end.empty | (end.traits.liquid & heavier(run.traits, end.traits));
    let takes_gas = end.empty | (end.traits.liquid & heavier(end.traits, run.traits));
    let takes_powder = (end.empty & ((end.empty >> 1u) | run.traits.reposes)) | bottom_drop;
    let liquid = run.traits.flows & run.traits.liquid & takes_liquid;
    return liquid | (flowing_gas(run) & takes_gas) | (flowing_powder(run) & takes_powder);
}

// The cells that are kept in place from one side.
struct Backed {
    // By something fixed in this band.
    surely: u32,
    // Only if the next band on that side backs the column.
    maybe: u32,
}

// On an unbroken column down to something fixed.
fn supported_cells(column: Column) -> Backed {
    let filled = ~column.empty;
    let surely = runs_up_from(filled & ~column.traits.loose, filled);
    return Backed(surely, runs_up_from(filled & BOTTOM_ROW, filled) & ~surely);
}

// With nothing but what rises between them and something fixed above.
fn trapped_cells(column: Column) -> Backed {
    let fixed = ~column.empty & ~column.traits.loose;
    let rising = column.traits.rises;
    let surely = fixed | runs_from((fixed << 1u) & rising, rising);
    return Backed(surely, runs_from(rising & TOP_ROW, rising));
}

struct Surveyed {
    // The masks of a `GroupRow`, in its order, but along a column.
    masks: vec4<u32>,
    // Those that face either way.
    open_ends: u32,
    supported: Backed,
    trapped: Backed,
}

fn surveyed(left: Column, own: Column, x: u32, band: u32) -> Surveyed {
    let beyond = look_beyond(left, own, x, band);
    let is_one = own.traits.presses & left.traits.presses & as_heavy(own.traits, left.traits);
    let joined = (own.traits.flows & same_material(own.cells, left.cells)) | is_one;
    let rightward = joined | flows_into(left, own, beyond.own_drop);
    let leftward = joined | flows_into(own, left, beyond.left_drop);

    // A liquid gives up only cells with more of itself on top, and a gas with more of itself below.
    let covered = same_material(own.cells, shifted_down(own.cells, 1u)) | beyond.covered_liquid;
    let heavy = flowing_powder(own) | (own.traits.flows & own.traits.liquid & covered);
    let light = (flowing_gas(own) & (covered >> 1u)) | beyond.buoyed_gas;
    let supported = supported_cells(own);
    let trapped = trapped_cells(own);
    let always = (heavy & supported.surely) | (light & trapped.surely);
    let if_supported = heavy & supported.maybe;
    let if_trapped = light & trapped.maybe;
    let masks = vec4(rightward, leftward, always | if_trapped, if_supported | if_trapped);
    return Surveyed(masks, rightward ^ leftward, supported, trapped);
}
