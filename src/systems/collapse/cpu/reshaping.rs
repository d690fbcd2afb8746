//! Which cells make which body. Bodies lose the cells that are no longer solid, and come apart.
//! Every other solid is held, or joins the body that it was drawn on, or becomes a body.

use glam::IVec2;

use super::fitting::Waiting;
use super::survey::{Matter, STEPS, Survey};
use crate::systems::collapse::body::{Body, State};
use crate::systems::collapse::fixed::ONE;
use crate::systems::collapse::holds::{HELD, HOLDS, OWNED};
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::{Bounds, Shape};
use crate::world::World;

/// A body in the making. Its cells are in the frame of the state that it inherits.
struct Child {
    state: State,
    cells: Vec<IVec2>,
}

pub fn reshape(world: &mut World, survey: &Survey, waiting: &Waiting, bodies: &mut Vec<Body>) {
    let ground = ground_of(world, survey, waiting, !bodies.is_empty());
    for body in bodies.iter_mut() {
        let lost = Vec::from_iter(body.cells().filter(|&(_, at)| world.hold(at) != OWNED));
        lost.iter().for_each(|&(own, _)| body.shape.toggle(own));
        body.state.flags |= if lost.is_empty() { 0 } else { BODY_CUT };
    }
    let is_anchor = |at| survey.get(at) == Some(Matter::Anchored) && !waiting.is_fitting();
    let (held, loose): (Vec<_>, Vec<_>) =
        pieces(&ground).into_iter().partition(|piece| neighbours(piece).any(is_anchor));
    held.iter().flatten().for_each(|&at| world.set_hold(at, HELD));
    if loose.is_empty() && !bodies.iter().any(|body| body.state.has(BODY_CUT)) {
        return;
    }

    let (mut children, mut first_children) = (Vec::new(), Vec::new());
    for Body { shape, state } in bodies.iter() {
        first_children.push(children.len());
        let is_cut = state.has(BODY_CUT);
        let flags = state.flags & !BODY_CUT | if is_cut { BODY_UNWEIGHED } else { 0 };
        let all = if is_cut { pieces(shape) } else { vec![shape.cells().collect()] };
        children
            .extend(all.into_iter().map(|cells| Child { state: State { flags, ..*state }, cells }));
    }
    for cells in loose {
        let Some(host) = host_of(world, waiting, bodies, &cells) else {
            // It is placed by its own corner, so that its moments stay small.
            let corner = Bounds::around(cells.iter().copied()).low;
            let mut state =
                State { pivot: corner, at: corner, flags: BODY_UNWEIGHED, ..State::of_ground() };
            [state.centre, state.position, state.rest_position] = [corner * ONE; 3];
            children.push(Child { state, cells });
            continue;
        };
        let (parent, child) = (bodies[host].state, &mut children[first_children[host]]);
        child.cells.extend(cells.iter().map(|&at| parent.placement().to_own(at)));
        // A lag in angle that is nothing to a chip would swing a beam that is drawn through it.
        [child.state.angle, child.state.rest_angle] = [parent.placed_angle; 2];
        // If the host has just come apart, this may be the wrong piece of it.
        child.state.flags |= BODY_UNWEIGHED | parent.flags & BODY_CUT;
    }
    *bodies = admit(world, children);
    // A part that has found no room must not go on taking turns from all else.
    for at in ground.cells().take_while(|_| waiting.is_fitting()) {
        world.set_hold(at, if world.hold(at) == OWNED { OWNED } else { HELD });
    }
}

/// The solids to be judged, of those that are neither anchored nor a body's.
/// What is no movable solid loses its hold.
fn ground_of(world: &mut World, survey: &Survey, waiting: &Waiting, has_bodies: bool) -> Shape {
    let mut ground = Shape::blank(IVec2::new(world.size.width as i32, world.size.height as i32));
    let holds = world.fields.stored_mut(&HOLDS);
    for (index, at) in survey.size.rect().points().map(IVec2::from).enumerate() {
        let is_movable = survey.at(at) == Matter::Movable;
        let kept = if has_bodies { HELD | OWNED } else { HELD };
        holds
            .get_mut(index)
            .into_iter()
            .for_each(|hold| *hold &= if is_movable { kept } else { 0 });
        if is_movable && holds.get(index) != Some(&OWNED) {
            ground.toggle(at);
        }
    }
    if !waiting.cells.is_empty() {
        let passed_over =
            Vec::from_iter(ground.cells().filter(|&at| !waiting.is_judged(world, at)));
        passed_over.into_iter().for_each(|at| ground.toggle(at));
    }
    ground
}

fn neighbours(cells: &[IVec2]) -> impl Iterator<Item = IVec2> {
    cells.iter().flat_map(|&at| STEPS.map(|step| at + step))
}

/// The sets of cells that touch along edges, in the order of their first cells.
fn pieces(shape: &Shape) -> Vec<Vec<IVec2>> {
    let (mut unseen, mut pieces) = (shape.clone(), Vec::new());
    let used = shape.blocks().zip(shape.words.chunks(32)).filter(|(_, words)| *words != [0; 32]);
    for seed in used.flat_map(|(block, _)| block.cells()) {
        let (mut piece, mut waiting) =
            (Vec::new(), Vec::from_iter(unseen.has(seed).then_some(seed)));
        while let Some(cell) = waiting.pop() {
            if unseen.has(cell) {
                unseen.toggle(cell);
                piece.push(cell);
                waiting.extend(STEPS.map(|step| cell + step));
            }
        }
        pieces.extend((!piece.is_empty()).then_some(piece));
    }
    pieces
}

/// The first body that a piece touches, unless the piece was held and has come loose.
fn host_of(world: &World, waiting: &Waiting, bodies: &[Body], piece: &[IVec2]) -> Option<usize> {
    let faces = piece.iter().flat_map(|&at| STEPS.map(|step| (at, step)));
    let joined = faces.filter(|&(at, step)| waiting.joins(world, at, step));
    let touched = joined.map(|(at, step)| at + step).filter(|&at| world.hold(at) == OWNED);
    let touched = Vec::from_iter(touched);
    let is_new = piece.iter().all(|&at| world.hold(at) != HELD);
    let is_touched = |body: &Body| touched.iter().any(|&at| body.cell_at(at).is_some());
    (is_new && !touched.is_empty()).then(|| bodies.iter().position(is_touched))?
}

/// Makes bodies of children until the world's room runs out. The cells of the others are strays.
fn admit(world: &mut World, children: Vec<Child>) -> Vec<Body> {
    let (mut bodies, mut blocks) = (Vec::new(), 0);
    for Child { mut state, cells } in children {
        let Bounds { low, high } = Bounds::around(cells.iter().copied());
        state.size = high - low + 1;
        blocks += u64::from(Shape::blocks_for(state.size));
        let fits = blocks <= Room::of(world.size).blocks.into();
        let (placement, hold) = (state.placement(), if fits { OWNED } else { 0 });
        cells.iter().for_each(|&own| world.set_hold(placement.to_world(own), hold));
        if fits {
            let mut shape = Shape::blank(state.size);
            cells.iter().for_each(|&own| shape.toggle(own - low));
            state.pivot -= low;
            state.centre -= low * ONE;
            if state.has(BODY_GRIPPED) {
                state.grip = [0, 1].map(|axis| state.grip[axis].wrapping_sub(low[axis] as i16));
            }
            bodies.push(Body { shape, state });
        }
    }
    bodies
}
