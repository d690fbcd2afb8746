//! Every kernel of the sand engine. None depends on a table of materials or on a world, so each is
//! compiled once for a device.

use super::activity::{CHECKERBOARD_PATIENCE, SWEEP_PATIENCE, TILE_WORDS};
use super::grid::CELL_LAYERS;
use super::passes::{bodies, collapse, gates, pressure, sweep, worklists};
use super::shader::Source;
use super::table::{self, traits};
use super::tuning::Tuning;
use super::{balls, paint, wiring};
use crate::Result;
use crate::world::hydraulics;

/// What a shader does with the planes, if it uses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Reads materials.
    Look,
    /// Reads materials and shades.
    Read,
    /// Changes them. Each word has one writer.
    Write,
    /// Moves the cells of one layer, whatever that holds, and is called for each.
    Carry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    file: &'static str,
    pub entry_point: &'static str,
    access: Access,
    /// Those of [`SWITCHES`] that are on.
    switches: &'static str,
}

/// For files that serve in two ways.
const SWITCHES: [&str; 11] = [
    "ASKING",
    "CONDUCTING",
    "DOWNWARD",
    "DRAWING",
    "HEATING",
    "HOT",
    "LABELLING",
    "LISTING",
    "RECHECKING",
    "SUPPLYING",
    "WALKING",
];

