//! The calls of a tick. docs/architecture.md says what each step does.

pub mod joints;
pub mod loads;

use joints::{has_joints, hold_joints};
use loads::{bear_loads, convey, has_belts};
use wgpu::TextureFormat;

use super::HOLDS;
use super::buffers::{Bodies, BodyBuffers, DISPLACED_BYTES, PAIR_BYTES};
use super::marks::{AWAITING, SHIFTED};
use super::numbers::*;
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::air::AIR;
use crate::systems::balls;
use crate::systems::waves::WAVES;

pub static ANCHORED: Trait = Trait::new("ANCHORED", |it, _| it.solidity.is_anchored);
pub static FLAME: Trait = Trait::new("FLAME", |it, _| it.is_flame());
pub static POWDER: Trait = Trait::new("POWDER", |it, _| it.is_powder());

/// `matter.wgsl` and `carry.wgsl` describe these.
static SORTED: Scratch =
    Scratch::buffer(&["sorted"], |grid| grid.size.padded_bytes()).following_table();
/// `surveyed.wgsl` describes it.
static SURVEYED: Scratch =
    Scratch::texture(&["surveyed", "new_surveyed"], TextureFormat::Rgba32Uint, |grid| {
        word_count(grid.size) * grid.layers.len() as u64
    })
    .in_rows_of(SURVEYED_WIDTH)
    .following_table();
static DIFFERENCE: Scratch = Scratch::buffer(&["difference"], |grid| {
    grid.bundles.iter().map(|bundle| bundle.bytes()).max().unwrap_or(0)
});

arguments! {
    /// One of the numbers that start with `WANTING`.
    struct Wanting {
        wanting: u32,
    }
}

arguments! {
    struct Round {
        round: u32,
    }
}

const WANTED: Test = Test { file: "collapse/wanted", members: Wanting::MEMBERS };
const SINGLE: Items = Items::passing(WANTED, 16, 1).in_rounds(16);
/// A speckled square of the ground has hundreds of pieces, and each looks for the bodies around it.
const RESHAPING: Items = SINGLE.dealt_singly();
/// For kernels that share out the columns of a block.
const SHARED: Items = SINGLE.shared_by_up_to(16).in_rounds(8);
/// A search for room can take thousands of steps, so few fit into an invocation on lavapipe.
const SEEKING: Items = Items::passing(WANTED, 8, 1).in_rounds(8);
const ONE_WORKGROUP: Items = Items::all(1, 256);

pub static SURVEYED_TILES: Worklist = Worklist::of(COLUMNS);
static SHIFTED_TILES: Worklist = Worklist::of(COLUMNS);
static ALL_BLOCKS: Worklist = Worklist::of(SHARED);
pub static RESHAPED_BLOCKS: Worklist = Worklist::of(RESHAPING);
pub static SENSED_BLOCKS: Worklist = Worklist::of(SHARED);
static MOVING_BLOCKS: Worklist = Worklist::of(SHARED);
static PAIRS: Worklist = Worklist::of(SHARED);
static DISPLACED: Worklist = Worklist::of(SEEKING);

const fn kernel(file: &'static str, function: &'static str, items: Items) -> Kernel {
    Kernel::new(file, function, Access::Look, items)
}

kernels! {
    BEGIN = kernel("collapse/beginning", "begin_collapse", ONE_WORKGROUP);
    SURVEY_MATTER = kernel("collapse/survey", "survey_matter", COLUMNS).switched(&[("HAS_PARTS", false)]);
    SURVEY_PARTS = kernel("collapse/survey", "survey_matter", COLUMNS.in_rounds(4)).switched(&[("HAS_PARTS", true)]);
    CHECK_BLOCK = kernel("collapse/beginning", "check_block", SHARED);
    RESET_PIECES = kernel("collapse/splitting", "reset_pieces", RESHAPING);
    UNITE_PIECES = kernel("collapse/splitting", "unite_pieces", RESHAPING);
    JUDGE_PIECES = kernel("collapse/splitting", "judge_pieces", RESHAPING);
    COUNT_CHILDREN = kernel("collapse/splitting", "count_children", RESHAPING);
    NUMBER_CHILDREN = kernel("collapse/layout", "number_children", ONE_WORKGROUP);
    BOUND_CHILDREN = kernel("collapse/children", "bound_children", RESHAPING);
    LAY_OUT_CHILDREN = kernel("collapse/layout", "lay_out_children", ONE_WORKGROUP);
    FILL_CHILDREN = kernel("collapse/children", "fill_children", RESHAPING);
    SENSE_BLOCK = kernel("collapse/sensing", "sense_block", SHARED).switched(&[("HAS_WAVES", false)]);
    SENSE_CURRENTS = kernel("collapse/sensing", "sense_block", SHARED).switched(&[("HAS_WAVES", true)]);
    PRESS_BLOCK = kernel("collapse/faces", "press_block", SHARED);
    PREPARE_BODY = kernel("collapse/forces", "prepare_body", SINGLE);
    PAIR_BLOCK = kernel("collapse/pairing", "pair_block", SINGLE);
    FIND_CONTACTS = kernel("collapse/contacts", "find_contacts", SHARED);
    SOLVE_ROUND(Round) = Kernel::new("collapse/solver", "solve_round", Access::Look, SINGLE);
    SOLVE_ALL_ROUNDS(Round) =
        Kernel::new("collapse/solver", "solve_all_rounds", Access::Look, ONE_WORKGROUP);
    ADVANCE_BODY = kernel("collapse/poses", "advance_body", SINGLE);
    TRY_PLACEMENTS = kernel("collapse/claims", "try_placements", SHARED);
    CLAIM_CELLS = kernel("collapse/claims", "claim_cells", SHARED);
    CHECK_CLAIMS = kernel("collapse/claims", "check_claims", SHARED);
    MEET_BODIES = kernel("collapse/balls", "meet_bodies", EACH);
    SEEK_ROOM = kernel("collapse/room", "seek_room", SEEKING);
    TAKE_ROOM = kernel("collapse/room", "take_room", SEEKING);
    LIFT_BLOCK = Kernel::new("collapse/carry", "lift_block", Access::Layer, SHARED);
    APPLY_DIFFERENCE = Kernel::new("collapse/carry", "apply_difference", Access::Layer, COLUMNS);
    SETTLE_BODY = kernel("collapse/poses", "settle_body", SINGLE);
    BLAST_BLOCK = kernel("collapse/blasts", "blast_block", SHARED);
}

