//! The nets stay labelled from tick to tick. A square near a change is *traced* from its cells,
//! which writes a netlist. The other squares of a cluster that is awake only *replay* theirs.

use wgpu::TextureFormat;

use super::keys::Role;
use super::table::{self, reheats};
use crate::Result;
use crate::gpu::GpuWorld;
use crate::gpu::kit::*;
use crate::systems::heat::TEMPERATURE;

/// The labels of the calls that find the nets and their power, and change no cell.
const NETS: &str = "nets";
const POWER: &str = "power";

const PART_WORDS: u32 = 128;
const NETLIST_ENTRIES: u32 = 128;
/// That of both textures. With WebGPU's default limits, they then have room for 16384² cells.
const WIRING_WIDTH: u32 = 8192;
const LABELS_PER_TEXEL: u32 = 8;
const LABEL_TEXELS: u32 = 32 * 32 / LABELS_PER_TEXEL;

/// The sections of a netlist, as `netlist.wgsl` describes them.
#[derive(Clone, Copy)]
enum Section {
    Sensing = 0,
    Supplies = 1,
    Feeding = 2,
    Switching = 3,
}

pub const CONSTANTS: &[(&str, u32)] = &[
    ("PART_WORDS", PART_WORDS),
    ("NETLIST_ENTRIES", NETLIST_ENTRIES),
    ("WIRING_WIDTH", WIRING_WIDTH),
    ("LABELS_PER_TEXEL", LABELS_PER_TEXEL),
    ("SOURCE_PLANE", table::SOURCE_PLANE),
    ("ONLY_CONDUCTORS_PLANE", table::ONLY_CONDUCTORS_PLANE),
    ("INVERTED_PLANE", table::INVERTED_PLANE),
    ("FEELS_WARMTH_PLANE", table::FEELS_WARMTH_PLANE),
    ("CONDUCTOR_PLANE", table::CONDUCTOR_PLANE),
    ("CROSSING_PLANE", table::CROSSING_PLANE),
    ("CONSUMER_PLANE", table::CONSUMER_PLANE),
    ("CROSSING", table::CROSSING),
    ("SENSING", Section::Sensing as u32),
    ("SUPPLIES", Section::Supplies as u32),
    ("FEEDING", Section::Feeding as u32),
    ("SWITCHING", Section::Switching as u32),
    // A switch of parts.wgsl, which only the renderer turns on.
    ("DRAWING", 0),
];

/// The shape of the tile's circuits has changed.
pub static REWIRED: Mark = Mark::new("REWIRED");
/// Something has changed that they may sense.
pub static SWITCHED: Mark = Mark::new("SWITCHED");
/// Their power has been worked out.
pub static EVALUATED: Mark = Mark::new("EVALUATED");
/// That was done without a netlist.
pub static TRACED: Mark = Mark::new("TRACED");

/// `parts.wgsl`, `wiring.wgsl` and `netlist.wgsl` describe these. Labels and netlists are textures,
/// since they outgrow a storage binding.
pub static LABELS: Scratch =
    Scratch::texture(&["labels", "new_labels"], TextureFormat::Rgba32Uint, |grid| {
        let has_crossings = grid.slots.may_contain(|it| it.electric.role == Role::Crossing);
        for_each_square(grid, LABEL_TEXELS * (1 + u32::from(has_crossings)))
    })
    .in_rows_of(WIRING_WIDTH);
static NETLISTS: Scratch =
    Scratch::texture(&["netlists", "new_netlists"], TextureFormat::Rg32Uint, |grid| {
        for_each_square(grid, NETLIST_ENTRIES)
    })
    .in_rows_of(WIRING_WIDTH)
    .following_table();
pub static PARTS: Scratch =
    Scratch::buffer(&["parts", "part_quads"], |grid| for_each_square(grid, PART_WORDS * 4));
pub static ROLES: Scratch =
    Scratch::buffer(&["roles"], |grid| grid.size.padded_bytes()).renewed_with(&LABELS);
static WIRING: Components = Components::with_notes::<2>();

/// An invocation takes a column of each square.
const LABELLED: Items = COLUMNS.shared_by(32).in_rounds(8);

pub static SURVEYED_TILES: Worklist = Worklist::of(SQUARES);
pub static REWIRED_TILES: Worklist = Worklist::of(COLUMNS);
pub static REUNITED_TILES: Worklist = Worklist::of(STIRRED_SQUARES);
pub static EVALUATED_TILES: Worklist = Worklist::of(STIRRED_SQUARES);
pub static TRACED_TILES: Worklist = Worklist::of(SQUARES);

arguments! {
    struct Replay {
        section: u32,
    }
}