macro_rules! programs {
    ($($(#[$only:meta])? $name:ident = $file:literal $entry_point:ident $access:ident $($switch:literal)?;)*) => {
        $($(#[$only])? pub const $name: Program = Program {
            file: concat!("gpu/", $file),
            entry_point: stringify!($entry_point),
            access: Access::$access,
            switches: concat!($($switch)?),
        };)*
        #[cfg(feature = "wgpu-30")]
        pub const ALL: &[Program] = &[$($name),*];
    };
}

programs! {
    PAINT = "paint" paint Write;
    #[cfg(feature = "wgpu-30")]
    CENSUS = "census" census Look;
    #[cfg(feature = "wgpu-30")]
    FIND_AWAKE = "census" find_awake Look;
    #[cfg(feature = "wgpu-30")]
    COUNT_BALLS = "balls/census" count_balls Look;
    CLASSIC_RISE = "passes/sweep/classic" classic_sweep Carry;
    CLASSIC_FALL = "passes/sweep/classic" classic_sweep Carry "DOWNWARD";
    OPEN_GATES = "passes/gates" open_gates Look;
    LIST_TILES = "passes/schedule" list_tiles Look "LISTING";
    TAKE_INVENTORY = "passes/inventory" take_inventory Look;
    LIST_BLOCKS = "passes/schedule" list_blocks Look "LISTING";
    WALK = "passes/sweep/walk" walk Look "WALKING";
    CARRY = "passes/sweep/carry" carry Carry;
    SURVEY = "passes/flow/survey" survey Look;
    SUPPORT = "passes/flow/survey" carry_support Look;
    LIST_OUTLETS = "passes/schedule" list_outlets Look "LISTING";
    DRAW_CHANCES = "passes/flow/chances" draw_chances Look;
    FLOW = "passes/flow/flow" flow Carry;
    LIST_STIRRED = "passes/schedule" list_stirred Look "LISTING";
    TIE_INTERIOR = "bodies/label" tie_interior Look;
    RESET_NODES = "bodies/label" reset_nodes Look;
    UNITE_NODES = "bodies/label" unite_nodes Look;
    TOTAL_NODES = "bodies/label" total_nodes Look;
    DESCRIBE = "passes/pressure/describe" describe Look;
    FIND_LEAKS = "passes/pressure/confine" find_leaks Look;
    CARRY_LEAKS = "passes/pressure/confine" carry_leaks Look;
    CONFINE = "passes/pressure/confine" confine Look;
    GAUGE_LEVELS = "passes/pressure/levels" gauge_levels Look;
    BID_FOR_LEVELS = "passes/pressure/levels" bid_for_levels Look;
    BID_FOR_SURGES = "passes/pressure/surge" bid_for_surges Look;
    TAKE_BIDS = "passes/pressure/winners" take_bids Look;
    ACCEPT_TRANSFERS = "passes/pressure/accept" accept_transfers Look;
    COUNT_SPRAY = "passes/pressure/spray" count_spray Look;
    THROW_SPRAY = "passes/pressure/spray" throw_spray Read;
    MAKE_TRANSFERS = "passes/pressure/carry" make_transfers Carry;
    PLAN_EXCHANGES = "passes/checkerboard/sinking" plan_exchanges Look;
    EXCHANGE = "passes/checkerboard/exchange" exchange Carry;
    REACT = "passes/checkerboard/reactions" react Write;
    TEST_CONDITIONS = "passes/checkerboard/conditions" test_conditions Look;
    REACT_ON_CONDITIONS = "passes/checkerboard/reactions" react Write "ASKING";
    APPEND_BALLS = "balls/launch" append_balls Look;
    COUNT_APPENDED = "balls/launch" count_appended Look;
    FLY = "passes/balls/flight" fly Look;
    SEEK = "passes/balls/seek" seek Look;
    LAND = "passes/balls/land" land Carry;
    TALLY = "passes/balls/tally" tally Look;
    COMPACT = "passes/balls/land" compact Carry;
    FIND_EPICENTRES = "passes/blasts/spread" find_epicentres Look;
    SPREAD_WAVES = "passes/blasts/spread" spread_waves Look;
    STRIKE = "passes/blasts/strike" strike Write;
    SCORCH = "passes/blasts/strike" scorch Write;
    THROW_DEBRIS = "passes/blasts/debris" throw_debris Read;
    DIG_CRATERS = "passes/blasts/strike" dig_craters Write;
    PAINT_HEAT = "paint" paint_heat Write;
    LIST_BY_WARMTH = "passes/heat/lists" list_by_warmth Look "LISTING";
    LIST_WARM_OUTLETS = "passes/heat/lists" list_warm_outlets Look "LISTING";
    COLLECT_REPORTS = "passes/heat/collect" collect_reports Look;
    FIND_WARMTH = "passes/heat/warmth" find_warmth Read;
    KEEP_WARM_MOVES = "passes/sweep/warm" keep_warm_moves Look "WALKING";
    CARRY_HEAT = "passes/sweep/carry" carry Write;
    WARM_SPRAY = "passes/pressure/spray" warm_spray Read;
    WARM_DEBRIS = "passes/blasts/debris" warm_debris Read;
    EXCHANGE_HEAT = "passes/checkerboard/exchange" exchange Write;
    REACT_WITH_HEAT = "passes/checkerboard/reactions" react Write "HOT";
    REACT_ON_CONDITIONS_WITH_HEAT = "passes/checkerboard/reactions" react Write "HOT ASKING";
    CONDUCT = "passes/heat/conduction" conduct Write "HOT CONDUCTING";
    SPAN_CHANGES = "passes/collapse/survey" span_changes Look;
    SURVEY_SOLIDS = "passes/collapse/survey" survey_solids Look;
    MASK_STANDING = "passes/collapse/holds" mask_solids Look "RECHECKING";
    MASK_DOUBTFUL = "passes/collapse/holds" mask_solids Look;
    UNITE_SOLIDS = "passes/collapse/holds" unite_solids Look;
    JUDGE_STANDING = "passes/collapse/holds" judge_bodies Look "RECHECKING";
    JUDGE_DOUBTFUL = "passes/collapse/holds" judge_bodies Look;
    FIND_LOADS = "passes/collapse/loads" find_loads Look;
    MASK_HEAPS = "passes/collapse/loads" mask_heaps Look;
    SPAN_HEAPS = "passes/collapse/loads" span_heaps Look;
    WEIGH_HEAPS = "passes/collapse/buoyancy" weigh_heaps Look;
    PLAN_FALLS = "passes/collapse/plan" plan_shifts Look "DOWNWARD";
    PLAN_RISES = "passes/collapse/plan" plan_shifts Look;
    SHIFT_DOWN = "passes/collapse/shift" shift_bodies Write "DOWNWARD";
    SHIFT_UP = "passes/collapse/shift" shift_bodies Write;
    CARRY_BALLS_DOWN = "passes/collapse/balls" carry_balls Look "DOWNWARD";
    CARRY_BALLS_UP = "passes/collapse/balls" carry_balls Look;
    SHATTER = "passes/collapse/shift" shatter Write;
    SURVEY_WIRING = "passes/electricity/survey" survey_wiring Look;
    LABEL_PIECES = "passes/electricity/label" label_pieces Look "LABELLING";
    RESET_PORTS = "passes/electricity/unite" reset_ports Look;
    UNITE_PORTS = "passes/electricity/unite" unite_ports Look;
    KEEP_ADDRESSES = "passes/electricity/unite" keep_addresses Look;
    WAKE_CIRCUITS = "passes/electricity/wake" wake_circuits Look;
    CLEAR_PARTS = "passes/electricity/wake" clear_parts Look;
    SENSE = "passes/electricity/sense" sense Look;
    FIND_FELT = "passes/electricity/warmth" find_felt Look;
    FEEL_WARMTH = "passes/electricity/warmth" feel_warmth Read;
    SUPPLY = "passes/electricity/feed" feed Look "SUPPLYING";
    FEED_LOADS = "passes/electricity/feed" feed Look;
    SWITCH_HEAT = "passes/electricity/switch" switch_heat Look "HEATING";
    SWITCH_CELLS = "passes/electricity/switch" switch_cells Write;
    REPLAY_SENSING = "passes/electricity/replay" replay_sensing Write;
    REPLAY_FEEDING = "passes/electricity/replay" replay_feeding Write;
    REPLAY_SWITCHING = "passes/electricity/replay" replay_switching Write;
    FIND_PASSAGES = "passes/passage/find" find_passages Look;
    LIST_PASSAGES = "passes/passage/list" list_passages Look "LISTING";
    PLAN_PASSAGES = "passes/passage/plan" plan_passages Look;
    CARRY_THROUGH = "passes/passage/carry" carry_through Carry;
}

impl Source {
    /// For any shader that looks at a world.
    pub fn for_world(access: Access, tuning: Tuning) -> Self {
        let layers = if access == Access::Carry { 1 } else { CELL_LAYERS as u32 };
        let writes = [Access::Write, Access::Carry].contains(&access);
        let constants =
            [TILE_WORDS, table::CONSTANTS, table::heat::CONSTANTS, traits::ALL, balls::CONSTANTS];
        Self::new()
            .constants(&constants.concat())
            .constants(wiring::CONSTANTS)
            .constant("LAYERS", layers)
            .constant("SHADES", access != Access::Look)
            .constant("WIDE_LOADS", tuning.wide_loads)
            .variable("access", if writes { "read_write" } else { "read" })
    }
}

impl Program {
    #[cfg(all(test, feature = "app"))]
    pub fn of_test(entry_point: &'static str) -> Self {
        Self { file: super::shader::TEST_FILE.0, entry_point, access: Access::Look, switches: "" }
    }

    pub fn source(self, tuning: Tuning) -> Result<String> {
        Source::for_world(self.access, tuning)
            .constants(&SWITCHES.map(|name| (name, u32::from(self.switches.contains(name)))))
            .constants(worklists::CONSTANTS)
            .constants(bodies::CONSTANTS)
            .constants(table::electric::CONSTANTS)
            .constants(hydraulics::ALL)
            .constant("LIQUID_WEIGHT", hydraulics::LIQUID_WEIGHT)
            .constant("MOST_WEIGHT", hydraulics::MOST_WEIGHT)
            .constant("LONGEST_OUTLINES", crate::world::collapse::LONGEST_OUTLINES)
            .constant("STRIP_WORDS", collapse::STRIP_WORDS)
            .constant("GATES", gates::GATES)
            .constant("LEAK_WORDS", pressure::LEAK_WORDS)
            .constant("CHECKERBOARD_PATIENCE", CHECKERBOARD_PATIENCE)
            .constant("SWEEP_PATIENCE", SWEEP_PATIENCE)
            .constant("WALKED_BANDS", sweep::WALKED_BANDS)
            .constants(paint::CONSTANTS)
            .constant("DISPATCH_WIDTH", tuning.dispatch_width)
            .constant("LANES", tuning.lanes)
            .constant("SUBGROUPS", tuning.subgroups)
            .compose(self.file)
    }
}
