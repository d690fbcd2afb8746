//! The numbers of the rule, which both engines use. Lengths and speeds are in [`ONE`]s, unless they
//! are said to be in cells.

use super::fixed::{ANGLE_STEPS, HALF_PI, ONE, QUARTER_TURN};
use crate::gpu::kit::numbers;
use crate::world::Size;

numbers! {
    also [
        ("FIXED_ONE", ONE),
        ("QUARTER_TURN", QUARTER_TURN),
        ("HALF_PI", HALF_PI),
        ("ANGLE_STEPS", ANGLE_STEPS),
    ];
    BODY_GRAVITY: i32 = ONE / 32;
    /// Along either axis, and of the furthest corner about the centre.
    TOP_SPEED: i32 = 4 * ONE;
    TOP_RIM_SPEED: i32 = 3 * ONE;
    FRICTION: i32 = ONE * 3 / 5;
    /// A body turns if the longer side of its shape has from so many cells to so many.
    SHORTEST_TURNING: i32 = 3;
    LONGEST_TURNING: i32 = 2048;
    /// The rounds of the solver, and how often a pair goes through its contacts in each.
    SOLVER_ROUNDS: u32 = 10;
    SOLVER_PASSES: u32 = 2;

    /// Once a body has stayed within half a cell of one pose for so many ticks, its cells stay
    /// where they are. After so many, it sleeps.
    SETTLED_AFTER: u32 = 8;
    ASLEEP_AFTER: u32 = 40;
    /// While it is awake, it is weighed on every so many ticks, to see whether it has changed.
    WEIGHING_PERIOD: u32 = 8;
    /// A change within so many cells wakes it, which is before anything can hit it.
    WAKING_MARGIN: i32 = 8;
    /// Blocks are looked for within so many cells.
    BIN_MARGIN: i32 = 5;
    /// How far a pose may get ahead of cells that cannot follow it.
    MOST_LAG: i32 = 2 * ONE;
    MOST_TURNING_LAG: i32 = 3 * ONE;

    /// The cells of powder over a body that weigh on it.
    DEEPEST_LOAD: i32 = 256;
    /// Liquid beside a body is only running off it, unless it is so many cells wide.
    POOL_WIDTH: i32 = 4;
    /// A grain bears weight only with so many beside it, or half the size of the body if that is less.
    PACKED_WIDTH: i32 = 14;
    /// The density of the grains that slow a body which ploughs through them.
    GRAIN_DENSITY: i32 = 1600;
    /// What a blast gives each cell that it hits, for each cell that it could have gone further.
    BLAST_IMPULSE: i32 = 2048;

    /// What a step of air pressure gives a body in a tick, for each cell that it presses on.
    AIR_IMPULSE: i32 = 4096;
    /// Air that would add less to its speed in a tick counts for nothing, so that it can sleep in a
    /// breeze. It adds no more than the next, and nothing to a body that is as fast as the last.
    LEAST_AIR_GAIN: i32 = BODY_GRAVITY / 32;
    MOST_AIR_GAIN: i32 = ONE / 2;
    TOP_SAILING_SPEED: i32 = 2 * ONE;
    /// The most steps of a displaced particle along a chain, and toward the open air.
    LONGEST_CHAIN: i32 = 512;
    LONGEST_ESCAPE: i32 = 2048;
    /// How many cells of what is in its way it can push ahead, once it is clear of the body.
    LONGEST_PUSH: i32 = 16;
    /// The furthest that it goes along a surface.
    WIDEST_SPREAD: i32 = 256;

    /// A blow counts from this speed on, and a rebound from the next.
    SLOWEST_BLOW: i32 = ONE / 4;
    SLOWEST_REBOUND: i32 = ONE / 4;
    /// The most cells that a blow breaks ahead of it.
    DEEPEST_BLOW: i32 = 12;
    /// At a cell a tick, a mass of 2¹⁴ for each cell of its gyration overcomes a strength of 1.
    HEFT_BITS: i32 = 32 - 14;

    /// The cells along a node of the lattice, and the density that counts as a weight of 1 in that.
    LATTICE_SIDE: i32 = 4;
    WEIGHT_UNIT: i32 = 16;
    /// The route of a node that is anchored, or lies on something.
    AT_SUPPORT: u16 = 5;
    /// In nodes. A body that is lifted counts up to its own before it knows that.
    LONGEST_ROUTE: u16 = 4095;
    LONGEST_BODY_ROUTE: u16 = 255;
    /// What has more nodes across never snaps.
    LONGEST_SECTION: i32 = 15;
    FULL_STRESS: u16 = 31;
    /// The ticks for which a section bears too much: so many and one for each node of its route,
    /// up to the next.
    SHORTEST_WAIT: u16 = 8;
    LONGEST_WAIT: u16 = 63;
    /// Liquid is no load on a solid that has liquid under it, within so many cells.
    DEEPEST_UNDERSIDE: i32 = 32;

    MOST_JOINTS: u32 = 2048;
    /// In cells: the longest side of a pivot or a piston, and a segment of rope.
    LARGEST_PART: i32 = 512;
    SEGMENT_LENGTH: i32 = 12;
    /// The way that a rope runs is judged from so far round each square of that length.
    SEGMENT_MARGIN: i32 = 10;
    /// A new part replaces one within so many cells.
    REFIT_MARGIN: i32 = 2;
    /// The widest gap between a wheel and its frame, and between a part and its wire.
    MOUNTING_REACH: i32 = 16;
    POWER_REACH: i32 = 16;
    /// A wheel takes power through a frame so thick, which is more than the default brush is.
    THICKEST_FRAME: i32 = 36;
    /// The most impulse of a joint, which keeps sums in range.
    HARDEST_PULL: i32 = 64 * ONE;
    /// A body on a joint loses one part in so many of its speed a tick, so that a swing ends.
    JOINED_DRAG: i32 = 1024;
    /// The most spin that they take in a tick.
    PIVOT_FRICTION: i32 = BODY_GRAVITY / 256;
    ROPE_FRICTION: i32 = BODY_GRAVITY / 16;
    /// A wheel feels the current of a surface so many cells above it. At a cell a tick, that presses
    /// like so many cells of the liquid.
    DEEPEST_CURRENT: i32 = 32;
    CURRENT_HEAD: i32 = 32;
    /// A belt carries a heap so high, and moves so many cells of a row at once.
    DEEPEST_CONVEYED: i32 = 32;
    LONGEST_CONVEYED: i32 = 48;

    // The kinds of part.
    PART_PISTON: u32 = 1;
    PART_PIVOT: u32 = 2;
    PART_ROPE: u32 = 3;
    PART_BELT: u32 = 4;
    // What a joint's second cell is: one that it touched, none, or one of the frame over its wheel.
    MOUNTED_ON: u32 = 0;
    MOUNTED_IN_PLACE: u32 = 1;
    MOUNTED_UNDER: u32 = 2;
    // The kinds of pair: blocks that touch, the ends of a pivot or a piston, and those of a knot.
    PAIR_TOUCHING: u32 = 0;
    PAIR_JOINED: u32 = 1;
    PAIR_TIED: u32 = 2;

    // The flags of a body.
    /// It has lost cells, and may have come apart.
    BODY_CUT: u32 = 1;
    /// Its centre and its gyration are out of date.
    BODY_UNWEIGHED: u32 = 1 << 1;
    /// Something has pressed on it in its sleep.
    BODY_PRODDED: u32 = 1 << 2;
    BODY_GRIPPED: u32 = 1 << 3;
    /// Its last move was called off.
    BODY_REFUSED: u32 = 1 << 4;
    /// Its pose has been held back since its cells last moved.
    BODY_LAGGING: u32 = 1 << 5;
    // Its joints set these on every tick.
    /// It has a pivot in it.
    BODY_PIVOTED: u32 = 1 << 6;
    /// It is a piston's.
    BODY_GUIDED: u32 = 1 << 7;
    /// It is at either end of a joint.
    BODY_JOINED: u32 = 1 << 8;
    /// That joint is a knot of rope.
    BODY_TIED: u32 = 1 << 9;
    BODY_JOINT_FLAGS: u32 = BODY_PIVOTED | BODY_GUIDED | BODY_JOINED | BODY_TIED;
    /// Its drive has gained or lost power. It counts as moving, and so wakes what presses on it.
    BODY_SWITCHED: u32 = 1 << 10;
    BODY_FLAGS: u32 = (1 << 11) - 1;

    // These concern only the GPU.
    /// The words that a block has in `pieces.wgsl`, and in `bins.wgsl`.
    BLOCK_NOTES: u32 = 40;
    BINNED_WORDS: u32 = 11;
    /// With WebGPU's default limits, `surveyed.wgsl` then has room for 16384² cells.
    SURVEYED_WIDTH: u32 = 4096;
    /// What a list can take. Every block:
    WANTING_BLOCKS: u32 = 0;
    /// Every block, if any body may be cut or made, and those of the ground if that has changed.
    WANTING_RESHAPED: u32 = 1;
    /// The blocks of the bodies that are awake or may wake.
    WANTING_SENSED: u32 = 2;
    /// Those of the bodies with placements to try, and of the ground if it has strays.
    WANTING_MOVING: u32 = 3;
    WANTING_PAIRS: u32 = 4;
    WANTING_DISPLACED: u32 = 5;
    /// The kinds of `Handling`.
    HANDLING_PUSH: u32 = 0;
    HANDLING_GRAB: u32 = 1;
    HANDLING_DRAG: u32 = 2;
    HANDLING_RELEASE: u32 = 3;
}

/// How much a world has room for. It is part of the rule, so the CPU keeps to it too.
#[derive(Clone, Copy)]
pub struct Room {
    /// Of all bodies together. Each has at least one.
    pub blocks: u32,
    pub pairs: u32,
    pub displaced: u32,
}

impl Room {
    pub const LEAST_BLOCKS: u32 = 4096;

    pub fn of(size: Size) -> Self {
        // The caps keep each buffer within WebGPU's default limit.
        let blocks = (Self::LEAST_BLOCKS + size.squares() * 3 / 2).min(299_000);
        Self { blocks, pairs: (2 * blocks).min(260_000), displaced: (4 * blocks).min(1 << 20) }
    }
}