kernels! {
    SURVEY_WIRING = Kernel::new("electricity/survey", "survey_wiring", Access::Look, SQUARES);
    LABEL_PIECES = Kernel::new("electricity/label", "label_pieces", Access::Look, LABELLED)
        .switched(&[("OWN_FOREST", true)]);
    RESET_PORTS = Kernel::new("electricity/unite", "reset_ports", Access::Look, STIRRED_SQUARES);
    UNITE_PORTS = Kernel::new("electricity/unite", "unite_ports", Access::Look, STIRRED_SQUARES);
    KEEP_ADDRESSES =
        Kernel::new("electricity/unite", "keep_addresses", Access::Look, STIRRED_SQUARES);
    WAKE_CIRCUITS = Kernel::new("electricity/wake", "wake_circuits", Access::Look, EACH);
    CLEAR_PARTS = Kernel::new("electricity/wake", "clear_parts", Access::Look, STIRRED_SQUARES);
    SENSE = Kernel::new("electricity/sense", "sense", Access::Look, SQUARES);
    FIND_FELT = Kernel::new("electricity/warmth", "find_felt", Access::Look, STIRRED_SQUARES);
    FEEL_WARMTH = Kernel::new("electricity/warmth", "feel_warmth", Access::Read, STIRRED_SQUARES);
    SUPPLY = Kernel::new("electricity/feed", "feed", Access::Look, SQUARES)
        .switched(&[("SUPPLYING", true)]);
    FEED_CONSUMERS = Kernel::new("electricity/feed", "feed", Access::Look, SQUARES)
        .switched(&[("SUPPLYING", false)]);
    SWITCH_HEAT = Kernel::new("electricity/switch", "switch_heat", Access::Write, SQUARES)
        .switched(&[("HEATING", true)]);
    SWITCH_CELLS = Kernel::new("electricity/switch", "switch_cells", Access::Write, SQUARES)
        .switched(&[("HEATING", false)]);
    REPLAY_SENSING(Replay) =
        Kernel::new("electricity/replay", "replay_sensing", Access::Write, STIRRED_SQUARES);
    REPLAY_FEEDING(Replay) =
        Kernel::new("electricity/replay", "replay_feeding", Access::Write, STIRRED_SQUARES);
    REPLAY_SWITCHING(Replay) =
        Kernel::new("electricity/replay", "replay_switching", Access::Write, STIRRED_SQUARES);
}

fn for_each_square(grid: &Grid, count: u32) -> u64 {
    u64::from(grid.size.squares()) * u64::from(count)
}

fn replay(section: Section) -> Replay {
    Replay { section: section as u32 }
}

pub fn power_and_switch(plan: &mut Plan) -> Result<()> {
    find_nets(plan)?;
    pass_power(plan)?;
    switch(plan)
}

impl GpuWorld {
    /// Records finding the nets and their power, as the next tick would. It changes no cell.
    pub(crate) fn find_power(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        self.look_ahead(encoder, &[NETS, POWER])
    }
}

fn find_nets(plan: &mut Plan) -> Result<()> {
    plan.label = NETS;
    plan.list_tiles(&SURVEYED_TILES, Wanted::marked(&[&CHANGED, &REVISIT]).within(1))?;
    plan.call(&SURVEY_WIRING, &SURVEYED_TILES, bind![CELLS, ACTIVITY, WIRING, ROLES])?;
    plan.list_tiles(&REWIRED_TILES, Wanted::marked(&[&REWIRED]))?;
    plan.call(&LABEL_PIECES, &REWIRED_TILES, bind![WIRING, ROLES, LABELS])?;
    WIRING.list_stirred(plan, &REUNITED_TILES)?;
    plan.call(&RESET_PORTS, &REUNITED_TILES, bind![ACTIVITY, WIRING, MOVES])?;
    plan.call(&UNITE_PORTS, &REUNITED_TILES, bind![WIRING, ROLES, LABELS, MOVES])?;
    plan.call(&KEEP_ADDRESSES, &REUNITED_TILES, bind![WIRING, PARTS, MOVES])
}

fn pass_power(plan: &mut Plan) -> Result<()> {
    let slots = &plan.grid.slots;
    plan.label = POWER;
    plan.call(&WAKE_CIRCUITS, plan.every_tile(), bind![ACTIVITY, WIRING])?;
    WIRING.list_stirred(plan, &EVALUATED_TILES)?;
    plan.call(&CLEAR_PARTS, &EVALUATED_TILES, bind![ACTIVITY, WIRING, PARTS])?;
    plan.list_tiles(&TRACED_TILES, Wanted::marked(&[&TRACED]))?;

    let sensing = REPLAY_SENSING.with(replay(Section::Sensing));
    plan.call(sensing, &EVALUATED_TILES, bind![CELLS, WIRING, PARTS, NETLISTS])?;
    plan.call(&SENSE, &TRACED_TILES, bind![CELLS, WIRING, ROLES, LABELS, PARTS, NETLISTS])?;
    let feels = slots.may_contain(|it| it.electric.supply().is_some_and(|it| it.feels_warmth));
    if slots.has_heat && feels {
        plan.call(&FIND_FELT, &EVALUATED_TILES, bind![CELLS, WIRING, ROLES, MOVES])?;
        let bindings = bind![Binding::AsPlanes(&TEMPERATURE), WIRING, LABELS, PARTS, MOVES];
        plan.call(&FEEL_WARMTH, &EVALUATED_TILES, bindings)?;
    }
    for (section, tracing) in [(Section::Supplies, &SUPPLY), (Section::Feeding, &FEED_CONSUMERS)] {
        let feeding = REPLAY_FEEDING.with(replay(section));
        plan.call(feeding, &EVALUATED_TILES, bind![WIRING, PARTS, NETLISTS])?;
        plan.call(tracing, &TRACED_TILES, bind![WIRING, ROLES, LABELS, PARTS, NETLISTS])?;
    }
    Ok(())
}

fn switch(plan: &mut Plan) -> Result<()> {
    let slots = &plan.grid.slots;
    plan.label = "switching";
    let switching = REPLAY_SWITCHING.with(replay(Section::Switching));
    plan.call(switching, &EVALUATED_TILES, bind![CELLS, ACTIVITY, WIRING, PARTS, NETLISTS])?;
    if slots.may_contain(|it| reheats(it, slots)) {
        let bindings = bind![CELLS, WIRING, LABELS, PARTS];
        plan.call_with_layers_of(&TEMPERATURE, &SWITCH_HEAT, &TRACED_TILES, bindings)?;
    }
    let bindings = bind![CELLS, ACTIVITY, WIRING, LABELS, PARTS, NETLISTS];
    plan.call(&SWITCH_CELLS, &TRACED_TILES, bindings)?;
    plan.clear_emptied(&[&TEMPERATURE])
}