fn buffers<'a>(plan: &Plan<'a>) -> &'a BodyBuffers {
    plan.objects::<Bodies>().buffers.as_ref().expect("a world that needs the phase has them")
}

fn select(plan: &mut Plan, list: &'static Worklist, wanting: u32) -> Result<()> {
    let (size, room) = (plan.grid.size, Room::of(plan.grid.size));
    let candidates = match wanting {
        WANTING_RESHAPED | WANTING_MOVING => room.blocks + size.squares(),
        WANTING_PAIRS => room.pairs,
        WANTING_DISPLACED => room.displaced,
        _ => room.blocks,
    };
    let selection = Selection::new(candidates, Wanting { wanting }, bind![buffers(plan).bodies]);
    plan.select(list, selection)
}

const ONCE: Extent = Extent::WhileAwake(1);

pub fn collapse(plan: &mut Plan) -> Result<()> {
    let (size, room) = (plan.grid.size, Room::of(plan.grid.size));
    // The steps use it in turn.
    plan.reserve(&MOVES, u64::from((room.blocks + size.squares()) * BLOCK_NOTES) * 4);
    plan.reserve(&MOVES, u64::from(room.pairs) * PAIR_BYTES);
    plan.reserve(&MOVES, u64::from(room.displaced) * DISPLACED_BYTES);
    reshape(plan)?;
    find_speeds(plan)?;
    move_bodies(plan)
}

fn reshape(plan: &mut Plan) -> Result<()> {
    let BodyBuffers { bodies, shapes } = buffers(plan);
    plan.label = "shapes";
    plan.list_tiles(&SURVEYED_TILES, Wanted::marked(&[&CHANGED, &REVISIT, &AWAITING]).within(1))?;
    let survey = if has_joints(plan) || has_belts(plan) { &SURVEY_PARTS } else { &SURVEY_MATTER };
    plan.call(survey, &SURVEYED_TILES, bind![CELLS, ACTIVITY, SORTED, SURVEYED, HOLDS])?;
    plan.call(&BEGIN, ONCE, bind![ACTIVITY, *bodies, *shapes])?;
    select(plan, &ALL_BLOCKS, WANTING_BLOCKS)?;
    plan.call(&CHECK_BLOCK, &ALL_BLOCKS, bind![ACTIVITY, HOLDS, *bodies, *shapes])?;

    select(plan, &RESHAPED_BLOCKS, WANTING_RESHAPED)?;
    let for_shapes = bind![MOVES, *bodies, *shapes];
    let for_pieces = bind![SORTED, SURVEYED, HOLDS, MOVES, *bodies, *shapes];
    plan.call(&RESET_PIECES, &RESHAPED_BLOCKS, for_pieces)?;
    plan.call(&UNITE_PIECES, &RESHAPED_BLOCKS, for_shapes)?;
    plan.call(&JUDGE_PIECES, &RESHAPED_BLOCKS, for_pieces)?;
    plan.call(&COUNT_CHILDREN, &RESHAPED_BLOCKS, &[for_pieces, &[ACTIVITY][..]].concat())?;
    plan.call(&NUMBER_CHILDREN, ONCE, bind![MOVES, *bodies])?;
    plan.call(&BOUND_CHILDREN, &RESHAPED_BLOCKS, for_pieces)?;
    plan.call(&LAY_OUT_CHILDREN, ONCE, bind![*bodies, *shapes])?;
    plan.call(&FILL_CHILDREN, &RESHAPED_BLOCKS, &[for_pieces, &[ACTIVITY][..]].concat())
}

fn find_speeds(plan: &mut Plan) -> Result<()> {
    let BodyBuffers { bodies, shapes } = buffers(plan);
    plan.label = "forces";
    select(plan, &SENSED_BLOCKS, WANTING_SENSED)?;
    let bindings = bind![SORTED, SURVEYED, HOLDS, *bodies, *shapes];
    match has_joints(plan) && plan.grid.slots.fields.contains(&&WAVES) {
        true => {
            plan.call(&SENSE_CURRENTS, &SENSED_BLOCKS, &[bindings, &bind![WAVES][..]].concat())?
        }
        false => plan.call(&SENSE_BLOCK, &SENSED_BLOCKS, bindings)?,
    }
    if plan.grid.slots.has_air {
        plan.call(&PRESS_BLOCK, &SENSED_BLOCKS, bind![AIR, SORTED, *bodies, *shapes])?;
    }
    plan.call(&PREPARE_BODY, &SENSED_BLOCKS, bind![ACTIVITY, *bodies, *shapes])?;

    plan.label = "contacts";
    plan.call(
        &PAIR_BLOCK,
        &SENSED_BLOCKS,
        bind![ACTIVITY, SORTED, HOLDS, MOVES, *bodies, *shapes],
    )?;
    hold_joints(plan)?;
    plan.label = "contacts";
    select(plan, &PAIRS, WANTING_PAIRS)?;
    plan.call(
        &FIND_CONTACTS,
        &PAIRS,
        bind![ACTIVITY, SORTED, SURVEYED, HOLDS, MOVES, *bodies, *shapes],
    )?;
    bear_loads(plan)?;

    plan.label = "solver";
    if !plan.is_large() {
        return plan.call(SOLVE_ALL_ROUNDS.with(Round::default()), ONCE, bind![MOVES, *bodies]);
    }
    (0..SOLVER_ROUNDS).try_for_each(|round| {
        plan.call(SOLVE_ROUND.with(Round { round }), &PAIRS, bind![MOVES, *bodies])
    })
}

fn move_bodies(plan: &mut Plan) -> Result<()> {
    let BodyBuffers { bodies, shapes } = buffers(plan);
    plan.label = "placing";
    plan.call(&ADVANCE_BODY, &SENSED_BLOCKS, bind![*bodies])?;
    select(plan, &MOVING_BLOCKS, WANTING_MOVING)?;
    plan.call(&TRY_PLACEMENTS, &MOVING_BLOCKS, bind![SORTED, HOLDS, *bodies, *shapes])?;
    let for_claims = bind![ACTIVITY, SORTED, HOLDS, MOVES, *bodies, *shapes];
    plan.call(&CLAIM_CELLS, &MOVING_BLOCKS, for_claims)?;
    plan.call(&CHECK_CLAIMS, &MOVING_BLOCKS, bind![SORTED, HOLDS, *bodies, *shapes])?;
    if let Some(balls) = balls::buffers(plan) {
        let bindings = bind![ACTIVITY, SORTED, HOLDS, *bodies, *shapes, balls.ledger, balls.list];
        plan.call(&MEET_BODIES, Extent::ForObjects(balls.each_ball()), bindings)?;
    }

    plan.label = "displacing";
    select(plan, &DISPLACED, WANTING_DISPLACED)?;
    plan.call(&SEEK_ROOM, &DISPLACED, bind![SORTED, HOLDS, MOVES, *bodies, *shapes])?;
    plan.call(&TAKE_ROOM, &DISPLACED, bind![ACTIVITY, SORTED, HOLDS, MOVES, *bodies])?;

    // The first withdraws the claims, which the belts go by. So it comes last.
    for (nth, bundle) in plan.grid.bundles.iter().rev().enumerate() {
        convey(plan, &bundle.into())?;
        plan.label = "collapse";
        let for_lifting = bind![*bundle, DIFFERENCE, ACTIVITY, HOLDS, MOVES, *bodies, *shapes];
        plan.call(&LIFT_BLOCK, &MOVING_BLOCKS, for_lifting)?;
        if nth == 0 {
            plan.list_tiles(&SHIFTED_TILES, Wanted::marked(&[&SHIFTED]))?;
        }
        plan.call(&APPLY_DIFFERENCE, &SHIFTED_TILES, bind![*bundle, DIFFERENCE, ACTIVITY, HOLDS])?;
    }
    plan.call(&SETTLE_BODY, &SENSED_BLOCKS, bind![*bodies])
}

/// For the phase of blasts, while the waves are in `MOVES`.
pub fn blast_bodies(plan: &mut Plan, ledger: &Named) -> Result<()> {
    let Some(BodyBuffers { bodies, shapes }) = &plan.objects::<Bodies>().buffers else {
        return Ok(());
    };
    select(plan, &ALL_BLOCKS, WANTING_BLOCKS)?;
    plan.call(&BLAST_BLOCK, &ALL_BLOCKS, bind![ACTIVITY, MOVES, *bodies, *shapes, *ledger])
}
